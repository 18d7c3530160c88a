//! Everywhere that a creature can get to.

use std::collections::BTreeMap;

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::walk::Walk;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Budgeted};
use crate::rules::Position;
use crate::rules::movement::gait;

/// A position, and its least cost in squares.
type Reached = (Position, u32);

impl RouteGraph<'_> {
    /// Every position that the mover can get to within `limit` squares, provoking only `allowed` if that is given. It
    /// may not be able to stop in all of them.
    pub fn flood(&mut self, limit: u32, allowed: Option<&[u32]>) -> Budgeted<Vec<Reached>> {
        let caution = allowed.map_or(Caution::None, Caution::Only);
        self.search(&Goals::default(), &[], caution, limit)?;
        let mut reached = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(cost) = self.progress.cost_to(index) {
                reached.push((node.position, cost));
            }
        }
        Ok(reached)
    }

    /// The positions with a square in `area` that the mover can get to within `limit` squares.
    pub(super) fn reachable_over(&mut self, area: Area, limit: u32) -> Budgeted<Vec<Position>> {
        let nodes = self.nodes_over(area)?;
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

    /// The least cost of each other place where the mover may stop, by row and column. A `safe` way provokes no one.
    pub fn resting_places(
        &mut self,
        limit: u32,
        safe: bool,
    ) -> Budgeted<BTreeMap<(i32, i32), u32>> {
        let limit = self.mover.within_its_kind(self.mover.allowed(limit));
        let reached = if gait::steers(self.mover.gait) {
            let mut reached = self.flood(limit, safe.then_some(&[]))?;
            reached.retain(|&(position, _)| self.mover.sky.is_rest(position));
            reached
        } else {
            self.mover.straight_ends(limit, safe)?
        };
        Ok(self.places_among(reached))
    }

    /// The same for one move of a mover whose speed may change on the way.
    pub fn resting_places_of_one_move(
        &mut self,
        safe: bool,
    ) -> Budgeted<BTreeMap<(i32, i32), u32>> {
        let mut reached = self.flood_one_move(safe)?;
        reached.retain(|&(position, _)| self.mover.sky.is_rest(position));
        Ok(self.places_among(reached))
    }

    fn places_among(&self, reached: Vec<Reached>) -> BTreeMap<(i32, i32), u32> {
        let mut places = Vec::new();
        for (position, cost) in reached {
            if self.mover.may_end_in(position, cost) {
                places.push(((position.at.y, position.at.x), cost));
            }
        }
        places.sort_unstable();
        places.dedup_by_key(|&mut (place, _)| place);
        places.into_iter().collect()
    }
}

impl Mover<'_> {
    fn straight_ends(&self, limit: u32, safe: bool) -> Budgeted<Vec<Reached>> {
        let near = Area::of(self.combatant.position.at).widened(limit.min(MAP_SIDE as u32) as i32);
        let mut reached = Vec::new();
        for at in near.common(self.inquiry.terrain.extent).squares() {
            let found = self.route(at, None)?;
            let Some(walk) = &found.walk else {
                continue;
            };
            let arrives = found.dead_end.is_none() && walk.cost <= limit && self.can_leap(walk);
            if arrives && (!safe || walk.provokes.is_empty()) {
                reached.push((walk.end(), walk.cost));
            }
        }
        Ok(reached)
    }

    fn can_leap(&self, walk: &Walk) -> bool {
        let squares = walk.squares();
        self.leaps(&squares).iter().all(|leap| {
            self.inquiry
                .ask(|rules| leap.objection(rules, self.combatant, &squares).is_none())
        })
    }

    fn may_end_in(&self, end: Position, cost: u32) -> bool {
        let mover = self.combatant;
        let steps = mover.position.at.steps_to(end.at) as usize;
        steps > 0
            && gait::too_long(self.inquiry.rules, mover, self.gait, steps, cost).is_none()
            && self.may_stop(end)
    }
}
