//! Actors of Foundry VTT's pf1 system: one, a list, or a `.db` pack with a document to a line.

mod attacks;
mod formula;
mod stats;

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::convert::Converter;
use crate::error::{Error, FaultKind};
use crate::import::detect::wrong_kind;
use crate::import::limits;
use crate::import::roster::{LEFT_OUT, Roster};

/// The keys that tell a document from a map, and what a line of a pack does.
#[derive(Deserialize)]
struct Head {
    #[serde(rename = "_id")]
    id: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(rename = "$$deleted")]
    deleted: Option<bool>,
    #[serde(rename = "$$indexCreated")]
    index: Option<IgnoredAny>,
    grid: Option<IgnoredAny>,
    walls: Option<IgnoredAny>,
    resolution: Option<IgnoredAny>,
}

struct Document<'a> {
    line: usize,
    json: &'a str,
    kind: String,
}

/// Whether a text starts with one of Foundry's documents that is no scene, or with a list of objects.
pub(in crate::import) fn starts(text: &str) -> bool {
    let text = text.trim_start();
    if let Some(list) = text.strip_prefix('[') {
        return list.trim_start().starts_with('{');
    }
    let first = serde_json::Deserializer::from_str(text)
        .into_iter::<Head>()
        .next();
    first.and_then(Result::ok).is_some_and(|head| {
        let is_map = head.grid.or(head.walls).or(head.resolution).is_some();
        !is_map && (head.id.or(head.kind).is_some() || head.index.is_some())
    })
}

pub(in crate::import) fn read(text: &str, roster: &mut Roster) -> Result<(), Error> {
    let is_creature = |document: &Document| matches!(document.kind.as_str(), "character" | "npc");
    let (actors, others): (Vec<_>, Vec<_>) =
        documents(text, roster)?.into_iter().partition(is_creature);
    if actors.is_empty() {
        return Err(wrong_kind(
            "JSON with no actor of type `character` or `npc`, as a pack of items is",
        ));
    }
    for Document { line, kind, .. } in others {
        roster.warnings.at(
            "a document that is no character or npc is passed over",
            &format!("line {line}"),
            &kind,
        );
    }
    let converter = Converter::new();
    for Document { line, json, .. } in actors {
        limits::check_count(values(json), limits::JSON_PARTS, "JSON values in one actor")?;
        let place = format!("line {line}");
        let actor = serde_json::from_str::<Value>(json).map_err(|error| error.to_string());
        match actor.and_then(|actor| stats::entry(&actor, place.clone())) {
            Ok(entry) => converter.add(&entry, roster)?,
            Err(cause) => roster.warnings.at(LEFT_OUT, &place, &cause),
        }
    }
    Ok(())
}

/// At most how many values some JSON has. `serde_json` has no limit on what it allocates, so they are counted first.
fn values(json: &str) -> usize {
    json.bytes().filter(|byte| b"{[,".contains(byte)).count()
}

/// The documents that stand at the end: in a pack, a later line replaces or deletes an earlier one of its id.
fn documents<'a>(text: &'a str, roster: &mut Roster) -> Result<Vec<Document<'a>>, Error> {
    let is_list = text.trim_start().starts_with('[');
    let pieces = pieces(text, is_list)?;
    limits::check_count(pieces.len(), limits::ROWS, "documents")?;
    let mut documents = Vec::new();
    let mut indexes = HashMap::new();
    let mut line = 1;
    let mut counted = 0;
    for json in pieces {
        let start = json.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count();
        counted = start;
        match serde_json::from_str::<Head>(json) {
            Ok(Head { index: Some(_), .. }) => {}
            Ok(Head {
                id, kind, deleted, ..
            }) => {
                let next = documents.len();
                let index = id
                    .filter(|_| !is_list)
                    .map_or(next, |id| *indexes.entry(id).or_insert(next));
                documents.resize_with(next.max(index + 1), || None);
                documents[index] = (deleted != Some(true)).then(|| Document {
                    line,
                    json,
                    kind: kind.unwrap_or_default(),
                });
            }
            Err(_) => {
                roster
                    .warnings
                    .at(LEFT_OUT, &format!("line {line}"), "it is no whole document");
            }
        }
    }
    Ok(documents.into_iter().flatten().collect())
}

/// The text of each document.
fn pieces(text: &str, is_list: bool) -> Result<Vec<&str>, Error> {
    let damaged = |error| {
        Error::of_kind(
            FaultKind::Syntax,
            format!("this starts like JSON, but cannot be read: {error}"),
        )
    };
    if is_list {
        limits::check_count(values(text), limits::CELLS, "JSON values")?;
        let list: Vec<&RawValue> = serde_json::from_str(text).map_err(damaged)?;
        return Ok(list.into_iter().map(RawValue::get).collect());
    }
    let lines = || {
        text.split(['\n', '\r'])
            .filter(|line| !line.trim().is_empty())
    };
    if lines()
        .next()
        .is_some_and(|first| serde_json::from_str::<IgnoredAny>(first).is_ok())
    {
        return Ok(lines().take(limits::ROWS + 1).collect());
    }
    Ok(vec![
        serde_json::from_str::<&RawValue>(text)
            .map_err(damaged)?
            .get(),
    ])
}
