//! The traits among feats, abilities, senses, subtypes and attacks.

use armspan::Trait::{
    CombatReflexes, Compression, GangUp, Grab, ImprovedBullRush, ImprovedPreciseShot,
    ImprovedSteal, ImprovedTrip, Incorporeal, Outflank, PreciseShot, Unflankable, Untrippable,
};

use crate::stat_blocks::{HOUNDS, LURKER, WARDEN};
use crate::{creature, only_creature, read, warning};

#[test]
fn a_block_and_a_table_bring_the_same_traits() {
    for (label, text, expected) in [
        (
            "Feats",
            "Combat ReflexesB, Gang UpAPG, OUTFLANK",
            &[CombatReflexes, GangUp, Outflank][..],
        ),
        ("Feats", "Point-Blank Shot, Precise Shot", &[PreciseShot]),
        ("Feats", "Improved Precise Shot", &[ImprovedPreciseShot]),
        (
            "Feats",
            "Improved Trip Improved Steal, Improved Bull Rush",
            &[ImprovedBullRush, ImprovedTrip, ImprovedSteal],
        ),
        (
            "Feats",
            "Improved Stealth, Greater Trip, Snatch and Grab, Ability Focus (improved trip)",
            &[],
        ),
        (
            "Senses",
            "All-Around Vision, scent; Perception +4",
            &[Unflankable],
        ),
        (
            "Defensive Abilities",
            "all-around vision, incorporeal",
            &[Unflankable, Incorporeal],
        ),
        (
            "Defensive Abilities",
            "incorporeal step, ward (vs. acid, incorporeal)",
            &[],
        ),
        (
            "Immune",
            "cold, flanking, and trip",
            &[Unflankable, Untrippable],
        ),
        ("SQ", "amphibious, compression", &[Compression]),
        (
            "Special Qualities",
            "Can’t be tripped, incorporeal traits",
            &[Untrippable, Incorporeal],
        ),
        ("Special Attacks", "grab (Large), trip", &[Grab]),
        ("Special Attacks", "Improved grab", &[Grab]),
    ] {
        assert_eq!(
            creature(&[("Size", "Medium"), (label, text)]).traits,
            expected,
            "{text}"
        );
        let block = format!("{}{label} {text}\n", WARDEN.replace("Senses ", ""));
        assert_eq!(only_creature(&block).traits, expected, "{text}");
    }
}

#[test]
fn subtypes_attacks_and_cmd_show_traits_too() {
    assert_eq!(
        only_creature(LURKER).traits,
        [CombatReflexes, Untrippable, Compression, Grab]
    );
    assert_eq!(
        only_creature(&WARDEN.replace("(human)", "(human, incorporeal)")).traits,
        [Incorporeal]
    );
    assert_eq!(
        creature(&[("Size", "Small"), ("Subtype", "Incorporeal")]).traits,
        [Incorporeal]
    );
}

#[test]
fn each_column_has_its_own_feats_and_a_row_without_columns_costs_no_creature() {
    let traits = |text: &str| {
        read(text)
            .creatures
            .into_iter()
            .map(|it| it.traits)
            .collect::<Vec<_>>()
    };
    assert_eq!(traits(HOUNDS), [vec![], vec![CombatReflexes]]);
    let joined = HOUNDS.replace("\tWeapon FinesseB\t", " Weapon FinesseB ");
    assert_eq!(traits(&joined), [[], []]);
    warning(&read(joined), "a row is left out");
}

#[test]
fn a_last_list_may_run_on_into_prose() {
    let prose = "It is never incorporeal, whatever the tales say\n".repeat(200);
    assert_eq!(
        only_creature(&format!("{WARDEN}Feats Outflank\n{prose}")).traits,
        [Outflank]
    );
    assert_eq!(
        only_creature(&format!("{WARDEN}SQ compression\n\nIt hides in drains.")).traits,
        [Compression]
    );
}

#[test]
fn a_breath_weapon_is_an_area() {
    for (text, expected) in [
        (
            "breath weapon (40-ft. cone, DC 19, 6d10 fire), crush",
            "cone 40 ft",
        ),
        (
            "grab, Breath Weapon (60-foot line, 8d6 acid damage, Reflex DC 17 for half, usable every 1d4 rounds)",
            "line 60 ft",
        ),
        ("breath weapon (line of cold, 30 ft., DC 15)", "line 30 ft"),
        (
            "breath weapon (50 ft. cone or 100 ft. line)",
            "cone 50 ft, line 100 ft",
        ),
        ("breath weapon (9 m cone)", "cone 30 ft"),
        ("breath weapon, spit (30-ft. line)", ""),
        ("hold breath, spit (30-ft. line)", ""),
    ] {
        let block = format!("{}Special Attacks {text}\n", WARDEN.replace("Senses ", ""));
        for creature in [
            creature(&[("Size", "Medium"), ("Special Attacks", text)]),
            only_creature(&block),
        ] {
            let areas: Vec<String> = creature
                .areas
                .iter()
                .map(|it| format!("{} {}", it.shape, it.feet))
                .collect();
            assert_eq!(areas.join(", "), expected, "{text}");
        }
    }
}
