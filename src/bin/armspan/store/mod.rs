//! The encounters on the disk: which one is open, and what the page may do with the others.
//!
//! What to call them and which versions to keep is in [`armspan::store`], which the one-file page shares.

mod file_sync;
mod home;
pub mod listing;
mod lock;
mod moving;
mod picture;
mod saved_table;
mod summary;
mod versions;
mod watched_file;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use armspan::store::{self as policy, Action, Offer, Status, VersionKind};
use armspan::{Response, Table};

use crate::failure::{Failure, Outcome};
use crate::overrides::Overrides;
use crate::{files, text};
use lock::Lock;
pub use saved_table::{Draft, SavedTable};
use versions::VersionFolder;

pub struct Store {
    pub table: SavedTable,
    /// The file that was named on the command line.
    given: Option<PathBuf>,
    /// The files that were open before.
    earlier: BTreeSet<PathBuf>,
    /// When this run began, in milliseconds since 1970.
    started: u64,
    /// How many times another encounter has been opened.
    openings: u32,
}

impl Store {
    pub fn open(given: Option<&Path>, overrides: Overrides) -> Outcome<Self> {
        let mut table = match given {
            Some(file) => SavedTable::open(file.to_owned(), load_given(file)?)?,
            None => open_latest()?,
        };
        table.try_out(overrides)?;
        Ok(Self {
            table,
            given: given.map(Path::to_owned),
            earlier: BTreeSet::new(),
            started: home::milliseconds(SystemTime::now()),
            openings: 0,
        })
    }

    /// The id of the open encounter.
    pub fn id(&self) -> String {
        home::id(self.table.file().path())
    }

    /// Fails if a change that is meant for this encounter would land in another.
    pub fn check_open(&self, id: &str) -> Outcome {
        if id == self.id() {
            return Ok(());
        }
        Err(Failure::new(
            "another encounter was opened elsewhere, so this change was not made",
        ))
    }

    /// It changes whenever the board does.
    pub fn stamp(&self) -> String {
        let revision = self.table.revision();
        format!("{}-{}.{revision}", self.started, self.openings)
    }

    pub fn status(&mut self) -> Status {
        let trouble = self.table.refresh();
        let file = self.table.file();
        Status {
            stamp: self.stamp(),
            id: self.id(),
            name: name_of(&self.table),
            file: file.path().display().to_string(),
            can_save: trouble.is_some() && !file.is_left_alone(),
            trouble,
            warning: file.warning(),
            offers: self.offers(),
        }
    }

    /// Those of every encounter that has been open, but for the version that is on the table.
    fn offers(&self) -> Vec<Offer> {
        let mut files = BTreeMap::new();
        let earlier = self.earlier.iter().map(PathBuf::as_path);
        for file in earlier.chain(self.table.paths()) {
            files.insert(home::id(file), file);
        }
        let mut offers = Vec::new();
        for (id, file) in files {
            let mut versions = VersionFolder::of(file).all();
            if id == self.id() {
                let on_the_table = self.table.file().unsaved_version();
                versions.retain(|&version| Some(version) != on_the_table);
            }
            let file = file.display().to_string();
            offers.extend(policy::versions::offers(&versions, &id, &file));
        }
        offers.sort_by_key(|offer| Reverse(offer.version.time));
        offers
    }

