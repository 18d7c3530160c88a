//! Copying, moving and erasing a stored encounter, with all that belongs to it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::{home, listing};
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::{self, Readers};

/// Keeps `text` as a new encounter, with the picture of `file`.
pub fn copy(file: &Path, text: &str, readers: Readers) -> Outcome {
    let copy = home::new_file(home::KEPT)?;
    if let Some(picture) = picture_of(file) {
        fs::copy(&picture, beside(&copy, &picture))
            .map_err(|error| Failure::file("copy", &picture, &error))?;
    }
    save::atomically(&copy, text.as_bytes(), readers)
}

/// Moves an encounter, with its pictures and versions, to a new folder under [`home::KEPT`] or [`home::DELETED`].
pub fn move_under(under: &str, file: &Path) -> Outcome {
    let _lock = Lock::of(file)?;
    let new_file = home::new_file(under)?;
    let moved = match home::own_folder(file) {
        Some(own) => move_folder(&own, files::folder_of(&new_file)),
        None => move_loose(file, &beside(&new_file, file)),
    };
    moved.map_err(|error| Failure::file("move", file, &error))
}

/// Removes a deleted encounter for good.
pub fn erase(file: &Path) -> Outcome {
    let Some(own) = home::own_folder(file) else {
        return Ok(());
    };
    fs::remove_dir_all(own).map_err(|error| Failure::file("remove", file, &error))
}

fn move_folder(folder: &Path, empty: &Path) -> io::Result<()> {
    fs::remove_dir(empty)?;
    fs::rename(folder, empty)
}

/// Its picture lies among those of the other loose files, and stays as well if one of them shows it.
fn move_loose(file: &Path, moved: &Path) -> io::Result<()> {
    let picture = picture_of(file);
    let old_versions = home::versions_of(file);
    let new_versions = home::versions_of(moved);
    if let Some(picture) = &picture {
        fs::copy(picture, beside(moved, picture))?;
    }
    fs::rename(file, moved)?;
    if let (Ok(from), Ok(to)) = (old_versions, new_versions) {
        let _ = fs::rename(from, to);
    }
    if let Some(picture) = picture
        && !is_shown_by_a_loose_file(&picture)
    {
        fs::remove_file(picture)?;
    }
    Ok(())
}

fn is_shown_by_a_loose_file(picture: &Path) -> bool {
    let mut shown = home::loose_files().into_iter().map(|it| picture_of(&it));
    shown.any(|it| it.is_some_and(|other| files::are_one(&other, picture)))
}

/// The picture that an encounter names, if it is there.
fn picture_of(file: &Path) -> Option<PathBuf> {
    let table = listing::load_or_last_good(file).ok()?;
    let picture = files::picture_of(file, table.referee().encounter())?;
    picture.is_file().then_some(picture)
}

fn beside(file: &Path, other: &Path) -> PathBuf {
    file.with_file_name(other.file_name().unwrap_or_default())
}
