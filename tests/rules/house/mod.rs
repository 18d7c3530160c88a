//! House rules: each key matters, and an answer says `house` when one decided it and only then.
//! A new key needs a trial, in the file for its subject.

mod combat;
mod credit;
mod gaits;
mod games;
mod movement;
mod sight;
mod sizes;
mod trial;

use std::collections::BTreeSet;

use armspan::{Rules, RulesQuestion};
use combat::{maneuver_trials, shared_trials, shot_trials};
use games::game_trials;
use movement::{height_trials, movement_trials};
use serde_json::json;
use sizes::{chart_trials, wheel_trials};
use trial::{Trial, trial};

use crate::scene::scene;

fn keys(rules: Rules) -> Vec<String> {
    scene(rules.word(), &[])
        .explain(&RulesQuestion::default())
        .unwrap()
        .keys
        .into_iter()
        .map(|it| it.key)
        .collect()
}

fn trials(rules: Rules) -> Vec<Trial> {
    let of_sizes = keys(rules)
        .into_iter()
        .filter(|key| key.starts_with("sizes."))
        .map(|key| {
            let shape = if key.ends_with("long") {
                "long"
            } else {
                "tall"
            };
            trial(
                &format!("{key} = 45"),
                &[],
                json!({ "ask": "size", "size": key.split('.').nth(1), "shape": shape }),
            )
        });
    let own = if rules == Rules::Wheel {
        wheel_trials()
    } else {
        chart_trials(rules)
    };
    [
        shared_trials(rules),
        shot_trials(rules),
        game_trials(rules),
        movement_trials(),
        height_trials(),
        maneuver_trials(),
        gaits::all(rules),
        sight::sight_trials(),
        own,
    ]
    .into_iter()
    .flatten()
    .chain(of_sizes)
    .collect()
}

/// Modifiers, conditions, traits and zones are rows that one mechanism reads, so a few stand for all.
fn is_a_row(key: &str) -> bool {
    let conditions = armspan::Condition::ALL.iter().map(|it| it.word());
    let mut rows = conditions.chain(armspan::Trait::ALL.iter().map(|it| it.word()));
    let is_modifier = [
        "_bonus",
        "_penalty",
        "_penalty_larger",
        "_advantage",
        "charge_ac",
    ]
    .iter()
    .any(|end| key.ends_with(end));
    is_modifier || key.starts_with("zones.") || rows.any(|row| key.starts_with(row))
}

#[test]
fn every_key_changes_an_answer_which_then_says_house() {
    let mut faults = Vec::new();
    for &rules in Rules::ALL {
        let mut tried = BTreeSet::new();
        for trial in trials(rules) {
            let stock = trial.run(rules, trial.parts().1);
            let changed = trial.run(rules, &format!("house.{}", trial.house));
            let differs = if trial.only_noted {
                changed.working != stock.working
            } else {
                changed.figures != stock.figures
            };
            if !differs {
                faults.push(format!("{rules}: {} changes nothing", trial.parts().0));
            } else if !changed.says_house {
                faults.push(format!("{rules}: {} is not credited", trial.parts().0));
            }
            tried.insert(trial.house.split(' ').next().unwrap().to_owned());
        }
        for key in keys(rules) {
            // Only the chart has grips.
            let is_idle = key == "grip_points" && rules != Rules::Chart;
            if !tried.contains(&key) && !is_a_row(&key) && !is_idle {
                faults.push(format!("{rules}: {key} has no trial"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Each scene is tried with one key in this many, and its neighbour with the next of each.
const SAMPLING: usize = 16;

#[test]
fn across_scenes_an_answer_says_house_when_it_differs_from_stock_and_only_then() {
    let mut faults = Vec::new();
    for rules in [Rules::Chart, Rules::Wheel] {
        let mut all = trials(rules);
        all.retain(|it| !it.house.starts_with("sizes.") || it.house.starts_with("sizes.large."));
        for (index, scene) in all.iter().enumerate() {
            let top = scene.parts().1;
            // `check` is about the whole board, and lists every house rule.
            if scene.question["ask"] == "check" || top.contains("house.") {
                continue;
            }
            let stock = scene.run(rules, top);
            assert!(!stock.says_house);
            for other in all.iter().skip((index + 1) % SAMPLING).step_by(SAMPLING) {
                let house = other.parts().0;
                let changed = scene.run(rules, &format!("house.{house}\n{top}"));
                let is_right = if changed.figures == stock.figures {
                    !changed.says_house || changed.working != stock.working
                } else {
                    changed.says_house
                };
                if !is_right {
                    faults.push(format!("{rules}: {house} in {:?}", scene.creatures));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
