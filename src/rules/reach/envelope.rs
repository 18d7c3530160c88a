//! The cubes that one melee attack covers against one target.

use super::Reach;
use crate::grid::{Area, Block, Offset, Square};
use crate::rules::{RuleSet, distance};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope<'a> {
    pub(super) rules: &'a RuleSet,
    /// On the grid.
    pub reach: Reach,
    pub(super) from: Block,
    /// Height has been paid for in levels, and takes no further part.
    pub(super) flat: bool,
    /// The attacker's own space is no part of a dead zone.
    pub(super) own_square: bool,
}

impl Envelope<'_> {
    #[inline]
    fn as_measured(&self, to: Block) -> (Block, Block) {
        if self.flat {
            (self.from.flattened(), to.flattened())
        } else {
            (self.from, to)
        }
    }

    #[inline]
    pub(super) fn offset(&self, to: Block) -> Offset {
        let (from, to) = self.as_measured(to);
        Offset::between(from, to)
    }

    #[inline]
    pub(super) fn is_dead(&self, offset: Offset) -> bool {
        self.reach.dead_zone.is_some_and(|dead_zone| {
            !(self.own_square && offset == Offset::NONE)
                && distance::is_within(self.rules, dead_zone, offset)
        })
    }

    /// Whether `to` is near enough, dead zone or not.
    pub fn is_within(&self, to: Block) -> bool {
        distance::is_within(self.rules, self.reach.length, self.offset(to))
    }

    /// Whether any one cube of `to` is within reach and outside the dead zone.
    #[inline]
    pub fn covers(&self, to: Block) -> bool {
        let nearest = self.offset(to);
        distance::is_within(self.rules, self.reach.length, nearest)
            && (!self.is_dead(nearest) || self.covers_past_dead_zone(to))
    }

    fn covers_past_dead_zone(&self, to: Block) -> bool {
        let (from, to) = self.as_measured(to);
        Offset::outwards(from, to).any(|offset| {
            distance::is_within(self.rules, self.reach.length, offset) && !self.is_dead(offset)
        })
    }

    /// Whether it covers a cube of `to` above `square`.
    pub fn covers_square(&self, to: Block, square: Square) -> bool {
        self.covers(Block {
            area: Area::of(square),
            ..to
        })
    }

    /// The most steps of work that [`Self::covers`] takes.
    #[inline]
    pub fn work(&self, to: Block) -> usize {
        2 + if self.reach.dead_zone.is_some() {
            (2 * to.area.width + to.cubes) as usize
        } else {
            0
        }
    }
}
