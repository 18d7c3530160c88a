//! From an encounter to the text of a new file.

use serde::Serialize;
use serde_json::{Map as Object, Value as Json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::{Version, meta};
use crate::encounter::Encounter;
use crate::encounter::meta::KEY as META;
use crate::rules::Game;

/// The longest list that stays on one line.
const LINE: usize = 100;

pub(super) fn document(encounter: &Encounter) -> String {
    // Every field is named, so that a new one cannot be left out of the file unnoticed.
    let Encounter {
        name,
        rules,
        game,
        house: house_rules,
        map,
        creatures,
        ruleset: _,
        room: _,
    } = encounter;
    let mut document = DocumentMut::new();
    document["version"] = toml_edit::value(i64::from(Version::CURRENT));
    if let Some(name) = name {
        document["name"] = toml_edit::value(name);
    }
    document["rules"] = toml_edit::value(rules.word());
    if *game != Game::Own {
        document["game"] = toml_edit::value(game.word());
    }
    if !house_rules.is_empty() {
        document["house"] = Item::Table(table(&house(encounter)));
    }
    document["map"] = Item::Table(table(&json(map)));
    let mut headings = ArrayOfTables::new();
    for creature in creatures.iter() {
        headings.push(table(&json(creature)));
    }
    document["creature"] = Item::ArrayOfTables(headings);
    document.to_string()
}

/// The serde form of the model is the file's form, so it is the one place that knows which keys are left out.
pub(super) fn json(value: &impl Serialize) -> Json {
    let mut json = serde_json::to_value(value).unwrap_or_default();
    meta::pack(&mut json);
    json
}

/// House rules, nested by the words of their keys.
pub(super) fn house(encounter: &Encounter) -> Json {
    let mut nested = Json::Object(Object::new());
    for (key, value) in encounter.house.iter() {
        *key.split('.')
            .fold(&mut nested, |table, word| &mut table[word]) = json(value);
    }
    nested
}

/// A table under a heading. Tables inside it get dotted keys.
pub(super) fn table(json: &Json) -> Table {
    json.as_object()
        .into_iter()
        .flatten()
        .map(|(key, json)| (key.as_str(), item(key, json)))
        .collect()
}

/// `meta` stays inline, since dotted keys cannot say that a table is empty.
pub(super) fn item(key: &str, json: &Json) -> Item {
    if json.is_object() && key != META {
        let mut table = table(json);
        table.set_dotted(true);
        return Item::Table(table);
    }
    let mut value = value(json);
    if let Some(list) = value
        .as_array_mut()
        .filter(|list| list.len() > 1 && list.to_string().len() > LINE)
    {
        wrap(list);
    }
    Item::Value(value)
}

/// One item to a line, or as many squares as fit.
fn wrap(list: &mut Array) {
    let mut column = LINE;
    for item in list.iter_mut() {
        let width = item.to_string().len() + 1;
        let is_square = item
            .as_array()
            .is_some_and(|pair| pair.iter().all(Value::is_integer));
        let stays = is_square && column + width <= LINE;
        item.decor_mut()
            .set_prefix(if stays { " " } else { "\n  " });
        column = width + if stays { column } else { 0 };
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
}

pub(super) fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::from(""),
        Json::Bool(on) => Value::from(*on),
        Json::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from),
        Json::String(text) => Value::from(text),
        Json::Array(items) => Value::Array(items.iter().map(value).collect()),
        Json::Object(fields) => {
            // TOML has no null: such a key is left out.
            Value::InlineTable(
                fields
                    .iter()
                    .filter(|(_, json)| !json.is_null())
                    .map(|(key, json)| (key.as_str(), value(json)))
                    .collect(),
            )
        }
    }
}
