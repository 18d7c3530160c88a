//! Geometry on a square grid, in exact integers. It knows no game.

mod buckets;
mod distance;
mod layer;
mod opposite;
mod passage;
pub(crate) mod search;
mod segment;
mod sight;
mod square;
mod walls;

pub(crate) use buckets::Buckets;
pub(crate) use distance::{Diagonals, Offset};
pub(crate) use layer::{Heights, Patch};
pub(crate) use opposite::opposite_squares;
pub(crate) use passage::Passage;
pub use segment::Point;
pub(crate) use segment::Segment;
pub(crate) use sight::{Corners, Line, Lookout};
pub use square::Square;
pub(crate) use square::{Area, Block, DIRECTIONS};
pub(crate) use walls::{Wall, WallIndex, outline};
