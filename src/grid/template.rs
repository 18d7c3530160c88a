//! Squares and cubes as they lie to a grid intersection.

use super::{Area, Block, Offset, Point, Segment, Slope, Square};
use crate::units::Length;

/// A direction, in squares to the right, down the map, and up.
pub(crate) type Way = [i32; 3];

/// How many squares out from a grid line the far side of a row, column or layer is. It is negative before the line.
#[inline]
fn far_side(line: i32, cell: i32) -> i32 {
    if cell >= line {
        cell - line + 1
    } else {
        cell - line
    }
}

fn dot(a: Way, b: Way) -> i64 {
    let mut sum = 0;
    for axis in 0..3 {
        sum += i64::from(a[axis]) * i64::from(b[axis]);
    }
    sum
}

/// A grid intersection at some height, named for the square and the layer that it is the least corner of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub at: Square,
    pub height: Length,
    pub layer: i32,
}

impl Origin {
    pub fn new(at: Square, height: Length) -> Self {
        let layer = height.count(Length::SQUARE);
        Self { at, height, layer }
    }

    #[inline]
    fn far_corner(self, square: Square, layer: i32) -> Way {
        [
            far_side(self.at.x, square.x),
            far_side(self.at.y, square.y),
            far_side(self.layer, layer),
        ]
    }

    /// To the far corner of the block's nearest cube.
    #[inline]
    pub fn offset(self, block: Block) -> Offset {
        let area = block.area;
        let x = self.at.x.max(area.x).min(area.right() - 1);
        let y = self.at.y.max(area.y).min(area.bottom() - 1);
        let layer = self.layer.max(block.base).min(block.top() - 1);
        let [x, y, z] = self.far_corner(Square::new(x, y), layer);
        Offset::new(x, y, z)
    }

    /// To the nearest point of the block.
    pub fn gap(self, block: Block) -> Offset {
        let area = block.area;
        Offset::new(
            self.at.x - self.at.x.clamp(area.x, area.right()),
            self.at.y - self.at.y.clamp(area.y, area.bottom()),
            self.layer - self.layer.clamp(block.base, block.top()),
        )
    }

    /// The squares whose far sides are no more than `squares` out.
    pub fn around(self, squares: i32) -> Area {
        Area::footprint(self.at, 0).widened(squares)
    }

    /// The squares that something going this way may start in: one, or for a way along a grid line, those beside it.
    pub fn first_squares(self, [dx, dy, _]: Way) -> Vec<Square> {
        let mut squares = Vec::new();
        for square in self.around(1).squares() {
            let [x, y, _] = self.far_corner(square, self.layer);
            if x * dx >= 0 && y * dy >= 0 {
                squares.push(square);
            }
        }
        squares
    }

    /// Whether a cube is where one of the 26 directions starts, or has its centre within 45 degrees of it.
    pub fn faces(self, way: Way, square: Square, layer: i32) -> bool {
        let corner = self.far_corner(square, layer);
        if (0..3).all(|axis| corner[axis].abs() == 1 && corner[axis] * way[axis] >= 0) {
            return true;
        }
        let mut centre = corner.map(|side| 2 * side - side.signum());
        // A level direction runs through the middle of the origin's layer, so there the angle is that in plan.
        if way[2] == 0 && layer == self.layer {
            centre[2] = 0;
        }
        let ahead = dot(centre, way);
        ahead > 0 && 2 * ahead.pow(2) >= dot(centre, centre) * dot(way, way)
    }
}

/// The nearest of the 26 directions to the neighbours of a cube. No way is equally near two.
pub(crate) fn nearest_direction(way: Way) -> Way {
    let mut longest_first = [0, 1, 2];
    longest_first.sort_by_key(|&axis| -way[axis].abs());
    let mut direction = [0; 3];
    let mut nearest = direction;
    let mut best = 0;
    for (axes, axis) in (1..).zip(longest_first) {
        direction[axis] = way[axis].signum();
        // The square of the cosine, times what makes it whole.
        let closeness = dot(direction, way).pow(2) * (6 / axes);
        if closeness > best {
            best = closeness;
            nearest = direction;
        }
    }
    nearest
}

