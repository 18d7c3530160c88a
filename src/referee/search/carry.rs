//! What the earlier steps of a move leave for the next, and what that step then costs.

use super::mover::{Mover, Node};
use super::pass::Stage;
use crate::rules::Facing;
use crate::rules::movement::effort::Effort;
use crate::rules::movement::fly::{self, Turn};
use crate::rules::movement::walk::{self, Step};

/// All that a step needs to know of the way so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Carry {
    /// The next diagonal is a dear one.
    pub odd: bool,
    /// Nimble Moves has had its one square.
    pub has_skipped: bool,
    pub stage: Stage,
    /// The way that a flier in the air last went.
    pub heading: Option<Facing>,
}

/// A step, priced.
pub(super) struct Taken {
    pub step: Step,
    pub squares: u32,
    pub carry: Carry,
}

/// How a mover's states are numbered: by node, and then by the parts of a carry that it can have.
#[derive(Clone, Copy, Default)]
pub(super) struct States {
    pub to_a_node: u32,
    to_a_heading: u32,
}

/// What each part of a carry adds to a state's number, but for a heading.
const ODD: u32 = 1;
const SKIPPED: u32 = 2;
const STAGE: u32 = 4;

impl States {
    pub fn of_mover(mover: &Mover<'_>) -> Self {
        let to_a_heading = if mover.pass.is_some() {
            STAGE * Stage::ALL.len() as u32
        } else if mover.combatant.status.abilities.nimble {
            STAGE
        } else {
            SKIPPED
        };
        // A flier goes one of eight ways, or has yet to.
        let headings = if mover.pays_to_turn {
            Facing::ALL.len() as u32 + 1
        } else {
            1
        };
        Self {
            to_a_node: to_a_heading * headings,
            to_a_heading,
        }
    }

    #[inline]
    pub fn of(self, node: usize, carry: Carry) -> u32 {
        let heading = carry.heading.map_or(0, |heading| heading as u32 + 1);
        node as u32 * self.to_a_node
            + heading * self.to_a_heading
            + carry.stage as u32 * STAGE
            + u32::from(carry.has_skipped) * SKIPPED
            + u32::from(carry.odd) * ODD
    }

    #[inline]
    pub fn node(self, state: u32) -> usize {
        (state / self.to_a_node) as usize
    }

    #[inline]
    pub fn is_odd(state: u32) -> bool {
        state & ODD != 0
    }

    #[inline]
    pub fn carry(self, state: u32) -> Carry {
        let within = state % self.to_a_node;
        let heading = (within / self.to_a_heading).checked_sub(1);
        let rest = within % self.to_a_heading;
        Carry {
            odd: rest & ODD != 0,
            has_skipped: rest & SKIPPED != 0,
            stage: Stage::ALL[(rest / STAGE) as usize],
            heading: heading.map(|heading| Facing::ALL[heading as usize]),
        }
    }

    /// Whether a move may end in a state. One that is made for an attack must have made it.
    #[inline]
    pub fn is_done(self, state: u32) -> bool {
        self.to_a_heading <= STAGE || self.carry(state).stage == Stage::Struck
    }
}

impl Mover<'_> {
    /// Prices a step that is allowed. `tumbles` says that it is at a tumble's pace.
    #[expect(
        clippy::inline_always,
        reason = "it is the inside of each search's loop"
    )]
    #[inline(always)]
    pub(super) fn take(
        &self,
        from: &Node,
        to: &Node,
        effort: Effort,
        tumbles: bool,
        mut carry: Carry,
    ) -> Taken {
        let way = from.position.at.towards(to.position.at);
        let mut step = Step {
            footing: to.footing,
            effort,
            diagonal: fly::is_diagonal(way, &effort),
            tumbles,
            ..Step::default()
        };
        if self.pays_to_turn {
            let heading = Facing::towards(way).or(carry.heading);
            step.turn = Turn::between(carry.heading, heading);
            carry.heading = heading.filter(|_| to.position.aloft);
        }
        if !carry.has_skipped {
            carry.has_skipped = walk::skip_terrain(self.combatant, &mut step);
        }
        let cost = self
            .inquiry
            .ask(|rules| walk::cost(rules, &step, carry.odd));
        carry.odd = cost.odd;
        if let Some(pass) = self.pass {
            carry.stage = pass.stage_after(carry.stage, from, to, cost.squares);
        }
        Taken {
            step,
            squares: cost.squares,
            carry,
        }
    }
}
