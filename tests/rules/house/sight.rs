//! Trials of the keys of light, senses, zones and water.

use serde_json::json;

use super::trial::{SWORD, Trial, attack, trial, walk};

const DARK: &str = "map.light = 'dark'";
const POND: &str = "map.zones = [{ kind = 'deep_water', at = [1, 0], size = [5, 5] }]";
const BRUSH: &str = "map.zones = [{ kind = 'undergrowth', at = [1, 0], size = [2, 5] }]";

pub fn sight_trials() -> Vec<Trial> {
    let look = || json!({ "ask": "sight", "viewer": "A", "target": "T" });
    let with = |house: &str, map: &str| format!("{house}\n{map}");
    let duel = [
        &format!("A medium 0,0 {SWORD}"),
        "T medium 1,0 ac_before_size = 12",
    ];
    let elf = ["A medium 0,0 senses = { low_light = true }", "T medium 7,0"];
    let lamp = &format!("{DARK}\nmap.lights = [{{ at = [0, 0], radius = 10 }}]");
    let archer = [
        "A medium 0,0 attacks = [{ ranged = true }]",
        "T medium 3,0 conditions = ['flat_footed']",
    ];
    let apart = ["A medium 0,0", "T medium 4,0"];
    let walker = ["A medium 0,0"];
    let cliff = &format!("{POND}\nmap.floors = [{{ at = [0, 0], height = 60 }}]");
    vec![
        trial(&with("low_light_multiplier = 4", lamp), &elf, look()),
        trial(&with("low_light_ignores_dim = true", lamp), &elf, look()),
        trial(
            &with("partial_miss_chance = 35", "map.light = 'dim'"),
            &duel,
            attack(),
        ),
        trial(&with("total_miss_chance = 75", DARK), &duel, attack()),
        trial(&with("concealment_by_lines = true", BRUSH), &apart, look()),
        trial(&with("impairment = true", DARK), &apart, look()),
        trial(
            &with("tremorsense_sees = true", DARK),
            &["A medium 0,0 senses = { tremorsense = 30 }", apart[1]],
            look(),
        ),
        trial(
            &with("blindsense_guides = true", DARK),
            &["A medium 0,0 senses = { blindsense = 30 }"],
            walk(2),
        ),
        trial(
            "hide_behind_penalty = -5",
            &[apart[0], "T small 4,0", "B medium 3,0"],
            look(),
        ),
        trial("sneak_attack_range = 10", &archer, attack()),
        trial(&with("unsighted_multiplier = 3", DARK), &walker, walk(2)),
        trial(&with("swim_multiplier = 2", POND), &walker, walk(2)),
        trial(&with("swim_skill = 'athletics'", POND), &walker, walk(2)),
        trial(
            &with("swimmers_check = true", POND),
            &["A medium 0,0 swim_speed = 30"],
            walk(2),
        ),
        trial(&with("water_breaks_fall = 20", cliff), &walker, walk(1)),
        trial(
            &with("zones.undergrowth.multiplier = 3", BRUSH),
            &walker,
            walk(2),
        ),
        trial(
            &with("zones.undergrowth.visibility = 5", BRUSH),
            &apart,
            look(),
        ),
        trial(
            &with("zones.undergrowth.impassable = true", BRUSH),
            &walker,
            walk(2),
        ),
        trial(&with("zones.undergrowth.darkens = 2", BRUSH), &duel, look()),
        trial(
            &with("zones.deep_water.swim_dc = 20", POND),
            &walker,
            walk(2),
        ),
    ]
}
