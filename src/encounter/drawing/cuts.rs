//! Cutting stretches out of polylines.

use super::segments;
use crate::grid::{Point, Segment};

/// How far a wall may be from a new line and still lie along it. Those of imported maps are seldom quite on the grid.
const NEAR: i64 = Point::UNIT / 8;
/// Points this close are the same place to whoever drew them.
const HAIR: i64 = Point::UNIT / 200;

/// Replaces each segment for which `remains` has an answer with those pieces, splitting polylines where needed.
pub(super) fn cut(
    lines: &mut Vec<Vec<Point>>,
    mut remains: impl FnMut(Segment) -> Option<Vec<Segment>>,
) {
    for line in std::mem::take(lines) {
        if segments(&line).all(|wall| remains(wall).is_none()) {
            lines.push(line);
            continue;
        }
        let first = lines.len();
        for piece in segments(&line).flat_map(|wall| remains(wall).unwrap_or_else(|| vec![wall])) {
            match lines[first..].last_mut() {
                Some(line) if line.last() == Some(&piece.from) => line.push(piece.to),
                _ => lines.push(vec![piece.from, piece.to]),
            }
        }
    }
}

/// The point `part / whole` of the way along `wall`, where `whole` is positive.
///
/// It is exactly on the wall, so that what is left of the wall blocks just what it did. Only if the wall has no such
/// point within a hair, as when its ends have many decimals, is it rounded to the nearest millionth of a square.
pub(super) fn point_on(wall: Segment, part: i128, whole: i128) -> Point {
    let share = |length: i64| (2 * i128::from(length) * part + whole).div_euclid(2 * whole) as i64;
    let run = wall.to.minus(wall.from);
    let steps = gcd(run.x.abs(), run.y.abs()).max(1);
    let step = Point {
        x: run.x / steps,
        y: run.y / steps,
    };
    let is_fine = step.is_within(HAIR, Point::default());
    let (x, y) = if is_fine {
        (step.x * share(steps), step.y * share(steps))
    } else {
        (share(run.x), share(run.y))
    };
    Point {
        x: wall.from.x + x,
        y: wall.from.y + y,
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What is left of `wall` outside `gap`, if the two lie along each other. Where the wall runs a little beside the gap,
/// a jamb joins it to the gap's end, so that no crack opens.
pub(super) fn without(wall: Segment, gap: Segment) -> Option<Vec<Segment>> {
    let run = wall.to.minus(wall.from);
    let gap = if run.dot(gap.to.minus(gap.from)) < 0 {
        gap.reversed()
    } else {
        gap
    };
    let along = |point: Point| gap.to.minus(gap.from).dot(point.minus(gap.from));
    let start = along(wall.from);
    let end = along(wall.to);
    let length = gap.squared_length();
    let is_parallel = 2 * run.cross(gap.to.minus(gap.from)).abs() < end - start;
    if !is_parallel || end <= 0 || start >= length {
        return None;
    }
    let [first, last] =
        [start.max(0), end.min(length)].map(|reached| point_on(wall, reached - start, end - start));
    if [first, last]
        .into_iter()
        .any(|point| gap.side(point).abs() > i128::from(NEAR) * length.isqrt())
    {
        return None;
    }
    let before = (start <= 0).then_some([wall.from, first, gap.from]);
    let after = (end >= length).then_some([gap.to, last, wall.to]);
    let pieces = |line: [Point; 3]| {
        [0, 1].map(|index| Segment {
            from: line[index],
            to: line[index + 1],
        })
    };
    Some(
        before
            .into_iter()
            .chain(after)
            .flat_map(pieces)
            .filter(|piece| piece.from != piece.to)
            .collect(),
    )
}

/// Whether it is no longer than a jamb, and so too short to be a door.
pub(super) fn is_sliver(piece: Segment) -> bool {
    piece.from.is_within(NEAR + HAIR, piece.to)
}
