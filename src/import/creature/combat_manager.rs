//! Combat Manager's XML: its bestiaries, and the monsters, parties and combats that it saves.

use super::convert::Converter;
use super::entry::{Entry, Field};
use super::markup::plain;
use crate::error::Error;
use crate::import::roster::{MONSTERS, PARTY, Roster};
use crate::import::xml::{Document, Element};

/// Each root, with the path from it to its creatures.
const ROOTS: [(&str, &str); 4] = [
    ("ArrayOfMonster", "Monster"),
    ("ExportData", "Monsters/Monster"),
    ("ArrayOfCharacter", "Character"),
    ("CombatState", "Characters/Character"),
];

/// The elements that hold printed text. `AbilitiyScores` is spelt so.
const PRINTED: [(&str, Field); 20] = [
    ("Name", Field::Name),
    ("Size", Field::Size),
    ("Type", Field::Type),
    ("SubType", Field::Subtype),
    ("AC", Field::Ac),
    ("Melee", Field::Melee),
    ("Ranged", Field::Ranged),
    ("Space", Field::Space),
    ("Reach", Field::Reach),
    ("CMB", Field::Cmb),
    ("CMD", Field::Cmd),
    ("DR", Field::Dr),
    ("AbilitiyScores", Field::Abilities),
    ("Feats", Field::Feats),
    ("Senses", Field::Senses),
    ("Aura", Field::Aura),
    ("DefensiveAbilities", Field::Defenses),
    ("Immune", Field::Immune),
    ("SpecialAttacks", Field::SpecialAttacks),
    ("SQ", Field::Qualities),
];

/// Where the creatures are, if this is the name of one of its roots.
pub(in crate::import) fn path(root: &str) -> Option<&'static str> {
    ROOTS
        .iter()
        .find(|(name, _)| *name == root)
        .map(|&(_, path)| path)
}

pub(in crate::import) fn read(
    document: &Document,
    path: &str,
    roster: &mut Roster,
) -> Result<(), Error> {
    let converter = Converter::new();
    for creature in document.root().all(path) {
        let mut entry = Entry::new(document.place_of(creature));
        // A character has a name of its own, and a monster inside it for its figures.
        set(&mut entry, Field::Name, &creature.text_at("Name"));
        entry.side = match creature.text_at("IsMonster").as_str() {
            "true" => Some(MONSTERS),
            "false" => Some(PARTY),
            _ => None,
        };
        let monster = creature.all("Monster").first().copied().unwrap_or(creature);
        add_edited_figures(&mut entry, monster);
        add_printed_text(&mut entry, monster);
        add_maneuver_numbers(&mut entry, monster);
        converter.add(&entry, roster)?;
    }
    Ok(())
}

fn set(entry: &mut Entry, field: Field, text: &str) {
    entry.set(field, &plain(text), None);
}

fn add_printed_text(entry: &mut Entry, monster: Element) {
    for (name, field) in PRINTED {
        set(entry, field, &monster.text_at(name));
    }
    let speeds = [monster.text_at("Speed"), monster.text_at("Speed_Mod")].join(", ");
    set(entry, Field::Speed, speeds.trim_matches([',', ' ']));
}

/// A saved number, which is 0 until the program has worked it out.
fn saved(monster: Element, name: &str) -> Option<String> {
    Some(monster.text_at(name)).filter(|number| !matches!(number.as_str(), "" | "0"))
}

/// The program edits and shows these, and leaves the text that they came from as it was. So they are set first.
fn add_edited_figures(entry: &mut Entry, monster: Element) {
    if let Some(ac) = saved(monster, "FullAC") {
        let printed = monster.text_at("AC");
        set(
            entry,
            Field::Ac,
            &(ac + printed.trim_start_matches(char::is_numeric)),
        );
        for (name, field) in [
            ("TouchAC", Field::TouchAc),
            ("FlatFootedAC", Field::FlatFootedAc),
        ] {
            set(entry, field, &saved(monster, name).unwrap_or_default());
        }
    }
    if let Some(dexterity) = saved(monster, "Dexterity") {
        set(entry, Field::Abilities, &format!("Dex {dexterity}"));
    }
    let feats = monster.all("FeatsList/string");
    let feats: Vec<String> = feats.into_iter().map(Element::text).collect();
    set(entry, Field::Feats, &feats.join(", "));
}

/// These count only where nothing is printed, since the text has the figures for single maneuvers too.
fn add_maneuver_numbers(entry: &mut Entry, monster: Element) {
    let defense = saved(monster, "CMD_Numeric");
    let is_worked_out = defense.is_some() || saved(monster, "CMB_Numeric").is_some();
    if is_worked_out && monster.text_at("CMB").is_empty() {
        set(entry, Field::Cmb, &monster.text_at("CMB_Numeric"));
    }
    if monster.text_at("CMD").is_empty() {
        set(entry, Field::Cmd, &defense.unwrap_or_default());
    }
}
