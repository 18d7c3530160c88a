//! An encounter that has passed validation.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::drawing::Plan;
use super::file::Version;
use super::roster::Roster;
use super::{Creature, Map, Setup, validate};
use crate::error::Error;
use crate::grid::Area;
use crate::rules::creature::idle_keys;
use crate::rules::creature::traits::Abilities;
use crate::rules::{Game, HouseValue, RuleSet, Rules};
use crate::units::keyword::unknown;

/// A validated encounter. It never changes, and cloning it is cheap. In JSON it has the form of a [`Setup`].
///
/// ```
/// let encounter = armspan::Encounter::from_toml(r#"
///     rules = "wheel"
///     creature = [{ name = "Pip", size = "Small", at = [4, 5], height = "3 ft 2 in" }]
/// "#)?;
/// assert_eq!(encounter.creature("pip")?.size, armspan::Size::Small);
/// assert_eq!(armspan::Encounter::from_toml(&encounter.to_toml())?, encounter);
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Encounter {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    pub(super) rules: Rules,
    pub(super) game: Game,
    pub(super) house: Arc<BTreeMap<String, HouseValue>>,
    #[serde(skip)]
    pub(crate) ruleset: Arc<RuleSet>,
    #[schemars(with = "Map")]
    pub(crate) map: Plan,
    #[serde(rename = "creature")]
    #[schemars(with = "Vec<Creature>")]
    pub(crate) creatures: Roster,
    /// How many strokes the map is known to have room for, within every limit.
    #[serde(skip)]
    pub(super) room: usize,
}

impl Encounter {
    pub(crate) fn footprint_of(&self, creature: &Creature) -> Area {
        Area::footprint(creature.at, creature.body().width(&self.ruleset))
    }

    /// The longest encounter file that is read.
    pub const FILE_BYTES: usize = super::limits::FILE_BYTES;

    pub(super) fn new(setup: Setup) -> Result<Self, Error> {
        let mut faults = validate::Faults::default();
        faults.title(setup.name.as_deref());
        let house = faults.house(&setup.house);
        let ruleset = Arc::new(RuleSet::new(setup.rules, setup.game, &house));
        faults.map(&setup.map);
        faults.zones_under(&setup.map, &ruleset);
        faults.creatures(&setup.creatures);
        faults.finish()?;
        let mut encounter = Self {
            name: setup.name,
            rules: setup.rules,
            game: setup.game,
            house: Arc::default(),
            ruleset,
            map: setup.map.into(),
            creatures: setup.creatures.into_iter().collect(),
            room: 0,
        };
        super::links::seat_riders(&mut encounter.creatures);

        encounter.house = Arc::new(house.into_iter().collect());
        Ok(encounter)
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The rule set in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The game that it is played in.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The creatures, in order.
    pub fn creatures(&self) -> impl ExactSizeIterator<Item = &Creature> {
        self.creatures.iter().map(|creature| &**creature)
    }

    /// The creature of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none; the message suggests the nearest name.
    pub fn creature(&self, name: &str) -> Result<&Creature, Error> {
        Ok(&self.creatures[self.index_of(name)?])
    }

    /// The house rules that the rule set in force has no use for, and the creatures' keys that cannot apply, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> = self
            .unused_house_rules()
            .map(|key| self.unused_warning(key))
            .collect();
        for creature in self.creatures() {
            let abilities = Abilities::of(&self.ruleset, creature);
            warnings.extend(idle_keys::of(creature, abilities));
        }
        warnings
    }

    /// A copy that can be changed freely and validated again.
    pub fn to_setup(&self) -> Setup {
        let name = self.name.clone();
        let creatures = self.creatures().cloned().collect();
        Setup {
            name,
            rules: self.rules,
            game: self.game,
            house: (*self.house).clone(),
            map: (*self.map).clone(),
            creatures,
            version: Version,
        }
    }

    pub(crate) fn unused_house_rules(&self) -> impl Iterator<Item = &str> {
        let unused = |key: &&str| self.ruleset.entries.iter().all(|entry| entry.key != *key);
        self.house.keys().map(String::as_str).filter(unused)
    }

    pub(crate) fn unused_warning(&self, key: &str) -> String {
        format!("the house rule `{key}` does nothing under `{}`", self.rules)
    }

    /// Its keys other than `creature` that are not the same in `other`. A map that was drawn on is not read for this.
    pub(crate) fn keys_changed_in(&self, other: &Self) -> Vec<&'static str> {
        let strokes = other
            .map
            .since(&self.map)
            .or_else(|| self.map.since(&other.map));
        let keys = [
            ("name", self.name != other.name),
            ("rules", self.rules != other.rules),
            ("game", self.game != other.game),
            ("house", self.house != other.house),
            (
                "map",
                strokes.map_or_else(|| self.map != other.map, |strokes| !strokes.is_empty()),
            ),
        ];
        keys.into_iter()
            .filter_map(|(key, changed)| changed.then_some(key))
            .collect()
    }

    pub(crate) fn index_of(&self, name: &str) -> Result<usize, Error> {
        let names = || self.creatures().map(|creature| creature.name.as_str());
        self.creatures
            .place_of(name)
            .ok_or_else(|| Error::from(unknown(name, "a creature in this encounter", names())))
    }
}

/// An empty open field under `chart`.
impl Default for Encounter {
    fn default() -> Self {
        let rules = Rules::default();
        let ruleset = Arc::new(RuleSet::new(rules, Game::Own, &[]));
        let map = Map::default().into();
        let creatures = Roster::default();
        Self {
            name: None,
            rules,
            game: Game::Own,
            house: Arc::default(),
            ruleset,
            map,
            creatures,
            room: 0,
        }
    }
}

impl PartialEq for Encounter {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.rules == other.rules
            && self.game == other.game
            && self.house == other.house
            && self.map == other.map
            && self.creatures == other.creatures
    }
}

impl Eq for Encounter {}
