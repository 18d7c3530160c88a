//! What the headings of a table mean.

use super::entry::Field;
use super::markup::plain;
use super::notation::words;
use crate::units::Unit;

/// What a heading says that its column holds, and the unit of the column's bare numbers.
pub(super) type Column = (Field, &'static str);

pub(super) const LONGEST_HEADING: usize = 99;

pub(super) fn column(heading: &str) -> Option<Column> {
    if heading.is_empty() || heading.len() > LONGEST_HEADING || heading.contains(['{', '"']) {
        return None;
    }
    let heading = plain(heading).to_lowercase();
    let mut name = String::new();
    let mut unit = "";
    for word in words(&heading) {
        match Unit::named(word) {
            Some(Unit::Metre) => unit = " m",
            Some(Unit::Square) => unit = " sq",
            Some(Unit::Foot) => {}
            _ if ["in", "and", "s"].contains(&word) => {}
            _ => name += word,
        }
    }
    let field = match name.as_str() {
        "name" | "creature" | "monster" | "creaturename" | "monstername" => Field::Name,
        "size" | "sizetype" | "sizecategory" | "creaturesize" => Field::Size,
        "type" | "creaturetype" => Field::Type,
        "subtype" | "subtypes" | "descriptor" => Field::Subtype,
        "shape" | "talllong" => Field::Shape,
        "space" => Field::Space,
        "reach" | "naturalreach" => Field::Reach,
        "spacereach" | "facereach" => Field::SpaceAndReach,
        "speed" | "spd" | "speeds" | "movement" => Field::Speed,
        "ac" | "armorclass" | "armourclass" => Field::Ac,
        "touch" | "touchac" | "actouch" => Field::TouchAc,
        "flatfooted" | "flatfootedac" | "acflatfooted" | "ff" | "ffac" => Field::FlatFootedAc,
        "cmb" | "combatmaneuverbonus" => Field::Cmb,
        "cmd" | "combatmaneuverdefense" => Field::Cmd,
        "abilities" | "abilityscores" => Field::Abilities,
        "dex" | "dexterity" => Field::Dex,
        "dexmod" | "dexmodifier" | "dexteritymod" | "dexteritymodifier" => Field::DexModifier,
        "feats" => Field::Feats,
        "senses" => Field::Senses,
        "aura" | "auras" => Field::Aura,
        "defensiveabilities" => Field::Defenses,
        "immune" | "immunities" => Field::Immune,
        "specialattacks" => Field::SpecialAttacks,
        "grapple" | "grp" | "grapplebonus" | "baseattackgrapple" | "baseatkgrapple"
        | "baseatkgrp" | "babgrapple" | "babgrp" => Field::Grapple,
        "dr" | "damagereduction" => Field::Dr,
        "specialqualities" => Field::Qualities,
        "" if heading.trim() == "sq" => return Some((Field::Qualities, "")),
        "melee" | "meleeattack" | "meleeattacks" => Field::Melee,
        "attack" | "attacks" | "atk" => Field::Attack,
        "fullattack" | "fullatk" => Field::FullAttack,
        "ranged" | "rangedattack" | "rangedattacks" => Field::Ranged,
        _ => return None,
    };
    Some((field, unit))
}

/// A cell with its column's unit after each number that has none.
pub(super) fn with_unit(cell: &str, (field, unit): Column) -> String {
    // A spreadsheet may write 15 as `1.5E+01`.
    let number = cell
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|_| cell.contains(['e', 'E']));
    let number = number
        .filter(|_| field != Field::Name)
        .map(|number| number.to_string());
    let cell = number.as_deref().unwrap_or(cell);
    let slash_parts = field == Field::SpaceAndReach && cell.matches('/').count() == 1;
    let mut text = String::new();
    for (at, mark) in cell.char_indices() {
        text.push(mark);
        if unit.is_empty() || !mark.is_ascii_digit() || cell[..at].ends_with('+') {
            continue;
        }
        let rest = &cell[at + 1..];
        let more = rest
            .strip_prefix(|c| matches!(c, '.' | ',' | '-') || (c == '/' && !slash_parts))
            .unwrap_or(rest);
        let word = rest
            .trim_start()
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let has_unit = rest.starts_with('\'') || (word != "in" && Unit::named(&word).is_some());
        if !more.starts_with(char::is_numeric) && !has_unit {
            text += unit;
        }
    }
    text
}
