//! Changing a list, with each item keeping its own comments.

use std::collections::{HashMap, VecDeque};

use serde_json::Value as Json;
use toml_edit::{Array, Value};

use super::comments::raw;
use super::{Merge, write};

impl Merge {
    pub(super) fn list(&mut self, list: &mut Array, old: &[Json], new: &[Json]) {
        // A comment at the end of an item's line is stored in front of whatever comes next, so it is split off here and
        // travels with its own item.
        let mut kept: Vec<Value> = list
            .iter_mut()
            .map(|item| std::mem::replace(item, false.into()))
            .collect();
        let mut gaps: Vec<String> = kept
            .iter()
            .map(|item| raw(item.decor().prefix()).to_owned())
            .collect();
        gaps.push(raw(Some(list.trailing())).to_owned());
        if let Some(last) = kept.last_mut().filter(|_| !list.trailing_comma()) {
            gaps[old.len()].insert_str(0, raw(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        let split = |gap: &str| gap.split_at(gap.find('\n').unwrap_or(0)).0.len();
        let line_end = |at: usize| &gaps[at][..split(&gaps[at])];
        let lead = |at: usize| &gaps[at][split(&gaps[at])..];
        let last_lead = old.len().checked_sub(1).map_or("", lead);
        let indent = last_lead.rfind('\n').map(|start| &last_lead[start..]);
        list.clear();
        let mut pending = line_end(0);
        for (from, json) in pair_up(old, new).into_iter().zip(new) {
            let mut item = from.map_or_else(
                || write::value(json),
                |from| std::mem::replace(&mut kept[from], false.into()),
            );
            if let Some(from) = from {
                self.value(&mut item, &old[from], json);
            }
            let mut own = from.map_or(indent.unwrap_or(" "), lead);
            if !own.contains('\n') && (list.is_empty() || from == Some(0)) {
                own = if list.is_empty() { lead(0) } else { " " };
            }
            let newline = if pending.contains('#') && !own.starts_with('\n') {
                "\n"
            } else {
                ""
            };
            item.decor_mut()
                .set_prefix(format!("{pending}{newline}{own}"));
            list.push_formatted(item);
            pending = from.map_or("", |from| line_end(from + 1));
        }
        let newline = if pending.contains('#') && !lead(old.len()).starts_with('\n') {
            "\n"
        } else {
            ""
        };
        list.set_trailing(format!("{pending}{newline}{}", lead(old.len())));
    }
}

/// For each new item, the old item that it continues, if any: one with the same name or value, or else the one whose
/// place it took.
pub(super) fn pair_up(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    if old.iter().all(Json::is_number) {
        return (0..new.len())
            .map(|index| (index < old.len()).then_some(index))
            .collect();
    }
    let identity = |item: &Json| item.get("name").unwrap_or(item).to_string();
    let mut places: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, item) in old.iter().enumerate() {
        places.entry(identity(item)).or_default().push_back(index);
    }
    let mut pairs: Vec<Option<usize>> = new
        .iter()
        .map(|item| places.get_mut(&identity(item))?.pop_front())
        .collect();
    let mut is_free = vec![true; old.len()];
    pairs
        .iter()
        .flatten()
        .for_each(|&index| is_free[index] = false);
    let mut next = 0;
    for pair in &mut pairs {
        *pair = pair.or_else(|| {
            is_free
                .get_mut(next)
                .is_some_and(std::mem::take)
                .then_some(next)
        });
        next = pair.map_or(next, |index| index + 1);
    }
    pairs
}
