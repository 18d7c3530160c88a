//! The edits that take an offer.

use serde_json::{Map, Value, json};

use crate::encounter::Edit;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Mover, Walk};
use crate::rules::{Combatant, Placed, Weapon};

impl Inquiry<'_> {
    /// The edits that put a creature, with its mount or riders, where it is `placed`, and turn it so.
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
        edits.extend(edit_to_turn(placed));
        edits
    }
}

fn edit_to_turn(placed: Placed<'_>) -> Option<Edit> {
    (placed.facing != placed.combatant.facing).then(|| Edit::Face {
        name: placed.combatant.name().to_owned(),
        facing: placed.facing,
    })
}

impl Mover<'_> {
    /// The edits that make a walk. `named` is the mover or its rider, and they turn together.
    pub(in crate::referee) fn edits_after(&self, walk: &Walk, named: &Combatant) -> Vec<Edit> {
        let mut edits = self.inquiry.edits_to_put(self.after(walk, named));
        if self.combatant.carries {
            let goes_along = |it: &Combatant| it.group == named.group && it.id != named.id;
            for other in self.inquiry.gather(named.area(), goes_along) {
                edits.extend(edit_to_turn(self.after(walk, other)));
            }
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
