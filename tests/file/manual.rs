//! The manual of the file format is true and complete.

use armspan::{Damage, Encounter, Length};

use crate::versions::schema_keys;

const MANUAL: &str = include_str!("../../docs/encounters.md");

fn blocks(language: &str) -> Vec<&'static str> {
    MANUAL
        .split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn every_example_loads_with_no_warning() {
    assert!(blocks("toml").len() > 2);
    for example in blocks("toml") {
        assert_eq!(
            Encounter::from_toml(example).map(|encounter| encounter.warnings()),
            Ok(Vec::new()),
            "{example}"
        );
    }
}

#[test]
fn the_errors_shown_are_the_errors_given() {
    let text = "[[creature]]\nname = \"Ogre\"\nsize = \"larg\"\nat = [5, 5]\nreach = 400\n";
    assert_eq!(
        blocks("text"),
        [format!("{}\n", Encounter::from_toml(text).unwrap_err())]
    );
}

#[test]
fn every_key_outside_the_house_rules_is_described() {
    for path in schema_keys()
        .iter()
        .filter(|path| !path.starts_with(".house."))
    {
        assert!(
            MANUAL.contains(&format!("`{}`", path.rsplit('.').next().unwrap())),
            "{path}"
        );
    }
}

/// The rows of the table under a heading: the quoted texts of the first cell, and the second cell.
fn rows(heading: &str) -> Vec<(Vec<&'static str>, &'static str)> {
    let section = MANUAL
        .split("\n## ")
        .find(|section| section.starts_with(heading))
        .unwrap();
    let rows = section.lines().filter_map(|line| {
        line.strip_prefix("| `")?
            .strip_suffix(" |")?
            .split_once("` | ")
    });
    let rows: Vec<_> = rows
        .map(|(typed, meaning)| (typed.split("`, `").collect(), meaning))
        .collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn each_length_shown_means_what_it_says() {
    for (spellings, meaning) in rows("Lengths") {
        for typed in spellings {
            assert_eq!(
                typed.parse::<Length>().unwrap(),
                meaning.parse().unwrap(),
                "{typed}"
            );
        }
    }
}

#[test]
fn each_damage_shown_is_read() {
    for typed in rows("Damage")
        .into_iter()
        .flat_map(|(spellings, _)| spellings)
    {
        assert!(typed.parse::<Damage>().is_ok(), "{typed}");
    }
}
