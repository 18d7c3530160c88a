//! Who gets an attack of opportunity for a step.

use super::mover::{Mover, Node};
use crate::grid::{Budgeted, BudgetedSearch};
use crate::rules::threat::opportunity::{entering_provokes, leaving_provokes_from};
use crate::rules::{Gait, Position};

impl Mover<'_> {
    /// The foes that could strike the mover as it leaves this position, in order.
    pub(super) fn watchers(&self, position: Position) -> Budgeted<Vec<u32>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let foes = inquiry.in_range_of(position.block.area, |foe| inquiry.is_on_guard(foe, mover));
        inquiry.budget.spend(12 * foes.len())?;
        foes.iter()
            .map(|foe| foe.id)
            .all_where(|&id| inquiry.has_opening(inquiry.by_id(id), mover.at(position), true))
    }

    /// The foes that a step provokes, in order, or that a tumble must get past, given the watchers of the position that it leaves.
    #[inline]
    pub(super) fn provoked(
        &self,
        from: &Node,
        to: &Node,
        watchers: &[u32],
        first: bool,
    ) -> Budgeted<Vec<u32>> {
        if watchers.is_empty() && !to.shared {
            Ok(Vec::new())
        } else {
            self.provoked_among_others(from.position, to.position, watchers, first)
        }
    }

    fn provoked_among_others(
        &self,
        from: Position,
        to: Position,
        watchers: &[u32],
        first: bool,
    ) -> Budgeted<Vec<u32>> {
        let inquiry = self.inquiry;
        let mover = self.combatant.at(to);
        inquiry.budget.spend(4 * size_of_val(watchers))?;
        let provokes = |&id: &u32| leaving_provokes_from(inquiry.by_id(id), self.gait, first);
        let mut foes: Vec<u32> = watchers.iter().copied().filter(provokes).collect();
        if entering_provokes(self.gait, first) {
            for foe in inquiry
                .sharing(mover.combatant, to.block)
                .filter(|foe| !foe.position.block.overlaps(from.block))
            {
                let is_tumbled_through =
                    self.gait == Gait::Tumble && inquiry.bars(mover.combatant, foe);
                if is_tumbled_through
                    || (mover.combatant.is_slight() || inquiry.closes_in(mover, foe.placed()))
                        && inquiry.is_on_guard(foe, mover.combatant)
                        && (watchers.contains(&foe.id) || inquiry.has_opening(foe, mover, true)?)
                {
                    foes.push(foe.id);
                }
            }
            foes.sort_unstable();
            foes.dedup();
        }
        Ok(foes)
    }
}
