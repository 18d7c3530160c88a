//! Actors of Foundry VTT's pf1 system, and packs of them.

use armspan::{Creature, Length, Shape, Size, Trait};
use serde_json::{Value, json};

use crate::{assert_says, attack, names, only_creature, read, refusal, warning};

fn actor(size: &str, items: &[Value]) -> Value {
    let system =
        json!({"traits": {"size": size}, "abilities": {"str": {"value": 21}, "dex": {"value": 8}}});
    json!({"name": "It", "type": "npc", "system": system, "items": items})
}

fn holding(size: &str, items: &[Value]) -> Creature {
    only_creature(&format!("{:#}", actor(size, items)))
}

fn item(name: &str, action: &Value) -> Value {
    json!({"name": name, "type": "attack", "system": {"actions": [action]}})
}

fn hitting(part: &Value) -> Value {
    json!({"actionType": "mwak", "ability": {"damage": "str"}, "damage": {"parts": [part]}})
}

fn damage(creature: &Creature) -> Option<String> {
    creature.attacks[0].damage.as_ref().map(ToString::to_string)
}

#[test]
fn stored_totals_are_left_out_and_defaults_filled_in() {
    let attributes = json!({"ac": {"normal": {"total": 17}}, "cmd": {"total": 9}, "speed": {"fly": {"base": null}}});
    let file =
        read(json!({"name": "It", "type": "npc", "data": {"attributes": attributes}}).to_string());
    let mut expected = Creature::new("It", Size::Medium, file.creatures[0].at);
    expected.side = Some("monsters".into());
    assert_eq!(file.creatures, [expected]);
    warning(&file, "does not store AC");
    warning(&file, "may be a trap");
}

#[test]
fn a_sheet_gives_body_speeds_side_and_traits() {
    let feats =
        ["Combat Reflexes", "Grab (Ex)", "Trip"].map(|name| json!({"name": name, "type": "feat"}));
    let mut bat = actor("lg", &feats);
    bat["system"]["attributes"]["speed"] =
        json!({"land": {"base": 20}, "fly": {"base": 40}, "climb": {"base": 0}});
    bat["system"]["traits"]["stature"] = "long".into();
    bat["system"]["traits"]["dr"] =
        json!({"value": [{"amount": 5, "types": ["silver", ""]}], "custom": ""});
    bat["prototypeToken"] = json!({"width": 1, "disposition": -1});
    let it = only_creature(&bat.to_string());
    assert_eq!(
        (it.size, it.shape, it.side.as_deref()),
        (Size::Large, Some(Shape::Long), Some("monsters"))
    );
    assert_eq!(
        (it.speed, it.fly_speed, it.climb_speed),
        (Length::feet(20), Some(Length::feet(40)), None)
    );
    assert_eq!(
        (it.dex_modifier, it.dr),
        (Some(-1), "5/silver".parse().ok())
    );
    assert_eq!(it.traits.len(), 2);
    assert!(it.traits.contains(&Trait::CombatReflexes) && it.traits.contains(&Trait::Grab));
}

#[test]
fn a_tall_horse_is_not_believed() {
    let mut horse = actor(
        "lg",
        &[json!({"type": "race", "system": {"creatureType": "animal"}})],
    );
    horse["system"]["traits"]["stature"] = "tall".into();
    let file = read(horse.to_string());
    assert_eq!(
        (file.creatures[0].shape, file.creatures[0].shape_estimated),
        (Some(Shape::Long), true)
    );
    warning(&file, "tall unless told otherwise");
}

#[test]
fn damage_is_resized_and_gains_strength_in_every_version() {
    let old = json!({"name": "Club", "type": "attack", "data": hitting(&json!(["2d8+2", "B"]))});
    assert_eq!(damage(&holding("lg", &[old])).unwrap(), "2d8+7");
    let sized = "sizeRoll(1, 8, @size)";
    for part in [
        json!([sized, {"values": ["slashing"]}]),
        json!({"formula": sized, "types": ["slashing"]}),
    ] {
        for (size, dice) in [("sm", "1d6+5"), ("med", "1d8+5"), ("lg", "2d6+5")] {
            assert_eq!(
                damage(&holding(size, &[item("Axe", &hitting(&part))])).unwrap(),
                dice
            );
        }
    }
    let mut action = hitting(&json!(["1d10", "S"]));
    action["ability"]["damageMult"] = 1.5.into();
    action["damage"]["nonCritParts"] = json!([{"formula": "1d6", "types": ["electric"]}]);
    let mut sword = item("Sword", &action);
    sword["system"]["enh"] = 1.into();
    assert_eq!(
        damage(&holding("med", &[sword])).unwrap(),
        "1d10+8 + 1d6 electricity"
    );
}

