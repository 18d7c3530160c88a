//! A creature's speeds on land, in the air and up a wall.

use super::entry::{Field, Notes};
use super::print::has_word;
use super::reach::leading_length;
use crate::encounter::Creature;
use crate::units::Length;

const FLYING: [&str; 2] = ["fly", "flight"];

/// `speed` is the land speed. A creature that has none, such as a ghost or a shark, takes the first that is printed.
pub(super) fn read(creature: &mut Creature, notes: &mut Notes) {
    let Some(printed) = notes.entry.get(Field::Speed) else {
        notes.warn("speed is not printed, so it is 30 ft", Field::Speed, "");
        return;
    };
    // PDFs part the ligature in `fly`.
    let text = printed.to_lowercase().replace("f ly", "fly");
    creature.flies = has_word(&text, &FLYING);
    creature.fly_speed = named(&text, &FLYING);
    creature.climb_speed = named(&text, &["climb"]);
    let first = leading_length(text.trim_start_matches(|c: char| c.is_alphabetic() || " .,-(".contains(c)));
    let Some((first, rest)) = first else {
        notes.warn("speed could not be read, so it is 30 ft", Field::Speed, printed);
        return;
    };
    let leads_with_another = has_word(&text[..text.len() - rest.len()], &["fly", "flight", "swim", "climb", "burrow"]);
    creature.speed = named(rest, &["land", "walk"]).filter(|_| leads_with_another).unwrap_or(first);
    if creature.flies && creature.fly_speed.is_none() {
        notes.warn("fly speed could not be read, so it flies at its speed", Field::Speed, printed);
    }
    if has_word(rest, &["swim", "burrow"]) {
        notes.warnings.say("a swim or burrow speed is left out, unless it is printed first");
    }
}

/// The first length that follows one of these words: `fly 60 ft.`, `fly speed: 60` or `Flight (60 feet, Poor)`.
fn named(text: &str, modes: &[&str]) -> Option<Length> {
    let is_word_start = |&(at, _): &(usize, &str)| !text[..at].ends_with(char::is_alphabetic);
    let mut found = modes.iter().flat_map(|mode| text.match_indices(mode)).filter(is_word_start);
    found.find_map(|(at, mode)| {
        let rest = text[at + mode.len()..].trim_start().trim_start_matches("speed");
        leading_length(rest.trim_start_matches([' ', ':', '('])).map(|(length, _)| length)
    })
}
