//! House rules: checking one against the key that it sets, and their schema.

use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Entry, Kind, ZONES, cell_of_a_zone};
use crate::error::{Error, FaultKind};
use crate::rules::{Game, Rule, RuleSet, Rules};
use crate::units::Length;
use crate::units::keyword::{same_word, shortened, unknown};

/// The value of a house rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a house rule must be true, false, a number, text or a list of words"
)]
#[non_exhaustive]
pub enum HouseValue {
    /// On or off.
    Switch(bool),
    /// A count, a modifier, or whole feet.
    Number(i32),
    /// One of a key's choices, or a length with its unit.
    Text(String),
    /// A length.
    Length(Length),
    /// A list of words.
    Words(Vec<String>),
}

/// As it is written in TOML.
impl fmt::Display for HouseValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json!(self).to_string().replace("\",\"", "\", \""))
    }
}

const MOST_WORDS: usize = 100;

/// The keys of every rule set. One that several have comes more than once.
fn entries() -> impl Iterator<Item = &'static Entry> {
    Rules::ALL
        .iter()
        .flat_map(|&rules| RuleSet::stock(rules, Game::Own).entries.iter())
}

/// The rule that a key of some rule set bears on.
pub(crate) fn key_rule(key: &str) -> Option<Rule> {
    entries()
        .find(|entry| entry.key == key)
        .map(|entry| entry.setting.rule)
}

/// Answers quote these words, so each must be short and plain.
fn is_word(word: &str) -> bool {
    !word.trim().is_empty() && !word.contains(char::is_control) && shortened(word) == word
}

/// The key of some rule set that a house rule means.
fn entry_for(key: &str) -> Result<&'static Entry, Error> {
    if let Some(entry) = entries().find(|entry| same_word(&entry.key, key)) {
        return Ok(entry);
    }
    let unknown = unknown(
        key,
        "a house rule",
        entries().map(|entry| entry.key.as_str()),
    );
    if unknown.near.is_some() {
        return Err(unknown.into());
    }
    let message = format!("`{}` is not a house rule of any rule set", shortened(key));
    Err(Error::of_kind(FaultKind::Unknown, message))
}

/// One entry for each column of the table of zones, by the column's name.
fn columns_of_zones() -> BTreeMap<&'static str, &'static Entry> {
    let column = |entry: &'static Entry| Some((cell_of_a_zone(&entry.key)?.1, entry));
    entries().filter_map(column).collect()
}

/// A key as the rule sets spell it, and what it may hold. A cell of a zone may be in a row that they lack.
fn spelt(key: &str) -> Result<(String, Kind), Error> {
    let Some((row, column)) = cell_of_a_zone(key) else {
        return entry_for(key).map(|entry| (entry.key.clone(), entry.kind));
    };
    let row = row.trim().to_ascii_lowercase().replace([' ', '-'], "_");
    if row.is_empty() || !row.chars().all(|it| it.is_alphanumeric() || it == '_') {
        return Err(Error::new(format!(
            "`{}` cannot be a kind of zone; use letters, digits and `_`",
            shortened(&row)
        )));
    }
    let columns = columns_of_zones();
    match columns.iter().find(|(known, _)| same_word(known, column)) {
        Some((column, entry)) => Ok((format!("{ZONES}.{row}.{column}"), entry.kind)),
        None => Err(unknown(column, "a key of a zone", columns.into_keys()).into()),
    }
}

/// A house rule's key as the rule sets spell it, and its value in the form that the key takes.
pub(crate) fn check_house_rule(
    key: &str,
    value: &HouseValue,
) -> Result<(String, HouseValue), Error> {
    let (key, kind) = spelt(key)?;
    if let (Kind::Words | Kind::Among(_), HouseValue::Words(words)) = (kind, value)
        && words.len() > MOST_WORDS
    {
        let count = words.len();
        return Err(Error::new(format!(
            "`{key}` has {count} words, past the limit of {MOST_WORDS}"
        )));
    }
    let Some(taken) = taken_as(kind, value)? else {
        let given = shortened(&value.to_string());
        let wanted = what_is_wanted(kind);
        return Err(Error::new(format!(
            "`{key}` cannot be {given}; it must be {wanted}"
        )));
    };
    Ok((key, taken))
}

