//! Two answers about the same thing agree, or say why they differ.

use armspan::{AttackQuestion, Edit, FitsQuestion, MatchupsQuestion, Referee, Rule, Size, Square};

use crate::scene::{Ask, duel, scene};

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
