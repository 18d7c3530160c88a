//! One search of a mover's graph, cheapest first.
//!
//! A search state is a node and a carry, so the parity of diagonals and a flier's heading are never lost.

use super::caution::Caution;
use super::explorer::{self, Explorer};
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Node;
use super::pace::Rank;
use super::states::States;
use super::step::Refused;
use super::work;
use crate::grid::Budgeted;
use crate::grid::search::Search;

/// What one search found.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each goal, the nodes from the start to it.
    pub trails: Vec<Option<Vec<u32>>>,
    /// The foes that would be provoked by each step that caution ruled out. Any way to a goal that was not found takes
    /// one of those steps.
    pub shunned: Vec<Vec<u32>>,
    /// A refused step that tells why a single goal was not found.
    pub nearest_refusal: Option<Refused>,
}

/// A step that caution ruled out.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Shunned {
    pub from: u32,
    pub provokes: Vec<u32>,
}

/// How far a search has come. One with less caution can go on from there.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub search: Search,
    states: States,
    pub shunned: Vec<Shunned>,
}

impl RouteGraph<'_> {
    /// Of the states at these nodes in which a move could end, the best that the last search came to.
    fn best_state(&self, nodes: &[u32]) -> Option<u32> {
        let Progress { search, states, .. } = &self.progress;
        let all = nodes.iter().flat_map(|&node| states.at(node as usize));
        let done = all.filter(|&(_, carry)| self.mover.is_done(carry));
        let (_, state) = done
            .filter_map(|(state, _)| Some((search.rank(state)?, state)))
            .min()?;
        Some(state)
    }

    /// That of the best way to a node that the last search found.
    pub(super) fn rank_of(&self, node: u32) -> Option<Rank> {
        explorer::rank_of(&self.progress.search, self.best_state(&[node])?)
    }

    /// The nodes from the start to the best of these.
    fn trail_to(&self, ends: &[u32]) -> Option<Vec<u32>> {
        let Progress { search, states, .. } = &self.progress;
        let trail = search.trail(self.best_state(ends)?).into_iter();
        Some(trail.map(|state| states.get(state).node).collect())
    }

    /// The best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn search(
        &mut self,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        self.search_from(None, goals, wanted, caution, limit)
    }

    /// The same, going on from an `earlier` search that had more caution and did not find these goals.
    pub(super) fn search_from(
        &mut self,
        earlier: Option<&Progress>,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        let mut outcome = Outcome {
            trails: vec![None; wanted.len()],
            ..Outcome::default()
        };
        let Some(start) = self.start.filter(|_| goals.shut_in.is_none()) else {
            self.progress.states.clear();
            return Ok(outcome);
        };
        let budget = &self.mover.inquiry.budget;
        let mut progress = match earlier {
            Some(earlier) => earlier.clone(),
            None => std::mem::take(&mut self.progress),
        };
        let states = std::mem::take(&mut progress.states);
        let mut explorer = Explorer::new(self, start as usize, states, goals, wanted, caution);
        if earlier.is_some() {
            budget.spend(work::LOOKUP * progress.search.size())?;
            explorer.resume(&mut progress);
        } else {
            explorer.begin(start as usize, &mut progress.search, limit);
        }
        progress.search.run(&mut explorer, budget)?;
        outcome.shunned = explorer.shunned_round_pockets;
        outcome.nearest_refusal = explorer.way_into_a_pocket;
        progress.shunned = explorer.shunned;
        progress.states = explorer.states;
        if explorer.left > 0 {
            let shunned = progress.shunned.iter();
            outcome
                .shunned
                .extend(shunned.map(|step| step.provokes.clone()));
            outcome.nearest_refusal = explorer.nearest_refusal;
        }
        self.progress = progress;
        for (goal, ends) in goals.nodes.iter().enumerate() {
            if wanted[goal]
                && let Some(trail) = self.trail_to(ends)
            {
                budget.keep(size_of::<Node>() * trail.len())?;
                outcome.trails[goal] = Some(trail);
            }
        }
        Ok(outcome)
    }
}
