//! Squares, rectangles of squares, and blocks of cubes.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A 5-ft square: `x` to the right and `y` down, from 0. In JSON it is `[x, y]`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Square {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// The eight steps to a neighbouring square.
pub(crate) const DIRECTIONS: [(i32, i32); 8] = [
    (1, 0),
    (0, 1),
    (-1, 0),
    (0, -1),
    (1, 1),
    (-1, 1),
    (-1, -1),
    (1, -1),
];

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The shift that leads to `other`.
    pub(crate) fn towards(self, other: Self) -> (i32, i32) {
        (other.x - self.x, other.y - self.y)
    }

    /// How many king's moves away `other` is.
    pub(crate) fn steps_to(self, other: Self) -> i32 {
        (other.x - self.x).abs().max((other.y - self.y).abs())
    }
}

impl From<[i32; 2]> for Square {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> Self {
        [square.x, square.y]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{}", self.x, self.y))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim_matches([' ', '(', ')', '[', ']']).parse().ok();
        let square = text
            .split_once(',')
            .and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        square.ok_or_else(|| Error::new(format!("`{text}` is not a square; write it like 4,7")))
    }
}

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new(corner: Square, [width, height]: [i32; 2]) -> Self {
        Self {
            x: corner.x,
            y: corner.y,
            width,
            height,
        }
    }

    pub fn footprint(corner: Square, width: i32) -> Self {
        Self::new(corner, [width, width])
    }

    pub fn of(square: Square) -> Self {
        Self::footprint(square, 1)
    }

    pub fn corner(self) -> Square {
        Square::new(self.x, self.y)
    }

    /// The first column to the right of the area.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below the area.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    pub fn widened(self, by: i32) -> Self {
        Self {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }

    /// The grid intersections in it and on its edge, each as the square that it is the top-left corner of.
    pub fn intersections(self) -> Self {
        Self::new(self.corner(), [self.width + 1, self.height + 1])
    }

    /// The top-left squares of the footprints of this width that overlap it.
    pub fn corners_of_those_over(self, width: i32) -> Self {
        self.spanning(self.shifted((1 - width, 1 - width)))
    }

    pub fn holds(self, square: Square) -> bool {
        self.x <= square.x
            && square.x < self.right()
            && self.y <= square.y
            && square.y < self.bottom()
    }

    pub fn contains(self, other: Self) -> bool {
        self.x <= other.x
            && other.right() <= self.right()
            && self.y <= other.y
            && other.bottom() <= self.bottom()
    }

    pub fn overlaps(self, other: Self) -> bool {
        // In a crowd each of these is a toss-up, so none is branched on.
        (self.x < other.right())
            & (other.x < self.right())
            & (self.y < other.bottom())
            & (other.y < self.bottom())
    }

    /// The squares in both, which may be none.
    pub fn common(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self {
            x,
            y,
            width: (right - x).max(0),
            height: (bottom - y).max(0),
        }
    }

    /// The smallest area that holds both.
    pub fn spanning(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    /// The way to `other`: between their nearest squares, or if they overlap, between their centres.
    pub fn bearing_of(self, other: Self) -> (i32, i32) {
        if self.overlaps(other) {
            return (
                other.x + other.right() - self.x - self.right(),
                other.y + other.bottom() - self.y - self.bottom(),
            );
        }
        let gap = |own: (i32, i32), its: (i32, i32)| {
            (its.0 - own.1 + 1).max(0) - (own.0 - its.1 + 1).max(0)
        };
        (
            gap((self.x, self.right()), (other.x, other.right())),
            gap((self.y, self.bottom()), (other.y, other.bottom())),
        )
    }

    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Square::new(x, y)))
    }

    pub fn count(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    /// Where a square of this area comes in [`Self::squares`].
    pub fn index(self, square: Square) -> usize {
        ((square.y - self.y) * self.width + square.x - self.x) as usize
    }
}

/// An area with a height, in cubes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    pub area: Area,
    /// The lowest cube.
    pub base: i32,
    pub cubes: i32,
}

impl Block {
    pub fn cube(square: Square, layer: i32) -> Self {
        Self {
            area: Area::of(square),
            base: layer,
            cubes: 1,
        }
    }

    /// The first cube above the block.
    pub fn top(self) -> i32 {
        self.base + self.cubes
    }

    pub fn shares_height_with(self, other: Self) -> bool {
        self.base < other.top() && other.base < self.top()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.area.overlaps(other.area) && self.shares_height_with(other)
    }

    /// The same squares with height left out.
    pub fn flattened(self) -> Self {
        Self {
            base: 0,
            cubes: 1,
            ..self
        }
    }

    /// The start and end on each axis; the end is the first index past the block.
    pub fn spans(self) -> [(i32, i32); 3] {
        [
            (self.area.x, self.area.right()),
            (self.area.y, self.area.bottom()),
            (self.base, self.top()),
        ]
    }
}
