//! The positions that a creature can move to and attack from.

use std::collections::HashSet;

use super::caution::Caution;
use super::graph::RouteGraph;
use super::mover::Mover;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Budgeted, BudgetedSearch, Square, Viewpoint};
use crate::referee::scene::{Engagement, Inquiry, Tracing};
use crate::rules::creature::height;
use crate::rules::roll::ranged;
use crate::rules::{Combatant, Cover, Gait, Position, Silhouette, Weapon, Wheel};

/// The squares near the target are tried one by one if there are no more than this many for each place that is wanted.
const TRIES_FOR_A_PLACE: usize = 8;
/// The nearest of more places than this is found sooner by going out from the mover.
const MOST_NEAR: usize = 1_000;
/// The squares that such a search goes at first.
const FIRST_STAGE: u32 = 3;

/// An attack to be tried from many positions.
pub(in crate::referee) struct Aim<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    pub to: Silhouette,
    pub wheel: Option<Wheel>,
    /// In order of preference.
    pub weapons: Vec<Weapon>,
}

/// A node where the mover may stop, and the attack that it can make from there.
#[derive(Clone, Copy)]
pub(in crate::referee) struct Stand {
    pub node: u32,
    pub weapon: Weapon,
}

/// What is against a shot from one position.
#[derive(Clone, Copy)]
pub(in crate::referee) struct ShotHindrances {
    pub cover: bool,
    pub into_melee: bool,
}

impl ShotHindrances {
    pub fn count(self) -> u8 {
        u8::from(self.cover) + u8::from(self.into_melee)
    }
}

