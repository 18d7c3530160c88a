//! A creature's `meta`: any JSON of the caller's, which is kept and never read.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::{Value as Json, json};

use super::Creature;

/// Its key, and the name under which it asks the file's reader for a value exactly as written.
pub(crate) const KEY: &str = "meta";

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Json>, D::Error> {
    struct Exact;

    impl<'de> Visitor<'de> for Exact {
        type Value = Option<Json>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("any data")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(
            self,
            from: D,
        ) -> Result<Self::Value, D::Error> {
            Option::deserialize(from)
        }
    }
    from.deserialize_newtype_struct(KEY, Exact)
}

/// Spells out that a value may be anything. A schema with no type becomes a table in TypeScript.
pub(crate) fn of_any_type(schema: &mut schemars::Schema) {
    schema.insert(
        "type".into(),
        json!(["string", "number", "boolean", "array", "object", "null"]),
    );
    schema.insert("additionalProperties".into(), true.into());
}

/// The items of a list, or the values of a table.
pub(crate) fn parts(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten().chain(
        json.as_object()
            .into_iter()
            .flat_map(|table| table.values()),
    )
}

pub(crate) fn nests_past(json: &Json, levels: usize) -> bool {
    parts(json).any(|part| levels == 0 || nests_past(part, levels - 1))
}

impl Creature {
    /// The length of its `meta` as JSON.
    pub(crate) fn meta_bytes(&self) -> usize {
        self.meta.as_ref().map_or(0, |meta| meta.to_string().len())
    }
}
