//! Telling from its content what kind of file this is, and handing it to its reader.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use infer::MatcherType;

use super::archive::Archive;
use super::creature::{actor, combat_manager, hero_lab, obsidian, statblock, table, workbook};
use super::roster::Roster;
use super::warnings::quoted;
use super::{ImportOptions, Picture, limits, map, xml};
use crate::encounter::{Encounter, Map};
use crate::error::{Error, FaultKind};

pub(super) fn read(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Option<Map>, Option<Picture>), Error> {
    // Some signatures are two letters that a table could start with, so one only words a refusal and never causes it.
    let foreign = infer::get(&bytes).and_then(foreign_kind);
    read_known(bytes, options, roster)
        .map_err(|error| foreign.map_or(error, |kind| wrong_kind(&kind)))
}

fn read_known(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Option<Map>, Option<Picture>), Error> {
    if bytes.starts_with(b"PK\x03\x04") {
        let read = match Archive::open(&bytes).filter(|archive| archive.has(hero_lab::INDEX)) {
            Some(mut archive) => {
                hero_lab::read_portfolio(&mut archive, options.encoding.as_deref(), roster)
            }
            None => workbook::read(&bytes, roster),
        };
        return read.map(|()| (None, None));
    }
    let text = decode(&bytes, options.encoding.as_deref())?;
    let has_actors = actor::starts(&text);
    if !has_actors
        && text.trim_start().starts_with('{')
        && !["{\\rtf", "{|"]
            .iter()
            .any(|it| text.trim_start().starts_with(it))
    {
        let recoded = if let Cow::Owned(text) = text {
            Some(text.into_bytes())
        } else {
            None
        };
        return map::read(recoded.unwrap_or(bytes), options, roster)
            .map(|(map, picture)| (Some(map), picture));
    }
    limits::check_text(text.len(), "the text")?;
    if has_actors {
        actor::read(&text, roster)
    } else {
        read_text(&text, roster)
    }
    .map(|()| (None, None))
}

fn read_text(text: &str, roster: &mut Roster) -> Result<(), Error> {
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    if text.contains('\0') {
        return Err(Error::of_kind(
            FaultKind::Encoding,
            "this holds a NUL byte, so it is not text, unless it is UTF-16",
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Any other markup may be a web page with a stat block in it.
    let root = xml::root_name(&text).unwrap_or_default();
    if root == hero_lab::ROOT {
        return hero_lab::read_xml(&xml::parse(&text)?, roster);
    }
    if let Some(path) = combat_manager::path(&root) {
        return combat_manager::read(&xml::parse(&text)?, path, roster);
    }
    if obsidian::read(&text, roster)?
        || table::read_text(&text, roster)?
        || statblock::read(&text, roster)?
    {
        return Ok(());
    }
    Err(unrecognised(&text))
}

/// A byte-order mark overrules `label`, and that overrules what XML declares.
pub(super) fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, Error> {
    let encoding = label.map_or(
        Ok(xml::declared_encoding(bytes).unwrap_or(UTF_8)),
        |label| {
            let unknown = || {
                format!(
                    "{} is not an encoding; try windows-1252, macintosh or utf-16le",
                    quoted(label)
                )
            };
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| Error::of_kind(FaultKind::Unknown, unknown()))
        },
    )?;
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let line = text
            .chars()
            .take_while(|&c| c != char::REPLACEMENT_CHARACTER)
            .filter(|&c| c == '\n')
            .count()
            + 1;
        let name = used.name();
        return Err(Error::of_kind(
            FaultKind::Encoding,
            format!("line {line} is not {name} text"),
        ));
    }
    Ok(text)
}

pub(super) fn wrong_kind(kind: &str) -> Error {
    Error::of_kind(
        FaultKind::Unsupported,
        format!(
            "this looks like {kind}. Armspan imports Pathfinder 1e and 3.5 stat blocks, CSV and xlsx tables, Hero Lab \
         and Combat Manager files, Fantasy Statblocks notes, Foundry VTT pf1 actors and scenes, and Universal VTT maps"
        ),
    )
}

/// What a file is and what to do about it, unless one of our readers can say more.
fn foreign_kind(kind: infer::Type) -> Option<String> {
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Text, _) | (_, "xlsx" | "zip") => None,
        (MatcherType::Image, _) => {
            Some("a picture, which has no walls; name it as a map's `image`".to_owned())
        }
        (_, extension) => Some(format!(
            "a file of type {}; unpack it, or save or copy what it holds as plain text, CSV or xlsx",
            extension.to_uppercase()
        )),
    }
}

fn unrecognised(text: &str) -> Error {
    if Encounter::from_toml(text).is_ok() {
        return wrong_kind("an Armspan encounter, which needs no importing");
    }
    if let Some(kind) = infer::get(text.as_bytes()) {
        return wrong_kind(&format!(
            "{}; copy the stat block out of it as text",
            kind.extension().to_uppercase()
        ));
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
