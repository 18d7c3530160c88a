//! Rubbing out part of a wall or a floor.

use super::cuts::point_on;
use super::segments;
use crate::encounter::Floor;
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Point, Segment, Square};

/// How far to either side of a wall the eraser bites: 1 ft.
const RADIUS: i64 = Point::UNIT / 5;
/// How often one stroke may try a piece of itself against a stretch of wall.
const MOST_TRIES: usize = 5_000_000;

/// One stroke. It takes a wall in stretches, each from one grid line to the next.
pub(super) struct Eraser {
    stroke: Vec<Segment>,
    /// What it may overrun a stretch's end by, and not take that stretch. A click has no such margin.
    margin: i64,
    tries: usize,
}

impl Eraser {
    pub fn new(stroke: &[Point]) -> Self {
        let is_click = stroke
            .iter()
            .all(|point| point.is_within(RADIUS, stroke[0]));
        let start = stroke.first().map(|&point| Segment {
            from: point,
            to: point,
        });
        let margin = if is_click { 0 } else { RADIUS };
        Self {
            stroke: start.into_iter().chain(segments(stroke)).collect(),
            margin,
            tries: 0,
        }
    }

    /// What is left of `wall`, if the stroke takes any of it.
    pub fn remains_of(&mut self, wall: Segment) -> Option<Vec<Segment>> {
        let track = Track::new(wall);
        let whole = track.band(track.start - RADIUS, track.end + RADIUS);
        let near: Vec<Segment> = self
            .stroke
            .iter()
            .copied()
            .filter(|&piece| meets(piece, whole))
            .collect();
        self.tries = self
            .tries
            .saturating_add(near.len() * (1 + ((track.end - track.start) / Point::UNIT) as usize));
        if near.is_empty() || self.tries > MOST_TRIES {
            return None;
        }
        let touched = |from, to| near.iter().any(|piece| piece.touches(Segment { from, to }));
        let mut left: Vec<Segment> = Vec::new();
        for (start, end) in track.stretches() {
            let from = track.point(start);
            let to = track.point(end);
            let margin = self.margin.min((end - start) / 3);
            let middle = track.band(start + margin, end - margin);
            let [a, b, c, d] = track.band(start - RADIUS, end + RADIUS);
            let is_crossed = touched(from, to) && touched(a, b) && touched(c, d);
            if is_crossed || near.iter().any(|&piece| meets(piece, middle)) {
                continue;
            }
            match left.last_mut() {
                Some(last) if last.to == from => last.to = to,
                _ => left.push(Segment { from, to }),
            }
        }
        (left != [wall]).then_some(left)
    }

    pub fn finish(self) -> Result<(), Error> {
        if self.tries > MOST_TRIES {
            return Err(Error::of_kind(
                FaultKind::Limit,
                "the stroke is past the limit of work; erase less at a time",
            ));
        }
        Ok(())
    }
}

/// A wall, measured on the axis that it mostly runs along, and in its own direction.
struct Track {
    wall: Segment,
    start: i64,
    end: i64,
    /// The eraser's radius, on the other axis.
    aside: Point,
}

impl Track {
    fn new(wall: Segment) -> Self {
        let Segment { from, to } = wall;
        let run = wall.to.minus(wall.from);
        let (start, end, aside) = if run.x.abs() >= run.y.abs() {
            (from.x, to.x, Point { x: 0, y: RADIUS })
        } else {
            (from.y, to.y, Point { x: RADIUS, y: 0 })
        };
        let sign = if end < start { -1 } else { 1 };
        Self {
            wall,
            start: start * sign,
            end: end * sign,
            aside,
        }
    }

    fn point(&self, at: i64) -> Point {
        point_on(
            self.wall,
            (at - self.start).into(),
            (self.end - self.start).max(1).into(),
        )
    }

    /// Where each stretch starts and ends. A stub past the last grid line goes with its neighbour.
    fn stretches(&self) -> impl Iterator<Item = (i64, i64)> {
        let first = ((self.start + RADIUS).div_euclid(Point::UNIT) + 1) * Point::UNIT;
        let joints = (first..self.end - RADIUS).step_by(Point::UNIT as usize);
        [self.start]
            .into_iter()
            .chain(joints.clone())
            .zip(joints.chain([self.end]))
    }

    /// The corners of what is within the eraser's radius of part of the wall: along one side, and back along the other.
    fn band(&self, start: i64, end: i64) -> [Point; 4] {
        let from = self.point(start);
        let to = self.point(end);
        let back = Point::default().minus(self.aside);
        [
            from.minus(self.aside),
            to.minus(self.aside),
            to.minus(back),
            from.minus(back),
        ]
    }
}

/// Whether a segment touches a parallelogram or lies in it.
fn meets(piece: Segment, corners: [Point; 4]) -> bool {
    let edges = [0, 1, 2, 3].map(|index| Segment {
        from: corners[index],
        to: corners[(index + 1) % 4],
    });
    let sides = edges.map(|edge| edge.side(piece.from).signum());
    sides == [1; 4] || sides == [-1; 4] || edges.into_iter().any(|edge| edge.touches(piece))
}

/// The rectangles that cover what is left of a floor.
pub(super) fn floor_without(floor: Floor, squares: &[Square]) -> Vec<Floor> {
    let area = floor.area();
    let mut holes: Vec<(i32, i32)> = squares
        .iter()
        .filter(|&&it| area.holds(it))
        .map(|it| (it.y, it.x))
        .collect();
    if holes.is_empty() {
        return vec![floor];
    }
    holes.sort_unstable();
    let mut left: Vec<Area> = Vec::new();
    let mut holes = holes.into_iter().peekable();
    for y in area.y..area.bottom() {
        let mut x = area.x;
        for end in
            std::iter::from_fn(|| Some(holes.next_if(|hole| hole.0 == y)?.1)).chain([area.right()])
        {
            let width = end - x;
            match left
                .iter_mut()
                .rfind(|above| (above.x, above.width, above.bottom()) == (x, width, y))
            {
                Some(above) => above.height += 1,
                None if width > 0 => left.push(Area {
                    x,
                    y,
                    width,
                    height: 1,
                }),
                None => {}
            }
            x = end + 1;
        }
    }
    left.into_iter()
        .map(|part| Floor::new(part.corner(), [part.width, part.height], floor.height))
        .collect()
}
