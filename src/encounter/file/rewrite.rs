//! Carries the difference between two encounters into the text of the first. What did not change keeps its comments,
//! its layout and its spelling.

use std::fmt::Write;

use serde_json::{Value as Json, json};
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, TableLike, Value};

use super::write;
use crate::encounter::Encounter;
use crate::units::keyword::same_word;

pub(super) fn document(text: &str, old: &Encounter, new: &Encounter) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let [before, after] = [old, new].map(|side| {
        let map = (old.map != new.map).then(|| write::json(&side.map));
        let creatures = (old.creatures != new.creatures).then(|| write::json(&side.creatures));
        json!({ "rules": side.rules, "house": write::house(side), "map": map, "creature": creatures })
    });
    merge_table(document.as_table_mut(), &before, &after, Depth::Root);
    let written = document.to_string();
    let bom = if text.starts_with('\u{feff}') && !written.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let written = if text.contains("\r\n") { written.replace("\r\n", "\n").replace('\n', "\r\n") } else { written };
    Some(format!("{bom}{written}"))
}

/// A new file that keeps the old one's lines of comment at its head.
pub(super) fn afresh(text: &str, new: &Encounter) -> String {
    let comments = text.lines().filter_map(|line| line.find('#').map(|start| &line[start..]));
    comments.fold(String::new(), |mut head, comment| {
        let _ = writeln!(head, "{comment}");
        head
    }) + &new.to_toml()
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Root,
    Heading,
    Inline,
}

fn merge_table(table: &mut dyn TableLike, old: &Json, new: &Json, depth: Depth) {
    let keys = |json: &Json| json.as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect::<Vec<_>>();
    for key in keys(new).into_iter().chain(keys(old).into_iter().filter(|key| new.get(key).is_none())) {
        let (before, after) = (&old[&key], &new[&key]);
        if before == after {
            continue;
        }
        let typed = table.iter().map(|(typed, _)| typed).find(|typed| same_word(typed, &key)).map(str::to_owned);
        match typed {
            Some(typed) if after.is_null() => remove(table, &typed),
            Some(typed) => table.get_mut(&typed).into_iter().for_each(|item| merge_item(item, before, after)),
            None if after.is_null() => {}
            None => {
                make_room(table);
                table.insert(&key, new_item(after, depth));
            }
        }
    }
}

/// The last value of an inline table carries the space before the brace, which must not end up before a comma.
fn make_room(table: &mut dyn TableLike) {
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut())
        && raw(last.decor().suffix()) == " "
    {
        let prefix = raw(last.decor().prefix()).to_owned();
        *last.decor_mut() = Decor::default();
        last.decor_mut().set_prefix(prefix);
    }
}

/// Removes a key. Lines of comment above it pass to the key that follows.
fn remove(table: &mut dyn TableLike, key: &str) {
    let above = table.key(key).map(|key| raw(key.leaf_decor().prefix()).to_owned()).filter(|above| above.contains('#'));
    let next = table.iter().map(|(key, _)| key).skip_while(|&other| other != key).nth(1).map(str::to_owned);
    table.remove(key);
    if let (Some(above), Some(mut next)) = (above, next.and_then(|next| table.key_mut(&next))) {
        let prefix = above + raw(next.leaf_decor().prefix());
        next.leaf_decor_mut().set_prefix(prefix);
    }
}

fn new_item(json: &Json, depth: Depth) -> Item {
    match (depth, json) {
        (Depth::Root, Json::Object(_)) => Item::Table(write::table(json)),
        (Depth::Root, Json::Array(items)) => Item::ArrayOfTables(items.iter().map(write::table).collect()),
        (Depth::Inline, _) => Item::Value(write::value(json)),
        _ => write::item(json),
    }
}

fn merge_item(item: &mut Item, old: &Json, new: &Json) {
    match item {
        Item::Table(table) => merge_table(table, old, new, Depth::Heading),
        Item::ArrayOfTables(tables) => merge_headings(tables, items(old), items(new)),
        Item::Value(value) => merge_value(value, old, new),
        Item::None => {}
    }
}

