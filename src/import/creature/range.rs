//! How far a ranged attack goes: what is printed of that, or else its weapon's own.

use super::attack_line::PrintedAttack;
use super::entry::{Field, Notes};
use super::notation::{after_word, has_word, words};
use super::reach::leading_length;
use super::weapons::{TypicalWeapon, singular_words};
use crate::encounter::Attack;
use crate::units::Length;

const INCREMENT: [&str; 3] = ["increment", "increments", "inc"];

/// The length in a remark such as `range 30 ft.` or `30-ft. range increment`.
pub(super) fn remark(text: &str) -> Option<Length> {
    let digit = text.find(|c: char| c.is_ascii_digit())?;
    let (length, rest) = leading_length(&text[digit..])?;
    let is_range = |word| has_word(word, &["range"]) || has_word(word, &INCREMENT);
    let mut others = words(&text[..digit]).chain(words(rest)).peekable();
    (others.peek().is_some() && others.all(is_range) && length >= Length::feet(1)).then_some(length)
}

pub(super) fn read(attack: &mut Attack, printed: &PrintedAttack, field: Field, notes: &mut Notes) {
    // An `acid dart` that is rolled against touch AC is no dart.
    let weapon =
        TypicalWeapon::named(&attack.name).filter(|weapon| weapon.is_net() || !attack.touch);
    let weapon = weapon.filter(|weapon| weapon.is_missile());
    if let Some(weapon) = weapon {
        weapon.mark_ranged(attack);
    }
    if singular_words(&attack.name)
        .last()
        .is_some_and(|last| last == "rock")
        && let Some(rest) = notes
            .entry
            .get(Field::SpecialAttacks)
            .and_then(|it| after_word(it, "rock throwing"))
    {
        let increment =
            leading_length(rest.trim_start_matches([' ', '('])).map(|(length, _)| length);
        attack.thrown = true;
        attack.range_increment = increment.filter(|&it| it >= Length::feet(1));
    }
    let mut remarks = printed
        .text
        .split(['(', ')', ',', ';'])
        .filter(|_| attack.ranged);
    if let Some((text, length)) = remarks.find_map(|text| Some((text, remark(text)?))) {
        // A weapon's range is its increment, but that of a ray or a spine may be as far as it goes.
        if weapon.is_some() || attack.thrown || has_word(text, &INCREMENT) {
            attack.range_increment = Some(length);
        } else {
            notes.warn(
                "a range that may be no increment is not applied",
                field,
                printed.text,
            );
        }
    }
}
