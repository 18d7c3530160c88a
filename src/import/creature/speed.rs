//! A creature's speeds in each way that it moves, in the armor that it wears.

use super::entry::{Field, Notes};
use super::notation::{has_word, is_condition, length, words};
use crate::encounter::Creature;
use crate::units::Length;

#[rustfmt::skip]
const ARMOR: [&str; 16] = [
    "armor", "armour", "armored", "armoured", "banded", "barding", "breastplate", "chain", "chainmail", "fullplate", "hide",
    "leather", "mail", "plate", "scale", "splint",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Land,
    Fly,
    Climb,
    Swim,
    Burrow,
}

impl Mode {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "land" | "walk" | "walking" => Self::Land,
            "fly" | "flight" | "flying" => Self::Fly,
            "climb" | "climbing" => Self::Climb,
            "swim" | "swimming" => Self::Swim,
            "burrow" | "burrowing" => Self::Burrow,
            _ => return None,
        })
    }
}

struct Figure {
    at: usize,
    mode: Mode,
    speed: Length,
}

/// `speed` is the land speed. A ghost, which has none, takes the first that is printed, and a shark takes 0.
pub(super) fn read(creature: &mut Creature, notes: &mut Notes) {
    let Some(printed) = notes.entry.get(Field::Speed) else {
        notes.warn("speed is not printed, so it is 30 ft", Field::Speed, "");
        return;
    };
    let text = printed.to_lowercase();
    let names = |mode: Mode| words(&text).any(|word| Mode::named(word) == Some(mode));
    creature.flies = names(Mode::Fly);
    let figures = figures(&text);
    if figures.is_empty() {
        notes.warn(
            "speed could not be read, so it is 30 ft",
            Field::Speed,
            printed,
        );
        return;
    }
    let armor_ends = if wears_armor(notes.entry.text(Field::Ac)) {
        armor_ends(&text)
    } else {
        0
    };
    let speed = |mode: Mode| speed_of(mode, &figures, armor_ends);
    creature.fly_speed = speed(Mode::Fly);
    creature.climb_speed = speed(Mode::Climb);
    creature.swim_speed = speed(Mode::Swim);
    creature.burrow_speed = speed(Mode::Burrow);
    let first_ashore = figures.iter().find(|figure| figure.mode != Mode::Swim);
    let otherwise = first_ashore.and_then(|figure| speed(figure.mode));
    creature.speed = speed(Mode::Land).or(otherwise).unwrap_or(Length::ZERO);
    if creature.flies && creature.fly_speed.is_none() {
        notes.warn(
            "fly speed could not be read, so it flies at its speed",
            Field::Speed,
            printed,
        );
    }
    if [Mode::Swim, Mode::Burrow]
        .into_iter()
        .any(|mode| names(mode) && speed(mode).is_none())
    {
        notes.warn(
            "a swim or burrow speed could not be read, and is left out",
            Field::Speed,
            printed,
        );
    }
}

/// It does unless AC lists its parts and none is armor.
fn wears_armor(ac: &str) -> bool {
    let parts = ac.split_once('(').map_or("", |(_, parts)| parts);
    has_word(parts, &ARMOR) || !has_word(parts, &["dex", "natural", "size"])
}

/// Speeds in armor repeat those before them, and are never higher.
fn speed_of(mode: Mode, figures: &[Figure], armor_ends: usize) -> Option<Length> {
    let mut of_mode = figures.iter().filter(|figure| figure.mode == mode);
    let first = of_mode.next()?.speed;
    let in_armor = of_mode.filter(|figure| figure.at < armor_ends);
    Some(in_armor.map(|figure| figure.speed).fold(first, Length::min))
}

/// Each speed: `30 ft.`, `fly speed: 60` or `Flight (60 feet, Poor)`. There are none if the first is no length.
fn figures(text: &str) -> Vec<Figure> {
    let mut figures: Vec<Figure> = Vec::new();
    let mut rest = text;
    while let Some(digit) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from) = rest.split_at(digit);
        // The `+1` of magic armor is no speed.
        let Some((speed, after)) = leading_speed(from).filter(|_| !before.ends_with('+')) else {
            if figures.is_empty() {
                break;
            }
            rest = from.trim_start_matches(|c: char| c.is_ascii_digit());
            continue;
        };
        rest = after;
        let is_converted =
            before.trim() == "(" && from[..from.len() - after.len()].contains(['q', 'm']);
        let mode = match (named_last(before), figures.last()) {
            (Some(mode), _) => mode,
            (None, None) => words(before).find_map(Mode::named).unwrap_or(Mode::Land),
            // `(6 squares)` says the last one again.
            (None, Some(last)) if last.speed == speed && is_converted => continue,
            (None, Some(last)) => repeated_mode(speed, last, &figures),
        };
        let at = text.len() - from.len();
        figures.push(Figure { at, mode, speed });
    }
    figures
}

/// The speed that a text starts with, and what follows it.
fn leading_speed(text: &str) -> Option<(Length, &str)> {
    let mut rest = text;
    let speed = length(&mut rest).ok()?;
    let is_bare = text[..text.len() - rest.len()].ends_with(char::is_numeric);
    if is_bare && may_be_unit(rest) {
        return None;
    }
    Some((speed, rest))
}

/// The mode that a text ends by naming. A remark may follow it, as in `burrow (ice only)`.
fn named_last(text: &str) -> Option<Mode> {
    let text = match text
        .trim_end()
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once('('))
    {
        Some((before_remark, _)) => before_remark,
        None => text,
    };
    let caption = text
        .trim_end_matches([' ', ':', '('])
        .trim_end_matches("speed")
        .trim_end();
    Mode::named(caption.rsplit(|c: char| !c.is_alphabetic()).next()?)
}

/// A speed with no name says either the `last` one again or the land speed, as in `60 ft., fly 80 ft. (50 ft. in
/// armor)`. It is the one of which it is nearer the share that armor leaves.
fn repeated_mode(speed: Length, last: &Figure, figures: &[Figure]) -> Mode {
    const SHARE_IN_ARMOR: f64 = 0.7;
    let mut on_land = figures.iter().filter(|figure| figure.mode == Mode::Land);
    let (Some(land), None) = (on_land.next(), on_land.next()) else {
        return last.mode;
    };
    let misfit = |whole: &Figure| (speed.as_feet() / whole.speed.as_feet() - SHARE_IN_ARMOR).abs();
    if speed < land.speed && misfit(land) <= misfit(last) {
        Mode::Land
    } else {
        last.mode
    }
}

/// Whether the word after a bare number may be a unit that is not known.
fn may_be_unit(rest: &str) -> bool {
    let word = rest
        .trim_start()
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    let is_link =
        is_condition(word) || has_word(word, &["and", "or", "with", "w", "base", "speed"]);
    !(word.is_empty() || is_link || has_word(word, &ARMOR) || Mode::named(word).is_some())
}

/// Where the last clause that speaks of wearing armor ends, or 0.
fn armor_ends(text: &str) -> usize {
    let mut end = 0;
    let mut armor_ends = 0;
    for clause in text.split_inclusive([',', ';', '(', ')']) {
        end += clause.len();
        if has_word(clause, &ARMOR) && !has_word(clause, &["without", "no", "out", "o", "before"]) {
            armor_ends = end;
        }
    }
    armor_ends
}
