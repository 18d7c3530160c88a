//! Other people's files, brought to the table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Change};
use crate::encounter::Creature;
use crate::import::{ImportOptions, ImportWarning, Imported, Merged};
use crate::referee::words::count;
use crate::rules::Reason;

/// Adds what is in someone else's file: stat blocks, a bestiary table, a Universal VTT map or a Foundry VTT scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportRequest {
    /// The text of the file. JSON carries no bytes, so a map comes without its picture this way.
    pub text: String,
    /// How to read it.
    pub options: ImportOptions,
    /// Only say what it holds, and change nothing.
    pub preview: bool,
    /// Who is asking, and what they last saw.
    pub change: Change,
}

/// What a file held.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// Its creatures, in order.
    pub creatures: Vec<Creature>,
    /// Whether it is a map, which takes the place of the encounter's.
    pub map: bool,
    /// What was guessed or left out.
    pub warnings: Vec<ImportWarning>,
    /// The board afterwards. A preview has none.
    pub board: Option<Board>,
    /// The rules by which printed figures were converted.
    pub reasons: Vec<Reason>,
}

impl ImportAnswer {
    pub(super) fn preview(file: Imported) -> Self {
        let Imported { creatures, map, warnings, .. } = file;
        let verdict = format!("The file holds {}.", contents(map.is_some(), &creatures));
        Self { verdict, creatures, map: map.is_some(), warnings, board: None, reasons: Vec::new() }
    }

    pub(super) fn made(merged: Merged, map: bool, board: Board) -> Self {
        let all = merged.encounter.creatures();
        let residents = all.len() - merged.added.len();
        let creatures: Vec<Creature> = all.skip(residents).cloned().collect();
        let verdict = format!("Imported {}.", contents(map, &creatures));
        Self { verdict, creatures, map, warnings: merged.warnings, board: Some(board), reasons: merged.reasons }
    }
}

fn contents(map: bool, creatures: &[Creature]) -> String {
    match (map, creatures) {
        (true, []) => "a map".to_owned(),
        (true, _) => format!("a map and {}", count(creatures.len(), "creature")),
        (false, [one]) => one.name.clone(),
        (false, _) => count(creatures.len(), "creature"),
    }
}
