//! Flanking.

use schemars::JsonSchema;
use serde::Serialize;

use super::Referee;
use super::piece::{Actor, Piece, Strike};
use super::reach::Mark;
use crate::grid::{Block, Square, opposite_squares};
use crate::units::Length;

/// The ally that makes a flank, and the line between the two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flank {
    /// The ally's name.
    pub ally: String,
    /// A square of the attacker and one of the ally, whose centres the line joins.
    pub line: [Square; 2],
}

impl Referee {
    /// Whether a threat with this grid reach can be half of a flank on `target`. A swarm's reach is 0.
    pub(super) fn counts_for_flank(reach: Length, target: &Piece) -> bool {
        reach > Length::ZERO && !target.is_swarm()
    }

    #[inline]
    pub(super) fn flanking_line(&self, a: Block, b: Block, target: Block) -> Option<[Square; 2]> {
        opposite_squares(self.as_measured(a), self.as_measured(b), self.as_measured(target))
    }

    /// The allies of `attacker` that threaten the target well enough to flank it.
    pub(super) fn flanking_allies<'a>(&'a self, attacker: &Piece, target: &Piece) -> Vec<&'a Piece> {
        let mark: Mark = target.actor().mark();
        let helps = |ally: &&Piece| {
            ally.is_ally_of(attacker)
                && ally.id != target.id
                && self.threat_reach(ally.actor(), &mark).is_some_and(|reach| Self::counts_for_flank(reach, target))
        };
        self.pieces.iter().filter(helps).collect()
    }

    /// The flank that `actor` has with one of `allies` when it makes this attack. The `flanking` switch is the caller's
    /// to apply.
    pub(super) fn flank(&self, actor: Actor<'_>, strike: &Strike, target: &Piece, allies: &[&Piece]) -> Option<Flank> {
        let mark = target.actor().mark();
        let own = self.hit(actor, strike, &mark, None).filter(|_| strike.threatens).map(|sweep| sweep.span.reach);
        let reach = own.max(self.threat_reach(actor, &mark));
        reach.filter(|&reach| !strike.ranged && Self::counts_for_flank(reach, target))?;
        allies.iter().find_map(|ally| {
            let line = self.flanking_line(actor.block(), ally.stance.block, target.stance.block)?;
            Some(Flank { ally: ally.name().to_owned(), line })
        })
    }
}
