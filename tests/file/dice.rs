//! Damage and damage reduction as people type them.

use armspan::{Damage, DamageReduction};
use proptest::prelude::*;

use crate::{creature, seeded};

#[track_caller]
fn assert_read_as(plain: &str, spellings: &[&str]) {
    for text in spellings {
        assert_eq!(
            text.parse::<Damage>()
                .map(|damage| damage.to_string())
                .as_deref(),
            Ok(plain),
            "{text}"
        );
    }
}

fn refusal(text: &str) -> String {
    text.parse::<Damage>().unwrap_err().to_string()
}

#[test]
fn dice_are_read_in_any_case_and_spacing() {
    assert_read_as("2d6+7", &["2d6+7", " 2D6+7 ", "2d6+ 7", "2d6+7 damage"]);
    assert_read_as("1d4-1", &["d4-1", "1d4 - 1", "1d4–1", "1d4\u{a0}−\u{a0}1"]);
}

#[test]
fn parts_are_joined_by_plus_or_a_comma() {
    assert_read_as(
        "1d8+2 + 1d6 fire",
        &[
            "1d8+2 plus 1d6 fire",
            "1d8+2+1d6 Fire damage",
            "1d8+2, 1d6 fire",
        ],
    );
}

#[test]
fn a_type_covers_a_tight_modifier_and_not_a_spaced_one() {
    assert_read_as("1d6+2 fire", &["1d6+2 fire"]);
    assert_read_as("1d6 + 2 fire", &["1d6 + 2 fire"]);
}

#[test]
fn a_minus_belongs_to_the_term_before_it() {
    assert_read_as("1d6-1 fire", &["1d6 - 1 fire", "1d6 fire - 1"]);
}

#[test]
fn what_is_not_damage_is_refused_with_examples() {
    for text in [
        "",
        "lots",
        "2d",
        "0d6",
        "2d0",
        "1d6 - 1d4",
        "1d8/19-20",
        "1,000",
        "2.5",
    ] {
        assert!(
            refusal(text).starts_with(&format!("`{text}` is not damage; write it like")),
            "{text}"
        );
    }
}

#[test]
fn a_misspelt_physical_type_is_not_taken_for_energy() {
    assert!(refusal("1d8 slahsing").ends_with("did you mean `slashing`?"));
}

#[test]
fn each_limit_on_damage_is_named() {
    assert_read_as("100d100", &["100d100"]);
    for text in ["101d6", "1d101", "60d6 + 41d6", "99999999999999999999999d6"] {
        assert!(
            refusal(text).ends_with("limit of 100 dice of 100 sides"),
            "{text}"
        );
    }
    assert!(refusal(&["1"; 21].join(" + ")).contains("limit of 20 parts"));
    assert!(refusal("100001").contains("100000 points"));
    assert!(refusal(&format!("1 {}", "x".repeat(41))).contains("limit of 40 characters"));
    assert!(refusal(&"1+".repeat(2_000)).ends_with("limit of 2000 characters"));
}

#[test]
fn a_file_may_give_damage_and_reduction_as_bare_numbers() {
    let ogre = creature("dr = 5\nattacks = [{ damage = 3 }]");
    assert_eq!(
        (ogre.dr, &ogre.attacks[0].damage),
        (Some(5.into()), &"3".parse().ok())
    );
}

#[test]
fn reduction_keeps_what_overcomes_it() {
    for (text, shown) in [
        ("5/silver", "5/silver"),
        ("DR 10 / cold iron", "10/cold iron"),
        ("5/—", "5/—"),
        (" 3 ", "3"),
    ] {
        assert_eq!(text.parse::<DamageReduction>().unwrap().to_string(), shown);
    }
    assert!(
        "silver"
            .parse::<DamageReduction>()
            .unwrap_err()
            .to_string()
            .contains("5/silver")
    );
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn damage_reads_back_as_it_is_shown(
        text in proptest::collection::vec(proptest::sample::select(
            &["2d6", "d4", "3", "0", "+", " + ", "-", " - ", " fire", " slashing", " plus ", "+1d8", "-2", "+4", " + 0-1"][..],
        ), 1..7).prop_map(|pieces| pieces.concat()),
    ) {
        match text.parse::<Damage>() {
            Ok(damage) => prop_assert_eq!(damage.to_string().parse(), Ok(damage)),
            Err(error) => prop_assert!(error.to_string().starts_with('`')),
        }
    }
}
