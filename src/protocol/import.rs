//! Other people's files, added to the encounter on a table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Brief, Change, Table};
use crate::encounter::{Creature, Encounter, Map};
use crate::error::Error;
use crate::import::{ImportOptions, ImportWarning, Imported, Merged, Picture};
use crate::rules::Reason;
use crate::units::words::{count, list};

/// Adds what is in someone else's file: stat blocks, a bestiary table, another program's characters, or a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportRequest {
    /// The text of the file. JSON carries no bytes, so a map comes without its picture this way.
    pub text: String,
    /// How to read it.
    pub options: ImportOptions,
    /// Only say what it holds, and change nothing.
    pub preview: bool,
    /// Who is asking, and what they last saw.
    pub change: Change,
}

/// What a file held.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// Its creatures, in order.
    pub creatures: Vec<Creature>,
    /// Whether it is a map or a map's picture, which takes the place of the encounter's.
    pub map: bool,
    /// What was guessed or left out.
    pub warnings: Vec<ImportWarning>,
    /// The board afterwards. A preview has none, and nor has a brief change.
    pub board: Option<Board>,
    /// What a brief change did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brief: Option<Brief>,
    /// The rules by which printed figures were converted.
    pub reasons: Vec<Reason>,
}

/// A file that has been read, which takes no table.
#[doc(hidden)]
#[derive(Debug)]
pub enum Upload {
    Picture(Picture),
    Contents(Box<Imported>),
}

impl Upload {
    /// # Errors
    /// If the file cannot be read.
    pub fn read(file: Vec<u8>, options: &ImportOptions) -> Result<Self, Error> {
        Ok(match Picture::new(file) {
            Ok(picture) => Self::Picture(picture),
            Err(file) => Self::Contents(Box::new(Imported::read(file, options)?)),
        })
    }
}

impl Table {
    /// Answers an import with `file` in place of the request's text. A map's picture comes back too: keep it under the
    /// name in the map's `image`, which is `picture_stem` and an extension. A file that is only a picture is laid
    /// under the map that is on the table.
    ///
    /// # Errors
    /// If the file cannot be read or its contents do not fit. Nothing has then changed.
    pub fn import(
        &mut self,
        file: Vec<u8>,
        request: &ImportRequest,
        picture_stem: &str,
    ) -> Result<(ImportAnswer, Option<Picture>), Error> {
        let upload = Upload::read(file, &request.options)?;
        self.import_upload(upload, request, picture_stem)
    }

    /// [`import`](Self::import), for a file that has been read.
    ///
    /// # Errors
    /// If its contents do not fit. Nothing has then changed.
    #[doc(hidden)]
    pub fn import_upload(
        &mut self,
        upload: Upload,
        request: &ImportRequest,
        picture_stem: &str,
    ) -> Result<(ImportAnswer, Option<Picture>), Error> {
        match upload {
            Upload::Picture(picture) => self.import_picture(picture, request, picture_stem),
            Upload::Contents(file) => self.import_contents(*file, request, Some(picture_stem)),
        }
    }

    fn import_picture(
        &mut self,
        picture: Picture,
        request: &ImportRequest,
        stem: &str,
    ) -> Result<(ImportAnswer, Option<Picture>), Error> {
        let mut setup = self.referee().encounter().to_setup();
        let replaces_one = setup.map.image.is_some();
        setup
            .map
            .lay_picture(format!("{stem}.{}", picture.extension));
        let [width, height] = setup.map.size;
        let mut verdict = if setup.map.image_size.or(setup.map.image_offset).is_some() {
            "The picture lies where the map kept a place for it.".to_owned()
        } else {
            format!(
                "The picture covers the whole map of {width} x {height} squares. If it has a grid, line it up."
            )
        };
        if replaces_one {
            verdict += " It replaces the picture that was there.";
        }
        let answer = ImportAnswer::new(verdict, Vec::new(), true, Vec::new());
        if request.preview {
            return Ok((answer, None));
        }
        Ok((
            self.take_in(setup.validate()?, &request.change, answer)?,
            Some(picture),
        ))
    }

    fn take_in(
        &mut self,
        next: Encounter,
        change: &Change,
        mut answer: ImportAnswer,
    ) -> Result<ImportAnswer, Error> {
        let before = self.advance(change, |now| Ok(now.followed_by(next)))?;
        answer.board = (!change.brief).then(|| self.board());
        answer.brief = change.brief.then(|| self.brief(&before));
        Ok(answer)
    }

    pub(super) fn import_contents(
        &mut self,
        mut file: Imported,
        request: &ImportRequest,
        picture_stem: Option<&str>,
    ) -> Result<(ImportAnswer, Option<Picture>), Error> {
        if request.preview {
            return Ok((ImportAnswer::preview(file), None));
        }
        let is_map = file.map.is_some();
        file.picture = file.picture.filter(|_| picture_stem.is_some());
        let mut merged = self
            .referee()
            .encounter()
            .merge(vec![file], picture_stem.unwrap_or_default())?;
        let next = merged.encounter.clone();
        let picture = merged.picture.take();
        let mut answer = ImportAnswer::made(merged, is_map);
        let replaced = features(self.referee().encounter().map());
        if is_map && !replaced.is_empty() {
            answer.verdict = format!("{} It replaces {}.", answer.verdict, list(replaced));
        }
        Ok((self.take_in(next, &request.change, answer)?, picture))
    }
}

impl ImportAnswer {
    fn new(
        verdict: String,
        creatures: Vec<Creature>,
        map: bool,
        warnings: Vec<ImportWarning>,
    ) -> Self {
        Self {
            verdict,
            creatures,
            map,
            warnings,
            board: None,
            brief: None,
            reasons: Vec::new(),
        }
    }

    fn preview(file: Imported) -> Self {
        let Imported {
            creatures,
            map,
            warnings,
            ..
        } = file;
        let verdict = format!("The file holds {}.", contents(map.is_some(), &creatures));
        Self::new(verdict, creatures, map.is_some(), warnings)
    }

    fn made(merged: Merged, map: bool) -> Self {
        let all = merged.encounter.creatures();
        let residents = all.len() - merged.added.len();
        let creatures: Vec<Creature> = all.skip(residents).cloned().collect();
        let verdict = format!("Imported {}.", contents(map, &creatures));
        Self {
            reasons: merged.reasons,
            ..Self::new(verdict, creatures, map, merged.warnings)
        }
    }
}

fn contents(map: bool, creatures: &[Creature]) -> String {
    match (map, creatures) {
        (true, []) => "a map".to_owned(),
        (true, _) => format!("a map and {}", count(creatures.len(), "creature")),
        (false, [one]) => one.name.clone(),
        (false, _) => count(creatures.len(), "creature"),
    }
}

/// What is on a map, a phrase for each kind.
fn features(map: &Map) -> Vec<String> {
    let counts = [
        (map.walls.len() + map.low_walls.len(), "wall"),
        (map.doors.len(), "door"),
        (map.windows.len(), "window"),
        (map.solid.len() + map.difficult.len(), "marked square"),
        (map.floors.len(), "floor"),
        (map.lights.len(), "light"),
        (map.zones.len(), "zone"),
    ];
    let mut phrases = Vec::from_iter(map.image.as_ref().map(|_| "the picture".to_owned()));
    for (number, noun) in counts {
        if number > 0 {
            phrases.push(count(number, noun));
        }
    }
    phrases.extend(map.ceiling.map(|_| "the ceiling".to_owned()));
    phrases
}
