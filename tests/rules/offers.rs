//! Two answers about the same thing agree, or say why they differ.

use armspan::{
    ApproachQuestion, AttackQuestion, DangerQuestion, Edit, FitsQuestion, Gait, Length,
    MatchupsQuestion, Referee, RemedyKind, Rule, Size, Square, ThreatQuestion, ThreatenedQuestion,
};

use crate::scene::{Ask, SPEAR, duel, scene};

const WALLED: &str = "pf1 map = { size = [10, 10], walls = [[[5, 0], [5, 10]]] }";

fn edited(referee: &Referee, edit: Edit) -> Referee {
    referee.after(referee.encounter().edited(edit).unwrap())
}

fn resized(referee: &Referee, size: Size) -> Referee {
    edited(
        referee,
        Edit::Size {
            name: "A".into(),
            size,
        },
    )
}

fn body(referee: &Referee) -> ([i32; 2], i32) {
    let token = &referee.tokens()[0];
    (token.body_at.into(), token.body_width)
}

fn room(referee: &Referee) -> Vec<[i32; 2]> {
    referee
        .fits(&FitsQuestion::new("A"))
        .unwrap()
        .places
        .iter()
        .map(|fit| fit.at.into())
        .collect()
}

#[test]
fn growing_beside_an_east_wall_offers_room_on_its_own_side() {
    let large = resized(&scene(WALLED, &["A medium 4,4"]), Size::Large);
    assert!(
        large
            .check()
            .advice
            .iter()
            .any(|it| it.reason.rule == Rule::SizeChange)
    );
    assert_eq!(
        (body(&large), room(&large)),
        (([4, 4], 1), vec![[3, 3], [3, 4]])
    );
    let huge = resized(&large, Size::Huge);
    assert_eq!(
        (body(&huge), room(&huge)),
        (
            ([3, 4], 2),
            vec![[1, 2], [2, 2], [1, 3], [2, 3], [1, 4], [2, 4]]
        )
    );
}

#[test]
fn shrinking_while_squeezed_stays_in_the_part_that_it_was_in() {
    let east = scene(
        WALLED,
        &["A medium 4,4 effects = [{ grow = 1 }], squeezed_into = [5, 4]"],
    );
    let in_rock = scene(
        "pf1 map = { size = [10, 10], solid = [[4, 4]] }",
        &["A medium 4,4 effects = [{ grow = 1 }]"],
    );
    assert_eq!(room(&east), [[5, 3], [5, 4]]);
    for start in [east, in_rock] {
        let mut creature = start.encounter().creature("A").unwrap().clone();
        creature.effects[0].off = true;
        let switched_off = edited(
            &start,
            Edit::Update {
                name: "A".into(),
                creature: creature.into(),
            },
        );
        for shrunk in [resized(&start, Size::Medium), switched_off] {
            assert_eq!((body(&shrunk), shrunk.problems().len()), (([5, 4], 1), 0));
        }
    }
}

#[test]
fn a_shrunken_creature_is_offered_nothing_through_a_wall() {
    assert_eq!(
        room(&scene(WALLED, &["A huge 4,4 effects = [{ grow = -2 }]"])),
        [[4, 4]]
    );
}

#[test]
fn a_rider_that_grows_keeps_its_seat() {
    let referee = scene(
        "pf1",
        &[
            "A small 4,4 rides = 'M', effects = [{ grow = 1 }]",
            "M large 4,4",
        ],
    );
    assert_eq!(room(&referee), [[4, 4]]);
}

#[test]
fn a_threat_and_an_attack_on_a_square_say_what_each_measures() {
    let referee = scene(
        "wheel",
        &["A medium 4,4 flies = true, elevation = 5, attacks = [{ length = 0 }]"],
    );
    let threat = referee.zone();
    let attack = referee
        .attack(&AttackQuestion::new("A", Square::new(5, 4)))
        .unwrap();
    assert!(
        threat
            .verdict
            .contains("against a Medium creature on the floor"),
        "{}",
        threat.verdict
    );
    assert!(attack.can_attack && !threat.squares.contains(&Square::new(5, 4)));
    assert!(
        attack.verdict.ends_with(
            "That is the bare square: a Medium creature standing there is out of reach."
        )
    );
    for reasons in [threat.reasons, attack.reasons] {
        assert!(
            reasons
                .iter()
                .any(|it| it.rule == Rule::LevelPenalty && it.to_string().contains("bare square"))
        );
    }
}

#[test]
fn a_maneuvers_total_counts_prone_and_flanking() {
    let attacker = "A medium 0,0 side = 'a', maneuver_before_size = 5, conditions = ['prone']";
    let verdict = |others: &[&str]| {
        scene("pf1", &[&[attacker, "T medium 1,0"], others].concat())
            .tries("trip")
            .verdict
    };
    assert!(verdict(&[]).contains("(+1 in all)"), "{}", verdict(&[]));
    assert!(verdict(&["B medium 2,0 side = 'a'"]).contains("(+3 in all)"));
}

