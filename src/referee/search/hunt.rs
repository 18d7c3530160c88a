//! Which of its goals one search has found, and which it has given up.

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::pocket::Look;
use super::span::Span;
use super::states::States;
use super::step::Refused;
use crate::grid::Budgeted;

/// Taking aim at so many goals is as much work as settling a state.
const GOALS_TO_A_STATE: usize = 16;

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
    /// Those of the goals that were not done when it last took aim.
    pub spans: Vec<Span>,
    pub times_aimed: u32,
    /// How many more states it settles before it takes aim again, if it has found a goal since.
    next_aim: Option<usize>,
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
            spans: goals.spans_of(|goal| wanted.get(goal) != Some(&false)),
            times_aimed: 0,
            next_aim: None,
            inside: Vec::new(),
            shunned: Vec::new(),
            way_in: None,
        }
    }

    /// Takes in that the best way to a node is known.
    #[inline]
    pub fn arrive(&mut self, node: usize) {
        if let Some(goal) = self.goals.goal_of(node)
            && matches!(self.fates[goal], Fate::Missing | Fate::Open)
        {
            self.fates[goal] = Fate::Done;
            self.left -= 1;
            self.next_aim
                .get_or_insert(self.fates.len() / GOALS_TO_A_STATE);
        }
        match &mut self.next_aim {
            Some(0) if self.left > 0 => self.take_aim(),
            Some(wait @ 1..) => *wait -= 1,
            _ => {}
        }
    }

    /// Turns away from those that are found. One that is given up is still aimed at, since a search with less caution
    /// may go on from this one.
    fn take_aim(&mut self) {
        let spans = self.goals.spans_of(|goal| self.fates[goal] != Fate::Done);
        self.times_aimed += u32::from(spans != self.spans);
        self.spans = spans;
        self.next_aim = None;
    }

    /// Gives up each goal that proves to be in a pocket, by looking back through about so many nodes. If it `wants_all`,
    /// it stops at the first that does not.
    #[cold]
    pub fn look_back(
        &mut self,
        graph: &mut RouteGraph<'_>,
        states: &States,
        caution: Caution<'_>,
        allowance: usize,
        wants_all: bool,
    ) -> Budgeted<()> {
        let mut most = allowance;
        for goal in 0..self.fates.len() {
            if most == 0 {
                break;
            }
            if self.fates[goal] != Fate::Missing {
                continue;
            }
            let share = allowance / self.left;
            let ends = &self.goals.nodes[goal];
            match graph.look_back(ends, most, caution, states, &mut self.inside)? {
                Look::Pocket { way_in, shunned } => {
                    self.fates[goal] = Fate::GivenUp;
                    self.left -= 1;
                    self.way_in = way_in;
                    self.shunned.extend(shunned);
                }
                _ if wants_all => break,
                Look::Open(looked_at) => {
                    self.fates[goal] = Fate::Open;
                    most = most.saturating_sub(looked_at).max(share);
                }
                // Goals often share a pocket, so one gets the whole allowance, and the rest divide another.
                Look::Far => most = share,
            }
        }
        Ok(())
    }
}
