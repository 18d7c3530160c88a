//! Creatures that name others: who rides whom, and who holds whom.
//!
//! In a valid encounter each such name is another creature's, a mount rides nothing, and a rider has its mount's `at`.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::sync::Arc;

use super::Creature;
use super::roster::Roster;
use crate::error::Fault;
use crate::units::keyword::{fold_name, same_name, shortened, unknown};

/// A key that names another creature.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Rides,
    Holds,
}

impl Link {
    pub(super) const ALL: [Self; 2] = [Self::Rides, Self::Holds];

    fn name_in(self, creature: &Creature) -> Option<&str> {
        match self {
            Self::Rides => creature.rides.as_deref(),
            Self::Holds => creature.holds.as_deref(),
        }
    }

    /// The place of each creature that has this key, and of the one that it names if there is one.
    fn all(self, creatures: &[impl Borrow<Creature>]) -> Vec<(usize, Option<usize>)> {
        let mut places = HashMap::new();
        let mut found = Vec::new();
        for (place, creature) in creatures.iter().enumerate() {
            let Some(name) = self.name_in(creature.borrow()) else {
                continue;
            };
            if places.is_empty() {
                let named = creatures.iter().enumerate().rev();
                places.extend(named.map(|(place, it)| (fold_name(&it.borrow().name), place)));
            }
            found.push((place, places.get(&fold_name(name)).copied()));
        }
        found
    }

    /// The same, in a valid encounter.
    pub fn pairs(
        self,
        creatures: &[Arc<Creature>],
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.all(creatures)
            .into_iter()
            .filter_map(|(from, to)| Some((from, to?)))
    }

    pub(super) fn faults(self, creatures: &[impl Borrow<Creature>]) -> impl Iterator<Item = Fault> {
        let key = match self {
            Self::Rides => "rides",
            Self::Holds => "holds",
        };
        let links = self.all(creatures).into_iter();
        links.filter_map(move |(from, to)| {
            let creature = creatures[from].borrow();
            let fault = if let Some(to) = to {
                self.objection(creature, creatures[to].borrow())?
            } else {
                let names = creatures.iter().map(|it| &*it.borrow().name);
                let name = self.name_in(creature)?;
                unknown(name, "a creature in this encounter", names).into()
            };
            Some(fault.at(format!("creature.{from}.{key}")))
        })
    }

    fn objection(self, creature: &Creature, other: &Creature) -> Option<Fault> {
        let name = shortened(&other.name);
        let is_itself = std::ptr::eq(creature, other);
        let names = |link: Self, from: &Creature, to: &Creature| {
            link.name_in(from).is_some_and(|it| same_name(it, &to.name))
        };
        let is_seated = names(Self::Rides, creature, other) || names(Self::Rides, other, creature);
        Some(Fault::new(match self {
            Self::Rides if is_itself => "a creature cannot ride itself".to_owned(),
            Self::Rides if other.rides.is_some() => {
                format!("`{name}` is a rider itself; name the mount that carries both")
            }
            Self::Holds if is_itself => "a creature cannot hold itself".to_owned(),
            Self::Holds if is_seated => "a rider and its mount cannot hold one another".to_owned(),
            Self::Holds if names(self, other, creature) => {
                format!("`{name}` holds it; only one of the two is the holder")
            }
            _ => return None,
        }))
    }

    /// Makes those who name the creature at `place` name `name`, or nothing.
    pub(super) fn hand_over(
        self,
        creatures: &mut [Arc<Creature>],
        place: usize,
        name: Option<&str>,
    ) {
        for (from, to) in self.pairs(creatures) {
            if to == place {
                let creature = Arc::make_mut(&mut creatures[from]);
                match self {
                    Self::Rides => creature.rides = name.map(str::to_owned),
                    Self::Holds => creature.holds = name.map(str::to_owned),
                }
            }
        }
    }
}

/// Puts each rider where its mount is.
pub(super) fn seat_riders(creatures: &mut Roster) {
    for (rider, mount) in Link::Rides.pairs(creatures) {
        let at = creatures[mount].at;
        if creatures[rider].at != at {
            let seated = Creature {
                at,
                ..Creature::clone(&creatures[rider])
            };
            creatures.replace(rider, seated);
        }
    }
}
