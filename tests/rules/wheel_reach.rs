//! Reach under the wheel: from height and weapon to squares.

use armspan::{Rule, Source, Square, ThreatQuestion};

use crate::scene::{Ask, SIZES, SPEAR, assert_feet, duel, reach, scene, sources};

fn base_reach_source(keys: &str) -> Vec<Source> {
    sources(
        &duel("wheel", &format!("medium 0,0 {keys}"), "medium 9,9")
            .strike()
            .reasons,
        Rule::BaseReach,
    )
}

#[test]
fn base_reach_is_half_of_height_rounded_down_to_a_half_foot() {
    for (height, base) in [
        ("72 in", 3.0),
        ("71 in", 2.5),
        ("60 in", 2.5),
        ("59 in", 2.0),
        ("183 cm", 3.0),
        ("182 cm", 2.5),
    ] {
        assert_feet(
            reach("wheel", "medium", &format!("height = '{height}'")),
            base,
        );
    }
    assert_eq!(base_reach_source("height = 6"), [Source::Written]);
}

#[test]
fn an_own_base_reach_replaces_half_the_height() {
    assert_feet(
        reach("wheel", "medium", "height = 6, base_reach = 4.5"),
        4.5,
    );
}

#[test]
fn with_no_height_medium_is_six_feet_and_each_size_doubles_it() {
    for (size, base) in SIZES
        .into_iter()
        .zip([0.0, 0.0, 0.5, 1.5, 3.0, 6.0, 12.0, 24.0, 48.0])
    {
        assert_feet(reach("wheel", size, ""), base);
    }
    assert_eq!(base_reach_source(""), [Source::Ruling]);
}

#[test]
fn the_reach_of_a_long_body_is_a_ruling() {
    assert_feet(reach("wheel", "medium", "shape = 'long', height = 5"), 2.5);
    assert_eq!(
        base_reach_source("shape = 'long', height = 5"),
        [Source::Ruling]
    );
}

#[test]
fn growth_doubles_the_body_and_not_the_weapon() {
    assert_feet(
        reach(
            "wheel",
            "medium",
            "height = 5.5, effects = [{ grow = 1 }], attacks = [{ length = 3 }]",
        ),
        8.5,
    );
    assert_feet(
        reach(
            "wheel",
            "medium",
            "base_reach = 4, effects = [{ grow = -1 }]",
        ),
        2,
    );
    assert_eq!(
        base_reach_source("height = 6, effects = [{ grow = 1 }]"),
        [Source::Ruling]
    );
}

#[test]
fn weapons_and_effects_add_to_base_reach() {
    let armed = duel(
        "wheel",
        "medium 0,0 attacks = [{ length = 4 }], effects = [{ reach = 5 }]",
        "medium 9,9",
    );
    assert_feet(armed.reach(), 12);
    assert_eq!(
        sources(&armed.strike().reasons, Rule::WeaponReach),
        [Source::Written]
    );
}

#[test]
fn reach_comes_in_half_feet() {
    assert_feet(
        reach("wheel", "medium", "attacks = [{ length = '11 in' }]"),
        3.5,
    );
    assert_feet(
        reach(
            "wheel",
            "medium",
            "attacks = [{ length = '3 in' }], effects = [{ reach = '3 in' }]",
        ),
        3.5,
    );
}

#[test]
fn a_typical_length_is_shown_as_an_estimate() {
    let answer = duel(
        "wheel",
        "medium 0,0 attacks = [{ length = 3, length_estimated = true }]",
        "medium 1,0",
    )
    .strike();
    assert!(
        answer
            .reasons
            .iter()
            .any(|it| it.rule == Rule::WeaponReach && it.to_string().contains("estimate"))
    );
}

#[test]
fn the_charts_reach_keys_play_no_part() {
    assert_feet(reach("wheel", "medium", &format!("reach = 20, {SPEAR}")), 3);
    let glaive = duel(
        "wheel",
        "medium 0,0 attacks = [{ reach_weapon = true, length = 6 }]",
        "medium 1,0",
    );
    assert!(glaive.hits() && glaive.zone().dead_zone.is_empty());
}

#[test]
fn the_wheels_reach_keys_play_no_part_in_the_chart() {
    assert_feet(
        reach(
            "chart",
            "medium",
            "height = 20, base_reach = 15, attacks = [{ length = 12 }]",
        ),
        5,
    );
}

#[test]
fn an_adjacent_square_takes_two_and_a_half_feet_and_each_further_one_five() {
    for (squares, needed) in [(1, 2.5), (2, 7.5), (3, 12.5), (4, 17.5)] {
        for target in [
            format!("medium {squares},0"),
            format!("medium {squares},{squares}"),
        ] {
            let with =
                |feet: f64| duel("wheel", &format!("medium 0,0 base_reach = {feet}"), &target);
            assert!(
                with(needed).hits() && !with(needed - 0.5).hits(),
                "{target}"
            );
            assert_eq!(
                sources(&with(needed).strike().reasons, Rule::SquaresReached),
                [Source::Written]
            );
        }
    }
}

#[test]
fn in_the_same_square_no_reach_is_needed_but_a_penalty_can_exceed_it() {
    let answer = duel("wheel", "medium 0,0 base_reach = 0", "medium 0,0").strike();
    assert_eq!(
        answer
            .wheels
            .unwrap()
            .values()
            .map(|it| it.reachable)
            .collect::<Vec<_>>(),
        [true, true, true, true, true, false]
    );
    assert_eq!(
        sources(&answer.reasons, Rule::SquaresReached),
        [Source::Ruling]
    );
}

#[test]
fn threatened_squares_depend_on_the_target() {
    let referee = scene("wheel", &["A medium 9,9 base_reach = 7.5", "T tiny 0,0"]);
    let mut against = ThreatQuestion::new("A");
    against.against = Some("T".into());
    assert_eq!(
        (
            referee.zone().squares.len(),
            referee.threat(&against).unwrap().squares.len()
        ),
        (24, 8)
    );
}

#[test]
fn ranged_attacks_swarms_and_squares_have_no_wheels() {
    let beside = duel("wheel", "medium 0,0", "tiny 1,0 swarm = true");
    let shot = duel(
        "wheel",
        "medium 0,0 attacks = [{ ranged = true }]",
        "medium 30,0",
    )
    .strike();
    for answer in [
        shot,
        beside.strike(),
        beside.asking(|it| it.target = Square::new(0, 1).into()),
    ] {
        assert!(answer.can_attack && answer.wheels.is_none());
    }
    assert!(
        !duel(
            "wheel",
            "medium 0,0",
            "tiny 1,0 swarm = true, elevation = 10"
        )
        .hits()
    );
}
