//! Combat Manager's XML: its bestiaries, and the monsters, parties and combats that it saves.

use super::convert::Converter;
use super::entry::{Entry, Field, MONSTERS, PARTY};
use super::print::plain;
use crate::error::Error;
use crate::import::roster::Roster;
use crate::import::xml::Element;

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
    root: &Element,
    path: &str,
    roster: &mut Roster,
) -> Result<(), Error> {
    let converter = Converter::new();
    for creature in root.all(path) {
        let mut entry = Entry::new(creature.place());
        // A character has a name of its own, and a monster inside it for its figures.
        entry.set(Field::Name, &plain(creature.text_at("Name")), None);
        entry.side = creature
            .text_at("IsMonster")
            .parse()
            .ok()
            .map(|is_monster| if is_monster { MONSTERS } else { PARTY });
        fill(
            &mut entry,
            creature.all("Monster").first().unwrap_or(&creature),
        );
        converter.add(&entry, roster)?;
    }
    Ok(())
}

fn fill(entry: &mut Entry, monster: &Element) {
    let text = |name: &str| monster.text_at(name);
    let mut set = |field: Field, text: &str| entry.set(field, &plain(text), None);
    for (name, field) in PRINTED {
        set(field, text(name));
    }
    set(
        Field::Speed,
        [text("Speed"), text("Speed_Mod")]
            .join(", ")
            .trim_matches([',', ' ']),
    );
    let feats: Vec<&str> = monster
        .all("FeatsList/string")
        .iter()
        .map(|feat| feat.text.as_str())
        .collect();
    set(Field::Feats, &feats.join(", "));

    // Saved files repeat figures as numbers, all 0 until they are worked out. They count only where nothing is printed.
    let is_set = |name: &str| !matches!(text(name), "" | "0");
    let has_armor = is_set("FullAC");
    let has_maneuvers = is_set("CMB_Numeric") || is_set("CMD_Numeric");
    let armor = text("AC").to_lowercase();
    let lacks = |label: &str| {
        armor
            .split_once(label)
            .is_none_or(|(_, rest)| !rest.contains(char::is_numeric))
    };
    for (name, field, counts) in [
        ("FullAC", Field::Ac, has_armor),
        ("TouchAC", Field::TouchAc, has_armor && lacks("touch")),
        (
            "FlatFootedAC",
            Field::FlatFootedAc,
            has_armor && lacks("footed"),
        ),
        (
            "CMB_Numeric",
            Field::Cmb,
            has_maneuvers && text("CMB").is_empty(),
        ),
        (
            "CMD_Numeric",
            Field::Cmd,
            is_set("CMD_Numeric") && text("CMD").is_empty(),
        ),
    ] {
        if counts {
            set(field, text(name));
        }
    }
}
