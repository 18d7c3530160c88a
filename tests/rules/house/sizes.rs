//! Trials of the keys that only one size page has.

use armspan::Rules;
use serde_json::json;

use super::trial::{SWORD, Trial, attack, attack_with, maneuver, trial, walk};
use crate::scene::SPEAR;

pub fn chart_trials(rules: Rules) -> Vec<Trial> {
    let flipped = |key| format!("{key} = {}", rules == Rules::Pf1);
    let spear = &format!("A large 0,0 effects = [{{ reach = 5 }}], {SPEAR}");
    let target = "T tiny 0,0";
    let duel = [
        &format!("A medium 0,0 {SWORD}"),
        "T medium 1,0 ac_before_size = 12",
    ];
    let lancer = [
        "A medium 0,0 side = 'x', rides = 'H', attacks = [{ lance = true, bonus_before_size = 3, damage = '1d8' }]",
        "H large 0,0 side = 'x'",
        "T medium 6,0 ac_before_size = 12",
    ];
    let grown = "A medium 0,0 effects = [{ weapon_steps = 1 }], attacks = [{ bonus_before_size = 3, damage = '1d8' }]";
    let imp = "A tiny 0,0 effects = [{ reach = 15 }]";
    vec![
        trial(
            &flipped("size_exempt"),
            &[spear, target],
            attack_with("object", true),
        ),
        trial(
            &flipped("own_square_beats_dead_zone"),
            &[spear, target],
            attack(),
        ),
        trial("dice_ladder = true", &[grown, duel[1]], attack()),
        trial("least_damage = 2", &duel, attack_with("damage", 1)),
        trial(
            "size_limited_maneuvers = ['steal']",
            &[duel[0], "T huge 1,0"],
            maneuver("steal"),
        ),
        trial(
            "maneuver_gap = 0",
            &[duel[0], "T large 1,0"],
            maneuver("trip"),
        ),
        trial(&flipped("change_grip"), &[spear, "T medium 2,0"], attack()),
        trial(
            "lance_multiplier = 3",
            &lancer,
            json!({ "ask": "charge", "attacker": "A", "target": "T" }),
        ),
        trial("reach_weapon_multiplier = 3", &[spear, target], attack()),
        trial(
            "reach_bonus = 'before_doubling'",
            &[spear, target],
            attack(),
        ),
        trial(&flipped("tiny_reach_ladder"), &[imp, target], attack()),
        trial(
            "tiny_reach_step = 10\nhouse.tiny_reach_ladder = true",
            &[imp, target],
            attack(),
        ),
        trial(
            "tiny_reach_rate = 5\nhouse.tiny_reach_ladder = true",
            &[imp, target],
            attack(),
        ),
    ]
}

pub fn wheel_trials() -> Vec<Trial> {
    let pair = ["A medium 0,0", "T large 1,0"];
    let on_pair = [
        "default_height = 5",
        "adjacent_reach = 5",
        "level_penalty = 2",
        "free_levels = 0",
    ]
    .into_iter()
    .chain(["size_advantage = false", "behemoth_gap = 1"])
    .map(String::from)
    .chain(
        ["head", "chest", "arms", "belly", "thigh", "shins"]
            .map(|wheel| format!("levels.{wheel} = 7")),
    );
    let others = [
        trial(
            "closing_in = false",
            &["A small 0,0", "T medium 1,0"],
            walk(1),
        ),
        trial(
            "further_reach = 0.5",
            &["A medium 0,0", "T medium 2,0"],
            attack(),
        ),
        trial(
            "level_height = 3",
            &["A medium 0,0 elevation = 3", "T large 1,0"],
            attack(),
        ),
        trial("size_exempt = true", &pair, attack_with("aid", true)),
        trial(
            "origin_by_name = true",
            &["A medium 0,0 attacks = [{ name = 'bite' }]", pair[1]],
            attack(),
        ),
        trial(
            "weapons_grow = true",
            &[
                "A medium 5,5 effects = [{ grow = 1 }], attacks = [{ length = 3 }]",
                pair[1],
            ],
            attack(),
        ),
        trial("damage_factor = 3", &pair, attack_with("damage", 12)),
        trial("minimum_damage = 1", &pair, attack_with("damage", 1)),
        trial("maneuvers = ['sunder']", &pair, maneuver("trip")),
    ];
    on_pair
        .map(|house| trial(&house, &pair, attack()))
        .chain(others)
        .collect()
}
