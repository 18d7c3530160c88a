//! What goes into a roll, and what comes of it.

pub(crate) mod damage;
mod defense;
pub(crate) mod effects;
pub(crate) mod maneuvers;
pub(crate) mod modifiers;
pub(crate) mod odds;
pub(crate) mod ranged;
pub(crate) mod size;

use super::{Combatant, Cover, Silhouette, Weapon};
use crate::units::{Length, Size};

/// The facts of one roll.
#[derive(Clone, Debug)]
pub(crate) struct Situation<'a> {
    pub attacker: &'a Combatant,
    /// `None` for a square.
    pub target: Option<&'a Combatant>,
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
    pub cover: Cover,
    /// For a shot into melee, the size of the largest friend that the target is engaged with.
    pub engaged_with: Option<Size>,
}

impl<'a> Situation<'a> {
    /// A plain attack, in the open.
    pub fn new(
        attacker: &'a Combatant,
        weapon: &'a Weapon,
        target: Option<&'a Combatant>,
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
            cover: Cover::None,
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
            self.target.unwrap_or(self.attacker).body.size,
        )
    }
}
