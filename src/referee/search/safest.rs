//! The routes that provoke the fewest foes, and then cost least.
//!
//! A foe is provoked once for a whole move, so what a step risks depends on the route so far, and no single search
//! gives the answer. Instead we search with a set of foes that may be provoked, smallest sets first. Where such a
//! search is stopped, the foes that stopped it suggest the next sets. The best route's set is always come to in this
//! way, which is best-first branch and bound. The sets can be very many, so the work is bounded and the result says
//! whether it was proven.

use std::collections::BTreeSet;
use std::ops::Range;

use super::best_first::Progress;
use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::pace::Rank;
use super::walk::Walk;
use super::work;
use crate::grid::Budgeted;

/// The steps of work before the search gives up on a proof.
const MOST_WORK: i64 = crate::referee::MOST_WORK / 2;
/// How many squares more than the cheapest route a safe one may well cost.
pub(super) const DETOUR: u32 = 16;
/// A search is kept for those with larger sets to go on from, if it is neither quick to repeat nor large to hold.
const WORTH_KEEPING: Range<usize> = 1_000..200_000;
const MOST_KEPT: usize = 16;
/// A longer route is a journey and no move in a fight, and only a question for the safest is worth the work.
const MOST_SQUARES_TO_BREAK_A_TIE: u32 = 72;
/// A wary route's tolls are not feet, so it is searched this many times as far, and the limit is applied afterwards.
const ROOM_FOR_TOLLS: u32 = 8;

/// The routes to one goal.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub cheapest: Rank,
    pub safest: Walk,
}

pub(super) struct Routes {
    /// For each goal, unless it is out of range.
    pub choices: Vec<Option<Choice>>,
    /// Whether the safest are proven to be.
    pub proven: bool,
}

/// A search that provoked none but these foes.
struct Kept {
    allowed: Vec<u32>,
    progress: Progress,
}

impl RouteGraph<'_> {
    /// The routes to each goal within `limit` squares.
    pub(super) fn safest(&mut self, goals: &Goals, limit: u32) -> Budgeted<Routes> {
        let mut choices = Vec::new();
        if goals.nodes.is_empty() {
            let proven = !self.cut_short;
            return Ok(Routes { choices, proven });
        }
        let all = vec![true; goals.nodes.len()];
        for trail in self.search(goals, &all, Caution::None, limit)?.trails {
            let walk = trail.map(|trail| self.walk(&trail)).transpose()?;
            choices.push(walk.map(|walk| Choice {
                cheapest: walk.rank,
                safest: walk,
            }));
        }
        let budget = &self.mover.inquiry.budget;
        let proof = budget.attempt(MOST_WORK, || self.improve(&mut choices, goals, limit));
        if proof.is_none() {
            budget.attempt(MOST_WORK / 4, || self.guess(&mut choices, goals, limit));
        }
        let proven = proof.is_some() && !self.cut_short;
        Ok(Routes { choices, proven })
    }

    /// Of the routes to one goal that cost what `cheapest` does, the one that provokes the fewest foes.
    pub(super) fn safest_as_cheap(&mut self, cheapest: Walk, goals: &Goals) -> Routes {
        let is_worth_it =
            cheapest.cost <= MOST_SQUARES_TO_BREAK_A_TIE && !cheapest.provokes.is_empty();
        let limit = cheapest.rank.cost;
        let mut choices = vec![Some(Choice {
            cheapest: cheapest.rank,
            safest: cheapest,
        })];
        let budget = &self.mover.inquiry.budget;
        let is_settled = !is_worth_it
            || budget
                .attempt(MOST_WORK / 4, || self.improve(&mut choices, goals, limit))
                .is_some();
        let proven = is_settled && !self.cut_short;
        Routes { choices, proven }
    }

    /// The foes that any first step provokes.
    fn unavoidable(&mut self) -> Budgeted<Vec<u32>> {
        let mut foes = Vec::new();
        if let Some(start) = self.start {
            for watcher in self.watchers(start as usize)?.iter() {
                if !watcher.is_ever_held_off()
                    && self.mover.is_provoked_by_leaving(watcher.foe, true)
                {
                    foes.push(watcher.foe);
                }
            }
        }
        Ok(foes)
    }

    /// Puts safer routes in `choices` until there are none, or the limit of work is reached.
    fn improve(
        &mut self,
        choices: &mut [Option<Choice>],
        goals: &Goals,
        limit: u32,
    ) -> Budgeted<()> {
        let budget = &self.mover.inquiry.budget;
        let unavoidable = self.unavoidable()?;
        let mut kept: Vec<Kept> = Vec::new();
        let mut waiting = BTreeSet::from([(unavoidable.len(), unavoidable)]);
        while let Some((size, allowed)) = waiting.pop_first() {
            let wanted = improvable(choices, size);
            if !wanted.contains(&true) {
                break;
            }
            budget.spend(work::SEARCH_OF_A_SET + work::LOOKUP * wanted.len())?;
            let caution = Caution::Only(&allowed);
            let stricter = kept.iter().filter(|it| !caution.rules_out(&it.allowed));
            let furthest = stricter
                .map(|it| &it.progress)
                .max_by_key(|it| it.search.size());
            let outcome = self.search_from(furthest, goals, &wanted, caution, limit)?;
            if kept.len() < MOST_KEPT && WORTH_KEEPING.contains(&self.progress.search.size()) {
                kept.push(Kept {
                    allowed: allowed.clone(),
                    progress: std::mem::take(&mut self.progress),
                });
            }
            self.keep_better(choices, outcome.trails, limit)?;
            for mut next in BTreeSet::from_iter(outcome.shunned) {
                next.extend(&allowed);
                budget.keep(size_of_val(&next[..]) + 2 * size_of_val(&next))?;
                next.sort_unstable();
                next.dedup();
                waiting.insert((next.len(), next));
            }
        }
        Ok(())
    }

    /// Puts in `choices` the safer routes that one wary search finds.
    fn guess(&mut self, choices: &mut [Option<Choice>], goals: &Goals, limit: u32) -> Budgeted<()> {
        let wanted = improvable(choices, 0);
        let with_tolls = limit.saturating_mul(ROOM_FOR_TOLLS);
        let guesses = self.search(goals, &wanted, Caution::Wary, with_tolls)?;
        self.keep_better(choices, guesses.trails, limit)
    }

    fn keep_better(
        &mut self,
        choices: &mut [Option<Choice>],
        trails: Vec<Option<Vec<u32>>>,
        limit: u32,
    ) -> Budgeted<()> {
        for (choice, trail) in choices.iter_mut().zip(trails) {
            let (Some(choice), Some(trail)) = (choice, trail) else {
                continue;
            };
            let walk = self.walk(&trail)?;
            if walk.rank.cost <= limit && walk.risk() < choice.safest.risk() {
                choice.safest = walk;
            }
        }
        Ok(())
    }
}

/// The goals to which a route that provokes `size` foes could be better than the best so far.
fn improvable(choices: &[Option<Choice>], size: usize) -> Vec<bool> {
    let could_gain = |choice: &Choice| choice.safest.risk() > (size, choice.cheapest);
    choices
        .iter()
        .map(|choice| choice.as_ref().is_some_and(could_gain))
        .collect()
}
