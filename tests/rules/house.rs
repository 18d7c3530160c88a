//! House rules: each key matters, and an answer says `house` when one decided it and only then.

use std::collections::BTreeSet;

use armspan::{Encounter, Rule, Rules, RulesQuestion, Source, Table};
use serde_json::{Value, json};

use crate::scene::{Ask, SPEAR, duel, scene, sources, text};

const SWORD: &str = "side = 'x', attacks = [{ bonus_before_size = 3, length = 3, damage = '1d6' }]";

/// A changed key, the scene, and a question whose answer it changes. Lines after the first are in both scenes.
struct Trial {
    house: String,
    creatures: Vec<String>,
    question: Value,
}

fn trial(house: &str, creatures: &[&str], question: Value) -> Trial {
    Trial {
        house: house.into(),
        creatures: creatures.iter().map(|&it| it.into()).collect(),
        question,
    }
}

fn attack() -> Value {
    json!({ "ask": "attack", "attacker": "A", "target": "T" })
}

fn attack_with(key: &str, value: impl Into<Value>) -> Value {
    let mut question = attack();
    question[key] = value.into();
    question
}

fn walk(steps: i32) -> Value {
    json!({ "ask": "move", "name": "A", "path": (1..=steps).map(|x| [x, 0]).collect::<Vec<_>>() })
}

fn shared_trials(rules: Rules) -> Vec<Trial> {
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
    let mut withdraw = walk(3);
    withdraw["as"] = "withdraw".into();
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
            "difficult_multiplier = 3\nmap.difficult = [[1, 0]]",
            &[sword],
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
            withdraw,
        ),
        trial(
            "growth_shift = 0",
            &[sword, "T medium 1,1"],
            json!({ "ask": "fits", "name": "A", "size": "large" }),
        ),
        trial("aid_ac = 15", &[sword, target], attack_with("aid", true)),
        trial(
            "higher_ground = false\nmap.floors = [{ at = [0, 0], height = 3 }]",
            &[sword, target],
            attack(),
        ),
        trial(
            "higher_ground_height = 4\nmap.floors = [{ at = [0, 0], height = 3 }]",
            &[sword, target],
            attack(),
        ),
    ]
}

fn maneuver(name: &str) -> Value {
    json!({ "ask": "maneuver", "attacker": "A", "defender": "T", "maneuver": name })
}

fn shot_trials() -> Vec<Trial> {
    let archer =
        |keys| format!("A medium 0,0 side = 'x', attacks = [{{ bonus_before_size = 3, {keys} }}]");
    let [dart, bow] = ["range_increment = 5, thrown = true", "range_increment = 5"].map(archer);
    let target = "T medium 3,0 ac_before_size = 12";
    let pikeman = "B medium 5,0 side = 'x', reach = 10, base_reach = 10";
    vec![
        trial("thrown_increments = 2", &[&dart, target], attack()),
        trial("projectile_increments = 2", &[&bow, target], attack()),
        trial("melee_clearance = 15", &[&bow, target, pikeman], attack()),
    ]
}

fn movement_trials() -> Vec<Trial> {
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
        trial("tumble_full_speed = 1", &[walker, foe], gait(2, "tumble")),
        trial("mount_gap = 2", &rider, json!({ "ask": "check" })),
    ]
}

fn height_trials() -> Vec<Trial> {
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
            "reflex_cover_bonus = 3\nmap.solid = [[1, 1]]",
            &["T large 2,0"],
            json!({ "ask": "area", "shape": "burst", "feet": 30, "at": [0, 0] }),
        ),
        trial("rising_multiplier = 3", &flier, fly(1, 15)),
        trial("slow_flight_dc = 12", &flier, fly(1, 10)),
        trial("hover_dc = 12", &flier, fly(0, 10)),
        trial("steep_flight_dc = 12", &flier, fly(0, 15)),
        trial(&floored("climb_multiplier = 2", 10), &walker, walk(1)),
        trial(&floored("climb_dc = 20", 10), &walker, walk(1)),
        trial(&floored("fall_per_die = 5", -10), &walker, walk(1)),
        trial(&floored("running_start = 0", -10), &walker, jump.clone()),
        trial(&floored("standing_jump_multiplier = 3", -10), &walker, jump),
    ]
}

