//! Lines between the corners of squares, and the walls that block them.
//!
//! A corner belongs to its square: it is found by walking out from the centre and stopping at the first wall. A line
//! is clear if it misses every wall once each end has stepped back along that walk, by as little as one likes. Those
//! steps are handled as infinitesimals, so no tolerance appears anywhere.

use std::cell::OnceCell;
use std::cmp::Ordering;

use super::segment::corners;
use super::{Area, Point, Segment, Square, Wall, WallIndex};

/// A point, and the direction of its infinitely small step.
#[derive(Clone, Copy, Debug)]
struct Nudged {
    at: Point,
    step: Point,
}

impl Nudged {
    fn fixed(at: Point) -> Self {
        Self { at, step: Point::default() }
    }
}

/// Which side of the line from `a` to `b` the point `c` is on, when all three take equal steps.
fn side(a: Nudged, b: Nudged, c: Nudged) -> i128 {
    let (u, v) = (b.at.minus(a.at), c.at.minus(a.at));
    let (du, dv) = (b.step.minus(a.step), c.step.minus(a.step));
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
    points: [Nudged; 4],
}

impl Corners {
    pub fn of<T: Copy>(square: Square, walls: &WallIndex<T>) -> Self {
        const HALF: i64 = Point::UNIT / 2;
        const WAYS: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let centre = Point::centre(square);
        let along = |(x, y): (i64, i64), far: i64| Point { x: centre.x + x * far, y: centre.y + y * far };
        let mut walked = [HALF; 4];
        for &Wall { segment: wall, .. } in walls.touching(Area::of(square)) {
            for (way, walked) in WAYS.into_iter().zip(&mut walked) {
                if !wall.touches(Segment { from: centre, to: along(way, *walked) }) {
                    continue;
                }
                *walked = match wall.side(centre) - wall.side(along(way, 1)) {
                    0 => {
                        [wall.from, wall.to].map(|end| (end.x - centre.x) * way.0).into_iter().min().unwrap_or(0).max(0)
                    }
                    closing => (wall.side(centre) / closing) as i64,
                };
            }
        }
        let points = std::array::from_fn(|index| {
            let ((x, y), walked) = (WAYS[index], walked[index]);
            let back = walked.min(1);
            Nudged { at: along((x, y), walked), step: Point { x: -x * back, y: -y * back } }
        });
        Self { square, points }
    }

    /// The sixteen lines to `other`, four from each corner of this square.
    pub fn lines_to(&self, other: &Self) -> [[Line; 4]; 4] {
        self.points.map(|from| other.points.map(|to| Line { from, to }))
    }
}

/// A line from a corner of one square to a corner of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    from: Nudged,
    to: Nudged,
}

impl Line {
    pub fn segment(&self) -> Segment {
        Segment { from: self.from.at, to: self.to.at }
    }

    /// A wall that blocks the line. It is moved to the front, since it will likely block the next line too.
    pub fn blocker<T: Copy>(&self, walls: &mut [Wall<T>]) -> Option<Wall<T>> {
        let segment = self.segment();
        let run = segment.to.minus(segment.from);
        let leaning = [self.from, self.to].map(|end| run.cross(end.step).signum());
        let mut grazed = Vec::new();
        for index in 0..walls.len() {
            let wall = walls[index];
            if !segment.touches(wall.segment) {
                continue;
            }
            if let Some(stretch) = (leaning[0] * leaning[1] < 0).then(|| self.graze(wall.segment, leaning[0])).flatten()
            {
                grazed.push((stretch, wall));
            } else if self.meets(wall.segment) {
                walls.swap(0, index);
                return Some(wall);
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
        grazed.first().filter(|_| ruled_out >= run.dot(run)).map(|&(_, wall)| wall)
    }

    /// For a wall that lies along the line or ends on it: the stretch in which the nudged line may not change sides.
    fn graze(&self, wall: Segment, start_side: i128) -> Option<(i128, i128)> {
        let segment = self.segment();
        let run = segment.to.minus(segment.from);
        let (whole, along) = (run.dot(run), |point: Point| run.dot(point.minus(segment.from)));
        let (foot, side) = match (segment.side(wall.from).signum(), segment.side(wall.to).signum()) {
            (0, 0) => return Some((along(wall.from).min(along(wall.to)), along(wall.from).max(along(wall.to)))),
            (0, side) => (along(wall.from), side),
            (side, 0) => (along(wall.to), side),
            _ => return None,
        };
        (0 < foot && foot < whole).then_some(if side == start_side { (foot, whole) } else { (0, foot) })
    }

    /// Whether the line touches the wall when both ends take equal steps.
    fn meets(&self, wall: Segment) -> bool {
        let (a, b, p, q) = (Nudged::fixed(wall.from), Nudged::fixed(wall.to), self.from, self.to);
        let overlap = |axis: fn(Point) -> i64| {
            let [a, b, p, q] = [a, b, p, q].map(|point| (axis(point.at), axis(point.step)));
            a.min(b).cmp(&p.max(q)) != Ordering::Greater && p.min(q).cmp(&a.max(b)) != Ordering::Greater
        };
        side(a, b, p) * side(a, b, q) <= 0
            && side(p, q, a) * side(p, q, b) <= 0
            && overlap(|point| point.x)
            && overlap(|point| point.y)
    }
}

/// An area from which many lines will be drawn.
pub(crate) struct Lookout<'a, T> {
    pub area: Area,
    walls: &'a WallIndex<T>,
    posts: OnceCell<Vec<Corners>>,
}

impl<'a, T: Copy> Lookout<'a, T> {
    /// An area wider than this draws lines from its outermost squares only, which keeps the work linear in its width.
    const WIDEST_IN_FULL: i32 = 6;

    pub fn new(area: Area, walls: &'a WallIndex<T>) -> Self {
        Self { area, walls, posts: OnceCell::new() }
    }

    /// The squares that lines start from.
    pub fn posts(&self) -> &[Corners] {
        self.posts.get_or_init(|| {
            let inside = if self.area.width > Self::WIDEST_IN_FULL { self.area.widened(-1) } else { Area::default() };
            let squares = self.area.squares().filter(|&square| !inside.holds(square));
            squares.map(|square| Corners::of(square, self.walls)).collect()
        })
    }

    pub fn corners(&self, square: Square) -> Corners {
        Corners::of(square, self.walls)
    }

    /// Every wall that could block a line to `target`.
    pub fn walls_towards(&self, target: Area) -> Vec<Wall<T>> {
        let (from, to) = (corners(self.area), corners(target));
        let axis = Segment { from: from[0], to: to[0] };
        let (mut least, mut most) = (0, 0);
        for side in from.into_iter().chain(to).map(|corner| axis.side(corner)) {
            (least, most) = (side.min(least), side.max(most));
        }
        self.walls.gather(self.area.spanning(target), |wall| {
            let (a, b) = (axis.side(wall.from), axis.side(wall.to));
            a.max(b) >= least && a.min(b) <= most
        })
    }

    /// Whether any line at all gets from here to `square`.
    pub fn sees(&self, square: Square, walls: &mut [Wall<T>]) -> bool {
        walls.is_empty() || self.area.holds(square) || {
            let target = self.corners(square);
            let any_clear =
                |post: &Corners| post.lines_to(&target).as_flattened().iter().any(|line| line.blocker(walls).is_none());
            self.posts().iter().any(any_clear)
        }
    }
}
