//! Conditions, flanking and cover.

use armspan::{AttackAnswer, Cover, Referee, Rule, Source};

use crate::scene::{Ask, duel, scene, sources};

const SWORD: &str = "side = 'x', attacks = [{ bonus_before_size = 0 }]";
const BOW: &str = "attacks = [{ ranged = true, bonus_before_size = 0 }]";

fn bonus_and_ac(answer: &AttackAnswer) -> (i32, i32) {
    answer
        .odds
        .as_ref()
        .map(|odds| (odds.bonus, odds.ac))
        .unwrap()
}

/// `A` west of a Medium target at 5,5, with an ally.
fn with_ally(head: &str, ally: &str) -> Referee {
    scene(
        head,
        &[
            &format!("A medium 4,5 {SWORD}"),
            "T medium 5,5 ac_before_size = 10",
            &format!("B {ally}"),
        ],
    )
}

#[test]
fn allies_on_opposite_sides_flank_for_two() {
    let answer = with_ally("chart", "medium 6,5 side = 'x'").strike();
    assert_eq!(
        (bonus_and_ac(&answer), answer.flank.unwrap().ally.as_str()),
        ((2, 10), "B")
    );
    assert_eq!(
        sources(&answer.reasons, Rule::Flanking),
        [Source::Pathfinder]
    );
    assert!(
        !with_ally("chart", "medium 6,6 side = 'x'")
            .strike()
            .flanking
    );
}

#[test]
fn any_square_of_a_big_ally_can_make_the_line() {
    assert!(with_ally("chart", "large 6,4 side = 'x'").strike().flanking);
}

#[test]
fn an_ally_flanks_only_if_it_threatens() {
    let flanks = |keys: &str| {
        with_ally("chart", &format!("medium 6,5 side = 'x', {keys}"))
            .strike()
            .flanking
    };
    assert!(flanks("conditions = ['prone', 'flat_footed']"));
    for keys in [
        "conditions = ['helpless']",
        "attacks = [{ threatens = false }]",
        "attacks = [{ ready = false }]",
        BOW,
    ] {
        assert!(!flanks(keys), "{keys}");
    }
    assert!(
        !with_ally(
            "chart map.walls = [[[6, 0], [6, 9]]]",
            "medium 6,5 side = 'x'"
        )
        .strike()
        .flanking
    );
}

#[test]
fn creatures_with_no_side_are_foes_to_all() {
    let check = scene("chart", &["A medium 0,0", "T medium 1,0", "B medium 2,0"]).check();
    assert_eq!((check.threats.len(), check.flanks.len()), (4, 0));
}

#[test]
fn flanking_is_in_three_dimensions() {
    assert!(
        !with_ally("chart", "medium 6,5 side = 'x', elevation = 5")
            .strike()
            .flanking
    );
    assert!(
        scene(
            "chart",
            &[
                "A medium 0,0 side = 'x'",
                "T medium 0,0 elevation = 5",
                "B medium 0,0 side = 'x', elevation = 10"
            ]
        )
        .strike()
        .flanking
    );
}

#[test]
fn prone_is_worse_in_melee_and_better_against_shots() {
    let prone = "medium 1,0 ac_before_size = 10, conditions = ['prone']";
    let standing = "medium 1,0 ac_before_size = 10";
    let numbers = |keys: &str, target| {
        bonus_and_ac(&duel("chart", &format!("medium 0,0 {keys}"), target).strike())
    };
    assert_eq!(
        [numbers(SWORD, prone), numbers(BOW, prone)],
        [(0, 6), (0, 14)]
    );
    let crossbow = "attacks = [{ ranged = true, while_prone = true, bonus_before_size = 0 }]";
    let lying = |keys| format!("conditions = ['prone'], {keys}");
    assert_eq!(
        [SWORD, crossbow].map(|keys| numbers(&lying(keys), standing)),
        [(-4, 10), (0, 10)]
    );
    assert!(!duel("chart", &format!("medium 0,0 {}", lying(BOW)), standing).hits());
}

#[test]
fn the_helpless_cannot_attack() {
    let answer = duel(
        "chart",
        "medium 0,0 conditions = ['helpless']",
        "medium 1,0",
    )
    .strike();
    assert!(!answer.can_attack && answer.remedies.is_empty());
    assert_eq!(
        sources(&answer.reasons, Rule::Conditions),
        [Source::Pathfinder]
    );
}

