//! The `id` that any request may have, and that its response repeats as it was written.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// It is found even in a request that is malformed or cut short further on.
pub(super) fn of(request: &[u8]) -> Option<&RawValue> {
    let mut found = None;
    drop(serde_json::Deserializer::from_slice(request).deserialize_map(Finder(&mut found)));
    found
}

struct Finder<'a, 'de>(&'a mut Option<&'de RawValue>);

impl<'de> Visitor<'de> for Finder<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            if key == "id" {
                *self.0 = Some(entries.next_value()?);
                break;
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// Ends the JSON of a response with `id`. A line break in JSON is only ever space between its words.
pub(super) fn repeated(response: String, id: Option<&RawValue>) -> String {
    match id.zip(response.strip_suffix('}')) {
        Some((id, keys)) => format!("{keys},\"id\":{}}}", id.get().replace(['\n', '\r'], " ")),
        None => response,
    }
}

/// Allows it in each kind of request or response of a schema.
pub(super) fn allowed_in(schema: schemars::Schema) -> Value {
    let mut schema = schema.to_value();
    for kind in schema["oneOf"].as_array_mut().into_iter().flatten() {
        kind["properties"]["id"] = json!({ "$ref": "#/definitions/Id" });
    }
    let mut id = schemars::json_schema!({ "description": "Any value of the caller's. The response repeats the request's." });
    crate::encounter::of_any_type(&mut id);
    schema["definitions"]["Id"] = id.to_value();
    schema
}
