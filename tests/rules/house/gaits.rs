//! Trials of the keys in which the games' ways of moving differ.

use armspan::Rules;
use serde_json::{Value, json};

use super::trial::{SWORD, Trial, trial, walk};

const WALKER: &str = "A medium 0,0 side = 'x'";
const CRAWLER: &str = "A medium 0,0 side = 'x', conditions = ['prone']";
const GUARD: &str = "T medium 0,1 base_reach = 5, maneuver_defense_before_size = 15";

fn going(steps: i32, gait: &str) -> Value {
    let mut question = walk(steps);
    question["as"] = gait.into();
    question
}

fn along(path: &[[i32; 2]]) -> Value {
    json!({ "ask": "move", "name": "A", "path": path })
}

fn charge() -> Value {
    json!({ "ask": "charge", "attacker": "A", "target": "T" })
}

pub fn all(rules: Rules) -> Vec<Trial> {
    [among_others(), kinds_of_move(), heights(), points(rules)]
        .into_iter()
        .flatten()
        .collect()
}

fn among_others() -> Vec<Trial> {
    let mouse = ["A tiny 0,0 side = 'x'", "T small 1,0"];
    let ogre = [WALKER, "T large 1,0"];
    let orc = [WALKER, "T medium 1,0"];
    let sleeper = [WALKER, "T large 1,0 conditions = ['helpless']"];
    let giant = ["A large 0,0 side = 'x'", "T medium 2,0"];
    let queue = [WALKER, "B medium 1,0 side = 'x'", "T medium 2,1"];
    let rider = [
        "A medium 0,0 side = 'x', rides = 'B'",
        "B large 0,0 side = 'x'",
        "T medium 0,2",
    ];
    let crowd = [WALKER, "T medium 1,0", "U medium 2,0"];
    let rush =
        json!({ "ask": "maneuver", "attacker": "A", "defender": "T", "maneuver": "bull rush" });
    vec![
        trial("slight_pass_any = false", &mouse, walk(2)),
        trial("entering_provokes = false", &mouse, going(1, "step")),
        trial("enter_other_size = true", &ogre, walk(1)),
        trial("step_into_foe = 'any'", &orc, going(1, "step")),
        trial("foes_block_corners = true", &orc, along(&[[1, 1]])),
        trial("hulk_multiplier = 2", &sleeper, walk(3)),
        trial("squeezing_past_foes = false", &giant, walk(3)),
        trial("allies_shelter = true", &queue, along(&[[1, 0], [0, 0]])),
        trial("only_mount_provokes = true", &rider, walk(1)).only_noted(),
        trial("creatures_end_pushes = true", &crowd, rush),
    ]
}

fn kinds_of_move() -> Vec<Trial> {
    let slow = ["A medium 0,0 speed = 10"];
    let trampler = ["A large 0,0 speed = 10, traits = ['trample']"];
    let springer = [
        &format!("A medium 0,0 {SWORD}, traits = ['spring_attack']"),
        "T medium 2,1",
    ];
    let mut spring = walk(3);
    spring["strikes"] = "T".into();
    let charger = [&format!("A medium 0,0 {SWORD}"), "T medium 3,0"];
    let armored = "T medium 3,0 ac_before_size = 12";
    let holder = ["A medium 0,0 holds = 'T'", "T medium 0,1"];
    let ghost = ["A medium 0,0 traits = ['incorporeal']"];
    let rock: Vec<[i32; 2]> = (0..15).map(|it| [1 + it % 5, it / 5]).collect();
    let through_rock = format!("passes_any_rock = true\nmap.solid = {rock:?}");
    let ahead = "T medium 2,0 base_reach = 5";
    vec![
        trial(
            "withdrawal = 'walk'",
            &[WALKER, GUARD],
            going(1, "withdraw"),
        ),
        trial("run_multiplier = 2", &slow, going(5, "run")),
        trial("trample_multiplier = 1", &trampler, going(3, "trample")),
        trial("spring_run_up = 0", &springer, spring),
        trial("holding_divisor = 4", &holder, walk(3)),
        trial("crawl_divisor = 4", &[CRAWLER], walk(2)),
        trial(
            "crawl_end_provokes = false",
            &[CRAWLER, ahead],
            going(1, "step"),
        ),
        trial(
            "tumble_against = 'roll'",
            &[WALKER, GUARD],
            going(1, "tumble"),
        ),
        trial(
            "tumble_whole_move = true",
            &[WALKER, GUARD],
            going(4, "tumble"),
        ),
        trial("charge_distance = 20", &charger, charge()),
        trial("charge_speed_divisor = 2", &charger, charge()),
        trial("charge_damage_per = 10", &[charger[0], armored], charge()),
        trial(&through_rock, &ghost, along(&[[1, 1], [2, 1], [3, 1]])),
    ]
}

