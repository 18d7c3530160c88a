//! The positions that a creature can move to and attack from.

use super::graph::RouteGraph;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Budgeted, BudgetedSearch};
use crate::referee::scene::{Engagement, Inquiry, Tracing};
use crate::rules::roll::ranged;
use crate::rules::{Combatant, Cover, Gait, Position, Silhouette, Weapon, Wheel};

/// The squares near the target are tried one by one if there are no more than this many for each place that is wanted.
const TRIES_FOR_A_PLACE: usize = 8;

/// An attack to be tried from many positions.
pub(in crate::referee) struct Aim<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    pub to: Silhouette,
    pub wheel: Option<Wheel>,
    /// In order of preference.
    pub weapons: Vec<Weapon>,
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
                && inquiry.cover(shooter, &self.to, Tracing::Shot)?.0 != Cover::None,
            into_melee: friend
                .and_then(|friend| {
                    ranged::melee_penalty(inquiry.rules, shooter.combatant, self.to.size, friend)
                })
                .is_some(),
        })
    }

    pub fn weapon_from(&self, position: Position) -> Budgeted<Option<&Weapon>> {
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

    /// Up to `most` nodes where the mover may stop and strike, among them all that it can get to within `limit` squares
    /// or else the nearest; and whether that is all.
    pub(super) fn stands(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
        most: usize,
    ) -> Budgeted<(Vec<u32>, bool)> {
        let mover = graph.mover.combatant;
        let whole = Area::footprint(mover.position.at, mover.width);
        let range = whole.widened(limit.min(MAP_SIDE as u32) as i32);
        if let Some(near) = self.near().map(|near| near.common(range))
            && near.count() * graph.mover.sky.layers.len() <= TRIES_FOR_A_PLACE * most
        {
            if near.is_empty() {
                return Ok((Vec::new(), true));
            }
            let nodes = graph.nodes_over(near)?.into_iter();
            let found = nodes.all_where(|&node| self.serves(mover, graph.position(node)))?;
            if found.len() <= most {
                return Ok((found, true));
            }
        }
        let mut found = Vec::new();
        for vantage in self.vantages(graph, limit)? {
            let (position, _) = vantage?;
            if found.len() == most {
                return Ok((found, false));
            }
            found.extend(graph.node_of(position)?);
        }
        Ok((found, true))
    }

    /// Whether `mover`, which carries the attacker or is it, may stop here and strike.
    fn serves(&self, mover: &Combatant, position: Position) -> Budgeted<bool> {
        if self.weapon_from(position)?.is_none() {
            return Ok(false);
        }
        Ok(position == mover.position || self.inquiry.may_stop(mover.at(position), Gait::Walk))
    }

    /// The positions within `limit` squares where the mover may stop and strike, and their costs, cheapest first.
    pub fn vantages<'g>(
        &self,
        graph: &mut RouteGraph<'g>,
        limit: u32,
    ) -> Budgeted<impl Iterator<Item = Budgeted<(Position, u32)>> + use<'_, 'g>> {
        let mut reached = graph.flood(graph.mover.allowed(limit), None)?;
        if let Some(near) = self.near() {
            reached.retain(|(position, _)| position.block.area.overlaps(near));
        }
        reached
            .sort_by_key(|&(position, cost)| (cost, position.at.y, position.at.x, position.feet));
        let mover = graph.mover.combatant;
        Ok(reached.into_iter().filter_map(move |it| {
            self.serves(mover, it.0)
                .map(|serves| serves.then_some(it))
                .transpose()
        }))
    }
}
