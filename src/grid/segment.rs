//! Fixed-point points and straight segments.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Area, Square};
use crate::error::{Error, FaultKind};
use crate::units::serialize_number;

/// A point in grid-line coordinates, where `[1, 1]` is the bottom-right corner of square `0,0`. It is held to a
/// millionth of a square. In JSON it is `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema,
)]
#[serde(try_from = "[f64; 2]")]
#[schemars(with = "[f64; 2]")]
pub struct Point {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Point {
    /// Units to a square's side.
    pub(crate) const UNIT: i64 = 1_000_000;
    const FARTHEST: f64 = 100_000.0;

    /// The point at `x`, `y`.
    ///
    /// # Errors
    /// If it is more than 100,000 squares from the origin.
    pub fn new(x: f64, y: f64) -> Result<Self, Error> {
        if x.abs() <= Self::FARTHEST && y.abs() <= Self::FARTHEST {
            let fixed = |value: f64| (value * Self::UNIT as f64).round() as i64;
            Ok(Self {
                x: fixed(x),
                y: fixed(y),
            })
        } else {
            Err(Error::of_kind(
                FaultKind::Limit,
                format!(
                    "[{x:?}, {y:?}] is past the limit of {} squares from the origin",
                    Self::FARTHEST
                ),
            ))
        }
    }

    /// The coordinates, in squares.
    pub fn coordinates(self) -> [f64; 2] {
        [self.x, self.y].map(|value| value as f64 / Self::UNIT as f64)
    }

    pub(crate) fn centre(square: Square) -> Self {
        let corner = Self::from([square.x, square.y]);
        Self {
            x: corner.x + Self::UNIT / 2,
            y: corner.y + Self::UNIT / 2,
        }
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }

    pub(crate) fn is_within(self, units: i64, other: Self) -> bool {
        (self.x - other.x).abs().max((self.y - other.y).abs()) <= units
    }

    pub(crate) fn cross(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.y) - i128::from(self.y) * i128::from(other.x)
    }

    pub(crate) fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }
}

/// A crossing of grid lines.
impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self {
            x: i64::from(x) * Self::UNIT,
            y: i64::from(y) * Self::UNIT,
        }
    }
}

impl TryFrom<[f64; 2]> for Point {
    type Error = Error;
    fn try_from([x, y]: [f64; 2]) -> Result<Self, Error> {
        Self::new(x, y)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        struct Number(f64);
        impl Serialize for Number {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serialize_number(self.0, to)
            }
        }
        self.coordinates().map(Number).serialize(to)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self
            .coordinates()
            .map(|value| (value * 100.0).round() / 100.0);
        write!(f, "[{x}, {y}]")
    }
}

