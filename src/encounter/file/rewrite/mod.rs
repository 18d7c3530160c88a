//! Carries the difference between two encounters into the text of the first. What did not change keeps its comments,
//! its layout and its spelling.

mod comments;
mod list;
mod pairing;

use std::borrow::Cow;

use serde_json::{Value as Json, json};
use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Table, TableLike, Value};

use super::write;
use crate::encounter::{Encounter, meta};
use crate::rules::Game;
use crate::units::keyword::same_word;
use comments::{Strays, raw};
use pairing::{Fate, Pairing};

pub(super) fn document(text: &str, old: &Encounter, new: &Encounter) -> Option<String> {
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().ok()?;
    let before = keys_to_compare(old, new);
    let after = keys_to_compare(new, old);
    let head = comments::take_head(
        &mut document,
        old.rules != new.rules || old.game != new.game || old.name != new.name,
    );
    let mut merge = Merge::default();
    merge.table(document.as_table_mut(), &before, &after, Depth::Root);
    merge.strays.settle(&mut document);
    let mark = if text.starts_with('\u{feff}') {
        "\u{feff}"
    } else {
        ""
    };
    let written = format!("{mark}{head}{document}");
    if text.contains("\r\n") {
        return Some(written.replace('\n', "\r\n"));
    }
    Some(written)
}

/// The keys of an encounter's file, without the long ones that `other` has just the same.
fn keys_to_compare(encounter: &Encounter, other: &Encounter) -> Json {
    // Every field is named, so that a change to a new one cannot go unnoticed.
    let Encounter {
        name,
        rules,
        game,
        map,
        creatures,
        house: _,
        ruleset: _,
        room: _,
    } = encounter;
    let mut root = json!({ "name": name, "rules": rules, "house": write::house(encounter) });
    if *game != Game::Own {
        root["game"] = json!(game);
    }
    if *map != other.map {
        root["map"] = write::json(map);
    }
    if *creatures != other.creatures {
        root["creature"] = write::json(creatures);
    }
    root
}

/// Whether the comments of an item that is no longer in the list at `key` stay, on lines of their own.
/// An effect may be switched off by removing it, and is then expected back.
fn keeps_comments(key: &str, fate: Fate) -> bool {
    fate == Fate::Unknown || key == "effects"
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Root,
    Heading,
    Inline,
}

/// A walk through the document, with the old and the new encounter alongside as JSON.
#[derive(Default)]
struct Merge {
    /// The position of the heading that the walk is under.
    position: isize,
    strays: Strays,
    /// Inside a creature's `meta`, keys are taken to the letter and any value may become any other.
    in_meta: bool,
}

impl Merge {
    fn table(&mut self, table: &mut dyn TableLike, old: &Json, new: &Json, depth: Depth) {
        let is_meta = self.in_meta;
        let mut quoted = Vec::new();
        for (key, _) in table.iter() {
            if key.contains('.') && !is_meta {
                quoted.push(key.to_owned());
            }
        }
        let old = hoisted(old, &quoted);
        let new = hoisted(new, &quoted);
        let removed = keys(&old).filter(|&key| new.get(key).is_none());
        for key in keys(&new).chain(removed) {
            let before = &old[key];
            let after = &new[key];
            if before == after {
                continue;
            }
            let is_key = |typed: &str| typed == key || (!is_meta && same_word(typed, key));
            let typed = table
                .iter()
                .map(|(typed, _)| typed)
                .find(|typed| is_key(typed));
            self.in_meta = is_meta || key == meta::KEY;
            match typed.map(str::to_owned) {
                Some(typed) => self.entry(table, key, &typed, before, after),
                None if after.is_null() => {}
                None if is_meta => insert(table, key, after, Depth::Inline),
                None => insert(table, key, after, depth),
            }
        }
        self.in_meta = is_meta;
    }

    /// Changes the value of `key`, which the file spells as `typed`.
    fn entry(&mut self, table: &mut dyn TableLike, key: &str, typed: &str, old: &Json, new: &Json) {
        let Some(item) = table.get_mut(typed) else {
            return;
        };
        if item.is_value() && new.is_null() {
            let mut inside = String::new();
            if let Some(list) = item
                .as_array_mut()
                .filter(|list| list.len() == items(old).len())
            {
                self.list(key, list, items(old), &[]);
                inside = comments::lines_of(raw(Some(list.trailing())));
            }
            self.remove(table, typed, &inside);
            return;
        }
        if self.in_meta && !can_hold(item, new) {
            let mut gone = DocumentMut::new();
            gone.extend(table.remove(typed).map(|item| (typed, item)));
            self.strays
                .keep(self.position, &comments::lines_of(&gone.to_string()));
            if !new.is_null() {
                insert(table, key, new, Depth::Inline);
            }
            return;
        }
        match item {
            Item::Table(table) => self.heading(table, old, new),
            Item::ArrayOfTables(tables) => self.headings(key, tables, items(old), items(new)),
            Item::Value(value) => self.value(key, value, old, new),
            Item::None => {}
        }
    }

