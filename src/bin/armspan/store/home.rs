//! Where things lie in the folder that keeps encounters.
//!
//! ```text
//! encounters/N/encounter.toml   one encounter, with its pictures beside it and `versions/`
//! deleted/N/                    the same, once it is deleted
//! NAME.toml                     an encounter with no folder of its own
//! versions/ID/                  the versions of any file that has no folder of its own
//! last                          the id of the encounter that was opened last
//! ```

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::failure::{Failure, Outcome};
use crate::files;

pub const KEPT: &str = "encounters";
pub const DELETED: &str = "deleted";
const FILE: &str = "encounter.toml";

/// `ARMSPAN_HOME`, or a folder in the user's application data.
fn folder() -> Outcome<PathBuf> {
    if let Some(chosen) = std::env::var_os("ARMSPAN_HOME")
        && let Ok(absolute) = std::path::absolute(chosen)
    {
        return Ok(absolute);
    }
    match dirs::data_dir() {
        Some(data) => Ok(data.join("armspan")),
        None => Err(Failure::new(
            "there is no home folder to keep encounters in; set ARMSPAN_HOME to one",
        )),
    }
}

/// A short name for a file, the same in every run.
pub fn id(file: &Path) -> String {
    let real = files::real_path(file);
    let checksum = crc32fast::hash(real.as_os_str().as_encoded_bytes());
    format!("{checksum:08x}")
}

pub fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .map_or(0, |since| since.as_millis() as u64)
}

/// The file of a new folder under [`KEPT`] or [`DELETED`]. If the folder cannot be made, the first write says so.
pub fn new_file(under: &str) -> Outcome<PathBuf> {
    let under = folder()?.join(under);
    let _ = fs::create_dir_all(&under);
    let mut number = milliseconds(SystemTime::now());
    loop {
        let own = under.join(number.to_string());
        match fs::create_dir(&own) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            _ => return Ok(own.join(FILE)),
        }
    }
}

fn encounters_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = files::entries(folder);
    found.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("toml") && path.is_file()
    });
    found
}

/// The file of each folder under [`KEPT`] or [`DELETED`]. One that has lost its file may still have versions.
pub fn files_under(under: &str) -> Vec<PathBuf> {
    let Ok(home) = folder() else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for own in files::entries(&home.join(under)) {
        let usual = own.join(FILE);
        if usual.is_file() {
            found.push(usual);
        } else if !files::entries(&own).is_empty() {
            found.push(encounters_in(&own).into_iter().next().unwrap_or(usual));
        }
    }
    found
}

/// The encounters that have no folder of their own.
pub fn loose_files() -> Vec<PathBuf> {
    match folder() {
        Ok(home) => encounters_in(&home),
        Err(_) => Vec::new(),
    }
}

/// The folder that holds this encounter and nothing else.
pub fn own_folder(file: &Path) -> Option<PathBuf> {
    let home = folder().ok()?;
    let file = files::real_path(file);
    let own = file.parent()?;
    for under in [KEPT, DELETED] {
        let under = home.join(under);
        if own.parent()? == files::real_path(&under) {
            return Some(under.join(own.file_name()?));
        }
    }
    None
}

pub fn versions_of(file: &Path) -> Outcome<PathBuf> {
    match own_folder(file) {
        Some(own) => Ok(own.join("versions")),
        None => Ok(folder()?.join("versions").join(id(file))),
    }
}

pub fn last_opened() -> Option<String> {
    fs::read_to_string(folder().ok()?.join("last")).ok()
}

pub fn remember_opening(file: &Path) {
    if let Ok(home) = folder() {
        let _ = fs::write(home.join("last"), id(file));
    }
}

/// A stem that no file beside `encounter` has, whatever its extension, and that no encounter there can be waiting for.
pub fn unused_picture_stem(encounter: &Path) -> String {
    let mut taken = Vec::new();
    for path in files::entries(files::folder_of(encounter)) {
        let name = path.file_name().unwrap_or_default();
        taken.push(name.to_string_lossy().to_lowercase());
    }
    let prefix = match own_folder(encounter) {
        Some(_) => "map".to_owned(),
        None => format!("map-{}", id(encounter)),
    };
    let mut number = 1;
    loop {
        let start = format!("{prefix}-{number}.");
        if !taken.iter().any(|name| name.starts_with(&start)) {
            return format!("{prefix}-{number}");
        }
        number += 1;
    }
}
