//! Trials of what Niche D20 and 2d10 do differently in a fight, each borrowed by a Pathfinder table.

use armspan::Rules;
use serde_json::json;

use super::trial::{SWORD, Trial, attack, attack_with, maneuver, numbered, trial};

const TARGET: &str = "T medium 1,0 ac_before_size = 12";
const BOW: &str = "A medium 0,0 side = 'x', attacks = [{ ranged = true, bonus_before_size = 3 }]";

pub fn game_trials(rules: Rules) -> Vec<Trial> {
    let groups = [
        of_dice(),
        of_threat(),
        of_turns(),
        of_cover(),
        of_modifiers(rules),
        of_maneuvers(rules),
    ];
    groups.into_iter().flatten().collect()
}

fn of_dice() -> Vec<Trial> {
    let sword = &format!("A medium 0,0 {SWORD}");
    let armored = "T medium 1,0 ac_before_size = 50";
    let prone = &format!("{sword}, conditions = ['prone']");
    vec![
        trial("dice = '2d10'", &[sword, TARGET], attack()),
        trial("defense = 'rolled'", &[sword, TARGET], attack()),
        trial("naturals = false", &[sword, armored], attack()),
        trial("sure_miss = 20", &[sword, armored], attack()),
        trial(
            "defender_wins_ties = true\nhouse.defense = 'rolled'",
            &[sword, TARGET],
            attack(),
        ),
        trial(
            "most_levels = 3\nhouse.prone_melee_advantage = -2",
            &[prone, TARGET],
            attack(),
        ),
        trial(
            "energy_types = ['void']",
            &[sword, TARGET],
            attack_with("damage", "4 void"),
        )
        .only_noted(),
    ]
}

fn of_threat() -> Vec<Trial> {
    let sword = &format!("A medium 0,0 {SWORD}");
    let fist = "A medium 0,0 side = 'x', attacks = [{ threatens = false }]";
    let dart = "A medium 0,0 attacks = [{ thrown = true }]";
    let pike = "T medium 1,0 attacks = [{ length = 3 }]";
    let turned = &format!("{sword}, facing = 'west'");
    let ghost = &format!("{sword}, traits = ['incorporeal']");
    let oversize = "A medium 0,0 attacks = [{ weight = 'oversize' }]";
    let threatened = json!({ "ask": "threat", "name": "A" });
    vec![
        trial(
            "flanker_must_threaten = true",
            &[fist, TARGET, "B medium 2,0 side = 'x'"],
            attack(),
        ),
        trial(
            "rivals_flank = true",
            &[sword, TARGET, "B medium 2,0 side = 'y'"],
            attack(),
        ),
        trial("provoking = 'unanswered'", &[fist, pike], attack()),
        trial("throws_provoke = false", &[dart, pike], attack()),
        trial("facing = true", &[turned, TARGET], threatened),
        trial(
            "oversize_needs_room = true",
            &[oversize, "T medium 0,0"],
            attack(),
        ),
        trial(
            "incorporeal_touches_only = true",
            &[ghost, TARGET],
            attack(),
        ),
    ]
}

fn of_cover() -> Vec<Trial> {
    let distant = "T medium 2,0 ac_before_size = 12";
    let spear = "A medium 0,0 side = 'x', attacks = [{ reach = 10, length = 6 }]";
    let screen = "B medium 1,0";
    let pikeman = "T medium 2,0 attacks = [{ reach = 10, length = 6 }]";
    let giant = "T gargantuan 6,0";
    let pillar = "map.solid = [[5, 3]]";
    let fence =
        "low_cover_by_both = true\nmap.low_walls = [{ line = [[9, 0], [9, 9]], height = 3 }]";
    vec![
        trial("creature_cover = 'soft'", &[BOW, distant, screen], attack()),
        trial(
            &format!("partial_cover = false\n{pillar}"),
            &[BOW, giant],
            attack(),
        ),
        trial(
            &format!("shots_pick_a_square = true\n{pillar}"),
            &[BOW, giant],
            attack(),
        ),
        trial(
            "cover_ends_threat = true",
            &[spear, distant, screen],
            json!({ "ask": "threatened", "name": "T" }),
        ),
        trial(
            "cover_stops_opportunity = false",
            &[BOW, pikeman, screen],
            attack(),
        ),
        trial(fence, &[BOW, "T medium 9,0"], attack()),
    ]
}

