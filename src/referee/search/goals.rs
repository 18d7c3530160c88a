//! The places that a search is for, and how far it must still be from them.

use std::collections::BTreeMap;

use super::graph::RouteGraph;
use super::guide::spot;
use super::mover::Mover;
use super::span::Span;
use crate::grid::{Area, Budgeted, DistanceField, Square};
use crate::rules::Position;

/// Goals at more heights than this are aimed at as one, since each height is an estimate for every state.
const MOST_TIERS: usize = 4;

#[derive(Default)]
pub(super) struct Goals {
    /// For each node, the goal that it belongs to.
    of_node: Vec<Option<u32>>,
    pub nodes: Vec<Vec<u32>>,
    /// A single goal's square, which sets the straight line.
    pub aim: Option<Square>,
    /// That of each goal, or if there are none, of where the search may end.
    spans: Vec<Span>,
    /// Which of those are at the same heights.
    tiers: Vec<Vec<usize>>,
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
            spans: vec![Span::level(mover.inquiry.terrain.extent, rest)],
            tiers: vec![vec![0]],
            ..Self::default()
        }
    }

    #[inline]
    pub fn goal_of(&self, node: usize) -> Option<usize> {
        Some((*self.of_node.get(node)?)? as usize)
    }

    /// That of the wanted ones in each tier.
    pub fn spans_of(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Span> {
        let mut spans = Vec::new();
        for tier in &self.tiers {
            let wanted = tier.iter().filter(|&&goal| is_wanted(goal));
            spans.extend(wanted.map(|&goal| self.spans[goal]).reduce(Span::with));
        }
        spans
    }

    /// In half squares: the least that a way from here could be in plan, for walls.
    #[inline]
    pub fn round_walls(&self, from: &Position) -> u32 {
        self.field.as_ref().map_or(0, |it| it.at_least(spot(from)))
    }
}

fn tiers(spans: &[Span]) -> Vec<Vec<usize>> {
    let mut by_heights = BTreeMap::<_, Vec<usize>>::new();
    for (goal, span) in spans.iter().enumerate() {
        by_heights.entry(span.heights).or_default().push(goal);
    }
    if by_heights.len() > MOST_TIERS {
        return vec![(0..spans.len()).collect()];
    }
    by_heights.into_values().collect()
}

impl RouteGraph<'_> {
    /// Each goal is one node or more, any of which will do. Searches are steered best along routes that cost no more than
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
            goals.spans.extend(spans.reduce(Span::with));
        }
        goals.nodes = nodes;
        let Some(Span { bounds, .. }) = goals.spans.iter().copied().reduce(Span::with) else {
            return Ok(goals);
        };
        goals.tiers = tiers(&goals.spans);
        goals.aim = (goals.nodes.len() == 1).then_some(ends[0].at);
        if self.start.is_some() {
            self.guide(&mut goals, bounds, &ends, spare)?;
        }
        Ok(goals)
    }
}
