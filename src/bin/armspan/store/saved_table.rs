//! A table whose every change is saved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use armspan::{Encounter, ImportRequest, Request, Response, Stop, Table, Upload};

use super::file_sync::FileSync;
use super::picture::HeldPicture;
use super::{home, summary};
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::overrides::Overrides;

pub struct SavedTable {
    table: Table,
    /// By [`Table::document`]. Starting or opening another encounter never writes over the file of the one before.
    files: HashMap<u32, FileSync>,
    picture: Option<HeldPicture>,
}

/// A change that has been made on a copy of the table.
pub struct Draft {
    /// That of the table when it was copied.
    revision: u32,
    table: Table,
    response: Response,
}

impl Draft {
    pub fn new(mut table: Table, change: Request) -> Self {
        let revision = table.revision();
        let response = table.ask(change).unwrap_or_else(Response::from);
        Self {
            revision,
            table,
            response,
        }
    }
}

impl SavedTable {
    /// `table` holds the file, or if that does not load, a version of it.
    pub fn open(path: PathBuf, mut table: Table) -> Outcome<Self> {
        let mut file = FileSync::new(path, &table);
        file.begin(&mut table)?;
        Ok(Self {
            files: HashMap::from([(table.document(), file)]),
            table,
            picture: None,
        })
    }

    /// In a new folder of its own.
    pub fn start(text: &str) -> Outcome<Self> {
        let table = Table::open(text)?;
        let mut started = Self::open(home::new_file(home::KEPT)?, table)?;
        started.save()?;
        Ok(started)
    }

    /// The file has them only once something is saved.
    pub fn try_out(&mut self, overrides: Overrides) -> Outcome {
        overrides.apply(&mut self.table)
    }

    /// Makes a change as it goes under other rules, and leaves the file its own.
    pub fn ask_under(&mut self, overrides: Overrides, request: Request) -> Outcome<Response> {
        self.change(|this| {
            let own = Overrides::restoring(this.encounter());
            overrides.apply(&mut this.table)?;
            let response = this.table.ask(request);
            own.apply(&mut this.table)?;
            Ok(response?)
        })
    }

    pub fn encounter(&self) -> &Encounter {
        self.table.referee().encounter()
    }

    pub fn revision(&self) -> u32 {
        self.table.revision()
    }

    /// For a question that must keep nothing else waiting.
    pub fn snapshot(&self, stop: Stop) -> Table {
        self.table.snapshot(stop)
    }

    /// With all its history, for a [`Draft`].
    pub fn copy(&self) -> Table {
        self.table.clone()
    }

    /// Makes a change by taking its draft, or afresh if the table has moved on.
    pub fn adopt(&mut self, draft: Draft, change: Request) -> Outcome<Response> {
        self.change(|this| {
            if this.revision() != draft.revision {
                return Ok(this.answer(change));
            }
            this.table = draft.table;
            Ok(draft.response)
        })
    }

    pub fn text(&mut self) -> &str {
        self.table.text()
    }

    pub fn file(&self) -> &FileSync {
        &self.files[&self.table.document()]
    }