    /// Removes a key. Lines of comment above it stay, as do those `inside` it and one beside it, on lines of their own.
    fn remove(&mut self, table: &mut dyn TableLike, key: &str, inside: &str) {
        let prefix = table
            .key(key)
            .map_or("", |key| raw(key.leaf_decor().prefix()));
        let beside = table
            .get(key)
            .and_then(Item::as_value)
            .map_or("", |value| raw(value.decor().suffix()))
            .trim();
        let above = if beside.is_empty() {
            format!("{}{inside}", comments::whole_lines(prefix))
        } else {
            format!("{prefix}{inside}{beside}\n")
        };
        let mut later = table.iter().skip_while(|&(other, _)| other != key).skip(1);
        let is_plain = |item: &Item| {
            item.is_value() && item.as_table_like().is_none_or(|inner| !inner.is_dotted())
        };
        let next = later
            .find(|(_, item)| is_plain(item))
            .map(|(next, _)| next.to_owned());
        drop(later);
        let was_last = table.iter().last().is_some_and(|(last, _)| last == key);
        let before_brace = table
            .remove(key)
            .is_some_and(|gone| gone.as_value().is_some_and(ends_in_space));
        if let Some(last) = last_value(table).filter(|_| was_last && before_brace) {
            last.decor_mut().set_suffix(" ");
        }
        match next.and_then(|next| table.key_mut(&next)) {
            Some(mut next) if above.contains('#') => {
                let prefix = above + raw(next.leaf_decor().prefix());
                next.leaf_decor_mut().set_prefix(prefix);
            }
            _ => self.strays.keep(self.position, &above),
        }
    }

    fn heading(&mut self, table: &mut Table, old: &Json, new: &Json) {
        let outer = self.position;
        self.position = table.position().unwrap_or(outer);
        self.table(table, old, new, Depth::Heading);
        self.position = outer;
    }

    fn value(&mut self, key: &str, value: &mut Value, old: &Json, new: &Json) {
        match (value, new) {
            _ if old == new => {}
            (Value::InlineTable(table), Json::Object(_)) => {
                self.table(table, old, new, Depth::Inline);
            }
            (Value::Array(list), Json::Array(new)) if list.len() == items(old).len() => {
                self.list(key, list, items(old), new);
            }
            (value, _) => {
                let decor = value.decor().clone();
                *value = write::value(new);
                *value.decor_mut() = decor;
            }
        }
    }

    fn headings(&mut self, key: &str, tables: &mut ArrayOfTables, old: &[Json], new: &[Json]) {
        let pairing = Pairing::of(old, new);
        let mut unused: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
        let mut latest = 0;
        for (source, json) in pairing.sources.into_iter().zip(new) {
            if let Some(source) = source
                && let Some(mut table) = unused.get_mut(source).and_then(Option::take)
            {
                self.heading(&mut table, &old[source], json);
                if source < latest {
                    comments::unpin(&mut table);
                }
                latest = latest.max(source);
                tables.push(table);
            } else {
                tables.push(write::table(json));
            }
        }
        for (gone, fate) in unused.into_iter().zip(pairing.fates) {
            let Some(gone) = gone else { continue };
            let position = gone.position().unwrap_or(self.position);
            let above = raw(gone.decor().prefix()).to_owned();
            if keeps_comments(key, fate) {
                let beside = raw(gone.decor().suffix()).to_owned();
                let body = DocumentMut::from(without_decor(gone));
                let own = comments::lines_of(&format!("{beside}\n{body}"));
                self.strays
                    .keep(position, &format!("{}{own}", comments::whole_lines(&above)));
            } else {
                self.strays.keep(position, comments::split(&above).0);
            }
        }
    }
}

fn without_decor(mut table: Table) -> Table {
    table.decor_mut().clear();
    table
}

/// Whether the layout of `item` can say `json`. Headings and dotted keys say only tables, and vanish with their last key.
fn can_hold(item: &Item, json: &Json) -> bool {
    let is_dotted = item.as_table_like().is_some_and(TableLike::is_dotted);
    let has_keys = json.as_object().is_some_and(|table| !table.is_empty());
    (item.is_value() && !is_dotted) || (item.is_table_like() && has_keys)
}

/// Moves values to the top under each of `quoted`: a house rule's key, typed as one word with its dots in quotes.
fn hoisted<'a>(json: &'a Json, quoted: &[String]) -> Cow<'a, Json> {
    fn take(json: &mut Json, path: &str) -> Option<Json> {
        let (first, rest) = path
            .split_once('.')
            .map_or((path, None), |(first, rest)| (first, Some(rest)));
        let table = json.as_object_mut()?;
        let key = table.keys().find(|key| same_word(key, first))?.clone();
        let Some(rest) = rest else {
            return table.shift_remove(&key);
        };
        let taken = take(&mut table[&key], rest);
        table.retain(|_, inner| inner.as_object().is_none_or(|inner| !inner.is_empty()));
        taken
    }
    let mut json = Cow::Borrowed(json);
    for key in quoted {
        if let Some(value) = take(json.to_mut(), key) {
            json.to_mut()[key] = value;
        }
    }
    json
}

fn insert(table: &mut dyn TableLike, key: &str, json: &Json, depth: Depth) {
    if let Some(last) = last_value(table).filter(|last| ends_in_space(last)) {
        let prefix = raw(last.decor().prefix()).to_owned();
        *last.decor_mut() = Decor::default();
        last.decor_mut().set_prefix(prefix);
    }
    let item = match (depth, json) {
        (Depth::Root, Json::Object(_)) => Item::Table(write::table(json)),
        (Depth::Root, Json::Array(items)) => {
            Item::ArrayOfTables(items.iter().map(write::table).collect())
        }
        (Depth::Inline, _) => Item::Value(write::value(json)),
        _ => write::item(key, json),
    };
    table.insert(key, item);
}

fn last_value(table: &mut dyn TableLike) -> Option<&mut Value> {
    table
        .iter_mut()
        .last()
        .and_then(|(_, item)| item.as_value_mut())
}

/// The last value of an inline table carries the space before the brace, which must stay there as keys come and go.
fn ends_in_space(value: &Value) -> bool {
    raw(value.decor().suffix()) == " "
}

fn keys(json: &Json) -> impl Iterator<Item = &String> {
    json.as_object().into_iter().flat_map(|table| table.keys())
}

fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}
