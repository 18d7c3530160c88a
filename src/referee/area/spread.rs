//! The cubes that a spread fills, by Dijkstra's algorithm round walls and over floors.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::grid::{Area, Budgeted, Point, Segment, Spread, Square};
use crate::referee::scene::Inquiry;
use crate::rules::areas::Outline;
use crate::units::Length;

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
    let layer = outline.origin.layer;
    let starts = starts.flat_map(|square| [(square, layer), (square, layer - 1)]);
    let open = starts.filter(|&(square, layer)| air.is_open(square, layer));
    let mut spread = Spread::new(open, outline.squares);
    let mut found = HashSet::new();
    while let Some((from, layer)) = spread.next() {
        if found.insert((from, layer)) {
            inquiry.budget.spend(CUBE_COST)?;
            air.step_on(from, layer, &mut spread);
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

    /// To each neighbouring cube that a step gets to without cutting a corner.
    fn step_on(&self, from: Square, layer: i32, spread: &mut Spread<(Square, i32)>) {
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
                    spread.step((to, next), axes > 1);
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