/// The nearest of the eight directions in plan.
pub(crate) fn compass((dx, dy): (i32, i32)) -> (i32, i32) {
    let [x, y, _] = nearest_direction([dx, dy, 0]);
    (x, y)
}

/// A half line from a grid intersection. One that would run between two rows or layers runs down the middle of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// In half squares.
    from: [i32; 3],
    way: Way,
    /// The height that it starts at.
    height: Length,
}

/// The part of a ray that is inside a block. The ray has gone its `way` once at `2 * scale`.
struct Stretch {
    enters: i64,
    leaves: i64,
    scale: i64,
}

impl Ray {
    /// `first` is one of the origin's [first squares](Origin::first_squares).
    pub fn new(origin: Origin, way: Way, first: Square) -> Self {
        let corner = [origin.at.x, origin.at.y, origin.layer];
        let cube = [first.x, first.y, origin.layer];
        let mut from = [0; 3];
        for axis in 0..3 {
            from[axis] = match way[axis] {
                0 => 2 * cube[axis] + 1,
                _ => 2 * corner[axis],
            };
        }
        let mut height = origin.height;
        if way[2] == 0 {
            height = height.max(Length::squares(origin.layer) + Length::SQUARE / 2);
        }
        Self { from, way, height }
    }

    pub fn is_level(self) -> bool {
        self.way[2] == 0
    }

    /// Whether it crosses the inside of the block.
    pub fn enters(self, block: Block) -> bool {
        self.stretch(&block.spans()).is_some()
    }

    /// Whether it does so in plan.
    pub fn passes_over(self, area: Area) -> bool {
        let spans = [(area.x, area.right()), (area.y, area.bottom())];
        self.stretch(&spans).is_some()
    }

    /// Itself, from just after its start to midway through a block that it enters.
    pub fn to(self, block: Block) -> Option<Slope> {
        let stretch = self.stretch(&block.spans())?;
        let twice_middle = i128::from(stretch.enters + stretch.leaves);
        let middle = twice_middle * i128::from(Point::UNIT) / i128::from(4 * stretch.scale);
        let end = (middle as i64).max(1);
        let plan = Segment {
            from: self.point(1),
            to: self.point(end),
        };
        let heights = [self.height_at(1)?, self.height_at(end)?];
        Some(Slope { plan, heights })
    }

    /// It has gone its `way` once when `gone` is [`Point::UNIT`].
    fn point(self, gone: i64) -> Point {
        Point {
            x: i64::from(self.from[0]) * Point::UNIT / 2 + i64::from(self.way[0]) * gone,
            y: i64::from(self.from[1]) * Point::UNIT / 2 + i64::from(self.way[1]) * gone,
        }
    }

    fn height_at(self, gone: i64) -> Option<Length> {
        let unit = Length::SQUARE.nanometres() / Point::UNIT;
        let rise = i128::from(self.way[2]) * i128::from(gone) * i128::from(unit);
        Some(self.height + Length::from_nanometres(rise)?)
    }

    /// Clips it to the span on each axis that has one.
    fn stretch(self, spans: &[(i32, i32)]) -> Option<Stretch> {
        // With this scale, it crosses each grid line at a whole number.
        let mut scale = 1;
        for way in self.way {
            scale *= i64::from(way).abs().max(1);
        }
        let mut enters = 0;
        let mut leaves = i64::MAX;
        for (axis, &(start, end)) in spans.iter().enumerate() {
            let low = i64::from(2 * start - self.from[axis]);
            let high = i64::from(2 * end - self.from[axis]);
            if self.way[axis] != 0 {
                let pace = scale / i64::from(self.way[axis]);
                enters = enters.max((low * pace).min(high * pace));
                leaves = leaves.min((low * pace).max(high * pace));
            } else if low > 0 || high < 0 {
                return None;
            }
        }
        (enters < leaves).then_some(Stretch {
            enters,
            leaves,
            scale,
        })
    }
}
