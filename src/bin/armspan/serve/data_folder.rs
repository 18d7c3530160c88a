//! The folder that keeps the encounters which were started on the page. Each has a file of its own.

use std::fs;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};

/// `ARMSPAN_HOME`, or a folder in the user's application data.
fn folder() -> Outcome<PathBuf> {
    let chosen = std::env::var_os("ARMSPAN_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| dirs::data_dir().map(|data| data.join("armspan")));
    folder.ok_or_else(|| Failure("there is no home folder to keep encounters in; set ARMSPAN_HOME to one".into()))
}

/// Where to keep one more encounter. If the folder cannot be made, the first save says so.
pub fn new_file() -> Outcome<PathBuf> {
    let folder = folder()?;
    let _ = fs::create_dir_all(&folder);
    Ok(unused(&folder.join("encounter.toml")))
}

/// The encounter that was saved last.
pub fn latest() -> Option<PathBuf> {
    let files = fs::read_dir(folder().ok()?).ok()?.flatten().map(|entry| entry.path());
    let encounters = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    encounters.max_by_key(|path| (fs::metadata(path).and_then(|file| file.modified()).ok(), path.clone()))
}

/// `wish`, or the same with the lowest number after its stem that no file has.
pub fn unused(wish: &Path) -> PathBuf {
    let [stem, extension] = [wish.file_stem(), wish.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let numbered = (2..=u32::MAX).map(|number| wish.with_file_name(format!("{stem}-{number}.{extension}")));
    std::iter::once(wish.to_owned()).chain(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// A stem that no file beside `encounter` has, whatever its extension.
pub fn unused_picture_stem(encounter: &Path) -> String {
    let beside = fs::read_dir(encounter.with_file_name(".")).into_iter().flatten().flatten();
    let taken: Vec<String> = beside.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect();
    let mut stems = (1..=u32::MAX).map(|number| format!("map-{number}"));
    stems.find(|stem| !taken.iter().any(|name| name.starts_with(&format!("{stem}.")))).unwrap_or_default()
}
