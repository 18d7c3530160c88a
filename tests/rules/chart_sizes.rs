//! The size chart, and where its modifiers do and do not apply.

use armspan::{AttackAnswer, Roll, Rule, Shape, Size, SizeQuestion, SizeRow, Source, Square};

use crate::scene::{Ask, SIZES, duel, scene, sources};

const CHART: [i32; 9] = [4, 3, 2, 1, 0, -1, -2, -3, -4];
const PF1: [i32; 9] = [8, 4, 2, 1, 0, -1, -2, -4, -8];
const STEALTH: [i32; 9] = [16, 12, 8, 4, 0, -4, -8, -12, -16];

fn column<T>(rules: &str, shape: Shape, cell: impl Fn(SizeRow) -> T) -> Vec<T> {
    let mut question = SizeQuestion::default();
    question.shape = Some(shape);
    scene(rules, &[])
        .size(&question)
        .sizes
        .into_iter()
        .map(cell)
        .collect()
}

#[test]
fn each_size_has_its_modifiers() {
    for (rules, attack, fly) in [
        ("chart", CHART, STEALTH),
        ("pf1", PF1, [8, 6, 4, 2, 0, -2, -4, -6, -8]),
    ] {
        for &shape in Shape::ALL {
            assert_eq!(
                column(rules, shape, |row| [row.attack, row.ac]),
                attack.map(|it| [it, it])
            );
            assert_eq!(
                column(rules, shape, |row| [row.maneuver, row.maneuver_defense]),
                attack.map(|it| [-it, -it])
            );
            assert_eq!(column(rules, shape, |row| row.stealth), STEALTH);
            assert_eq!(column(rules, shape, |row| row.fly), fly);
        }
    }
}

#[test]
fn every_rule_set_has_the_same_spaces() {
    for rules in ["chart", "pf1", "wheel"] {
        for &shape in Shape::ALL {
            let spaces = column(rules, shape, |row| row.space_ft.as_feet());
            assert_eq!(spaces, [0.5, 1.0, 2.5, 5.0, 5.0, 10.0, 15.0, 20.0, 30.0]);
        }
    }
}

#[test]
fn long_bodies_reach_less_than_tall_ones_from_large_up() {
    for rules in ["chart", "pf1"] {
        let reach = |shape| column(rules, shape, |row| row.reach_ft.as_feet() as i32);
        assert_eq!(reach(Shape::Tall), [0, 0, 0, 5, 5, 10, 15, 20, 30]);
        assert_eq!(reach(Shape::Long), [0, 0, 0, 5, 5, 5, 10, 15, 20]);
    }
}

#[test]
fn the_whole_chart_has_a_row_for_each_shape_that_differs() {
    assert_eq!(
        scene("chart", &[])
            .size(&SizeQuestion::default())
            .sizes
            .len(),
        13
    );
}

#[test]
fn the_chart_is_written_and_its_pf1_numbers_are_pathfinders() {
    for (rules, source) in [("chart", Source::Written), ("pf1", Source::Pathfinder)] {
        let reasons = scene(rules, &[])
            .size(&SizeQuestion::new(Size::Tiny))
            .reasons;
        for rule in [
            Rule::Space,
            Rule::SizeChart,
            Rule::NaturalReach,
            Rule::ZeroReach,
            Rule::Crowding,
        ] {
            assert_eq!(sources(&reasons, rule), [source], "{rules} {rule}");
        }
    }
}

#[test]
fn an_attack_takes_one_modifier_and_a_maneuver_the_other() {
    for (rules, modifiers) in [("chart", CHART), ("pf1", PF1)] {
        for (a, attacker) in SIZES.iter().enumerate() {
            for (t, target) in SIZES.iter().enumerate() {
                let referee = duel(rules, &format!("{attacker} 0,0"), &format!("{target} 9,0"));
                let attack = referee.strike();
                let trip = referee.tries("trip");
                assert_eq!(
                    (attack.size_attack, attack.size_ac),
                    (modifiers[a], modifiers[t])
                );
                assert_eq!(
                    (trip.attacker.size_modifier, trip.defender.size_modifier),
                    (-modifiers[a], -modifiers[t])
                );
                assert_eq!(
                    [attack.roll, trip.attacker.roll, trip.defender.roll],
                    [Roll::Normal; 3]
                );
                assert!(!attack.behemoth && attack.wheels.is_none());
            }
        }
    }
}

#[test]
fn a_maneuver_bonus_gains_only_the_maneuver_modifier() {
    let trip = duel(
        "chart",
        "huge 0,0 maneuver_before_size = 10",
        "small 3,0 maneuver_before_size = 3",
    )
    .tries("trip");
    assert_eq!(
        (trip.attacker.bonus, trip.defender.bonus),
        (Some(12), Some(2))
    );
    assert_eq!(sources(&trip.reasons, Rule::SizeChart), [Source::Written]);
}

/// A Huge attacker at +6 on a Small target of AC 14, on it as an object, on its square, and aiding against it.
fn four_rolls(rules: &str) -> [AttackAnswer; 4] {
    let referee = duel(
        rules,
        "huge 0,0 attacks = [{ bonus_before_size = 6 }]",
        "small 3,0 ac_before_size = 14",
    );
    [
        referee.strike(),
        referee.asking(|it| it.object = true),
        referee.asking(|it| it.target = Square::new(3, 0).into()),
        referee.asking(|it| it.aid = true),
    ]
}

fn bonus_and_ac(answer: AttackAnswer) -> (i32, i32) {
    answer.odds.map(|odds| (odds.bonus, odds.ac)).unwrap()
}

#[test]
fn size_is_left_off_objects_squares_and_aid() {
    assert_eq!(
        four_rolls("chart").map(bonus_and_ac),
        [(4, 15), (6, 14), (6, 5), (6, 10)]
    );
    for answer in &four_rolls("chart")[1..] {
        assert_eq!(
            sources(&answer.reasons, Rule::SizeExempt),
            [Source::Written]
        );
    }
}

#[test]
fn pf1_exempts_nothing_from_size() {
    assert_eq!(
        four_rolls("pf1").map(bonus_and_ac),
        [(4, 15), (4, 15), (4, 5), (4, 10)]
    );
}

#[test]
fn wheel_has_no_flat_modifiers() {
    let flat = column("wheel", Shape::Tall, |row| {
        [row.attack, row.ac, row.maneuver, row.stealth, row.fly]
    });
    assert_eq!(flat, [[0; 5]; 9]);
    let referee = duel("wheel", "large 0,0", "small 2,0");
    assert_eq!(
        (referee.strike().size_attack, referee.strike().size_ac),
        (0, 0)
    );
    assert_eq!(referee.tries("trip").attacker.size_modifier, 0);
}
