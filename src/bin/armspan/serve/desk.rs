//! Which encounter is on the table, and what the page may do with the others.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use armspan::{Catalog, Change, Edit, Request, Response, Rules, Table};
use serde::{Deserialize, Serialize};

use super::home::{self, DELETED, KEPT};
use super::lock::Lock;
use super::saved_table::SavedTable;
use super::shelf::{self, Row};
use super::versions::{Kind, Version, Versions};
use crate::failure::{Failure, Outcome};
use crate::{files, save, text};

/// What the page shows about saving, and how it learns of changes made elsewhere.
#[derive(Serialize)]
pub struct Status {
    /// It differs whenever the board does, across restarts too.
    stamp: String,
    pub file: String,
    /// Why the file and the page are out of step.
    trouble: Option<String>,
    id: String,
    name: String,
    /// Whether a `save` might end the trouble.
    can_save: bool,
    warning: Option<String>,
    /// The newest first.
    offers: Vec<Offer>,
}

/// A version with work that its file may lack.
#[derive(Serialize)]
struct Offer {
    id: String,
    file: String,
    #[serde(flatten)]
    version: Version,
}

#[derive(Serialize)]
pub struct List {
    encounters: Vec<Row>,
    deleted: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// `name` is for an encounter that has none. One that is kept already, to the letter, is opened.
    New {
        text: String,
        name: Option<String>,
    },
    Open {
        id: String,
    },
    Rename {
        id: String,
        name: String,
        by: Option<String>,
    },
    Copy {
        id: String,
    },
    Delete {
        id: String,
    },
    Undelete {
        id: String,
    },
    Erase {
        id: String,
    },
    Save,
    Restore {
        id: String,
        time: u64,
    },
    /// Withdraws the offer of a version, and of all before it. They are still kept.
    Dismiss {
        id: String,
        time: u64,
    },
}

pub struct Desk {
    pub table: SavedTable,
    /// The file that was named on the command line.
    given: Option<PathBuf>,
    /// The files that were on the table before.
    left: BTreeSet<PathBuf>,
    /// How many times the table has been changed for another.
    turns: u32,
}

fn naming(name: String, by: Option<String>) -> Request {
    Request::Edit {
        edits: vec![Edit::Name { name: Some(name) }],
        change: by.map(Change::by).unwrap_or_default(),
    }
}

fn named(text: &str, name: Option<String>) -> Outcome<Table> {
    let mut table = Table::open(text)?;
    let name = name.filter(|_| table.referee().encounter().name().is_none());
    name.map(|name| table.ask(naming(name, None))).transpose()?;
    Ok(Table::open(table.text())?)
}

/// The encounter that was opened last, or else the newest that loads, or else an example.
fn latest() -> Outcome<SavedTable> {
    let mut kept = shelf::kept();
    let last = home::last_opened();
    kept.sort_by_cached_key(|file| Some(home::id(file)) != last);
    for file in kept {
        match shelf::load(&file) {
            Ok(table) => return SavedTable::open(file, table),
            Err(why) => text::report(
                "note",
                &why.after("one encounter is passed over, and stays in the list: "),
            ),
        }
    }
    let example = Catalog::default().examples.swap_remove(0);
    SavedTable::start(named(&example.text, Some(example.title))?)
}

/// A file that does not load is shown as it last did, so that a version can be restored.
fn open(file: PathBuf) -> Outcome<SavedTable> {
    let table = shelf::load_or_last_good(&file)?;
    SavedTable::open(file, table)
}

fn find(id: &str, mut files: impl Iterator<Item = PathBuf>) -> Outcome<PathBuf> {
    files
        .find(|file| home::id(file) == id)
        .ok_or_else(|| Failure::new("that encounter is no longer in this list"))
}

impl Desk {
    pub fn open(given: Option<PathBuf>, rules: Option<Rules>) -> Outcome<Self> {
        let mut table = match &given {
            Some(file) if file == Path::new("-") => {
                return Err(Failure::new("the page saves to a file; name one"));
            }
            Some(file) => {
                let table = shelf::load(file).map_err(|why| match shelf::last_good(file) {
                    Some((_, version)) => Failure::new(format!(
                        "{why}\n\nIts last good version is {}",
                        version.display()
                    )),
                    None => why,
                })?;
                SavedTable::open(file.clone(), table)?
            }
            None => latest()?,
        };
        rules.map_or(Ok(()), |rules| table.try_rules(rules))?;
        Ok(Self {
            table,
            given,
            left: BTreeSet::new(),
            turns: 0,
        })
    }

    /// The id of the encounter on the table.
    pub fn id(&self) -> String {
        home::id(self.table.keeper().path())
    }

    pub fn status(&mut self) -> Status {
        let trouble = self.table.refresh();
        let keeper = self.table.keeper();
        let files: BTreeSet<&Path> = self
            .table
            .paths()
            .chain(self.left.iter().map(PathBuf::as_path))
            .collect();
        let mut offers = Vec::new();
        for file in files {
            let is_on_the_table =
                |version| file == keeper.path() && keeper.aside() == Some(version);
            let offered = Versions::of(file)
                .all()
                .into_iter()
                .filter(|&it| it.kind.is_offered() && !is_on_the_table(it));
            offers.extend(offered.map(|version| Offer {
                id: home::id(file),
                file: file.display().to_string(),
                version,
            }));
        }
        offers.sort_by_key(|offer| std::cmp::Reverse(offer.version.time));
        Status {
            stamp: format!(
                "{}-{}.{}",
                std::process::id(),
                self.turns,
                self.table.revision()
            ),
            file: keeper.path().display().to_string(),
            can_save: trouble.is_some() && !keeper.is_left_alone(),
            trouble,
            id: self.id(),
            name: shelf::name(keeper.path(), self.table.encounter()),
            warning: keeper.warning(),
            offers,
        }
    }

