//! What goes out from a grid intersection round corners, nearest first, with diagonals alternating.

use super::{Area, DIRECTIONS, Passage, Square};

/// Lengths are in half squares, so that the count of diagonals needs no state.
const STRAIGHT: usize = 2;
const DIAGONAL: usize = 3;

/// Gives each place as often as a way comes to it.
pub(crate) struct Spread<T> {
    /// By the length to the far corner.
    waiting: Vec<Vec<T>>,
    length: usize,
}

impl<T> Spread<T> {
    /// From the places that meet at the intersection, for `radius` squares.
    pub fn new(starts: impl Iterator<Item = T>, radius: i32) -> Self {
        let lengths = 0..STRAIGHT * (radius as usize + 1);
        let mut spread = Self {
            waiting: lengths.map(|_| Vec::new()).collect(),
            length: 0,
        };
        starts.for_each(|start| spread.step(start, true));
        spread
    }

    /// From the place that it gave last.
    pub fn step(&mut self, to: T, is_diagonal: bool) {
        let step = if is_diagonal { DIAGONAL } else { STRAIGHT };
        if let Some(later) = self.waiting.get_mut(self.length + step) {
            later.push(to);
        }
    }
}

impl<T> Iterator for Spread<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.waiting.get(self.length)?.is_empty() {
            self.length += 1;
        }
        self.waiting[self.length].pop()
    }
}

/// The squares within `radius` squares of an intersection by a way round the walls.
pub(crate) fn spread(passage: &Passage, origin: Square, radius: i32) -> Vec<Square> {
    let centre = Area::footprint(origin, 0);
    let bounds = centre.widened(radius);
    let fits = |square: &Square| passage.fits(Area::of(*square));
    let mut spread = Spread::new(centre.widened(1).squares().filter(fits), radius);
    let mut is_filled = vec![false; bounds.count()];
    let mut filled = Vec::new();
    while let Some(from) = spread.next() {
        if std::mem::replace(&mut is_filled[bounds.index(from)], true) {
            continue;
        }
        filled.push(from);
        for way in DIRECTIONS {
            let to = from.shifted(way);
            if fits(&to) && passage.can_step(Area::of(from), way) {
                spread.step(to, way.0 * way.1 != 0);
            }
        }
    }
    filled
}