    /// The file of the command line, and the open one. Either may be outside the folder of encounters.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.given.clone());
        files.push(self.table.file().path().to_owned());
        files
    }

    fn find(&self, id: &str) -> Outcome<PathBuf> {
        find(id, [listing::kept(), self.named_files()].concat())
    }

    pub fn act(&mut self, action: Action) -> Outcome {
        match action {
            Action::New { text, name } => self.start(&policy::named_text(&text, name)?),
            Action::Open { id } => self.switch_to(&id),
            Action::Rename { id, name, by } => self.rename(&id, name, by),
            Action::Copy { id } if id == self.id() => copy(&mut self.table),
            Action::Copy { id } => copy(&mut self.open_aside(&id)?),
            Action::Delete { id } => self.delete(&id),
            Action::Undelete { id } => {
                moving::move_under(home::KEPT, &find(&id, listing::deleted())?)
            }
            Action::Erase { id } => moving::erase(&find(&id, listing::deleted())?),
            Action::Save => self.table.save(),
            Action::Restore { id, time } => {
                self.switch_to(&id)?;
                self.table.restore(time)
            }
            Action::Dismiss { id, time } => dismiss(&self.find(&id)?, time),
        }
    }

    fn start(&mut self, text: &str) -> Outcome {
        for file in listing::kept() {
            if files::read_encounter(&file).is_ok_and(|kept| kept == text) {
                return self.switch_to(&home::id(&file));
            }
        }
        self.replace_table(|| SavedTable::start(text))
    }

    fn rename(&mut self, id: &str, name: String, by: Option<String>) -> Outcome {
        let request = policy::rename_request(name, by);
        let response = if id == self.id() {
            self.table.ask(request)?
        } else {
            let mut other = self.open_aside(id)?;
            let response = other.ask(request)?;
            other.file().check_saved()?;
            response
        };
        match response {
            Response::Error { error, .. } => Err(Failure::new(error)),
            _ => Ok(()),
        }
    }

    fn delete(&mut self, id: &str) -> Outcome {
        let file = find(id, listing::kept())?;
        if id != self.id() {
            return moving::move_under(home::DELETED, &file);
        }
        self.replace_table(|| {
            moving::move_under(home::DELETED, &file)?;
            open_latest()
        })
    }

    /// An encounter that is not the open one, for a moment.
    fn open_aside(&mut self, id: &str) -> Outcome<SavedTable> {
        let file = self.find(id)?;
        self.earlier.insert(file.clone());
        open_listed(file)
    }

    fn switch_to(&mut self, id: &str) -> Outcome {
        if id == self.id() {
            return Ok(());
        }
        let file = self.find(id)?;
        self.replace_table(|| open_listed(file))
    }

    /// Opens another encounter, unless that would drop work that is kept nowhere.
    fn replace_table(&mut self, open: impl FnOnce() -> Outcome<SavedTable>) -> Outcome {
        self.table.secure_work()?;
        self.table.keep_summary();
        let before = std::mem::replace(&mut self.table, open()?);
        self.earlier.extend(before.paths().map(Path::to_owned));
        self.openings += 1;
        home::remember_opening(self.table.file().path());
        Ok(())
    }
}

fn load_given(file: &Path) -> Outcome<Table> {
    if file == Path::new("-") {
        return Err(Failure::new("the page saves to a file; name one"));
    }
    files::load(file).map_err(|mut why| {
        if let Some(version) = listing::last_good(file) {
            let advice = format!("Its last good version is {}", version.path.display());
            why.lines.extend([String::new(), advice]);
        }
        why
    })
}

/// The encounter that was opened last, or else the newest that loads, or else an example.
fn open_latest() -> Outcome<SavedTable> {
    let last = home::last_opened();
    let mut kept = listing::kept();
    kept.sort_by_cached_key(|file| Some(home::id(file)) != last);
    for file in kept {
        match files::load(&file) {
            Ok(table) => return SavedTable::open(file, table),
            Err(why) => text::report(
                "note",
                &why.after("one encounter is passed over, and stays in the list: "),
            ),
        }
    }
    SavedTable::start(&policy::first_text()?)
}

/// A file that does not load is shown as it last did, so that a version can be restored.
fn open_listed(file: PathBuf) -> Outcome<SavedTable> {
    let table = listing::load_or_last_good(&file)?;
    SavedTable::open(file, table)
}

fn find(id: &str, files: Vec<PathBuf>) -> Outcome<PathBuf> {
    let found = files.into_iter().find(|file| home::id(file) == id);
    found.ok_or_else(|| Failure::new("that encounter is no longer in this list"))
}

fn name_of(table: &SavedTable) -> String {
    match table.encounter().name() {
        Some(name) => name.to_owned(),
        None => listing::file_name(table.file().path()),
    }
}

fn copy(table: &mut SavedTable) -> Outcome {
    let name = name_of(table);
    let text = policy::copy_text(table.text(), &name)?;
    moving::copy(table.file().path(), &text, table.file().readers())
}

fn dismiss(file: &Path, time: u64) -> Outcome {
    let _lock = Lock::of(file)?;
    let folder = VersionFolder::of(file);
    for version in policy::versions::dismissed(&folder.all(), time) {
        folder.mark(version, VersionKind::Kept)?;
    }
    Ok(())
}
