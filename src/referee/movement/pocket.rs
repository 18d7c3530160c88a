//! A short look backwards from a goal. If it is shut in, that is found without searching the whole map for a way to it.

use super::mover::{Mover, Refusal};
use super::network::{Network, Refused};
use crate::grid::{DIRECTIONS, work};

/// A small part of the map that the mover cannot get into.
pub(super) struct Pocket {
    /// The refused step into it that is nearest the mover, walls aside.
    pub way_in: Option<Refused>,
}

impl Network<'_> {
    /// Whether there are at most `most` other spots that lead to `goals` by steps that `passes` allows, and the start
    /// is not one of them.
    pub(super) fn is_pocket(
        &mut self,
        goals: Vec<u32>,
        most: usize,
        mut passes: impl FnMut(&mut Self, usize, usize) -> bool,
    ) -> bool {
        let (most, mut inside, mut done) = (goals.len() + most, goals, 0);
        let mut is_inside = vec![false; self.spots.len()];
        for &spot in &inside {
            is_inside[spot as usize] = true;
        }
        while let Some(&to) = inside.get(done) {
            if Some(to) == self.start || inside.len() > most || !work::spend(32) {
                return false;
            }
            let spot = self.spots[to as usize];
            for way in DIRECTIONS {
                let there = self.spots_at(spot.stance.at.shifted(way));
                is_inside.resize(self.spots.len(), false);
                for from in Mover::onward(&spot, &self.spots[there.clone()]).map(|index| there.start + index) {
                    if !is_inside[from] && passes(self, from, to as usize) {
                        is_inside[from] = true;
                        inside.push(from as u32);
                    }
                }
            }
            done += 1;
        }
        true
    }

    /// The pocket that holds `goals`, if they lie in one. The look costs a small share of a search of the whole map.
    pub(super) fn pocket(&mut self, goals: &[u32]) -> Option<Pocket> {
        let most = (self.mover.referee.terrain.extent.count() / 128).min(2_000);
        let (origin, mut way_in) = (self.mover.piece.stance.at, None);
        let is_pocket = self.is_pocket(goals.to_vec(), most, |network, from, to| {
            let (mover, from, to) = (&network.mover, &network.spots[from], &network.spots[to]);
            let refused = match mover.step(from, to) {
                Ok(()) => return true,
                Err(Refusal::Wall) => return false,
                // Seen from behind, a foe in the way is a space that cannot be left.
                Err(Refusal::ClosedIn(foe)) => {
                    Refused { why: Refusal::Foe(foe), from: from.stance, to: from.stance.at }
                }
                Err(why) => Refused { why, from: from.stance, to: to.stance.at },
            };
            refused.keep_if_nearer(&mut way_in, origin);
            false
        });
        is_pocket.then_some(Pocket { way_in })
    }
}
