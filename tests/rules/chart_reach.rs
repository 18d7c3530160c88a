//! Reach under the chart: natural reach, reach weapons, effects, and the ladder below Small.

use armspan::{Rule, Source};

use crate::scene::{Ask, SIZES, SPEAR, assert_feet, duel, reach, scene, sources};

/// The numbers of squares away, in a straight line, at which a Medium target can be hit. 0 is the same square.
fn ranges(rules: &str, size: &str, keys: &str) -> Vec<i32> {
    let attacker = format!("{size} 20,0 {keys}");
    (0..=20)
        .filter(|away| duel(rules, &attacker, &format!("medium {},0", 20 - away)).hits())
        .collect()
}

fn with_effects(feet: i32, keys: &str) -> String {
    format!("effects = [{{ reach = {feet} }}], {keys}")
}

fn cited(rules: &str, attacker: &str, target: &str, rule: Rule) -> Vec<Source> {
    sources(&duel(rules, attacker, target).strike().reasons, rule)
}

#[test]
fn small_and_medium_creatures_reach_the_eight_squares_around_them() {
    for size in ["small", "medium"] {
        assert_eq!(ranges("chart", size, "shape = 'long'"), [0, 1]);
        assert_eq!(
            scene("chart", &[&format!("A {size} 9,9")])
                .zone()
                .squares
                .len(),
            8
        );
    }
}

#[test]
fn natural_reach_has_no_gap_in_it() {
    assert_eq!(ranges("chart", "huge", ""), [0, 1, 2, 3]);
    let zone = scene("chart", &["A large 9,9"]).zone();
    assert_eq!((zone.squares.len(), zone.dead_zone.len()), (6 * 6 - 4, 0));
    assert_eq!(
        sources(&zone.reasons, Rule::NaturalReach),
        [Source::Written]
    );
}

#[test]
fn a_large_long_body_reaches_only_adjacent_squares() {
    assert_eq!(ranges("chart", "large", "shape = 'long'"), [0, 1]);
    assert_eq!(ranges("chart", "huge", "shape = 'long'"), [0, 1, 2]);
}

#[test]
fn walking_up_to_a_tall_creature_crosses_its_reach() {
    let provokes = |shape| {
        duel(
            "chart",
            "medium 0,0",
            &format!("large 3,0 shape = '{shape}'"),
        )
        .walk(&[[1, 0], [2, 0]])
    };
    assert_eq!(
        (
            provokes("tall").provokes.len(),
            provokes("long").provokes.len()
        ),
        (1, 0)
    );
}

#[test]
fn shape_defaults_to_tall_and_the_answer_says_so() {
    let says_so = |attacker| {
        duel("chart", attacker, "medium 9,9")
            .strike()
            .reasons
            .iter()
            .any(|it| it.to_string().contains("no shape given"))
    };
    assert_feet(reach("chart", "large", ""), 10);
    assert!(says_so("large 0,0") && !says_so("large 0,0 shape = 'tall'"));
}

#[test]
fn an_attacks_own_reach_beats_the_creatures_which_beats_the_charts() {
    assert_feet(reach("chart", "large", "reach = 20"), 20);
    assert_feet(
        reach("chart", "large", "reach = 20, attacks = [{ reach = 5 }]"),
        5,
    );
}

#[test]
fn a_printed_reach_is_never_doubled_but_keeps_its_dead_zone() {
    assert_eq!(
        ranges(
            "chart",
            "medium",
            "attacks = [{ reach = 15, reach_weapon = true }]"
        ),
        [0, 2, 3]
    );
}

#[test]
fn reach_zero_strikes_only_in_its_own_square() {
    for size in &SIZES[..3] {
        assert_eq!(ranges("chart", size, ""), [0]);
        assert_eq!(
            scene("chart", &[&format!("A {size} 9,9")]).zone().squares,
            []
        );
    }
    assert_eq!(
        cited("chart", "tiny 0,0", "medium 1,0", Rule::ZeroReach),
        [Source::Written]
    );
    assert_eq!(
        duel("chart", "tiny 0,0", "medium 0,0").check().threats,
        [["A", "T"], ["T", "A"]]
    );
}

