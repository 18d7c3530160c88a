//! What goes into a roll, and what comes of it.

pub(crate) mod conditions;
pub(crate) mod damage;
mod defense;
pub(crate) mod effects;
pub(crate) mod maneuvers;
pub(crate) mod modifiers;
pub(crate) mod odds;
pub(crate) mod ranged;
pub(crate) mod size;
pub(crate) mod traits;

use std::ops::Deref;

use super::{CoverDegree, Profile, Silhouette, Weapon};
use crate::units::{Length, Size};

/// A creature's printed figures, less size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figures {
    pub ac: Option<i32>,
    pub touch_ac: Option<i32>,
    pub flat_footed_ac: Option<i32>,
    pub dexterity: Option<i32>,
    /// With what it adds for the maneuver in question, as is the next.
    pub maneuver_bonus: Option<i32>,
    pub maneuver_defense: Option<i32>,
    /// Whether it says what it adds to its bonus for the maneuver in question.
    pub has_own_bonus: bool,
    /// The same, for its defense.
    pub has_own_defense: bool,
}

/// One side of a roll.
#[derive(Clone, Debug)]
pub(crate) struct Party<'a> {
    pub name: &'a str,
    pub profile: Profile,
    pub figures: Figures,
    pub effects: Vec<effects::RollEffect<'a>>,
}

impl Deref for Party<'_> {
    type Target = Profile;
    fn deref(&self) -> &Profile {
        &self.profile
    }
}

/// The facts of one roll.
#[derive(Clone, Debug)]
pub(crate) struct Situation<'a> {
    pub attacker: Party<'a>,
    /// `None` for a square.
    pub target: Option<Party<'a>>,
    pub from: Silhouette,
    pub to: Silhouette,
    pub weapon: &'a Weapon,
    pub purpose: size::Purpose,
    /// If there is one, the roll is against maneuver defense and not AC.
    pub maneuver: Option<maneuvers::Maneuver<'a>>,
    pub distance: Length,
    pub flanking: bool,
    pub flanks_as_team: bool,
    pub charging: bool,
    pub cover: CoverDegree,
    /// For a shot into melee, the size of the largest friend that the target is engaged with.
    pub engaged_with: Option<Size>,
}

impl<'a> Situation<'a> {
    /// A plain attack, in the open.
    pub fn new(
        attacker: Party<'a>,
        weapon: &'a Weapon,
        target: Option<Party<'a>>,
        [from, to]: [Silhouette; 2],
    ) -> Self {
        Self {
            purpose: if target.is_some() {
                size::Purpose::Creature
            } else {
                size::Purpose::Square
            },
            attacker,
            target,
            from,
            to,
            weapon,
            maneuver: None,
            distance: Length::ZERO,
            flanking: false,
            flanks_as_team: false,
            charging: false,
            cover: CoverDegree::None,
            engaged_with: None,
        }
    }

    /// Whether the roll goes by Dexterity, and not by Strength.
    fn is_by_dexterity(&self) -> bool {
        let is_deft =
            self.maneuver.is_some() && maneuvers::goes_by_dexterity(self.attacker.body.size);
        self.weapon.ranged || is_deft || self.attacker.status.abilities.bodiless
    }

    /// The attacker's size and the target's. A square counts as the attacker's own.
    pub fn sizes(&self) -> (Size, Size) {
        (
            self.attacker.body.size,
            self.target.as_ref().unwrap_or(&self.attacker).body.size,
        )
    }
}
