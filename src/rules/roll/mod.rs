//! What the attacker and the defender roll, and what comes of it.

pub(crate) mod advantage;
pub(crate) mod damage;
pub(crate) mod damage_dice;
mod defense;
mod effects;
pub(crate) mod hold;
pub(crate) mod maneuvers;
pub(crate) mod modifiers;
pub(crate) mod odds;
pub(crate) mod ranged;
pub(crate) mod reduction;
mod saves;
pub(crate) mod size;
mod tally;
pub(crate) mod throw;
pub(crate) mod unseen;
pub(crate) mod water;

use super::{Combatant, Cover, RuleSet, Silhouette, Weapon, Wheel};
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
    pub charge: Option<Charge>,
    /// The attacker is half of a flank.
    pub flanking: bool,
    pub flanks_as_team: bool,
    /// Someone flanks the target, in a game where that lays it open to all.
    pub flanked: bool,
    pub cover: Cover,
    /// The target's wheels that cover hides.
    pub hidden: Vec<Wheel>,
    /// The one that is aimed at.
    pub wheel: Option<Wheel>,
    /// The melee that a shot goes into.
    pub engaged: Option<ranged::Engaged>,
    /// For a shot, whether its target threatens the shooter.
    pub under_threat: bool,
    pub attacker_stance: Stance,
    pub target_stance: Stance,
    pub sight: unseen::Glances,
}

/// The run that an attack ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Charge {
    pub distance: Length,
    /// That of the charger, or of its mount.
    pub speed: Length,
}

/// How one side of a roll stands to those round it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// How many bands round from where it can act freely the other side is.
    pub off_facing: i32,
    /// It shares a square with a foe.
    pub in_close_combat: bool,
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
            charge: None,
            flanking: false,
            flanks_as_team: false,
            flanked: false,
            cover: Cover::None,
            hidden: Vec::new(),
            wheel: None,
            engaged: None,
            under_threat: false,
            attacker_stance: Stance::default(),
            target_stance: Stance::default(),
            sight: unseen::Glances::CLEAR,
        }
    }

    /// Whether the roll goes by Dexterity, and not by Strength.
    fn is_by_dexterity(&self, rules: &RuleSet) -> bool {
        let is_deft =
            self.maneuver.is_some() && maneuvers::goes_by_dexterity(rules, self.attacker.body.size);
        self.weapon.ranged || is_deft || self.attacker.status.abilities.bodiless
    }

    fn is_grappling(&self) -> bool {
        self.maneuver
            .is_some_and(|maneuver| maneuver.is("grapple") || maneuver.is("escape"))
    }

    /// The attacker's size and the target's. A square counts as the attacker's own.
    pub fn sizes(&self) -> (Size, Size) {
        (
            self.attacker.body.size,
            self.target.unwrap_or(self.attacker).body.size,
        )
    }
}
