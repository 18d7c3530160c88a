//! The places that a search is for, and how far it must still be from them.

use super::graph::RouteGraph;
use super::guide::spot;
use super::mover::Mover;
use crate::grid::{Area, Budgeted, DistanceField, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::rules::Position;
use crate::rules::movement::fly;
use crate::units::Length;

#[derive(Default)]
pub(super) struct Goals {
    /// For each node, the goal that it belongs to.
    of_node: Vec<Option<u32>>,
    pub nodes: Vec<Vec<u32>>,
    /// A single goal's square, which sets the straight line.
    pub aim: Option<Square>,
    /// The top-left squares of them all.
    bounds: Option<Area>,
    /// The lowest and the highest that a flier's feet may be there.
    heights: Option<[Length; 2]>,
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
        Self {
            bounds: Some(mover.inquiry.terrain.extent),
            heights: Some([rest, rest]),
            ..Self::default()
        }
    }

    #[inline]
    pub fn goal_of(&self, node: usize) -> Option<usize> {
        Some((*self.of_node.get(node)?)? as usize)
    }

    /// The least that the rest of the way to one of them could cost.
    #[inline]
    pub fn estimate(&self, inquiry: &Inquiry<'_>, from: &Position, odd: bool) -> u32 {
        let Some(bounds) = self.bounds else {
            return 0;
        };
        let Square { x, y } = from.at;
        let dx = x - x.max(bounds.x).min(bounds.right() - 1);
        let dy = y - y.max(bounds.y).min(bounds.bottom() - 1);
        let diagonals = *inquiry.rules.distance.diagonals;
        let mut half_squares = diagonals.half_squares((dx, dy));
        if let Some(field) = &self.field {
            half_squares = half_squares.max(field.at_least(spot(from)));
        }
        let Some([lowest, highest]) = self.heights else {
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
        }
        goals.nodes = nodes;
        let Some(first) = ends.first() else {
            return Ok(goals);
        };
        let mut bounds = Area::of(first.at);
        let mut lowest = first.feet;
        let mut highest = first.feet;
        for end in &ends {
            bounds = bounds.spanning(Area::of(end.at));
            lowest = lowest.min(end.feet);
            highest = highest.max(end.feet);
        }
        goals.aim = (goals.nodes.len() == 1).then_some(first.at);
        goals.bounds = Some(bounds);
        goals.heights = self.mover.sky.is_open().then_some([lowest, highest]);
        if self.start.is_some() {
            self.guide(&mut goals, bounds, &ends, spare)?;
        }
        Ok(goals)
    }
}
