//! Reading and writing the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use armspan::{Change, Edit, Encounter, Request, Rules, Table};

use crate::failure::{Failure, Outcome};
use crate::text;

/// The bytes of a file, or of standard input for `-`. `limit` names the most that may be read.
pub fn read(path: &Path, most: usize, limit: &str) -> Outcome<Vec<u8>> {
    let failed = |error: io::Error| Failure::file("read", path, &error);
    let (source, length): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        (Box::new(file), length)
    };
    let mut bytes = Vec::new();
    if length <= most as u64 {
        bytes.reserve_exact(length as usize + 1);
        source
            .take(most as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(failed)?;
    }
    if length.max(bytes.len() as u64) > most as u64 {
        return Err(Failure::new(format!(
            "{} is past the limit of {limit}",
            path.display()
        )));
    }
    Ok(bytes)
}

/// The text of an encounter file.
pub fn read_encounter(path: &Path) -> Outcome<String> {
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("armspan"))
    {
        return Err(Failure::new(format!(
            "{} holds an encounter and its picture; run `armspan` and drop it on the page",
            path.display()
        )));
    }
    encounter_text(path, &encounter_bytes(path)?).map(str::to_owned)
}

pub fn encounter_bytes(path: &Path) -> Outcome<Vec<u8>> {
    read(
        path,
        Encounter::FILE_BYTES,
        &format!(
            "{} MB for an encounter file",
            Encounter::FILE_BYTES / 1_000_000
        ),
    )
}

pub fn encounter_text<'a>(path: &Path, bytes: &'a [u8]) -> Outcome<&'a str> {
    str::from_utf8(bytes).map_err(|_| {
        Failure::new(format!(
            "{} is not UTF-8 text; save the encounter as UTF-8",
            path.display()
        ))
    })
}

/// A table with the file on it, or an empty one, under `rules` if those are given.
pub fn table(path: Option<&Path>, rules: Option<Rules>) -> Outcome<Table> {
    let open =
        |path| Table::open(&read_encounter(path)?).map_err(|error| Failure::inside(path, &error));
    let mut table = path.map(open).transpose()?.unwrap_or_default();
    if let Some(rules) = rules {
        table.ask(Request::Edit {
            edits: vec![Edit::Rules { rules }],
            change: Change::default(),
        })?;
    }
    for warning in table.referee().encounter().warnings() {
        text::complain("warning", &warning);
    }
    Ok(table)
}

/// Where the picture of an encounter's map is: beside its file.
pub fn picture_of(file: &Path, encounter: &Encounter) -> Option<PathBuf> {
    encounter
        .map()
        .image
        .as_ref()
        .map(|name| file.with_file_name(name))
}

/// The media type of a picture, by its name.
pub fn picture_type(path: &Path) -> Outcome<&'static str> {
    match path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("png") => Ok("image/png"),
        Some("webp") => Ok("image/webp"),
        Some("jpg" | "jpeg") => Ok("image/jpeg"),
        Some("gif") => Ok("image/gif"),
        _ => Err(Failure::new(format!(
            "{} is not a PNG, WebP, JPEG or GIF picture",
            path.display()
        ))),
    }
}

/// The one path of a file, whatever links lead to it. It need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_its_folder = || {
        Some(
            absolute
                .parent()?
                .canonicalize()
                .ok()?
                .join(absolute.file_name()?),
        )
    };
    path.canonicalize()
        .ok()
        .or_else(in_its_folder)
        .unwrap_or(absolute)
}

/// Whether two paths lead to one existing file.
pub fn are_one(first: &Path, second: &Path) -> bool {
    first
        .canonicalize()
        .is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
