//! What is printed in an attack's brackets: `2d6+10/19-20 plus 1d6 fire and grab`.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::alt;

use super::notation::{bracket, dice, has_word, words};
use super::range;
use super::reach::distances;
use crate::units::Damage;
use crate::units::damage_type::{ENERGY, PHYSICAL};

/// Words that leave dice as plain hit point damage, as the physical types do.
const PLAIN: [&str; 5] = ["damage", "points", "of", "nonlethal", "x"];
/// Words that make dice something other than the hit points lost to the blow.
const NOT_HIT_POINTS: [&str; 19] = [
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
    "drain",
    "bleed",
    "level",
    "levels",
    "round",
    "rounds",
    "ability",
];

#[derive(Default)]
pub(super) struct PrintedDamage {
    pub damage: Option<Damage>,
    /// It also does something that is not hit point damage, such as poison or ability drain.
    pub has_rider: bool,
    /// A hit lets it start a grapple.
    pub grabs: bool,
    /// A hit lets it trip.
    pub trips: bool,
    /// Some dice in it were not understood.
    pub has_rest: bool,
}

pub(super) fn read(text: &str) -> PrintedDamage {
    let mut printed = PrintedDamage::default();
    let mut parts = Vec::new();
    // PCGen says how the weapon is held: `(two handed) 1d12+4`.
    let mut after_remark = text.trim_start();
    let text = if bracket(&mut after_remark).is_ok() && !after_remark.is_empty() {
        after_remark
    } else {
        text
    };
    let text = text
        .to_lowercase()
        .replace(" plus ", ",+")
        .replace(" and ", ",+")
        .replace(" or ", ",or ");
    let terms = text.split([',', ';']).filter(|term| !is_a_measure(term));
    for (index, term) in terms.flat_map(added_dice).enumerate() {
        let is_added = term.starts_with('+');
        let mut rest = term.trim_start_matches([' ', '+']);
        printed.grabs |= has_word(rest, &["grab"]);
        // Without `plus`, it may be only the weapon's quality of that name.
        printed.trips |= has_word(rest, &["trip"]) && (index == 0 || text.contains(",+"));
        if matches!(rest.trim_end(), "grab" | "trip") || range::remark(rest).is_some() {
            continue;
        }
        let Ok(amount) =
            alt((dice, digit1::<_, winnow::error::ContextError>)).parse_next(&mut rest)
        else {
            let has_dice = rest.split(' ').any(|mut word| dice(&mut word).is_ok());
            printed.has_rest |= has_dice && !has_word(rest, &NOT_HIT_POINTS);
            printed.has_rider |= !rest.is_empty();
            continue;
        };
        let amount = amount.replace(' ', "");
        let energy: Vec<&str> = words(rest)
            .take_while(|word| *word != "on")
            .filter(|it| ENERGY.contains(it))
            .collect();
        let is_plain = words(rest).all(|word| PLAIN.contains(&word) || PHYSICAL.contains(&word));
        if has_word(rest, &NOT_HIT_POINTS) {
            printed.has_rider = true;
        } else if !energy.is_empty() && !has_word(rest, &["vs", "against", "on"]) {
            parts.push(format!("{amount} {}", energy.join(" ")));
        } else if index == 0 || (is_added && is_plain) {
            printed.has_rider |= !is_plain;
            printed.has_rest |= rest.trim_start().starts_with(['+', '-']);
            parts.push(amount);
        } else if !is_plain {
            printed.has_rest = true;
        }
        // What is left is the off-hand damage of a pair of weapons, which is a second attack of the same kind.
    }
    if !parts.is_empty() {
        printed.damage = parts.join(" + ").parse().ok();
        printed.has_rest |= printed.damage.is_none();
    }
    printed
}

/// Such as `30-ft. line`, whose number is no damage.
fn is_a_measure(term: &str) -> bool {
    let start = term.trim_start_matches([' ', '+']);
    let has_dice = term
        .split([' ', '+'])
        .any(|mut word| dice(&mut word).is_ok());
    start.starts_with(char::is_numeric) && !has_dice && !distances(term).is_empty()
}

/// Parts `1d8+2+1d6 fire` before each sign that adds dice.
fn added_dice(term: &str) -> Vec<&str> {
    let adds_dice = |&at: &usize| at > 0 && dice(&mut term[at + 1..].trim_start()).is_ok();
    let mut starts: Vec<usize> = term
        .match_indices('+')
        .map(|(at, _)| at)
        .filter(adds_dice)
        .collect();
    starts.insert(0, 0);
    starts.push(term.len());
    starts
        .windows(2)
        .map(|ends| &term[ends[0]..ends[1]])
        .collect()
}
