//! The folder that keeps the encounters which were started on the page. Each has a file of its own.

use std::fs;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};

/// `ARMSPAN_HOME`, or a folder in the user's application data.
pub fn folder() -> Outcome<PathBuf> {
    let chosen = std::env::var_os("ARMSPAN_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| dirs::data_dir().map(|data| data.join("armspan")));
    folder.ok_or_else(|| Failure("there is no home folder to keep encounters in; set ARMSPAN_HOME to one".into()))
}

/// The encounter that was saved last.
pub fn latest(folder: &Path) -> Option<PathBuf> {
    let files = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let encounters = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    encounters.max_by_key(|path| (fs::metadata(path).and_then(|file| file.modified()).ok(), path.clone()))
}

/// `wish`, or the same with the lowest number after its stem that no file has.
pub fn unused(wish: &Path) -> PathBuf {
    let [stem, extension] = [wish.file_stem(), wish.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let numbered = (2..=u32::MAX).map(|number| wish.with_file_name(format!("{stem}-{number}.{extension}")));
    std::iter::once(wish.to_owned()).chain(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
