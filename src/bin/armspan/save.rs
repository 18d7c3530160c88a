//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome, allow_closed_pipe};
use crate::{files, text};

const PREFIX: &str = ".armspan-";
const RANDOM_LETTERS: usize = 6;

/// Makes `bytes` the content of `path`, all at once or not at all. A link is followed and permissions are kept.
pub fn atomically(path: &Path, bytes: &[u8]) -> Outcome {
    let written = if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A device or a pipe must not be swapped for a file.
        to_device(path, bytes).or_else(allow_closed_pipe)
    } else {
        Draft::write(path, bytes).and_then(Draft::replace)
    };
    written.map_err(|error| Failure::file("write", path, &error))
}

fn to_device(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut device = File::create(path)?;
    if device.is_terminal() {
        device.write_all(text::escaped(&String::from_utf8_lossy(bytes)).as_bytes())
    } else {
        device.write_all(bytes)
    }
}

/// The next content of a file, safe on the disk beside it. It is locked for as long as its writer lives.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        let path = files::real_path(path);
        match &old {
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        let mut names = tempfile::Builder::new();
        let create = |draft: &Path| File::create_new(draft);
        let mut file = names
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(path.parent().unwrap_or(&path), create)?;
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(bytes)?;
        old.map_or(Ok(()), |old| {
            file.as_file().set_permissions(old.permissions())
        })?;
        file.as_file().sync_all()?;
        Ok(Self { file, path })
    }

    pub fn replace(self) -> io::Result<()> {
        self.file
            .persist(self.path)
            .map(drop)
            .map_err(|failed| failed.error)
    }
}

/// Removes the drafts in a folder whose writers were killed.
pub fn sweep(folder: &Path) {
    let is_draft = |name: &str| {
        name.strip_prefix(PREFIX)
            .is_some_and(|rest| rest.len() == RANDOM_LETTERS)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_left = || File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok());
        if entry.file_name().to_str().is_some_and(is_draft) && is_left() {
            let _ = fs::remove_file(entry.path());
        }
    }
}
