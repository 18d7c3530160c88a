//! Lines between the corners of squares, and the walls that block them.
//!
//! A corner belongs to its square: it is found by walking out from the centre and stopping at the first wall. A line
//! is clear if it misses every wall once each end has stepped back along that walk, by as little as one likes. Those
//! steps are infinitesimals (symbolic perturbation), so no tolerance appears anywhere.

use std::cmp::Ordering;

use super::segment::corners;
use super::{Area, Budget, Point, Segment, Square, Wall};

/// A point, and the direction of its infinitely small step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nudged {
    at: Point,
    step: Point,
}

impl Nudged {
    fn fixed(at: Point) -> Self {
        Self {
            at,
            step: Point::default(),
        }
    }

    /// True only if the wall cuts every line from this point to the inside of the area. A close call is false.
    pub fn is_hidden_from(self, area: Area, wall: Segment) -> bool {
        let facing = side(Self::fixed(wall.from), Self::fixed(wall.to), self);
        let [left, right] = [wall.from, wall.to].map(|to| Segment { from: self.at, to });
        let is_behind = |corner| {
            wall.side(corner).signum() != facing
                && left.side(corner).signum() == facing
                && right.side(corner).signum() == -facing
        };
        facing != 0 && corners(area).into_iter().all(is_behind)
    }
}

/// Which side of the line from `a` to `b` the point `c` is on, when all three take equal steps.
fn side(a: Nudged, b: Nudged, c: Nudged) -> i128 {
    let u = b.at.minus(a.at);
    let v = c.at.minus(a.at);
    let du = b.step.minus(a.step);
    let dv = c.step.minus(a.step);
    match u.cross(v) {
        0 => match u.cross(dv) + du.cross(v) {
            0 => du.cross(dv).signum(),
            first_order => first_order.signum(),
        },
        plain => plain.signum(),
    }
}

/// The four corners of a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corners {
    pub square: Square,
    pub(super) points: [Nudged; 4],
}

impl Corners {
    /// `walls` must include all that touch the square.
    pub(super) fn of<'a, T: 'a>(
        square: Square,
        walls: impl Iterator<Item = &'a Wall<T>>,
        budget: &Budget,
    ) -> Self {
        const HALF: i64 = Point::UNIT / 2;
        const WAYS: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let centre = Point::centre(square);
        let along = |(x, y): (i64, i64), far: i64| Point {
            x: centre.x + x * far,
            y: centre.y + y * far,
        };
        let mut walked = [HALF; 4];
        for wall in walls
            .map(|wall| wall.segment)
            .filter(|wall| wall.touches_area(Area::of(square)))
        {
            budget.charge(8);
            for (way, walked) in WAYS.into_iter().zip(&mut walked) {
                if !wall.touches(Segment {
                    from: centre,
                    to: along(way, *walked),
                }) {
                    continue;
                }
                *walked = match wall.side(centre) - wall.side(along(way, 1)) {
                    0 => [wall.from, wall.to]
                        .map(|end| (end.x - centre.x) * way.0)
                        .into_iter()
                        .min()
                        .unwrap_or(0)
                        .max(0),
                    closing => (wall.side(centre) / closing) as i64,
                };
            }
        }
        let points = std::array::from_fn(|index| {
            let (x, y) = WAYS[index];
            let walked = walked[index];
            let back = walked.min(1);
            Nudged {
                at: along((x, y), walked),
                step: Point {
                    x: -x * back,
                    y: -y * back,
                },
            }
        });
        Self { square, points }
    }

    /// Top-left, top-right, bottom-left or bottom-right.
    pub fn point(&self, corner: usize) -> Point {
        self.points[corner].at
    }

    /// The sixteen lines to `other`, four from each corner of this square.
    pub fn lines_to(&self, other: &Self) -> [[Line; 4]; 4] {
        self.points
            .map(|from| other.points.map(|to| Line { from, to }))
    }
}

/// A line from a corner of one square to a corner of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(super) from: Nudged,
    pub(super) to: Nudged,
}

impl Line {
    pub fn segment(&self) -> Segment {
        Segment {
            from: self.from.at,
            to: self.to.at,
        }
    }

    /// One of `walls` that blocks the line, alone or with others, and its place among them.
    pub fn blocker<T: Copy>(
        &self,
        walls: impl Iterator<Item = Wall<T>>,
        budget: &Budget,
    ) -> Option<(usize, Wall<T>)> {
        let segment = self.segment();
        let run = segment.to.minus(segment.from);
        let leaning = [self.from, self.to].map(|end| run.cross(end.step).signum());
        let mut grazed = Vec::new();
        for (place, wall) in walls
            .enumerate()
            .filter(|(_, wall)| segment.touches(wall.segment))
        {
            budget.charge(8);
            if let Some(stretch) = (leaning[0] * leaning[1] < 0)
                .then(|| self.graze(wall.segment, leaning[0]))
                .flatten()
            {
                grazed.push((stretch, (place, wall)));
            } else if self.meets(wall.segment) {
                return Some((place, wall));
            }
        }
        // The ends step to opposite sides, so the nudged line crosses the plain one once, wherever we choose. Each
        // grazed wall rules out a stretch for that crossing. The line is blocked if nothing is left.
        grazed.sort_by_key(|&(stretch, _)| stretch);
        let mut ruled_out = 0;
        for &((start, end), _) in &grazed {
            if start > ruled_out {
                return None;
            }
            ruled_out = ruled_out.max(end);
        }
        grazed
            .first()
            .filter(|_| ruled_out >= run.dot(run))
            .map(|&(_, wall)| wall)
    }

    /// For a wall that lies along the line or ends on it: the stretch in which the nudged line may not change sides.
    fn graze(&self, wall: Segment, start_side: i128) -> Option<(i128, i128)> {
        let segment = self.segment();
        let run = segment.to.minus(segment.from);
        let whole = run.dot(run);
        let along = |point: Point| run.dot(point.minus(segment.from));
        let (foot, side) = match (
            segment.side(wall.from).signum(),
            segment.side(wall.to).signum(),
        ) {
            (0, 0) => {
                return Some((
                    along(wall.from).min(along(wall.to)),
                    along(wall.from).max(along(wall.to)),
                ));
            }
            (0, side) => (along(wall.from), side),
            (side, 0) => (along(wall.to), side),
            _ => return None,
        };
        (0 < foot && foot < whole).then_some(if side == start_side {
            (foot, whole)
        } else {
            (0, foot)
        })
    }

    /// Whether the line touches the wall when both ends take equal steps.
    fn meets(&self, wall: Segment) -> bool {
        let a = Nudged::fixed(wall.from);
        let b = Nudged::fixed(wall.to);
        let p = self.from;
        let q = self.to;
        let overlap = |axis: fn(Point) -> i64| {
            let [a, b, p, q] = [a, b, p, q].map(|point| (axis(point.at), axis(point.step)));
            a.min(b).cmp(&p.max(q)) != Ordering::Greater
                && p.min(q).cmp(&a.max(b)) != Ordering::Greater
        };
        side(a, b, p) * side(a, b, q) <= 0
            && side(p, q, a) * side(p, q, b) <= 0
            && overlap(|point| point.x)
            && overlap(|point| point.y)
    }
}
