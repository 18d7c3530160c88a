//! Geometry on a square grid, in exact integers. It knows no game.

mod buckets;
mod budget;
mod crossing;
mod distance;
mod distance_field;
mod lane;
mod layer;
mod opposite;
mod passage;
mod regions;
mod relief;
pub(crate) mod search;
mod segment;
mod sight;
mod spread;
mod square;
mod template;
#[cfg(test)]
mod tests;
mod viewpoint;
mod walls;
mod ways;

pub(crate) use buckets::Buckets;
pub use budget::Stop;
pub(crate) use budget::{Budget, Budgeted, BudgetedSearch, Spent};
pub(crate) use crossing::{runs, strips_between};
pub(crate) use distance::{Diagonals, Offset};
pub(crate) use distance_field::{DistanceField, Ending, Girth, Spot};
pub(crate) use lane::{Lane, straight_paths};
pub(crate) use layer::{Heights, Patch};
pub(crate) use opposite::opposite_squares;
pub(crate) use passage::Passage;
pub(crate) use relief::Slope;
pub use segment::Point;
pub(crate) use segment::Segment;
pub(crate) use sight::{Corners, Line};
pub(crate) use spread::{Spread, spread};
pub use square::Square;
pub(crate) use square::{Area, Block, DIRECTIONS};
pub(crate) use template::{Origin, Ray, Way, compass, nearest_direction};
pub(crate) use viewpoint::Viewpoint;
pub(crate) use walls::{Wall, WallIndex, outline};
