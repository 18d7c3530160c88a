//! Target wheels and what vertical levels cost.

use armspan::{Referee, Rule, Source, Wheel};

use crate::scene::{Ask, SIZES, assert_feet, duel, sources};

/// Feet lost on head, chest, arms, belly, thigh and shins.
fn lost(referee: &Referee) -> String {
    let wheels = referee.strike().wheels.unwrap();
    wheels
        .values()
        .map(|wheel| wheel.penalty_ft.as_feet().to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn facing(attacker: &str, keys: &str, target: &str) -> Referee {
    duel(
        "wheel",
        &format!("{attacker} 0,0 {keys}"),
        &format!("{target} 9,0"),
    )
}

fn source(referee: &Referee) -> Vec<Source> {
    sources(&referee.strike().reasons, Rule::LevelPenalty)
}

#[test]
fn a_medium_attacker_loses_what_the_text_works_out() {
    for (target, expected) in [
        ("small", "0 0 0 1 1 1"),
        ("medium", "0 0 0 0 0 1"),
        ("large", "4 2 2 0 0 0"),
    ] {
        let referee = facing("medium", "", target);
        assert_eq!(
            (lost(&referee), source(&referee)),
            (expected.into(), vec![Source::Written]),
            "{target}"
        );
        assert_eq!(
            sources(&referee.strike().reasons, Rule::Levels),
            [Source::Written]
        );
    }
}

#[test]
fn a_level_costs_a_small_attacker_half_a_foot_and_a_large_one_two() {
    let cells = [
        ("small", "small", "0 0 0 0 0 0.5"),
        ("small", "medium", "2 1 1 0 0 0"),
        ("large", "medium", "0 0 0 2 2 2"),
        ("large", "large", "0 0 0 0 0 2"),
    ];
    for (attacker, target, expected) in cells {
        let referee = facing(attacker, "", target);
        assert_eq!(
            (lost(&referee), source(&referee)),
            (expected.into(), vec![Source::Written])
        );
    }
}

#[test]
fn two_sizes_apart_the_formula_carries_on_as_a_ruling() {
    for (attacker, target, expected) in [
        ("small", "large", "6 4 4 2 2 0"),
        ("large", "small", "2 2 2 2 2 2"),
    ] {
        let referee = facing(attacker, "", target);
        assert_eq!(
            (lost(&referee), source(&referee)),
            (expected.into(), vec![Source::Ruling])
        );
    }
}

#[test]
fn only_the_worked_sizes_are_ever_written() {
    let referee = duel("wheel house.behemoth_gap = 5", "medium 0,0", "huge 1,0");
    assert_eq!(source(&referee), [Source::Written]);
}

#[test]
fn a_bite_starts_at_the_head_and_a_kick_at_the_thigh() {
    let from = |origin| {
        facing(
            "medium",
            &format!("attacks = [{{ origin = '{origin}' }}]"),
            "medium",
        )
    };
    assert_eq!(
        [lost(&from("head")), lost(&from("thigh"))],
        ["0 0 0 1 1 2", "1 0 0 0 0 0"]
    );
    assert_eq!(source(&from("head")), [Source::Written]);
}

#[test]
fn an_attacks_name_never_sets_its_origin() {
    assert_eq!(
        lost(&facing("medium", "attacks = [{ name = 'bite' }]", "medium")),
        "0 0 0 0 0 1"
    );
}

#[test]
fn a_long_body_attacks_from_the_belly() {
    let wolf = facing("medium", "shape = 'long'", "small");
    assert_eq!(
        (lost(&wolf), source(&wolf)),
        ("0 0 0 0 0 0".into(), vec![Source::Ruling])
    );
}

#[test]
fn a_prone_creature_is_all_on_level_zero() {
    let lying = facing("medium", "conditions = ['prone']", "medium");
    assert_eq!(
        (lost(&lying), source(&lying)),
        ("2 1 1 0 0 0".into(), vec![Source::Ruling])
    );
    let downed = duel("wheel", "medium 0,0", "medium 1,0 conditions = ['prone']");
    assert_eq!(
        (lost(&downed), source(&downed)),
        ("1 1 1 1 1 1".into(), vec![Source::Ruling])
    );
}

#[test]
fn levels_depend_on_size_and_not_on_height() {
    assert_eq!(
        lost(&duel(
            "wheel",
            "medium 0,0 height = 4",
            "large 1,0 height = 16"
        )),
        "4 2 2 0 0 0"
    );
}

#[test]
fn a_table_moves_the_origin_up() {
    let table = "wheel map.floors = [{ at = [0, 0], height = 3 }]";
    for (target, expected) in [
        ("small", "2 2 2 3 3 3"),
        ("medium", "0 1 1 2 2 3"),
        ("large", "2 0 0 0 0 3"),
    ] {
        let referee = duel(table, "medium 0,0", &format!("{target} 1,0"));
        assert_eq!(
            (lost(&referee), source(&referee)),
            (expected.into(), vec![Source::Written])
        );
    }
    assert_eq!(
        lost(&duel(table, "medium 1,0", "medium 0,0")),
        "2 1 1 0 0 0"
    );
}

#[test]
fn an_origin_on_a_boundary_is_in_the_upper_level() {
    assert_eq!(
        lost(&facing("medium", "elevation = '8.9 in'", "medium")),
        "0 0 0 0 0 1"
    );
    assert_eq!(
        lost(&facing("medium", "elevation = '9 in'", "medium")),
        "0 0 0 1 1 2"
    );
}

#[test]
fn the_penalty_comes_off_reach_before_squares_are_counted() {
    let wheels = duel(
        "wheel",
        "medium 0,0 attacks = [{ length = 1.5 }]",
        "large 1,0",
    )
    .strike()
    .wheels
    .unwrap();
    assert_feet(wheels[&Wheel::Chest].reach_ft.as_feet(), 2.5);
    assert!(wheels[&Wheel::Chest].reachable && !wheels[&Wheel::Head].reachable);
}

#[test]
fn what_is_left_is_rounded_down_again() {
    let shins = duel("wheel", "tiny 0,0 base_reach = 2.5", "tiny 1,0")
        .strike()
        .wheels
        .unwrap()[&Wheel::Shins];
    assert_feet(shins.penalty_ft.as_feet(), 0.25);
    assert_feet(shins.reach_ft.as_feet(), 2);
}

#[test]
fn an_attack_aimed_at_one_wheel_must_reach_that_wheel() {
    let referee = duel("wheel", "medium 0,0", "large 1,0");
    let aimed = |wheel| referee.asking(|it| it.wheel = Some(wheel)).can_attack;
    assert!(referee.hits() && aimed(Wheel::Belly) && !aimed(Wheel::Arms));
}

/// The rule step by step, trying each level in turn. A Fine level is 2 units, so a foot is 64/3.
fn by_the_book(attacker: usize, origin: Wheel, feet: i32, target: usize, wheel: Wheel) -> f64 {
    let level_of = |wheel: Wheel| [3, 2, 2, 1, 1, 0][wheel as usize];
    let own = 2 << attacker;
    let theirs = 2 << target;
    let middle = feet * 64 / 3 + level_of(origin) * own + own / 2;
    let bottom = level_of(wheel) * theirs;
    let top = (level_of(wheel) + 1) * theirs;
    let start = (-400..400)
        .find(|level| middle < (level + 1) * own)
        .unwrap();
    let holding = (0..)
        .take_while(|level| level * own < top)
        .filter(|level| (level + 1) * own > bottom);
    let counts: Vec<i32> = holding
        .map(|level: i32| ((level - start).abs() - 1).max(0))
        .collect();
    let near = *counts.iter().min().unwrap();
    let far = *counts.iter().max().unwrap();
    f64::from(if near > 0 && target > attacker {
        far
    } else {
        near
    }) * 2_f64.powi(attacker as i32 - 4)
}

#[test]
fn every_pair_of_sizes_follows_the_rule() {
    let stands = [
        (Wheel::Arms, 0),
        (Wheel::Head, 0),
        (Wheel::Thigh, 3),
        (Wheel::Arms, -6),
        (Wheel::Shins, 30),
    ];
    for (a, t) in (0..9).flat_map(|a| (0..9).map(move |t| (a, t))) {
        for (origin, feet) in stands {
            let keys = format!("elevation = {feet}, attacks = [{{ origin = '{origin}' }}]");
            let expected: Vec<String> = Wheel::ALL
                .iter()
                .map(|&wheel| by_the_book(a, origin, feet, t, wheel).to_string())
                .collect();
            assert_eq!(
                lost(&facing(SIZES[a], &keys, SIZES[t])),
                expected.join(" "),
                "{} {keys} v {}",
                SIZES[a],
                SIZES[t]
            );
        }
    }
}
