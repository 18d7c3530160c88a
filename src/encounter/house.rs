//! House rules as people write them: under dotted keys, in nested tables, or both.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::{
    Deserialize, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};

use super::limits;
use crate::rules::HouseValue;
use crate::units::keyword::shortened;

/// One house rule, or a table of those whose keys start with the same word.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(super) enum HouseEntry {
    Rule(HouseValue),
    Table(BTreeMap<String, HouseEntry>),
}

/// For serde: the rules by dotted key.
pub(super) fn flattened<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, HouseValue>, D::Error> {
    let mut rules = BTreeMap::new();
    match from.deserialize_map(EntryVisitor("a table of house rules"))? {
        HouseEntry::Table(table) => flatten("", table, &mut rules),
        HouseEntry::Rule(_) => {
            return Err(D::Error::custom("`house` must be a table of house rules"));
        }
    }
    Ok(rules)
}

fn flatten(
    prefix: &str,
    table: BTreeMap<String, HouseEntry>,
    rules: &mut BTreeMap<String, HouseValue>,
) {
    for (word, entry) in table {
        let mut key = shortened(&format!("{prefix}{word}"));
        match entry {
            _ if rules.len() >= limits::HOUSE_RULES => break,
            HouseEntry::Table(table) => flatten(&format!("{key}."), table, rules),
            HouseEntry::Rule(value) => {
                // A key that is set twice stays, in a second spelling, for validation to report with all else.
                if rules.contains_key(&key) {
                    key.push(' ');
                }
                rules.insert(key, value);
            }
        }
    }
}

/// An untagged enum would copy each table once for every level above it, and tell one fault for them all.
impl<'de> Deserialize<'de> for HouseEntry {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EntryVisitor(
            "true, false, a number, text or a list of words",
        ))
    }
}

/// It holds what is expected, in words.
struct EntryVisitor(&'static str);

fn rule<'de, E: Error>(value: impl IntoDeserializer<'de, E>) -> Result<HouseEntry, E> {
    HouseValue::deserialize(value.into_deserializer()).map(HouseEntry::Rule)
}

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = HouseEntry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<HouseEntry, A::Error> {
        let mut table = BTreeMap::new();
        while let Some(word) = entries.next_key()? {
            table.insert(word, entries.next_value()?);
        }
        Ok(HouseEntry::Table(table))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<HouseEntry, A::Error> {
        let words = std::iter::from_fn(|| items.next_element().transpose());
        Ok(HouseEntry::Rule(HouseValue::Words(
            words.collect::<Result<_, _>>()?,
        )))
    }

    fn visit_bool<E: Error>(self, on: bool) -> Result<HouseEntry, E> {
        rule(on)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<HouseEntry, E> {
        rule(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<HouseEntry, E> {
        rule(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<HouseEntry, E> {
        rule(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<HouseEntry, E> {
        rule(text)
    }

    fn visit_unit<E: Error>(self) -> Result<HouseEntry, E> {
        rule(())
    }
}
