//! Whether two blocks stand on opposite sides of a third.

use super::{Block, Budget, Square};

/// The first index on an axis, and the first past the end.
type Interval = (i32, i32);

/// A square of `a` and one of `b`, such that a line between the centres of a cube above each crosses two opposite
/// faces of `middle`. Edges and corners count.
///
/// Once the line's ends are fixed on the axis that it crosses, the other two axes are independent of each other, so
/// the work is cubic in the width where trying every pair of cubes would be to the sixth power.
#[inline]
pub(crate) fn opposite_squares(
    a: Block,
    b: Block,
    middle: Block,
    budget: &Budget,
) -> Option<[Square; 2]> {
    let a = a.spans();
    let b = b.spans();
    let middle = middle.spans();
    let is_beside = |axis: usize| {
        a[axis].1.max(b[axis].1) <= middle[axis].0 || middle[axis].1 <= a[axis].0.min(b[axis].0)
    };
    if is_beside(0) | is_beside(1) | is_beside(2) {
        return None;
    }
    (0..3).find_map(|axis| {
        let straddle = |before: Interval, after: Interval| {
            before.0 < middle[axis].0 && middle[axis].1 < after.1
        };
        let forwards = straddle(a[axis], b[axis])
            .then(|| across(axis, &a, &b, &middle, budget))
            .flatten();
        forwards.or_else(|| {
            straddle(b[axis], a[axis])
                .then(|| across(axis, &b, &a, &middle, budget))?
                .map(|[b, a]| [a, b])
        })
    })
}

/// With `before` on the low side of `axis` and `after` on the high side.
fn across(
    axis: usize,
    before: &[Interval; 3],
    after: &[Interval; 3],
    middle: &[Interval; 3],
    budget: &Budget,
) -> Option<[Square; 2]> {
    let (low, high) = middle[axis];
    let second = (axis + 1) % 3;
    let third = (axis + 2) % 3;
    // Height is the axis least likely to rule a line out, so it comes last.
    let (second, third) = (second.min(third), second.max(third));
    let is_shut = |other: usize| {
        let along = [before[axis], middle[axis], after[axis]];
        passes_beside(along, [before[other], middle[other], after[other]])
    };
    if is_shut(second) || is_shut(third) {
        return None;
    }
    for start in before[axis].0..before[axis].1.min(low) {
        for end in after[axis].0.max(high)..after[axis].1 {
            budget.charge(4 * (before[0].1 - before[0].0) as usize);
            let crossing = Crossing {
                run: 2 * (end - start),
                faces: [2 * (low - start) - 1, 2 * (high - start) - 1],
            };
            let sideways = |other: usize| crossing.ends(before[other], after[other], middle[other]);
            if let Some(on_second) = sideways(second)
                && let Some(on_third) = sideways(third)
            {
                let mut ends = [[0; 2]; 3];
                ends[axis] = [start, end];
                ends[second] = on_second;
                ends[third] = on_third;
                let [x, y, _] = ends;
                return Some([Square::new(x[0], y[0]), Square::new(x[1], y[1])]);
            }
        }
    }
    None
}

/// Whether even the likeliest line is still beside the middle block at the first face, or beside it again at the second.
/// Each array has the spans of the block before, the middle one and the one after.
#[inline]
fn passes_beside(along: [Interval; 3], sideways: [Interval; 3]) -> bool {
    let mirrored = |[a, b, c]: [Interval; 3]| [(-a.1, -a.0), (-b.1, -b.0), (-c.1, -c.0)];
    let reversed = |[before, middle, after]: [Interval; 3]| [after, middle, before];
    // In half squares, from the farthest cube before to the nearest after, by the lowest side of each.
    let stays_high = |[before, middle, after]: [Interval; 3], [from, edge, to]: [Interval; 3]| {
        let run = 2 * (after.0.max(middle.1) - before.0);
        let to_face = 2 * (middle.0 - before.0) - 1;
        let excess = 2 * (from.0 - edge.1) + 1;
        excess > 0 && excess * run > 2 * (from.0 - to.0) * to_face
    };
    let backwards = reversed(mirrored(along));
    stays_high(along, sideways)
        || stays_high(along, mirrored(sideways))
        || stays_high(backwards, reversed(sideways))
        || stays_high(backwards, reversed(mirrored(sideways)))
}

/// A line along the axis that it crosses, in half squares: its whole run, and how much of that lies before each face.
struct Crossing {
    run: i32,
    faces: [i32; 2],
}

impl Crossing {
    /// Where the line can start and end on another axis, so as to be within `middle` at both faces.
    #[inline]
    fn ends(&self, before: Interval, after: Interval, middle: Interval) -> Option<[i32; 2]> {
        // The most that the line may drift towards an edge that is `room` half squares ahead, or behind if negative.
        let drift =
            |room: i32| (room * self.run).div_euclid(2 * self.faces[usize::from(room >= 0)]);
        let lane = before.0.max(after.0).max(middle.0);
        if lane < before.1.min(after.1).min(middle.1) {
            return Some([lane; 2]);
        }
        (before.0..before.1).find_map(|from| {
            let centre = 2 * from + 1;
            let first = after.0.max(from - drift(centre - 2 * middle.0));
            (first < after.1 && first <= from + drift(2 * middle.1 - centre))
                .then_some([from, first])
        })
    }
}