    /// The file of the command line, and the one on the table, unless they are among `kept`.
    fn others(&self, kept: &[PathBuf]) -> Vec<PathBuf> {
        let mut ids: BTreeSet<String> = kept.iter().map(|file| home::id(file)).collect();
        let files = self
            .given
            .iter()
            .map(PathBuf::as_path)
            .chain([self.table.keeper().path()]);
        files
            .filter(|file| ids.insert(home::id(file)))
            .map(Path::to_owned)
            .collect()
    }

    pub fn list(&self) -> List {
        let kept = shelf::kept();
        let rows = |files: &[PathBuf], own| {
            files
                .iter()
                .map(|file| Row::of(file, own))
                .collect::<Vec<_>>()
        };
        let mut encounters = rows(&self.others(&kept), false);
        encounters.extend(rows(&kept, true));
        List {
            encounters,
            deleted: rows(&shelf::deleted(), true),
        }
    }

    fn find(&self, id: &str) -> Outcome<PathBuf> {
        let kept = shelf::kept();
        find(id, self.others(&kept).into_iter().chain(kept))
    }

    pub fn act(&mut self, action: Action) -> Outcome {
        match action {
            Action::New { text, name } => self.start(named(&text, name)?),
            Action::Open { id } => self.turn_to(&id),
            Action::Rename { id, name, by } => {
                match self.with_table_of(&id, |table| table.ask(naming(name, by)))? {
                    Response::Error { error, .. } => Err(Failure::new(error)),
                    _ => Ok(()),
                }
            }
            Action::Copy { id } => self.copy(&id),
            Action::Delete { id } => {
                let file = find(&id, shelf::kept().into_iter())?;
                shelf::move_under(DELETED, &file)?;
                if id == self.id() {
                    self.take(latest)
                } else {
                    Ok(())
                }
            }
            Action::Undelete { id } => {
                shelf::move_under(KEPT, &find(&id, shelf::deleted().into_iter())?)
            }
            Action::Erase { id } => shelf::erase(&find(&id, shelf::deleted().into_iter())?),
            Action::Save => self.table.save(),
            Action::Restore { id, time } => {
                self.turn_to(&id).and_then(|()| self.table.restore(time))
            }
            Action::Dismiss { id, time } => {
                let file = self.find(&id)?;
                let _lock = Lock::of(&file)?;
                let versions = Versions::of(&file);
                let mut told = versions
                    .all()
                    .into_iter()
                    .filter(|it| it.kind.is_offered() && it.time <= time);
                told.try_for_each(|version| versions.mark(version, Kind::Kept))
            }
        }
    }

    /// Gives the encounter on the table the picture that it names. One that is there already is never written over.
    pub fn supply_picture(&self, bytes: &[u8]) -> Outcome {
        let path = self
            .table
            .picture()
            .ok_or_else(|| Failure::new("the encounter has no picture"))?;
        files::picture_type(&path)?;
        match files::read(&path, bytes.len(), "") {
            Ok(known) if known == bytes => Ok(()),
            _ if path.exists() => Err(Failure::new(
                "the encounter has another picture of that name",
            )),
            _ => save::atomically(&path, bytes),
        }
    }

    fn start(&mut self, mut table: Table) -> Outcome {
        let text = table.text();
        match shelf::kept()
            .into_iter()
            .find(|file| files::read_encounter(file).is_ok_and(|kept| kept == text))
        {
            Some(twin) => self.turn_to(&home::id(&twin)),
            None => self.take(|| SavedTable::start(table)),
        }
    }

    fn copy(&mut self, id: &str) -> Outcome {
        self.with_table_of(id, |table| {
            let file = table.keeper().path().to_owned();
            let name = shelf::name(&file, table.encounter());
            let mut copy = Table::open(table.text())?;
            // A name that is as long as it may be stays as it is.
            let _ = copy.ask(naming(format!("{name} (copy)"), None));
            shelf::copy(&file, copy.text())
        })
    }

    fn with_table_of<T>(
        &mut self,
        id: &str,
        act: impl FnOnce(&mut SavedTable) -> Outcome<T>,
    ) -> Outcome<T> {
        if id == self.id() {
            return act(&mut self.table);
        }
        let file = self.find(id)?;
        self.left.insert(file.clone());
        act(&mut open(file)?)
    }

    fn turn_to(&mut self, id: &str) -> Outcome {
        if id == self.id() {
            Ok(())
        } else {
            self.find(id).and_then(|file| self.take(|| open(file)))
        }
    }

    /// Puts another encounter on the table, unless that would drop work that is kept nowhere.
    fn take(&mut self, next: impl FnOnce() -> Outcome<SavedTable>) -> Outcome {
        if self.table.keeper().holds_the_only_copy() {
            return Err(Failure::new(
                "this encounter has changes that can be saved nowhere; download it, and start Armspan again",
            ));
        }
        let before = std::mem::replace(&mut self.table, next()?);
        self.left.extend(before.paths().map(Path::to_owned));
        self.turns += 1;
        home::remember_opening(self.table.keeper().path());
        Ok(())
    }
}
