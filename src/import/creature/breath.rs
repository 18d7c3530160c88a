//! A breath weapon, as an area.

use super::entry::{Field, Notes};
use super::notation::{after_word, length, words};
use crate::encounter::AreaAttack;
use crate::encounter::limits::REACH;
use crate::rules::AreaShape;
use crate::units::Length;

const MOST: usize = 4;

/// Each cone or line that a breath weapon's brackets give a size for, as in `40-ft. cone` or `line of acid, 60 feet`.
pub(super) fn read(notes: &mut Notes<'_>) -> Vec<AreaAttack> {
    let entry = notes.entry;
    let Some(rest) = entry
        .get(Field::SpecialAttacks)
        .and_then(|it| after_word(it, "breath weapon"))
    else {
        return Vec::new();
    };
    let inside = rest
        .trim_start()
        .strip_prefix('(')
        .and_then(|it| it.split(')').next())
        .unwrap_or_default();
    let shape = |word: &str| {
        word.parse()
            .ok()
            .filter(|shape: &AreaShape| shape.is_aimed())
    };
    let sizes = sizes(inside);
    let shapes: Vec<AreaShape> = words(inside).filter_map(shape).collect();
    if shapes.is_empty() || shapes.len() != sizes.len() {
        notes.warn(
            "a breath weapon with no size and shape in its brackets gives no area",
            Field::SpecialAttacks,
            inside,
        );
        return Vec::new();
    }
    shapes
        .into_iter()
        .zip(sizes)
        .take(MOST)
        .map(|(shape, feet)| AreaAttack::new("breath", shape, feet))
        .collect()
}

/// The lengths that have a unit, unlike a DC or the dice.
fn sizes(text: &str) -> Vec<Length> {
    let starts = text
        .char_indices()
        .filter(|&(at, it)| it.is_ascii_digit() && !text[..at].ends_with(char::is_alphanumeric));
    let sized = |(at, _)| {
        let mut rest = &text[at..];
        length(&mut rest)
            .ok()
            .filter(|_| text[at..text.len() - rest.len()].contains(char::is_alphabetic))
    };
    starts
        .filter_map(sized)
        .filter(|size| (Length::SQUARE..=REACH).contains(size))
        .collect()
}