/// A straight segment, ends included. It may have no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    /// Positive on one side of the segment's line, negative on the other, 0 on it.
    pub fn side(self, point: Point) -> i128 {
        self.to.minus(self.from).cross(point.minus(self.from))
    }

    pub fn squared_length(self) -> i128 {
        self.to.minus(self.from).dot(self.to.minus(self.from))
    }

    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }

    /// The least and greatest corners of the bounding box.
    pub fn bounds(self) -> (Point, Point) {
        let a = self.from;
        let b = self.to;
        (
            Point {
                x: a.x.min(b.x),
                y: a.y.min(b.y),
            },
            Point {
                x: a.x.max(b.x),
                y: a.y.max(b.y),
            },
        )
    }

    /// The squares that hold its bounds.
    pub fn area(self) -> Area {
        let square = |it: Point| {
            Area::of(Square::new(
                it.x.div_euclid(Point::UNIT) as i32,
                it.y.div_euclid(Point::UNIT) as i32,
            ))
        };
        square(self.from).spanning(square(self.to))
    }

    pub fn bounds_touch(self, (low, high): (Point, Point)) -> bool {
        let (least, most) = self.bounds();
        least.x <= high.x && low.x <= most.x && least.y <= high.y && low.y <= most.y
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| a.side(b.from).signum() * a.side(b.to).signum() <= 0;
        self.bounds_touch(other.bounds()) && straddles(self, other) && straddles(other, self)
    }

    /// Whether it touches the area, its border included.
    #[inline]
    pub fn touches_area(self, area: Area) -> bool {
        let corners = corners(area);
        if !self.bounds_touch((corners[0], corners[3])) {
            return false;
        }
        if self.from.x == self.to.x || self.from.y == self.to.y {
            return true;
        }
        let sides = corners.map(|corner| self.side(corner));
        sides.iter().any(|&side| side >= 0) && sides.iter().any(|&side| side <= 0)
    }

    /// Whether it touches the hull of the centres of two footprints that are at most one step apart.
    pub fn touches_sweep(self, from: Area, to: Area) -> bool {
        if !self.touches_area(from.spanning(to)) {
            return false;
        }
        let centres = |area: Area| {
            let far = area.width - 1;
            [(0, 0), (far, 0), (0, far), (far, far)]
                .map(|corner| Point::centre(area.corner().shifted(corner)))
        };
        let hull = [centres(from), centres(to)];
        let hull = hull.as_flattened();
        let run = self.to.minus(self.from);
        let axes = [(1, 0), (0, 1), (1, 1), (1, -1), (run.y, -run.x)].map(|(x, y)| Point { x, y });
        axes.into_iter().all(|axis| {
            let a = axis.dot(self.from);
            let b = axis.dot(self.to);
            hull.iter().any(|&point| axis.dot(point) >= a.min(b))
                && hull.iter().any(|&point| axis.dot(point) <= a.max(b))
        })
    }

    /// Whether it passes through the inside of the area. Running along the border does not count.
    pub fn enters(self, area: Area) -> bool {
        let corners = corners(area);
        let (least, most) = self.bounds();
        let low = corners[0];
        let high = corners[3];
        least.x < high.x && low.x < most.x && least.y < high.y && low.y < most.y && {
            let sides = corners.map(|corner| self.side(corner));
            self.from == self.to
                || (sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0))
        }
    }

    /// The cells of `extent` that the segment may touch, a row at a time from its start, on a grid of cells
    /// `1 << shift` squares wide that starts at `origin` on both axes. No touched cell is missed.
    #[inline]
    pub fn rows(self, origin: i64, shift: u32, extent: Area) -> impl Iterator<Item = Area> {
        /// A crossing is out by less than this many units, on the longest segment too.
        const SLACK: i64 = 2;
        let (least, most) = self.bounds();
        let run = self.to.minus(self.from);
        let cell = Point::UNIT << shift;
        let cell_of = move |at: i64| (at - origin).div_euclid(Point::UNIT) >> shift;
        let range = move |low: i64, high: i64, first: i32, end: i32| {
            let low = cell_of(low - 1).max(first.into());
            let past = (cell_of(high) + 1).min(end.into());
            (low as i32, past as i32)
        };
        let slope = (run.x != 0 && run.y != 0).then(|| run.x as f64 / run.y as f64);
        let (top, bottom) = range(least.y, most.y, extent.y, extent.bottom());
        (0..bottom - top).map(move |done| {
            let y = if run.y < 0 {
                bottom - 1 - done
            } else {
                top + done
            };
            let (low, high) = slope.map_or((least.x, most.x), |slope| {
                let [a, b] = [y, y + 1].map(|edge| {
                    let down =
                        (origin + i64::from(edge) * cell).clamp(least.y, most.y) - self.from.y;
                    self.from.x + (down as f64 * slope) as i64
                });
                (a.min(b) - SLACK, a.max(b) + SLACK)
            });
            let (x, right) = range(low, high, extent.x, extent.right());
            Area {
                x,
                y,
                width: (right - x).max(0),
                height: 1,
            }
        })
    }
}

/// Top-left, top-right, bottom-left, bottom-right.
pub(super) fn corners(area: Area) -> [Point; 4] {
    [
        [area.x, area.y],
        [area.right(), area.y],
        [area.x, area.bottom()],
        [area.right(), area.bottom()],
    ]
    .map(Point::from)
}