    /// Every file that has been on this table.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(FileSync::path)
    }

    fn parts(&mut self) -> (&mut FileSync, &mut Table) {
        let file = self.files.get_mut(&self.table.document());
        let file = file.expect("each encounter on the table has a file");
        (file, &mut self.table)
    }

    /// Follows the file, and says why the table is not what is stored.
    pub fn refresh(&mut self) -> Option<String> {
        let (file, table) = self.parts();
        file.refresh(table);
        if let Some(trouble) = file.trouble(table) {
            return Some(trouble);
        }
        let lost = self.held_picture().filter(|it| !it.is_stored())?;
        Some(format!(
            "The map's picture, {}, is no longer stored. The next change saves it again.",
            lost.path.display()
        ))
    }

    /// Fails if putting another encounter in this one's place would lose work.
    pub fn secure_work(&mut self) -> Outcome {
        let (file, table) = self.parts();
        file.secure_work(table)
    }

    /// Spares the list from loading this encounter.
    pub fn keep_summary(&mut self) {
        let encounter = self.encounter().clone();
        let (file, table) = self.parts();
        summary::keep(file.path(), table.text(), &encounter);
    }

    pub fn ask(&mut self, request: Request) -> Outcome<Response> {
        match request {
            Request::Open { .. } | Request::Setup { .. } => self.start_another(request),
            _ if request.is_change() => self.change(|this| Ok(this.answer(request))),
            _ => Ok(self.answer(request)),
        }
    }

    fn answer(&mut self, request: Request) -> Response {
        self.table.ask(request).unwrap_or_else(Response::from)
    }

    fn start_another(&mut self, request: Request) -> Outcome<Response> {
        self.secure_work()?;
        let path = home::new_file(home::KEPT)?;
        let response = self.answer(request);
        if matches!(response, Response::Error { .. }) {
            let _ = std::fs::remove_dir(files::folder_of(&path));
            return Ok(response);
        }
        home::remember_opening(&path);
        let file = FileSync::new(path, &self.table);
        self.files.insert(self.table.document(), file);
        self.save()?;
        Ok(response)
    }

    /// A map's picture is saved beside the encounter, under a name that no file has.
    pub fn import(&mut self, upload: Upload, request: &ImportRequest) -> Outcome<Response> {
        self.change(|this| this.take_in(upload, request))
    }

    /// The table takes a map only once its picture is safe.
    fn take_in(&mut self, upload: Upload, request: &ImportRequest) -> Outcome<Response> {
        let mut next = self.table.clone();
        let stem = home::unused_picture_stem(self.file().path());
        let (answer, picture) = match next.import_upload(upload, request, &stem) {
            Ok(imported) => imported,
            Err(error) => return Ok(error.into()),
        };
        if let Some(picture) = picture
            && let Some(path) = files::picture_of(self.file().path(), next.referee().encounter())
        {
            self.store_picture(HeldPicture::new(path, picture.bytes)?)?;
        }
        self.table = next;
        Ok(Response::Import(Box::new(answer)))
    }

    fn picture_path(&self) -> Outcome<PathBuf> {
        let path = files::picture_of(self.file().path(), self.encounter());
        path.ok_or_else(|| Failure::new("the encounter has no picture"))
    }

    /// The picture that the encounter names, if that is the one that was last handled.
    fn held_picture(&self) -> Option<&HeldPicture> {
        let path = self.picture_path().ok()?;
        self.picture.as_ref().filter(|held| held.path == path)
    }

    pub fn picture(&mut self) -> Outcome<HeldPicture> {
        if let Some(held) = self.held_picture()
            && !held.is_stored()
        {
            return Ok(held.clone());
        }
        let picture = HeldPicture::read(self.picture_path()?)?;
        self.picture = Some(picture.clone());
        Ok(picture)
    }

    /// Gives the encounter the picture that it names. One that is there already is never written over.
    pub fn supply_picture(&mut self, bytes: Vec<u8>) -> Outcome {
        let supplied = HeldPicture::new(self.picture_path()?, bytes)?;
        if supplied.is_stored() && self.picture()?.bytes != supplied.bytes {
            return Err(Failure::new(
                "the encounter has another picture of that name",
            ));
        }
        self.store_picture(supplied)
    }

    fn store_picture(&mut self, picture: HeldPicture) -> Outcome {
        picture.store(self.file().readers())?;
        self.picture = Some(picture);
        Ok(())
    }

    /// If this fails, the status goes on saying that the picture is not stored.
    fn store_lost_picture(&self) {
        if let Some(held) = self.held_picture() {
            let _ = held.store(self.file().readers());
        }
    }

    pub fn save(&mut self) -> Outcome {
        self.change(|this| Ok(this.answer(Request::Text)))?;
        Ok(())
    }

    pub fn restore(&mut self, time: u64) -> Outcome {
        let (file, table) = self.parts();
        file.restore(table, time)
    }

    /// Reads the file, changes it and saves it, with no other server in between.
    fn change(&mut self, act: impl FnOnce(&mut Self) -> Outcome<Response>) -> Outcome<Response> {
        let (file, table) = self.parts();
        let lock = file.lock(table)?;
        if file.is_left_alone() {
            return Err(Failure::new(format!(
                "nothing was changed, because {} cannot be loaded",
                file.path().display()
            )));
        }
        let document = table.document();
        let response = act(self)?;
        let (file, table) = self.parts();
        if table.document() != document {
            // Undo has gone back to another file, which may have been edited meanwhile.
            drop(lock);
            file.refresh(table);
        } else if !matches!(response, Response::Error { .. }) {
            file.save(table, &lock)?;
            self.store_lost_picture();
        }
        Ok(response)
    }
}