fn of_modifiers(rules: Rules) -> Vec<Trial> {
    let sword = &format!("A medium 0,0 {SWORD}");
    let bonus = numbered(rules, "higher_ground_bonus = 1");
    let table = format!("{bonus}map.floors = [{{ at = [0, 0], height = 3 }}]");
    let ogre = "T large 1,0 ac_before_size = 12";
    let riders = [
        "A medium 0,0 side = 'x', rides = 'H', attacks = [{ bonus_before_size = 3, reach = 10, length = 9 }]",
        "H large 0,0 side = 'x'",
        "T medium 2,0 side = 'y', rides = 'P', ac_before_size = 12",
        "P large 2,0 side = 'y'",
    ];
    let melee = [
        BOW,
        "T large 3,0 ac_before_size = 12",
        "B medium 5,0 side = 'x'",
    ];
    let eases = format!(
        "melee_penalty_eases = true\n{}",
        numbered(rules, "melee_penalty = -4")
    );
    vec![
        trial(
            &format!("higher_ground_by_space = true\n{table}"),
            &[sword, ogre],
            attack(),
        ),
        trial(
            &format!("higher_ground_shots = true\n{table}"),
            &[BOW, TARGET],
            attack(),
        ),
        trial(
            &format!("higher_ground_on_foot = false\n{bonus}"),
            &riders,
            attack(),
        ),
        trial(&eases, &melee, attack()),
        trial(
            "prone_shots = true",
            &[&format!("{BOW}, conditions = ['prone']"), TARGET],
            attack(),
        ),
    ]
}

fn of_maneuvers(rules: Rules) -> Vec<Trial> {
    let wrestler = "A medium 0,0 maneuver_before_size = 3";
    let foe = "T medium 1,0 maneuver_defense_before_size = 15";
    let prone = &format!("{foe}, conditions = ['prone']");
    let weary = &format!("{foe}, conditions = ['fatigued']");
    let cursed = &format!("{wrestler}, effects = [{{ attack = -2 }}]");
    let imp = "A tiny 1,0 maneuver_before_size = 3, conditions = ['entangled']";
    let trained = &format!("{wrestler}, traits = ['improved_trip']");
    let steady = &format!("{foe}, maneuver_defense_bonus = {{ trip = 4 }}");
    let saves = "house.maneuver_saves = true";
    let lying = numbered(rules, "prone_ac_melee = -4");
    let strength = numbered(rules, "fatigued_strength = -1");
    let dexterity = numbered(rules, "fatigued_dexterity = -1");
    let tangle = numbered(rules, "entangled_dexterity = -2");
    let mut penalized = trial(
        &format!("penalized_maneuvers = ['sunder']\n{saves}"),
        &[cursed, foe],
        maneuver("sunder"),
    );
    // An effect's number is no setting, so nothing makes the wheel add it.
    penalized.only_noted = rules == Rules::Wheel;
    vec![
        trial(
            &format!("maneuver_saves = true\n{lying}"),
            &[wrestler, prone],
            maneuver("disarm"),
        ),
        trial(
            &format!("strength_maneuvers = ['disarm']\n{strength}{saves}"),
            &[wrestler, weary],
            maneuver("disarm"),
        ),
        trial(
            &format!("dexterity_maneuvers = ['disarm']\n{dexterity}{saves}"),
            &[wrestler, weary],
            maneuver("disarm"),
        ),
        penalized,
        trial(
            "merged_maneuvers = ['overrun as trip']",
            &[wrestler, steady],
            maneuver("overrun"),
        ),
        trial(
            &format!("deft_below_small = false\n{tangle}"),
            &[imp, foe],
            maneuver("disarm"),
        ),
        trial(
            "pushing_maneuvers = ['reposition']",
            &[wrestler, foe],
            maneuver("reposition"),
        ),
        trial(
            "one_maneuver_feat = true",
            &[trained, foe],
            maneuver("disarm"),
        ),
    ]
}

fn of_turns() -> Vec<Trial> {
    let archer = &format!("{BOW}, traits = ['point_blank_shot']");
    let holder = "A medium 0,0 holds = 'T', maneuver_before_size = 2";
    let held = "T medium 1,0 maneuver_defense_before_size = 15";
    let turn = json!({ "ask": "turn", "name": "A" });
    vec![
        trial("reactions = 2", &[BOW], turn),
        trial("point_blank_range = 0", &[archer, TARGET], attack()).only_noted(),
        trial("point_blank_bonus = 2", &[archer, TARGET], attack()),
        trial("hold_bonus = 2", &[holder, held], maneuver("grapple")),
    ]
}
