//! How a search treats attacks of opportunity.

use super::graph::RouteGraph;
use super::work;
use crate::grid::Budgeted;

/// What a wary search adds to a step for each foe that it comes under, and for them all.
const TOLL_PER_FOE: u32 = 12;
const MOST_TOLL: u32 = 48;

#[derive(Clone, Copy)]
pub(super) enum Caution<'a> {
    None,
    /// Coming under a new foe's threat costs extra. The result is a good guess at the safest route.
    Wary,
    /// No foe may be provoked but these, which are in order.
    Only(&'a [u32]),
}

impl Caution<'_> {
    pub fn rules_out(self, provoked: &[u32]) -> bool {
        let Self::Only(allowed) = self else {
            return false;
        };
        provoked
            .iter()
            .any(|foe| allowed.binary_search(foe).is_err())
    }
}

impl RouteGraph<'_> {
    /// The foes that a step provokes, if `caution` rules it out for that.
    pub(super) fn shuns(
        &mut self,
        caution: Caution<'_>,
        from: usize,
        to: usize,
        first: bool,
    ) -> Budgeted<Option<Vec<u32>>> {
        if !matches!(caution, Caution::Only(_)) {
            return Ok(None);
        }
        let provoked = self.provoked(from, to, first)?;
        Ok(caution.rules_out(&provoked).then_some(provoked))
    }

    /// What a wary search adds to the cost of a step.
    pub(super) fn toll(&mut self, from: usize, to: usize) -> Budgeted<u32> {
        let before = self.watchers(from)?;
        let after = self.watchers(to)?;
        self.mover
            .inquiry
            .budget
            .spend(work::LOOKUP * (1 + after.len()))?;
        let mut toll = 0;
        for watcher in after.iter() {
            if before
                .binary_search_by_key(&watcher.foe, |it| it.foe)
                .is_err()
            {
                toll += TOLL_PER_FOE;
            }
        }
        Ok(toll.min(MOST_TOLL))
    }
}
