//! The traits among feats, abilities, senses, subtypes and attacks.

use armspan::Trait::{
    CombatReflexes, Compression, FlybyAttack, GangUp, Grab, Hover, ImprovedBullRush,
    ImprovedPreciseShot, ImprovedSteal, ImprovedTrip, Incorporeal, Outflank, PointBlankShot,
    PreciseShot, Trample, Unflankable, Untrippable,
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
        (
            "Feats",
            "Point-Blank Shot, Precise Shot",
            &[PreciseShot, PointBlankShot],
        ),
        (
            "Feats",
            "Fly-by Attack, Hover, Trample",
            &[FlybyAttack, Hover],
        ),
        ("Special Attacks", "Trample 2d8+12", &[Trample]),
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
        ("Immune", "critical hits and flanking", &[Unflankable]),
        ("SQ", "uncanny dodge, flanking bonus +1", &[]),
        ("SQ", "Improved Uncanny Dodge (Lv >=12)", &[Unflankable]),
        (
            "Special Qualities",
            "Not subject to flanking",
            &[Unflankable],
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
fn subtypes_and_cmd_show_traits_too() {
    assert_eq!(
        only_creature(LURKER).traits,
        [CombatReflexes, Untrippable, Compression]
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
fn elementals_and_oozes_cannot_be_flanked() {
    for kind in [
        "Large ooze",
        "Huge outsider (air, elemental)",
        "Small Elemental (Earth)",
    ] {
        assert_eq!(creature(&[("Size", kind)]).traits, [Unflankable], "{kind}");
    }
    assert_eq!(
        creature(&[("Size", "Large"), ("Type", "Ooze")]).traits,
        [Unflankable]
    );
    assert_eq!(
        only_creature(&WARDEN.replace("Toll Warden", "Ooze Warden")).traits,
        []
    );
}
