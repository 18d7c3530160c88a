//! Which answers, and which of their lines, are credited to a house rule.

use armspan::{Encounter, Rule, Rules, Source};
use serde_json::json;

use super::trial::trial;
use crate::scene::{Ask, SPEAR, duel, scene, sources, text};

fn says_house(reasons: &[armspan::Reason]) -> bool {
    reasons.iter().any(|reason| reason.source == Source::House)
}

#[test]
fn a_figure_that_played_no_part_is_not_credited() {
    for house in [
        "levels.head = 4",
        "level_penalty = 3",
        "level_height = 2",
        "further_reach = 4",
        "diagonals = 'alternating'",
    ] {
        let answer = duel(
            &format!("wheel house.{house}"),
            "medium 0,0",
            "tiny 1,0 swarm = true",
        )
        .strike();
        assert!(!says_house(&answer.reasons), "{house}");
    }
    for house in [
        "sizes.large.reach_long = 10",
        "sizes.large.maneuver = 3",
        "tiny_reach_rate = 5",
        "reach_bonus = 'before_doubling'",
    ] {
        let referee = duel(
            &format!("chart house.{house}"),
            &format!("large 0,0 {SPEAR}"),
            "medium 4,0",
        );
        assert!(
            !says_house(&referee.strike().reasons) && !says_house(&referee.zone().reasons),
            "{house}"
        );
    }
    let low = scene(
        "chart house.highest_step = 10\nmap.floors = [{ at = [1, 0], height = 3 }]",
        &["A medium 0,0"],
    );
    assert!(!says_house(&low.walk(&[[1, 0]]).reasons));
}

#[test]
fn only_the_line_that_a_house_rule_changed_says_house() {
    let reasons = duel("wheel house.level_penalty = 2", "medium 0,0", "medium 1,0")
        .strike()
        .reasons;
    assert_eq!(
        sources(&reasons, Rule::LevelPenalty),
        [Source::Written, Source::House]
    );
}

#[test]
fn a_change_that_comes_by_way_of_a_third_creature_is_credited() {
    let head = "chart house.sizes.large.reach_tall = 15";
    let flank = scene(
        head,
        &[
            "A medium 0,0 side = 'x'",
            "T medium 1,0",
            "B large 4,0 side = 'x'",
        ],
    )
    .strike();
    assert!(flank.flanking && says_house(&flank.reasons));
    let walk = duel(head, "medium 1,0", "large 4,0").walk(&[[0, 0]]);
    assert!(walk.provokes.len() == 1 && says_house(&walk.reasons));
}

#[test]
fn approach_range_and_fits_say_house_when_one_had_a_part_and_not_otherwise() {
    let corridor = ["A medium 0,0 side = 'x'", "G small 1,0", "T medium 5,0"];
    for (house, creatures, question) in [
        (
            "pass_smaller = 1\nmap.size = [8, 1]",
            &corridor[..],
            json!({ "ask": "approach", "attacker": "A", "target": "T" }),
        ),
        (
            "pass_smaller = 1\nmap.size = [8, 1]",
            &corridor,
            json!({ "ask": "range", "name": "A" }),
        ),
        (
            "sizes.large.reach_tall = 5",
            &["A medium 0,0", "T large 4,0"],
            json!({ "ask": "range", "name": "A" }),
        ),
        (
            "sizes.large.space = 5",
            &["A medium 0,0", "T large 1,1"],
            json!({ "ask": "fits", "name": "A", "size": "huge" }),
        ),
    ] {
        let trial = trial(house, creatures, question);
        let [stock, idle] = ["", "house.aid_ac = 12"]
            .map(|it| trial.run(Rules::Pf1, &format!("{it}\n{}", trial.parts().1)));
        let changed = trial.run(Rules::Pf1, &format!("house.{house}"));
        assert!(
            changed.figures != stock.figures && changed.says_house && !idle.says_house,
            "{house}"
        );
    }
}

#[test]
fn a_key_set_to_its_stock_value_is_no_house_rule() {
    for size in ["small", "large"] {
        let referee = duel(
            "chart house = { second_diagonal = true, sizes.small.space = '1.5 m' }",
            &format!("{size} 9,9"),
            "small 7,7",
        );
        assert!(!says_house(&referee.strike().reasons) && !says_house(&referee.check().reasons));
    }
}

#[test]
fn a_key_of_another_rule_set_is_a_warning() {
    for (rules, house) in [
        ("chart", "level_height = 2"),
        ("pf1", "closing_in = true"),
        ("wheel", "change_grip = false"),
    ] {
        let warnings = Encounter::from_toml(&text(&format!("{rules} house.{house}"), &[]))
            .unwrap()
            .warnings();
        assert_eq!(
            warnings,
            [format!(
                "the house rule `{}` does nothing under `{rules}`",
                house.split(' ').next().unwrap()
            )]
        );
    }
}
