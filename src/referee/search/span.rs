//! What some positions lie within, and the least that a way there could cost over open ground.

use super::mover::Mover;
use crate::grid::{Area, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::rules::Position;
use crate::rules::movement::fly::{self, Heading};
use crate::units::Length;

/// An octagon in plan, between two heights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    /// Their top-left squares.
    pub bounds: Area,
    /// The same on the two diagonal axes.
    slanted: Area,
    /// The lowest and the highest of a flier's feet.
    pub heights: Option<[Length; 2]>,
}

/// Where a way begins.
pub(super) struct Outset<'a> {
    pub position: &'a Position,
    /// In half squares: the least that the way could be in plan, for walls.
    pub round_walls: u32,
    pub heading: Heading,
    /// The least that a turn costs.
    pub turn: u32,
}

#[inline]
fn slanted(Square { x, y }: Square) -> Square {
    Square::new(x + y, x - y)
}

/// The shortest shift from a square into an area.
#[inline]
fn shift_into(Square { x, y }: Square, area: Area) -> (i32, i32) {
    let across = x.max(area.x).min(area.right() - 1) - x;
    let down = y.max(area.y).min(area.bottom() - 1) - y;
    (across, down)
}

/// Whether a way along one axis comes to an area that is this shift away.
#[inline]
fn leads_into((dx, dy): (i32, i32), (across, down): (i32, i32)) -> bool {
    dx * down == dy * across && dx * across + dy * down >= 0
}

impl Span {
    pub fn of(mover: &Mover<'_>, position: Position) -> Self {
        Self {
            bounds: Area::of(position.at),
            slanted: Area::of(slanted(position.at)),
            heights: mover.sky.is_open().then_some([position.feet; 2]),
        }
    }

    /// Anywhere on the map at one height.
    pub fn level(extent: Area, feet: Length) -> Self {
        Self {
            bounds: extent,
            slanted: extent.widened(extent.width + extent.height),
            heights: Some([feet; 2]),
        }
    }

    pub fn with(self, other: Self) -> Self {
        let both = self.heights.zip(other.heights);
        Self {
            bounds: self.bounds.spanning(other.bounds),
            slanted: self.slanted.spanning(other.slanted),
            heights: both.map(|(own, other)| [own[0].min(other[0]), own[1].max(other[1])]),
        }
    }

    /// A shift that is no longer by any measure than that from a square to any of them.
    #[inline]
    fn least_shift(&self, from: Square) -> (i32, i32) {
        let (across, down) = shift_into(from, self.bounds);
        let (falling, rising) = shift_into(slanted(from), self.slanted);
        let both = (across.abs() + down.abs()).max(falling.abs().max(rising.abs()));
        let longer = across.abs().max(down.abs()).max((both + 1) / 2);
        (longer, both - longer)
    }

    /// Whether a flier that keeps its heading could come over one of them.
    #[inline]
    fn lies_ahead(&self, from: Square, heading: Heading) -> bool {
        let (dx, dy) = heading.way();
        if dx * dy == 0 {
            leads_into((dx, dy), shift_into(from, self.bounds))
        } else {
            leads_into((dx + dy, dx - dy), shift_into(slanted(from), self.slanted))
        }
    }

    /// The least that a way to one of them could cost, in half squares.
    #[inline]
    pub fn half_squares(&self, inquiry: &Inquiry<'_>, from: &Outset<'_>) -> u32 {
        let rules = inquiry.rules;
        let Position { at, feet, .. } = *from.position;
        let (dx, dy) = self.least_shift(at);
        let diagonals = *rules.distance.diagonals;
        let in_plan = diagonals.half_squares((dx, dy)).max(from.round_walls);
        let Some([lowest, highest]) = self.heights else {
            return in_plan;
        };
        // Above every floor, height is gained or lost only in flight: a step at a time, and dearer on the way up.
        let [_, highest_floor] = inquiry.terrain.heights;
        let steps = |low: Length, high: Length| {
            (high - low.max(highest_floor)).count_up(fly::STEP).max(0) as u32
        };
        let up = steps(feet, lowest);
        let dive = Offset::new(dx, dy, steps(highest, feet) as i32);
        let level = in_plan.max(diagonals.half_squares((dive.longest, dive.middle)));
        let rising = fly::least_to_rise(rules, up, (dx, dy));
        let straight = rising.max(level + 2 * fly::surcharge(rules, up));
        if from.turn == 0 || self.lies_ahead(at, from.heading) {
            return straight;
        }
        // It turns for nothing on a floor, but must then rise again.
        let by_landing = fly::surcharge(rules, steps(highest_floor, lowest) - up);
        straight + 2 * from.turn.min(by_landing)
    }
}
