//! One search of a mover's graph, cheapest first.
//!
//! A search state is a node and a [`Carry`], so the parity of diagonals and a flier's heading are never lost.

use super::carry::{Carry, States};
use super::caution::Caution;
use super::explorer::Explorer;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Node;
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

impl Progress {
    /// The states of a node that the search came to, each after its cost and tie-break.
    fn ranked_at(&self, node: usize) -> impl Iterator<Item = ((u32, u64), u32)> {
        let first = self.states.of(node, Carry::default());
        let states = first..first + self.states.to_a_node;
        states.filter_map(|state| Some((self.search.rank(state)?, state)))
    }

    pub fn cost_to(&self, node: usize) -> Option<u32> {
        let ((cost, _), _) = self.ranked_at(node).min()?;
        Some(cost)
    }

    /// The nodes from the start to the best of these.
    fn trail_to(&self, ends: &[u32]) -> Option<Vec<u32>> {
        let ranked = ends.iter().flat_map(|&end| self.ranked_at(end as usize));
        let (_, state) = ranked
            .filter(|&(_, state)| self.states.is_done(state))
            .min()?;
        let states = self.search.trail(state).into_iter();
        Some(states.map(|state| self.states.node(state) as u32).collect())
    }
}

impl RouteGraph<'_> {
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
            return Ok(outcome);
        };
        let budget = &self.mover.inquiry.budget;
        let mut progress = match earlier {
            Some(earlier) => earlier.clone(),
            None => std::mem::take(&mut self.progress),
        };
        let mut explorer = Explorer::new(self, start as usize, goals, wanted, caution);
        progress.states = explorer.states;
        if earlier.is_some() {
            budget.spend(work::LOOKUP * progress.search.size())?;
            explorer.resume(&mut progress);
        } else {
            progress.search.begin(&explorer, explorer.start, limit);
        }
        progress.search.run(&mut explorer, budget)?;
        outcome.shunned = explorer.shunned_round_pockets;
        outcome.nearest_refusal = explorer.way_into_a_pocket;
        progress.shunned = explorer.shunned;
        if explorer.left > 0 {
            let shunned = progress.shunned.iter();
            outcome
                .shunned
                .extend(shunned.map(|step| step.provokes.clone()));
            outcome.nearest_refusal = explorer.nearest_refusal;
        }
        for (goal, ends) in goals.nodes.iter().enumerate() {
            if wanted[goal]
                && let Some(trail) = progress.trail_to(ends)
            {
                budget.keep(size_of::<Node>() * trail.len())?;
                outcome.trails[goal] = Some(trail);
            }
        }
        self.progress = progress;
        Ok(outcome)
    }
}