#[test]
fn reach_zero_neither_flanks_nor_helps_to() {
    let flanks = |cat: &str| {
        scene("chart", &[cat, "T large 1,0", "B medium 3,0 side = 'x'"])
            .check()
            .flanks
            .len()
    };
    assert_eq!(flanks("A tiny 1,0 side = 'x'"), 0);
    assert_eq!(flanks("A tiny 0,0 side = 'x'"), 0);
    assert_eq!(flanks("A tiny 0,0 side = 'x', reach = 5"), 2);
}

#[test]
fn anyone_can_strike_into_its_own_space() {
    for size in SIZES {
        let answer = duel("chart", &format!("{size} 0,0"), "tiny 0,0").strike();
        assert!(answer.can_attack, "{size}");
        assert_eq!(sources(&answer.reasons, Rule::OwnSquare), [Source::Written]);
    }
}

#[test]
fn its_own_space_beats_the_dead_zone_except_in_pf1() {
    assert_eq!(
        (
            ranges("chart", "medium", SPEAR),
            ranges("pf1", "medium", SPEAR)
        ),
        (vec![0, 2], vec![2])
    );
    assert_eq!(
        cited(
            "chart",
            &format!("medium 0,0 {SPEAR}"),
            "tiny 0,0",
            Rule::OwnSquare
        ),
        [Source::Ruling]
    );
}

#[test]
fn a_reach_weapon_doubles_natural_reach_and_cannot_hit_inside_it() {
    let naturals = [
        ("small", 1, 1),
        ("large", 2, 1),
        ("huge", 3, 2),
        ("gargantuan", 4, 3),
        ("colossal", 6, 4),
    ];
    for (size, tall, long) in naturals {
        for (shape, natural) in [("tall", tall), ("long", long)] {
            let ring: Vec<i32> = [0].into_iter().chain(natural + 1..=2 * natural).collect();
            assert_eq!(
                ranges("chart", size, &format!("shape = '{shape}', {SPEAR}")),
                ring,
                "{size} {shape}"
            );
        }
    }
    assert_eq!(
        cited(
            "chart",
            &format!("large 0,0 {SPEAR}"),
            "small 5,0",
            Rule::ReachWeapon
        ),
        [Source::Written]
    );
}

#[test]
fn a_reach_weapon_doubles_the_creatures_own_reach() {
    assert_eq!(
        ranges("chart", "medium", &format!("reach = 10, {SPEAR}")),
        [0, 3, 4]
    );
}

#[test]
fn a_reach_weapon_does_not_threaten_its_dead_zone() {
    let threats = |x| {
        duel(
            "chart",
            &format!("large 0,0 {SPEAR}"),
            &format!("tiny {x},0"),
        )
        .check()
        .threats
        .len()
    };
    assert_eq!([2, 3, 4, 5, 6].map(threats), [0, 0, 1, 1, 0]);
}

#[test]
fn the_second_diagonal_of_a_ten_foot_natural_reach_is_dead() {
    let answer = duel("chart", &format!("large 0,0 {SPEAR}"), "medium 3,3").strike();
    assert!(!answer.can_attack);
    assert_eq!(
        sources(&answer.reasons, Rule::ReachWeapon),
        [Source::Written, Source::Ruling]
    );
}

#[test]
fn a_big_target_is_hit_if_any_of_its_squares_is_in_the_ring() {
    assert!(duel("chart", &format!("medium 0,0 {SPEAR}"), "large 1,0").hits());
}

#[test]
fn a_short_grip_has_natural_reach_and_no_dead_zone() {
    assert_eq!(
        ranges(
            "chart",
            "large",
            "attacks = [{ reach_weapon = true, grip = 'short' }]"
        ),
        [0, 1, 2]
    );
    assert_eq!(
        ranges(
            "chart",
            "large",
            "attacks = [{ reach = 20, reach_weapon = true, grip = 'short' }]"
        ),
        [0, 1, 2]
    );
}

