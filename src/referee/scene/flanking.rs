//! Who stands opposite whom.

use schemars::JsonSchema;
use serde::Serialize;

use super::Inquiry;
use crate::grid::{Block, Budgeted, Square, opposite_squares};
use crate::rules::threat::flanking::{self, is_half_of_a_flank};
use crate::rules::{Combatant, Placed, Weapon};
use crate::units::Length;

/// The ally that makes a flank, and the line between the two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flank {
    /// The ally's name.
    pub ally: String,
    /// A square of the attacker and one of the ally, whose centres the line joins.
    pub line: [Square; 2],
}

/// A flank, and how it comes about.
pub(in crate::referee) struct Flanking {
    pub flank: Flank,
    /// If not, it is by weight of numbers.
    pub opposite: bool,
    pub as_team: bool,
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn flanking_line(
        &self,
        a: Block,
        b: Block,
        target: Block,
    ) -> Budgeted<Option<[Square; 2]>> {
        self.budget.spend(2)?;
        let [a, b, target] = [a, b, target].map(|block| self.rules.as_measured(block));
        Ok(opposite_squares(a, b, target, &self.budget))
    }

    /// The allies of `attacker` that threaten the target, each with its reach. Those that make a team with it come first.
    pub fn allies_threatening(
        &self,
        attacker: &Combatant,
        target: Placed<'_>,
    ) -> Budgeted<Vec<(&'a Combatant, Length)>> {
        let to = target.silhouette();
        let mut allies = Vec::new();
        for ally in self.in_range_of(to.block.area, |it| {
            it.is_ally_of(attacker) && it.group != target.combatant.group
        }) {
            allies.extend(
                self.threat_reach(ally.placed(), &to)?
                    .map(|reach| (ally, reach)),
            );
        }
        allies.sort_by_key(|(ally, _)| !flanking::is_a_team(attacker, ally));
        Ok(allies)
    }

    /// The flank that the attacker has with `allies` when it makes this attack, if flanking is in play. The attack need
    /// not be one that threatens.
    pub fn flank(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        target: Placed<'_>,
        allies: &[(&Combatant, Length)],
    ) -> Budgeted<Option<Flanking>> {
        let to = target.silhouette();
        let reach = self
            .hit(attacker, weapon, &to, None)?
            .max(self.threat_reach(attacker, &to)?);
        if weapon.ranged || !reach.is_some_and(|reach| is_half_of_a_flank(reach, target.combatant))
        {
            return Ok(None);
        }
        let with = |ally: &Combatant, line, opposite| {
            let as_team = opposite && flanking::is_a_team(attacker.combatant, ally);
            Flanking {
                flank: Flank {
                    ally: ally.name().to_owned(),
                    line,
                },
                opposite,
                as_team,
            }
        };
        for (ally, _) in allies
            .iter()
            .filter(|&&(_, reach)| is_half_of_a_flank(reach, target.combatant))
        {
            if let Some(line) =
                self.flanking_line(attacker.block(), ally.position.block, to.block)?
            {
                return Ok(Some(with(ally, line, true)));
            }
        }
        let gang = allies
            .first()
            .filter(|_| flanking::gangs_up(attacker.combatant, allies.len()));
        Ok(gang.map(|(ally, _)| {
            with(
                ally,
                [attacker.block().area.corner(), ally.area().corner()],
                false,
            )
        }))
    }
}
