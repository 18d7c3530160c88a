//! Carries the difference between two encounters into the text of the first. What did not change keeps its comments,
//! its layout and its spelling.

mod comments;
mod list;

use serde_json::{Value as Json, json};
use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Table, TableLike, Value};

use super::{comments_in, write};
use crate::encounter::{Encounter, meta};
use crate::units::keyword::same_word;
use comments::{Strays, raw};

pub(super) fn document(text: &str, old: &Encounter, new: &Encounter) -> Option<String> {
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().ok()?;
    let [before, after] = [old, new].map(|side| {
        let mut root =
            json!({ "name": side.name, "rules": side.rules, "house": write::house(side) });
        if old.map != new.map {
            root["map"] = write::json(&side.map);
        }
        if old.creatures != new.creatures {
            root["creature"] = write::json(&side.creatures);
        }
        root
    });
    let head = comments::take_head(
        &mut document,
        old.rules != new.rules || old.name != new.name,
    );
    let mut merge = Merge::default();
    merge.table(document.as_table_mut(), &before, &after, Depth::Root);
    merge.strays.settle(&mut document);
    let written = format!(
        "{}{head}{document}",
        if text.starts_with('\u{feff}') {
            "\u{feff}"
        } else {
            ""
        }
    );
    Some(if text.contains("\r\n") {
        written.replace('\n', "\r\n")
    } else {
        written
    })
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
        let quoted = table
            .iter()
            .map(|(key, _)| key.to_owned())
            .filter(|key| key.contains('.') && !is_meta);
        let quoted: Vec<String> = quoted.collect();
        let regrouped = (!quoted.is_empty()).then(|| [old, new].map(|json| hoisted(json, &quoted)));
        let [old, new] = regrouped.as_ref().map_or([old, new], <[Json; 2]>::each_ref);
        let keys = |json: &Json| {
            json.as_object()
                .into_iter()
                .flatten()
                .map(|(key, _)| key.clone())
                .collect::<Vec<_>>()
        };
        for key in keys(new)
            .into_iter()
            .chain(keys(old).into_iter().filter(|key| new.get(key).is_none()))
        {
            let before = &old[&key];
            let after = &new[&key];
            if before == after {
                continue;
            }
            let is_key = |typed: &&str| {
                if is_meta {
                    *typed == key
                } else {
                    same_word(typed, &key)
                }
            };
            let typed = table
                .iter()
                .map(|(typed, _)| typed)
                .find(is_key)
                .map(str::to_owned);
            self.in_meta = is_meta || key == meta::KEY;
            let depth = if is_meta { Depth::Inline } else { depth };
            match typed
                .as_deref()
                .and_then(|typed| Some((typed, table.get_mut(typed)?)))
            {
                Some((typed, Item::Value(_))) if after.is_null() => self.remove(table, typed),
                Some((typed, item)) if self.in_meta && !can_hold(item, after) => {
                    let gone = DocumentMut::from(
                        table
                            .remove(typed)
                            .map(|it| (typed, it))
                            .into_iter()
                            .collect::<Table>(),
                    );
                    self.strays.keep(
                        self.position,
                        &comments_in(&gone.to_string())
                            .collect::<Vec<_>>()
                            .join("\n"),
                    );
                    if !after.is_null() {
                        insert(table, &key, after, Depth::Inline);
                    }
                }
                Some((_, item)) => self.item(item, before, after),
                None if after.is_null() => {}
                None => insert(table, &key, after, depth),
            }
        }
        self.in_meta = is_meta;
    }

    /// Removes a key. Lines of comment above it stay, and so does a comment beside it, on a line of its own.
    fn remove(&mut self, table: &mut dyn TableLike, key: &str) {
        let prefix = table
            .key(key)
            .map_or("", |key| raw(key.leaf_decor().prefix()));
        let beside = table
            .get(key)
            .and_then(Item::as_value)
            .map_or("", |value| raw(value.decor().suffix()))
            .trim();
        let above = if beside.is_empty() {
            comments::whole_lines(prefix).to_owned()
        } else {
            format!("{prefix}{beside}\n")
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

    fn item(&mut self, item: &mut Item, old: &Json, new: &Json) {
        match item {
            Item::Table(table) => self.heading(table, old, new),
            Item::ArrayOfTables(tables) => self.headings(tables, items(old), items(new)),
            Item::Value(value) => self.value(value, old, new),
            Item::None => {}
        }
    }

    fn heading(&mut self, table: &mut Table, old: &Json, new: &Json) {
        let outer = self.position;
        self.position = table.position().unwrap_or(outer);
        self.table(table, old, new, Depth::Heading);
        self.position = outer;
    }

    fn value(&mut self, value: &mut Value, old: &Json, new: &Json) {
        match (value, new) {
            _ if old == new => {}
            (Value::InlineTable(table), Json::Object(_)) => {
                self.table(table, old, new, Depth::Inline)
            }
            (Value::Array(list), Json::Array(new)) if list.len() == items(old).len() => {
                self.list(list, items(old), new);
            }
            (value, _) => {
                let decor = value.decor().clone();
                *value = write::value(new);
                *value.decor_mut() = decor;
            }
        }
    }

    fn headings(&mut self, tables: &mut ArrayOfTables, old: &[Json], new: &[Json]) {
        let mut kept: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
        let mut latest = 0;
        for (from, json) in list::pair_up(old, new).into_iter().zip(new) {
            let Some((from, mut table)) =
                from.and_then(|from| Some((from, kept.get_mut(from)?.take()?)))
            else {
                tables.push(write::table(json));
                continue;
            };
            self.heading(&mut table, &old[from], json);
            if from < latest {
                comments::unpin(&mut table);
            }
            latest = latest.max(from);
            tables.push(table);
        }
        for gone in kept.into_iter().flatten() {
            let position = gone.position().unwrap_or(self.position);
            self.strays
                .keep(position, comments::split(raw(gone.decor().prefix())).0);
        }
    }
}

/// Whether the layout of `item` can say `json`. Headings and dotted keys say only tables, and vanish with their last key.
fn can_hold(item: &Item, json: &Json) -> bool {
    let is_dotted = item.as_table_like().is_some_and(TableLike::is_dotted);
    let has_keys = json.as_object().is_some_and(|table| !table.is_empty());
    (item.is_value() && !is_dotted) || (item.is_table_like() && has_keys)
}

/// Moves values to the top under each of `quoted`: a house rule's key, typed as one word with its dots in quotes.
fn hoisted(json: &Json, quoted: &[String]) -> Json {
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
    let mut json = json.clone();
    for key in quoted {
        if let Some(value) = take(&mut json, key) {
            json[key] = value;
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

fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}
