//! Where things lie in the folder that keeps encounters.
//!
//! ```text
//! encounters/N/encounter.toml   one encounter, with its pictures beside it and `versions/`
//! deleted/N/                    the same, once it is deleted
//! NAME.toml                     an encounter with no folder of its own, as the first release kept them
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
pub fn folder() -> Outcome<PathBuf> {
    let chosen = std::env::var_os("ARMSPAN_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
    let folder = chosen.or_else(|| dirs::data_dir().map(|data| data.join("armspan")));
    let folder = folder.ok_or_else(|| {
        Failure::new("there is no home folder to keep encounters in; set ARMSPAN_HOME to one")
    })?;
    Ok(files::real_path(&folder))
}

/// A short name for a file, the same in every run.
pub fn id(file: &Path) -> String {
    format!(
        "{:08x}",
        crc32fast::hash(files::real_path(file).as_os_str().as_encoded_bytes())
    )
}

pub fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .map_or(0, |since| since.as_millis() as u64)
}

/// The file of a new folder under [`KEPT`] or [`DELETED`]. If the folder cannot be made, the first write says so.
pub fn new_file(under: &str) -> Outcome<PathBuf> {
    let _ = fs::create_dir_all(folder()?.join(under));
    let under = folder()?.join(under);
    let is_taken = |own: &PathBuf| {
        fs::create_dir(own).is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    let mut names =
        (milliseconds(SystemTime::now())..u64::MAX).map(|number| under.join(number.to_string()));
    Ok(names
        .find(|own| !is_taken(own))
        .unwrap_or_default()
        .join(FILE))
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn is_encounter(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

/// The file of each folder under [`KEPT`] or [`DELETED`].
pub fn files_under(under: &str) -> Vec<PathBuf> {
    let folders = folder()
        .into_iter()
        .flat_map(|home| entries(&home.join(under)));
    let file_in = |own: PathBuf| {
        let mut files = [own.join(FILE)].into_iter().chain(entries(&own));
        files
            .find(|path| is_encounter(path))
            .unwrap_or(own.join(FILE))
    };
    folders
        .filter(|own| entries(own).next().is_some())
        .map(file_in)
        .collect()
}

/// The encounters that have no folder of their own.
pub fn loose_files() -> Vec<PathBuf> {
    let files = folder().into_iter().flat_map(|home| entries(&home));
    files.filter(|path| is_encounter(path)).collect()
}

/// The folder that holds this encounter and nothing else.
pub fn own_folder(file: &Path) -> Option<PathBuf> {
    let home = folder().ok()?;
    let file = files::real_path(file);
    let own = file.parent()?;
    [KEPT, DELETED]
        .iter()
        .any(|under| own.parent() == Some(&home.join(under)))
        .then(|| own.to_owned())
}

pub fn versions_of(file: &Path) -> Outcome<PathBuf> {
    own_folder(file).map_or_else(
        || Ok(folder()?.join("versions").join(id(file))),
        |own| Ok(own.join("versions")),
    )
}

pub fn last_opened() -> Option<String> {
    fs::read_to_string(folder().ok()?.join("last")).ok()
}

pub fn remember_opening(file: &Path) {
    let _ = folder().map(|home| fs::write(home.join("last"), id(file)));
}

/// A stem that no file beside `encounter` has, whatever its extension, and that no encounter there can be waiting for.
pub fn unused_picture_stem(encounter: &Path) -> String {
    let name = |path: PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    let taken: Vec<String> = entries(&encounter.with_file_name(".")).map(name).collect();
    let own = if own_folder(encounter).is_some() {
        String::new()
    } else {
        format!("-{}", id(encounter))
    };
    let mut stems = (1..=u32::MAX).map(|number| format!("map{own}-{number}"));
    stems
        .find(|stem| {
            !taken
                .iter()
                .any(|name| name.starts_with(&format!("{stem}.")))
        })
        .unwrap_or_default()
}
