//! The routes that provoke the fewest foes, and then cost least.
//!
//! A foe is provoked once for a whole move, so what a step risks depends on the route so far, and no single search
//! gives the answer. Instead we search with a set of foes that may be provoked, smallest sets first. Where such a
//! search is stopped, the foes that stopped it suggest the next sets. The best route's set is always come to in this
//! way, which is best-first branch and bound. The sets can be very many, so the work is bounded and the result says
//! whether it was proven.

use std::collections::BTreeSet;
use std::ops::Range;

use super::goals::Goals;
use super::graph::RouteGraph;
use super::path::Walk;
use super::run::{Caution, Progress};
use crate::grid::Budgeted;
use crate::rules::threat::opportunity::leaving_provokes;

/// The steps of work before the search gives up on a proof: about a second.
const MOST_WORK: i64 = 300_000_000;
/// How many squares more than the cheapest route a safe one may well cost.
pub(in crate::referee) const DETOUR: u32 = 16;
const WORK_OF_A_SET: usize = 5_000;
/// A search is kept for those with larger sets to go on from, if it is neither quick to repeat nor large to hold.
const WORTH_KEEPING: Range<usize> = 1_000..200_000;
const MOST_KEPT: usize = 16;

/// The routes to one goal.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Choice {
    /// What the cheapest costs, in squares.
    pub cheapest: u32,
    pub safest: Walk,
}

impl RouteGraph<'_> {
    pub(super) fn walk(&mut self, trail: &[u32]) -> Budgeted<Walk> {
        let watchers = trail
            .windows(2)
            .map(|step| self.watchers(step[0] as usize))
            .collect::<Budgeted<Vec<_>>>()?;
        self.mover.price_past(
            trail
                .iter()
                .map(|&node| self.nodes[node as usize])
                .collect(),
            &watchers,
        )
    }

    /// For each goal within `limit` squares, its routes; and whether the safest are proven to be.
    pub fn safest(&mut self, goals: &Goals, limit: u32) -> Budgeted<(Vec<Option<Choice>>, bool)> {
        if goals.nodes.is_empty() {
            return Ok((Vec::new(), !self.cut_short));
        }
        let cheapest = self
            .run(goals, &vec![true; goals.nodes.len()], Caution::None, limit)?
            .trails;
        let mut choice = |trail: Vec<u32>| {
            self.walk(&trail).map(|walk| Choice {
                cheapest: walk.cost,
                safest: walk,
            })
        };
        let mut choices = cheapest
            .into_iter()
            .map(|trail| trail.map(&mut choice).transpose())
            .collect::<Budgeted<Vec<_>>>()?;
        let inquiry = self.mover.inquiry;
        let proven = inquiry
            .budget
            .attempt(MOST_WORK, || self.improve(&mut choices, goals, limit))
            .is_some();
        if !proven {
            inquiry
                .budget
                .attempt(MOST_WORK / 4, || self.guess(&mut choices, goals, limit));
        }
        Ok((choices, proven && !self.cut_short))
    }

    /// Puts safer routes in `choices` until there are none, or the limit of work is reached.
    fn improve(
        &mut self,
        choices: &mut [Option<Choice>],
        goals: &Goals,
        limit: u32,
    ) -> Budgeted<()> {
        let (Some(start), budget) = (self.start, &self.mover.inquiry.budget) else {
            return Ok(());
        };
        let unavoidable = if leaving_provokes(self.mover.gait, true) {
            self.watchers(start as usize)?.to_vec()
        } else {
            Vec::new()
        };
        let mut kept: Vec<(Vec<u32>, Progress)> = Vec::new();
        let mut waiting = BTreeSet::from([(unavoidable.len(), unavoidable)]);
        while let Some((size, allowed)) = waiting.pop_first() {
            let wanted = improvable(choices, size);
            if !wanted.contains(&true) {
                break;
            }
            budget.spend(WORK_OF_A_SET + 4 * wanted.len())?;
            let stricter = kept
                .iter()
                .filter(|(foes, _)| foes.iter().all(|foe| allowed.binary_search(foe).is_ok()));
            let earlier = stricter
                .map(|(_, progress)| progress)
                .max_by_key(|it| it.search.size());
            let outcome = self.run_from(earlier, goals, &wanted, Caution::Only(&allowed), limit)?;
            if kept.len() < MOST_KEPT && WORTH_KEEPING.contains(&self.progress.search.size()) {
                kept.push((allowed.clone(), std::mem::take(&mut self.progress)));
            }
            self.keep_better(choices, outcome.trails, limit)?;
            for foes in outcome.shunned.into_iter().collect::<BTreeSet<_>>() {
                let mut next = [&foes[..], &allowed].concat();
                budget.spend(4 * (size_of_val(&next[..]) + 2 * size_of_val(&next)))?;
                next.sort_unstable();
                next.dedup();
                waiting.insert((next.len(), next));
            }
        }
        Ok(())
    }

    /// Puts in `choices` the safer routes that one wary search finds.
    fn guess(&mut self, choices: &mut [Option<Choice>], goals: &Goals, limit: u32) -> Budgeted<()> {
        // A wary route's tolls are not feet, so the limit is applied to it afterwards.
        let guesses = self
            .run(
                goals,
                &improvable(choices, 0),
                Caution::Wary,
                limit.saturating_mul(8),
            )?
            .trails;
        self.keep_better(choices, guesses, limit)
    }

    fn keep_better(
        &mut self,
        choices: &mut [Option<Choice>],
        trails: Vec<Option<Vec<u32>>>,
        limit: u32,
    ) -> Budgeted<()> {
        for (choice, trail) in choices
            .iter_mut()
            .zip(trails)
            .filter_map(|(choice, trail)| choice.as_mut().zip(trail))
        {
            let walk = self.walk(&trail)?;
            if walk.cost <= limit && walk.risk() < choice.safest.risk() {
                choice.safest = walk;
            }
        }
        Ok(())
    }
}

/// The goals to which a route that provokes `size` foes could be better than the best so far.
fn improvable(choices: &[Option<Choice>], size: usize) -> Vec<bool> {
    let open = |choice: &Choice| choice.safest.risk() > (size, choice.cheapest);
    choices
        .iter()
        .map(|choice| choice.as_ref().is_some_and(open))
        .collect()
}
