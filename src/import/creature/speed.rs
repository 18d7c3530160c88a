//! A creature's speeds on land, in the air and up a wall, in the armor that it wears.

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

/// `speed` is the land speed. A creature that has none, such as a ghost or a shark, takes the first that is printed.
pub(super) fn read(creature: &mut Creature, notes: &mut Notes) {
    let Some(printed) = notes.entry.get(Field::Speed) else {
        notes.warn("speed is not printed, so it is 30 ft", Field::Speed, "");
        return;
    };
    // PDFs part the ligature in `fly`.
    let text = printed.to_lowercase().replace("f ly", "fly");
    let names = |mode: Mode| words(&text).any(|word| Mode::named(word) == Some(mode));
    creature.flies = names(Mode::Fly);
    let Some(figures) = figures(&text).filter(|figures| !figures.is_empty()) else {
        notes.warn(
            "speed could not be read, so it is 30 ft",
            Field::Speed,
            printed,
        );
        return;
    };
    let parts_of_ac = notes
        .entry
        .get(Field::Ac)
        .and_then(|ac| Some(ac.split_once('(')?.1));
    let is_armored = parts_of_ac.is_none_or(|parts| {
        has_word(parts, &ARMOR) || !has_word(parts, &["dex", "natural", "size"])
    });
    let armor_ends = in_armor(&text).filter(|_| is_armored).unwrap_or(0);
    // Speeds in armor repeat those before them, and are never higher.
    let speed = |mode: Mode| {
        let of_mode = || figures.iter().filter(|figure| figure.mode == mode);
        let slowest = of_mode()
            .filter(|figure| figure.at < armor_ends)
            .min_by_key(|figure| figure.speed);
        slowest.or(of_mode().next()).map(|figure| figure.speed)
    };
    creature.fly_speed = speed(Mode::Fly);
    creature.climb_speed = speed(Mode::Climb);
    creature.speed = speed(Mode::Land)
        .or(speed(figures[0].mode))
        .unwrap_or(creature.speed);
    if creature.flies && creature.fly_speed.is_none() {
        notes.warn(
            "fly speed could not be read, so it flies at its speed",
            Field::Speed,
            printed,
        );
    }
    if [Mode::Swim, Mode::Burrow]
        .into_iter()
        .any(|mode| names(mode) && figures[0].mode != mode)
    {
        notes
            .warnings
            .say("a swim or burrow speed is left out, unless it is printed first");
    }
}

/// Each speed: `30 ft.`, `fly speed: 60` or `Flight (60 feet, Poor)`. There are none if the first is no length.
fn figures(text: &str) -> Option<Vec<Figure>> {
    let mut figures: Vec<Figure> = Vec::new();
    let mut rest = text;
    while let Some(digit) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from) = rest.split_at(digit);
        rest = from;
        // The `+1` of magic armor is no speed.
        let speed = length(&mut rest).ok().filter(|_| !before.ends_with('+'));
        let printed = &from[..from.len() - rest.len()];
        let Some(speed) =
            speed.filter(|_| !(printed.ends_with(char::is_numeric) && may_be_unit(rest)))
        else {
            figures.first()?;
            rest = from.trim_start_matches(|c: char| c.is_ascii_digit());
            continue;
        };
        let caption = before
            .trim_end_matches([' ', ':', '('])
            .trim_end_matches("speed")
            .trim_end();
        let named = Mode::named(&caption[caption.trim_end_matches(char::is_alphabetic).len()..]);
        let is_converted = before.trim() == "(" && printed.contains(['q', 'm']);
        let is_land = |first: &Figure| first.mode == Mode::Land && speed < first.speed;
        let mode = match (named, figures.last()) {
            (Some(mode), _) => mode,
            (None, None) => words(before).find_map(Mode::named).unwrap_or(Mode::Land),
            // `(6 squares)` says the last one again.
            (None, Some(last)) if last.speed == speed && is_converted => continue,
            (None, Some(last)) if !is_land(&figures[0]) => last.mode,
            (None, Some(_)) => Mode::Land,
        };
        figures.push(Figure {
            at: text.len() - from.len(),
            mode,
            speed,
        });
    }
    Some(figures)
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

/// Where the first clause that speaks of wearing armor ends.
fn in_armor(text: &str) -> Option<usize> {
    let mut end = 0;
    text.split_inclusive([',', ';', '(', ')'])
        .find_map(|clause| {
            end += clause.len();
            (has_word(clause, &ARMOR)
                && !has_word(clause, &["without", "no", "out", "o", "before"]))
            .then_some(end)
        })
}