fn heights() -> Vec<Trial> {
    let floored = |house: &str, height: i32| {
        format!("{house}\nmap.floors = [{{ at = [1, 0], height = {height} }}]")
    };
    let rough_step = floored("obstacle_is_whole_step = true\nmap.difficult = [[1, 0]]", 3);
    let chasm = "leap_multiplier = 1\nmap.floors = [{ at = [1, 0], size = [3, 1], height = -10 }]";
    let flier = ["A medium 0,0 fly_speed = 30, elevation = 30"];
    let corner = || along(&[[1, 0], [1, 1]]);
    let back = || along(&[[1, 0], [0, 0]]);
    let slow = ["A medium 0,0 speed = 10"];
    vec![
        trial(&floored("rise_is_obstacle = false", 3), &[WALKER], walk(1)),
        trial(&rough_step, &[WALKER], walk(1)),
        trial(
            &floored("climb_skill = 'athletics'", 10),
            &[WALKER],
            walk(1),
        ),
        trial(
            &floored("jump_skill = 'athletics'", -10),
            &[WALKER],
            going(2, "jump"),
        ),
        trial(chasm, &slow, going(4, "jump")),
        trial("turn_cost = 0", &flier, corner()),
        trial("sharp_turn_cost = 0", &flier, back()),
        trial("turn_dc = 12", &flier, corner()).only_noted(),
        trial("sharp_turn_dc = 12", &flier, back()).only_noted(),
        trial("fly_skill = 'acrobatics'", &flier, walk(1)).only_noted(),
        trial("half_speed_stays_up = true", &flier, walk(3)).only_noted(),
    ]
}

fn points(rules: Rules) -> Vec<Trial> {
    let counted = |house: &str| format!("{house}\nhouse.move_points = 2");
    let charger = [&format!("A medium 0,0 {SWORD}"), "T medium 3,0"];
    let pike = [
        "A medium 0,0 attacks = [{ reach_weapon = true }]",
        "T medium 1,0",
    ];
    let approach = || json!({ "ask": "approach", "attacker": "A", "target": "T" });
    let mired = counted("slowed_points = 5\nmap.difficult = [[1, 0]]");
    let turn = counted("turn_points = 4\nhouse.attack_points = 3");
    let mut trials = vec![
        trial("move_points = 2", &[WALKER], walk(1)),
        trial(&counted("run_points = 5"), &[WALKER], going(2, "run")),
        trial(&counted("step_points = 1"), &[WALKER], going(1, "step")),
        trial(&mired, &["A medium 0,0 speed = 5"], walk(1)),
        trial(
            &counted("prone_tumble_points = 5"),
            &[CRAWLER, GUARD],
            going(1, "tumble"),
        ),
        trial("charge_points = 1", &charger, charge()),
        trial(
            "attack_points = 3\nhouse.charge_points = 1",
            &charger,
            charge(),
        ),
        trial(&turn, &charger, approach()),
    ];
    if rules == Rules::Chart {
        trials.push(trial(&counted("grip_points = 1"), &pike, approach()));
    }
    trials
}
