//! Touch and flat-footed AC, CMB, CMD and Dexterity.

use std::collections::BTreeMap;

use armspan::Trait;

use crate::stat_blocks::{HOUNDS, LURKER};
use crate::{assert_says, creature, only_creature, read, row, warning};

fn listed(bonuses: &BTreeMap<String, i32>) -> String {
    bonuses
        .iter()
        .map(|(name, bonus)| format!("{name} {bonus}"))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_block_brings_its_defenses_without_size() {
    let it = only_creature(LURKER);
    assert_eq!(
        (it.touch_ac_before_size, it.flat_footed_ac_before_size),
        (Some(11), Some(23))
    );
    assert_eq!(
        (it.maneuver_defense_before_size, it.dex_modifier),
        (Some(29), Some(1))
    );
    assert_eq!(
        [
            listed(&it.maneuver_bonus),
            listed(&it.maneuver_defense_bonus)
        ],
        ["grapple 4", "bull rush 4"]
    );
    assert_eq!(
        only_creature(&LURKER.replace("touch 9, flat-footed 21", "Touch AC 9, Flat-Footed AC 21")),
        it
    );
}

#[test]
fn each_column_has_its_own_dexterity_and_no_figure_that_is_not_printed() {
    let figures = |it: &armspan::Creature| {
        [
            it.dex_modifier,
            it.touch_ac_before_size,
            it.flat_footed_ac_before_size,
            it.maneuver_defense_before_size,
        ]
    };
    let hounds: Vec<_> = read(HOUNDS).creatures.iter().map(figures).collect();
    assert_eq!(
        hounds,
        [
            [Some(2), Some(12), None, None],
            [Some(1), Some(11), None, None]
        ]
    );
}

#[test]
fn touch_and_flat_footed_ac_are_found_wherever_the_line_has_them() {
    for (text, touch, flat_footed) in [
        ("18, touch 12, flat-footed 16 (+2 Dex)", Some(12), Some(16)),
        (
            "18 (+2 Dex, +6 natural) touch 12, flatfooted 16",
            Some(12),
            Some(16),
        ),
        ("18 (Touch 12, FF 16)", Some(12), Some(16)),
        ("18, touch –1, f lat- footed 16", Some(-1), Some(16)),
        (
            "18 (+1 vs. touch 2/day), touch 12, flat-footed —",
            Some(12),
            None,
        ),
        ("18", None, None),
    ] {
        let imported = row(&[("Size", "Medium"), ("AC", text)]);
        let it = &imported.creatures[0];
        assert_eq!(
            (it.touch_ac_before_size, it.flat_footed_ac_before_size),
            (touch, flat_footed),
            "{text}"
        );
        assert!(
            imported.warnings.iter().all(|it| !it.text.contains("read")),
            "{text}"
        );
    }
    let it = creature(&[
        ("Size", "Small"),
        ("AC", "18"),
        ("Touch AC", "13"),
        ("Flat-Footed", "16"),
    ]);
    assert_eq!(
        (it.touch_ac_before_size, it.flat_footed_ac_before_size),
        (Some(12), Some(15))
    );
    warning(
        &row(&[("Size", "Small"), ("AC", "18, touch varies")]),
        "touch AC could not be read",
    );
}

#[test]
fn a_figure_for_one_maneuver_is_kept_as_what_it_adds() {
    for (text, expected, is_untrippable) in [
        ("17 (25 vs. trip)", "trip 8", false),
        (
            "17 (19 vs. bull rush, overrun, or sunder, 21 trip)",
            "bull rush 2, overrun 2, sunder 2, trip 4",
            false,
        ),
        (
            "17 (19 vs. Dirty Trick) (15 against grappling)",
            "dirty trick 2, grapple -2",
            false,
        ),
        ("17 (+4 vs. trip)", "trip 4", false),
        ("17 (19 vs. disarm, can’t be tripped)", "disarm 2", true),
        ("— (cannot be tripped)", "", true),
    ] {
        let imported = row(&[("Size", "Large"), ("CMD", text)]);
        let it = &imported.creatures[0];
        assert_eq!(
            it.maneuver_defense_before_size,
            text.starts_with("17").then_some(16),
            "{text}"
        );
        assert_eq!(listed(&it.maneuver_defense_bonus), expected, "{text}");
        assert_eq!(it.traits == [Trait::Untrippable], is_untrippable, "{text}");
        assert!(
            imported.warnings.iter().all(|it| !it.text.contains("CMD")),
            "{text}"
        );
    }
    let it = creature(&[("Size", "Tiny"), ("CMB", "–1 (+3 steal, disarm +1)")]);
    assert_eq!(
        (it.maneuver_before_size, listed(&it.maneuver_bonus)),
        (Some(1), "disarm 2, steal 4".into())
    );
}

#[test]
fn a_figure_that_holds_only_sometimes_is_reported_and_not_applied() {
    for (column, text) in [
        ("CMB", "+3 (+11 grapple when attached)"),
        ("CMB", "+3 (+5 trip or disarm with a flail)"),
        ("CMD", "3 (+4 vs. trip)"),
        ("CMD", "17 (cannot be disarmed)"),
    ] {
        let imported = row(&[("Size", "Medium"), (column, text)]);
        let it = &imported.creatures[0];
        assert!(
            it.maneuver_bonus.is_empty()
                && it.maneuver_defense_bonus.is_empty()
                && it.traits.is_empty(),
            "{text}"
        );
        assert_says(warning(&imported, "CMB or CMD is not applied"), "line 2");
    }
}

#[test]
fn dexterity_comes_from_its_score() {
    for (score, expected) in [
        ("1", Some(-5)),
        ("9", Some(-1)),
        ("11", Some(0)),
        ("12/16", Some(3)),
        ("—", None),
    ] {
        let block = LURKER.replace("Dex 13", &format!("Dex {score}"));
        assert_eq!(only_creature(&block).dex_modifier, expected, "{score}");
        assert_eq!(
            creature(&[("Size", "Small"), ("Dex", score)]).dex_modifier,
            expected,
            "{score}"
        );
        let scores = format!("Str 10, Dex {score}, Con 12");
        assert_eq!(
            creature(&[("Size", "Small"), ("Ability Scores", &scores)]).dex_modifier,
            expected,
            "{score}"
        );
    }
    assert_eq!(
        creature(&[("Size", "Small"), ("Dex Mod", "3")]).dex_modifier,
        Some(3)
    );
    assert_eq!(
        creature(&[("Size", "Small"), ("Dex", "+3")]).dex_modifier,
        Some(3)
    );
    assert_eq!(
        creature(&[("Size", "Small"), ("AC", "19 (+1 Dex, +7 armor)")]).dex_modifier,
        None
    );
    warning(
        &row(&[("Size", "Small"), ("Dex", "high")]),
        "Dexterity could not be read",
    );
}

#[test]
fn a_spreadsheets_spelling_of_a_figure_is_read_and_a_fraction_is_reported() {
    for text in ["20.0", "2.0E+01", "2,0e1", "20,"] {
        let it = creature(&[
            ("Size", "Medium"),
            ("AC", text),
            ("CMD", text),
            ("Dex", text),
        ]);
        assert_eq!(
            [
                it.ac_before_size,
                it.maneuver_defense_before_size,
                it.dex_modifier
            ],
            [20, 20, 5].map(Some)
        );
    }
    warning(
        &row(&[("Size", "Medium"), ("CMD", "20.5")]),
        "CMD could not be read",
    );
}
