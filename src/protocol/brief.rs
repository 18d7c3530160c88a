//! What a change did, for a client that has no use for the whole board.

use schemars::JsonSchema;
use serde::Serialize;

use crate::encounter::{Creature, Encounter};

/// The short answer to a change.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Brief {
    /// The table's revision now.
    pub revision: u32,
    /// What is not as it was.
    pub changed: Changed,
}

/// How an encounter differs from the one before.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changed {
    /// Each creature that is new or different, whole.
    pub creatures: Vec<Creature>,
    /// The names that are gone. A renamed creature's old name is one.
    pub removed: Vec<String>,
    /// Which of the encounter's `name`, `rules`, `house` and `map` were changed.
    pub keys: Vec<&'static str>,
}

impl Changed {
    pub(super) fn between(old: &Encounter, new: &Encounter) -> Self {
        let keys = old.keys_changed_in(new);
        if old.creatures.is(&new.creatures) {
            return Self {
                keys,
                ..Self::default()
            };
        }
        let creatures = new.creatures.apart_from(&old.creatures);
        let names: std::collections::HashSet<&str> =
            creatures.iter().map(|it| it.name.as_str()).collect();
        let gone = old
            .creatures
            .apart_from(&new.creatures)
            .into_iter()
            .filter(|it| !names.contains(it.name.as_str()));
        let removed = gone.map(|it| it.name.clone()).collect();
        Self {
            creatures: creatures.into_iter().cloned().collect(),
            removed,
            keys,
        }
    }
}
