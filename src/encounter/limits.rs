//! The limits of an encounter. Each is set above what people bring, and anything past one is refused by name.

use crate::units::Length;

pub(crate) const FILE_BYTES: usize = 32_000_000;
pub(crate) const MAP_SIDE: i32 = 1_000;
pub(crate) const WALL_SEGMENTS: usize = 100_000;
pub(crate) const FLOORS: usize = 10_000;
pub(crate) const CREATURES: usize = 10_000;
/// For space, reach, weapon length, and all of a creature's effects together.
pub(crate) const REACH: Length = Length::feet(300);
pub(crate) const HEIGHT: Length = Length::feet(600);
/// For elevation, floors and speed.
pub(crate) const DISTANCE: Length = Length::feet(10_000);
pub(crate) const MODIFIER: i32 = 1_000;
/// Attacks, and effects, on one creature.
pub(crate) const PER_CREATURE: usize = 100;
pub(crate) const NAME_CHARACTERS: usize = 200;
/// Faults listed in one error.
pub(crate) const FAULTS: usize = 100;
