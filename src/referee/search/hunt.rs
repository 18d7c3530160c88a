//! Which of its goals one search has found, and which it has given up.

use super::caution::Caution;
use super::goals::{Goals, Span};
use super::graph::RouteGraph;
use super::pocket::Look;
use super::states::States;
use super::step::Refused;
use crate::grid::Budgeted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// It is found, or was not wanted.
    Done,
    Missing,
    /// It is missing, and some way leads there.
    Open,
    /// It is in a pocket.
    GivenUp,
}

pub(super) struct Hunt<'r> {
    goals: &'r Goals,
    fates: Vec<Fate>,
    /// How many are still looked for.
    pub left: usize,
    /// That of those which were not done when it last took aim, and how many were left then.
    pub span: Option<Span>,
    left_when_aimed: usize,
    /// Which nodes are in a pocket.
    inside: Vec<bool>,
    /// The foes that would be provoked by each way into a pocket that caution rules out.
    pub shunned: Vec<Vec<u32>>,
    /// The refused step into the last pocket that is nearest the mover.
    pub way_in: Option<Refused>,
}

impl<'r> Hunt<'r> {
    pub fn new(goals: &'r Goals, wanted: &[bool]) -> Self {
        let mut fates = vec![Fate::Done; wanted.len()];
        let mut left = 0;
        for goal in (0..wanted.len()).filter(|&goal| wanted[goal]) {
            fates[goal] = Fate::Missing;
            left += 1;
        }
        Self {
            goals,
            fates,
            left,
            span: goals.span_of(wanted),
            left_when_aimed: left,
            inside: Vec::new(),
            shunned: Vec::new(),
            way_in: None,
        }
    }

    /// Takes in that the best way to a node is known.
    #[inline]
    pub fn arrive(&mut self, node: usize) {
        let Some(goal) = self.goals.goal_of(node) else {
            return;
        };
        if matches!(self.fates[goal], Fate::Missing | Fate::Open) {
            self.fates[goal] = Fate::Done;
            self.left -= 1;
            self.take_aim();
        }
    }

    /// Turns away from those that are found, once they are an eighth. One that is given up is still aimed at, since a
    /// search with less caution may go on from this one.
    fn take_aim(&mut self) {
        if self.left == 0 || 8 * self.left > 7 * self.left_when_aimed {
            return;
        }
        let unfound = self.fates.iter().map(|&it| it != Fate::Done);
        self.span = self.goals.span_of(&unfound.collect::<Vec<_>>());
        self.left_when_aimed = self.left;
    }

    /// Gives up each goal that proves to be in a pocket, by looking back through about so many nodes.
    #[cold]
    pub fn look_back(
        &mut self,
        graph: &mut RouteGraph<'_>,
        states: &States,
        caution: Caution<'_>,
        allowance: usize,
    ) -> Budgeted<()> {
        let mut most = allowance;
        for (goal, ends) in self.goals.nodes.iter().enumerate() {
            if self.fates[goal] != Fate::Missing {
                continue;
            }
            let share = allowance / self.left;
            match graph.look_back(ends, most, caution, states, &mut self.inside)? {
                Look::Open(looked_at) => {
                    self.fates[goal] = Fate::Open;
                    most = most.saturating_sub(looked_at).max(share);
                }
                // Goals often share a pocket, so one gets the whole allowance, and the rest divide another.
                Look::Far => most = share,
                Look::Pocket { way_in, shunned } => {
                    self.fates[goal] = Fate::GivenUp;
                    self.left -= 1;
                    self.way_in = way_in;
                    self.shunned.extend(shunned);
                }
            }
        }
        Ok(())
    }
}
