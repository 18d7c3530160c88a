//! Keeps one encounter and its file in step. Whatever either side gives up is first made a version.

use std::path::{Path, PathBuf};

use armspan::Table;

use super::home;
use super::lock::Lock;
use super::versions::{Kind, Version, Versions};
use super::watched_file::{WatchedFile, Written};
use crate::failure::{Failure, Outcome};
use crate::{files, save};

/// Work that is on the table and not in the file.
struct Unsaved {
    why: Failure,
    /// The version that holds it, and the revision that it is of.
    aside: Option<(Version, u32)>,
}

pub struct Keeper {
    file: WatchedFile,
    versions: Versions,
    /// Why what the file holds is not on the table. It is not written to while this is so.
    fault: Option<Failure>,
    unsaved: Option<Unsaved>,
    /// Why the last version could not be written.
    no_versions: Option<Failure>,
}

impl Keeper {
    pub fn new(path: PathBuf) -> Self {
        let versions = Versions::of(&path);
        Self {
            file: WatchedFile::new(path),
            versions,
            fault: None,
            unsaved: None,
            no_versions: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Why the table is not what the file holds.
    pub fn trouble(&self, table: &mut Table) -> Option<String> {
        let path = self.path().display();
        Some(match (&self.fault, &self.unsaved, self.file.held()) {
            (Some(fault), ..) => {
                format!(
                    "The file is left alone, and nothing can be changed, until it is mended. {fault}"
                )
            }
            (_, Some(unsaved), _) => format!("The last change is not saved: {}", unsaved.why),
            (.., None) => {
                format!("{path} has been deleted or moved. The next change saves it again.")
            }
            (.., Some(held)) if held == table.text().as_bytes() => return None,
            _ => format!("The rule set is not the one in {path}. The next change saves it."),
        })
    }

    /// Fails as the last save did.
    pub fn saved(&self) -> Outcome {
        self.unsaved
            .as_ref()
            .map_or(Ok(()), |unsaved| Err(unsaved.why.clone()))
    }

    pub fn is_left_alone(&self) -> bool {
        self.fault.is_some()
    }

    pub fn warning(&self) -> Option<String> {
        self.no_versions
            .as_ref()
            .map(|why| format!("Earlier versions are not being kept: {why}"))
    }

    /// The version that holds what is on the table, while that cannot be saved.
    pub fn aside(&self) -> Option<Version> {
        Some(self.unsaved.as_ref()?.aside?.0)
    }

    /// Whether the table has work that is neither in the file nor in a version.
    pub fn holds_the_only_copy(&self) -> bool {
        self.unsaved.is_some() && self.aside().is_none()
    }

    /// Reads the file for the first time, and clears away what a killed server left.
    pub fn begin(&mut self, table: &mut Table) -> Outcome {
        let lock = Lock::of(self.path())?;
        save::sweep(&files::real_path(self.path()).with_file_name("."));
        self.versions.sweep();
        self.follow(table, &lock);
        Ok(())
    }

    /// Looks for a change to the file, and tries a failed save again.
    pub fn refresh(&mut self, table: &mut Table) {
        let is_due = self.file.may_have_changed() || self.fault.is_some() || self.unsaved.is_some();
        let Some(Ok(lock)) = is_due.then(|| Lock::of(self.path())) else {
            return;
        };
        self.follow(table, &lock);
        if self.unsaved.is_some() && self.fault.is_none() {
            let _ = self.save(table, &lock);
        }
    }

    /// Takes the file's turn, and puts what it holds on the table.
    pub fn lock(&mut self, table: &mut Table) -> Outcome<Lock> {
        let _ = home::own_folder(self.path()).map(std::fs::create_dir_all);
        let lock = Lock::of(self.path())?;
        self.follow(table, &lock);
        Ok(lock)
    }

    fn follow(&mut self, table: &mut Table, lock: &Lock) {
        for crossed in self.file.crossed_writes() {
            self.no_versions = self.versions.add(&crossed, Kind::Crossed).err();
        }
        let changed = self.file.read(lock);
        // Even a file that is as it was may have been through another server's save, and been put back.
        if let (Ok(_), Some(bytes)) = (&changed, self.file.held()) {
            self.no_versions = self.versions.found(bytes).err();
        }
        self.fault = match (changed, self.file.held().is_some()) {
            (Ok(_), false) => {
                self.load_last_version(table);
                Ok(())
            }
            (Ok(false), _) if self.fault.is_none() => Ok(()),
            (changed, _) => changed.and_then(|_| self.load(table)),
        }
        .err();
    }

    fn load(&mut self, table: &mut Table) -> Outcome {
        let text = files::encounter_text(self.path(), self.file.held().unwrap_or_default())?;
        if text != table.text() {
            if self.holds_the_only_copy() {
                return Err(Failure::new(
                    "It has changed, and the page has work that is saved nowhere; download that.",
                ));
            }
            table
                .reload(text)
                .map_err(|error| Failure::inside(self.path(), &error))?;
        }
        self.unsaved = None;
        Ok(())
    }

    /// A file that is gone may have held another server's work, which the next save must not leave out.
    fn load_last_version(&self, table: &mut Table) {
        let last = self
            .versions
            .head()
            .and_then(|head| self.versions.text(head).ok());
        let _ = last
            .filter(|text| self.unsaved.is_none() && text != table.text())
            .map(|text| table.reload(&text));
    }

    /// A write that fails is trouble, and is tried again. It is an error only if the last change had to be dropped,
    /// because something else has written to the file since `lock` was taken.
    pub fn save(&mut self, table: &mut Table, lock: &Lock) -> Outcome {
        if self.unsaved.is_none() && self.file.held() == Some(table.text().as_bytes()) {
            return Ok(());
        }
        let revision = table.revision();
        let earlier = self.unsaved.take();
        let older = earlier
            .as_ref()
            .and_then(|it| it.aside)
            .filter(|(it, _)| self.versions.all().contains(it));
        let aside = older.filter(|&(_, of)| of == revision).or_else(|| {
            let added = self.versions.add(table.text().as_bytes(), Kind::Unsaved);
            self.no_versions = added.clone().err();
            added.ok().map(|version| (version, revision))
        });
        let drop_unless_both = |spent: Option<(Version, u32)>| {
            spent
                .filter(|_| aside != older)
                .inspect(|&(version, _)| self.versions.remove(version));
        };
        match self.file.write(table.text().as_bytes(), lock) {
            Ok(Written::Overtaken) => {
                drop_unless_both(aside);
                self.unsaved = earlier;
                self.fault = Some(Failure::new("It is being written to."));
                self.follow(table, lock);
                return Err(Failure::new(
                    "the file was changed elsewhere at that moment, so this change was not made; try it again",
                ));
            }
            Ok(Written::Yes) => {
                drop_unless_both(older);
                let _ = aside.map(|(version, _)| self.versions.mark(version, Kind::Page));
            }
            Err(why) => {
                drop_unless_both(older.filter(|_| aside.is_some()));
                self.unsaved = Some(Unsaved { why, aside });
            }
        }
        self.versions.thin();
        Ok(())
    }

    /// Puts a version on the table and in the file, even over a file that does not load. What was there is kept.
    pub fn restore(&mut self, table: &mut Table, time: u64) -> Outcome {
        let lock = self.lock(table)?;
        let version = self.versions.at(time)?;
        let text = self.versions.text(version)?;
        Table::open(&text)
            .map_err(|error| Failure::new(format!("that version cannot be loaded: {error}")))?;
        self.file.read(&lock)?;
        if let Some(held) = self.file.held() {
            self.versions
                .found(held)
                .and_then(|()| self.versions.add(held, Kind::Kept))?;
        }
        table.reload(&text)?;
        self.fault = None;
        self.unsaved = None;
        self.save(table, &lock)?;
        if version.kind.is_offered() {
            self.versions.mark(version, Kind::Kept)
        } else {
            Ok(())
        }
    }
}