impl Aim<'_> {
    pub fn shot_hindrances(
        &self,
        position: Position,
        target: &Combatant,
        melee: Option<&Engagement>,
    ) -> Budgeted<ShotHindrances> {
        let inquiry = self.inquiry;
        let shooter = self.attacker.at(position);
        let friend = inquiry.shoots_into(shooter, target, melee)?;
        Ok(ShotHindrances {
            cover: !shooter.combatant.status.abilities.ignores_cover
                && inquiry.cover(shooter, &self.to, Tracing::RoughShot)?.0 != Cover::None,
            into_melee: friend
                .and_then(|friend| {
                    ranged::melee_penalty(inquiry.rules, shooter.combatant, self.to.size, friend)
                })
                .is_some(),
        })
    }

    pub fn weapon_from(&self, position: Position) -> Budgeted<Option<&Weapon>> {
        if self.attacker.takes_along(&self.to) && position != self.attacker.position {
            return Ok(None);
        }
        let attacker = self.attacker.at(position);
        self.weapons.iter().first_where(|weapon| {
            self.inquiry
                .can_strike(attacker, weapon, &self.to, self.wheel)
        })
    }

    /// The squares of which it must have one to strike, unless it shoots.
    pub(super) fn near(&self) -> Option<Area> {
        let mut squares = self.attacker.range;
        for weapon in &self.weapons {
            if weapon.ranged {
                return None;
            }
            squares = squares.max(self.inquiry.rules.squares_at_most(weapon.reach));
        }
        Some(self.to.block.area.widened(squares))
    }

    /// Areas that hold a square of each position within `limit` squares from which it can strike.
    fn grounds(&self, mover: &Combatant, limit: u32) -> Budgeted<Vec<Area>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let steps = limit.min(MAP_SIDE as u32) as i32;
        let range = mover
            .position
            .footprint()
            .widened(steps)
            .common(terrain.extent);
        let mut grounds = match self.near() {
            Some(near) => vec![near.common(range)],
            None => {
                Viewpoint::new(self.to.block.area, range, &terrain.walls, budget).unhidden(range)?
            }
        };
        grounds.retain(|area| !area.is_empty());
        Ok(grounds)
    }

    /// Those of a mover's sky from which it might strike.
    fn layers(&self, mover: &Mover<'_>) -> Vec<usize> {
        if self.near().is_none() {
            return mover.sky.all();
        }
        let widths = mover.combatant.width + self.to.block.cubes;
        let most = height::out_of_reach_above(self.inquiry.rules, widths, self.attacker.range);
        mover.sky.within(most, self.to.feet)
    }

    /// The nodes where the mover may stop and strike, among them all that are within `limit` squares. `None` if there
    /// are too many to try for `most` places.
    fn all_stands(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
        most: usize,
    ) -> Budgeted<Option<Vec<Stand>>> {
        let mover = graph.mover.combatant;
        let grounds = self.grounds(mover, limit)?;
        let layers = self.layers(&graph.mover);
        let squares: usize = grounds.iter().map(|area| area.count()).sum();
        if squares * layers.len() > TRIES_FOR_A_PLACE * most {
            return Ok(None);
        }
        let mut nodes = Vec::new();
        for area in grounds {
            nodes.extend(graph.nodes_over(area, &layers)?);
        }
        nodes.sort_unstable();
        nodes.dedup();
        let mut stands = Vec::new();
        for node in nodes {
            stands.extend(self.stand(graph, node)?);
        }
        Ok(Some(stands))
    }

    /// The nodes of up to `most` squares where the mover may stop and strike, among them all that it can get to within
    /// `limit` or else the nearest; and whether that is all.
    pub(super) fn stands(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
        most: usize,
    ) -> Budgeted<(Vec<Stand>, bool)> {
        if let Some(found) = self.all_stands(graph, limit, most)? {
            let squares: HashSet<Square> =
                found.iter().map(|it| graph.position(it.node).at).collect();
            if squares.len() <= most {
                return Ok((found, true));
            }
        }
        let mut found = Vec::new();
        let are_all = self.each_vantage(graph, limit, |stand, _, _| {
            found.push(stand);
            Ok(found.len() <= most)
        })?;
        found.truncate(most);
        Ok((found, are_all))
    }

    /// If the mover, which carries the attacker or is it, may stop here and strike.
    fn stand(&self, graph: &RouteGraph<'_>, node: u32) -> Budgeted<Option<Stand>> {
        let mover = graph.mover.combatant;
        let position = graph.position(node);
        let Some(&weapon) = self.weapon_from(position)? else {
            return Ok(None);
        };
        let may_stop =
            position == mover.position || self.inquiry.may_stop(mover.at(position), Gait::Walk);
        Ok(may_stop.then_some(Stand { node, weapon }))
    }

    /// The cheapest position within `limit` squares where the mover may stop and strike, and its cost.
    pub fn nearest(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
    ) -> Budgeted<Option<(Position, u32)>> {
        let mut stands = None;
        if self.near().is_some() {
            stands = self.all_stands(graph, limit, MOST_NEAR)?;
        }
        let Some(stands) = stands else {
            let mut nearest = None;
            self.each_vantage(graph, limit, |_, position, cost| {
                nearest = Some((position, cost));
                Ok(false)
            })?;
            return Ok(nearest);
        };
        if stands.is_empty() {
            return Ok(None);
        }
        let goals = graph.goals(vec![stands.iter().map(|it| it.node).collect()], 0)?;
        graph.search(&goals, &[true], Caution::None, graph.mover.allowed(limit))?;
        let priced = |&node: &u32| Some((graph.position(node), graph.rank_of(&[node])?.cost));
        let reached = goals.nodes[0].iter().filter_map(priced);
        Ok(reached.min_by_key(|&(position, cost)| order(position, cost)))
    }

    /// Shows `visit` each node within `limit` where the mover may stop and strike, with its position and cost, cheapest
    /// first and for as long as that returns true. Returns whether it was shown them all.
    pub fn each_vantage(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
        mut visit: impl FnMut(Stand, Position, u32) -> Budgeted<bool>,
    ) -> Budgeted<bool> {
        let limit = graph.mover.allowed(limit);
        let near = self.near();
        let mut least = 0;
        let mut farthest = FIRST_STAGE * graph.mover.pace().least_of_a_square();
        // The first few are often enough, so the search widens in stages.
        loop {
            farthest = farthest.min(limit);
            let mut reached = graph.flood(farthest)?;
            reached.retain(|&(node, rank)| {
                rank.cost >= least
                    && near.is_none_or(|near| graph.position(node).block.area.overlaps(near))
            });
            reached.sort_by_key(|&(node, rank)| order(graph.position(node), rank.cost));
            for (node, rank) in reached {
                let position = graph.position(node);
                if let Some(stand) = self.stand(graph, node)?
                    && !visit(stand, position, rank.cost)?
                {
                    return Ok(false);
                }
            }
            if farthest == limit || !graph.progress.search.is_cut_off() {
                return Ok(true);
            }
            least = farthest + 1;
            farthest = farthest.saturating_mul(2);
        }
    }
}

/// The cheapest first, and then row by row.
fn order(position: Position, cost: u32) -> impl Ord {
    (cost, position.at.y, position.at.x, position.feet)
}
