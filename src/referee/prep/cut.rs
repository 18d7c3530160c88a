//! The line on the map that a side view is cut along. It is for drawing, so it may use floats.

use crate::grid::{Area, Point, Segment, Square};
use crate::units::Length;

/// Where something starts and ends along the cut, in feet. The attacker comes before its target.
pub(crate) type Span = [f64; 2];

/// Less of a square than this many feet is only its corner.
const SLIVER: f64 = 1e-6;

const X: usize = 0;
const Y: usize = 1;

pub(super) struct Cut {
    /// In squares.
    origin: [f64; 2],
    /// Squares to a foot along it.
    way: [f64; 2],
}

/// Of two runs of squares along one axis, the square of each that is nearest the middle of what they share.
fn nearest([start, end]: [i32; 2], [other_start, other_end]: [i32; 2]) -> [i32; 2] {
    let shared = (start.max(other_start) + end.min(other_end) - 1).div_euclid(2);
    [
        shared.clamp(start, end - 1),
        shared.clamp(other_start, other_end - 1),
    ]
}

impl Cut {
    /// Through the middles of the nearest squares of two spaces, so along a row or column if they share one.
    pub fn through(from: Area, to: Area) -> Self {
        let [from_x, to_x] = nearest([from.x, from.right()], [to.x, to.right()]);
        let [from_y, to_y] = nearest([from.y, from.bottom()], [to.y, to.bottom()]);
        let [across, down] = match [to_x - from_x, to_y - from_y] {
            [0, 0] if to.x + to.right() < from.x + from.right() => [-1.0, 0.0],
            [0, 0] => [1.0, 0.0],
            towards => towards.map(f64::from),
        };
        let feet = across.hypot(down) * Length::SQUARE.as_feet();
        Self {
            origin: Point::centre(Square::new(from_x, from_y)).coordinates(),
            way: [across / feet, down / feet],
        }
    }

    /// Where it crosses a grid line of one axis: at an infinity, if it runs beside it.
    fn at(&self, axis: usize, line: i32) -> f64 {
        (f64::from(line) - self.origin[axis]) / self.way[axis]
    }

    pub fn across(&self, area: Area) -> Option<Span> {
        let left = self.at(X, area.x);
        let right = self.at(X, area.right());
        let top = self.at(Y, area.y);
        let bottom = self.at(Y, area.bottom());
        let start = left.min(right).max(top.min(bottom));
        let end = left.max(right).min(top.max(bottom));
        (end - start > SLIVER).then_some([start, end])
    }

    /// Each square of `extent` that it crosses, in order.
    pub fn squares(&self, extent: Area) -> Vec<(Span, Square)> {
        let mut lines = Vec::new();
        lines.extend((0..=extent.width).map(|x| self.at(X, x)));
        lines.extend((0..=extent.height).map(|y| self.at(Y, y)));
        lines.retain(|at| at.is_finite());
        lines.sort_by(f64::total_cmp);
        let mut crossed = Vec::new();
        for &[start, end] in lines.array_windows() {
            let square = self.square_at(start.midpoint(end));
            if end - start > SLIVER && extent.holds(square) {
                crossed.push(([start, end], square));
            }
        }
        crossed
    }

    fn square_at(&self, feet: f64) -> Square {
        let x = self.origin[X] + self.way[X] * feet;
        let y = self.origin[Y] + self.way[Y] * feet;
        Square::new(x.floor() as i32, y.floor() as i32)
    }

    pub fn meets(&self, segment: Segment) -> Option<f64> {
        let [from, from_aside] = self.along_and_aside(segment.from);
        let [to, to_aside] = self.along_and_aside(segment.to);
        let share = from_aside / (from_aside - to_aside);
        let is_on_it = (-SLIVER..=1.0 + SLIVER).contains(&share);
        is_on_it.then_some(from + (to - from) * share)
    }

    /// How far along it a point lies, and a measure of how far to one side.
    fn along_and_aside(&self, point: Point) -> [f64; 2] {
        let [across, down] = self.way;
        let x = point.coordinates()[X] - self.origin[X];
        let y = point.coordinates()[Y] - self.origin[Y];
        let along = (x * across + y * down) / (across * across + down * down);
        [along, x * down - y * across]
    }
}
