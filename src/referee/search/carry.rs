//! What the earlier steps of a move leave for the next, and what that step then costs.

use super::mover::{Mover, Node};
use super::pass::Stage;
use crate::rules::movement::effort::Effort;
use crate::rules::movement::fly::{self, Heading};
use crate::rules::movement::walk::{self, Step};

/// All that a step needs to know of the way so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Carry {
    /// The next diagonal is a dear one.
    pub odd: bool,
    /// Nimble Moves has had its one square.
    pub has_skipped: bool,
    pub stage: Stage,
    pub heading: Heading,
}

impl Carry {
    pub const FRESH: Self = Self {
        odd: false,
        has_skipped: false,
        stage: Stage::Started,
        heading: Heading::NONE,
    };
}

/// A step, priced.
pub(super) struct Taken {
    pub step: Step,
    pub squares: u32,
    pub carry: Carry,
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
            step.turn = carry.heading.turn_to(Heading::of(way));
            carry.heading = carry.heading.after(way, to.position.aloft || self.skims);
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

    /// Whether a move may end with this. One that is made for an attack must have made it.
    #[inline]
    pub(super) fn is_done(&self, carry: Carry) -> bool {
        self.pass.is_none() || carry.stage == Stage::Struck
    }
}
