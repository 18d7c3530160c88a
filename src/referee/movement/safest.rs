//! The routes that provoke the fewest foes, and then cost least.
//!
//! A foe is provoked once for a whole move, so what a step risks depends on the route so far, and no single search
//! gives the answer. Instead we search with a set of foes that may be provoked, smallest sets first. Where such a
//! search is stopped, the foes that stopped it suggest the next sets. The best route's set is always come to in this
//! way, which is best-first branch and bound. The sets can be very many, so the work is bounded and the result says
//! whether it was proven.

use std::collections::BTreeSet;

use super::graph::{Caution, Goals, RouteGraph};
use super::path::Walk;
use crate::grid::Budgeted;
use crate::rules::board::opportunity::leaving_provokes;

/// The steps of work before the search gives up on a proof: about a second.
const MOST_WORK: i64 = 300_000_000;
const WORK_OF_A_SET: usize = 5_000;

/// The routes to one goal.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Choice {
    /// What the cheapest costs, in squares.
    pub cheapest: u32,
    pub safest: Walk,
}

impl RouteGraph<'_> {
    pub(super) fn walk(&self, trail: &[u32]) -> Budgeted<Walk> {
        self.mover.price(trail.iter().map(|&node| self.nodes[node as usize]).collect())
    }

    /// For each goal within `limit` squares, its routes; and whether the safest are proven to be.
    pub fn safest(&mut self, goals: &Goals, limit: u32) -> Budgeted<(Vec<Option<Choice>>, bool)> {
        let cheapest = self.run(goals, &vec![true; goals.nodes.len()], Caution::None, limit)?.trails;
        let choice = |trail: Vec<u32>| self.walk(&trail).map(|walk| Choice { cheapest: walk.cost, safest: walk });
        let mut choices =
            cheapest.into_iter().map(|trail| trail.map(choice).transpose()).collect::<Budgeted<Vec<_>>>()?;
        let inquiry = self.mover.inquiry;
        let proven = inquiry.budget.attempt(MOST_WORK, || self.improve(&mut choices, goals, limit)).is_some();
        Ok((choices, proven && !self.cut_short))
    }

    /// Puts safer routes in `choices` until there are none, or the limit of work is reached.
    fn improve(&mut self, choices: &mut [Option<Choice>], goals: &Goals, limit: u32) -> Budgeted<()> {
        let (Some(start), budget) = (self.start, &self.mover.inquiry.budget) else { return Ok(()) };
        let unavoidable =
            if leaving_provokes(self.mover.gait, true) { self.watchers(start as usize)?.to_vec() } else { Vec::new() };
        let wanted = improvable(choices, unavoidable.len());
        if wanted.contains(&true) {
            // A wary route's tolls are not feet, so the limit is applied to it afterwards.
            let guesses = self.run(goals, &wanted, Caution::Wary, limit.saturating_mul(8))?.trails;
            self.keep_better(choices, guesses, limit, false)?;
        }

        let mut waiting = BTreeSet::from([(unavoidable.len(), unavoidable)]);
        while let Some((size, allowed)) = waiting.pop_first() {
            let mut wanted = improvable(choices, size);
            if !wanted.contains(&true) {
                break;
            }
            budget.spend(WORK_OF_A_SET + 4 * wanted.len())?;
            let mut stoppers = self.sealed(goals, &wanted, &allowed)?;
            if stoppers.is_none() {
                let outcome = self.run(goals, &wanted, Caution::Only(&allowed), limit)?;
                outcome.trails.iter().zip(&mut wanted).for_each(|(trail, wanted)| *wanted &= trail.is_none());
                self.keep_better(choices, outcome.trails, limit, true)?;
                stoppers = self.sealed(goals, &wanted, &allowed)?.or(Some(outcome.shunned));
            }
            for foes in stoppers.into_iter().flatten().collect::<BTreeSet<_>>() {
                let mut next = [&foes[..], &allowed].concat();
                budget.spend(4 * (size_of_val(&next[..]) + 2 * size_of_val(&next)))?;
                next.sort_unstable();
                next.dedup();
                waiting.insert((next.len(), next));
            }
        }
        Ok(())
    }

    /// `exact` routes also win a tie with a guess, since they are the straighter.
    fn keep_better(
        &mut self,
        choices: &mut [Option<Choice>],
        trails: Vec<Option<Vec<u32>>>,
        limit: u32,
        exact: bool,
    ) -> Budgeted<()> {
        for (choice, trail) in choices.iter_mut().zip(trails).filter_map(|(choice, trail)| choice.as_mut().zip(trail)) {
            let walk = self.walk(&trail)?;
            let (new, old) = (walk.risk(), choice.safest.risk());
            if walk.cost <= limit && (new < old || (exact && new == old)) {
                choice.safest = walk;
            }
        }
        Ok(())
    }

    /// If a short look backwards from the wanted goals shows that every way in provokes someone who is not `allowed`:
    /// the foes that each way in provokes. These are far fewer than the foes met by searching the whole map forwards.
    fn sealed(&mut self, goals: &Goals, wanted: &[bool], allowed: &[u32]) -> Budgeted<Option<Vec<Vec<u32>>>> {
        const LOOK: usize = 400;
        let nodes = goals.nodes.iter().zip(wanted).filter(|&(_, &wanted)| wanted).flat_map(|(nodes, _)| nodes);
        let mut stoppers = Vec::new();
        let is_sealed = self.is_pocket(nodes.copied().collect(), LOOK, |graph, from, to| {
            Ok(graph.mover.step(&graph.nodes[from], &graph.nodes[to]).is_ok() && {
                let provoked = graph.provoked(from, to, Some(from as u32) == graph.start)?;
                let passes = provoked.iter().all(|foe| allowed.binary_search(foe).is_ok());
                stoppers.extend((!passes).then_some(provoked));
                passes
            })
        })?;
        Ok(is_sealed.then_some(stoppers))
    }
}

/// The goals to which a route that provokes `size` foes could be better than the best so far.
fn improvable(choices: &[Option<Choice>], size: usize) -> Vec<bool> {
    let open = |choice: &Choice| choice.safest.risk() > (size, choice.cheapest);
    choices.iter().map(|choice| choice.as_ref().is_some_and(open)).collect()
}
