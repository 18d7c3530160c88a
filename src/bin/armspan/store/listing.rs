//! Finding the stored encounters, and reading each for the list.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use armspan::Table;
use armspan::store::{List, Row, Summary};

use super::home::{self, DELETED, KEPT};
use super::summary;
use super::versions::VersionFolder;
use crate::failure::Outcome;
use crate::files;

/// Every stored encounter, after those of the `named` files that are not among them.
pub fn all(named: Vec<PathBuf>) -> List {
    let mut encounters: Vec<Row> = kept().iter().map(|file| row(file, true)).collect();
    let mut outside = 0;
    for file in named {
        let id = home::id(&file);
        if encounters.iter().all(|row| row.id != id) {
            encounters.insert(outside, row(&file, false));
            outside += 1;
        }
    }
    List {
        encounters,
        deleted: deleted().iter().map(|file| row(file, true)).collect(),
    }
}

/// The newest first.
pub fn kept() -> Vec<PathBuf> {
    newest_first([home::files_under(KEPT), home::loose_files()].concat())
}

/// The newest first.
pub fn deleted() -> Vec<PathBuf> {
    newest_first(home::files_under(DELETED))
}

fn newest_first(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|file| Reverse((modified(file), file.clone())));
    files
}

/// A file that is gone has the date of its folder.
fn modified(file: &Path) -> SystemTime {
    let metadata = fs::metadata(file).or_else(|_| fs::metadata(files::folder_of(file)));
    let modified = metadata.and_then(|it| it.modified());
    modified.unwrap_or(SystemTime::UNIX_EPOCH)
}

/// `own` is whether it is in the folder of encounters.
fn row(file: &Path, own: bool) -> Row {
    let mut row = Row {
        id: home::id(file),
        name: file_name(file),
        file: file.display().to_string(),
        time: home::milliseconds(modified(file)),
        own,
        versions: VersionFolder::of(file).all(),
        ..Row::default()
    };
    match summary::of(file) {
        Ok(summary) => row.describe(summary),
        Err(why) => {
            row.trouble = Some(why.to_string());
            if let Some(version) = last_good(file) {
                row.describe(Summary::of(version.table.referee().encounter()));
            }
        }
    }
    row
}

/// What an encounter with no name goes by.
pub fn file_name(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub struct LoadedVersion {
    pub path: PathBuf,
    pub table: Table,
}

/// The newest version that loads.
pub fn last_good(file: &Path) -> Option<LoadedVersion> {
    let versions = VersionFolder::of(file);
    for version in versions.all() {
        let path = versions.path_of(version).ok()?;
        if let Ok(table) = files::load(&path) {
            return Some(LoadedVersion { path, table });
        }
    }
    None
}

/// The file, or if that does not load, its newest version that does.
pub fn load_or_last_good(file: &Path) -> Outcome<Table> {
    match files::load(file) {
        Ok(table) => Ok(table),
        Err(why) => Ok(last_good(file).ok_or(why)?.table),
    }
}
