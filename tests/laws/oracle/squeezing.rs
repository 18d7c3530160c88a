//! The squares that a squeezed creature is in.

use std::collections::BTreeSet;

use armspan::Square;

use super::geometry::sweep_touches;
use super::{Figure, Rectangle, World, squares};

impl World {
    /// Those of its footprint that its clear part is joined to, side to side.
    fn joined(&self, figure: Figure) -> BTreeSet<Square> {
        let joins = |from: Square, to: Square| {
            let met = self
                .hurdles(figure)
                .filter(|it| sweep_touches(from, to, 1, it.line));
            let highest = met
                .max_by(|a, b| a.top.total_cmp(&b.top))
                .and_then(|it| it.wall);
            self.is_clear((to, 1))
                && !self
                    .barriers
                    .iter()
                    .any(|&wall| sweep_touches(from, to, 1, wall))
                && highest
                    .is_none_or(|height| height <= self.stature(figure.who, figure.size) / 2.0)
        };
        let mut joined = BTreeSet::from([figure.part.0]);
        let mut waiting = vec![figure.part.0];
        while let Some(from) = waiting.pop() {
            for to in squares(figure.at, [figure.width; 2]) {
                let is_beside = (to.x - from.x).abs() + (to.y - from.y).abs() == 1;
                if is_beside && !joined.contains(&to) && joins(from, to) {
                    joined.insert(to);
                    waiting.push(to);
                }
            }
        }
        joined
    }

    /// The rectangle round the joined squares, if the rest of that is rock. If not, the largest that has only joined
    /// squares and holds its part, or what several of those have in common.
    pub(super) fn body_of(&self, figure: Figure) -> Rectangle {
        let joined = self.joined(figure);
        let all = around(joined.iter().copied().chain(figure.squares()));
        if squares(all.0, all.1)
            .all(|it| joined.contains(&it) || self.setup.map.solid.contains(&it))
        {
            return all;
        }
        let mut bodies: Vec<Vec<Square>> = Vec::new();
        for &first in joined
            .iter()
            .filter(|it| it.x <= figure.part.0.x && it.y <= figure.part.0.y)
        {
            for &last in &joined {
                let body: Vec<Square> =
                    squares(first, [last.x - first.x + 1, last.y - first.y + 1]).collect();
                if figure.squares().all(|it| body.contains(&it))
                    && body.iter().all(|it| joined.contains(it))
                {
                    bodies.push(body);
                }
            }
        }
        let most = bodies.iter().map(Vec::len).max();
        bodies.retain(|body| Some(body.len()) == most);
        let is_shared = |it: &Square| most.is_some() && bodies.iter().all(|body| body.contains(it));
        around(
            joined
                .iter()
                .copied()
                .filter(is_shared)
                .chain(figure.squares()),
        )
    }
}

fn around(squares: impl Iterator<Item = Square>) -> Rectangle {
    let (xs, ys): (BTreeSet<i32>, BTreeSet<i32>) = squares.map(|it| (it.x, it.y)).unzip();
    let [(x, width), (y, height)] = [xs, ys].map(|all| {
        let first = *all.first().unwrap();
        (first, all.last().unwrap() - first + 1)
    });
    (Square::new(x, y), [width, height])
}
