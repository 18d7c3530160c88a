//! The limits of an encounter. Each is set above what people bring, and anything past one is refused by name.

use crate::error::{Error, FaultKind};
use crate::units::Length;

pub(crate) const FILE_BYTES: usize = 32_000_000;
/// The words, marks, spaces and comments of a file. This limit and the next three keep reading under a gigabyte.
pub(crate) const FILE_TOKENS: usize = 6_000_000;
/// The numbers, texts, switches, lists and tables of a file or a request.
const VALUES: usize = 1_250_000;
/// Its lists and tables alone.
const GROUPS: usize = 500_000;
/// How deep those may nest, which is as deep as the TOML parser goes.
pub(crate) const NESTING: u32 = 80;
pub(crate) const MAP_SIDE: i32 = 1_000;
pub(crate) const WALL_SEGMENTS: usize = 100_000;
/// Solid and difficult squares together.
pub(crate) const MARKED_SQUARES: usize = 250_000;
pub(crate) const FLOORS: usize = 10_000;
/// Each is cut wherever the floor under it changes.
pub(crate) const LOW_WALL_SEGMENTS: usize = 2_000;
pub(crate) const LIGHTS: usize = 10_000;
pub(crate) const LIGHT_RADIUS: Length = Length::feet(1_000);
pub(crate) const ZONES: usize = 10_000;
/// That house rules change or add. Each kind in use takes four bytes for each square of the map.
pub(crate) const KINDS_OF_ZONE: usize = 32;
/// Of all zones together, each with the whole rectangle round it.
pub(crate) const ZONE_SQUARES: usize = 4_000_000;
pub(crate) const CREATURES: usize = 10_000;
/// For space, reach, weapon length, and all of a creature's effects together.
pub(crate) const REACH: Length = Length::feet(300);
pub(crate) const HEIGHT: Length = Length::feet(600);
/// For elevation, floors and speed.
pub(crate) const DISTANCE: Length = Length::feet(10_000);
pub(crate) const MODIFIER: i32 = 1_000;
pub(crate) const REACTIONS: u32 = 100;
/// Attacks, and effects, on one creature.
pub(crate) const PER_CREATURE: usize = 100;
pub(crate) const NAME_CHARACTERS: usize = 200;
/// One creature's `meta`, as JSON.
pub(crate) const META_BYTES: usize = 16_000;
pub(crate) const META_NESTING: usize = 32;
/// House rules that are looked at: so many more than there are keys that the rest can only be more faults.
pub(crate) const HOUSE_RULES: usize = 1_000;
/// Faults listed in one error.
pub(crate) const FAULTS: usize = 100;

/// What a file or a request holds, counted before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub scalars: usize,
    /// Lists and tables.
    pub groups: usize,
    pub depth: u32,
}

impl Tally {
    pub fn check(self, what: &str) -> Result<(), Error> {
        if self.depth > NESTING {
            Err(too_deep(what))
        } else if self.groups > GROUPS {
            Err(too_many(what, GROUPS, "lists and tables"))
        } else if self.scalars + self.groups > VALUES {
            Err(too_many(what, VALUES, "values"))
        } else {
            Ok(())
        }
    }
}

pub(crate) fn check_bytes(what: &str, bytes: usize, most: usize) -> Result<(), Error> {
    if bytes > most {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("{what} is past the limit of {} MB", most / 1_000_000),
        ));
    }
    Ok(())
}

pub(crate) fn too_many(what: &str, most: usize, of: &str) -> Error {
    let room =
        format!("an encounter has at most {CREATURES} creatures and {WALL_SEGMENTS} wall segments");
    Error::of_kind(
        FaultKind::Limit,
        format!("{what} is past the limit of {most} {of}; {room}"),
    )
}

pub(crate) fn too_deep(what: &str) -> Error {
    Error::of_kind(
        FaultKind::Limit,
        format!("{what} is past the limit of {NESTING} levels of nesting"),
    )
}

pub(crate) fn meta_too_deep() -> String {
    format!("`meta` is past the limit of {META_NESTING} levels of nesting")
}
