//! The list of an encounter's creatures.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::Creature;
use crate::units::keyword::{fold_case, same_name};

/// A list that is shared until it is changed, and finds a name without reading the others.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Roster {
    list: Arc<Vec<Arc<Creature>>>,
    #[serde(skip)]
    places: Arc<OnceLock<HashMap<String, usize>>>,
}

impl Roster {
    /// In any letter case. Of two names that differ only in how an accent is encoded, the one that was typed is meant.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let places = || {
            self.iter()
                .enumerate()
                .map(|(place, it)| (fold_case(&it.name), place))
                .collect()
        };
        let as_typed = self
            .places
            .get_or_init(places)
            .get(&fold_case(name))
            .copied();
        as_typed.or_else(|| self.iter().position(|it| same_name(&it.name, name)))
    }

    /// Those of its creatures that `other` does not have just so.
    pub fn apart_from(&self, other: &Self) -> Vec<&Creature> {
        let mut by_name: Option<HashMap<&str, &Arc<Creature>>> = None;
        let mut apart = Vec::new();
        for (place, own) in self.iter().enumerate() {
            let namesake = match other.get(place) {
                Some(same) if Arc::ptr_eq(own, same) => continue,
                Some(same) if same.name == own.name => Some(same),
                _ => {
                    let all = || other.iter().map(|it| (it.name.as_str(), it)).collect();
                    let by_name = by_name.get_or_insert_with(all);
                    by_name.get(own.name.as_str()).copied()
                }
            };
            if namesake != Some(own) {
                apart.push(&**own);
            }
        }
        apart
    }

    /// The places of the creatures that have been replaced since it was `earlier`, if none has come or gone.
    pub fn replaced_since(&self, earlier: &Self) -> Option<Vec<usize>> {
        if self.is(earlier) {
            return Some(Vec::new());
        }
        if self.len() != earlier.len() {
            return None;
        }
        let is_replaced = |&place: &usize| !Arc::ptr_eq(&self[place], &earlier[place]);
        Some((0..self.len()).filter(is_replaced).collect())
    }

    pub fn replace(&mut self, place: usize, creature: Creature) {
        if creature.name != self[place].name {
            self.places = Arc::default();
        }
        Arc::make_mut(&mut self.list)[place] = creature.into();
    }

    /// Whether one is an unchanged copy of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.list, &other.list)
    }
}

impl FromIterator<Creature> for Roster {
    fn from_iter<T: IntoIterator<Item = Creature>>(creatures: T) -> Self {
        Self {
            list: Arc::new(creatures.into_iter().map(Arc::new).collect()),
            places: Arc::default(),
        }
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl Deref for Roster {
    type Target = Vec<Arc<Creature>>;

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl DerefMut for Roster {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.places = Arc::default();
        Arc::make_mut(&mut self.list)
    }
}