/// A value in the form that a key of this kind takes, if it is one that the key allows.
fn taken_as(kind: Kind, value: &HouseValue) -> Result<Option<HouseValue>, Error> {
    let value = match (kind, value) {
        (Kind::Number(..) | Kind::Flat(..), HouseValue::Text(text)) => {
            let number = text.trim().replace(['–', '−'], "-").parse();
            number.map_or(value.clone(), HouseValue::Number)
        }
        (Kind::Choice(choices), HouseValue::Text(text)) => {
            let chosen = choices.iter().find(|choice| same_word(choice, text));
            return Ok(chosen.map(|&choice| HouseValue::Text(choice.to_owned())));
        }
        (Kind::Length(..), &HouseValue::Number(feet)) => HouseValue::Length(Length::feet(feet)),
        (Kind::Length(metric, ..), HouseValue::Text(text)) => {
            HouseValue::Length(Length::parse(text, metric)?)
        }
        _ => value.clone(),
    };
    let is_allowed = match (kind, &value) {
        (Kind::Switch, HouseValue::Switch(_)) => true,
        (Kind::Words, HouseValue::Words(words)) => words.iter().all(|word| is_word(word)),
        (Kind::Among(known), HouseValue::Words(words)) => {
            words.iter().all(|word| known.contains(&word.as_str()))
        }
        (Kind::Number(least, most) | Kind::Flat(least, most), HouseValue::Number(number)) => {
            (least..=most).contains(number)
        }
        (Kind::Length(_, least, most), HouseValue::Length(length)) => {
            (Length::inches(least)..=Length::feet(most)).contains(length)
        }
        _ => false,
    };
    Ok(is_allowed.then_some(value))
}

fn what_is_wanted(kind: Kind) -> String {
    match kind {
        Kind::Switch => "true or false".into(),
        Kind::Words => r#"a list of words, such as ["trip", "shove"]"#.into(),
        Kind::Among(known) => format!("a list of some of {}", known.join(", ")),
        Kind::Choice(choices) => format!("\"{}\"", choices.join("\" or \"")),
        Kind::Number(least, most) | Kind::Flat(least, most) => {
            format!("a whole number from {least} to {most}")
        }
        Kind::Length(_, least, most) => format!(
            "a length from {} to {}",
            Length::inches(least),
            Length::feet(most)
        ),
    }
}

/// The `[house]` table as editors see it: nested, with every key of every rule set.
pub(crate) fn house_schema(_: &mut SchemaGenerator) -> Schema {
    let table =
        || json!({ "type": "object", "additionalProperties": false, "properties": Map::new() });
    let mut root = table();
    for &Entry {
        ref key,
        kind,
        help,
        ..
    } in entries()
    {
        let mut node = &mut root;
        for word in key.split('.') {
            if node.is_null() {
                *node = table();
            }
            node = &mut node["properties"][word];
        }
        *node = match kind {
            Kind::Switch => json!({ "type": "boolean" }),
            Kind::Choice(choices) => json!({ "enum": choices }),
            Kind::Number(least, most) | Kind::Flat(least, most) => {
                json!({ "type": "integer", "minimum": least, "maximum": most })
            }
            Kind::Length(..) => json!({ "type": ["number", "string"] }),
            Kind::Among(known) => json!({ "type": "array", "items": { "enum": known } }),
            Kind::Words => json!({ "type": "array", "items": { "type": "string" } }),
        };
        node["description"] = Value::from(help);
    }
    let mut row = table();
    for (column, entry) in columns_of_zones() {
        row["properties"][column] = root
            .pointer(&format!(
                "/properties/{}",
                entry.key.replace('.', "/properties/")
            ))
            .cloned()
            .unwrap_or_default();
    }
    root["properties"][ZONES] = json!({ "type": "object", "additionalProperties": row });
    root.try_into().unwrap_or_else(|_| json_schema!(true))
}