fn maneuver_trials() -> Vec<Trial> {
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

fn chart_trials(rules: Rules) -> Vec<Trial> {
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

fn wheel_trials() -> Vec<Trial> {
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
        trial("damage_factor = 3", &pair, attack_with("damage", 12)),
        trial("minimum_damage = 1", &pair, attack_with("damage", 1)),
        trial("maneuvers = ['sunder']", &pair, maneuver("trip")),
    ];
    on_pair
        .map(|house| trial(&house, &pair, attack()))
        .chain(others)
        .collect()
}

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
        shot_trials(),
        movement_trials(),
        height_trials(),
        maneuver_trials(),
        own,
    ]
    .into_iter()
    .flatten()
    .chain(of_sizes)
    .collect()
}

/// An answer, taken apart.
struct Outcome {
    figures: Value,
    working: Vec<Value>,
    says_house: bool,
}

impl Trial {
    fn run(&self, rules: Rules, top: &str) -> Outcome {
        let creatures: Vec<&str> = self.creatures.iter().map(String::as_str).collect();
        let mut table = Table::open(&text(&format!("{rules} {top}"), &creatures)).unwrap();
        let mut figures: Value =
            serde_json::from_str(&table.ask_json(self.question.to_string())).unwrap();
        let reasons = figures["reasons"].take();
        let reasons = reasons.as_array().unwrap_or_else(|| panic!("{figures}"));
        let working = reasons
            .iter()
            .map(|reason| reason["text"].clone())
            .collect();
        Outcome {
            figures,
            working,
            says_house: reasons.iter().any(|reason| reason["source"] == "house"),
        }
    }

    /// The changed key, and the lines that both scenes have.
    fn parts(&self) -> (&str, &str) {
        self.house.split_once('\n').unwrap_or((&self.house, ""))
    }
}

/// Modifiers, conditions and traits are rows that one mechanism reads, so a few stand for all.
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
    is_modifier || rows.any(|row| key.starts_with(row))
}

#[test]
fn every_key_changes_an_answer_which_then_says_house() {
    for &rules in Rules::ALL {
        let mut tried = BTreeSet::new();
        for trial in trials(rules) {
            let stock = trial.run(rules, trial.parts().1);
            let changed = trial.run(rules, &format!("house.{}", trial.house));
            let only_noted = [
                "withdrawal",
                "tumble_full_speed",
                "slow_flight",
                "hover",
                "steep_flight",
                "reflex",
            ]
            .iter()
            .any(|key| trial.house.starts_with(key))
                || (rules == Rules::Wheel
                    && ["melee_clearance", "higher_ground"]
                        .iter()
                        .any(|key| trial.house.starts_with(key)));
            let differs = if only_noted {
                changed.working != stock.working
            } else {
                changed.figures != stock.figures
            };
            assert!(differs && changed.says_house, "{rules}: {}", trial.house);
            tried.insert(trial.house.split(' ').next().unwrap().to_owned());
        }
        let untried: Vec<String> = keys(rules)
            .into_iter()
            .filter(|key| !tried.contains(key) && !is_a_row(key))
            .collect();
        assert_eq!(untried, [""; 0], "{rules}");
    }
}

#[test]
fn across_scenes_an_answer_says_house_when_it_differs_from_stock_and_only_then() {
    for rules in [Rules::Chart, Rules::Wheel] {
        let all = trials(rules);
        let is_sampled = |trial: &&Trial| {
            !trial.house.starts_with("sizes.") || trial.house.starts_with("sizes.large.")
        };
        let sampled: Vec<&Trial> = all.iter().filter(is_sampled).collect();
        // `check` is about the whole board, and lists every house rule.
        for scene in sampled
            .iter()
            .filter(|it| it.question["ask"] != "check" && !it.parts().1.starts_with("house"))
        {
            let stock = scene.run(rules, scene.parts().1);
            assert!(!stock.says_house);
            for house in sampled.iter().map(|trial| trial.parts().0) {
                let changed = scene.run(rules, &format!("house.{house}\n{}", scene.parts().1));
                let case = format!("{rules}: {house} in {:?}", scene.creatures);
                if changed.figures == stock.figures {
                    assert!(
                        !changed.says_house || changed.working != stock.working,
                        "{case}"
                    );
                } else {
                    assert!(changed.says_house, "{case}");
                }
            }
        }
    }
}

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
        ("wheel", "size_exempt = false"),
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
