//! Telling from its content what kind of file this is, and handing it to its reader.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::creature::{statblock, table, workbook};
use super::roster::Roster;
use super::warnings::quoted;
use super::{ImportOptions, Picture, limits, map};
use crate::encounter::Map;
use crate::error::Error;

pub(super) fn read(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Option<Map>, Option<Picture>), Error> {
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::read(&bytes, roster).map(|()| (None, None));
    }
    if let Some(kind) = binary_kind(&bytes) {
        return Err(wrong_kind(kind));
    }
    let text = decode(&bytes, options.encoding.as_deref())?;
    if text.trim_start().starts_with('{') && !text.starts_with("{\\rtf") {
        let recoded = if let Cow::Owned(text) = text { Some(text.into_bytes()) } else { None };
        return map::read(recoded.unwrap_or(bytes), options, roster).map(|(map, picture)| (Some(map), picture));
    }
    limits::check_text(text.len(), "the text")?;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    if text.contains('\0') {
        return Err(Error::new(
            "this holds a NUL byte, so it is not text; if it is UTF-16, say so with --encoding utf-16le",
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if table::read_text(&text, roster)? || statblock::read(&text, roster)? {
        return Ok((None, None));
    }
    Err(text_kind(text.trim()).map_or_else(|| unrecognised(&text), wrong_kind))
}

fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, Error> {
    let encoding = label.map_or(Ok(UTF_8), |label| {
        let unknown = || format!("{} is not an encoding; try windows-1252, macintosh or utf-16le", quoted(label));
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Error::new(unknown()))
    })?;
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        let name = used.name();
        return Err(Error::new(format!(
            "line {line} is not {name} text; name the file's encoding, as in --encoding windows-1252"
        )));
    }
    Ok(text)
}

pub(super) fn wrong_kind(kind: &str) -> Error {
    Error::new(format!(
        "this looks like {kind}. Armspan imports Pathfinder 1e and 3.5 stat blocks, CSV and xlsx tables, Universal VTT \
         maps and Foundry VTT scenes"
    ))
}

fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 7] = [
        (b"%PDF", "a PDF; copy the stat block out of it as text"),
        (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as plain xlsx or CSV"),
        (b"\x1F\x8B", "a gzip archive; unpack it first"),
        (b"7z\xBC\xAF", "a 7z archive; unpack it first"),
        (b"Rar!\x1A", "a RAR archive; unpack it first"),
        (b"SQLite format", "an SQLite database; export the table as CSV"),
        (b"\x7FELF", "a program"),
    ];
    let picture = map::picture_extension(bytes).map(|_| "a picture, which has no walls; name it as a map's `image`");
    picture.or_else(|| KINDS.iter().find(|(magic, _)| bytes.starts_with(magic)).map(|&(_, kind)| kind))
}

fn text_kind(text: &str) -> Option<&'static str> {
    let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    if has_line("[[creature]]") || has_line("[map]") || has_line("rules =") {
        Some("an Armspan encounter, which needs no importing")
    } else if text.starts_with("{\\rtf") {
        Some("rich text; save it as plain text")
    } else if text.starts_with('<') {
        Some("HTML or XML; copy the stat block from the page as text")
    } else if text.starts_with('[') && text.ends_with(']') {
        Some("a JSON list")
    } else if text.starts_with("version https://git-lfs") {
        Some("a Git LFS pointer; download the file that it stands for")
    } else {
        None
    }
}

fn unrecognised(text: &str) -> Error {
    let first = quoted(text.trim().lines().next().unwrap_or_default());
    wrong_kind(&match table::missing_column(text) {
        Some(column) => format!("a table with no {column} column; it starts {first}"),
        None => format!(
            "plain text, with neither a stat block's size line (`CE Large humanoid`) nor a header row with Name and \
             Size; it starts {first}"
        ),
    })
}
