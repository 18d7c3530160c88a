//! A file that an editor may write to at any moment, and that is never replaced unread.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::lock::Lock;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::Draft;

/// Two writes this close together may leave the same date, and an editor may take this long over one.
const MOMENT: Duration = Duration::from_secs(2);
const MOST_DISPLACED: usize = 16;

type Stamp = Option<(SystemTime, u64)>;

fn stamp(metadata: io::Result<Metadata>) -> Stamp {
    metadata
        .ok()
        .filter(Metadata::is_file)
        .and_then(|it| Some((it.modified().ok()?, it.len())))
}

fn content(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.read_to_end(&mut bytes))
        .map(|_| bytes)
}

/// A file that a save has taken the place of. An editor that had it open writes on into it.
struct Displaced {
    file: File,
    stamp: Stamp,
    since: Instant,
}

pub enum Written {
    Yes,
    /// The file no longer holds what was read, so it is left as it is.
    Overtaken,
}

pub struct WatchedFile {
    pub path: PathBuf,
    /// What it held when it was last read or written, if it was there.
    held: Option<Vec<u8>>,
    /// Its date and length at that time, if they are old enough to vouch for it.
    seen: Stamp,
    displaced: Vec<Displaced>,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            held: None,
            seen: None,
            displaced: Vec::new(),
        }
    }

    pub fn held(&self) -> Option<&[u8]> {
        self.held.as_deref()
    }

    /// A quick look, which errs towards yes.
    pub fn may_have_changed(&self) -> bool {
        let now = stamp(fs::metadata(&self.path));
        now != self.seen || now.is_some() != self.held.is_some() || !self.displaced.is_empty()
    }

    /// Whether it now holds something else.
    pub fn read(&mut self, _: &Lock) -> Outcome<bool> {
        let now = stamp(fs::metadata(&self.path));
        self.seen = None;
        let bytes = now
            .map(|_| files::encounter_bytes(&self.path))
            .transpose()?;
        self.seen = now.filter(|(modified, _)| modified.elapsed().is_ok_and(|age| age > MOMENT));
        Ok(std::mem::replace(&mut self.held, bytes) != self.held)
    }

    /// The slow part of a save comes first, and the last look at the file just before the one step that replaces it.
    pub fn write(&mut self, bytes: &[u8], _: &Lock) -> Outcome<Written> {
        self.replace(bytes)
            .map_err(|error| Failure::file("write", &self.path, &error))
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<Written> {
        let draft = Draft::write(&self.path, bytes)?;
        let before = stamp(fs::metadata(&self.path));
        let old = File::open(&self.path).ok();
        if old.as_ref().map(content).transpose()? != self.held
            || stamp(fs::metadata(&self.path)) != before
        {
            return Ok(Written::Overtaken);
        }
        draft.replace()?;
        if let Some(file) = old {
            let is_untouched = content(&file).ok() == self.held;
            self.displaced.push(Displaced {
                file,
                stamp: before.filter(|_| is_untouched),
                since: Instant::now(),
            });
        }
        self.held = Some(bytes.to_owned());
        self.seen = None;
        Ok(Written::Yes)
    }

    /// What editors have written into files that saves had already taken the place of.
    pub fn crossed_writes(&mut self) -> Vec<Vec<u8>> {
        let mut crossed = Vec::new();
        for old in &mut self.displaced {
            let now = stamp(old.file.metadata());
            if std::mem::replace(&mut old.stamp, now) != now {
                crossed.extend(content(&old.file).ok().filter(|bytes| !bytes.is_empty()));
            }
        }
        self.displaced.retain(|old| old.since.elapsed() < MOMENT);
        self.displaced
            .drain(..self.displaced.len().saturating_sub(MOST_DISPLACED));
        crossed
    }
}
