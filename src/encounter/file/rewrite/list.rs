//! Changing a list, with each item and each row of items keeping its own comments.

use std::mem::take;

use serde_json::Value as Json;
use toml_edit::{Array, Value};

use super::comments::{self, raw};
use super::pairing::{Fate, Pairing};
use super::{Merge, keeps_comments, write};

/// An item, and the text round it. The editor stores a comment at the end of a line in front of whatever comes next.
struct Slot {
    value: Option<Value>,
    /// From the end of the line before, or else the spaces after the last comma.
    before: String,
    /// After its comma, if the line ends there.
    beside: String,
    /// Comments above it that are not its own, which a blank line sets apart.
    loose: String,
}

impl Slot {
    fn new(value: Option<Value>, before: &str) -> Self {
        Self {
            value,
            before: before.to_owned(),
            beside: String::new(),
            loose: String::new(),
        }
    }

    fn starts_row(&self) -> bool {
        self.before.contains('\n')
    }

    /// Every comment above it, inside it and beside it.
    fn comments(&self) -> String {
        let value = self
            .value
            .as_ref()
            .map(Value::to_string)
            .unwrap_or_default();
        comments::lines_of(&format!("{}{value}{}", self.before, self.beside))
    }
}

/// A list taken apart.
struct Layout {
    /// After the opening bracket, if the line ends there.
    opening: String,
    /// One for each item, and last one for the closing bracket.
    slots: Vec<Slot>,
    /// The line break and the indent that start the last row.
    new_row: String,
}

impl Layout {
    fn take_from(list: &mut Array) -> Self {
        let mut layout = Self {
            opening: String::new(),
            slots: Vec::new(),
            new_row: "\n  ".to_owned(),
        };
        let mut closing = raw(Some(list.trailing())).to_owned();
        if !list.trailing_comma()
            && let Some(last) = list.iter_mut().last()
        {
            closing.insert_str(0, raw(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        for item in list.iter_mut() {
            let mut value = std::mem::replace(item, false.into());
            let gap = raw(value.decor().prefix()).to_owned();
            if let Some(start) = gap.rfind('\n') {
                gap[start..].clone_into(&mut layout.new_row);
            }
            value.decor_mut().set_prefix("");
            layout.push(&gap, Some(value));
        }
        layout.push(&closing, None);
        list.clear();
        layout
    }

    fn push(&mut self, gap: &str, value: Option<Value>) {
        let (line_end, before) = gap.split_at(gap.find('\n').unwrap_or(0));
        match self.slots.last_mut() {
            Some(last) => line_end.clone_into(&mut last.beside),
            None => line_end.clone_into(&mut self.opening),
        }
        self.slots.push(Slot::new(value, before));
    }

    /// What is above a row and at its end belongs to the whole row, and stays while any item of it does.
    fn keep_rows(&mut self, fates: &[Fate]) {
        let mut fates = fates.iter();
        let items = &mut self.slots[..fates.len()];
        for row in items.chunk_by_mut(|_, next| !next.starts_row()) {
            let stays: Vec<bool> = fates
                .by_ref()
                .take(row.len())
                .map(|&fate| fate == Fate::Continued)
                .collect();
            if let Some(first) = stays.iter().position(|&stays| stays) {
                row[first].before = take(&mut row[0].before);
            }
            if let Some(last) = stays.iter().rposition(|&stays| stays) {
                row[last].beside = take(&mut row[row.len() - 1].beside);
            }
        }
    }

    /// Hands the comments that outlive their item on to the next slot that stays.
    fn keep_loose_comments(&mut self, key: &str, fates: &[Fate]) {
        let mut loose = String::new();
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let lines = match fates.get(index) {
                None | Some(Fate::Continued) => {
                    slot.loose = take(&mut loose);
                    continue;
                }
                Some(&fate) if keeps_comments(key, fate) => slot.comments(),
                Some(_) => comments::lines_of(comments::split(&slot.before).0),
            };
            for line in lines.lines() {
                loose += &self.new_row;
                loose += line;
            }
        }
    }

    /// The text between `line_end`, which follows one item, and the item of `slot`.
    fn gap(&self, line_end: &str, slot: &Slot) -> String {
        let Slot { loose, before, .. } = slot;
        let follows_comment = line_end.contains('#') || !loose.is_empty();
        let before = if follows_comment && !slot.starts_row() {
            &self.new_row
        } else {
            before
        };
        let blank_line = if loose.is_empty() || before.starts_with("\n\n") {
            ""
        } else {
            "\n"
        };
        format!("{line_end}{loose}{blank_line}{before}")
    }
}

impl Merge {
    pub(super) fn list(&mut self, key: &str, list: &mut Array, old: &[Json], new: &[Json]) {
        let pairing = Pairing::of(old, new);
        let mut layout = Layout::take_from(list);
        let before_first = layout.slots[0].before.clone();
        let last_is_alone = !old.is_empty() && layout.slots[old.len() - 1].starts_row();
        let before_new = if last_is_alone {
            layout.new_row.clone()
        } else {
            " ".to_owned()
        };
        layout.keep_rows(&pairing.fates);
        layout.keep_loose_comments(key, &pairing.fates);

        let mut line_end = take(&mut layout.opening);
        for (source, json) in pairing.sources.into_iter().zip(new) {
            let mut slot = Slot::new(None, &before_new);
            if let Some(source) = source {
                std::mem::swap(&mut slot, &mut layout.slots[source]);
                if let Some(value) = &mut slot.value {
                    self.value(key, value, &old[source], json);
                }
            }
            // The space inside the bracket stays there, whichever item comes first.
            if !slot.starts_row() && list.is_empty() {
                let last_line = before_first.rfind('\n').unwrap_or(0);
                before_first[last_line..].clone_into(&mut slot.before);
            } else if !slot.starts_row() && source == Some(0) {
                " ".clone_into(&mut slot.before);
            }
            let gap = layout.gap(&line_end, &slot);
            let mut value = slot.value.unwrap_or_else(|| write::value(json));
            value.decor_mut().set_prefix(gap);
            list.push_formatted(value);
            line_end = slot.beside;
        }

        let closing = &layout.slots[old.len()];
        let mut trailing = line_end + &closing.loose;
        if trailing.contains('#') && !closing.starts_row() {
            trailing.push('\n');
        }
        list.set_trailing(trailing + &closing.before);
    }
}
