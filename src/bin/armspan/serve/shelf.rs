//! The encounters that are kept: listing, copying and deleting them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use armspan::{Encounter, Table};
use serde::Serialize;

use super::home::{self, DELETED, KEPT};
use super::lock::Lock;
use super::versions::{Version, Versions};
use crate::failure::{Failure, Outcome};
use crate::{files, save};

/// How many creatures a row names.
const CAST: usize = 6;

/// One encounter in the list.
#[derive(Serialize)]
pub struct Row {
    id: String,
    pub name: String,
    file: String,
    /// Milliseconds since 1970.
    time: u64,
    /// The first few creatures.
    cast: Vec<String>,
    /// Whether it is in the folder of encounters, and so may be deleted.
    own: bool,
    /// Why its file does not load.
    trouble: Option<String>,
    versions: Vec<Version>,
}

impl Row {
    pub fn of(file: &Path, own: bool) -> Self {
        let (table, trouble) = match load(file) {
            Ok(table) => (Some(table), None),
            Err(why) => (
                last_good(file).map(|(table, _)| table),
                Some(why.to_string()),
            ),
        };
        let encounter = table
            .map(|table| table.referee().encounter().clone())
            .unwrap_or_default();
        Self {
            id: home::id(file),
            name: name(file, &encounter),
            file: file.display().to_string(),
            time: home::milliseconds(modified(file)),
            cast: encounter
                .creatures()
                .take(CAST)
                .map(|creature| creature.name.clone())
                .collect(),
            own,
            trouble,
            versions: Versions::of(file).all(),
        }
    }
}

/// An encounter with no name goes by that of its file.
pub fn name(file: &Path, encounter: &Encounter) -> String {
    let stem = || {
        file.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    encounter.name().map_or_else(stem, str::to_owned)
}

fn modified(file: &Path) -> SystemTime {
    let of = |path: &Path| fs::metadata(path)?.modified();
    of(file)
        .or_else(|_| of(&file.with_file_name(".")))
        .unwrap_or(SystemTime::UNIX_EPOCH)
}

fn newest_first(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|file| std::cmp::Reverse((modified(file), file.clone())));
    files
}

pub fn kept() -> Vec<PathBuf> {
    newest_first([home::files_under(KEPT), home::loose_files()].concat())
}

pub fn deleted() -> Vec<PathBuf> {
    newest_first(home::files_under(DELETED))
}

pub fn load(file: &Path) -> Outcome<Table> {
    Table::open(&files::read_encounter(file)?).map_err(|error| Failure::inside(file, &error))
}

/// The newest version that loads, and where it is.
pub fn last_good(file: &Path) -> Option<(Table, PathBuf)> {
    let versions = Versions::of(file);
    versions
        .all()
        .into_iter()
        .flat_map(|version| versions.path(version))
        .find_map(|it| Some((load(&it).ok()?, it)))
}

/// The file, or if that does not load, its newest version that does.
pub fn load_or_last_good(file: &Path) -> Outcome<Table> {
    load(file).or_else(|why| last_good(file).map(|(table, _)| table).ok_or(why))
}

/// The picture that an encounter names, if it is there.
fn picture(file: &Path) -> Option<PathBuf> {
    let table = load_or_last_good(file).ok()?;
    files::picture_of(file, table.referee().encounter()).filter(|picture| picture.is_file())
}

fn beside(file: &Path, other: &Path) -> PathBuf {
    file.with_file_name(other.file_name().unwrap_or_default())
}

/// Keeps `text` as a new encounter, with the picture of `file`.
pub fn copy(file: &Path, text: &str) -> Outcome {
    let copy = home::new_file(KEPT)?;
    if let Some(picture) = picture(file) {
        fs::copy(&picture, beside(&copy, &picture))
            .map_err(|error| Failure::file("copy", &picture, &error))?;
    }
    save::atomically(&copy, text.as_bytes())
}

/// Moves an encounter, with its pictures and versions, to a new folder under [`KEPT`] or [`DELETED`].
pub fn move_under(under: &str, file: &Path) -> Outcome {
    let _lock = Lock::of(file)?;
    let moved = home::new_file(under)?;
    let outcome = match (home::own_folder(file), moved.parent()) {
        (Some(own), Some(new)) => fs::remove_dir(new).and_then(|()| fs::rename(own, new)),
        _ => move_loose(file, &beside(&moved, file)),
    };
    outcome.map_err(|error| Failure::file("move", file, &error))
}

/// Its picture lies among those of the other loose files, and stays as well if one of them shows it.
fn move_loose(file: &Path, moved: &Path) -> io::Result<()> {
    let own = picture(file);
    let versions = home::versions_of(file)
        .ok()
        .zip(home::versions_of(moved).ok());
    own.iter()
        .try_for_each(|own| fs::copy(own, beside(moved, own)).map(drop))?;
    fs::rename(file, moved)?;
    let _ = versions.map(|(from, to)| fs::rename(from, to));
    own.filter(|own| {
        home::loose_files()
            .iter()
            .all(|other| picture(other).as_ref() != Some(own))
    })
    .map_or(Ok(()), fs::remove_file)
}

/// Removes a deleted encounter for good.
pub fn erase(file: &Path) -> Outcome {
    home::own_folder(file)
        .map_or(Ok(()), fs::remove_dir_all)
        .map_err(|error| Failure::file("remove", file, &error))
}
