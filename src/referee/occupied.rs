//! Who may be in whose space: in passing, and at rest.

use derive_more::Display;

use super::Referee;
use super::piece::{Actor, Piece};
use crate::grid::Block;
use crate::rules::crowding::Crowd;
use crate::rules::{Cite, Reason, Rule};
use crate::units::Length;

#[derive(Display)]
#[display("a move cannot end in the space of {_0}")]
struct Taken(String);

impl Referee {
    /// The other pieces whose cubes overlap `block`. One may come more than once.
    #[inline]
    pub(super) fn sharing(&self, piece: &Piece, block: Block) -> impl Iterator<Item = &Piece> {
        let id = piece.id;
        self.touching(block.area).filter(move |other| other.id != id && other.stance.block.shares_height_with(block))
    }

    /// The size gap that lets `mover` through a foe, whether it has that gap, and the rule to cite.
    pub(super) fn size_gap(&self, mover: &Piece, foe: &Piece) -> (i32, bool, Cite) {
        let (rules, gap) = (self.rules(), foe.body.size.above(mover.body.size));
        let cite = rules.cite(Rule::PassThrough);
        let (needed, cite) = match gap {
            0.. => (rules.pass_larger, cite),
            _ => (rules.pass_smaller, cite.source(crate::rules::Source::Pathfinder)),
        };
        (*needed, gap.abs() >= *needed, cite.by(&needed))
    }

    /// Whether only its size could let `mover` through `other`.
    pub(super) fn stands_in_the_way(mover: &Piece, other: &Piece) -> bool {
        mover.is_foe_of(other) && !mover.is_slight() && !other.is_swarm() && !other.helpless
    }

    /// Whether `mover` needs Acrobatics to get through `other`.
    pub(super) fn bars(&self, mover: &Piece, other: &Piece) -> bool {
        Self::stands_in_the_way(mover, other) && !self.size_gap(mover, other).1
    }

    /// Whether `actor` may share a foe's space because from the next square it could reach no wheel.
    pub(super) fn closes_in(&self, actor: Actor<'_>, foe: Actor<'_>) -> bool {
        let mark = foe.mark();
        let reaches_adjacent =
            |strike| self.sweep(actor, strike, &mark, None).is_some_and(|sweep| sweep.span.reach > Length::ZERO);
        *self.rules().closing_in
            && actor.is_foe_of(&foe)
            && !actor.melee().filter(|strike| strike.ready).any(reaches_adjacent)
    }

    /// Whether `actor` may come to rest in the space of `other`, crowding aside.
    pub(super) fn may_join(&self, actor: Actor<'_>, other: Actor<'_>) -> bool {
        actor.is_slight() || other.is_slight() || other.helpless || self.closes_in(actor, other)
    }

    /// The creatures below Small in the same cube as `actor`, itself included.
    pub(super) fn crowd_round(&self, actor: Actor<'_>) -> Crowd {
        let cube = |block: Block| (block.area.corner(), block.base);
        let here = |other: &Piece| other.id != actor.id && cube(other.stance.block) == cube(actor.block());
        let mut crowd = Crowd::default();
        for piece in self.gather(actor.block().area, here).into_iter().chain([actor.piece]) {
            piece.join(&mut crowd);
        }
        crowd
    }

    /// Why a move may not end here, if it may not.
    pub(super) fn cannot_rest(&self, actor: Actor<'_>) -> Option<Reason> {
        let rules = self.rules();
        let mut others = self.sharing(&actor, actor.block()).peekable();
        others.peek()?;
        if let Some(other) = others.filter(|other| !self.may_join(actor, other.actor())).min_by_key(|other| other.id) {
            return Some(rules.cite(Rule::Occupied).by(&rules.closing_in).because(Taken(other.name().to_owned())));
        }
        (actor.is_slight() && !actor.is_swarm()).then(|| self.crowd_round(actor).overflow(rules)).flatten()
    }
}

impl Piece {
    /// A swarm shares squares with anyone, and is no part of a crowd.
    pub(super) fn join(&self, crowd: &mut Crowd) {
        if !self.is_swarm() {
            crowd.add(self.body.size, self.creature.count, self.creature.flies);
        }
    }
}
