//! Combat Manager's XML: its bestiaries, and the monsters, parties and combats that it saves.

use super::convert::Converter;
use super::entry::{Entry, Field, MONSTERS, PARTY};
use super::notation::plain;
use crate::error::Error;
use crate::import::roster::Roster;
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
    ("Dexterity", Field::Dex),
    ("Feats", Field::Feats),
    ("Senses", Field::Senses),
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
        add_printed_text(&mut entry, monster);
        add_saved_numbers(&mut entry, monster);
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
    let feats = monster.all("FeatsList/string");
    let feats: Vec<String> = feats.into_iter().map(Element::text).collect();
    set(entry, Field::Feats, &feats.join(", "));
}

/// Saved files repeat figures as numbers, all 0 until they are worked out. They count only where nothing is printed.
fn add_saved_numbers(entry: &mut Entry, monster: Element) {
    let is_set = |number: &str| !matches!(number, "" | "0");
    let ac = monster.text_at("FullAC");
    if is_set(&ac) {
        let printed = monster.text_at("AC").to_lowercase();
        set(entry, Field::Ac, &ac);
        if !has_number_after(&printed, "touch") {
            set(entry, Field::TouchAc, &monster.text_at("TouchAC"));
        }
        if !has_number_after(&printed, "footed") {
            set(entry, Field::FlatFootedAc, &monster.text_at("FlatFootedAC"));
        }
    }
    let bonus = monster.text_at("CMB_Numeric");
    let defense = monster.text_at("CMD_Numeric");
    if (is_set(&bonus) || is_set(&defense)) && monster.text_at("CMB").is_empty() {
        set(entry, Field::Cmb, &bonus);
    }
    if is_set(&defense) && monster.text_at("CMD").is_empty() {
        set(entry, Field::Cmd, &defense);
    }
}

fn has_number_after(text: &str, label: &str) -> bool {
    text.split_once(label)
        .is_some_and(|(_, rest)| rest.contains(char::is_numeric))
}
