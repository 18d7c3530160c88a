//! An attack as the rules see it, and its reach.

use super::Wheel;
use crate::rules::{Body, Combatant, Hand, RuleSet, Weight, Why};
use crate::units::keyword::keywords;
use crate::units::{Length, Shape};

keywords! {
    /// How a reach weapon is held.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Grip: "a grip" {
        /// At full length, with a dead zone.
        #[default]
        Long = "long",
        /// Choked up: natural reach and no dead zone.
        Short = "short",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    pub length: Length,
    /// Nothing within this length can be struck.
    pub dead_zone: Option<Length>,
}

/// One attack, natural or held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weapon {
    /// Its place among the creature's attacks.
    pub index: usize,
    pub printed_reach: Option<Length>,
    pub reach_weapon: bool,
    pub grip: Grip,
    pub length: Length,
    pub length_estimated: bool,
    pub origin: Option<Wheel>,
    /// No origin is given, and its name suggests one.
    pub origin_in_name: bool,
    pub hand: Hand,
    pub weight: Weight,
    pub bow: bool,
    /// It came with a form, so its figures are already those of the new size.
    pub of_form: bool,
    pub ranged: bool,
    pub range_increment: Option<Length>,
    pub thrown: bool,
    pub while_prone: bool,
    pub touch: bool,

    pub lance: bool,
    pub grab: bool,
    pub trip: bool,
    /// How far it threatens, if it is ranged.
    pub snap_reach: Length,
    /// It is measured as on another creature's turn, when it threatens.
    pub off_turn: bool,
    pub ready: bool,
    /// Whether it threatens when it is ready.
    pub threatens: bool,
    /// What [`Self::wielded_by`] made of the rest.
    pub reach: Reach,
}

impl Weapon {
    /// What a maneuver is made with when no weapon is: brawling, with no one hand.
    pub fn body(rules: &RuleSet, combatant: &Combatant) -> Self {
        let touch = combatant.status.abilities.bodiless;
        Self {
            touch,
            ..Self::default()
        }
        .wielded_by(rules, &combatant.body)
    }

    #[must_use]
    pub fn wielded_by(self, rules: &RuleSet, body: &Body) -> Self {
        let reach = rules.reach(body, &self, &mut Why::silent());
        Self { reach, ..self }
    }

    /// As it is on other creatures' turns, when it threatens.
    #[must_use]
    pub fn off_turn(self, rules: &RuleSet, body: &Body) -> Self {
        Self {
            off_turn: true,
            ..self
        }
        .wielded_by(rules, body)
    }

    /// The most squares that it covers, with house rules or without.
    pub fn farthest_squares(&self, rules: &RuleSet, body: &Body) -> i32 {
        let squares = rules.squares_at_most(self.reach);
        match rules.without_house() {
            Some(stock) => squares.max(stock.squares_at_most(self.wielded_by(stock, body).reach)),
            None => squares,
        }
    }

    /// With its other grip, if the rules allow a change of grip and it makes a difference.
    pub fn regripped(&self, rules: &RuleSet, body: &Body) -> Option<Self> {
        let grip = if self.grip == Grip::Long {
            Grip::Short
        } else {
            Grip::Long
        };
        Some(Self { grip, ..*self }.wielded_by(rules, body))
            .filter(|other| rules.changes_grip() && !self.ranged && other.reach != self.reach)
    }

    /// The wheel that it starts from.
    pub fn origin_on(&self, shape: Shape) -> Wheel {
        self.origin.unwrap_or(if shape == Shape::Long {
            Wheel::Belly
        } else {
            Wheel::Arms
        })
    }
}
