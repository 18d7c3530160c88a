//! Reading and writing the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use armspan::{Encounter, Table};

use crate::failure::{Failure, Outcome};
use crate::overrides::Overrides;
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

pub fn load(path: &Path) -> Outcome<Table> {
    let text = read_encounter(path)?;
    Table::open(&text).map_err(|error| Failure::inside(path, &error))
}

/// A table with the file on it, or an empty one. It prints the file's warnings.
pub fn table(path: Option<&Path>, overrides: Overrides) -> Outcome<Table> {
    let mut table = match path {
        Some(path) => load(path)?,
        None => Table::default(),
    };
    overrides.apply(&mut table)?;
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
    allowed_picture(path, mime_guess::from_path(path).first_raw())
}

/// The media type of the file at `path`, if it is one that a map may have.
pub fn allowed_picture(path: &Path, media_type: Option<&'static str>) -> Outcome<&'static str> {
    match media_type {
        Some(allowed @ ("image/png" | "image/webp" | "image/jpeg" | "image/gif")) => Ok(allowed),
        _ => Err(Failure::new(format!(
            "{} is not a PNG, WebP, JPEG or GIF picture",
            path.display()
        ))),
    }
}

/// The one path of a file, whatever links lead to it. Neither it nor a link's target need exist.
///
/// It is for comparing and writing. On Windows it starts with `\\?\`, so a user is never shown it.
pub fn real_path(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut missing_names = Vec::new();
    let mut links = 0;
    loop {
        if let Ok(real) = path.canonicalize() {
            path = real;
            break;
        }
        if let Ok(target) = path.read_link()
            && links < MOST_LINKS
        {
            links += 1;
            path = folder_of(&path).join(target);
        } else if let Some(name) = path.file_name() {
            missing_names.push(name.to_owned());
            path.pop();
        } else {
            break;
        }
    }
    path.extend(missing_names.iter().rev());
    path
}

pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// What is in a folder. One that cannot be read has nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Whether two paths lead to one existing file.
pub fn are_one(first: &Path, second: &Path) -> bool {
    first.exists() && real_path(first) == real_path(second)
}
