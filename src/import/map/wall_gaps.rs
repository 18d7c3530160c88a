//! Closing the hairline gaps that drawing by hand and rounding leave where walls meet.

use std::collections::HashMap;

use crate::encounter::Map;
use crate::grid::{Point, Segment, Wall};
use crate::import::warnings::Warnings;
use crate::units::Length;

/// A fiftieth of a square: about an inch.
const HAIRLINE: i64 = Point::UNIT / 50;
/// The most pairs of a loose end and a segment that are compared.
const MOST_PAIRS: usize = 200_000_000;

/// Bridges each loose end to the barrier or `low` wall that it all but touches, with at most `room` new segments. A
/// bridge is as high as the lower of the two.
pub(super) fn seal(
    map: &mut Map,
    low: &mut Vec<Wall<Length>>,
    room: usize,
    warnings: &mut Warnings,
) {
    let full = map.barriers().map(|wall| (wall.segment, None));
    let (segments, heights): (Vec<Segment>, Vec<Option<Length>>) = full
        .chain(low.iter().map(|wall| (wall.segment, Some(wall.label))))
        .unzip();
    let ends = || {
        segments
            .iter()
            .flat_map(|segment| [segment.from, segment.to])
    };
    let mut meeting: HashMap<Point, u32> = HashMap::new();
    ends().for_each(|end| *meeting.entry(end).or_default() += 1);
    let mut loose = ends().enumerate().filter(|(_, end)| meeting[end] == 1);
    let mut bridges = Vec::new();
    for (index, end) in loose.by_ref().take(MOST_PAIRS / segments.len().max(1)) {
        let around = |by: i64| Point {
            x: end.x + by,
            y: end.y + by,
        };
        let near = segments
            .iter()
            .zip(&heights)
            .filter(|(it, _)| it.bounds_touch((around(-HAIRLINE), around(HAIRLINE))));
        let apart = near.filter(|(other, _)| !other.touches(segments[index / 2]));
        let ways = apart.filter_map(|(&other, &height)| Some((across(end, other)?, height)));
        if let Some((to, height)) = ways.min_by_key(|(to, _)| to.minus(end).dot(to.minus(end))) {
            bridges.push((
                end.min(to),
                end.max(to),
                height.into_iter().chain(heights[index / 2]).min(),
            ));
        }
    }
    bridges.sort_unstable();
    bridges.dedup();
    if loose.next().is_some() || bridges.len() > room {
        warnings.say("the map has too many loose wall ends to check them all for hairline gaps");
    }
    bridges.truncate(room);
    if !bridges.is_empty() {
        warnings.say(&format!(
            "hairline gaps between walls, of about an inch or less, are closed: {}",
            bridges.len()
        ));
    }
    for (from, to, height) in bridges {
        match height {
            Some(label) => low.push(Wall {
                segment: Segment { from, to },
                label,
            }),
            None => map.walls.push(vec![from, to]),
        }
    }
}

/// A point within a hairline of `end`, such that a wall from `end` to it touches `other`.
fn across(end: Point, other: Segment) -> Option<Point> {
    /// Enough to land beyond the wall whichever way the point is rounded.
    const OVERSHOOT: f64 = 2.0;
    let is_near =
        |point: &Point| point.minus(end).dot(point.minus(end)) <= i128::from(HAIRLINE).pow(2);
    let run = other.to.minus(other.from);
    let length = (run.dot(run) as f64).sqrt();
    let offset = other.side(end) as f64 / length;
    let step = (offset + OVERSHOOT.copysign(offset)) / length;
    let beyond = Point {
        x: end.x + (run.y as f64 * step).round() as i64,
        y: end.y - (run.x as f64 * step).round() as i64,
    };
    let reaches = |to: &Point| is_near(to) && Segment { from: end, to: *to }.touches(other);
    [other.from, other.to, beyond].into_iter().find(reaches)
}
