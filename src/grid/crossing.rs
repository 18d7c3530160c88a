//! The squares that a line between two grid intersections passes.

use super::{Area, Square};

impl Area {
    /// Its four corners, each named for the square whose top-left corner it is.
    pub fn corners(self) -> [Square; 4] {
        let Self { width, height, .. } = self;
        [(0, 0), (width, 0), (0, height), (width, height)].map(|way| self.corner().shifted(way))
    }

    /// The squares along its sides.
    pub fn rim(self) -> impl Iterator<Item = Square> + Clone {
        let inside = self.widened(-1);
        self.squares().filter(move |&square| !inside.holds(square))
    }
}

/// The squares that a line enters or runs along a side of, a column at a time. Touching a corner does not count.
pub(crate) fn strips_between(a: Square, b: Square) -> impl Iterator<Item = Area> {
    let (from, to) = if a.x <= b.x { (a, b) } else { (b, a) };
    let (dx, dy) = from.towards(to);
    let along_a_line = match (dx, dy) {
        (0, _) => Some(Area::new(
            Square::new(from.x - 1, from.y.min(to.y)),
            [2, dy.abs()],
        )),
        (_, 0) => Some(Area::new(from.shifted((0, -1)), [dx, 2])),
        _ => None,
    };
    let columns = if along_a_line.is_some() { 0 } else { dx };
    let slanted = (0..columns).map(move |column| {
        let ends = [dy * column, dy * (column + 1)];
        let top = ends[0].min(ends[1]).div_euclid(dx);
        let bottom = (ends[0].max(ends[1]) + dx - 1).div_euclid(dx);
        Area::new(from.shifted((column, top)), [1, bottom - top])
    });
    along_a_line.into_iter().chain(slanted)
}

/// Some squares, which come row by row, as runs along their rows.
pub(crate) fn runs(squares: impl IntoIterator<Item = Square>) -> Vec<Area> {
    let mut runs: Vec<Area> = Vec::new();
    for square in squares {
        match runs.last_mut() {
            Some(run) if run.y == square.y && run.right() == square.x => run.width += 1,
            _ => runs.push(Area::of(square)),
        }
    }
    runs
}
