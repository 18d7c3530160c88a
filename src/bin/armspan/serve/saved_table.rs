//! A table whose every change is saved.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use armspan::{Change, Edit, Encounter, ImportRequest, Request, Response, Rules, Table};

use super::home;
use super::keeper::Keeper;
use crate::failure::{Failure, Outcome};
use crate::{files, save};

pub struct SavedTable {
    table: Table,
    /// By [`Table::document`]. Starting or opening another encounter never writes over the file of the one before.
    keepers: HashMap<u32, Keeper>,
}

impl SavedTable {
    /// `table` holds the file, or if that does not load, a version of it.
    pub fn open(path: PathBuf, mut table: Table) -> Outcome<Self> {
        let mut keeper = Keeper::new(path);
        keeper.begin(&mut table)?;
        Ok(Self {
            keepers: HashMap::from([(table.document(), keeper)]),
            table,
        })
    }

    /// In a new folder of its own.
    pub fn start(table: Table) -> Outcome<Self> {
        let mut started = Self::open(home::new_file(home::KEPT)?, table)?;
        started.save().map(|()| started)
    }

    /// The file has them only once something is saved.
    pub fn try_rules(&mut self, rules: Rules) -> Outcome {
        switch(&mut self.table, rules)
    }

    /// Makes a change as it goes under other rules, and leaves the file its own.
    pub fn ask_under(&mut self, rules: Option<Rules>, request: Request) -> Outcome<Response> {
        self.change(|table, _| {
            let own = table.referee().encounter().rules();
            switch(table, rules.unwrap_or(own))?;
            let response = table.ask(request);
            switch(table, own)?;
            Ok(response?)
        })
    }

    pub fn encounter(&self) -> &Encounter {
        self.table.referee().encounter()
    }

    pub fn revision(&self) -> u32 {
        self.table.revision()
    }

    pub fn text(&mut self) -> &str {
        self.table.text()
    }

    pub fn keeper(&self) -> &Keeper {
        &self.keepers[&self.table.document()]
    }

    /// Every file that has been on this table.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.keepers.values().map(Keeper::path)
    }

    fn parts(&mut self) -> (&mut Keeper, &mut Table) {
        let keeper = self
            .keepers
            .get_mut(&self.table.document())
            .expect("each encounter on the table has a file");
        (keeper, &mut self.table)
    }

    /// Follows the file, and says why the table is not what it holds.
    pub fn refresh(&mut self) -> Option<String> {
        let (keeper, table) = self.parts();
        keeper.refresh(table);
        keeper.trouble(table)
    }

    pub fn picture(&self) -> Option<PathBuf> {
        files::picture_of(self.keeper().path(), self.encounter())
    }

    pub fn ask(&mut self, request: Request) -> Outcome<Response> {
        let answer = |table: &mut Table, request| table.ask(request).unwrap_or_else(Response::from);
        match request {
            Request::Open { .. } | Request::Setup { .. } => {
                let spare = home::new_file(home::KEPT)?;
                let response = answer(&mut self.table, request);
                match self.keepers.entry(self.table.document()) {
                    Entry::Vacant(place) => {
                        home::remember_opening(place.insert(Keeper::new(spare)).path())
                    }
                    Entry::Occupied(_) => {
                        let _ = spare.parent().map(std::fs::remove_dir);
                        return Ok(response);
                    }
                }
                self.save().map(|()| response)
            }
            _ if request.is_change() => self.change(|table, _| Ok(answer(table, request))),
            question => Ok(answer(&mut self.table, question)),
        }
    }

    /// A map's picture is saved beside the encounter, under a name that no file has.
    pub fn import(&mut self, file: Vec<u8>, request: &ImportRequest) -> Outcome<Response> {
        let answer = |answer| Response::Import(Box::new(answer));
        if request.preview {
            return Ok(self
                .table
                .import(file, request, "")
                .map_or_else(Response::from, |(held, _)| answer(held)));
        }
        self.change(|table, path| {
            // The table takes the map only once its picture is safe.
            let mut next = table.clone();
            let stem = home::unused_picture_stem(path);
            let (imported, picture) = match next.import(file, request, &stem) {
                Ok(done) => done,
                Err(error) => return Ok(error.into()),
            };
            if let Some((picture, path)) =
                picture.zip(files::picture_of(path, next.referee().encounter()))
            {
                save::atomically(&path, &picture.bytes)?;
            }
            *table = next;
            Ok(answer(imported))
        })
    }

    pub fn save(&mut self) -> Outcome {
        self.change(|table, _| Ok(table.ask(Request::Text)?))
            .map(drop)
    }

    pub fn restore(&mut self, time: u64) -> Outcome {
        let (keeper, table) = self.parts();
        keeper.restore(table, time)
    }

    /// Reads the file, changes it and saves it, with no other server in between. `act` is given its path.
    fn change(
        &mut self,
        act: impl FnOnce(&mut Table, &Path) -> Outcome<Response>,
    ) -> Outcome<Response> {
        let (keeper, table) = self.parts();
        let lock = keeper.lock(table)?;
        let document = table.document();
        if keeper.is_left_alone() {
            return Err(Failure::new(format!(
                "nothing was changed, because {} cannot be loaded",
                keeper.path().display()
            )));
        }
        let response = act(table, keeper.path())?;
        if table.document() != document {
            // Undo has gone back to another file, which may have been edited meanwhile.
            let (keeper, table) = self.parts();
            drop(lock);
            keeper.refresh(table);
        } else if !matches!(response, Response::Error { .. }) {
            keeper.save(table, &lock)?;
        }
        Ok(response)
    }
}

fn switch(table: &mut Table, rules: Rules) -> Outcome {
    if rules != table.referee().encounter().rules() {
        table.ask(Request::Edit {
            edits: vec![Edit::Rules { rules }],
            change: Change::default(),
        })?;
    }
    Ok(())
}
