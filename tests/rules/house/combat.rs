//! Trials of the keys of attacks, maneuvers and the board.

use armspan::Rules;
use serde_json::json;

use super::trial::{SWORD, Trial, attack, attack_with, maneuver, numbered, trial, walk};

pub fn shared_trials(rules: Rules) -> Vec<Trial> {
    let sword = &format!("A medium 0,0 {SWORD}");
    let target = "T medium 1,0 ac_before_size = 12";
    let bow = "A medium 0,0 attacks = [{ ranged = true, bonus_before_size = 3 }]";
    let prone = &format!("{target}, conditions = ['prone']");
    let distant = "T medium 2,0 ac_before_size = 12";
    let flank = [sword, target, "B medium 2,0 side = 'x'"];
    let screen = [bow, distant, "B medium 1,0"];
    let check = json!({ "ask": "check" });
    let is_wheel = rules == Rules::Wheel;
    let alternating = if is_wheel {
        "\nhouse.diagonals = 'alternating'"
    } else {
        ""
    };
    let corner = ["A medium 0,0 reach = 10, base_reach = 7.5", "T medium 2,2"];
    let table = format!(
        "{}map.floors = [{{ at = [0, 0], height = 3 }}]",
        numbered(rules, "higher_ground_bonus = 1")
    );
    vec![
        trial(
            if is_wheel {
                "diagonals = 'alternating'"
            } else {
                "diagonals = 'equal'"
            },
            &corner,
            attack(),
        ),
        trial(
            &format!("second_diagonal = false{alternating}"),
            &corner,
            attack(),
        ),
        trial("flanking = false", &flank, attack()),
        trial("flanking_bonus = 3", &flank, attack()),
        trial(
            "helpless_no_attack = false",
            &[&format!("{sword}, conditions = ['helpless']"), target],
            attack(),
        ),
        trial(
            "flat_footed_unready = false",
            &[sword, "T medium 0,1 conditions = ['flat_footed']"],
            walk(2),
        ),
        trial("soft_cover = false", &screen, attack()),
        trial("cover_bonus = 2", &screen, attack()),
        trial(
            "opportunity_attacks = false",
            &[sword, "T medium 0,1"],
            walk(2),
        ),
        trial("pass_larger = 1", &[sword, "T large 1,0"], walk(3)),
        trial("pass_smaller = 1", &[sword, "T small 1,0"], walk(2)),
        trial(
            "highest_step = 10\nmap.floors = [{ at = [1, 0], height = 8 }]",
            &[sword],
            walk(1),
        ),
        trial(
            &format!("air_layer = {}", rules != Rules::Chart),
            &["A tiny 0,0 flies = true, count = 6"],
            check.clone(),
        ),
        trial("swarm_advice = 10", &["A fine 0,0 count = 12"], check),
        trial(
            "prone_attack = -1",
            &[&format!("{sword}, conditions = ['prone']"), target],
            attack(),
        ),
        trial("prone_ac_melee = -1", &[sword, prone], attack()),
        trial("prone_ac_ranged = 1", &[bow, prone], attack()),
        trial(
            "squeezing_penalty = -1\nmap.solid = [[2, 0]]",
            &[sword, "T large 1,0 ac_before_size = 12"],
            attack(),
        ),
        trial("square_ac = 10", &[sword], attack_with("target", "1,0")),
        trial(
            "growth_shift = 0",
            &[sword, "T medium 1,1"],
            json!({ "ask": "fits", "name": "A", "size": "large" }),
        ),
        trial("aid_ac = 15", &[sword, target], attack_with("aid", true)),
        trial(
            &format!("higher_ground = false\n{table}"),
            &[sword, target],
            attack(),
        ),
        trial(
            &format!("higher_ground_height = 4\n{table}"),
            &[sword, target],
            attack(),
        ),
    ]
}

pub fn shot_trials(rules: Rules) -> Vec<Trial> {
    let archer =
        |keys| format!("A medium 0,0 side = 'x', attacks = [{{ bonus_before_size = 3, {keys} }}]");
    let [dart, bow] = ["range_increment = 5, thrown = true", "range_increment = 5"].map(archer);
    let target = "T medium 3,0 ac_before_size = 12";
    let pikeman = "B medium 5,0 side = 'x', reach = 10, base_reach = 10";
    vec![
        trial("thrown_increments = 2", &[&dart, target], attack()),
        trial("projectile_increments = 2", &[&bow, target], attack()),
        trial(
            &format!(
                "melee_clearance = 15\n{}",
                numbered(rules, "melee_penalty = -4")
            ),
            &[&bow, target, pikeman],
            attack(),
        ),
    ]
}

pub fn maneuver_trials() -> Vec<Trial> {
    let pair = ["A medium 0,0", "T medium 1,0"];
    let pike = "A medium 0,0 attacks = [{ reach = 10, length = 8 }]";
    vec![
        trial(
            "weapon_maneuvers = ['steal']",
            &[pike, "T medium 2,0"],
            maneuver("steal"),
        ),
        trial(
            "swarm_proof_maneuvers = ['steal']",
            &[pair[0], "T tiny 1,0 swarm = true"],
            maneuver("steal"),
        ),
        trial(
            "bodily_maneuvers = ['sunder']",
            &[pair[0], "T medium 1,0 traits = ['incorporeal']"],
            maneuver("sunder"),
        ),
        trial(
            "grab_gap = 1",
            &["A medium 0,0 traits = ['grab']", "T large 1,0"],
            maneuver("grapple"),
        ),
        trial("longest_push = 5", &pair, maneuver("bull rush")),
    ]
}
