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
    for start in before[axis].0..before[axis].1.min(low) {
        for end in after[axis].0.max(high)..after[axis].1 {
            budget.charge(4 * (before[0].1 - before[0].0) as usize);
            let crossing = Crossing {
                run: 2 * (end - start),
                faces: [low, high].map(|face| 2 * (face - start) - 1),
            };
            let sideways = |other: usize| crossing.ends(before[other], after[other], middle[other]);
            if let Some(on_second) = sideways(second)
                && let Some(on_third) = sideways(third)
            {
                let mut ends = [[0; 2]; 3];
                ends[axis] = [start, end];
                ends[second] = on_second;
                ends[third] = on_third;
                return Some([0, 1].map(|end| Square::new(ends[0][end], ends[1][end])));
            }
        }
    }
    None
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
