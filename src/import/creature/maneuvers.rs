//! CMB and CMD, with their figures for single maneuvers: `17 (21 vs. bull rush or overrun, can't be tripped)`.

use std::collections::BTreeMap;

use super::entry::{Field, Notes};
use super::figures::number;
use super::notation::{integer, words};
use crate::encounter::Creature;
use crate::units::Size;

/// 3.5's size modifier to grapple, for each size from Medium.
const GRAPPLE_STEP: i32 = 4;

/// Each maneuver, with the ways in which it is printed, less their spaces.
const MANEUVERS: [(&str, &[&str]); 10] = [
    (
        "bull rush",
        &["bullrush", "bullrushes", "bullrushing", "bullrushed"],
    ),
    ("dirty trick", &["dirtytrick", "dirtytricks"]),
    ("disarm", &["disarm", "disarms", "disarming", "disarmed"]),
    ("drag", &["drag", "dragging", "dragged"]),
    (
        "grapple",
        &["grapple", "grapples", "grappling", "grappled", "grab"],
    ),
    ("overrun", &["overrun", "overruns", "overrunning"]),
    (
        "reposition",
        &["reposition", "repositioning", "repositioned"],
    ),
    ("steal", &["steal", "stealing"]),
    ("sunder", &["sunder", "sundering", "sundered"]),
    ("trip", &["trip", "trips", "tripping", "tripped"]),
];
/// Words that make a figure no less general.
const FILLERS: [&str; 12] = [
    "vs",
    "v",
    "versus",
    "against",
    "to",
    "on",
    "for",
    "with",
    "when",
    "attempts",
    "checks",
    "maneuvers",
];
const DENIALS: [&str; 4] = ["can't be", "cannot be", "can not be", "immune to"];

/// Returns whether the creature's CMD says that it cannot be tripped.
pub(super) fn read(creature: &mut Creature, size_modifier: i32, notes: &mut Notes) -> bool {
    let cmb = number(Field::Cmb, "CMB", notes);
    let cmd = number(Field::Cmd, "CMD", notes);
    let grapple = number(Field::Grapple, "grapple", notes);
    let grapple = grapple.map(|it| it - GRAPPLE_STEP * creature.size.above(Size::Medium));
    creature.maneuver_before_size = cmb.map(|cmb| cmb - size_modifier).or(grapple);
    creature.maneuver_defense_before_size = cmd.map(|cmd| cmd - size_modifier);
    creature.maneuver_bonus = exceptions(Field::Cmb, cmb, notes).bonuses;
    let defense = exceptions(Field::Cmd, cmd, notes);
    creature.maneuver_defense_bonus = defense.bonuses;
    defense.is_untrippable
}

#[derive(Default)]
struct Exceptions {
    bonuses: BTreeMap<String, i32>,
    is_untrippable: bool,
}

fn exceptions(field: Field, base: Option<i32>, notes: &mut Notes) -> Exceptions {
    let mut found = Exceptions::default();
    let printed = notes.entry.get(field).unwrap_or_default();
    let text = printed.to_lowercase();
    let remarks = text.trim_start_matches(|c: char| c.is_numeric() || "+- ".contains(c));
    for clause in remarks.split(['(', ')', ';']).flat_map(clauses) {
        let denied = DENIALS
            .iter()
            .find_map(|denial| clause.strip_prefix(denial));
        let named = maneuvers(denied.unwrap_or(&clause));
        let is_applied = match (named, bonus(&clause, field, base)) {
            (Some(named), _) if denied.is_some() => {
                found.is_untrippable |= named.contains(&"trip");
                named == ["trip"]
            }
            (Some(named), Some(bonus)) => {
                found.bonuses.extend(
                    named
                        .into_iter()
                        .filter(|_| bonus != 0)
                        .map(|name| (name.to_owned(), bonus)),
                );
                true
            }
            _ => false,
        };
        if !is_applied
            && (denied.is_some() || (base.is_some() && clause.contains(char::is_numeric)))
        {
            notes.warn("a remark on CMB or CMD is not applied", field, &clause);
        }
    }
    found
}

/// Each figure or denial, with the list of maneuvers that follows it, parted by commas.
fn clauses(remark: &str) -> Vec<String> {
    let mut clauses: Vec<String> = Vec::new();
    let remark = remark.replace(" and ", ",").replace(" or ", ",");
    for item in remark
        .split([',', '/', '&'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        let opens = item.contains(char::is_numeric)
            || DENIALS.iter().any(|denial| item.starts_with(denial));
        match clauses.last_mut() {
            Some(last) if !opens => last.extend([", ", item]),
            _ => clauses.push(item.to_owned()),
        }
    }
    clauses
}

/// The maneuvers of a list, unless it holds anything else, such as the condition in `grapple when attached`.
fn maneuvers(list: &str) -> Option<Vec<&'static str>> {
    let named = |item: &str| {
        let letters: String = words(item).filter(|word| !FILLERS.contains(word)).collect();
        MANEUVERS
            .iter()
            .find(|(_, forms)| forms.contains(&letters.as_str()))
            .map(|&(name, _)| name)
    };
    list.split(',').map(named).collect()
}

/// What a clause's figure adds to the base.
fn bonus(clause: &str, field: Field, base: Option<i32>) -> Option<i32> {
    let digit = clause.find(|c: char| c.is_ascii_digit())?;
    let sign = clause[..digit].trim_end().strip_suffix(['+', '-']);
    let text = &clause[sign.map_or(digit, str::len)..];
    let mut rest = text;
    let figure = integer(&mut rest)
        .ok()
        .filter(|_| !rest.contains(char::is_numeric))?;
    let base = base?;
    // A CMD has no plus sign, so `+4 vs. trip` is no total; but one that is as high as the base may be either.
    if field == Field::Cmd && text.starts_with('+') {
        (figure < base).then_some(figure)
    } else {
        Some(figure - base)
    }
}
