//! Whether two blocks stand on opposite sides of a third.

use super::{Block, Square, work};

/// A square of `a` and one of `b`, such that a line between the centres of a cube above each crosses two opposite
/// faces of `middle`. Edges and corners count.
///
/// Once the line's ends are fixed on the axis that it crosses, the other two axes are independent of each other, so
/// the work is cubic in the width where trying every pair of cubes would be to the sixth power.
pub(crate) fn opposite_squares(a: Block, b: Block, middle: Block) -> Option<[Square; 2]> {
    let (a, b, middle) = (a.spans(), b.spans(), middle.spans());
    (0..3).find_map(|axis| {
        let found = across(axis, a, b, middle).or_else(|| across(axis, b, a, middle).map(|[b, a]| [a, b]));
        found.map(|ends| ends.map(|[x, y, _]| Square::new(x, y)))
    })
}

type Spans = [(i32, i32); 3];

/// With `before` on the low side of `axis` and `after` on the high side.
fn across(axis: usize, before: Spans, after: Spans, middle: Spans) -> Option<[[i32; 3]; 2]> {
    let (low, high) = middle[axis];
    for start in before[axis].0..before[axis].1.min(low) {
        for end in after[axis].0.max(high)..after[axis].1 {
            if !work::spend(8 * (before[0].1 - before[0].0) as usize) {
                return None;
            }
            // In half squares: the whole run, and how much of it lies before each face.
            let run = i64::from(2 * (end - start));
            let faces = [low, high].map(|face| i64::from(2 * (face - start) - 1));
            let sideways = |other: usize| {
                let (least, most) = (i64::from(2 * middle[other].0), i64::from(2 * middle[other].1));
                (before[other].0..before[other].1).find_map(|from| {
                    let centre = i64::from(2 * from + 1);
                    // At a face the line is at centre + 2 * drift * part / run, which must lie in least..=most.
                    let lowest = faces.map(|part| -((centre - least) * run).div_euclid(2 * part));
                    let highest = faces.map(|part| ((most - centre) * run).div_euclid(2 * part));
                    let drift = lowest[0].max(lowest[1]).max((after[other].0 - from).into());
                    let limit = highest[0].min(highest[1]).min((after[other].1 - 1 - from).into());
                    (drift <= limit).then_some([from, from + drift as i32])
                })
            };
            let (second, third) = ((axis + 1) % 3, (axis + 2) % 3);
            if let Some((on_second, on_third)) = sideways(second).and_then(|found| Some((found, sideways(third)?))) {
                let mut ends = [[start; 3], [end; 3]];
                for (index, end) in ends.iter_mut().enumerate() {
                    (end[second], end[third]) = (on_second[index], on_third[index]);
                }
                return Some(ends);
            }
        }
    }
    None
}
