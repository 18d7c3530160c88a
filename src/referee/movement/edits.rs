//! The edits that take an offer.

use serde_json::{Map, Value, json};

use crate::encounter::Edit;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Mover, Walk};
use crate::rules::movement::gait;
use crate::rules::{Combatant, Condition, Creature, Placed, Weapon};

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
            edits.push(edit_to_lift(placed));
        }
        edits.extend(edit_to_turn(placed));
        edits
    }

    /// The edits that leave a creature, and its mount, in a condition.
    pub(in crate::referee) fn edits_to_leave(
        &self,
        creature: &Combatant,
        condition: Condition,
    ) -> Vec<Edit> {
        let mut names = vec![creature.name(), self.carrier(creature).name()];
        names.dedup();
        let edit = |name: &str| Edit::Conditions {
            name: name.to_owned(),
            add: vec![condition],
            remove: Vec::new(),
        };
        names.into_iter().map(edit).collect()
    }
}

fn edit_to_lift(placed: Placed<'_>) -> Edit {
    Edit::Altitude {
        name: placed.combatant.name().to_owned(),
        feet: placed.position.feet,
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
        if let Some(captive) = self.captive_at(walk.end()) {
            edits.extend(self.inquiry.edits_to_put(captive));
            if self.combatant.altitude.is_some() && captive.combatant.altitude.is_none() {
                edits.push(edit_to_lift(captive));
            }
        }
        if let Some(condition) = gait::leaves(self.gait).filter(|_| walk.cost > 0) {
            edits.extend(self.inquiry.edits_to_leave(named, condition));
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

    /// The edit that readies one of its attacks and grips it as `weapon` is, unless it is so already.
    pub(in crate::referee) fn edit_to_wield(&self, weapon: &Weapon) -> Option<Edit> {
        let own = self.attack(weapon);
        if own.grip == weapon.grip && (own.ready || !weapon.ready) {
            return None;
        }
        let mut creature = Creature::clone(&self.creature);
        let attack = creature.attacks_in_force_mut().get_mut(weapon.index)?;
        attack.grip = weapon.grip;
        attack.ready |= weapon.ready;
        if weapon.of_form {
            Some(self.edit_to_set([("effects", json!(creature.effects))]))
        } else {
            Some(self.edit_to_set([("attacks", json!(creature.attacks))]))
        }
    }
}
