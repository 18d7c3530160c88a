//! The encounter file: reading it, refusing it, writing it, and editing it in place.

mod arbitrary;
mod building;
mod clients;
mod comments;
mod dice;
mod edits;
mod errors;
mod layouts;
mod lengths;
mod limits;
mod manual;
mod meta;
mod requests;
mod round_trip;
mod scenery;
mod versions;

use armspan::{Creature, Edit, Encounter, Fault, Request, Table};
use proptest::test_runner::{Config, RngSeed};

/// A file of one creature, whose fifth line is `line`.
fn with_line(line: &str) -> String {
    format!("[[creature]]\nname = 'Ogre'\nsize = 'large'\nat = [1, 1]\n{line}\n")
}

#[track_caller]
fn creature(line: &str) -> Creature {
    Encounter::from_toml(&with_line(line))
        .unwrap()
        .creature("Ogre")
        .unwrap()
        .clone()
}

#[track_caller]
fn faults(text: &str) -> Vec<Fault> {
    Encounter::from_toml(text)
        .map(drop)
        .unwrap_err()
        .faults()
        .to_vec()
}

/// The file has one fault, whose message holds each of `words`.
#[track_caller]
fn assert_refused(text: &str, words: &[&str]) {
    let faults = faults(text);
    assert!(
        faults.len() == 1 && words.iter().all(|word| faults[0].message.contains(word)),
        "{words:?}: {faults:#?}"
    );
}

fn edit(edits: Vec<Edit>) -> Request {
    Request::Edit {
        edits,
        change: armspan::Change::default(),
    }
}

/// The table's text, which must hold the table's encounter.
#[track_caller]
fn saved(table: &mut Table) -> String {
    let text = table.text().to_owned();
    assert_eq!(
        Encounter::from_toml(&text).as_ref(),
        Ok(table.referee().encounter()),
        "{text}"
    );
    text
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..Config::default()
    }
}
