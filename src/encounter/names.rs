//! Numbering repeated names.

use std::collections::{HashMap, HashSet};

use crate::units::keyword::fold_name;

/// The names that are taken.
pub(crate) struct Names {
    taken: HashSet<String>,
    /// The last number given to each stem, so that numbering many copies is not quadratic.
    last_number: HashMap<String, usize>,
}

impl Names {
    pub fn new<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            taken: taken.into_iter().map(fold_name).collect(),
            last_number: HashMap::new(),
        }
    }

    /// Takes `name`, or else the lowest free number from 2 in place of its own: a copy of Goblin 2 is Goblin 3.
    pub fn take(&mut self, name: &str) -> String {
        let numbered = name
            .trim_end()
            .rsplit_once(' ')
            .filter(|(_, last)| last.parse::<u16>().is_ok());
        let stem = numbered.map_or(name, |(stem, _)| stem).trim_end();
        let number = self.last_number.entry(fold_name(stem)).or_insert(1);
        let mut free = name.to_owned();
        while !self.taken.insert(fold_name(&free)) {
            *number += 1;
            free = format!("{stem} {number}");
        }
        free
    }
}
