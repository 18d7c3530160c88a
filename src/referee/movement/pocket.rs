//! A short breadth-first search backwards from a goal. If it is shut in, the whole map need not be searched.

use super::graph::{Refused, RouteGraph};
use super::mover::{Mover, Refusal};
use crate::grid::{Budgeted, DIRECTIONS};

/// A small part of the map that the mover cannot get into.
pub(super) struct Pocket {
    /// The refused step into it that is nearest the mover, walls aside.
    pub way_in: Option<Refused>,
}

impl RouteGraph<'_> {
    /// Whether there are at most `most` other nodes that lead to `goals` by steps that `passes` allows, and the start
    /// is not one of them.
    pub(super) fn is_pocket(
        &mut self,
        goals: Vec<u32>,
        most: usize,
        mut passes: impl FnMut(&mut Self, usize, usize) -> Budgeted<bool>,
    ) -> Budgeted<bool> {
        let (most, mut inside, mut done) = (goals.len() + most, goals, 0);
        let mut is_inside = vec![false; self.nodes.len()];
        for &node in &inside {
            is_inside[node as usize] = true;
        }
        let mut around = Vec::from(DIRECTIONS.map(|way| (way, 0)));
        while let Some(&to) = inside.get(done) {
            self.mover.inquiry.budget.spend(32)?;
            if Some(to) == self.start || inside.len() > most {
                return Ok(false);
            }
            let node = self.nodes[to as usize];
            around.truncate(DIRECTIONS.len());
            if self.mover.sky.is_open() {
                around.extend(self.mover.sky.flights(node.position.feet));
            }
            for &(way, layer) in &around {
                let there = self.nodes_at(node.position.at.shifted(way), layer)?;
                is_inside.resize(self.nodes.len(), false);
                for from in Mover::onward(&node, &self.nodes[there.clone()]).map(|index| there.start + index) {
                    if !is_inside[from] && passes(self, from, to as usize)? {
                        is_inside[from] = true;
                        inside.push(from as u32);
                    }
                }
            }
            done += 1;
        }
        Ok(true)
    }

    /// The pocket that holds `goals`, if they lie in one. The look costs a small share of a search of the whole map.
    pub(super) fn pocket(&mut self, goals: &[u32]) -> Budgeted<Option<Pocket>> {
        let most = (self.mover.inquiry.terrain.extent.count() / 128).min(2_000);
        let (origin, mut way_in) = (self.mover.combatant.position.at, None);
        let is_pocket = self.is_pocket(goals.to_vec(), most, |graph, from, to| {
            let (mover, from, to) = (&graph.mover, &graph.nodes[from], &graph.nodes[to]);
            let refused = match mover.step(from, to) {
                Ok(_) => return Ok(true),
                Err(Refusal::Wall) => return Ok(false),
                // Seen from behind, a foe in the way is a space that cannot be left.
                Err(Refusal::ClosedIn(foe)) => {
                    Refused { why: Refusal::Foe(foe), from: from.position, to: from.position.at }
                }
                Err(why) => Refused { why, from: from.position, to: to.position.at },
            };
            refused.keep_if_nearer(&mut way_in, origin);
            Ok(false)
        })?;
        Ok(is_pocket.then_some(Pocket { way_in }))
    }
}
