//! The areas that a creature fills: its breath, its aura, its gaze, and any other ability with a size and a shape.

use super::attack_line::PrintedAttack;
use super::entry::{Field, Notes};
use super::notation::{has_word, items, one_line, without_source, words};
use super::printed_attacks::LONGEST_NAME;
use super::reach::distances;
use crate::encounter::AreaAttack;
use crate::encounter::limits::{PER_CREATURE, REACH};
use crate::rules::AreaShape;
use crate::units::Length;

const TYPICAL_GAZE: Length = Length::feet(30);

/// Adds the areas among special attacks and auras.
pub(super) fn read(areas: &mut Vec<AreaAttack>, notes: &mut Notes) {
    for field in [Field::SpecialAttacks, Field::Aura] {
        for item in items(notes.entry.text(field)) {
            let found = of_ability(item, field, notes);
            add(areas, found);
        }
    }
}

/// Adds those that are not known, as far as there is room.
pub(super) fn add(areas: &mut Vec<AreaAttack>, found: Vec<AreaAttack>) {
    for area in found {
        if areas.len() < PER_CREATURE && !areas.contains(&area) {
            areas.push(area);
        }
    }
}

/// What is printed among the attacks is an area if it has a size and a shape, as `spit acid (30-ft. line)` does.
pub(super) fn of_attack(printed: &PrintedAttack) -> Vec<AreaAttack> {
    shaped(&name(&printed.name), &printed.text.to_lowercase())
}

fn of_ability(item: &str, field: Field, notes: &mut Notes) -> Vec<AreaAttack> {
    let text = item.to_lowercase();
    let name = name(item);
    if name.is_empty() {
        return Vec::new();
    }
    let shaped = shaped(&name, &text);
    if !shaped.is_empty() {
        return shaped;
    }
    let is_gaze = has_word(&name, &["gaze"]);
    if !(is_gaze || field == Field::Aura || has_word(&name, &["aura", "presence"])) {
        if name == "breath" {
            notes.warn(
                "a breath weapon with no size and shape in its brackets gives no area",
                field,
                item,
            );
        }
        return Vec::new();
    }
    let radius = match distances(&text).first() {
        Some(&(radius, _)) if is_in_limits(radius) => radius,
        None if is_gaze => {
            notes.warn(
                "a gaze with no printed range is taken as 30 ft, the typical one",
                field,
                item,
            );
            TYPICAL_GAZE
        }
        _ => {
            notes.warn(
                &format!("an aura with no printed radius, or one past {REACH}, gives no area"),
                field,
                item,
            );
            return Vec::new();
        }
    };
    vec![AreaAttack::new(name, AreaShape::Burst, radius)]
}

/// What stands before the brackets and the figures.
fn name(item: &str) -> String {
    let head = item
        .split(|c: char| c == '(' || c.is_numeric())
        .next()
        .unwrap_or_default();
    let name =
        without_source(one_line(head).trim_matches([' ', ':', '+', '-', '.'])).to_lowercase();
    if name.contains("breath weapon") || name == "br. weapon" {
        return "breath".to_owned();
    }
    name.chars().take(LONGEST_NAME).collect()
}

/// Each size that has a shape, as in `40-ft. cone or 80-ft. line` and `line of acid, 60 feet`.
fn shaped(name: &str, text: &str) -> Vec<AreaAttack> {
    let text = text
        .replace("line of sight", "")
        .replace("line of effect", "");
    let sizes = distances(&text);
    let mut shapes: Vec<Option<AreaShape>> =
        sizes.iter().map(|(_, rest)| leading_shape(rest)).collect();
    if shapes.iter().all(Option::is_none) {
        shapes = words(&text).filter_map(shape).map(Some).collect();
    }
    if shapes.len() != sizes.len() || name.is_empty() {
        return Vec::new();
    }
    let mut areas = Vec::new();
    for ((size, _), shape) in sizes.into_iter().zip(shapes) {
        if let Some(shape) = shape.filter(|_| is_in_limits(size)) {
            areas.push(AreaAttack::new(name, shape, size));
        }
    }
    areas
}

/// The shape that follows a size. In `-radius spread` it is the second word.
fn leading_shape(text: &str) -> Option<AreaShape> {
    let clause = text.split([',', ';', '(', ')']).next()?;
    let measures = words(clause).skip_while(|word| *word == "long");
    measures.map_while(shape).last()
}

fn shape(word: &str) -> Option<AreaShape> {
    match word {
        "radius" | "emanation" => Some(AreaShape::Burst),
        _ => AreaShape::ALL
            .iter()
            .copied()
            .find(|shape| shape.word() == word),
    }
}

fn is_in_limits(size: Length) -> bool {
    (Length::SQUARE..=REACH).contains(&size)
}
