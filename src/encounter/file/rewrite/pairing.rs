//! Telling which item of a list each item of its next state continues, so that it keeps that one's layout and comments.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use serde_json::Value as Json;

/// A gap with more possible pairs than this is not searched for likenesses.
const MOST_COMPARISONS: usize = 2_500;

/// What became of an old item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Continued,
    Removed,
    /// It was removed or changed, and there is no telling which.
    Unknown,
}

pub(super) struct Pairing {
    /// For each new item, the index of the old one that it continues.
    pub sources: Vec<Option<usize>>,
    /// For each old item.
    pub fates: Vec<Fate>,
}

/// Items that are not yet paired, at the same place in both lists.
struct Gap {
    old: Range<usize>,
    new: Range<usize>,
}

impl Pairing {
    pub fn of(old: &[Json], new: &[Json]) -> Self {
        let mut pairing = Self {
            sources: vec![None; new.len()],
            fates: vec![Fate::Removed; old.len()],
        };
        // Numbers, such as those of a square, mean something only by their place.
        if old.iter().all(Json::is_number) {
            for index in 0..old.len().min(new.len()) {
                pairing.pair(index, index);
            }
            return pairing;
        }
        pairing.pair_by_name(old, new);
        for gap in pairing.gaps() {
            pairing.pair_by_likeness(&gap, old, new);
        }
        for gap in pairing.gaps() {
            pairing.pair_by_place(gap);
        }
        pairing
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.sources[new] = Some(old);
        self.fates[old] = Fate::Continued;
    }

    /// An item with no name goes by its whole value. So do those that share a name, if one of them is gone.
    fn pair_by_name(&mut self, old: &[Json], new: &[Json]) {
        let mut lost: HashMap<&Json, isize> = HashMap::new();
        for name in old.iter().filter_map(|item| item.get("name")) {
            *lost.entry(name).or_default() += 1;
        }
        for name in new.iter().filter_map(|item| item.get("name")) {
            *lost.entry(name).or_default() -= 1;
        }
        let identity = |item: &Json| match item.get("name") {
            Some(name) if lost[name] <= 0 => name.to_string(),
            _ => item.to_string(),
        };
        let mut indexes: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, item) in old.iter().enumerate() {
            indexes.entry(identity(item)).or_default().push_back(index);
        }
        for (index, item) in new.iter().enumerate() {
            if let Some(source) = indexes
                .get_mut(&identity(item))
                .and_then(VecDeque::pop_front)
            {
                self.pair(source, index);
            }
        }
    }

    /// Pairs the items that have most in common, unless two old ones have as good a claim.
    fn pair_by_likeness(&mut self, gap: &Gap, old: &[Json], new: &[Json]) {
        if gap.old.len().saturating_mul(gap.new.len()) > MOST_COMPARISONS {
            return;
        }
        let old_features: Vec<_> = old[gap.old.clone()].iter().map(features).collect();
        let mut claims = Vec::new();
        for index in gap.new.clone() {
            let own = features(&new[index]);
            let mut best = None;
            let mut most = 0;
            for (source, theirs) in gap.old.clone().zip(&old_features) {
                let shared = own.intersection(theirs).count();
                if shared > most {
                    best = Some(source);
                    most = shared;
                } else if shared == most {
                    best = None;
                }
            }
            if let Some(source) = best {
                claims.push((most, source, index));
            }
        }
        claims.sort_by_key(|&(shared, ..)| std::cmp::Reverse(shared));
        for (_, source, index) in claims {
            if self.fates[source] != Fate::Continued {
                self.pair(source, index);
            }
        }
    }

    fn pair_by_place(&mut self, gap: Gap) {
        if gap.old.len() > gap.new.len() {
            self.fates[gap.old].fill(Fate::Unknown);
            return;
        }
        for (source, index) in gap.old.zip(gap.new) {
            self.pair(source, index);
        }
    }

    /// Each run of new items with no source, and the free old items that follow the source of the item before it.
    fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let mut old_start = 0;
        let mut new_start = 0;
        for run in self.sources.chunk_by(|a, b| a.is_none() && b.is_none()) {
            if let Some(source) = run[0] {
                old_start = source + 1;
            } else {
                let later = self.fates[old_start..].iter();
                let free = later.take_while(|&&fate| fate != Fate::Continued).count();
                gaps.push(Gap {
                    old: old_start..old_start + free,
                    new: new_start..new_start + run.len(),
                });
            }
            new_start += run.len();
        }
        gaps
    }
}

/// What two items may have in common: keys with their values, the words of a name, and the points of a line.
fn features(item: &Json) -> HashSet<String> {
    let mut features = HashSet::new();
    match item {
        Json::Object(table) => {
            for (key, value) in table {
                if value.is_array() && key == "line" {
                    features.extend(self::features(value));
                }
                features.insert(format!("{key} = {value}"));
            }
            let name = item["name"].as_str().unwrap_or_default();
            features.extend(name.split_whitespace().map(str::to_lowercase));
        }
        Json::Array(points) => {
            features.extend(
                points
                    .iter()
                    .filter(|it| it.is_array())
                    .map(Json::to_string),
            );
        }
        _ => {}
    }
    features
}
