//! The smallest changes that would let an attack land.

mod in_place;
mod moving;
mod stretching;

use schemars::JsonSchema;
use serde::Serialize;

use super::Attempt;
use crate::encounter::Edit;
use crate::grid::{Budgeted, Square};
use crate::referee::MOST_WORK;
use crate::rules::movement::sharing::StepIn;
use crate::rules::{Condition, Grip, Placed, Weapon};
use crate::units::Length;
use crate::units::keyword::keywords;

/// The most that one search for a remedy may take. Past it, that remedy is not offered.
const SEARCH_WORK: i64 = MOST_WORK / 8;

keywords! {
    /// What a remedy changes.
    #[non_exhaustive]
    pub enum RemedyKind: "a kind of remedy" {
        /// The grip on a reach weapon.
        Grip = "grip",
        /// Which attack is used. It is drawn, if it is stowed.
        Attack = "attack",
        /// Being prone.
        Stand = "stand",
        /// Where the attacker stands.
        Move = "move",
        /// Its height and its place: it comes down to the floor, and then moves.
        Land = "land",
        /// How high its feet are.
        Height = "height",
        /// The length of its weapon or reach.
        Reach = "reach",
        /// Where it stands, by a charge that ends in the attack.
        Charge = "charge",
        /// The way that it faces.
        Turn = "turn",
    }
}

/// One change that would by itself let an attack land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remedy {
    /// What it changes.
    pub kind: RemedyKind,
    /// The change, in words.
    pub text: String,
    /// Where to stand, for a move, a charge or a landing.
    pub at: Option<Square>,
    /// The part of that place that it ends in, if it is squeezed there.
    pub squeezed_into: Option<Square>,
    /// The height above floor 0 at which it ends: for a change of height, and for a flier's move or charge.
    pub feet_ft: Option<Length>,
    /// The cost of the move, the rise in height, or the reach that an effect or a longer weapon must add.
    pub by_ft: Option<Length>,
    /// For a change of attack or of grip, that attack's place among the creature's `attacks`, from 0.
    pub attack: Option<usize>,
    /// For a change of grip, the new one.
    pub grip: Option<Grip>,
    /// For standing up, the conditions that end.
    pub ends: Vec<Condition>,
    /// The edits that take it. There are none for a longer reach, or for an attack that is ready and need only be named.
    pub edits: Vec<Edit>,
}

impl Remedy {
    fn new(kind: RemedyKind, text: String) -> Self {
        Self {
            kind,
            text,
            at: None,
            squeezed_into: None,
            feet_ft: None,
            by_ft: None,
            attack: None,
            grip: None,
            ends: Vec::new(),
            edits: Vec::new(),
        }
    }
}

impl Attempt<'_> {
    /// Least trouble first. A roll to `aid` another is offered no ranged attack.
    pub(super) fn remedies(&self, aid: bool) -> Budgeted<Vec<Remedy>> {
        let rules = self.inquiry.rules;
        let budget = &self.inquiry.budget;
        let mut remedies = Vec::new();
        remedies.extend(self.by_grip()?);
        remedies.extend(self.by_another_attack(aid)?);
        remedies.extend(self.by_standing()?);
        if self
            .attacker
            .combatant
            .cannot_attack(rules, self.weapon.ready)
            .is_some()
        {
            return Ok(remedies);
        }
        if *rules.sharing.step_into_foe == StepIn::Any {
            remedies.extend(
                budget
                    .attempt(SEARCH_WORK, || self.by_stepping_in())
                    .flatten(),
            );
        }
        remedies.extend(
            budget
                .attempt(SEARCH_WORK, || self.by_moving_or_landing())
                .flatten(),
        );
        remedies.extend(budget.attempt(SEARCH_WORK, || self.by_charging()).flatten());
        remedies.extend(self.by_height()?);
        remedies.extend(self.by_reach()?);
        Ok(remedies)
    }

    /// Whether the attack would land from there, with that weapon in hand.
    fn works(&self, attacker: Placed<'_>, weapon: &Weapon) -> Budgeted<bool> {
        let weapon = Weapon {
            ready: true,
            ..*weapon
        };
        let changed = Attempt {
            attacker,
            weapon,
            ..*self
        };
        changed.can_strike(self.wheel)
    }
}
