//! The positions that a creature can move to and attack from.

use super::RouteGraph;
use crate::encounter::limits::MAP_SIDE;
use crate::grid::{Area, Budgeted, BudgetedSearch};
use crate::referee::scene::{Engagement, Inquiry, Tracing};
use crate::rules::roll::ranged;
use crate::rules::{Combatant, Cover, Position, Silhouette, Weapon, Wheel};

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
    pub fn near(&self) -> Option<Area> {
        let squares = self
            .weapons
            .iter()
            .map(|weapon| self.inquiry.rules.squares_at_most(weapon.reach));
        let near = self
            .to
            .block
            .area
            .widened(squares.fold(self.attacker.range, i32::max));
        self.weapons
            .iter()
            .all(|weapon| !weapon.ranged)
            .then_some(near)
    }

    /// Up to `most` nodes where the mover may stop and strike, among them all that it can get to within `limit` squares
    /// or else the nearest; and whether that is all.
    pub fn stands(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
        most: usize,
    ) -> Budgeted<(Vec<u32>, bool)> {
        let mover = graph.mover.combatant;
        let range = Area::footprint(mover.position.at, mover.width)
            .widened(limit.min(MAP_SIDE as u32) as i32);
        let layers = graph.mover.sky.layers.len();
        if let Some(near) = self
            .near()
            .map(|it| it.common(range))
            .filter(|it| it.count() * layers <= 8 * most)
        {
            let nodes = if near.is_empty() {
                Vec::new()
            } else {
                graph.nodes_over(near)?
            };
            let found = nodes
                .into_iter()
                .all_where(|&node| self.serves(mover, graph.nodes[node as usize].position))?;
            if found.len() <= most {
                return Ok((found, true));
            }
        }
        let found = self
            .vantages(graph, limit)?
            .take(most + 1)
            .collect::<Budgeted<Vec<_>>>()?;
        let nodes = found
            .iter()
            .take(most)
            .filter_map(|&(position, _)| graph.node_of(position).transpose());
        Ok((nodes.collect::<Budgeted<_>>()?, found.len() <= most))
    }

    /// Whether `mover`, which carries the attacker or is it, may stop here and strike.
    fn serves(&self, mover: &Combatant, position: Position) -> Budgeted<bool> {
        let can_rest =
            || position == mover.position || self.inquiry.cannot_rest(mover.at(position)).is_none();
        Ok(self.weapon_from(position)?.is_some() && can_rest())
    }

    /// The positions within `limit` squares where the mover may stop and strike, and their costs, cheapest first.
    pub fn vantages<'g>(
        &self,
        graph: &mut RouteGraph<'g>,
        limit: u32,
    ) -> Budgeted<impl Iterator<Item = Budgeted<(Position, u32)>> + use<'_, 'g>> {
        let mut reached = graph.flood(if graph.mover.is_held() { 0 } else { limit }, None)?;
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
