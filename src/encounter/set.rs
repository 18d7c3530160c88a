//! Changing some of a creature's keys, and no others.

use serde_json::{Map as Object, Value as Json, json};

use super::{Creature, limits, part_from_json};
use crate::error::{Error, FaultKind};
use crate::units::keyword::same_word;

impl Creature {
    /// `values` are read as the file is, and null stands for a key that is left out.
    pub(super) fn with_values(&self, values: Object<String, Json>) -> Result<Self, Error> {
        let read = |keys: Object<String, Json>| part_from_json::<Self>(keys.into(), "values");
        // Only the reader knows the keys, and it never sees a null. An empty list has no word that could be unknown.
        let removed = values
            .iter()
            .filter(|(_, value)| value.is_null())
            .take(limits::FAULTS);
        let tried = read(removed.map(|(key, _)| (key.clone(), json!([]))).collect()).err();
        let unknown = tried
            .iter()
            .flat_map(Error::faults)
            .filter(|fault| fault.kind == FaultKind::Unknown);
        let mut faults: Vec<_> = unknown.cloned().collect();

        let mut keys: Object<String, Json> = json!(self)
            .as_object_mut()
            .map(std::mem::take)
            .unwrap_or_default();
        keys.retain(|own, _| !values.keys().any(|key| same_word(key, own)));
        keys.extend(values);
        match read(keys) {
            Ok(creature) if faults.is_empty() => return Ok(creature),
            Ok(_) => {}
            Err(error) => faults.extend_from_slice(error.faults()),
        }
        Err(Error::of(faults))
    }
}