#[test]
fn a_matchup_names_each_weapon_and_says_why_a_figure_is_missing() {
    let attacks =
        "{ name = 'whip', reach = 15 }, { name = 'axe', bonus_before_size = 5, damage = '1d12' }";
    let referee = duel(
        "pf1",
        &format!("medium 0,0 attacks = [{attacks}]"),
        "medium 5,5 ac_before_size = 15",
    );
    let answer = referee.matchups(&MatchupsQuestion::default()).unwrap();
    let pair = &answer.pairs[0];
    assert_eq!(
        (
            pair.reach_with.join("+"),
            pair.with.as_deref(),
            pair.gaps.len()
        ),
        ("whip".into(), Some("axe"), 0)
    );
    let gaps: Vec<String> = answer.gaps.iter().map(ToString::to_string).collect();
    let expected = [
        "T has no odds with natural reach: the attack has no bonus (bonus_before_size)",
        "there are no odds against A: it has no AC (ac_before_size)",
    ];
    assert_eq!(gaps, expected);
}

fn is_threatened(referee: &Referee, name: &str) -> bool {
    let answer = referee.threatened(&ThreatenedQuestion::new(name)).unwrap();
    !answer.by.is_empty()
}

#[test]
fn danger_shows_a_threat_to_a_big_creature_that_hangs_over_a_drop() {
    let towers = "pf1 map = { size = [8, 4], floors = [{ at = [0, 0], size = [1, 4], height = 30 }, { at = [3, 0], size = [1, 4], height = 30 }] }";
    let spearman = format!("A medium 0,1 {SPEAR}");
    let board = |at: &str| scene(towers, &[&spearman, &format!("T large {at}")]);
    assert!(is_threatened(&board("2,1"), "T"));
    let before = board("6,1");
    let danger = before.danger(&DangerQuestion::new("T")).unwrap().squares;
    assert!(danger.iter().any(|it| it.at == Square::new(2, 1)));
}

#[test]
fn a_map_of_threat_against_a_rider_takes_it_at_the_height_of_the_saddle() {
    let board = |at: &str| {
        let flier = "A large 6,0 shape = 'long', height = 3, elevation = 4.5, attacks = [{ name = 'claw', length = 3.5 }]";
        let rider = format!("T fine {at} rides = 'M'");
        scene("wheel", &[flier, &rider, &format!("M tiny {at}")])
    };
    assert!(is_threatened(&board("8,0"), "T"));
    let mut question = ThreatQuestion::new("A");
    question.against = Some("T".into());
    let threat = board("1,0").threat(&question).unwrap();
    assert!(threat.squares.contains(&Square::new(8, 0)));
}

#[test]
fn no_move_is_offered_to_get_away_from_ones_own_rider() {
    let mount = format!("A medium 3,3 flies = true, elevation = 10, {SPEAR}");
    let referee = scene("pf1", &[&mount, "T small 3,3 rides = 'A'"]);
    let attack = referee.strike();
    assert!(!attack.can_attack);
    let goes_elsewhere = [RemedyKind::Move, RemedyKind::Height];
    assert!(
        attack
            .remedies
            .iter()
            .all(|it| !goes_elsewhere.contains(&it.kind))
    );
    let approach = referee.approach(&ApproachQuestion::new("A", "T")).unwrap();
    assert_eq!(approach.places, []);
}

#[test]
fn a_place_is_stepped_to_where_the_walk_that_is_as_safe_goes_the_long_way() {
    let referee = scene(
        "wheel/own",
        &[
            "A small 2,3 side = 'a', facing = 'south', attacks = [{ name = 'pike', length = 6 }]",
            "T medium 3,4 side = 'b', conditions = ['paralyzed']",
            "G small 4,5 side = 'b', facing = 'north-west', attacks = [{ name = 'pike', length = 7.5 }]",
        ],
    );
    let places = referee
        .approach(&ApproachQuestion::new("A", "T"))
        .unwrap()
        .places;
    let behind = places.iter().find(|it| it.at == Square::new(2, 2)).unwrap();
    assert_eq!((behind.gait, behind.cost_ft), (Gait::Step, Length::feet(5)));
}

#[test]
fn a_flier_that_grows_is_offered_room_at_its_own_height() {
    let table =
        "pf1 map = { size = [9, 8], floors = [{ at = [4, 3], size = [1, 1], height = 10 }] }";
    let referee = scene(table, &["A medium 3,2 flies = true"]);
    let mut question = FitsQuestion::new("A");
    question.size = Some(Size::Large);
    let places = referee.fits(&question).unwrap().places;
    let clear_of_it = places.iter().find(|it| it.at == Square::new(2, 1)).unwrap();
    let grown = clear_of_it
        .edits
        .iter()
        .cloned()
        .fold(referee.clone(), |it, edit| edited(&it, edit));
    assert_eq!(grown.tokens()[0].feet_ft, Length::ZERO);
}

#[test]
fn a_map_of_threat_leaves_out_where_water_is_total_cover() {
    let pool = "pf1 map = { size = [6, 4], floors = [{ at = [2, 0], size = [2, 4], height = -3 }], zones = [{ kind = 'deep_water', at = [2, 0], size = [2, 4] }] }";
    let board = |at: &str| scene(pool, &["A medium 1,1", &format!("T medium {at}")]);
    assert!(!is_threatened(&board("2,1"), "T"));
    let danger = board("5,1").danger(&DangerQuestion::new("T")).unwrap();
    let columns: Vec<i32> = danger.squares.iter().map(|it| it.at.x).collect();
    assert_eq!(columns, [0, 1, 0, 0, 1]);
}
