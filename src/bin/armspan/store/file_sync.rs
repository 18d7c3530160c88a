//! Keeps one encounter and its file in step. Whatever either side gives up is first made a version.

use std::path::{Path, PathBuf};

use armspan::store::{EditLog, Version, VersionKind, versions};
use armspan::{Encounter, Table};

use super::home;
use super::lock::Lock;
use super::versions::VersionFolder;
use super::watched_file::{WatchedFile, Written};
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::{self, Readers};

/// Work that is on the table and not in the file.
struct Unsaved {
    why: Failure,
    /// The latest version that could be written of it.
    version: Option<Version>,
    /// Whether that version has all of it.
    is_in_version: bool,
}

pub struct FileSync {
    file: WatchedFile,
    versions: VersionFolder,
    /// The encounter as it was last loaded or saved, even if the file has gone since.
    in_file: Encounter,
    text_in_file: String,
    /// Why what the file holds is not on the table. It is not written to while this is so.
    fault: Option<Failure>,
    unsaved: Option<Unsaved>,
    /// Why the last version could not be written.
    no_versions: Option<Failure>,
}

impl FileSync {
    pub fn new(path: PathBuf, table: &Table) -> Self {
        Self {
            versions: VersionFolder::of(&path),
            file: WatchedFile::new(path),
            in_file: table.referee().encounter().clone(),
            text_in_file: String::new(),
            fault: None,
            unsaved: None,
            no_versions: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn readers(&self) -> Readers {
        self.file.readers
    }

    /// Why the table is not what the file holds.
    pub fn trouble(&self, table: &mut Table) -> Option<String> {
        if let Some(fault) = &self.fault {
            return Some(format!(
                "The file is left alone, and nothing can be changed, until it is mended. {fault}"
            ));
        }
        if let Some(unsaved) = &self.unsaved {
            return Some(format!("The last change is not saved: {}", unsaved.why));
        }
        let path = self.path().display();
        match self.file.held() {
            Some(held) if held == table.text().as_bytes() => None,
            Some(_) => Some(format!(
                "The rule set or game is not the one in {path}. The next change saves it."
            )),
            None => Some(format!(
                "{path} has been deleted or moved. The next change saves it again."
            )),
        }
    }

    /// Fails as the last save did.
    pub fn check_saved(&self) -> Outcome {
        match &self.unsaved {
            Some(unsaved) => Err(unsaved.why.clone()),
            None => Ok(()),
        }
    }

    pub fn is_left_alone(&self) -> bool {
        self.fault.is_some()
    }

    pub fn warning(&self) -> Option<String> {
        let why = self.no_versions.as_ref()?;
        Some(format!("Earlier versions are not being kept: {why}"))
    }

    /// The version that holds the table's work, or the first part of it, while that cannot be saved.
    pub fn unsaved_version(&self) -> Option<Version> {
        let version = self.unsaved.as_ref()?.version?;
        self.versions.all().contains(&version).then_some(version)
    }

    /// Whether the table has work that is neither in the file nor in a version.
    fn holds_the_only_copy(&self) -> bool {
        let Some(unsaved) = &self.unsaved else {
            return false;
        };
        !unsaved.is_in_version || self.unsaved_version().is_none()
    }

    /// It comes before anything else takes the table's place. It saves if it now can, and fails if work would be lost.
    pub fn secure_work(&mut self, table: &mut Table) -> Outcome {
        if self.holds_the_only_copy() {
            self.refresh(table);
        }
        if self.holds_the_only_copy() {
            return Err(Failure::new(
                "this encounter has changes that can be saved nowhere, so it stays open; make room on the disk, or download it and start Armspan again",
            ));
        }
        Ok(())
    }

    /// Reads the file for the first time, and clears away what a killed server left.
    pub fn begin(&mut self, table: &mut Table) -> Outcome {
        let lock = Lock::of(self.path())?;
        save::remove_abandoned_drafts(files::folder_of(&files::real_path(self.path())));
        self.versions.tidy();
        self.follow(table, &lock);
        Ok(())
    }

    /// Looks for a change to the file, and tries a failed save again.
    pub fn refresh(&mut self, table: &mut Table) {
        if self.fault.is_none() && self.unsaved.is_none() && !self.file.may_have_changed() {
            return;
        }
        let Ok(lock) = Lock::of(self.path()) else {
            return;
        };
        self.follow(table, &lock);
        if self.unsaved.is_some() && self.fault.is_none() {
            let _ = self.save(table, &lock);
        }
    }

    /// Takes the file's turn, and puts what it holds on the table.
    pub fn lock(&mut self, table: &mut Table) -> Outcome<Lock> {
        if let Some(own) = home::own_folder(self.path()) {
            let _ = std::fs::create_dir_all(own);
        }
        let lock = Lock::of(self.path())?;
        self.follow(table, &lock);
        Ok(lock)
    }

    fn follow(&mut self, table: &mut Table, lock: &Lock) {
        for crossed in self.file.crossed_writes() {
            self.no_versions = self.versions.add(&crossed, VersionKind::Crossed).err();
        }
        self.fault = self.read(table, lock).err();
    }

    fn read(&mut self, table: &mut Table, lock: &Lock) -> Outcome {
        let has_changed = self.file.read(lock)?;
        let Some(bytes) = self.file.held() else {
            self.load_last_version(table);
            return Ok(());
        };
        // Even a file that is as it was may have been through another server's save, and been put back.
        self.no_versions = self.versions.note_found(bytes).err();
        if has_changed || self.fault.is_some() {
            self.load(table)?;
        }
        Ok(())
    }

    fn load(&mut self, table: &mut Table) -> Outcome {
        let bytes = self.file.held().unwrap_or_default();
        let text = files::encounter_text(self.path(), bytes)?.to_owned();
        // A file that was only away for a moment has nothing that the unsaved work lacks.
        if self.unsaved.is_some() && text == self.text_in_file {
            return Ok(());
        }
        if text != table.text() {
            if self.holds_the_only_copy() {
                self.set_aside(table);
            }
            if self.holds_the_only_copy() {
                return Err(Failure::new(
                    "It has changed, and the page has work that is saved nowhere; download that.",
                ));
            }
            table
                .reload(&text)
                .map_err(|error| Failure::inside(self.path(), &error))?;
        }
        self.note_in_file(table);
        Ok(())
    }

    /// A file that is gone may have held another server's work, which the next save must not leave out.
    fn load_last_version(&mut self, table: &mut Table) {
        if self.unsaved.is_none()
            && let Some(head) = versions::head(&self.versions.all())
            && let Ok(text) = self.versions.text(head)
            && text != table.text()
            && table.reload(&text).is_ok()
        {
            self.note_in_file(table);
        }
    }

    fn note_in_file(&mut self, table: &mut Table) {
        self.in_file = table.referee().encounter().clone();
        table.text().clone_into(&mut self.text_in_file);
        self.unsaved = None;
    }

    /// A write that fails is trouble, and is tried again. It is an error only if the last change had to be dropped,
    /// because something else has written to the file since `lock` was taken.
    pub fn save(&mut self, table: &mut Table, lock: &Lock) -> Outcome {
        if self.unsaved.is_none() && self.file.held() == Some(table.text().as_bytes()) {
            return Ok(());
        }
        let earlier = self.unsaved_version();
        let version = self.version_of(table);
        let edits = EditLog::between(&self.in_file, table.referee().encounter());
        // A save that is only tried again has nothing new to log.
        if version.is_none() || version != earlier {
            self.versions.log(&edits);
        }
        match self.file.write(table.text().as_bytes(), lock) {
            Ok(Written::Yes) => {
                self.remove_unless(earlier, version);
                if let Some(version) = version {
                    let _ = self.versions.mark(version, VersionKind::Page);
                }
                self.note_in_file(table);
            }
            Ok(Written::Overtaken) => {
                self.remove_unless(version, earlier);
                self.fault = Some(Failure::new("It is being written to."));
                self.follow(table, lock);
                return Err(Failure::new(
                    "the file was changed elsewhere at that moment, so this change was not made; try it again",
                ));
            }
            Err(why) => self.note_unsaved(why, version),
        }
        self.versions.thin();
        Ok(())
    }

    /// An `unsaved` version with what is on the table: the one that there is, or else a new one.
    fn version_of(&mut self, table: &mut Table) -> Option<Version> {
        let bytes = table.text().as_bytes();
        if let Some(earlier) = self.unsaved_version()
            && self.versions.holds(earlier, bytes)
        {
            return Some(earlier);
        }
        let added = self.versions.add(bytes, VersionKind::Unsaved);
        self.no_versions = added.clone().err();
        added.ok()
    }

    /// Tries again to put unsaved work in a version.
    fn set_aside(&mut self, table: &mut Table) {
        if let Err(why) = self.check_saved() {
            let version = self.version_of(table);
            self.note_unsaved(why, version);
        }
    }

    /// `version` holds the table, if one could be written. If not, an earlier one still holds some of the work.
    fn note_unsaved(&mut self, why: Failure, version: Option<Version>) {
        let earlier = self.unsaved_version();
        let best = version.or(earlier);
        self.remove_unless(earlier, best);
        self.unsaved = Some(Unsaved {
            why,
            version: best,
            is_in_version: version.is_some(),
        });
    }

    fn remove_unless(&self, version: Option<Version>, needed: Option<Version>) {
        if let Some(version) = version
            && Some(version) != needed
        {
            self.versions.remove(version);
        }
    }

    /// Puts a version on the table and in the file, even over a file that does not load. What was there is kept.
    pub fn restore(&mut self, table: &mut Table, time: u64) -> Outcome {
        self.secure_work(table)?;
        let lock = self.lock(table)?;
        let version = self.versions.at(time)?;
        let text = self.versions.text(version)?;
        Table::open(&text)
            .map_err(|error| Failure::new(format!("that version cannot be loaded: {error}")))?;
        self.file.read(&lock)?;
        if let Some(held) = self.file.held() {
            self.versions.note_found(held)?;
            self.versions.add(held, VersionKind::Kept)?;
        }
        table.reload(&text)?;
        self.fault = None;
        self.unsaved = None;
        self.save(table, &lock)?;
        if version.kind.is_offered() {
            self.versions.mark(version, VersionKind::Kept)?;
        }
        Ok(())
    }
}