#[test]
fn what_an_item_changes_or_a_formula_hides_is_left_out() {
    let club = item("Club", &hitting(&json!(["1d6", "B"])));
    let changes = json!([{"subTarget": "str"}, {"target": "dex"}]);
    let buff =
        |active: bool| json!({"type": "buff", "system": {"active": active, "changes": changes}});
    let on = holding("med", &[club.clone(), buff(true)]);
    let off = holding("med", &[club, buff(false)]);
    assert_eq!((damage(&on), on.dex_modifier), (None, None));
    assert_eq!(
        (damage(&off).unwrap().as_str(), off.dex_modifier),
        ("1d6+5", Some(-1))
    );
    let file = read(actor("med", &[item("Ray", &hitting(&json!(["1d6 + @cl", ""])))]).to_string());
    assert_eq!(damage(&file.creatures[0]), None);
    assert_says(warning(&file, "damage is left out"), "Ray");
}

#[test]
fn only_a_least_range_makes_a_dead_zone() {
    let ranging =
        |name, kind: &str, range: Value| item(name, &json!({"actionType": kind, "range": range}));
    let it = holding(
        "med",
        &[
            ranging(
                "Hook",
                "mwak",
                json!({"units": "reach", "minUnits": "melee"}),
            ),
            ranging(
                "Bite",
                "mwak",
                json!({"units": "reach", "minUnits": "", "minValue": null}),
            ),
            ranging("Tongue", "mwak", json!({"units": "ft", "value": "15"})),
            ranging(
                "Stone",
                "rwak",
                json!({"units": "ft", "value": "30", "maxIncrements": 5}),
            ),
            ranging("Howl", "save", json!({})),
        ],
    );
    let reaches = it
        .attacks
        .iter()
        .map(|attack| (attack.reach_weapon, attack.reach.map(Length::as_feet)));
    assert!(reaches.eq([
        (true, None),
        (false, Some(10.0)),
        (false, Some(15.0)),
        (false, None)
    ]));
    let stone = attack(&it, "stone");
    assert_eq!(
        (stone.ranged, stone.thrown, stone.range_increment),
        (true, true, Some(Length::feet(30)))
    );
}

#[test]
fn an_attack_is_ready_if_its_weapon_is_equipped() {
    let weapon =
        |name, equipped| json!({"name": name, "type": "weapon", "system": {"equipped": equipped}});
    let swing = json!({"actionType": "mwak"});
    let it = holding(
        "med",
        &[
            weapon("Mace", false),
            item("Mace", &swing),
            weapon("Pick", true),
            item("Pick", &swing),
        ],
    );
    assert!(
        it.attacks
            .iter()
            .map(|attack| attack.ready)
            .eq([false, true])
    );
}

#[test]
fn the_last_line_of_a_pack_for_an_id_wins() {
    let line = |id: &str, name: &str, kind: &str| {
        json!({"_id": id, "name": name, "type": kind}).to_string()
    };
    let lines = [
        r#"{"$$indexCreated":{"fieldName":"name"}}"#.to_owned(),
        line("a", "Old", "npc"),
        line("b", "Gone", "npc"),
        line("c", "Rope", "loot"),
        line("d", "Ida", "character"),
        line("a", "New", "npc"),
        r#"{"$$deleted":true,"_id":"b"}"#.to_owned(),
        r#"{"_id":"e","na"#.to_owned(),
    ];
    let file = read(lines.join("\r\n"));
    assert_eq!(names(&file), ["New", "Ida"]);
    assert_says(warning(&file, "no whole document"), "line 8");
    assert_eq!(
        names(&read(format!("[\n{}]", lines[1..5].join(",")))),
        ["Old", "Gone", "Ida"]
    );
    assert_says(&refusal(lines[3].clone()), "a pack of items");
}

