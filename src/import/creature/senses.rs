//! A creature's senses. Pathfinder lists them under Senses, and 3.5 among special qualities.

use super::entry::{Field, Notes};
use super::notation::{after_word, is_condition, items, words};
use super::reach::{distances, leading_length};
use crate::encounter::limits::DISTANCE;
use crate::rules::creature::Senses;
use crate::units::Length;

const USUAL_DARKVISION: Length = Length::feet(60);

pub(super) fn read(notes: &mut Notes) -> Senses {
    let mut senses = Senses::default();
    for field in [Field::Senses, Field::Qualities] {
        let list = notes
            .entry
            .text(field)
            .to_lowercase()
            .replace("dark vision", "darkvision");
        for item in items(&list) {
            let letters: String = words(item).collect();
            senses.low_light |= letters.contains("lowlight");
            senses.see_in_darkness |= letters.contains("seeindarkness");
            senses.see_invisible |=
                letters.contains("seeinvisib") || letters.contains("trueseeing");
            for (name, known) in [
                ("darkvision", &mut senses.darkvision),
                ("blindsense", &mut senses.blindsense),
                ("blindsight", &mut senses.blindsight),
                ("tremorsense", &mut senses.tremorsense),
            ] {
                *known = known.or_else(|| range(name, item, field, notes));
            }
        }
    }
    senses
}

/// How far a sense goes, if the item of a list names it: `blindsight 30 ft.`, `Blindsight (30 feet)` or `30-ft. blindsight`.
fn range(sense: &str, item: &str, field: Field, notes: &mut Notes) -> Option<Length> {
    let rest = after_word(item, sense)?;
    let printed = match leading_length(rest.trim_start_matches([' ', '(', ':'])) {
        Some((range, _)) => Some(range),
        None => distances(item).first().map(|&(range, _)| range),
    };
    let Some(range) = printed else {
        if sense == "darkvision" {
            notes.warn(
                "darkvision with no printed range is taken as 60 ft",
                field,
                "",
            );
            return Some(USUAL_DARKVISION);
        }
        notes.warn("a sense with no printed range is left out", field, item);
        return None;
    };
    let remark = rest.split_once('(').map_or("", |(_, remark)| remark);
    if is_condition(remark) || remark.contains("only") {
        notes.warn("a limit on a sense is not applied", field, item);
    }
    Some(range.min(DISTANCE))
}
