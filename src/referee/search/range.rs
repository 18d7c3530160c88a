//! Everywhere that a creature can get to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::pace::Rank;
use super::walk::Walk;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Block, Budgeted, Offset};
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
    /// Whether the mover can get at any cost to a position that has `arrived`. It tries the way to `mark` first.
    pub fn leads_to(
        &mut self,
        mark: Block,
        arrived: impl Fn(Position) -> Budgeted<bool>,
    ) -> Budgeted<bool> {
        let mut waiting = BinaryHeap::from_iter(self.start.map(|it| (Reverse(0), it as usize)));
        let mut is_seen = Vec::new();
        while let Some((_, from)) = waiting.pop() {
            if arrived(self.nodes[from].position)? {
                return Ok(true);
            }
            for to in self.neighbours(from)? {
                is_seen.resize(self.nodes.len(), false);
                if !is_seen[to] && self.mover.step(&self.nodes[from], &self.nodes[to]).is_ok() {
                    is_seen[to] = true;
                    let away = Offset::between(self.nodes[to].position.block, mark);
                    waiting.push((Reverse(away.longest + away.middle), to));
                }
            }
        }
        Ok(false)
    }

    /// Every position at the height at which it is to end that the mover can get to within `limit` squares, with its
    /// least cost. It may not be able to stop in all of them.
    pub fn flood_to_rest(&mut self, limit: u32) -> Budgeted<Vec<(Position, u32)>> {
        self.search(&Goals::at_rest(&self.mover), &[], Caution::None, limit)?;
        let priced = |(node, rank): (u32, Rank)| (self.position(node), rank.cost);
        Ok(self.reached_at_rest().map(priced).collect())
    }

    /// Every node within `limit` squares.
    pub(super) fn flood(&mut self, limit: u32) -> Budgeted<Vec<(u32, Rank)>> {
        self.search(&Goals::default(), &[], Caution::None, limit)?;
        Ok(self.reached(|_| true).collect())
    }

    /// By the last search.
    fn reached(&self, keep: impl Fn(Position) -> bool) -> impl Iterator<Item = (u32, Rank)> {
        let nodes = (0..self.nodes.len() as u32).filter(move |&node| keep(self.position(node)));
        nodes.filter_map(|node| Some((node, self.rank_of(&[node])?)))
    }

    fn reached_at_rest(&self) -> impl Iterator<Item = (u32, Rank)> {
        self.reached(|position| self.mover.sky.is_rest(position))
    }

    /// The positions with a square in `area` that the mover can get to within `limit` squares.
    pub(super) fn reachable_over(&mut self, area: Area, limit: u32) -> Budgeted<Vec<Position>> {
        let mut nodes = self.nodes_over(area, &self.mover.sky.all())?;
        let goals = self.goals(nodes.iter().map(|&node| vec![node]).collect(), 0)?;
        self.search(&goals, &vec![true; nodes.len()], Caution::None, limit)?;
        nodes.retain(|&node| self.rank_of(&[node]).is_some());
        Ok(nodes.into_iter().map(|node| self.position(node)).collect())
    }

    /// Those of the places that the last search came to.
    fn costs(&self) -> Costs {
        let mut places = Vec::new();
        for (node, rank) in self.reached_at_rest() {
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
        places.into_iter().map(priced).collect()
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
        let mut graph = self.graph()?;
        let goals = Goals::at_rest(self);
        graph.search(&goals, &[], Caution::Only(&[]), limit)?;
        let safe = graph.costs();
        let cautious = std::mem::take(&mut graph.progress);
        graph.search_from(Some(cautious), &goals, &[], Caution::None, limit)?;
        Ok(RestingPlaces {
            all: graph.costs(),
            safe,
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
        let mut graph = self.graph()?;
        for at in near.common(self.inquiry.terrain.extent).squares() {
            if at == start || diagonals.half_squares(start.towards(at)) / 2 > limit {
                continue;
            }
            let found = match self.gait {
                Gait::Run if !self.is_on_the_map(at) || self.is_walled_off(at) => continue,
                Gait::Run => graph.run_to(at)?,
                _ => self.route(at, None)?,
            };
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
