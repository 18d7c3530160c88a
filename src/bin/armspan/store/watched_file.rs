//! A file that an editor may write to at any moment, and that is never replaced unread.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::lock::Lock;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::{Draft, Readers};

/// Two writes this close together may leave the same date, and an editor may take this long over one.
const MOMENT: Duration = Duration::from_secs(2);
const MOST_DISPLACED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

/// What is missing, or is not a file, has none.
fn stamp(metadata: io::Result<Metadata>) -> Option<Stamp> {
    let metadata = metadata.ok().filter(Metadata::is_file)?;
    Some(Stamp {
        modified: metadata.modified().ok()?,
        length: metadata.len(),
    })
}

fn content(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that a save has taken the place of. An editor that had it open writes on into it.
struct Displaced {
    file: File,
    stamp: Option<Stamp>,
    since: Instant,
}

pub enum Written {
    Yes,
    /// The file no longer holds what was read, so it is left as it is.
    Overtaken,
}

pub struct WatchedFile {
    pub path: PathBuf,
    /// Who could read it when it was last there, so that it is no more open if it has to be made again.
    pub readers: Readers,
    /// What it held when it was last read or written, if it was there.
    held: Option<Vec<u8>>,
    /// Its stamp at that time, if that is old enough to vouch for it.
    seen: Option<Stamp>,
    displaced: Vec<Displaced>,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            readers: Readers::Usual,
            held: None,
            seen: None,
            displaced: Vec::new(),
        }
    }

    pub fn held(&self) -> Option<&[u8]> {
        self.held.as_deref()
    }

    fn stamp(&self) -> Option<Stamp> {
        stamp(fs::metadata(&self.path))
    }

    /// A quick look, which errs towards yes.
    pub fn may_have_changed(&self) -> bool {
        let now = self.stamp();
        now != self.seen || now.is_some() != self.held.is_some() || !self.displaced.is_empty()
    }

    /// Whether it now holds something else.
    pub fn read(&mut self, _: &Lock) -> Outcome<bool> {
        self.seen = None;
        let Some(now) = self.stamp() else {
            return Ok(self.held.take().is_some());
        };
        let bytes = Some(files::encounter_bytes(&self.path)?);
        self.readers = Readers::like(&self.path);
        if now.modified.elapsed().is_ok_and(|age| age > MOMENT) {
            self.seen = Some(now);
        }
        let has_changed = bytes != self.held;
        self.held = bytes;
        Ok(has_changed)
    }

    /// The slow part of a save comes first, and the last look at the file just before the one step that replaces it.
    pub fn write(&mut self, bytes: &[u8], _: &Lock) -> Outcome<Written> {
        self.replace(bytes)
            .map_err(|error| Failure::file("write", &self.path, &error))
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<Written> {
        let draft = Draft::write(&self.path, bytes, self.readers)?;
        let mut looked_at = None;
        let Some(replaced) = draft.replace_if(|| self.is_unchanged(&mut looked_at))? else {
            return Ok(Written::Overtaken);
        };
        // An editor may have put another file there since that look.
        if let Some(file) = replaced.old.or(looked_at) {
            let stamp = stamp(file.metadata()).filter(|_| content(&file).ok() == self.held);
            let since = Instant::now();
            self.displaced.push(Displaced { file, stamp, since });
        }
        self.held = Some(bytes.to_owned());
        self.seen = None;
        Ok(Written::Yes)
    }

    /// The last look. It leaves the file open in `looked_at`, except on Windows, which replaces no open file: there an
    /// editor that is writing holds the save up instead.
    fn is_unchanged(&self, looked_at: &mut Option<File>) -> io::Result<bool> {
        let before = self.stamp();
        let Ok(file) = File::open(&self.path) else {
            return Ok(self.held.is_none() && before.is_none());
        };
        let is_unchanged = Some(content(&file)?) == self.held && self.stamp() == before;
        if !cfg!(windows) {
            *looked_at = Some(file);
        }
        Ok(is_unchanged)
    }

    /// What editors have written into files that saves had already taken the place of.
    pub fn crossed_writes(&mut self) -> Vec<Vec<u8>> {
        let mut crossed = Vec::new();
        for old in &mut self.displaced {
            let now = stamp(old.file.metadata());
            if now != old.stamp
                && let Ok(bytes) = content(&old.file)
                && !bytes.is_empty()
            {
                crossed.push(bytes);
            }
            old.stamp = now;
        }
        self.displaced.retain(|old| old.since.elapsed() < MOMENT);
        let surplus = self.displaced.len().saturating_sub(MOST_DISPLACED);
        self.displaced.drain(..surplus);
        crossed
    }
}
