//! The cubes that a spread fills, by Dijkstra's algorithm round walls and over floors.

use std::collections::HashSet;

use super::cast::Outline;
use crate::grid::{Area, Budgeted, Point, Segment, Square};
use crate::referee::scene::Inquiry;
use crate::units::Length;

/// Lengths are in half squares, so that a diagonal is three and the count of diagonals needs no state.
pub(super) fn cubes(
    inquiry: &Inquiry<'_>,
    outline: &Outline,
    sources: impl Iterator<Item = Square>,
) -> Budgeted<HashSet<(Square, i32)>> {
    let Inquiry {
        terrain, budget, ..
    } = inquiry;
    let origin = outline.origin();
    let size = outline.size.count(Length::SQUARE);
    // No way gains by going above or below every floor, low wall and creature.
    let bodies = inquiry
        .touching(outline.bounds())
        .flat_map(|it| [it.position.block.base, it.position.block.top() - 1]);
    let marks = terrain
        .heights
        .map(|height| height.count(Length::SQUARE))
        .into_iter()
        .chain(bodies);
    let (low, high) = marks.fold((origin.layer - 1, origin.layer), |(low, high), layer| {
        (low.min(layer), high.max(layer))
    });
    let is_open =
        |square, layer| (low..=high).contains(&layer) && terrain.is_open(square, layer, budget);
    let mut found = HashSet::new();
    let mut waiting = vec![Vec::new(); 2 * size as usize + 2];
    waiting[3].extend(
        sources
            .flat_map(|square| [(square, origin.layer), (square, origin.layer - 1)])
            .filter(|it| is_open(it.0, it.1)),
    );
    for length in 3..waiting.len() {
        while let Some((from, layer)) = waiting[length].pop() {
            if !found.insert((from, layer)) {
                continue;
            }
            budget.spend(256)?;
            for to in Area::of(from).widened(1).common(terrain.extent).squares() {
                let (dx, dy) = from.towards(to);
                let swept = Area::of(from).spanning(Area::of(to));
                let line = Segment {
                    from: Point::centre(from),
                    to: Point::centre(to),
                };
                if terrain
                    .walls
                    .touching(swept, budget)
                    .any(|wall| wall.segment.touches(line))
                {
                    continue;
                }
                let low_wall = terrain
                    .relief
                    .touching(swept, budget)
                    .filter(|it| it.label.wall.is_some() && it.segment.touches(line));
                let low_wall = low_wall.map(|it| it.label.top).max();
                for next in layer - 1..=layer + 1 {
                    let axes = [dx, dy, next - layer]
                        .iter()
                        .filter(|&&change| change != 0)
                        .count();
                    let cuts_no_corner = || {
                        let lower = layer.min(next);
                        is_open(to, next)
                            && swept.squares().all(|square| is_open(square, lower))
                            && low_wall.is_none_or(|top| top < Length::squares(lower + 1))
                    };
                    if let Some(later) = waiting
                        .get_mut(length + if axes > 1 { 3 } else { 2 })
                        .filter(|_| cuts_no_corner())
                    {
                        later.push((to, next));
                    }
                }
            }
        }
    }
    Ok(found)
}