#[test]
fn from_small_up_effects_add_after_doubling_and_leave_the_dead_zone() {
    assert_eq!(
        ranges("chart", "small", &with_effects(10, "")),
        [0, 1, 2, 3]
    );
    assert_eq!(
        ranges("chart", "large", &with_effects(5, SPEAR)),
        [0, 3, 4, 5]
    );
    let attacker = format!("small 0,0 {}", with_effects(5, ""));
    assert_eq!(
        cited("chart", &attacker, "small 1,0", Rule::ReachBonus),
        [Source::Pathfinder]
    );
    let before = "chart house.reach_bonus = 'before_doubling'";
    assert_eq!(
        ranges(before, "large", &with_effects(5, SPEAR)),
        [0, 3, 4, 5, 6]
    );
}

#[test]
fn below_small_a_reach_weapon_is_one_size_and_has_no_dead_zone() {
    assert_eq!(
        ["fine", "diminutive", "tiny"].map(|size| ranges("chart", size, SPEAR)),
        [&[0][..], &[0], &[0, 1]]
    );
    assert_eq!(
        cited(
            "chart",
            &format!("tiny 0,0 {SPEAR}"),
            "small 1,0",
            Rule::TinyReach
        ),
        [Source::Written]
    );
}

#[test]
fn below_small_effects_buy_sizes_and_then_count_half() {
    let ladder = [
        ("tiny", SPEAR, [5, 5, 10, 10, 15, 15]),
        ("tiny", "", [0, 5, 5, 10, 10, 15]),
        ("diminutive", SPEAR, [0, 5, 5, 10, 10, 15]),
        ("diminutive", "", [0, 0, 5, 5, 10, 10]),
        ("fine", SPEAR, [0, 0, 5, 5, 10, 10]),
        ("fine", "", [0, 0, 0, 5, 5, 10]),
    ];
    for (size, weapon, expected) in ladder {
        let found = [0, 5, 10, 15, 20, 25]
            .map(|feet| reach("chart", size, &with_effects(feet, weapon)) as i32);
        assert_eq!(found, expected, "{size} {weapon}");
    }
    let attacker = format!("tiny 0,0 {}", with_effects(15, ""));
    assert_eq!(
        cited("chart", &attacker, "small 1,0", Rule::TinyReach),
        [Source::Written]
    );
}

#[test]
fn only_full_steps_count_and_effects_are_pooled_first() {
    assert_feet(reach("chart", "tiny", &with_effects(4, "")), 0);
    assert_feet(reach("chart", "tiny", &with_effects(14, "")), 5);
    assert_feet(
        reach(
            "chart",
            "tiny",
            "effects = [{ reach = 5 }, { reach = 5 }, { reach = 5 }]",
        ),
        10,
    );
}

#[test]
fn taking_the_weapon_before_the_effects_is_a_ruling() {
    let attacker = format!("tiny 0,0 {}", with_effects(10, SPEAR));
    assert_eq!(
        cited("chart", &attacker, "small 1,0", Rule::TinyReach),
        [Source::Ruling, Source::Written]
    );
}

#[test]
fn an_own_reach_of_five_feet_already_counts_as_small() {
    assert_feet(reach("chart", "fine", &format!("reach = 5, {SPEAR}")), 5);
    assert_feet(reach("chart", "fine", &with_effects(10, "reach = 5")), 10);
    assert_eq!(
        cited(
            "chart",
            &format!("fine 0,0 reach = 5, {SPEAR}"),
            "small 1,0",
            Rule::TinyReach
        ),
        [Source::Ruling]
    );
}

#[test]
fn counting_as_larger_for_reach_changes_nothing_else() {
    let answer = duel("chart", &format!("tiny 0,0 {SPEAR}"), "medium 1,0").strike();
    assert_eq!((answer.can_attack, answer.size_attack), (true, 2));
}

#[test]
fn pf1_has_no_ladder() {
    assert_feet(reach("pf1", "tiny", SPEAR), 0);
    assert_feet(reach("pf1", "fine", &with_effects(10, SPEAR)), 10);
}
