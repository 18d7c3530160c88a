//! Everywhere that a creature can get to.

use std::collections::BTreeMap;

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::pace::Rank;
use super::walk::Walk;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Budgeted};
use crate::rules::movement::gait;
use crate::rules::{Gait, Position};
use crate::units::Length;

/// The squares that it costs to get to each place, by row and column.
pub(in crate::referee) type Costs = BTreeMap<(i32, i32), u32>;

/// The places where a move may end, but for its start.
#[derive(Default)]
pub(in crate::referee) struct RestingPlaces {
    pub all: Costs,
    /// By ways that provoke no one.
    pub safe: Costs,
    /// False if there may be more.
    pub proven: bool,
}

impl RouteGraph<'_> {
    /// Every position that the mover can get to within `limit` squares, with its least cost. It may not be able to
    /// stop in all of them.
    pub fn flood(&mut self, limit: u32) -> Budgeted<Vec<(Position, u32)>> {
        let reached = self.reached(&Goals::default(), Caution::None, limit)?;
        let priced = |(node, rank): (u32, Rank)| (self.position(node), rank.cost);
        Ok(reached.into_iter().map(priced).collect())
    }

    /// Those of them that are at the height at which it is to end.
    pub fn flood_to_rest(&mut self, limit: u32) -> Budgeted<Vec<(Position, u32)>> {
        let reached = self.reached_at_rest(Caution::None, limit)?;
        let priced = |(node, rank): (u32, Rank)| (self.position(node), rank.cost);
        Ok(reached.into_iter().map(priced).collect())
    }

    pub(super) fn reached(
        &mut self,
        goals: &Goals,
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Vec<(u32, Rank)>> {
        self.search(goals, &[], caution, limit)?;
        let mut reached = Vec::new();
        for node in 0..self.nodes.len() as u32 {
            reached.extend(self.rank_of(node).map(|rank| (node, rank)));
        }
        Ok(reached)
    }

    fn reached_at_rest(&mut self, caution: Caution<'_>, limit: u32) -> Budgeted<Vec<(u32, Rank)>> {
        let mut reached = self.reached(&Goals::at_rest(&self.mover), caution, limit)?;
        reached.retain(|&(node, _)| self.mover.sky.is_rest(self.position(node)));
        Ok(reached)
    }

    /// The positions with a square in `area` that the mover can get to within `limit` squares.
    pub(super) fn reachable_over(&mut self, area: Area, limit: u32) -> Budgeted<Vec<Position>> {
        let nodes = self.nodes_over(area, &self.mover.sky.all())?;
        let goals = self.goals(nodes.iter().map(|&node| vec![node]).collect(), 0)?;
        let outcome = self.search(&goals, &vec![true; nodes.len()], Caution::None, limit)?;
        let mut positions = Vec::new();
        for (node, trail) in nodes.into_iter().zip(outcome.trails) {
            if trail.is_some() {
                positions.push(self.position(node));
            }
        }
        Ok(positions)
    }

    fn costs(&mut self, caution: Caution<'_>, limit: u32) -> Budgeted<Costs> {
        let mut places = Vec::new();
        for (node, rank) in self.reached_at_rest(caution, limit)? {
            let end = self.position(node);
            let has_moved = end.at != self.mover.combatant.position.at;
            if has_moved && self.mover.may_stop(end) && !self.mover.misses_its_height(end) {
                places.push(((end.at.y, end.at.x), rank));
            }
        }
        places.sort_unstable();
        places.dedup_by_key(|&mut (place, _)| place);
        let mover = &self.mover;
        let pace = mover.pace();
        if let Some(moves) = mover.most_moves() {
            places.retain(|&(_, rank)| {
                let most = mover.speed_for(pace, rank) * moves;
                Length::squares(pace.squares(rank) as i32) <= most
            });
        }
        let priced = |(place, rank)| (place, pace.squares(rank));
        Ok(places.into_iter().map(priced).collect())
    }
}

impl Mover<'_> {
    /// Those that cost no more than `limit`.
    pub fn resting_places(&self, limit: u32) -> Budgeted<RestingPlaces> {
        let limit = self.within_its_kind(self.allowed(limit));
        if gait::is_one_square(self.combatant, self.gait) {
            return self.straight_ends(limit.min(1), limit);
        }
        if !gait::steers(self.gait) {
            return self.straight_ends(limit, limit);
        }
        let mut graph = RouteGraph::of(self.clone())?;
        Ok(RestingPlaces {
            all: graph.costs(Caution::None, limit)?,
            safe: graph.costs(Caution::Only(&[]), limit)?,
            proven: !graph.cut_short,
        })
    }

    /// For a move that does not steer, each square within so many `steps` is asked about in turn.
    fn straight_ends(&self, steps: u32, limit: u32) -> Budgeted<RestingPlaces> {
        let start = self.combatant.position.at;
        let near = Area::of(start).widened(steps.min(MAP_SIDE as u32) as i32);
        let diagonals = *self.inquiry.rules.distance.diagonals;
        let mut places = RestingPlaces {
            proven: true,
            ..RestingPlaces::default()
        };
        for at in near.common(self.inquiry.terrain.extent).squares() {
            if at == start || diagonals.half_squares(start.towards(at)) / 2 > limit {
                continue;
            }
            if self.gait == Gait::Run && self.is_walled_off(at) {
                continue;
            }
            let found = self.route(at, None)?;
            let Some(walk) = found.walk.filter(|_| found.dead_end.is_none()) else {
                continue;
            };
            if walk.cost <= limit && self.may_end(&walk) {
                places.all.insert((at.y, at.x), walk.cost);
                if walk.provokes.is_empty() {
                    places.safe.insert((at.y, at.x), walk.cost);
                }
            }
        }
        Ok(places)
    }

    fn may_end(&self, walk: &Walk) -> bool {
        let mover = self.combatant;
        let squares = walk.squares();
        let can_leap = self.leaps(&squares).iter().all(|leap| {
            self.inquiry
                .ask(|rules| leap.objection(rules, mover, &squares).is_none())
        });
        can_leap
            && self.is_at_rest(walk.end())
            && gait::too_long(self.inquiry.rules, mover, self.gait, self.travel(walk)).is_none()
            && self.may_stop(walk.end())
    }
}
