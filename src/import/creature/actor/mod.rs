//! Actors of Foundry VTT's pf1 system.

mod attacks;
mod effects;
mod formula;
mod stats;

use serde_json::Value;

use super::convert::Converter;
use super::markup::plain;
use crate::error::Error;
use crate::import::limits;
use crate::import::pack::{self, Document, Kind};
use crate::import::roster::{LEFT_OUT, Roster};

pub(in crate::import) fn read(documents: &[Document], roster: &mut Roster) -> Result<(), Error> {
    let converter = Converter::new();
    let mut all_values = 0;
    for document in documents {
        let place = format!("line {}", document.line);
        if document.kind != Kind::Actor {
            let what = "a document that is no character or npc is passed over";
            roster.warnings.at(what, &place, &document.name);
            continue;
        }
        let name = plain(&document.name);
        if !roster.is_wanted(&name) {
            roster.offer(&name)?;
            continue;
        }
        let values = pack::values(document.json);
        limits::check_count(values, limits::JSON_PARTS, "JSON values in one actor")?;
        all_values += values;
        limits::check_picked(
            all_values,
            limits::ACTOR_VALUES,
            "JSON values in its actors",
        )?;
        let actor = serde_json::from_str::<Value>(document.json).map_err(|error| error.to_string());
        match actor.and_then(|actor| stats::entry(&actor, place.clone())) {
            Ok(entry) => converter.add(&entry, roster)?,
            Err(cause) => roster.warnings.at(LEFT_OUT, &place, &cause),
        }
    }
    Ok(())
}
