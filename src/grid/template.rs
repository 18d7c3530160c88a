//! Squares and cubes as they lie to a grid intersection.

use super::{Area, Offset, Point, Segment, Square};

/// How many squares out from a grid line the far side of a row, column or layer is. It is negative before the line.
#[inline]
fn far_side(line: i32, cell: i32) -> i32 {
    if cell >= line {
        cell - line + 1
    } else {
        cell - line
    }
}

/// A grid intersection, named for the square and the layer that it is the least corner of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub at: Square,
    pub layer: i32,
}

impl Origin {
    /// To the far corner of a cube.
    #[inline]
    pub fn offset(self, square: Square, layer: i32) -> Offset {
        Offset::new(
            far_side(self.at.x, square.x),
            far_side(self.at.y, square.y),
            far_side(self.layer, layer),
        )
    }

    /// The squares whose far sides are no more than `squares` out.
    pub fn around(self, squares: i32) -> Area {
        Area::footprint(self.at, 0).widened(squares)
    }

    /// Whether a square's centre is within 45 degrees of one of the eight directions.
    pub fn faces(self, (dx, dy): (i32, i32), square: Square) -> bool {
        let x = far_side(self.at.x, square.x);
        let y = far_side(self.at.y, square.y);
        match (dx, dy) {
            (_, 0) => x * dx >= y.abs(),
            (0, _) => y * dy >= x.abs(),
            _ => x * dx > 0 && y * dy > 0,
        }
    }
}

/// The nearest of the eight directions: a component counts if it is over tan 22.5° of the other.
pub(crate) fn compass((dx, dy): (i32, i32)) -> (i32, i32) {
    let along = |own: i32, other: i32| {
        let near = i64::from(own).abs();
        let far = i64::from(other).abs();
        if (near + far).pow(2) > 2 * far.pow(2) {
            own.signum()
        } else {
            0
        }
    };
    (along(dx, dy), along(dy, dx))
}

/// A half line from a grid intersection. One that would run along a grid line runs down the middle of a row beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    from: Point,
    way: (i32, i32),
}

impl Ray {
    /// One, or for a way along a grid line, one for each side.
    pub fn from(origin: Square, way: (i32, i32)) -> impl Iterator<Item = Self> {
        let start = Point::from([origin.x, origin.y]);
        let aside = move |by: i64| Point {
            x: start.x + by * i64::from(way.0 == 0),
            y: start.y + by * i64::from(way.1 == 0),
        };
        let sides = [Point::UNIT / 2, -Point::UNIT / 2]
            .into_iter()
            .take(if way.0 == 0 || way.1 == 0 { 2 } else { 1 });
        sides.map(move |by| Self {
            from: aside(by),
            way,
        })
    }

    /// If it crosses the inside of the square: itself from just after its start to midway through that.
    pub fn to(self, square: Square) -> Option<Segment> {
        let dx = i64::from(self.way.0);
        let dy = i64::from(self.way.1);
        // It is measured so that each of its crossings of a grid line is at a whole number.
        let scale = dx.abs().max(1) * dy.abs().max(1);
        let mut enters = 0;
        let mut leaves = i64::MAX;
        for (start, way, cell) in [(self.from.x, dx, square.x), (self.from.y, dy, square.y)] {
            let [low, high] = [cell, cell + 1].map(|line| i64::from(line) * Point::UNIT - start);
            if way == 0 {
                (low < 0 && 0 < high).then_some(())?;
            } else {
                let [a, b] = [low, high].map(|side| side * (scale / way));
                enters = enters.max(a.min(b));
                leaves = leaves.min(a.max(b));
            }
        }
        let gone = |way: i64| {
            (i128::from(i64::midpoint(enters, leaves)) * i128::from(way) / i128::from(scale)) as i64
        };
        let from = Point {
            x: self.from.x + dx,
            y: self.from.y + dy,
        };
        (enters < leaves).then(|| Segment {
            from,
            to: Point {
                x: self.from.x + gone(dx),
                y: self.from.y + gone(dy),
            },
        })
    }
}
