//! A footprint that slides in a straight line.

use super::segment::corners;
use super::{Area, Point, Segment, Square};

/// The convex hull of a footprint where it starts and where it ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub from: Area,
    pub to: Area,
}

impl Lane {
    /// Whether it covers any of the inside of `area`, by separating axes. Only the one across the lane is slanted.
    #[inline]
    pub fn covers(self, area: Area) -> bool {
        let from = self.from;
        let (dx, dy) = from.corner().towards(self.to.corner());
        let [dx, dy] = [dx, dy].map(i64::from);
        // In half squares, from the centre of one to that of the other.
        let across = i64::from(area.x + area.right() - from.x - from.right());
        let down = i64::from(area.y + area.bottom() - from.y - from.bottom());
        let wide = i64::from(area.width + from.width);
        let high = i64::from(area.height + from.height);
        let is_in_line = (dx * down - dy * across).abs() < dx.abs() * high + dy.abs() * wide;
        (is_in_line || (dx, dy) == (0, 0)) && self.bounds().overlaps(area)
    }

    pub fn bounds(self) -> Area {
        self.from.spanning(self.to)
    }

    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let bounds = self.bounds();
        let rows = (bounds.y..bounds.bottom()).map(move |y| self.around_row(y).common(bounds));
        rows.flat_map(Area::squares)
            .filter(move |&square| self.covers(Area::of(square)))
    }

    /// Squares that include all which it covers in one row.
    fn around_row(self, y: i32) -> Area {
        let from = self.from;
        let (dx, dy) = from.corner().towards(self.to.corner());
        let whole = Area {
            y,
            height: 1,
            ..self.bounds()
        };
        if dy == 0 {
            return whole;
        }
        // How far across it has slid when it comes to the row, and when it leaves it.
        let downs = [y - from.bottom(), y + 1 - from.y];
        let [a, b] = downs.map(|down| (i64::from(dx) * i64::from(down) / i64::from(dy)) as i32);
        Area {
            x: from.x + a.min(b) - 1,
            width: (a - b).abs() + from.width + 2,
            ..whole
        }
    }

    /// Whether a side that faces the way it slides meets a wall, by separating axes. A wall that is a hair inside the
    /// lane's edge runs along it.
    pub fn is_crossed_by(self, wall: Segment) -> bool {
        const HAIR: i64 = Point::UNIT / 100;
        const INWARDS: [(i64, i64); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
        let drawn_in = |area: Area, corner: usize| {
            let at = corners(area)[corner];
            let (x, y) = INWARDS[corner];
            Point {
                x: at.x + x * HAIR,
                y: at.y + y * HAIR,
            }
        };
        let run = wall.to.minus(wall.from);
        let (dx, dy) = self.from.corner().towards(self.to.corner());
        let sides = [
            (dx < 0, [0, 2]),
            (dx > 0, [1, 3]),
            (dy < 0, [0, 1]),
            (dy > 0, [2, 3]),
        ];
        sides
            .into_iter()
            .filter(|&(leads, _)| leads)
            .any(|(_, side)| {
                let swept =
                    [self.from, self.to].map(|end| side.map(|corner| drawn_in(end, corner)));
                [(1, 0), (0, 1), (dy.into(), (-dx).into()), (run.y, -run.x)]
                    .into_iter()
                    .all(|(x, y)| {
                        let axis = Point { x, y };
                        let hull = || swept.as_flattened().iter().map(|&corner| axis.dot(corner));
                        let a = axis.dot(wall.from);
                        let b = axis.dot(wall.to);
                        hull().any(|along| along >= a.min(b))
                            && hull().any(|along| along <= a.max(b))
                    })
            })
    }
}

/// The squares after `from` on the straight line to `to`, as Bresenham's algorithm draws it. Where the line runs midway
/// between two squares it is a tie, so there are two drawings, which are often the same.
pub(crate) fn straight_paths(from: Square, to: Square) -> [Vec<Square>; 2] {
    let (dx, dy) = from.towards(to);
    let steps = from.steps_to(to);
    [0, 1].map(|early| {
        let along = |whole: i32, step: i32| {
            whole.signum() * ((2 * whole.abs() * step + steps - 1 + early) / (2 * steps))
        };
        (1..=steps)
            .map(|step| from.shifted((along(dx, step), along(dy, step))))
            .collect()
    })
}
