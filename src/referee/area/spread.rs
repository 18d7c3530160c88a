//! The cubes that a spread fills, by Dijkstra's algorithm round walls and over floors.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::grid::{Area, Budgeted, Point, Segment, Square};
use crate::referee::scene::Inquiry;
use crate::rules::areas::Outline;
use crate::units::Length;

/// Lengths are in half squares, so that the count of diagonals needs no state.
const STRAIGHT: usize = 2;
const DIAGONAL: usize = 3;
/// The work of trying every step from one cube.
const CUBE_COST: usize = 256;

pub(super) fn cubes(
    inquiry: &Inquiry<'_>,
    outline: &Outline,
    starts: impl Iterator<Item = Square>,
) -> Budgeted<HashSet<(Square, i32)>> {
    let air = Air {
        inquiry,
        layers: useful_layers(inquiry, outline),
    };
    let mut waiting = vec![Vec::new(); STRAIGHT * (outline.squares as usize + 1)];
    for square in starts {
        for layer in [outline.origin.layer, outline.origin.layer - 1] {
            if air.is_open(square, layer) {
                waiting[DIAGONAL].push((square, layer));
            }
        }
    }
    let mut found = HashSet::new();
    for length in DIAGONAL..waiting.len() {
        while let Some((from, layer)) = waiting[length].pop() {
            if !found.insert((from, layer)) {
                continue;
            }
            inquiry.budget.spend(CUBE_COST)?;
            air.each_step(from, layer, |cube, step| {
                if let Some(later) = waiting.get_mut(length + step) {
                    later.push(cube);
                }
            });
        }
    }
    Ok(found)
}

/// No way gains by going above or below every floor, low wall and creature.
fn useful_layers(inquiry: &Inquiry<'_>, outline: &Outline) -> RangeInclusive<i32> {
    let [lowest, highest] = inquiry.terrain.heights;
    let mut low = lowest.count(Length::SQUARE).min(outline.origin.layer - 1);
    let mut high = highest.count(Length::SQUARE).max(outline.origin.layer);
    for creature in inquiry.touching(outline.bounds()) {
        low = low.min(creature.position.block.base);
        high = high.max(creature.position.block.top() - 1);
    }
    low..=high
}

struct Air<'a> {
    inquiry: &'a Inquiry<'a>,
    layers: RangeInclusive<i32>,
}

impl Air<'_> {
    fn is_open(&self, square: Square, layer: i32) -> bool {
        let budget = &self.inquiry.budget;
        self.layers.contains(&layer) && self.inquiry.terrain.is_open(square, layer, budget)
    }

    /// Gives each neighbouring cube that a step gets to without cutting a corner, and the step's length.
    fn each_step(&self, from: Square, layer: i32, mut take: impl FnMut((Square, i32), usize)) {
        let terrain = self.inquiry.terrain;
        for to in Area::of(from).widened(1).common(terrain.extent).squares() {
            let swept = Area::of(from).spanning(Area::of(to));
            let line = Segment {
                from: Point::centre(from),
                to: Point::centre(to),
            };
            let mut walls = terrain.walls.touching(swept, &self.inquiry.budget);
            if walls.any(|wall| wall.segment.touches(line)) {
                continue;
            }
            let low_wall = self.highest_low_wall(swept, line);
            for next in layer - 1..=layer + 1 {
                let lower = layer.min(next);
                let is_clear = self.is_open(to, next)
                    && swept.squares().all(|square| self.is_open(square, lower))
                    && low_wall.is_none_or(|top| top < Length::squares(lower + 1));
                let axes = (to.x - from.x).abs() + (to.y - from.y).abs() + (next - layer).abs();
                if is_clear {
                    take((to, next), if axes > 1 { DIAGONAL } else { STRAIGHT });
                }
            }
        }
    }

    fn highest_low_wall(&self, swept: Area, line: Segment) -> Option<Length> {
        let relief = &self.inquiry.terrain.relief;
        let mut highest = None;
        for rise in relief.touching(swept, &self.inquiry.budget) {
            if rise.label.wall.is_some() && rise.segment.touches(line) {
                highest = highest.max(Some(rise.label.top));
            }
        }
        highest
    }
}