#[test]
fn another_system_and_a_file_past_a_limit_are_refused() {
    let mut other = actor("med", &[]);
    other["_stats"]["systemId"] = "dnd5e".into();
    assert_says(&refusal(other.to_string()), "another system");
    assert_says(
        &refusal(format!(
            r#"{{"type":"npc","items":[{}0]}}"#,
            "0,".repeat(2_000_000)
        )),
        "limit of 2000000",
    );
    assert_says(&refusal(r#"[{"type":"npc"},"#), "cannot be read");
}

#[test]
fn an_active_change_of_size_or_reach_is_an_effect() {
    let buff = |active: bool, change: Value| json!({"name": "Spell", "type": "buff", "system": {"active": active, "changes": [change]}});
    let file = read(
        actor(
            "med",
            &[
                item("Club", &hitting(&json!(["1d6", "B"]))),
                buff(true, json!({"subTarget": "size", "formula": "+1"})),
                buff(
                    true,
                    json!({"target": "size", "operator": "set", "formula": "2"}),
                ),
                buff(
                    true,
                    json!({"target": "reach", "operator": "add", "formula": 5}),
                ),
                buff(false, json!({"target": "reach", "formula": "10"})),
                buff(true, json!({"target": "reach", "formula": "@cl"})),
            ],
        )
        .to_string(),
    );
    let expected = json!([
        {"name": "Spell", "grow": 1, "weapon_steps": 1},
        {"name": "Spell", "grow": -2, "weapon_steps": -2},
        {"name": "Spell", "reach": 5},
    ]);
    assert_eq!(json!(file.creatures[0].effects), expected);
    assert_eq!(damage(&file.creatures[0]).unwrap(), "1d6+5");
    warning(&file, "no plain number");
}

#[test]
fn drain_lowers_a_score_and_damage_its_modifier() {
    let dexterity = |stored: Value| {
        let mut it = actor("med", &[]);
        it["system"]["abilities"]["dex"] = stored;
        only_creature(&it.to_string()).dex_modifier.unwrap()
    };
    assert_eq!(dexterity(json!({"value": 18, "drain": 1})), 3);
    assert_eq!(
        dexterity(json!({"value": 18, "damage": 3, "userPenalty": -2})),
        2
    );
    assert_eq!(dexterity(json!({"value": 4, "drain": 9, "damage": 4})), -5);
}

#[test]
fn only_a_natural_attack_can_be_secondary() {
    for (subtype, natural, expected) in [
        ("natural", json!({"primary": false}), "1d4+2"),
        (
            "natural",
            json!({"primaryAttack": false, "secondary": {"damageMult": 1}}),
            "1d4+5",
        ),
        (
            "natural",
            json!({"primaryAttack": true, "secondary": {"damageMult": 0.5}}),
            "1d4+5",
        ),
        ("weapon", json!({"primaryAttack": false}), "1d4+5"),
    ] {
        let mut hoof = item("Hoof", &hitting(&json!(["1d4", "B"])));
        hoof["system"]["subType"] = subtype.into();
        hoof["system"]["actions"][0]["naturalAttack"] = natural;
        assert_eq!(damage(&holding("med", &[hoof])).unwrap(), expected);
    }
}

#[test]
fn senses_and_a_weapons_weight_are_read_in_every_version() {
    let stored = json!({"weaponSubtype": "2h", "actions": [{"actionType": "mwak"}]});
    let mut it = actor(
        "med",
        &[json!({"name": "Old Grudge", "type": "weapon", "system": stored})],
    );
    for senses in [
        json!("Darkvision 60 ft.; Low-light vision"),
        json!({"dv": 60, "ts": 0, "ll": {"enabled": true}, "si": false}),
        json!({"dv": {"value": 60}, "tr": {"value": 0}, "custom": "low-light vision"}),
    ] {
        it["system"]["traits"]["senses"] = senses;
        let it = only_creature(&it.to_string());
        assert_eq!(
            json!(it.senses),
            json!({"darkvision": 60, "low_light": true})
        );
        assert_eq!(json!(it.attacks[0].weight), "two-handed");
    }
}

#[test]
fn a_short_note_on_a_hit_says_that_it_grabs() {
    let mut action = hitting(&json!(["1d4", "B"]));
    action["effectNotes"] = json!([
        "plus Grab",
        "It gains +2 on any attempt to trip a prone foe."
    ]);
    let it = holding("med", &[item("Bite", &action)]);
    assert_eq!((it.attacks[0].grab, it.attacks[0].trip), (true, false));
    assert_eq!(damage(&it).unwrap(), "1d4+5");
}
