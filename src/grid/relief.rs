//! Walls that have a top, and lines that have height.

use super::segment::corners;
use super::{Area, Heights, Point, Segment, Square};
use crate::units::Length;

/// A segment in plan whose ends are at these heights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    pub plan: Segment,
    pub heights: [Length; 2],
}

/// A place along a slope, from 0 to 1, as a fraction with a positive denominator.
type Fraction = (i128, i128);

fn fraction(over: i128, under: i128) -> Fraction {
    (over * under.signum(), under.abs())
}

impl Slope {
    fn is_below(self, (over, under): Fraction, top: Length) -> bool {
        let [from, to, top] =
            [self.heights[0], self.heights[1], top].map(|it| i128::from(it.nanometres()));
        from * under + (to - from) * over < top * under
    }

    /// For a wall that it touches in plan: whether it crosses below `top`. `None` if it runs along the wall.
    pub fn crosses_below(self, wall: Segment, top: Length) -> Option<bool> {
        let run = self.plan.to.minus(self.plan.from);
        let way = wall.to.minus(wall.from);
        let under = Some(run.cross(way)).filter(|&under| under != 0)?;
        Some(self.is_below(
            fraction(wall.from.minus(self.plan.from).cross(way), under),
            top,
        ))
    }

    /// For a wall that it runs along: whether it is below `top` anywhere beside it.
    pub fn runs_below(self, wall: Segment, top: Length) -> bool {
        let run = self.plan.to.minus(self.plan.from);
        match run.dot(run) {
            0 => self.heights[0].min(self.heights[1]) < top,
            whole => [wall.from, wall.to].into_iter().any(|end| {
                self.is_below(
                    (run.dot(end.minus(self.plan.from)).clamp(0, whole), whole),
                    top,
                )
            }),
        }
    }

    /// Whether it passes through the inside of the box over `area` between two heights, by clipping it to each slab.
    pub fn enters(self, area: Area, [bottom, top]: [Length; 2]) -> bool {
        let [low, _, _, high] = corners(area);
        let Segment { from, to } = self.plan;
        let up = [self.heights[0], self.heights[1], bottom, top].map(Length::nanometres);
        let is_less = |a: Fraction, b: Fraction| a.0 * b.1 < b.0 * a.1;
        let mut start = (0, 1);
        let mut end = (1, 1);
        for axis in [
            [from.x, to.x, low.x, high.x],
            [from.y, to.y, low.y, high.y],
            up,
        ] {
            let [from, to, low, high] = axis.map(i128::from);
            if from == to {
                if from <= low || high <= from {
                    return false;
                }
                continue;
            }
            let [near, far] = if from < to { [low, high] } else { [high, low] }
                .map(|it| fraction(it - from, to - from));
            start = if is_less(start, near) { near } else { start };
            end = if is_less(far, end) { far } else { end };
        }
        is_less(start, end)
    }
}

impl Segment {
    /// How far it is from the nearest edge of `area`, rounded down to the unit of a [`Point`].
    pub fn distance_to(self, area: Area) -> Length {
        if self.touches_area(area) {
            return Length::ZERO;
        }
        let [low, _, _, high] = corners(area);
        let length = |run: Point| ((run.x as f64).powi(2) + (run.y as f64).powi(2)).sqrt();
        let mut least = f64::INFINITY;
        for end in [self.from, self.to] {
            let x = end.x.clamp(low.x, high.x);
            let y = end.y.clamp(low.y, high.y);
            least = least.min(length(end.minus(Point { x, y })));
        }
        let run = self.to.minus(self.from);
        let is_beside = |it: &Point| (1..run.dot(run)).contains(&run.dot(it.minus(self.from)));
        let beside = corners(area).into_iter().filter(is_beside);
        if let Some(side) = beside.map(|corner| self.side(corner).abs()).min() {
            least = least.min(side as f64 / length(run));
        }
        let units = i128::from(least as i64);
        let nanometres = units * i128::from(Length::SQUARE.nanometres() / Point::UNIT);
        Length::from_nanometres(nanometres).unwrap_or(Length::feet(1_000_000))
    }

    /// Its pieces, each with the highest floor that it stands on or beside. Off the map that is the nearest. It is
    /// cut only where the floor changes.
    pub fn on_floors(self, floors: &Heights<Length>, extent: Area) -> Vec<(Self, Length)> {
        let run = self.to.minus(self.from);
        let (least, most) = self.bounds();
        let at = |part: i64, whole: i64| {
            let share =
                |length: i64| (i128::from(length) * i128::from(part) / i128::from(whole)) as i64;
            Point {
                x: self.from.x + share(run.x),
                y: self.from.y + share(run.y),
            }
        };
        let lines = |low: i64, high: i64, edge: i32| {
            let end = if floors.is_flat() {
                -1
            } else {
                i64::from(edge).min((high - 1).div_euclid(Point::UNIT))
            };
            ((low.div_euclid(Point::UNIT) + 1).max(0)..=end).map(|line| line * Point::UNIT)
        };
        let across = lines(least.x, most.x, extent.right()).map(|x| at(x - self.from.x, run.x));
        let down = lines(least.y, most.y, extent.bottom()).map(|y| at(y - self.from.y, run.y));
        let mut cuts: Vec<Point> = across.chain(down).chain([self.to]).collect();
        cuts.sort_by_key(|cut| run.dot(cut.minus(self.from)));
        cuts.dedup();
        let mut pieces: Vec<(Self, Length)> = Vec::new();
        for to in cuts {
            let from = pieces.last().map_or(self.from, |(piece, _)| piece.to);
            let square = |back: i64| {
                let [x, y] = [from.x + to.x, from.y + to.y]
                    .map(|twice| (twice - back).div_euclid(2 * Point::UNIT) as i32);
                Area::of(Square::new(
                    x.clamp(0, extent.right() - 1),
                    y.clamp(0, extent.bottom() - 1),
                ))
            };
            let floor = floors.highest_in(square(1).spanning(square(0)));
            match pieces.last_mut() {
                Some((piece, under)) if *under == floor => piece.to = to,
                _ => pieces.push((Self { from, to }, floor)),
            }
        }
        pieces
    }
}
