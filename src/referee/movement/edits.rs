//! The edits that take an offer.

use serde_json::{Map, Value, json};

use crate::encounter::Edit;
use crate::referee::scene::Inquiry;
use crate::rules::{Combatant, Placed, Weapon};

impl Inquiry<'_> {
    /// The edits that put a creature, with its mount or riders, where it is `placed`.
    pub(in crate::referee) fn edits_to_put(&self, placed: Placed<'_>) -> Vec<Edit> {
        let name = placed.combatant.name();
        let position = placed.position;
        let mut edits = vec![Edit::Move {
            name: name.to_owned(),
            to: position.at,
            squeezed_into: position.squeezed_into(),
        }];
        if self.carrier(placed.combatant).altitude.is_some() {
            edits.push(Edit::Altitude {
                name: name.to_owned(),
                feet: position.feet,
            });
        }
        edits
    }
}

impl Combatant {
    fn edit_to_set<const N: usize>(&self, values: [(&str, Value); N]) -> Edit {
        Edit::Set {
            name: self.name().to_owned(),
            values: Map::from_iter(values.map(|(key, value)| (key.to_owned(), value))),
        }
    }

    pub(super) fn edit_to_ride(&self, mount: &Self) -> Edit {
        self.edit_to_set([
            ("rides", json!(mount.name())),
            ("elevation", Value::Null),
            ("squeezed_into", Value::Null),
        ])
    }

    /// The edit that gives one of its attacks the grip that `weapon` has, unless it has that already.
    pub(in crate::referee) fn edit_to_grip(&self, weapon: &Weapon) -> Option<Edit> {
        if self.attack(weapon).grip == weapon.grip {
            return None;
        }
        let mut attacks = self.creature.attacks.clone();
        attacks.get_mut(weapon.index)?.grip = weapon.grip;
        Some(self.edit_to_set([("attacks", json!(attacks))]))
    }
}
