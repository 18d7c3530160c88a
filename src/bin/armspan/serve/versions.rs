//! The recent versions of one encounter. Each is a file, named for its time and its kind, so every server sees the same.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use derive_more::Display;
use serde::Serialize;

use super::home;
use crate::failure::{Failure, Outcome};
use crate::{files, save};

/// Of the versions that the file has simply been through, this many stay, and the page's are a minute apart.
const MOST_PASSING: usize = 20;
const MINUTE: u64 = 60_000;
const MOST_OTHERS: usize = 100;

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The page saved it.
    Page,
    /// Something else saved it.
    Outside,
    /// The page saved it, and then something else wrote over it.
    Replaced,
    /// The page could not save it.
    Unsaved,
    /// Something else saved it at the very moment that the page did.
    Crossed,
    /// It was one of those three, and the user has been told; or a restored version took its place.
    Kept,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Page,
        Self::Outside,
        Self::Replaced,
        Self::Unsaved,
        Self::Crossed,
        Self::Kept,
    ];

    fn is_passing(self) -> bool {
        matches!(self, Self::Page | Self::Outside)
    }

    /// Whether it may hold work that the file lacks, of which the user has not been told.
    pub fn is_offered(self) -> bool {
        matches!(self, Self::Replaced | Self::Unsaved | Self::Crossed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Version {
    /// Milliseconds since 1970. No two versions of an encounter have the same.
    pub time: u64,
    pub kind: Kind,
}

/// Callers that change them hold the encounter's lock.
pub struct Versions(Outcome<PathBuf>);

impl Versions {
    pub fn of(file: &Path) -> Self {
        Self(home::versions_of(file))
    }

    pub fn path(&self, Version { time, kind }: Version) -> Outcome<PathBuf> {
        Ok(self.0.clone()?.join(format!("{time}.{kind}.toml")))
    }

    /// The newest first.
    pub fn all(&self) -> Vec<Version> {
        let named = |path: PathBuf| {
            let (time, kind) = path
                .file_name()?
                .to_str()?
                .strip_suffix(".toml")?
                .split_once('.')?;
            Some(Version {
                time: time.parse().ok()?,
                kind: Kind::ALL.into_iter().find(|it| it.to_string() == kind)?,
            })
        };
        let mut all: Vec<Version> = self
            .0
            .iter()
            .flat_map(|folder| home::entries(folder))
            .filter_map(named)
            .collect();
        all.sort_by_key(|version| std::cmp::Reverse(version.time));
        all
    }

    pub fn at(&self, time: u64) -> Outcome<Version> {
        self.all()
            .into_iter()
            .find(|it| it.time == time)
            .ok_or_else(|| Failure::new("that version is no longer kept"))
    }

    pub fn text(&self, version: Version) -> Outcome<String> {
        files::read_encounter(&self.path(version)?)
    }

    pub fn add(&self, bytes: &[u8], kind: Kind) -> Outcome<Version> {
        let folder = self.0.clone()?;
        let after = self.all().first().map_or(0, |newest| newest.time + 1);
        fs::create_dir_all(&folder).map_err(|error| Failure::file("make", &folder, &error))?;
        let version = Version {
            time: home::milliseconds(SystemTime::now()).max(after),
            kind,
        };
        save::atomically(&self.path(version)?, bytes).map(|()| version)
    }

    pub fn mark(&self, version: Version, kind: Kind) -> Outcome {
        let path = self.path(version)?;
        fs::rename(&path, self.path(Version { kind, ..version })?)
            .map_err(|error| Failure::file("rename", &path, &error))
    }

    pub fn remove(&self, version: Version) {
        let _ = self.path(version).map(fs::remove_file);
    }

    /// What the file held when a server last looked.
    pub fn head(&self) -> Option<Version> {
        self.all()
            .into_iter()
            .find(|version| version.kind.is_passing())
    }

    /// Notes what the file is found to hold. If no server wrote that, the page's last save is offered back.
    pub fn found(&self, bytes: &[u8]) -> Outcome {
        let holds_it = |version: &Version| {
            self.path(*version)
                .is_ok_and(|it| fs::read(it).is_ok_and(|it| it == bytes))
        };
        // A server may have been killed between writing the file and saying so.
        if let Some(saved) = self
            .all()
            .first()
            .filter(|it| it.kind == Kind::Unsaved && holds_it(it))
        {
            return self.mark(*saved, Kind::Page);
        }
        match self.head() {
            Some(head) if holds_it(&head) => return Ok(()),
            Some(head) if head.kind == Kind::Page => self.mark(head, Kind::Replaced)?,
            _ => {}
        }
        self.add(bytes, Kind::Outside).map(|_| self.thin())
    }

    pub fn thin(&self) {
        let (passing, mut others): (Vec<_>, Vec<_>) =
            self.all().into_iter().partition(|it| it.kind.is_passing());
        if let [newest, between, older, ..] = passing[..]
            && [newest, between].iter().all(|it| it.kind == Kind::Page)
            && newest.time - older.time < MINUTE
        {
            self.remove(between);
        }
        others.sort_by_key(|version| !version.kind.is_offered());
        passing
            .iter()
            .skip(MOST_PASSING)
            .chain(others.iter().skip(MOST_OTHERS))
            .for_each(|&old| self.remove(old));
    }

    pub fn sweep(&self) {
        self.0.iter().for_each(|folder| save::sweep(folder));
    }
}
