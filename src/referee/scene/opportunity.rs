//! Whether a foe has an opening for an attack of opportunity.

use super::{Combatant, Inquiry, Placed};
use crate::grid::{Budgeted, BudgetedSearch};
use crate::rules::board::opportunity;

impl Inquiry<'_> {
    /// Whether `foe` would take an attack of opportunity on `creature`, given an opening.
    pub fn is_on_guard(&self, foe: &Combatant, creature: &Combatant) -> bool {
        foe.is_foe_of(creature)
            && foe.threatening().next().is_some()
            && self.ask(|rules| opportunity::excuse(rules, foe).is_none())
    }

    /// Whether `foe` threatens the creature with no cover in the way.
    pub fn has_opening(&self, foe: &Combatant, creature: Placed<'_>) -> Budgeted<bool> {
        let (foe, to) = (foe.placed(), creature.silhouette());
        foe.threatening().any_where(|weapon| {
            let Some(envelope) = self.in_reach(foe, weapon, &to, None)? else { return Ok(false) };
            let is_open = !opportunity::is_stopped_by(self.cover(foe, &to, Some(envelope))?.0);
            let waived = is_open && self.cover_waived(foe, &to, Some(envelope))?.is_some();
            self.credit_house_if(|| waived);
            Ok(is_open)
        })
    }
}
