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

/// The sets of foes that are yet to be searched with, each after its size, and the searches that they can go on from.
#[derive(Default)]
struct Proof {
    has_begun: bool,
    waiting: BTreeSet<(usize, Vec<u32>)>,
    kept: Vec<Kept>,
}

impl RouteGraph<'_> {
    /// The routes to each goal within `limit` squares.
    pub(super) fn safest(&mut self, goals: &Goals, limit: u32) -> Budgeted<Routes> {
        let mut choices = Vec::new();
        if goals.nodes.is_empty() {
            let proven = !self.cut_short;
            return Ok(Routes { choices, proven });
        }
        let budget = &self.mover.inquiry.budget;
        let all = vec![true; goals.nodes.len()];
        // The search for the cheapest goes on from the most cautious one, and so repeats only what foes changed.
        let cautious = budget.attempt(MOST_WORK / 4, || self.begin_proof(goals, limit));
        let earlier = cautious
            .is_some()
            .then(|| std::mem::take(&mut self.progress));
        self.search_from(earlier, goals, &all, Caution::None, limit)?;
        let (proof, cautious) = cautious.unwrap_or((Proof::default(), vec![None; all.len()]));
        for (ends, mut safest) in goals.nodes.iter().zip(cautious) {
            if safest.is_none() {
                safest = self.walk_to(ends)?;
            }
            let both = self.rank_of(ends).zip(safest);
            choices.push(both.map(|(cheapest, safest)| Choice { cheapest, safest }));
        }
        let improve = || self.improve(proof, &mut choices, goals, limit);
        let is_settled = budget.attempt(MOST_WORK, improve).is_some();
        if !is_settled {
            budget.attempt(MOST_WORK / 4, || self.guess(&mut choices, goals, limit));
        }
        let proven = is_settled && !self.cut_short;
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
        let improve = || self.improve(Proof::default(), &mut choices, goals, limit);
        let is_settled = !is_worth_it || budget.attempt(MOST_WORK / 4, improve).is_some();
        let proven = is_settled && !self.cut_short;
        Routes { choices, proven }
    }

    /// Searches with the first set, and gives the route that this finds to each goal.
    fn begin_proof(&mut self, goals: &Goals, limit: u32) -> Budgeted<(Proof, Vec<Option<Walk>>)> {
        let mut proof = Proof::default();
        let all = vec![true; goals.nodes.len()];
        let allowed = self.unavoidable()?;
        self.try_set(&mut proof, allowed, goals, &all, limit)?;
        let walks = goals.nodes.iter().map(|ends| self.walk_to(ends));
        Ok((proof, walks.collect::<Budgeted<_>>()?))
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
        mut proof: Proof,
        choices: &mut [Option<Choice>],
        goals: &Goals,
        limit: u32,
    ) -> Budgeted<()> {
        if !proof.has_begun {
            let allowed = self.unavoidable()?;
            proof.waiting.insert((allowed.len(), allowed));
        }
        while let Some((size, allowed)) = proof.waiting.pop_first() {
            let wanted = improvable(choices, size);
            if !wanted.contains(&true) {
                break;
            }
            self.try_set(&mut proof, allowed, goals, &wanted, limit)?;
            self.keep_better(choices, goals, &wanted, limit)?;
        }
        Ok(())
    }

    /// Searches by ways that provoke none but the `allowed`, and adds to the proof the sets that it suggests.
    fn try_set(
        &mut self,
        proof: &mut Proof,
        allowed: Vec<u32>,
        goals: &Goals,
        wanted: &[bool],
        limit: u32,
    ) -> Budgeted<()> {
        let budget = &self.mover.inquiry.budget;
        budget.spend(work::SEARCH_OF_A_SET + work::LOOKUP * wanted.len())?;
        let caution = Caution::Only(&allowed);
        let stricter = proof
            .kept
            .iter()
            .filter(|it| !caution.rules_out(&it.allowed));
        let furthest = stricter
            .map(|it| &it.progress)
            .max_by_key(|it| it.search.size());
        let outcome = self.search_from(furthest.cloned(), goals, wanted, caution, limit)?;
        proof.has_begun = true;
        let is_needed = !outcome.shunned.is_empty();
        for mut next in BTreeSet::from_iter(outcome.shunned) {
            next.extend(&allowed);
            budget.keep(size_of_val(&next[..]) + 2 * size_of_val(&next))?;
            next.sort_unstable();
            next.dedup();
            proof.waiting.insert((next.len(), next));
        }
        let is_worth_keeping = WORTH_KEEPING.contains(&self.progress.search.size());
        if is_needed && is_worth_keeping && proof.kept.len() < MOST_KEPT {
            let progress = self.progress.clone();
            proof.kept.push(Kept { allowed, progress });
        }
        Ok(())
    }

    /// Puts in `choices` the safer routes that one wary search finds.
    fn guess(&mut self, choices: &mut [Option<Choice>], goals: &Goals, limit: u32) -> Budgeted<()> {
        let wanted = improvable(choices, 0);
        let with_tolls = limit.saturating_mul(ROOM_FOR_TOLLS);
        self.search(goals, &wanted, Caution::Wary, with_tolls)?;
        self.keep_better(choices, goals, &wanted, limit)
    }

    /// Takes what the last search found to the `wanted` goals, where that is safer.
    fn keep_better(
        &mut self,
        choices: &mut [Option<Choice>],
        goals: &Goals,
        wanted: &[bool],
        limit: u32,
    ) -> Budgeted<()> {
        for (goal, choice) in choices.iter_mut().enumerate() {
            if let Some(choice) = choice.as_mut().filter(|_| wanted[goal])
                && let Some(walk) = self.walk_to(&goals.nodes[goal])?
                && walk.rank.cost <= limit
                && walk.risk() < choice.safest.risk()
            {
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
