//! From JSON to a request. Whatever part of it has the keys of the file is read as the file is.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Request, id, request_limits};
use crate::encounter::{
    Creature, Door, Floor, LowWall, encounter_from_json, limits, part_from_json,
};
use crate::error::{Error, Fault, FaultKind};

#[derive(Deserialize)]
struct Labelled {
    #[serde(rename = "id")]
    _id: IgnoredAny,
    #[serde(flatten)]
    request: Request,
}

pub(super) fn request(text: &[u8]) -> Result<Request, Error> {
    request_limits::check(text)?;
    let read = match id::of(text) {
        Some(_) => serde_json::from_slice(text).map(|it: Labelled| it.request),
        None => serde_json::from_slice(text),
    };
    let first_fault = match read {
        Ok(request) => return Ok(request),
        Err(fault) if fault.is_data() => fault,
        Err(slip) => return Err(malformed(&slip)),
    };
    // Serde takes exact spellings only and stops at one fault, so the file's reader has the last word on its parts.
    let mut request: Value = serde_json::from_slice(text).map_err(|slip| malformed(&slip))?;
    if let Some(keys) = request.as_object_mut() {
        keys.shift_remove("id");
    }
    let mut faults = Vec::new();
    match request["ask"].as_str() {
        Some("setup") => respell(&mut request, "encounter", &mut faults, encounter_from_json),
        Some("place") => respell_part::<Creature>(&mut request, "", "creature", &mut faults),
        Some("edit") => {
            let edits = request.get_mut("edits").and_then(Value::as_array_mut);
            for (index, edit) in edits.into_iter().flatten().enumerate() {
                let path = format!("edits.{index}.");
                respell_part::<Creature>(edit, &path, "creature", &mut faults);
                respell_part::<Door>(edit, &path, "door", &mut faults);
                respell_part::<Floor>(edit, &path, "floor", &mut faults);
                respell_part::<LowWall>(edit, &path, "wall", &mut faults);
            }
        }
        _ => return Err(Error::relayed(first_fault)),
    }
    if faults.is_empty() {
        serde_json::from_value(request).map_err(Error::relayed)
    } else {
        Err(Error::of(faults))
    }
}

fn malformed(slip: &serde_json::Error) -> Error {
    Error::of_kind(FaultKind::Syntax, format!("this is not a request: {slip}"))
}

fn respell_part<T: Serialize + DeserializeOwned>(
    owner: &mut Value,
    path: &str,
    key: &str,
    faults: &mut Vec<Fault>,
) {
    respell(owner, key, faults, |part| {
        part_from_json::<T>(part, &format!("{path}{key}"))
    });
}

/// Replaces the table at `key`, if there is one, with the exact spelling of what `read` makes of it.
fn respell<T: Serialize>(
    owner: &mut Value,
    key: &str,
    faults: &mut Vec<Fault>,
    read: impl FnOnce(Value) -> Result<T, Error>,
) {
    if let Some(part) = owner
        .get_mut(key)
        .filter(|part| part.is_object() && faults.len() < limits::FAULTS)
    {
        match read(part.take()) {
            Ok(read) => *part = json!(read),
            Err(error) => faults.extend_from_slice(error.faults()),
        }
    }
}
