//! Importing, through the library and the command line. Every input is made up here.

mod abilities;
mod actors;
mod catalog;
mod combat_manager;
mod command;
mod figures;
mod foundry;
mod hero_lab;
mod laws;
mod limits;
mod markup;
mod merge;
mod names;
mod notation;
mod obsidian;
mod pictures;
mod refusals;
mod saved_files;
mod scenes;
mod stat_blocks;
mod tables;
mod traits;
mod uvtt;
mod weapons;
mod wiki_tables;
mod workbooks;

use armspan::{
    Attack, Creature, Encounter, ImportOptions, Imported, Merged, Referee, Rules, Setup,
};

fn read(bytes: impl Into<Vec<u8>>) -> Imported {
    Imported::read(bytes.into(), &ImportOptions::default()).unwrap()
}

fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    Imported::read(bytes.into(), &ImportOptions::default())
        .unwrap_err()
        .to_string()
}

fn only_creature(text: &str) -> Creature {
    let mut creatures = read(text).creatures;
    assert_eq!(creatures.len(), 1, "{text}");
    creatures.remove(0)
}

/// A table of one row, from its headings and cells.
fn row(cells: &[(&str, &str)]) -> Imported {
    let (header, row): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
    read(format!(
        "Name\t{}\nIt\t{}",
        header.join("\t"),
        row.join("\t")
    ))
}

fn creature(cells: &[(&str, &str)]) -> Creature {
    row(cells).creatures.remove(0)
}

fn names(imported: &Imported) -> Vec<&str> {
    imported
        .creatures
        .iter()
        .map(|creature| creature.name.as_str())
        .collect()
}

fn attack<'a>(creature: &'a Creature, name: &str) -> &'a Attack {
    creature
        .attacks
        .iter()
        .find(|attack| attack.name == name)
        .unwrap_or_else(|| panic!("no {name}: {creature:#?}"))
}

/// The one warning that holds `words`.
#[track_caller]
fn warning<'a>(imported: &'a Imported, words: &str) -> &'a str {
    let found: Vec<_> = imported
        .warnings
        .iter()
        .filter(|warning| warning.text.contains(words))
        .collect();
    assert_eq!(
        found.len(),
        1,
        "`{words}` in {:#?}",
        imported
            .warnings
            .iter()
            .map(|it| &it.text)
            .collect::<Vec<_>>()
    );
    &found[0].text
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in: {text}");
}

fn merged(files: Vec<Imported>) -> Merged {
    Encounter::default().merge(files, "map").unwrap()
}

/// The imported creatures and map, with `others` where they say that they are.
fn referee(
    imported: Imported,
    rules: Rules,
    others: impl IntoIterator<Item = Creature>,
) -> Referee {
    let mut setup: Setup = merged(vec![imported]).encounter.to_setup();
    setup.rules = rules;
    setup.creatures.extend(others);
    Referee::new(setup.validate().unwrap())
}
