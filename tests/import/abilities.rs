//! Senses, speeds in water and earth, the areas that a creature fills, and what its hits may start.

use armspan::{Attack, Creature, Length, Trait};
use serde_json::json;

use crate::stat_blocks::WARDEN;
use crate::{creature, only_creature, row, warning};

/// What a line gives in a table, which must be what it gives in a stat block.
fn both<T: PartialEq + std::fmt::Debug>(label: &str, text: &str, part: fn(Creature) -> T) -> T {
    let block = WARDEN.replace("Senses Perception +5", &format!("\n{label} {text}"));
    let of_table = part(creature(&[("Size", "Medium"), (label, text)]));
    assert_eq!(part(only_creature(&block)), of_table, "{text}");
    of_table
}

#[test]
fn senses_are_read_with_their_ranges() {
    for (label, text, expected) in [
        (
            "Senses",
            "darkvision 120 ft., low-light vision; Perception +9",
            json!({"darkvision": 120, "low_light": true}),
        ),
        (
            "Senses",
            "blindsight 30 ft. blindsense 60 ft.",
            json!({"blindsight": 30, "blindsense": 60}),
        ),
        (
            "Senses",
            "Tremorsense (60 feet), See in Darkness",
            json!({"tremorsense": 60, "see_in_darkness": true}),
        ),
        (
            "Senses",
            "90-ft. darkvision, see invisibility",
            json!({"darkvision": 90, "see_invisible": true}),
        ),
        (
            "Senses",
            "darkvision, scent 30 ft., tremorsense",
            json!({"darkvision": 60}),
        ),
        (
            "Special Qualities",
            "Darkvision 18 m, trap sense +1",
            json!({"darkvision": 60}),
        ),
    ] {
        assert_eq!(both(label, text, |it| json!(it.senses)), expected, "{text}");
    }
    let imported = row(&[
        ("Size", "Small"),
        ("Senses", "tremorsense, blindsense 30 ft. (in water only)"),
    ]);
    warning(&imported, "no printed range");
    warning(&imported, "a limit on a sense");
}

#[test]
fn a_swimmer_with_no_land_speed_cannot_go_ashore() {
    for (text, land, swim, burrow) in [
        (
            "20 ft., burrow 10 ft., swim 30 ft.; earth glide",
            20,
            Some(30),
            Some(10),
        ),
        ("20 ft., burrow (ice only) 10 ft.", 20, None, Some(10)),
        ("swim 60 ft.", 0, Some(60), None),
        ("swim 90 ft., fly 40 ft.", 40, Some(90), None),
        (
            "60 ft., swim 40 ft. (45 ft., swim 30 ft. in armor)",
            45,
            Some(30),
            None,
        ),
        (
            "35 ft. (50 ft. base), swim 30 ft. (40 ft. base)",
            35,
            Some(30),
            None,
        ),
    ] {
        let it = creature(&[("Size", "Medium"), ("Speed", text)]);
        let expected = (
            Length::feet(land),
            swim.map(Length::feet),
            burrow.map(Length::feet),
        );
        assert_eq!(
            (it.speed, it.swim_speed, it.burrow_speed),
            expected,
            "{text}"
        );
    }
}

fn areas(creature: Creature) -> String {
    let areas = creature
        .areas
        .into_iter()
        .map(|it| format!("{} {} {}", it.name, it.shape, it.feet));
    areas.collect::<Vec<_>>().join(", ")
}

