//! Telling from its content what kind of file this is, and handing it to its reader.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::archive::Archive;
use super::creature::hero_lab::portfolio;
use super::creature::{actor, combat_manager, hero_lab, obsidian, statblock, table, workbook};
use super::refusals::{self, wrong_kind};
use super::roster::Roster;
use super::warnings::quoted;
use super::{ImportOptions, Picture, encounter, limits, map, pack, xml};
use crate::encounter::Map;
use crate::error::{Error, FaultKind};

pub(super) fn read(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Option<Map>, Option<Picture>), Error> {
    // Some signatures are two letters that a table could start with, so one only words a refusal and never causes it.
    let foreign = refusals::by_signature(&bytes);
    read_known(bytes, options, roster).map_err(|error| foreign.unwrap_or(error))
}

fn read_known(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Option<Map>, Option<Picture>), Error> {
    let encoding = options.encoding.as_deref();
    if bytes.starts_with(b"PK\x03\x04") {
        read_archive(&bytes, encoding, roster)?;
        return Ok((None, None));
    }
    let text = decode(&bytes, encoding)?;
    let is_pack = pack::starts(&text);
    if !is_pack && starts_as_json(&text) {
        let utf8 = match text {
            Cow::Owned(recoded) => recoded.into_bytes(),
            Cow::Borrowed(_) => bytes,
        };
        let (map, picture) = map::read(utf8, options, roster)?;
        return Ok((Some(map), picture));
    }
    limits::check_bytes(text.len(), limits::TEXT_BYTES, "the text")?;
    if is_pack {
        return Ok((read_pack(&text, options, roster)?, None));
    }
    read_text(&text, roster)?;
    Ok((None, None))
}

/// Actors, or else one scene.
fn read_pack(
    text: &str,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<Option<Map>, Error> {
    let documents = pack::documents(text, roster)?;
    if documents
        .iter()
        .any(|document| document.kind == pack::Kind::Actor)
    {
        actor::read(&documents, roster)?;
        return Ok(None);
    }
    let Some(scene) = pack::scene(&documents, roster)? else {
        return Err(wrong_kind(
            "JSON with no scene, and no actor of type `character` or `npc`, as a pack of items is",
        ));
    };
    match map::read(scene.json.into(), options, roster) {
        Ok((map, _)) => Ok(Some(map)),
        Err(error) => {
            let place = format!("the scene {} on line {}", quoted(&scene.name), scene.line);
            Err(Error::of_kind(error.kind(), format!("{place}: {error}")))
        }
    }
}

/// Rich text and a `MediaWiki` table start with a brace too.
fn starts_as_json(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('{') && !text.starts_with("{\\rtf") && !text.starts_with("{|")
}

fn read_archive(bytes: &[u8], encoding: Option<&str>, roster: &mut Roster) -> Result<(), Error> {
    let archive = Archive::open(bytes)?;
    if archive.has(portfolio::INDEX) {
        portfolio::read(archive, encoding, roster)
    } else {
        workbook::read(archive, roster)
    }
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
    if let Some(refusal) = refusals::of_pcgen(&text, &root) {
        return Err(refusal);
    }
    if root == hero_lab::ROOT {
        return hero_lab::read_xml(&xml::Parser::default().parse(&text)?, roster);
    }
    if let Some(path) = combat_manager::path(&root) {
        return combat_manager::read(&xml::Parser::default().parse(&text)?, path, roster);
    }
    if encounter::read(&text, roster)?
        || obsidian::read(&text, roster)?
        || table::read_text(&text, roster)?
        || statblock::read(&text, roster)?
    {
        return Ok(());
    }
    Err(refusals::of_text(&text))
}

/// A byte-order mark overrules `label`, and that overrules what XML declares.
pub(super) fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, Error> {
    let encoding = match label {
        Some(label) => encoding_named(label)?,
        None => xml::declared_encoding(bytes).unwrap_or(UTF_8),
    };
    // Anything else is copied as it is decoded, and may grow threefold.
    if bytes.len() > limits::TEXT_BYTES && (encoding != UTF_8 || str::from_utf8(bytes).is_err()) {
        limits::check_bytes(bytes.len(), limits::TEXT_BYTES, "a file that is not UTF-8")?;
    }
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let readable = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        let line = readable.matches('\n').count() + 1;
        let message = format!("line {line} is not {} text", used.name());
        return Err(Error::of_kind(FaultKind::Encoding, message));
    }
    Ok(text)
}

fn encoding_named(label: &str) -> Result<&'static Encoding, Error> {
    let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
        let label = quoted(label);
        let message =
            format!("{label} is not an encoding; try windows-1252, macintosh or utf-16le");
        return Err(Error::of_kind(FaultKind::Unknown, message));
    };
    Ok(encoding)
}
