//! The recent versions of one encounter. Each is a file, named for its time and its kind, so every server sees the same.

use std::cmp::Reverse;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use armspan::store::{EditLog, Version, VersionKind, drops_work, versions};

use super::home;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::{self, Readers};

const EDIT_LOG: &str = "edits.log";

/// Callers that change it hold the encounter's lock. Only its owner may read what is in it.
pub struct VersionFolder {
    path: Outcome<PathBuf>,
}

impl VersionFolder {
    pub fn of(file: &Path) -> Self {
        Self {
            path: home::versions_of(file),
        }
    }

    pub fn path_of(&self, Version { time, kind }: Version) -> Outcome<PathBuf> {
        Ok(self.path.clone()?.join(format!("{time}.{kind}.toml")))
    }

    /// The newest first.
    pub fn all(&self) -> Vec<Version> {
        let Ok(folder) = &self.path else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for path in files::entries(folder) {
            all.extend(version_named(&path));
        }
        all.sort_by_key(|version| Reverse(version.time));
        all
    }

    pub fn at(&self, time: u64) -> Outcome<Version> {
        let found = self.all().into_iter().find(|it| it.time == time);
        found.ok_or_else(|| Failure::new("that version is no longer kept"))
    }

    pub fn text(&self, version: Version) -> Outcome<String> {
        files::read_encounter(&self.path_of(version)?)
    }

    pub fn holds(&self, version: Version, bytes: &[u8]) -> bool {
        let Ok(path) = self.path_of(version) else {
            return false;
        };
        fs::read(path).is_ok_and(|held| held == bytes)
    }

    pub fn add(&self, bytes: &[u8], kind: VersionKind) -> Outcome<Version> {
        let folder = self.path.clone()?;
        fs::create_dir_all(&folder).map_err(|error| Failure::file("make", &folder, &error))?;
        let version = versions::next(&self.all(), kind, home::milliseconds(SystemTime::now()));
        save::atomically(&self.path_of(version)?, bytes, Readers::OwnerOnly)?;
        Ok(version)
    }

    pub fn mark(&self, version: Version, kind: VersionKind) -> Outcome {
        let from = self.path_of(version)?;
        let to = self.path_of(Version { kind, ..version })?;
        fs::rename(&from, to).map_err(|error| Failure::file("rename", &from, &error))
    }

    pub fn remove(&self, version: Version) {
        if let Ok(path) = self.path_of(version) {
            let _ = fs::remove_file(path);
        }
    }

    pub fn thin(&self) {
        for version in versions::surplus(&self.all()) {
            self.remove(version);
        }
    }

    /// Notes what a save is about to change. A log with a gap would hide a loss, so one that fails is removed.
    pub fn log(&self, edits: &EditLog) {
        let Ok(folder) = &self.path else { return };
        let path = folder.join(EDIT_LOG);
        let mut options = Readers::OwnerOnly.writing();
        let file = options.append(true).create(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(edits.to_string().as_bytes()));
        if written.is_err() {
            let _ = fs::remove_file(path);
        }
    }

    /// Notes what the file is found to hold. While that lacks work of the page's, the version that has it is offered.
    pub fn note_found(&self, bytes: &[u8]) -> Outcome {
        let all = self.all();
        // A server may have been killed between writing the file and saying so.
        if let Some(&newest) = all.first()
            && newest.kind == VersionKind::Unsaved
            && self.holds(newest, bytes)
        {
            return self.mark(newest, VersionKind::Page);
        }
        if versions::head(&all).is_some_and(|head| self.holds(head, bytes)) {
            return Ok(());
        }
        if let Some(whole) = versions::last_whole(&all) {
            if self.is_dropped(whole, bytes) {
                self.mark(whole, VersionKind::Replaced)?;
            } else if whole.kind.is_offered() {
                self.mark(whole, VersionKind::Kept)?;
            }
        }
        self.add(bytes, VersionKind::Outside)?;
        self.thin();
        Ok(())
    }

    fn is_dropped(&self, version: Version, next: &[u8]) -> bool {
        let (Ok(folder), Ok(last)) = (&self.path, self.text(version)) else {
            return false;
        };
        let log = match fs::read_to_string(folder.join(EDIT_LOG)) {
            Ok(text) => Some(EditLog::read(&text)),
            Err(_) if version.kind == VersionKind::Outside => return false,
            Err(_) => None,
        };
        drops_work(&last, &String::from_utf8_lossy(next), log.as_ref())
    }

    /// Clears away what a killed server left, and closes the folder to other users, whoever wrote what is in it.
    pub fn tidy(&self) {
        let Ok(folder) = &self.path else { return };
        save::remove_abandoned_drafts(folder);
        #[cfg(unix)]
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    }
}

fn version_named(path: &Path) -> Option<Version> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".toml")?;
    let (time, kind) = stem.split_once('.')?;
    Some(Version {
        time: time.parse().ok()?,
        kind: serde_json::from_value(kind.into()).ok()?,
    })
}
