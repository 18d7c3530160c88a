//! Foundry VTT's documents: one, a list, or a `.db` pack with a document to a line.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::limits;
use super::roster::{LEFT_OUT, Roster};
use super::warnings::{WarningKind, quoted};
use crate::error::{Error, FaultKind};

/// The name of the documents in which the Compendium Folders module keeps its folders.
const FOLDER: &str = "#[CF_tempEntity]";

/// Of the scenes that are not imported.
const MOST_LISTED: usize = 100;

/// The keys that tell one kind of document from another, and what a line of a pack does.
#[derive(Deserialize)]
struct Head {
    #[serde(rename = "_id")]
    id: Option<String>,
    name: Option<String>,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Actor,
    Scene,
    Other,
}

pub(super) struct Document<'a> {
    pub line: usize,
    pub json: &'a str,
    pub name: String,
    pub kind: Kind,
}

impl Head {
    fn kind(&self) -> Kind {
        match self.kind.as_deref() {
            Some("character" | "npc") => Kind::Actor,
            _ if self.grid.or(self.walls).is_some() => Kind::Scene,
            _ => Kind::Other,
        }
    }
}

/// Whether a text starts with such documents. A lone scene is read as any map is.
pub(super) fn starts(text: &str) -> bool {
    let text = text.trim();
    if let Some(list) = text.strip_prefix('[') {
        return list.trim_start().starts_with('{');
    }
    let mut heads = serde_json::Deserializer::from_str(text).into_iter::<Head>();
    let Some(Ok(head)) = heads.next() else {
        return false;
    };
    if head.resolution.is_some() {
        return false;
    }
    if head.kind() == Kind::Scene {
        let (first, rest) = text.split_at(heads.byte_offset());
        return !rest.is_empty() && !first.contains('\n');
    }
    head.id.is_some() || head.kind.is_some() || head.index.is_some()
}

/// At most how many values some JSON has. `serde_json` has no limit on what it allocates, so they are counted first.
pub(super) fn values(json: &str) -> usize {
    json.bytes().filter(|byte| b"{[,".contains(byte)).count()
}

/// The documents that stand at the end: in a pack, a later line replaces or deletes an earlier one of its id.
pub(super) fn documents<'a>(
    text: &'a str,
    roster: &mut Roster,
) -> Result<Vec<Document<'a>>, Error> {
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
        let Ok(head) = serde_json::from_str::<Head>(json) else {
            roster
                .warnings
                .at(LEFT_OUT, &format!("line {line}"), "it is no whole document");
            continue;
        };
        let kind = head.kind();
        let name = head.name.unwrap_or_default();
        let stands = head.deleted != Some(true) && head.index.is_none() && name != FOLDER;
        let document = stands.then_some(Document {
            line,
            json,
            name,
            kind,
        });
        let mut index = documents.len();
        if let Some(id) = head.id.filter(|_| !is_list) {
            index = *indexes.entry(id).or_insert(index);
        }
        match documents.get_mut(index) {
            Some(earlier) => *earlier = document,
            None => documents.push(document),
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
    let mut lines = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
        .peekable();
    if lines
        .peek()
        .is_some_and(|first| serde_json::from_str::<IgnoredAny>(first).is_ok())
    {
        return Ok(lines.take(limits::ROWS + 1).collect());
    }
    let whole: &RawValue = serde_json::from_str(text).map_err(damaged)?;
    Ok(vec![whole.get()])
}

/// The scene that is asked for by name, or else the first. The others are listed in a warning.
pub(super) fn scene<'a>(
    documents: &'a [Document<'a>],
    roster: &mut Roster,
) -> Result<Option<&'a Document<'a>>, Error> {
    let scenes: Vec<&Document> = documents
        .iter()
        .filter(|it| it.kind == Kind::Scene)
        .collect();
    let mut asked: Option<&Document> = None;
    for &scene in &scenes {
        if roster.offer_scene(&scene.name)
            && let Some(first) = asked.replace(scene)
        {
            let both = format!("{} and {}", quoted(&first.name), quoted(&scene.name));
            return Err(Error::new(format!(
                "{both} are both scenes, and an encounter has one map; import them apart"
            )));
        }
    }
    let Some(chosen) = asked.or(scenes.first().copied()) else {
        return Ok(None);
    };
    if asked.is_none() && scenes.len() > 1 {
        let mut others: Vec<String> = scenes[1..]
            .iter()
            .take(MOST_LISTED)
            .map(|other| quoted(&other.name))
            .collect();
        if scenes.len() > MOST_LISTED + 1 {
            others.push("…".to_owned());
        }
        let what = format!(
            "the first scene, {}, is imported, and the others are {}",
            quoted(&chosen.name),
            others.join(", ")
        );
        roster.warnings.say_of_kind(WarningKind::OtherScenes, &what);
    }
    Ok(Some(chosen))
}
