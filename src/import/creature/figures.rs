//! Armor Class in its three forms, the Dexterity modifier, and the figure that a printed value starts with.

use super::entry::{Field, Notes};
use super::notation::{after, after_word, integer, is_blank, without_brackets};
use crate::encounter::Creature;

/// The figure that a value starts with. What follows it holds only in special cases.
pub(super) fn number(field: Field, called: &str, notes: &mut Notes) -> Option<i32> {
    let text = notes.entry.get(field)?;
    let figure = text.split(['(', ';']).next().unwrap_or_default();
    let figure = if field == Field::Grapple {
        figure.rsplit('/').next()?
    } else {
        figure
    }
    .trim();
    leading(
        after(figure, called).unwrap_or(figure),
        field,
        called,
        notes,
    )
}

/// The number that starts `figure`, a piece of `field`. A dash says that there is none.
fn leading(figure: &str, field: Field, called: &str, notes: &mut Notes) -> Option<i32> {
    let figure = figure.trim_start_matches([' ', ':']);
    // A spreadsheet may write 20 as `20.0` or `2,0E+01`.
    let number = match figure.replace(',', ".").parse::<f64>() {
        Ok(number) => number.to_string().parse::<i16>().ok().map(i32::from),
        Err(_) => integer(&mut &*figure).ok(),
    };
    let figure = figure.split([',', '(', ';']).next().unwrap_or_default();
    if number.is_none() && !is_blank(figure) {
        notes.warn(
            &format!("{called} could not be read, and is left out"),
            field,
            notes.entry.get(field)?,
        );
    }
    number
}

pub(super) fn read_armor(creature: &mut Creature, size_modifier: i32, notes: &mut Notes) {
    let line = notes.entry.text(Field::Ac).to_lowercase();
    // Brackets mostly hold the parts of AC, so a figure outside them comes first.
    let texts = [without_brackets(&line), line];
    let mut lesser = |field: Field, called: &str, labels: &[&str]| {
        if notes.entry.get(field).is_some() {
            return number(field, called, notes);
        }
        let rest = texts
            .iter()
            .find_map(|text| labels.iter().find_map(|label| after_word(text, label)))?
            .trim_start();
        leading(after(rest, "ac").unwrap_or(rest), Field::Ac, called, notes)
    };
    let touch = lesser(Field::TouchAc, "touch AC", &["touch"]);
    let flat_footed = lesser(
        Field::FlatFootedAc,
        "flat-footed AC",
        &["footed", "flatfooted", "flat", "ff"],
    );
    [
        creature.ac_before_size,
        creature.touch_ac_before_size,
        creature.flat_footed_ac_before_size,
    ] = [number(Field::Ac, "AC", notes), touch, flat_footed]
        .map(|ac| ac.map(|ac| ac - size_modifier));
}

/// The `+2 Dex` among the parts of AC is not used, since armor may have capped it.
pub(super) fn dex_modifier(notes: &mut Notes) -> Option<i32> {
    if notes.entry.get(Field::DexModifier).is_some() {
        return number(Field::DexModifier, "Dexterity", notes);
    }
    let among_scores = notes
        .entry
        .get(Field::Abilities)
        .and_then(|scores| after_word(scores, "dex"));
    let (field, text) = match among_scores {
        Some(text) => (Field::Abilities, text),
        None => (Field::Dex, notes.entry.get(Field::Dex)?),
    };
    let text = text.trim_start_matches([' ', ':']);
    // In `12/16` the second score is with spells and items, as the block's other figures are.
    let text = match text.split_once('/') {
        Some((base, modified)) if base.parse::<u16>().is_ok() => modified,
        _ => text,
    };
    if text.starts_with('-') && !text[1..].starts_with(char::is_numeric) {
        return None;
    }
    let figure = leading(text, field, "Dexterity", notes)?;
    // A score has no sign.
    Some(if text.starts_with(['+', '-']) {
        figure
    } else {
        figure / 2 - 5
    })
}
