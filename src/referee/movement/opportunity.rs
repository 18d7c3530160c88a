//! Who gets an attack of opportunity for a step.

use super::Gait;
use super::mover::Mover;
use crate::encounter::Condition;
use crate::grid::{Buckets, work};
use crate::referee::Cover;
use crate::referee::piece::{Piece, Stance};

impl Mover<'_> {
    fn is_on_guard(&self, foe: &Piece) -> bool {
        *self.referee.rules().opportunity_attacks
            && foe.is_foe_of(self.piece)
            && !foe.is_swarm()
            && !foe.creature.is(Condition::FlatFooted)
            && foe.threatening().next().is_some()
    }

    /// Whether `foe` threatens the mover in this stance with no cover in the way.
    pub(super) fn has_opening(&self, foe: &Piece, stance: Stance) -> bool {
        let (referee, mark) = (self.referee, self.piece.at(stance).mark());
        foe.threatening().filter_map(|strike| referee.sweep(foe.actor(), strike, &mark, None)).any(|sweep| {
            let reached = |square| sweep.covers_square(mark.block, square);
            sweep.covers(mark.block)
                && referee.cover(foe.actor(), &mark, *referee.rules().soft_cover, reached).0 == Cover::None
        })
    }

    /// The foes that could strike the mover as it leaves this stance, in order.
    pub(super) fn watchers(&self, stance: Stance) -> Vec<u32> {
        let pieces = &self.referee.pieces;
        let zone = |foe: &Piece| foe.stance.block.area.widened(foe.range).common(self.referee.terrain.extent);
        let zones = self.zones.get_or_init(|| {
            Buckets::of_areas(pieces.iter().filter(|foe| self.is_on_guard(foe)).map(|foe| (foe.id, zone(foe))))
        });
        let near = zones.near(stance.block.area).flatten().copied();
        let mut foes: Vec<u32> = near.filter(|&id| zone(&pieces[id as usize]).overlaps(stance.block.area)).collect();
        work::spend(4 * size_of_val(&foes[..]));
        foes.sort_unstable();
        foes.dedup();
        foes.retain(|&id| self.has_opening(&pieces[id as usize], stance));
        foes
    }

    /// Whether leaving a threatened square provokes on this step.
    pub(super) fn leaving_provokes(&self, first: bool) -> bool {
        self.gait == Gait::Walk || (self.gait == Gait::Withdraw && !first)
    }

    /// The foes that a step provokes, in order, given the watchers of the stance that it leaves.
    ///
    /// Entering a foe's space, as a slight creature or by closing in, provokes from it even on a 5-ft step.
    pub(super) fn provoked(&self, from: Stance, to: Stance, watchers: &[u32], first: bool) -> Vec<u32> {
        let leaving = self.leaving_provokes(first);
        work::spend(4 * size_of_val(watchers));
        let mut foes = if leaving { watchers.to_vec() } else { Vec::new() };
        if leaving || self.gait == Gait::Step {
            let entered = self.referee.sharing(self.piece, to.block).filter(|foe| {
                !foe.stance.block.overlaps(from.block)
                    && (self.piece.is_slight() || self.referee.closes_in(self.piece.at(to), foe.actor()))
                    && self.is_on_guard(foe)
                    && (watchers.contains(&foe.id) || self.has_opening(foe, to))
            });
            foes.extend(entered.map(|foe| foe.id));
            foes.sort_unstable();
            foes.dedup();
        }
        foes
    }
}
