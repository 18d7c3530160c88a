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
use super::walk::Walk;
use super::work;
use crate::grid::Budgeted;
use crate::grid::search::Search;

/// What kept one search from some of its goals.
#[derive(Default)]
pub(super) struct Outcome {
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
    fn best_state(&self, nodes: &[u32]) -> Option<u32> {
        let Progress { search, states, .. } = &self.progress;
        states.best_at(nodes, &self.mover, search)
    }

    /// That of the best way to any of these nodes that the last search found.
    pub(super) fn rank_of(&self, nodes: &[u32]) -> Option<Rank> {
        explorer::rank_of(&self.progress.search, self.best_state(nodes)?)
    }

    /// That way itself.
    pub(super) fn walk_to(&mut self, nodes: &[u32]) -> Budgeted<Option<Walk>> {
        let Some(end) = self.best_state(nodes) else {
            return Ok(None);
        };
        let Progress { search, states, .. } = &self.progress;
        let trail = search.trail(end).into_iter();
        let trail: Vec<u32> = trail.map(|state| states.get(state).node).collect();
        let budget = &self.mover.inquiry.budget;
        budget.keep(size_of::<Node>() * trail.len())?;
        self.walk(&trail).map(Some)
    }

    /// Finds the best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn search(
        &mut self,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        self.search_from(None, goals, wanted, caution, limit)
    }

    /// The same, going on from an `earlier` search for these goals that had more caution.
    pub(super) fn search_from(
        &mut self,
        earlier: Option<Progress>,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        let Some(start) = self.start.filter(|_| goals.shut_in.is_none()) else {
            self.progress.states.clear();
            return Ok(Outcome::default());
        };
        let budget = &self.mover.inquiry.budget;
        let resumes = earlier.is_some();
        let mut progress = earlier.unwrap_or_else(|| std::mem::take(&mut self.progress));
        let states = std::mem::take(&mut progress.states);
        let mut explorer = Explorer::new(self, states, goals, wanted, caution);
        if resumes {
            budget.spend(work::LOOKUP * progress.search.size())?;
            explorer.resume(&mut progress, wanted);
        } else {
            explorer.begin(start as usize, &mut progress.search, limit);
        }
        progress.search.run(&mut explorer, budget)?;
        // Far fewer foes keep it out of a pocket than it met on the whole map.
        if !explorer.shunned.is_empty() {
            explorer.look_back(progress.search.size() / 4, true)?;
        }
        let mut outcome = Outcome {
            shunned: explorer.hunt.shunned,
            nearest_refusal: explorer.hunt.way_in,
        };
        if explorer.hunt.left > 0 {
            let shunned = explorer.shunned.iter().map(|step| step.provokes.clone());
            outcome.shunned.extend(shunned);
            outcome.nearest_refusal = explorer.nearest_refusal;
        }
        progress.shunned = explorer.shunned;
        progress.states = explorer.states;
        self.progress = progress;
        Ok(outcome)
    }
}
