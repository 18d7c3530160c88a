//! What one file holds, and how to read it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::roster::{MONSTERS, Roster};
use super::{ImportWarning, detect, limits};
use crate::encounter::limits::MAP_SIDE;
use crate::encounter::{Creature, Map};
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Square};

/// How to read a file. The defaults suit most.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The encoding of text that is not UTF-8, such as `windows-1252`. A byte-order mark overrules it.
    pub encoding: Option<String>,
    /// The creatures to keep, by name in any letter case; `Hill Giant` is also `Giant, Hill`. With none, all are kept.
    /// A name that is repeated is merged as many times. In a pack of scenes, a scene's name picks that scene.
    pub only: Vec<String>,
    /// The side of each creature that comes with none: by default `monsters`. If it is empty, each is everyone's foe.
    pub side: Option<String>,
    /// The open portals of a Universal VTT map are windows, and not open doors.
    pub windows: bool,
    /// Two opposite corners of the part of the map that the user is looking at, where new creatures are to land.
    pub view: Option<[Square; 2]>,
}

/// What one file holds. [`Encounter::merge`](crate::Encounter::merge) puts it on the table.
///
/// ```
/// use armspan::{Encounter, ImportOptions, Imported, Shape};
///
/// let table = "Name;Size;Reach;Melee\nPlough Ox;Large;5 ft.;gore +7 (1d8+6)";
/// let imported = Imported::read(table.into(), &ImportOptions::default())?;
/// assert_eq!(imported.creatures[0].shape, Some(Shape::Long));
///
/// let merged = Encounter::default().merge(vec![imported], "map")?;
/// assert_eq!(merged.added, ["Plough Ox"]);
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The creatures, in the file's order. Names may repeat, and `at` means something only if there is a map.
    pub creatures: Vec<Creature>,
    /// The map, if the file is one.
    pub map: Option<Map>,
    /// The map's picture, if the file holds it.
    pub picture: Option<Picture>,
    /// What was guessed or left out.
    pub warnings: Vec<ImportWarning>,
    /// Set this to the file's name, and merged warnings say which file they are about.
    pub source: Option<String>,
    /// The names that were asked for, and all that the file has. Another file may have the ones that this one lacks.
    pub(super) asked: Vec<String>,
    pub(super) offered: Vec<String>,
    pub(super) view: Option<Area>,
}

impl Imported {
    /// The longest file that is read.
    pub const FILE_BYTES: usize = limits::FILE_BYTES;

    /// Reads stat blocks, a table (CSV or xlsx), a file of Hero Lab, Combat Manager or Fantasy Statblocks, Foundry
    /// VTT's pf1 actors or scenes, or a Universal VTT map, told apart by content.
    /// A picture is decoded inside `bytes`, so it takes no more memory.
    ///
    /// # Errors
    /// If the file is of another kind, is past a limit, or holds nothing that can be read. One bad row among good ones
    /// is a warning.
    pub fn read(bytes: Vec<u8>, options: &ImportOptions) -> Result<Self, Error> {
        if bytes.len() > Self::FILE_BYTES {
            return Err(Error::of_kind(
                FaultKind::Limit,
                "the file is past the limit of 1 GB for an imported file",
            ));
        }
        let mut roster = Roster::new(&options.only);
        let (map, picture) = detect::read(bytes, options, &mut roster)?;
        let mut file = roster.finish(map, picture)?;
        let side = options.side.as_deref().unwrap_or(MONSTERS);
        for creature in &mut file.creatures {
            if creature.side.is_none() && !side.is_empty() {
                creature.side = Some(side.to_owned());
            }
        }
        let on_a_map = |corner: Square| {
            Area::of(Square::new(
                corner.x.clamp(0, MAP_SIDE),
                corner.y.clamp(0, MAP_SIDE),
            ))
        };
        file.view = options
            .view
            .filter(|_| file.map.is_none())
            .map(|[a, b]| on_a_map(a).spanning(on_a_map(b)));
        Ok(file)
    }
}

/// A map's picture, as the bytes of an image file.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The image file.
    pub bytes: Vec<u8>,
    /// `png`, `webp`, `jpg` or `gif`.
    pub extension: &'static str,
}

impl Picture {
    /// The picture that `bytes` are, or the bytes back.
    pub(crate) fn new(bytes: Vec<u8>) -> Result<Self, Vec<u8>> {
        match super::map::picture_extension(&bytes) {
            Some(extension) => Ok(Self { bytes, extension }),
            None => Err(bytes),
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Picture({} bytes of {})",
            self.bytes.len(),
            self.extension
        )
    }
}
