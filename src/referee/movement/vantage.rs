//! The positions that a creature can move to and attack from.

use super::RouteGraph;
use crate::grid::{Budgeted, BudgetedSearch};
use crate::referee::scene::{Combatant, Inquiry, Position};
use crate::rules::{Silhouette, Weapon, Wheel};

/// An attack to be tried from many positions.
pub(in crate::referee) struct Aim<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    pub to: Silhouette,
    pub wheel: Option<Wheel>,
    /// In order of preference.
    pub weapons: Vec<Weapon>,
}

impl Aim<'_> {
    pub fn weapon_from(&self, position: Position) -> Budgeted<Option<&Weapon>> {
        let attacker = self.attacker.at(position);
        self.weapons.iter().first_where(|weapon| self.inquiry.can_strike(attacker, weapon, &self.to, self.wheel))
    }

    /// The positions within `limit` squares where the mover may stop and strike, and their costs, cheapest first.
    pub fn vantages(
        &self,
        graph: &mut RouteGraph<'_>,
        limit: u32,
    ) -> Budgeted<impl Iterator<Item = Budgeted<(Position, u32)>> + use<'_>> {
        let mut reached = graph.flood(limit, None)?;
        if self.weapons.iter().all(|weapon| !weapon.ranged) {
            let squares = self.weapons.iter().map(|weapon| self.inquiry.rules.squares_at_most(weapon.reach));
            let near = self.to.block.area.widened(squares.fold(self.attacker.range, i32::max));
            reached.retain(|(position, _)| position.block.area.overlaps(near));
        }
        reached.sort_by_key(|&(position, cost)| (cost, position.at.y, position.at.x));
        Ok(reached.into_iter().filter_map(|(position, cost)| {
            let can_rest = || cost == 0 || self.inquiry.cannot_rest(self.attacker.at(position)).is_none();
            self.weapon_from(position).map(|it| (it.is_some() && can_rest()).then_some((position, cost))).transpose()
        }))
    }
}
