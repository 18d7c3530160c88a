//! Who stands opposite whom.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Combatant, Inquiry, Placed};
use crate::grid::{Block, Budgeted, BudgetedSearch, Square, opposite_squares};
use crate::rules::Weapon;
use crate::rules::board::flanking::is_half_of_a_flank;

/// The ally that makes a flank, and the line between the two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flank {
    /// The ally's name.
    pub ally: String,
    /// A square of the attacker and one of the ally, whose centres the line joins.
    pub line: [Square; 2],
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn flanking_line(&self, a: Block, b: Block, target: Block) -> Budgeted<Option<[Square; 2]>> {
        self.budget.spend(2)?;
        let [a, b, target] = [a, b, target].map(|block| self.rules.as_measured(block));
        Ok(opposite_squares(a, b, target, &self.budget))
    }

    /// The allies of `attacker` that threaten the target well enough to flank it.
    pub fn flanking_allies(&self, attacker: &Combatant, target: Placed<'_>) -> Budgeted<Vec<&'a Combatant>> {
        let (to, allies) = (target.silhouette(), self.combatants.iter().filter(|it| it.is_ally_of(attacker)));
        allies.filter(|ally| ally.id != target.id).all_where(|ally| {
            Ok(self.threat_reach(ally.placed(), &to)?.is_some_and(|reach| is_half_of_a_flank(reach, &target)))
        })
    }

    /// The flank that the attacker has with one of `allies` when it makes this attack, if flanking is in play.
    pub fn flank(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        target: Placed<'_>,
        allies: &[&Combatant],
    ) -> Budgeted<Option<Flank>> {
        let to = target.silhouette();
        let own = self.hit(attacker, weapon, &to, None)?.filter(|_| weapon.threatens);
        let reach = own.max(self.threat_reach(attacker, &to)?);
        if !weapon.ranged && reach.is_some_and(|reach| is_half_of_a_flank(reach, &target)) {
            for ally in allies {
                if let Some(line) = self.flanking_line(attacker.block(), ally.position.block, to.block)? {
                    return Ok(Some(Flank { ally: ally.name().to_owned(), line }));
                }
            }
        }
        Ok(None)
    }
}
