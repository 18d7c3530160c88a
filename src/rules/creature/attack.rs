//! One of a creature's attacks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Body, Hand, Weight, weight};
use crate::rules::{Grip, RuleSet, Weapon, Wheel};
use crate::units::{Damage, Length, is_default};

/// One of a creature's attacks. Each rule set reads its own keys and passes over the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an attack")]
#[non_exhaustive]
pub struct Attack {
    /// What it is called.
    pub name: String,
    /// `chart`, `pf1`: the printed reach of this attack. It is never doubled.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<Length>,
    /// `chart`, `pf1`: it doubles natural reach and has a dead zone.
    #[serde(skip_serializing_if = "is_default")]
    pub reach_weapon: bool,
    /// `chart`, `pf1`: how a reach weapon is held.
    #[serde(skip_serializing_if = "is_default")]
    pub grip: Grip,
    /// `wheel`: what the weapon adds to base reach.
    #[serde(skip_serializing_if = "is_default")]
    pub length: Length,
    /// `wheel`: the length is a typical one, and answers say so.
    #[serde(skip_serializing_if = "is_default")]
    pub length_estimated: bool,
    /// `wheel`: where the attack starts. By default the arms, or a long body's belly; in 2d10, where its name says.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Option<Wheel>,
    /// Which hand makes it. By default the right for an attack from the arms, and otherwise none.
    #[serde(skip_serializing_if = "is_default")]
    pub hand: Option<Hand>,
    /// By default Pathfinder's for the weapon in its name, or else one-handed.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<Weight>,
    /// It is shot or thrown, and threatens nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub ranged: bool,
    /// A ranged attack's range increment. With none it goes any distance, at no penalty.
    #[serde(skip_serializing_if = "is_default")]
    pub range_increment: Option<Length>,
    /// It is thrown, and so goes five increments and not ten.
    #[serde(skip_serializing_if = "is_default")]
    pub thrown: bool,
    /// It can be shot while prone, like a crossbow.
    #[serde(skip_serializing_if = "is_default")]
    pub while_prone: bool,
    /// It is rolled against touch AC.
    #[serde(skip_serializing_if = "is_default")]
    pub touch: bool,
    /// Whether making it provokes attacks of opportunity. By default that is as the game has it.
    #[serde(skip_serializing_if = "is_default")]
    pub provokes: Option<bool>,
    /// It deals double damage in a mounted charge.
    #[serde(skip_serializing_if = "is_default")]
    pub lance: bool,
    /// A grapple that is made with it provokes nothing, and has its reach.
    #[serde(skip_serializing_if = "is_default")]
    pub grab: bool,
    /// The same for a trip.
    #[serde(skip_serializing_if = "is_default")]
    pub trip: bool,
    /// Like an untrained fist, it threatens nothing, and provokes from its target.
    #[serde(skip_serializing_if = "is_default")]
    pub unarmed: bool,
    /// If false, like a whip, it can be made but threatens nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub threatens: Option<bool>,
    /// If false, like a sheathed sword, it counts only when named.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub ready: bool,
    /// The attack bonus without any size modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus_before_size: Option<i32>,
    /// The damage of a hit.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<Damage>,
}

impl Default for Attack {
    fn default() -> Self {
        Self::new("attack")
    }
}

impl Attack {
    /// A melee attack at natural reach.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            reach: None,
            reach_weapon: false,
            grip: Grip::Long,
            length: Length::ZERO,
            length_estimated: false,
            origin: None,
            hand: None,
            weight: None,
            ranged: false,
            range_increment: None,
            thrown: false,
            while_prone: false,
            touch: false,
            provokes: None,
            lance: false,
            grab: false,
            trip: false,
            unarmed: false,
            threatens: None,
            ready: true,
            bonus_before_size: None,
            damage: None,
        }
    }

    /// Makes it a reach weapon.
    #[must_use]
    pub fn reach_weapon(self) -> Self {
        Self {
            reach_weapon: true,
            ..self
        }
    }

    /// Gives it a length for the `wheel` rules.
    #[must_use]
    pub fn length(self, length: Length) -> Self {
        Self { length, ..self }
    }

    pub(crate) fn is_ranged(&self) -> bool {
        self.ranged || self.thrown || self.range_increment.is_some()
    }

    /// `index` is its place among the creature's attacks.
    pub(crate) fn weapon(&self, index: usize, rules: &RuleSet, body: &Body) -> Weapon {
        let name = self.name.to_lowercase();
        let mut weapon = Weapon {
            index,
            printed_reach: self.reach,
            reach_weapon: self.reach_weapon,
            grip: self.grip,
            length: self.length,
            length_estimated: self.length_estimated,
            origin: self.origin.or_else(|| rules.origin_by_name(&name, body)),
            origin_in_name: self.origin.is_none() && rules.usual_origin(&name, body).is_some(),
            weight: self.weight.unwrap_or_else(|| Weight::by_name(&name)),
            bow: weight::names_a_bow(&name),
            ranged: self.is_ranged(),
            range_increment: self.range_increment,
            thrown: self.thrown,
            while_prone: self.while_prone,
            touch: self.touch,
            lance: self.lance,
            ready: self.ready,
            grab: self.grab,
            trip: self.trip,
            threatens: self.threatens != Some(false) && !self.unarmed,
            ..Weapon::default()
        };
        weapon.hand = match self.hand {
            _ if weapon.weight.takes_two_hands() => Hand::Both,
            Some(hand) => hand,
            None if weapon.origin_on(body.shape()) == Wheel::Arms => Hand::Right,
            None => Hand::None,
        };
        weapon
    }
}
