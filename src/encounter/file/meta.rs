//! A creature's `meta` in the file. It is plain TOML if TOML can say it, and otherwise JSON text under one key.

use serde_json::{Number, Value as Json, json};
use toml::de::DeValue;

use crate::encounter::limits;
use crate::encounter::meta::{KEY, parts};
use crate::error::{Error, FaultKind};
use crate::units::keyword::same_word;

const AS_JSON: &str = "$json";

/// Gives each `meta` in some part of an encounter the form that it has in the file.
pub(super) fn pack(part: &mut Json) {
    match part {
        Json::Array(items) => items.iter_mut().for_each(pack),
        Json::Object(table) => {
            for (key, value) in table.iter_mut().filter(|(_, value)| !value.is_null()) {
                if !same_word(key, KEY) {
                    pack(value);
                } else if !is_toml(value) || value.get(AS_JSON).is_some() {
                    *value = json!({ AS_JSON: value.to_string() });
                }
            }
        }
        _ => {}
    }
}

/// TOML has no null, and no whole number past 63 bits.
fn is_toml(json: &Json) -> bool {
    !json.is_null() && (json.is_i64() || !json.is_u64()) && parts(json).all(is_toml)
}

pub(super) fn unpack(written: &DeValue<'_>) -> Result<Json, Error> {
    let meta = exactly(written, limits::META_NESTING)?;
    match meta
        .as_object()
        .filter(|table| table.len() == 1)
        .and_then(|table| table.get(AS_JSON)?.as_str())
    {
        Some(text) => serde_json::from_str(text)
            .map_err(|slip| Error::new(format!("`{AS_JSON}` is not JSON: {slip}"))),
        None => Ok(meta),
    }
}

fn exactly(written: &DeValue<'_>, levels: usize) -> Result<Json, Error> {
    let too_deep = || Error::of_kind(FaultKind::Limit, limits::meta_too_deep());
    let part = |part: &toml::Spanned<DeValue<'_>>| {
        exactly(part.get_ref(), levels.checked_sub(1).ok_or_else(too_deep)?)
    };
    let number = |number: Option<Number>, typed: &str| {
        number.map(Json::Number).ok_or_else(|| {
            Error::new(format!(
                "JSON has no such number as `{typed:.40}`; put it in quotes"
            ))
        })
    };
    match written {
        DeValue::Boolean(on) => Ok(json!(on)),
        DeValue::String(text) => Ok(json!(text)),
        DeValue::Datetime(date) => Ok(json!(date.to_string())),
        DeValue::Integer(it) => number(
            i64::from_str_radix(it.as_str(), it.radix())
                .ok()
                .map(Into::into),
            it.as_str(),
        ),
        DeValue::Float(it) => number(
            it.as_str().parse().ok().and_then(Number::from_f64),
            it.as_str(),
        ),
        DeValue::Array(items) => items.iter().map(part).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| Ok((key.get_ref().to_string(), part(value)?)))
            .collect(),
    }
}
