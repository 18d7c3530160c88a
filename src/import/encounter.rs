//! The creatures of another encounter.

use super::roster::Roster;
use crate::encounter::{Creature, Encounter};
use crate::error::Error;
use crate::units::Length;

/// Returns whether the text is an encounter that has creatures. They leave behind what tied them to that fight.
pub(super) fn read(text: &str, roster: &mut Roster) -> Result<bool, Error> {
    if !text.lines().any(starts_creatures) {
        return Ok(false);
    }
    let Ok(encounter) = Encounter::from_toml(text) else {
        return Ok(false);
    };
    for creature in encounter.creatures() {
        let Some(name) = roster.offer(&creature.name)? else {
            continue;
        };
        let fresh = Creature {
            name,
            rides: None,
            holds: None,
            squeezed_into: None,
            elevation: Length::ZERO,
            reactions_used: 0,
            ..creature.clone()
        };
        roster.add(fresh, &creature.name)?;
    }
    Ok(true)
}

/// This spares a large table from being parsed as TOML.
fn starts_creatures(line: &str) -> bool {
    const KEY: &str = "creature";
    let start = line.trim_start_matches(['[', ' ', '\t']).get(..KEY.len());
    start.is_some_and(|it| it.eq_ignore_ascii_case(KEY))
}
