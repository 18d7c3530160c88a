//! The way of one move: the path that was given, or the best route to a place.

use super::caution::Caution;
use super::follow::{FailedStep, Followed, Waypoint};
use super::graph::RouteGraph;
use super::lane::{Blocker, Obstacle};
use super::mover::Mover;
use super::safest::{DETOUR, Routes};
use super::step::Refused;
use super::walk::Walk;
use crate::grid::{Area, Budgeted, Square};
use crate::rules::movement::gait;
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
    /// A given path can be followed, but not at the height or in the part that it names for this place.
    Strays {
        place: usize,
        asked: Waypoint,
        position: Position,
    },
    /// A move that goes straight is stopped.
    StopsShort(Refused),
    /// No route gets past this step.
    Blocked(Refused),
    /// Something lies in the lane of a run, first at this square.
    Lane(Blocker, Square),
    /// The path of a run is not straight.
    Crooked,
    /// No route within one move lets it make the attack of its pass.
    NoStrike,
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

impl DeadEnd {
    fn of_lane(obstacle: &Obstacle) -> Self {
        Self::Lane(obstacle.what, obstacle.first_square())
    }
}

impl From<FailedStep> for DeadEnd {
    fn from(FailedStep { place, refused }: FailedStep) -> Self {
        Self::Step { place, refused }
    }
}

impl Found {
    fn way(walk: Walk, proven: bool) -> Self {
        Self {
            walk: Some(walk),
            dead_end: None,
            proven,
        }
    }

    /// The safest of the routes to one goal, if it has any.
    fn among(mut routes: Routes) -> Option<Self> {
        Some(Self::way(routes.choices.pop()??.safest, routes.proven))
    }

    fn no_way(dead_end: DeadEnd) -> Self {
        Self {
            walk: None,
            dead_end: Some(dead_end),
            proven: true,
        }
    }
}

/// The first position of a walk that is not as it was asked for. The walk may have added steps straight up or down.
fn first_stray(walk: &Walk, path: &[Waypoint]) -> Option<DeadEnd> {
    let mut positions = walk.nodes[1..].iter().map(|node| node.position);
    for (index, &asked) in path.iter().enumerate() {
        let position = positions.find(|position| position.at == asked.at)?;
        let at_its_height = asked.feet.is_none_or(|feet| feet == position.feet);
        let in_its_part = asked.part.is_none() || asked.part == position.squeezed_into();
        if !at_its_height || !in_its_part {
            return Some(DeadEnd::Strays {
                place: index + 1,
                asked,
                position,
            });
        }
    }
    None
}

impl RouteGraph<'_> {
    pub(super) fn run_to(&mut self, to: Square) -> Budgeted<Found> {
        let end = self.mover.whole_at(to, self.mover.sky.rest);
        let dash = self.dash_to(end, None)?;
        Ok(Found {
            dead_end: dash.obstacles.first().map(DeadEnd::of_lane),
            walk: dash.walks.into_iter().next(),
            proven: true,
        })
    }
}

impl Mover<'_> {
    /// `asked` is each position after the start. A flier that is given some heights keeps each until the next.
    pub fn given(&self, asked: &[Waypoint]) -> Budgeted<Found> {
        let mut path = asked.to_vec();
        let is_steered = self.combatant.can_fly()
            && self.gait != Gait::Forced
            && path.iter().any(|it| it.feet.is_some());
        let mut altitude = self.combatant.position.feet;
        for waypoint in &mut path {
            altitude = waypoint.feet.unwrap_or(altitude);
            waypoint.feet = is_steered.then_some(altitude);
        }
        self.set_leaping_heights(&mut path);
        let Followed { walk, failure } = self.follow(&path)?;
        let mut dead_end = match failure {
            Some(failure) => Some(failure.into()),
            None => first_stray(&walk, asked),
        };
        if dead_end.is_none() && self.gait == Gait::Run {
            dead_end = self.fault_of_a_run(&walk)?;
        }
        Ok(Found {
            dead_end,
            ..Found::way(walk, true)
        })
    }

    /// The cheapest route to `to`, or if there is one within `safest_within` squares, the safest.
    pub fn route(&self, to: Square, safest_within: Option<u32>) -> Budgeted<Found> {
        if !self.is_on_the_map(to) {
            return Ok(Found::no_way(DeadEnd::OffMap));
        }
        if gait::is_one_square(self.combatant, self.gait)
            && self.combatant.position.at.steps_to(to) == 1
        {
            return self.step_to(to);
        }
        if self.gait == Gait::Run {
            return self.graph()?.run_to(to);
        }
        if self.gait.is_straight() {
            let Followed { walk, failure } = self.straight(to)?;
            let mut found = Found::way(walk, true);
            found.dead_end = failure.map(|it| DeadEnd::StopsShort(it.refused));
            return Ok(found);
        }
        let mut graph = self.graph()?;
        match self.ends_at(to, &mut graph)? {
            Ok(ends) => self.search_for(to, ends, safest_within, &mut graph),
            Err(dead_end) => Ok(Found::no_way(dead_end)),
        }
    }

    fn step_to(&self, at: Square) -> Budgeted<Found> {
        let feet = self.sky.rest;
        let Followed { walk, failure } = self.follow(&[Waypoint {
            at,
            feet,
            part: None,
        }])?;
        Ok(Found {
            dead_end: failure.map(FailedStep::into),
            ..Found::way(walk, true)
        })
    }

    /// Why a path that can be walked is no run.
    fn fault_of_a_run(&self, walk: &Walk) -> Budgeted<Option<DeadEnd>> {
        if !gait::is_a_line(&walk.squares()) {
            return Ok(Some(DeadEnd::Crooked));
        }
        let in_the_lane = self
            .graph()?
            .dash_to(walk.end(), None)?
            .obstacles
            .into_iter()
            .next();
        Ok(in_the_lane
            .or_else(|| self.hindrance(walk))
            .as_ref()
            .map(DeadEnd::of_lane))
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
        ends.retain(|&end| self.part.is_some() || !self.misses_its_height(graph.position(end)));
        ends.retain(|&end| self.is_in_part(graph.position(end)));
        if ends.is_empty() {
            return Ok(Err(DeadEnd::NoSuchPart));
        }
        let may_stop = |&end: &u32| end == start || self.may_stop(graph.position(end));
        let is_far = self.combatant.narrowest_part().corner().steps_to(to) > NEAR;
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
        self.combatant.passes_walls()
            || passage.connects(
                self.combatant.narrowest_part().corner(),
                end.clear_part().corner(),
            )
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
        if let Some(limit) = safest_within
            && let Some(found) = Found::among(graph.safest(&goals, self.within_its_kind(limit))?)
        {
            return Ok(found);
        }
        // A way that is too long is still worth showing, but any of many could be the shortest that strikes.
        let limit = self
            .pass
            .map_or(u32::MAX, |_| self.within_its_kind(u32::MAX));
        let outcome = graph.search(&goals, &[true], Caution::None, limit)?;
        let proven = !graph.cut_short;
        if let Some(cheapest) = graph.walk_to(&goals.nodes[0])?
            && let Some(found) = Found::among(graph.safest_as_cheap(cheapest, &goals))
        {
            return Ok(found);
        }
        if self.pass.is_some() {
            return Ok(Found::no_way(DeadEnd::NoStrike));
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

    /// A refused step is why there is no route, unless the walls are too close for the mover in any case.
    fn is_to_blame(&self, refused: Refused, to: Square) -> Budgeted<bool> {
        let mover = self.combatant;
        let fits_anywhere = mover.narrowest == 1 || mover.passes_walls();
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