#[test]
fn an_ability_with_a_size_and_a_shape_is_an_area() {
    for (text, expected) in [
        (
            "breath weapon (40-ft. cone, DC 19, 6d10 fire), crush",
            "breath cone 40 ft",
        ),
        (
            "grab, Breath Weapon (60-foot line, 8d6 acid, usable every 1d4 rounds)",
            "breath line 60 ft",
        ),
        (
            "breath weapon (line of cold, 30 ft., DC 15)",
            "breath line 30 ft",
        ),
        (
            "breath weapon (50 ft. cone or 100 ft. line)",
            "breath cone 50 ft, breath line 100 ft",
        ),
        ("breath weapon (9 m cone)", "breath cone 30 ft"),
        (
            "breath weapon, Spit acid (30-ft. line)",
            "spit acid line 30 ft",
        ),
        ("fear cone (30 ft., DC 14)", "fear cone cone 30 ft"),
        (
            "spores 2/day (range 100 ft., 15-ft.-radius spread)",
            "spores spread 15 ft",
        ),
        (
            "rock throwing (120 ft.), pull (tongue, 5 ft.), glare (60 ft., line of sight)",
            "",
        ),
        (
            "dooming gaze (60 ft., DC 20), petrifying gaze",
            "dooming gaze burst 60 ft, petrifying gaze burst 30 ft",
        ),
    ] {
        assert_eq!(both("Special Attacks", text, areas), expected, "{text}");
    }
    let spitter = creature(&[
        ("Size", "Large"),
        ("Ranged", "spit acid (30-ft. line, 4d4 acid)"),
    ]);
    assert_eq!(
        (spitter.attacks.len(), areas(spitter).as_str()),
        (0, "spit acid line 30 ft")
    );
}

#[test]
fn the_size_of_an_area_is_no_damage() {
    for (brackets, damage) in [
        ("30-ft. line", ""),
        ("30 ft. line, 4d4", "4d4"),
        ("4d4 acid plus 30-foot line", "4d4 acid"),
    ] {
        let printed = format!("spit +4 touch ({brackets})");
        let spitter = creature(&[("Size", "Large"), ("Ranged", &printed)]);
        assert_eq!(spitter.attacks[0].damage, damage.parse().ok(), "{printed}");
        assert_eq!(areas(spitter), "spit line 30 ft", "{printed}");
    }
}

#[test]
fn an_aura_is_a_burst_if_it_has_a_radius() {
    let text =
        "frightful presence (180 ft., DC 21), stench (DC 13, 10 rounds), fear (5-ft. radius)";
    assert_eq!(
        both("Aura", text, areas),
        "frightful presence burst 180 ft, fear burst 5 ft"
    );
    warning(&row(&[("Size", "Small"), ("Aura", text)]), "stench");
}

fn marked(creature: &Creature, mark: fn(&Attack) -> bool) -> String {
    let attacks = creature.attacks.iter().filter(|attack| mark(attack));
    attacks
        .map(|attack| attack.name.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn grab_and_trip_belong_to_their_own_attack() {
    let plain = "2 claws +5 (1d4), bite +5 (1d6)";
    for (melee, special, grabs, trips, grabs_with_any) in [
        (
            "2 claws +5 (1d4 plus grab), bite +5 (1d6 plus 1d4 fire and trip)",
            "grab (Large)",
            "claws",
            "bite",
            false,
        ),
        (plain, "grab (claw), trip (bite)", "claws", "bite", false),
        (plain, "Improved grab, trip", "", "bite", true),
        ("tail +5 (1d6)", "Trip", "", "tail", false),
        ("flail +5 (1d8, trip)", "", "", "", false),
    ] {
        let it = creature(&[
            ("Size", "Large"),
            ("Melee", melee),
            ("Special Attacks", special),
        ]);
        assert_eq!(
            [marked(&it, |it| it.grab), marked(&it, |it| it.trip)],
            [grabs, trips],
            "{melee}; {special}"
        );
        assert_eq!(
            it.traits.contains(&Trait::Grab),
            grabs_with_any,
            "{melee}; {special}"
        );
    }
}

#[test]
fn a_fist_is_unarmed_only_if_the_feats_show_no_training() {
    let is_unarmed = |feats: &str| {
        creature(&[
            ("Size", "Medium"),
            ("Melee", "unarmed strike +1 (1d3)"),
            ("Feats", feats),
        ])
        .attacks[0]
            .unarmed
    };
    assert_eq!(
        ["Dodge", "Improved Unarmed StrikeB, Dodge", ""].map(is_unarmed),
        [true, false, false]
    );
}