#[test]
fn a_bare_fist_strikes_without_threatening() {
    let referee = duel(
        "chart",
        "medium 0,0 attacks = [{ threatens = false }]",
        "medium 1,0",
    );
    assert!(referee.hits() && referee.zone().squares.is_empty());
}

#[test]
fn a_sheathed_sword_counts_only_when_named() {
    let referee = duel(
        "chart",
        "medium 0,0 attacks = [{ name = 'sword', ready = false }]",
        "medium 1,0",
    );
    assert!(
        !referee.hits()
            && referee
                .asking(|it| it.with = Some("Sword".into()))
                .can_attack
    );
}

#[test]
fn the_first_attack_that_reaches_is_used() {
    let attacker = "medium 0,0 attacks = [{ name = 'spear', reach_weapon = true }, { name = 'bite' }, { name = 'claw' }]";
    assert_eq!(
        ["medium 1,0", "medium 2,0"].map(|target| duel("chart", attacker, target).strike().with),
        ["bite", "spear"]
    );
}

fn shot_past(head: &str, between: &str) -> AttackAnswer {
    scene(
        head,
        &[
            &format!("A medium 0,5 {BOW}"),
            "T medium 4,5 ac_before_size = 10",
            &format!("B {between}"),
        ],
    )
    .strike()
}

#[test]
fn a_creature_in_between_gives_four_to_ac() {
    let answer = shot_past("chart", "small 2,5");
    assert_eq!(
        (answer.cover, bonus_and_ac(&answer)),
        (Cover::Cover, (0, 14))
    );
    assert_eq!(sources(&answer.reasons, Rule::Cover), [Source::Pathfinder]);
}

#[test]
fn the_tiny_the_helpless_and_those_overhead_give_no_cover() {
    for between in [
        "tiny 2,5",
        "medium 2,5 conditions = ['helpless']",
        "medium 2,5 elevation = 5",
        "medium 2,4",
    ] {
        assert_eq!(shot_past("chart", between).cover, Cover::None, "{between}");
    }
}

#[test]
fn walls_and_closed_doors_give_total_cover_and_windows_and_open_doors_none() {
    let cover = |map: &str| shot_past(&format!("chart map.{map}"), "tiny 9,9").cover;
    assert_eq!(cover("walls = [[[2.993, 0], [2.993, 9]]]"), Cover::Total);
    assert_eq!(
        cover("doors = [{ from = [2, 0], to = [2, 9] }]"),
        Cover::Total
    );
    assert_eq!(
        cover("doors = [{ from = [2, 0], to = [2, 9], open = true }]"),
        Cover::None
    );
    assert_eq!(cover("windows = [[[2, 0], [2, 9]]]"), Cover::None);
}

#[test]
fn a_line_along_a_wall_is_clear_and_none_passes_a_joint() {
    assert_eq!(
        shot_past(
            "chart map.walls = [[[0, 5], [9, 5]], [[0, 6], [9, 6]]]",
            "tiny 9,9"
        )
        .cover,
        Cover::None
    );
    assert_eq!(
        shot_past(
            "chart map.walls = [[[2, 0], [2, 5]], [[2, 5], [2, 9]]]",
            "tiny 9,9"
        )
        .cover,
        Cover::Total
    );
}

#[test]
fn between_adjacent_squares_any_blocked_line_is_cover() {
    assert_eq!(
        duel("chart map.solid = [[1, 0]]", "medium 0,0", "medium 1,1")
            .strike()
            .cover,
        Cover::Cover
    );
}

#[test]
fn wheel_reports_flanking_cover_and_prone_and_adds_no_number() {
    let flanked = with_ally("wheel", "medium 6,5 side = 'x'").strike();
    let covered = shot_past("wheel", "small 2,5");
    let downed = duel(
        "wheel",
        &format!("medium 0,0 {BOW}"),
        "medium 1,0 ac_before_size = 10, conditions = ['prone']",
    )
    .strike();
    assert!(flanked.flanking && covered.cover == Cover::Cover);
    assert_eq!(
        sources(&downed.reasons, Rule::Conditions),
        [Source::Pathfinder]
    );
    assert_eq!(
        [&flanked, &covered, &downed].map(bonus_and_ac),
        [(0, 10); 3]
    );
}
