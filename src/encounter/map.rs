//! The map as the user describes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::grid::{Area, Point, Segment, Square};
use crate::units::Length;

/// The ground that an encounter is fought on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Map {
    /// Width and height, in squares.
    pub size: [i32; 2],
    /// The name of a picture beside the encounter file, shown under the grid.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// The width and height that the picture covers from the top-left corner, in squares. By default, the map's.
    #[serde(skip_serializing_if = "is_default")]
    pub image_size: Option<Point>,
    /// Squares of solid rock.
    #[serde(skip_serializing_if = "is_default")]
    pub solid: Vec<Square>,
    /// Squares of difficult terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub difficult: Vec<Square>,
    /// Polylines that stop movement and lines of attack.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Vec<Vec<Point>>,
    /// Polylines that stop movement only.
    #[serde(skip_serializing_if = "is_default")]
    pub windows: Vec<Vec<Point>>,
    /// Doors. A closed one is a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<Door>,
    /// Raised or sunken floors. Where they overlap, the highest counts.
    #[serde(skip_serializing_if = "is_default")]
    pub floors: Vec<Floor>,
}

/// An open field of 50 x 50 squares.
impl Default for Map {
    fn default() -> Self {
        Self::new(50, 50)
    }
}

impl Map {
    /// An open field.
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            size: [width, height],
            image: None,
            image_size: None,
            solid: Vec::new(),
            difficult: Vec::new(),
            walls: Vec::new(),
            windows: Vec::new(),
            doors: Vec::new(),
            floors: Vec::new(),
        }
    }

    pub(crate) fn extent(&self) -> Area {
        Area::new(Square::default(), self.size)
    }

    pub(crate) fn segments(lines: &[Vec<Point>]) -> impl Iterator<Item = Segment> {
        lines.iter().flat_map(|line| line.windows(2)).map(|ends| Segment { from: ends[0], to: ends[1] })
    }
}

/// A door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Door {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// An open door stops nothing.
    #[serde(default)]
    pub open: bool,
}

impl Door {
    /// A closed door.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { from: from.into(), to: to.into(), open: false }
    }

    pub(crate) fn segment(&self) -> Segment {
        Segment { from: self.from, to: self.to }
    }
}

/// A rectangle of floor at its own height: a table, a dais or a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Floor {
    /// Its top-left square.
    pub at: Square,
    /// Width and height, in squares.
    #[serde(default = "one_square")]
    pub size: [i32; 2],
    /// How far above the ground it is.
    #[serde(deserialize_with = "Length::deserialize_height")]
    pub height: Length,
}

fn one_square() -> [i32; 2] {
    [1, 1]
}

impl Floor {
    /// A floor of `size` squares.
    pub fn new(at: impl Into<Square>, size: [i32; 2], height: Length) -> Self {
        Self { at: at.into(), size, height }
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(self.at, self.size)
    }
}
