//! The creatures that a file has yielded so far: the ones asked for, each valid, within the limits.

use std::collections::HashSet;

use super::picks::spoken;
use super::warnings::Warnings;
use super::{Imported, Picture, limits};
use crate::encounter::limits::{CREATURES, NAME_CHARACTERS};
use crate::encounter::{Creature, Edit, Encounter, Map};
use crate::error::{Error, Fault};
use crate::grid::Square;

pub(super) const LEFT_OUT: &str = "left out, since it could not be read";

/// The sides that a file's own words for friend and foe become.
pub(super) const PARTY: &str = "party";
const NEUTRAL: &str = "neutral";
pub(super) const MONSTERS: &str = "monsters";

/// The side for a token's disposition in Foundry.
pub(super) fn side_of(disposition: f64) -> Option<&'static str> {
    match disposition as i32 {
        1 => Some(PARTY),
        0 => Some(NEUTRAL),
        -1 => Some(MONSTERS),
        _ => None,
    }
}

pub(super) struct Roster {
    pub warnings: Warnings,
    creatures: Vec<Creature>,
    asked: Vec<String>,
    wanted: HashSet<String>,
    offered: Vec<String>,
    printed_bytes: usize,
    picked_bytes: usize,
    /// Each creature is tried on this, so that one bad creature does not spoil the encounter.
    empty: Encounter,
}

impl Roster {
    pub fn new(only: &[String]) -> Self {
        Self {
            warnings: Warnings::default(),
            creatures: Vec::new(),
            asked: only.to_vec(),
            wanted: only.iter().map(|name| spoken(name)).collect(),
            offered: Vec::new(),
            printed_bytes: 0,
            picked_bytes: 0,
            empty: Encounter::default(),
        }
    }

    /// Notes that this much of the file's tables is about to be parsed.
    pub fn count_printed(&mut self, bytes: usize) -> Result<(), Error> {
        self.printed_bytes += bytes;
        limits::check_bytes(
            self.printed_bytes,
            limits::PRINTED_BYTES,
            "the text of the values",
        )
    }

    /// Notes that a creature with this much text in its values is about to be read.
    pub fn count_picked(&mut self, bytes: usize) -> Result<(), Error> {
        self.picked_bytes += bytes;
        let what = "bytes of figures in its creatures";
        limits::check_picked(self.picked_bytes, limits::PICKED_BYTES, what)
    }

    /// Notes that the file has a creature of this name. Returns the name, made fit for use, if it is wanted.
    pub fn offer(&mut self, name: &str) -> Result<Option<String>, Error> {
        limits::check_count(self.offered.len() + 1, limits::ROWS, "rows or stat blocks")?;
        let name = fit_for_use(name);
        self.offered.push(name.clone());
        Ok(self.is_wanted(&name).then_some(name))
    }

    pub fn is_wanted(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.contains(&spoken(&fit_for_use(name)))
    }

    /// Notes that the file has a scene of this name, and returns whether that is asked for. Such a name picks no token.
    pub fn offer_scene(&mut self, name: &str) -> bool {
        self.offered.push(name.to_owned());
        self.wanted.remove(&spoken(name))
    }

    pub fn add(&mut self, creature: Creature, place: &str) -> Result<(), Error> {
        let unplaced = Creature {
            at: Square::default(),
            ..creature.clone()
        };
        if let Err(error) = self.empty.edited(Edit::Add {
            creature: Box::new(unplaced),
        }) {
            self.warnings.at(
                LEFT_OUT,
                place,
                &format!("{}: {}", creature.name, error.faults()[0].message),
            );
        } else {
            limits::check_picked(self.creatures.len() + 1, CREATURES, "creatures")?;
            self.creatures.push(creature);
        }
        Ok(())
    }

    pub fn finish(self, map: Option<Map>, picture: Option<Picture>) -> Result<Imported, Error> {
        let Self {
            creatures,
            asked,
            wanted,
            offered,
            ..
        } = self;
        let warnings = self.warnings.finish();
        let none_picked =
            !wanted.is_empty() && !offered.iter().any(|name| wanted.contains(&spoken(name)));
        if map.is_none() && creatures.is_empty() && (offered.is_empty() || !none_picked) {
            let causes = warnings.iter().map(|warning| Fault::new(&warning.text));
            return Err(Error::of(
                [Fault::new("no creature could be read")]
                    .into_iter()
                    .chain(causes)
                    .collect(),
            ));
        }
        Ok(Imported {
            creatures,
            map,
            picture,
            warnings,
            source: None,
            asked,
            offered,
            view: None,
        })
    }
}

/// On one line, and short enough to take a number.
fn fit_for_use(name: &str) -> String {
    const ROOM_FOR_A_NUMBER: usize = 6;
    let name: String = name
        .trim()
        .chars()
        .take(NAME_CHARACTERS - ROOM_FOR_A_NUMBER)
        .collect();
    let words = name
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