fn merge_value(value: &mut Value, old: &Json, new: &Json) {
    match (value, new) {
        _ if old == new => {}
        (Value::InlineTable(table), Json::Object(_)) => merge_table(table, old, new, Depth::Inline),
        (Value::Array(list), Json::Array(new)) if list.len() == items(old).len() => merge_list(list, items(old), new),
        (value, _) => {
            let decor = value.decor().clone();
            *value = write::value(new);
            *value.decor_mut() = decor;
        }
    }
}

fn merge_headings(tables: &mut ArrayOfTables, old: &[Json], new: &[Json]) {
    let mut kept: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
    for (from, json) in pair_up(old, new).into_iter().zip(new) {
        let found = from.and_then(|from| Some((kept.get_mut(from)?.take()?, &old[from])));
        tables.push(found.map_or_else(
            || write::table(json),
            |(mut table, before)| {
                merge_table(&mut table, before, json, Depth::Heading);
                table
            },
        ));
    }
    // What stands above the first heading is usually about the whole file.
    let head = kept.first().and_then(Option::as_ref).map(|first| raw(first.decor().prefix()));
    if let (Some(head), Some(first)) = (head.filter(|head| head.contains('#')), tables.get_mut(0)) {
        let prefix = format!("{head}{}", raw(first.decor().prefix()).trim_start());
        first.decor_mut().set_prefix(prefix);
    }
}

fn merge_list(list: &mut Array, old: &[Json], new: &[Json]) {
    // A comment at the end of an item's line is stored in front of whatever comes next, so it is split off here and
    // travels with its own item.
    let mut kept: Vec<Value> = list.iter().cloned().collect();
    let mut gaps: Vec<String> = kept.iter().map(|item| raw(item.decor().prefix()).to_owned()).collect();
    gaps.push(raw(Some(list.trailing())).to_owned());
    if let Some(last) = kept.last_mut().filter(|_| !list.trailing_comma()) {
        gaps[old.len()].insert_str(0, raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let split = |gap: &str| gap.split_at(gap.find('\n').unwrap_or(0)).0.len();
    let (line_end, lead) = (|at: usize| &gaps[at][..split(&gaps[at])], |at: usize| &gaps[at][split(&gaps[at])..]);
    let last_lead = old.len().checked_sub(1).map_or("", lead);
    let indent = last_lead.rfind('\n').map(|start| &last_lead[start..]);
    list.clear();
    let mut pending = line_end(0);
    for (from, json) in pair_up(old, new).into_iter().zip(new) {
        let mut item = from.map_or_else(|| write::value(json), |from| kept[from].clone());
        if let Some(from) = from {
            merge_value(&mut item, &old[from], json);
        }
        let mut own = from.map_or(indent.unwrap_or(" "), lead);
        if !own.contains('\n') && (list.is_empty() || own.is_empty()) {
            own = if list.is_empty() { lead(0) } else { " " };
        }
        let newline = if pending.contains('#') && !own.starts_with('\n') { "\n" } else { "" };
        item.decor_mut().set_prefix(format!("{pending}{newline}{own}"));
        list.push_formatted(item);
        pending = from.map_or("", |from| line_end(from + 1));
    }
    let newline = if pending.contains('#') && !lead(old.len()).starts_with('\n') { "\n" } else { "" };
    list.set_trailing(format!("{pending}{newline}{}", lead(old.len())));
}

/// For each new item, the old item that it continues, if any. Order is kept.
fn pair_up(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    const LOOK_AHEAD: usize = 200;
    if old.len() == new.len() && old.iter().zip(new).filter(|(a, b)| a != b).count() <= 2 {
        return (0..old.len()).map(Some).collect();
    }
    let mut next = 0;
    let continued = |item: &Json| {
        let same = |known: &Json| known == item || (item["name"].is_string() && known["name"] == item["name"]);
        let found = next + old[next..].iter().take(LOOK_AHEAD).position(same)?;
        next = found + 1;
        Some(found)
    };
    new.iter().map(continued).collect()
}

fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
