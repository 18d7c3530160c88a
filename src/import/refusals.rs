//! Naming a file that is not read, and saying what to bring instead.

use infer::MatcherType;

use super::creature::{other_games, table};
use super::warnings::quoted;
use crate::encounter::Encounter;
use crate::error::{Error, FaultKind};

pub(super) fn wrong_kind(kind: &str) -> Error {
    Error::of_kind(
        FaultKind::Unsupported,
        format!(
            "this looks like {kind}. Armspan imports Pathfinder 1e and 3.5 stat blocks, CSV and xlsx tables, Hero Lab \
         and Combat Manager files, Fantasy Statblocks notes, Foundry VTT pf1 actors and scenes, and Universal VTT maps"
        ),
    )
}

/// For a file with a known signature, unless one of our readers can say more.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Error> {
    let kind = infer::get(bytes)?;
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Text, _) | (_, "xlsx" | "zip") => None,
        (MatcherType::Image, _) => Some(wrong_kind(
            "a picture, which has no walls; name it as a map's `image`",
        )),
        (_, extension) => Some(wrong_kind(&format!(
            "a file of type {}; unpack it, or save or copy what it holds as plain text, CSV or xlsx",
            extension.to_uppercase()
        ))),
    }
}

/// For `PCGen`'s saved character, and the XML that it exports. `root` is that of any XML.
pub(super) fn of_pcgen(text: &str, root: &str) -> Option<Error> {
    let what = if text
        .lines()
        .take(10)
        .any(|line| line.starts_with("PCGVERSION:"))
    {
        "a character that PCGen saved (.pcg), which holds its choices and not its figures"
    } else if (root == "character" && text.contains("<basics"))
        || (root == "root" && text.contains("pcgenversion="))
    {
        "PCGen's XML"
    } else {
        return None;
    };
    Some(wrong_kind(&format!(
        "{what}; in PCGen, export it with a stat block sheet, as text or HTML"
    )))
}

/// For text that no reader took.
pub(super) fn of_text(text: &str) -> Error {
    if Encounter::from_toml(text).is_ok() {
        return wrong_kind("an Armspan encounter that has no creatures");
    }
    if has_fenced_encounter(text) {
        return wrong_kind(
            "an Armspan encounter inside a Markdown fence; save what is between the fence's lines as a .toml file",
        );
    }
    if let Some(cause) = other_games::of_text(text) {
        return Error::of_kind(FaultKind::Unsupported, cause);
    }
    if let Some(kind) = infer::get(text.as_bytes()) {
        let kind = kind.extension().to_uppercase();
        return wrong_kind(&format!("{kind}; copy the stat block out of it as text"));
    }
    let first = quoted(text.trim().lines().next().unwrap_or_default());
    wrong_kind(&match table::missing_column(text) {
        Some(column) => format!("a table with no {column} column; it starts {first}"),
        None => format!(
            "plain text, with neither a stat block's size line (`CE Large humanoid`) nor a header row with Name and \
             Size; it starts {first}"
        ),
    })
}

/// It is known by a key, so that one with a mistake in it is told too.
fn has_fenced_encounter(text: &str) -> bool {
    const KEYS: [&str; 4] = ["[[creature]]", "creature=[", "[map]", "rules=\""];
    let mut in_fence = false;
    for line in text.lines() {
        let line = line.replace([' ', '\t', '>'], "");
        if line.starts_with("```") || line.starts_with("~~~") {
            in_fence = !in_fence;
        } else if in_fence && KEYS.iter().any(|key| line.starts_with(key)) {
            return true;
        }
    }
    false
}
