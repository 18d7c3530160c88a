//! The creatures that are asked for by name.

use std::collections::{HashMap, HashSet};

use super::Imported;
use crate::error::Fault;
use crate::units::keyword::{fold_name, unknown};

/// A name as it is spoken, in which form names are picked: bestiaries file a hill giant under `Giant, Hill`.
pub(super) fn spoken(name: &str) -> String {
    fold_name(name)
        .rsplit(',')
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A fault for each name that was asked for and is in none of the files.
pub(super) fn missing(files: &[Imported]) -> Vec<Fault> {
    let offered = || {
        files
            .iter()
            .flat_map(|file| &file.offered)
            .map(String::as_str)
    };
    let mut settled: HashSet<String> = offered().map(spoken).collect();
    let missing = files
        .iter()
        .flat_map(|file| &file.asked)
        .filter(|name| settled.insert(spoken(name)));
    missing
        .take(10)
        .map(|name| unknown(name, "among the imported creatures", offered()).into())
        .collect()
}

/// The copies that are owed of names that were asked for more often than the files have them.
pub(super) struct Copies(HashMap<String, usize>);

impl Copies {
    pub fn new(files: &[Imported]) -> Self {
        let mut owed = HashMap::new();
        // Files that are read with the same options each ask for the same names.
        for file in files {
            let mut asked = HashMap::new();
            file.asked
                .iter()
                .for_each(|name| *asked.entry(spoken(name)).or_insert(0) += 1);
            for (name, times) in asked {
                let most: &mut usize = owed.entry(name).or_default();
                *most = times.max(*most);
            }
        }
        for creature in files.iter().flat_map(|file| &file.creatures) {
            owed.entry(spoken(&creature.name))
                .and_modify(|owed| *owed = owed.saturating_sub(1));
        }
        Self(owed)
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// How many to make of this creature. The first of a name gets them all.
    pub fn take(&mut self, name: &str) -> usize {
        self.0.remove(&spoken(name)).unwrap_or(0)
    }
}
