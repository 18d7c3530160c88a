//! The places that a search is for, and how far it must still be from them.

use super::graph::RouteGraph;
use super::guide::spot;
use super::mover::Mover;
use crate::grid::{Area, Budgeted, DistanceField, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::rules::Position;
use crate::rules::movement::fly;
use crate::units::Length;

/// What some positions lie within.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Their top-left squares.
    bounds: Area,
    /// The same on the two diagonal axes.
    slanted: Area,
    /// The lowest and the highest of a flier's feet.
    heights: Option<[Length; 2]>,
}

#[inline]
fn slanted(Square { x, y }: Square) -> Square {
    Square::new(x + y, x - y)
}

/// On each axis.
#[inline]
fn gaps(Square { x, y }: Square, area: Area) -> (i32, i32) {
    let across = (area.x - x).max(x + 1 - area.right());
    let down = (area.y - y).max(y + 1 - area.bottom());
    (across.max(0), down.max(0))
}

impl Span {
    /// A shift that is no longer by any measure than that from a square to any of them.
    #[inline]
    fn least_shift(&self, from: Square) -> (i32, i32) {
        let (across, down) = gaps(from, self.bounds);
        let (falling, rising) = gaps(slanted(from), self.slanted);
        let both = (across + down).max(falling).max(rising);
        let longer = across.max(down).max((both + 1) / 2);
        (longer, both - longer)
    }

    fn of(mover: &Mover<'_>, position: Position) -> Self {
        Self {
            bounds: Area::of(position.at),
            slanted: Area::of(slanted(position.at)),
            heights: mover.sky.is_open().then_some([position.feet; 2]),
        }
    }

    fn with(self, other: Self) -> Self {
        let both = self.heights.zip(other.heights);
        Self {
            bounds: self.bounds.spanning(other.bounds),
            slanted: self.slanted.spanning(other.slanted),
            heights: both.map(|(own, other)| [own[0].min(other[0]), own[1].max(other[1])]),
        }
    }
}

#[derive(Default)]
pub(super) struct Goals {
    /// For each node, the goal that it belongs to.
    of_node: Vec<Option<u32>>,
    pub nodes: Vec<Vec<u32>>,
    /// A single goal's square, which sets the straight line.
    pub aim: Option<Square>,
    /// That of each goal, or if there are none, of where the search may end.
    spans: Vec<Option<Span>>,
    pub field: Option<DistanceField>,
    /// If a large part of the map is cut off with them: the squares of the foes and the uneven ground that may be to blame.
    pub shut_in: Option<Vec<Area>>,
}

impl Goals {
    /// No place in particular, at the height at which the mover is to end.
    pub fn at_rest(mover: &Mover<'_>) -> Self {
        let Some(rest) = mover.sky.rest.filter(|_| mover.sky.is_open()) else {
            return Self::default();
        };
        let extent = mover.inquiry.terrain.extent;
        Self {
            spans: vec![Some(Span {
                bounds: extent,
                slanted: extent.widened(extent.width + extent.height),
                heights: Some([rest, rest]),
            })],
            ..Self::default()
        }
    }

    #[inline]
    pub fn goal_of(&self, node: usize) -> Option<usize> {
        Some((*self.of_node.get(node)?)? as usize)
    }

    pub fn span_of(&self, wanted: &[bool]) -> Option<Span> {
        let spans = self.spans.iter().enumerate();
        let spans = spans.filter(|&(goal, _)| wanted.get(goal) != Some(&false));
        spans.filter_map(|(_, &span)| span).reduce(Span::with)
    }

    /// The least that the rest of the way to one of them in `span` could cost.
    #[inline]
    pub fn estimate(&self, span: &Span, inquiry: &Inquiry<'_>, from: &Position, odd: bool) -> u32 {
        let (dx, dy) = span.least_shift(from.at);
        let diagonals = *inquiry.rules.distance.diagonals;
        let mut half_squares = diagonals.half_squares((dx, dy));
        if let Some(field) = &self.field {
            half_squares = half_squares.max(field.at_least(spot(from)));
        }
        let Some([lowest, highest]) = span.heights else {
            return u32::midpoint(half_squares, odd.into());
        };
        // Above every floor, height is gained or lost only in flight: a step at a time, and dearer on the way up.
        let [_, highest_floor] = inquiry.terrain.heights;
        let steps = |low: Length, high: Length| {
            (high - low.max(highest_floor)).count_up(fly::STEP).max(0) as u32
        };
        let up = steps(from.feet, lowest);
        let down = steps(highest, from.feet);
        let dive = Offset::new(dx, dy, down as i32);
        half_squares = half_squares.max(diagonals.half_squares((dive.longest, dive.middle)));
        half_squares += 2 * fly::surcharge(inquiry.rules, up);
        let rising = fly::least_to_rise(inquiry.rules, up, (dx, dy));
        u32::midpoint(half_squares.max(rising), odd.into())
    }
}

impl RouteGraph<'_> {
    /// Each goal is a set of nodes, any of which will do. Searches are steered best along routes that cost no more than
    /// `spare` squares above the cheapest.
    pub(super) fn goals(&mut self, nodes: Vec<Vec<u32>>, spare: u32) -> Budgeted<Goals> {
        let mut goals = Goals {
            of_node: vec![None; self.nodes.len()],
            ..Goals::default()
        };
        let mut ends = Vec::new();
        for (goal, nodes) in nodes.iter().enumerate() {
            for &node in nodes {
                goals.of_node[node as usize] = Some(goal as u32);
                ends.push(self.position(node));
            }
            let spans = nodes
                .iter()
                .map(|&node| Span::of(&self.mover, self.position(node)));
            goals.spans.push(spans.reduce(Span::with));
        }
        goals.nodes = nodes;
        let Some(Span { bounds, .. }) = goals.span_of(&[]) else {
            return Ok(goals);
        };
        goals.aim = (goals.nodes.len() == 1).then_some(ends[0].at);
        if self.start.is_some() {
            self.guide(&mut goals, bounds, &ends, spare)?;
        }
        Ok(goals)
    }
}
