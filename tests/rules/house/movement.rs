//! Trials of the keys of movement and height.

use serde_json::json;

use super::trial::{Trial, attack, trial, walk};

pub fn movement_trials() -> Vec<Trial> {
    let charge = json!({ "ask": "charge", "attacker": "A", "target": "T" });
    let gait = |steps, gait: &str| {
        let mut question = walk(steps);
        question["as"] = gait.into();
        question
    };
    let walker = "A medium 0,0 side = 'x'";
    let foe = "T medium 0,1 maneuver_defense_before_size = 15";
    let sleeper = "T large 1,0 conditions = ['paralyzed']";
    let rider = [
        "A medium 0,0 side = 'x', rides = 'T'",
        "T large 0,0 side = 'x'",
    ];
    vec![
        trial(
            "charge_minimum = 20",
            &[walker, "T medium 3,0"],
            charge.clone(),
        ),
        trial(
            "charge_multiplier = 1",
            &["A medium 0,0 speed = 10", "T medium 4,0"],
            charge,
        ),
        trial(
            "stepping_speed = 15",
            &["A medium 0,0 speed = 10"],
            gait(1, "step"),
        ),
        trial("obstacle_multiplier = 3", &[walker, sleeper], walk(3)),
        trial("tumble_multiplier = 3", &[walker, foe], gait(2, "tumble")),
        trial(
            "tumble_through = 1",
            &[walker, "T medium 1,0 maneuver_defense_before_size = 15"],
            gait(2, "tumble"),
        ),
        trial(
            "tumble_each_foe = 1",
            &[
                walker,
                foe,
                "U medium 2,1 maneuver_defense_before_size = 15",
            ],
            gait(3, "tumble"),
        ),
        trial(
            "tumble_prone = 1",
            &[
                "A medium 0,0 conditions = ['prone']",
                "T medium 0,1 base_reach = 5, maneuver_defense_before_size = 15",
            ],
            gait(1, "tumble"),
        ),
        trial("tumble_full_speed = 1", &[walker, foe], gait(2, "tumble")).only_noted(),
        trial(
            "difficult_multiplier = 3\nmap.difficult = [[1, 0]]",
            &[walker],
            walk(1),
        ),
        trial(
            "squeezing_multiplier = 3\nmap.solid = [[2, 0]]",
            &["A large 0,0"],
            walk(1),
        ),
        trial(
            "squeezing_divisor = 1\nmap.solid = [[2, 0]]",
            &["A large 0,0"],
            walk(1),
        ),
        trial(
            "withdrawal_multiplier = 1",
            &["A medium 0,0 speed = 10"],
            gait(3, "withdraw"),
        ),
        trial("mount_gap = 2", &rider, json!({ "ask": "check" })),
    ]
}

pub fn height_trials() -> Vec<Trial> {
    let fenced = |house: &str, height| {
        format!("{house}\nmap.low_walls = [{{ line = [[1, 0], [1, 9]], height = {height} }}]")
    };
    let floored = |house: &str, height| {
        format!("{house}\nmap.floors = [{{ at = [1, 0], height = {height} }}]")
    };
    let fly =
        |steps, feet| json!({ "ask": "move", "name": "A", "to": [steps, 0], "elevation": feet });
    let jump = json!({ "ask": "move", "name": "A", "to": [2, 0], "as": "jump" });
    let walker = ["A medium 0,0"];
    let flier = ["A medium 0,0 flies = true, elevation = 10"];
    let shot = ["A medium 9,0 attacks = [{ ranged = true }]", "T medium 0,0"];
    let range = "low_cover_range = 0\nmap.low_walls = [{ line = [[2, 0], [2, 9]], height = 3 }]";
    vec![
        trial(&fenced("body_height = 30", 3), &walker, walk(1)),
        trial(&fenced("low_divisor = 4", 3), &walker, walk(1)),
        trial(&fenced("ignored_divisor = 2", 3), &walker, walk(1)),
        trial(&fenced("low_wall_cost = 5", 3), &walker, walk(1)),
        trial(
            &floored("straddle_divisor = 8", 3),
            &["A large 0,0"],
            walk(1),
        ),
        trial(range, &shot, attack()),
        trial(
            "reflex_soft_cover_bonus = 1",
            &["A medium 1,0", "T medium 3,0"],
            json!({ "ask": "area", "shape": "burst", "feet": 30, "at": [0, 0] }),
        ),
        trial(
            "cylinders_rise = true",
            &["T medium 2,0"],
            json!({ "ask": "area", "shape": "cylinder", "feet": 30, "at": [0, 0], "elevation": 10 }),
        ),
        trial(
            "reflex_cover_bonus = 3\nmap.solid = [[1, 1]]",
            &["T large 2,0"],
            json!({ "ask": "area", "shape": "burst", "feet": 30, "at": [0, 0] }),
        )
        .only_noted(),
        trial("rising_multiplier = 3", &flier, fly(1, 15)),
        trial("slow_flight_dc = 12", &flier, fly(1, 10)).only_noted(),
        trial("hover_dc = 12", &flier, fly(0, 10)).only_noted(),
        trial("steep_flight_dc = 12", &flier, fly(0, 15)).only_noted(),
        trial(&floored("climb_multiplier = 2", 10), &walker, walk(1)),
        trial(&floored("climb_dc = 20", 10), &walker, walk(1)),
        trial(&floored("fall_per_die = 5", -10), &walker, walk(1)),
        trial(&floored("running_start = 0", -10), &walker, jump.clone()),
        trial(&floored("standing_jump_multiplier = 3", -10), &walker, jump),
    ]
}
