//! Floors, low walls and the ceiling, and how tall a creature is to them. Every height in the scenes is a whole number of
//! 256ths of a foot, so `f64` holds them and their sums exactly.

use std::collections::BTreeSet;

use armspan::{Length, Map, Shape, Size, Square, Trait};

use super::geometry::{self, Wall, sweep_touches};
use super::reach::scale;
use super::{Figure, World, squares, width_of};

/// A straight stretch of a low wall or of the edge of a floor, with a level top.
#[derive(Clone, Copy, PartialEq)]
pub struct Ridge {
    pub line: Wall,
    /// Above floor 0.
    pub top: f64,
    /// A low wall's own height.
    pub wall: Option<f64>,
}

/// Joins each piece to the one before, where it goes on at the same height.
fn joined(pieces: impl Iterator<Item = Ridge>) -> Vec<Ridge> {
    let mut ridges: Vec<Ridge> = Vec::new();
    for piece in pieces {
        match ridges.last_mut() {
            Some(last)
                if last.line[1] == piece.line[0]
                    && Ridge {
                        line: piece.line,
                        ..*last
                    } == piece =>
            {
                last.line[1] = piece.line[1];
            }
            _ => ridges.push(piece),
        }
    }
    ridges
}

pub fn highest_floor(map: &Map, at: Square) -> Length {
    let under = map
        .floors
        .iter()
        .filter(|floor| squares(floor.at, floor.size).any(|it| it == at));
    under.map(|floor| floor.height).max().unwrap_or_default()
}

impl World {
    pub fn floor(&self, at: Square) -> Length {
        let [width, height] = self.setup.map.size;
        let is_on_the_map = (0..width).contains(&at.x) && (0..height).contains(&at.y);
        if is_on_the_map {
            self.floors[(at.y * width + at.x) as usize]
        } else {
            Length::ZERO
        }
    }

    pub(super) fn floor_edges(&self) -> Vec<Ridge> {
        let [width, height] = self.setup.map.size;
        let edge = |at: Square, [dx, dy]: [i32; 2]| {
            let floors = [at, Square::new(at.x - dy, at.y - dx)].map(|it| self.floor(it));
            let line = geometry::wall([at.x, at.y].into(), [at.x + dx, at.y + dy].into());
            (floors[0] != floors[1]).then(|| Ridge {
                line,
                top: floors[0].max(floors[1]).as_feet(),
                wall: None,
            })
        };
        let rows = (1..height)
            .flat_map(|y| joined((0..width).filter_map(|x| edge(Square::new(x, y), [1, 0]))));
        let columns = (1..width)
            .flat_map(|x| joined((0..height).filter_map(|y| edge(Square::new(x, y), [0, 1]))));
        rows.chain(columns).collect()
    }

    /// Each stands on the higher floor beside it, and off the map on the nearest.
    pub(super) fn low_walls(&self) -> Vec<Ridge> {
        let mut ridges = Vec::new();
        let [width, height] = self.setup.map.size;
        let on_the_map =
            |it: Square| Square::new(it.x.clamp(0, width - 1), it.y.clamp(0, height - 1));
        for wall in &self.setup.map.low_walls {
            let piece = |line: Wall| {
                let floor = geometry::squares_at_middle(line)
                    .map(|it| self.floor(on_the_map(it)))
                    .into_iter()
                    .max()
                    .unwrap();
                Ridge {
                    line,
                    top: (floor + wall.height).as_feet(),
                    wall: Some(wall.height.as_feet()),
                }
            };
            for ends in wall.line.windows(2) {
                ridges.extend(joined(
                    geometry::cut_at_grid_lines(geometry::wall(ends[0], ends[1])).map(piece),
                ));
            }
        }
        ridges
    }

    pub(super) fn roof(&self) -> f64 {
        self.setup
            .map
            .ceiling
            .map_or(f64::INFINITY, Length::as_feet)
    }

    fn halved_if_long(&self, who: usize, feet: f64) -> f64 {
        if self.setup.creatures[who].shape == Some(Shape::Long) {
            feet / 2.0
        } else {
            feet
        }
    }

    /// Its height against obstacles.
    pub fn stature(&self, who: usize, size: Size) -> f64 {
        self.halved_if_long(who, 6.0 * scale(size))
    }

    fn headroom(&self, figure: Figure) -> f64 {
        let space = [0.5, 1.0, 2.5]
            .get(figure.size as usize)
            .copied()
            .unwrap_or(f64::from(5 * width_of(figure.size)));
        if self.has(figure, Trait::Incorporeal) {
            0.0
        } else {
            self.halved_if_long(figure.who, space)
        }
    }

    pub fn is_stooped(&self, figure: Figure) -> bool {
        self.roof() - figure.feet.as_feet() < self.headroom(figure)
    }

    /// Whether it fits under the ceiling with its feet at this height, if only by stooping.
    pub(super) fn has_headroom(&self, figure: Figure, feet: f64) -> bool {
        self.roof() - feet >= self.headroom(figure) / 2.0
    }

    /// The lowest of the floors in a space from which it straddles all those that are higher.
    pub(super) fn level(&self, who: usize, size: Size, (corner, width): (Square, i32)) -> Length {
        if width == 1 {
            return self.floor(corner);
        }
        let floors: Vec<Length> = squares(corner, [width; 2])
            .map(|square| self.floor(square))
            .collect();
        let straddles_the_rest = |level: &Length| {
            let mut higher = floors.iter().filter(|&floor| floor > level);
            2 * higher.clone().count() < floors.len()
                && higher.all(|&floor| (floor - *level).as_feet() <= self.stature(who, size) / 4.0)
        };
        floors
            .iter()
            .copied()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .find(straddles_the_rest)
            .unwrap()
    }

    /// The low walls that are something to it.
    pub(super) fn hurdles(&self, mover: Figure) -> impl Iterator<Item = &Ridge> {
        let least = self.stature(mover.who, mover.size) / 8.0;
        let is_solid = !self.has(mover, Trait::Incorporeal);
        self.ridges
            .iter()
            .filter(move |it| is_solid && it.wall.is_some_and(|height| height > least))
    }

    /// The top of the highest that a body touches on its way from one place to another.
    pub(super) fn highest_hurdle(&self, mover: Figure, [from, to]: [Square; 2], width: i32) -> f64 {
        let touched = self
            .hurdles(mover)
            .filter(|it| sweep_touches(from, to, width, it.line));
        touched.map(|it| it.top).fold(f64::NEG_INFINITY, f64::max)
    }

    pub(super) fn is_in_a_low_wall(&self, figure: Figure) -> bool {
        let top = self.highest_hurdle(figure, [figure.part.0; 2], figure.part.1);
        top - figure.feet.as_feet() > self.stature(figure.who, figure.size) / 2.0
    }
}
