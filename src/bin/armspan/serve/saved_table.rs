//! A table that is kept in step with its file, so that neither the page nor an editor loses work.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use armspan::{Catalog, Change, Edit, ImportRequest, Request, Response, Rules, Table};
use serde::Serialize;

use super::data_folder;
use crate::failure::{Failure, Outcome};
use crate::{files, save};

/// What the page shows about saving, and how it learns of changes made elsewhere.
#[derive(Serialize)]
pub struct Status {
    /// It differs whenever the board does, across restarts too.
    stamp: String,
    pub file: String,
    /// Why the file and the page are out of step.
    trouble: Option<String>,
}

/// The file of one encounter.
struct EncounterFile {
    path: PathBuf,
    /// What it held when it was last loaded or saved.
    text: String,
    /// Its date and length when it was last read.
    seen: Option<(SystemTime, u64)>,
    /// Why what it holds now cannot be loaded. It is not written to while this is so.
    fault: Option<Failure>,
}

impl EncounterFile {
    fn new(path: PathBuf, text: String) -> Self {
        Self { path, text, seen: None, fault: None }
    }
}

pub struct SavedTable {
    table: Table,
    /// By [`Table::document`]. Starting or opening another encounter never writes over the file of the one before.
    files: HashMap<u32, EncounterFile>,
    /// Why the last change is not in the file.
    unsaved: Option<Failure>,
}

impl SavedTable {
    pub fn open(file: Option<PathBuf>, rules: Option<Rules>) -> Outcome<Self> {
        let (path, text) = match file.or_else(data_folder::latest) {
            Some(path) if path == Path::new("-") => return Err(Failure("the page saves to a file; name one".into())),
            Some(path) => (path.clone(), files::read_encounter(&path)?),
            None => (data_folder::new_file()?, Catalog::default().examples.swap_remove(0).text),
        };
        let mut table = Table::open(&text).map_err(|error| Failure::inside(&path, &error))?;
        if let Some(rules) = rules {
            table.ask(Request::Edit { edits: vec![Edit::Rules { rules }], change: Change::default() })?;
        }
        Ok(Self { files: HashMap::from([(table.document(), EncounterFile::new(path, text))]), table, unsaved: None })
    }

    pub fn status(&self) -> Status {
        let file = self.files.get(&self.table.document());
        let fault = file.and_then(|file| file.fault.as_ref());
        let broken =
            fault.map(|fault| format!("The file cannot be loaded, so it is left alone until you mend it. {fault}"));
        Status {
            stamp: format!("{}.{}", std::process::id(), self.table.revision()),
            file: file.map(|file| file.path.display().to_string()).unwrap_or_default(),
            trouble: broken.or(self.unsaved.as_ref().map(|failure| format!("The last change is not saved: {failure}"))),
        }
    }

    /// Looks for a change to the file, and tries a failed save again.
    pub fn refresh(&mut self) {
        self.follow_file();
        if self.unsaved.is_some() {
            self.save();
        }
    }

    pub fn picture(&self) -> Option<PathBuf> {
        files::picture_of(&self.files.get(&self.table.document())?.path, self.table.referee().encounter())
    }

    pub fn ask(&mut self, request: Request) -> Outcome<Response> {
        let answer = |table: &mut Table, request| table.ask(request).unwrap_or_else(Response::from);
        match request {
            Request::Open { .. } | Request::Setup { .. } => self.change(|table| Ok(answer(table, request))),
            _ if request.is_change() => self.edit(|table, _| Ok(answer(table, request))),
            question => Ok(answer(&mut self.table, question)),
        }
    }

    /// A map's picture is saved beside the encounter, under a name that no file has.
    pub fn import(&mut self, file: Vec<u8>, request: &ImportRequest) -> Outcome<Response> {
        let answer = |answer| Response::Import(Box::new(answer));
        if request.preview {
            return Ok(self.table.import(file, request, "").map_or_else(Response::from, |(held, _)| answer(held)));
        }
        self.edit(|table, path| {
            // The table takes the map only once its picture is safe.
            let (mut next, stem) = (table.clone(), data_folder::unused_picture_stem(path));
            let (imported, picture) = match next.import(file, request, &stem) {
                Ok(done) => done,
                Err(error) => return Ok(error.into()),
            };
            if let Some((picture, path)) = picture.zip(files::picture_of(path, next.referee().encounter())) {
                save::atomically(&path, &picture.bytes)?;
            }
            *table = next;
            Ok(answer(imported))
        })
    }

    /// Changes the encounter of the present file, whose path `act` is given.
    fn edit(&mut self, act: impl FnOnce(&mut Table, &Path) -> Outcome<Response>) -> Outcome<Response> {
        self.file()?.seen = None;
        self.follow_file();
        let EncounterFile { path, fault, .. } = self.file()?;
        if fault.is_some() {
            return Err(Failure(format!("nothing was changed, because {} cannot be loaded", path.display())));
        }
        let path = path.clone();
        self.change(|table| act(table, &path))
    }

    fn change(&mut self, act: impl FnOnce(&mut Table) -> Outcome<Response>) -> Outcome<Response> {
        let before = self.table.document();
        let response = act(&mut self.table)?;
        if self.table.document() != before {
            // The file that undo has returned to may have been edited meanwhile.
            self.unsaved = None;
            self.follow_file();
        }
        if !matches!(response, Response::Error { .. }) {
            self.save();
        }
        Ok(response)
    }

    fn file(&mut self) -> Outcome<&mut EncounterFile> {
        let fresh = || Ok(EncounterFile::new(data_folder::new_file()?, String::new()));
        let file: Outcome<EncounterFile> = self.files.remove(&self.table.document()).map_or_else(fresh, Ok);
        Ok(self.files.entry(self.table.document()).or_insert(file?))
    }

    fn save(&mut self) {
        let text = self.table.text().to_owned();
        let saved = self.file().and_then(|file| {
            file.fault.clone().map_or(Ok(()), Err)?;
            save::atomically(&file.path, text.as_bytes()).map(|()| file.text = text)
        });
        self.unsaved = saved.err();
    }

    /// Loads the file if something else has written to it. A missing one is written again by the next save.
    fn follow_file(&mut self) {
        let Some(file) = self.files.get_mut(&self.table.document()) else { return };
        let metadata = fs::metadata(&file.path).ok().filter(fs::Metadata::is_file);
        let seen = metadata.and_then(|it| Some((it.modified().ok()?, it.len())));
        if seen.is_none() {
            file.fault = None;
        }
        if std::mem::replace(&mut file.seen, seen) == seen || seen.is_none() {
            return;
        }
        let loaded = files::read_encounter(&file.path).and_then(|text| {
            if text == file.text {
                return Ok(());
            }
            if self.unsaved.is_some() {
                // Both sides hold work, so the page's goes into a file of its own.
                let aside = data_folder::unused(&file.path.with_extension("unsaved.toml"));
                save::atomically(&aside, self.table.text().as_bytes())?;
                self.unsaved = None;
            }
            self.table.reload(&text).map_err(|error| Failure::inside(&file.path, &error))?;
            file.text = text;
            Ok(())
        });
        file.fault = loaded.err();
    }
}
