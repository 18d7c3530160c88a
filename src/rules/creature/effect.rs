//! A spell or ability that changes size, reach or a roll.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Attack;
use crate::units::keyword::keywords;
use crate::units::{Length, Shape, Size, is_default};

keywords! {
    /// When an effect ends.
    #[non_exhaustive]
    pub enum Until: "a time to end" {
        /// When the creature's next turn starts.
        NextTurn = "next_turn",
    }
}

/// A spell or ability that changes size, reach or a roll. It never alters the creature's own figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an effect")]
#[non_exhaustive]
pub struct Effect {
    /// What it is called.
    pub name: String,
    /// The reach that it adds.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Length,
    /// The sizes that it adds, or takes away if negative.
    #[serde(skip_serializing_if = "is_default")]
    pub grow: i32,
    /// The size of a new form.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    /// The shape of a new form.
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Option<Shape>,
    /// A form's attacks, in place of the creature's.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Vec<Attack>,
    /// A form's speed, in place of the creature's.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<Length>,
    /// The same in flight. With 0 it cannot fly.
    #[serde(skip_serializing_if = "is_default")]
    pub fly_speed: Option<Length>,
    /// The same on a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub climb_speed: Option<Length>,
    /// The same in deep water.
    #[serde(skip_serializing_if = "is_default")]
    pub swim_speed: Option<Length>,
    /// The same under the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub burrow_speed: Option<Length>,
    /// What it adds to attack rolls. Beside `grow`, that is the change in Strength.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i32,
    /// What it adds to AC. Beside `grow`, that is the change in Dexterity.
    #[serde(skip_serializing_if = "is_default")]
    pub ac: i32,
    /// What it adds to AC and to maneuver defense, for as long as the creature has its Dexterity bonus.
    #[serde(skip_serializing_if = "is_default")]
    pub dodge: i32,
    /// What it adds to damage.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: i32,
    /// The sizes that it adds to a weapon's damage dice.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon_steps: i32,
    /// Its reach counts only on the creature's own turn, and so threatens nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub own_turn: bool,
    /// When it ends by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<Until>,
    /// It is switched off, and does nothing until it is wanted again.
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
}

impl Default for Effect {
    fn default() -> Self {
        Self::new("effect")
    }
}

impl Effect {
    /// An effect that does nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            reach: Length::ZERO,
            grow: 0,
            size: None,
            shape: None,
            attacks: Vec::new(),
            speed: None,
            fly_speed: None,
            climb_speed: None,
            swim_speed: None,
            burrow_speed: None,
            attack: 0,
            ac: 0,
            dodge: 0,
            damage: 0,
            weapon_steps: 0,
            own_turn: false,
            until: None,
            off: false,
        }
    }

    /// Makes it add reach.
    #[must_use]
    pub fn reach(self, reach: Length) -> Self {
        Self { reach, ..self }
    }

    /// Makes it add sizes.
    #[must_use]
    pub fn grow(self, grow: i32) -> Self {
        Self { grow, ..self }
    }

    /// The game master's own change of size, which brings no numbers.
    pub(crate) fn resizing(steps: i32) -> Self {
        Self::new("resized").grow(steps)
    }

    pub(crate) fn is_resizing(&self) -> bool {
        self.grow != 0 && *self == Self::resizing(self.grow)
    }

    pub(crate) fn is_form(&self) -> bool {
        self.size.is_some() || self.shape.is_some()
    }
}
