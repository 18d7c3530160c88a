//! The way of one move: the path that was given, or the best route to a place.

use super::caution::Caution;
use super::follow::Followed;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::safest::DETOUR;
use super::step::Refused;
use super::walk::Walk;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::MOST_WORK;
use crate::rules::{Gait, Position};

/// Labelling the map's regions is worth it beforehand only for a goal more than this many squares away.
const NEAR: i32 = 24;

/// The way that a question comes to, before the ruling on it.
pub(in crate::referee) struct Found {
    pub walk: Option<Walk>,
    pub dead_end: Option<DeadEnd>,
    /// False if a search reached its limit of work.
    pub proven: bool,
}

/// Why a move does not get to where it was going.
#[derive(Clone, Copy)]
pub(in crate::referee) enum DeadEnd {
    /// The step to this place in a given path fails.
    Step {
        place: usize,
        refused: Refused,
    },
    /// A move that goes straight is stopped.
    StopsShort(Refused),
    /// No route gets past this step.
    Blocked(Refused),
    /// The mover stands where no body fits.
    Stuck,
    OffMap,
    NoHeadroom,
    NoRoom,
    /// It could not be there in the part that was asked for.
    NoSuchPart,
    WalledOff,
    TooNarrow,
}

impl Found {
    fn way(walk: Walk, proven: bool) -> Self {
        Self {
            walk: Some(walk),
            dead_end: None,
            proven,
        }
    }

    fn no_way(dead_end: DeadEnd) -> Self {
        Self {
            walk: None,
            dead_end: Some(dead_end),
            proven: true,
        }
    }
}

impl Mover<'_> {
    /// `path` is each square after the start.
    pub fn given(&self, path: &[Square]) -> Budgeted<Found> {
        let Followed { walk, failure } = self.follow(path, &self.leaping_heights(path))?;
        let mut found = Found::way(walk, true);
        found.dead_end = failure.map(|it| DeadEnd::Step {
            place: it.place,
            refused: it.refused,
        });
        Ok(found)
    }

    /// The cheapest route to `to`, or if there is one within `safest_within` squares, the safest.
    pub fn route(&self, to: Square, safest_within: Option<u32>) -> Budgeted<Found> {
        if !self.is_on_the_map(to) {
            return Ok(Found::no_way(DeadEnd::OffMap));
        }
        if self.gait == Gait::Step && self.combatant.position.at.steps_to(to) == 1 {
            return self.given(&[to]);
        }
        if self.gait.is_straight() {
            let Followed { walk, failure } = self.straight(to)?;
            let mut found = Found::way(walk, true);
            found.dead_end = failure.map(|it| DeadEnd::StopsShort(it.refused));
            return Ok(found);
        }
        let searcher = Mover::new(self.inquiry, self.combatant, self.gait).ending_at(self.sky.rest);
        let mut graph = RouteGraph::of(searcher)?;
        match self.ends_at(to, &mut graph)? {
            Ok(ends) => self.search_for(to, ends, safest_within, &mut graph),
            Err(dead_end) => Ok(Found::no_way(dead_end)),
        }
    }

    /// The nodes at `to` that are worth a search.
    fn ends_at(
        &self,
        to: Square,
        graph: &mut RouteGraph<'_>,
    ) -> Budgeted<Result<Vec<u32>, DeadEnd>> {
        let Some(start) = graph.start else {
            return Ok(Err(DeadEnd::Stuck));
        };
        let mut ends = Vec::new();
        for node in self.nodes(to, self.sky.rest) {
            ends.extend(graph.node_of(node.position)?);
        }
        if ends.is_empty() && self.has_headroom_at(to, self.sky.rest) {
            return Ok(Err(DeadEnd::NoRoom));
        } else if ends.is_empty() {
            return Ok(Err(DeadEnd::NoHeadroom));
        }
        ends.retain(|&end| self.is_in_part(graph.position(end)));
        if ends.is_empty() {
            return Ok(Err(DeadEnd::NoSuchPart));
        }
        let may_stop = |&end: &u32| end == start || self.may_stop(graph.position(end));
        let is_far = self.combatant.area().corner().steps_to(to) > NEAR;
        if is_far || (ends.len() > 1 && !ends.iter().all(may_stop)) {
            ends.retain(|&end| self.is_joined_to(graph.position(end)));
        }
        if ends.is_empty() {
            return Ok(Err(DeadEnd::WalledOff));
        }
        // A route to a place where the move cannot end is still worth showing.
        if ends.iter().any(may_stop) {
            ends.retain(may_stop);
        }
        Ok(Ok(ends))
    }

    /// Whether walls would let the smallest creature get there.
    fn is_joined_to(&self, end: Position) -> bool {
        let passage = &self.inquiry.terrain.passage;
        self.combatant.status.abilities.bodiless
            || passage.connects(self.combatant.area().corner(), end.block.area.corner())
    }

    fn search_for(
        &self,
        to: Square,
        ends: Vec<u32>,
        safest_within: Option<u32>,
        graph: &mut RouteGraph<'_>,
    ) -> Budgeted<Found> {
        let spare = if safest_within.is_some() { DETOUR } else { 0 };
        let goals = graph.goals(vec![ends], spare)?;
        if let Some(limit) = safest_within {
            let mut safest = graph.safest(&goals, limit)?;
            if let Some(choice) = safest.choices.remove(0) {
                return Ok(Found::way(choice.safest, safest.proven));
            }
        }
        let mut outcome = graph.search(&goals, &[true], Caution::None, u32::MAX)?;
        let proven = !graph.cut_short;
        if let Some(trail) = outcome.trails.remove(0) {
            return Ok(Found::way(self.as_followed(graph.walk(&trail)?), proven));
        }
        if !goals.nodes[0]
            .iter()
            .any(|&end| self.is_joined_to(graph.position(end)))
        {
            return Ok(Found::no_way(DeadEnd::WalledOff));
        }
        let dead_end = match graph.way_in(&goals)?.or(outcome.nearest_refusal) {
            Some(refused) if self.is_to_blame(refused, to)? => DeadEnd::Blocked(refused),
            _ => DeadEnd::TooNarrow,
        };
        Ok(Found {
            proven,
            ..Found::no_way(dead_end)
        })
    }

    /// A cheapest route as its squares would be priced: of the parts that it could squeeze into, the least provoking.
    fn as_followed(&self, walk: Walk) -> Walk {
        let squeezes = walk.nodes.iter().any(|node| node.position.is_partial());
        if self.sky.is_open() || !squeezes {
            return walk;
        }
        let path = &walk.squares()[1..];
        match self
            .inquiry
            .budget
            .attempt(MOST_WORK / 8, || self.follow(path, &[]))
        {
            Some(followed) => followed.walk,
            None => walk,
        }
    }

    /// A refused step is why there is no route, unless the walls are too close for the mover in any case.
    fn is_to_blame(&self, refused: Refused, to: Square) -> Budgeted<bool> {
        let mover = self.combatant;
        let fits_anywhere = mover.narrowest == 1 || mover.status.abilities.bodiless;
        if fits_anywhere || refused.to.steps_to(to) <= mover.width {
            return Ok(true);
        }
        let goal = Area::footprint(to, mover.width);
        let passage = &self.inquiry.terrain.passage;
        passage.leads(
            mover.narrowest_part(),
            |part| goal.contains(part),
            &self.inquiry.budget,
        )
    }
}
