//! The routes that provoke the fewest foes, and then cost least.
//!
//! A foe is provoked once for a whole move, so what a step risks depends on the route so far, and no single search
//! gives the answer. Instead we search with a set of foes that may be provoked, smallest sets first. Where such a
//! search is stopped, the foes that stopped it suggest the next sets. The best route's set is always come to in this
//! way, but the sets can be very many, so the work is bounded and the result says whether it was proven.

use std::collections::{BTreeSet, HashSet};

use super::mover::Mover;
use super::network::{Caution, Goals, Network};
use super::path::Walk;
use crate::grid::DIRECTIONS;

/// States settled before the search gives up on a proof: about a second.
const MOST_WORK: usize = 2_000_000;
/// What setting up one search is worth in states.
const WORK_OF_A_SET: usize = 200;
const MOST_SETS_WAITING: usize = 100_000;

/// The routes to one goal.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Choice {
    pub cheapest: Walk,
    pub safest: Walk,
}

impl Network<'_> {
    pub(super) fn walk(&self, trail: &[u32]) -> Walk {
        self.mover.price(trail.iter().map(|&spot| self.spots[spot as usize]).collect())
    }

    /// For each goal within `limit` squares, its routes; and whether the safest are proven to be.
    pub fn safest(&mut self, goals: &Goals, limit: u32) -> (Vec<Option<Choice>>, bool) {
        let cheapest = self.run(goals, &vec![true; goals.spots.len()], Caution::None, limit).trails;
        let choice =
            |trail: Vec<u32>| Some(self.walk(&trail)).map(|walk| Choice { cheapest: walk.clone(), safest: walk });
        let mut choices: Vec<Option<Choice>> = cheapest.into_iter().map(|trail| trail.and_then(choice)).collect();
        let Some(start) = self.start else { return (choices, true) };
        let unavoidable =
            if self.mover.leaving_provokes(true) { self.watchers(start as usize).to_vec() } else { Vec::new() };
        let wanted = improvable(&choices, unavoidable.len());
        if wanted.contains(&true) {
            // A wary route's tolls are not feet, so the limit is applied to it afterwards.
            let guesses = self.run(goals, &wanted, Caution::Wary, limit.saturating_mul(8)).trails;
            self.keep_better(&mut choices, guesses, limit, false);
        }

        let budget = self.work + MOST_WORK;
        let mut waiting = BTreeSet::from([(unavoidable.len(), unavoidable)]);
        let mut proven = true;
        while let Some((size, allowed)) = waiting.pop_first() {
            let mut wanted = improvable(&choices, size);
            if !wanted.contains(&true) {
                break;
            }
            if self.work > budget {
                return (choices, false);
            }
            self.work += WORK_OF_A_SET + wanted.len();
            let mut stoppers = self.sealed(goals, &wanted, &allowed);
            if stoppers.is_none() {
                let outcome = self.run(goals, &wanted, Caution::Only(&allowed), limit);
                outcome.trails.iter().zip(&mut wanted).for_each(|(trail, wanted)| *wanted &= trail.is_none());
                self.keep_better(&mut choices, outcome.trails, limit, true);
                stoppers = self.sealed(goals, &wanted, &allowed).or(Some(outcome.shunned));
            }
            for foes in stoppers.into_iter().flatten() {
                let next: Vec<u32> =
                    foes.iter().chain(&allowed).copied().collect::<BTreeSet<u32>>().into_iter().collect();
                self.work += next.len();
                waiting.insert((next.len(), next));
            }
            while waiting.len() > MOST_SETS_WAITING {
                proven &= waiting.pop_last().is_none();
            }
        }
        (choices, proven && !self.cut_short)
    }

    /// `exact` routes also win a tie with a guess, since they are the straighter.
    fn keep_better(&mut self, choices: &mut [Option<Choice>], trails: Vec<Option<Vec<u32>>>, limit: u32, exact: bool) {
        for (choice, trail) in choices.iter_mut().zip(trails).filter_map(|(choice, trail)| choice.as_mut().zip(trail)) {
            let walk = self.walk(&trail);
            self.work += trail.len();
            let (new, old) = (walk.risk(), choice.safest.risk());
            if walk.cost <= limit && (new < old || (exact && new == old)) {
                choice.safest = walk;
            }
        }
    }

    /// If a short look backwards from the wanted goals shows that every way in provokes someone who is not `allowed`:
    /// the foes that each way in provokes. These are far fewer than the foes met by searching the whole map forwards.
    fn sealed(&mut self, goals: &Goals, wanted: &[bool], allowed: &[u32]) -> Option<Vec<Vec<u32>>> {
        const LOOK: usize = 400;
        let spots = goals.spots.iter().zip(wanted).filter(|&(_, &wanted)| wanted).flat_map(|(spots, _)| spots);
        let mut pending: Vec<usize> = spots.map(|&spot| spot as usize).collect();
        let mut seen: HashSet<usize> = pending.iter().copied().collect();
        let (most, mut stoppers) = (seen.len() + LOOK, Vec::new());
        while let Some(to) = pending.pop() {
            if Some(to as u32) == self.start || seen.len() > most {
                return None;
            }
            self.work += 1;
            for way in DIRECTIONS {
                let spot = self.spots[to];
                let there = self.spots_at(spot.stance.at.shifted(way));
                for from in Mover::onward(&spot, &self.spots[there.clone()]).map(|index| there.start + index) {
                    if seen.contains(&from) || self.mover.step(&self.spots[from], &spot).is_err() {
                        continue;
                    }
                    let provoked = self.provoked(from, to, Some(from as u32) == self.start);
                    if provoked.iter().all(|foe| allowed.contains(foe)) {
                        seen.insert(from);
                        pending.push(from);
                    } else {
                        stoppers.push(provoked);
                    }
                }
            }
        }
        Some(stoppers)
    }
}

/// The goals to which a route that provokes `size` foes could be better than the best so far.
fn improvable(choices: &[Option<Choice>], size: usize) -> Vec<bool> {
    let open = |choice: &Choice| choice.safest.risk() > (size, choice.cheapest.cost);
    choices.iter().map(|choice| choice.as_ref().is_some_and(open)).collect()
}
