//! Geometry on a square grid, in exact integers. It knows no game.

mod buckets;
mod distance;
mod guide;
mod layer;
mod lookout;
mod opposite;
mod passage;
mod regions;
pub(crate) mod search;
mod segment;
mod sight;
mod square;
#[cfg(test)]
mod tests;
mod walls;
pub(crate) mod work;

pub(crate) use buckets::Buckets;
pub(crate) use distance::{Diagonals, Offset};
pub(crate) use guide::Guide;
pub(crate) use layer::{Heights, Patch};
pub(crate) use lookout::Lookout;
pub(crate) use opposite::opposite_squares;
pub(crate) use passage::Passage;
pub use segment::Point;
pub(crate) use segment::Segment;
pub(crate) use sight::{Corners, Line};
pub use square::Square;
pub(crate) use square::{Area, Block, DIRECTIONS};
pub(crate) use walls::{Wall, WallIndex, outline};
