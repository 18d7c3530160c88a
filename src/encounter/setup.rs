//! An encounter that has not been checked yet.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::{Version, check_written};
use super::house::{self, HouseEntry};
use super::{Creature, Encounter, Map, is_default};
use crate::error::Error;
use crate::rules::{Game, HouseValue, Rules};

/// An encounter that has not been checked yet. Fill it in, then [`validate`](Self::validate) it.
///
/// ```
/// use armspan::{Attack, Creature, Rules, Setup, Size};
///
/// let encounter = Setup::new(Rules::Chart)
///     .creature(Creature::new("Mara", Size::Medium, [3, 5]).attack(Attack::new("glaive").reach_weapon()))
///     .creature(Creature::new("Ogre", Size::Large, [5, 5]))
///     .validate()?;
/// assert_eq!(encounter.creatures().count(), 2);
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an encounter")]
#[non_exhaustive]
pub struct Setup {
    /// The version of the format.
    #[serde(skip_serializing)]
    pub(crate) version: Version,
    /// What the encounter is called.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The rule set.
    pub rules: Rules,
    /// The game that it is played in.
    #[serde(skip_serializing_if = "is_default")]
    pub game: Game,
    /// Changes to the rule set, by dotted key, such as `sizes.colossal.attack`.
    #[serde(
        skip_serializing_if = "is_default",
        deserialize_with = "house::flattened"
    )]
    #[schemars(with = "BTreeMap<String, HouseEntry>")]
    pub house: BTreeMap<String, HouseValue>,
    /// The map.
    pub map: Map,
    /// The creatures.
    #[serde(rename = "creature")]
    pub creatures: Vec<Creature>,
}

impl Setup {
    /// An empty open field under `rules`.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    /// Plays it in this game.
    #[must_use]
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// Adds a creature.
    #[must_use]
    pub fn creature(mut self, creature: Creature) -> Self {
        self.creatures.push(creature);
        self
    }

    /// Checks everything but position: a creature inside a wall is a problem that the referee reports, since the game
    /// master may overrule it.
    ///
    /// # Errors
    /// Lists every value that is malformed or past a limit, or says that the whole would not fit in a file.
    pub fn validate(self) -> Result<Encounter, Error> {
        let encounter = Encounter::new(self)?;
        check_written(&encounter).map(|()| encounter)
    }
}
