//! A short breadth-first search backwards from a goal. If it is shut in, the whole map need not be searched.

use super::graph::RouteGraph;
use super::mover::{Mover, Refusal};
use super::run::{Caution, Refused};
use crate::grid::{Budgeted, DIRECTIONS};

/// What is known of a node during one search.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Side {
    #[default]
    Unknown,
    /// The search has come to it.
    Reached,
    /// It is in a pocket, or in what may prove to be one.
    Inside,
}

/// What a look backwards from a goal found.
pub(super) enum Look {
    /// The search has come to a node that leads to it.
    Open,
    /// Too many nodes lead to it to tell.
    Far,
    /// It is in a small part of the map that the mover cannot get into.
    Pocket {
        /// The refused step into it that is nearest the mover, walls aside.
        way_in: Option<Refused>,
        /// The foes that would be provoked by each way in that caution rules out.
        shunned: Vec<Vec<u32>>,
    },
}

impl RouteGraph<'_> {
    /// The nodes that lie one step before this one.
    pub(super) fn before(&mut self, to: usize) -> Budgeted<Vec<usize>> {
        let node = self.nodes[to];
        let mut found = Vec::with_capacity(DIRECTIONS.len());
        for (way, layer) in DIRECTIONS
            .into_iter()
            .map(|way| (way, 0))
            .chain(self.mover.sky.flights(node.position.feet))
        {
            let there = self.nodes_at(node.position.at.shifted(way), layer)?;
            found.extend(
                Mover::onward(&node, &self.nodes[there.clone()]).map(|index| there.start + index),
            );
        }
        self.mover.inquiry.budget.spend(4 * found.len())?;
        Ok(found)
    }

    /// Whether a step may be taken, as seen from its end. A wall's refusal is no news.
    pub(super) fn step_in(&self, from: usize, to: usize) -> Result<(), Option<Refused>> {
        let start = self.nodes[from].position;
        let end = self.nodes[to].position;
        self.mover
            .step(&self.nodes[from], &self.nodes[to])
            .map(drop)
            .map_err(|why| match why {
                Refusal::Wall => None,
                // Seen from behind, a foe in the way is a space that cannot be left.
                Refusal::ClosedIn(foe) => Some(Refused {
                    why: Refusal::Foe(foe),
                    from: start,
                    to: start.at,
                }),
                why => Some(Refused {
                    why,
                    from: start,
                    to: end.at,
                }),
            })
    }

    /// Looks back from the nodes of a goal through at most `most` others. A pocket's nodes stay `Inside`.
    pub(super) fn look_back(
        &mut self,
        goal: &[u32],
        most: usize,
        caution: Caution<'_>,
        sides: &mut Vec<Side>,
    ) -> Budgeted<Look> {
        sides.resize(self.nodes.len(), Side::Unknown);
        let mut inside: Vec<usize> = goal
            .iter()
            .map(|&it| it as usize)
            .filter(|&it| sides[it] == Side::Unknown)
            .collect();
        for &node in &inside {
            sides[node] = Side::Inside;
        }
        let most = inside.len() + most;
        let mut done = 0;
        let mut refused = Vec::new();
        let mut shunned = Vec::new();
        let look = 'looking: loop {
            let Some(&to) = inside.get(done) else {
                let mut way_in = None;
                let origin = self.mover.combatant.position.at;
                let is_outside = |from: usize| sides[from] != Side::Inside;
                refused
                    .into_iter()
                    .filter(|&(from, _)| is_outside(from))
                    .for_each(|(_, it): (_, Refused)| it.keep_if_nearer(&mut way_in, origin));
                let shunned = shunned
                    .into_iter()
                    .filter_map(|(from, foes)| is_outside(from).then_some(foes))
                    .collect();
                return Ok(Look::Pocket { way_in, shunned });
            };
            if inside.len() > most {
                break Look::Far;
            }
            let before = self.before(to)?;
            sides.resize(self.nodes.len(), Side::Unknown);
            for from in before {
                if sides[from] == Side::Inside {
                } else if let Err(why) = self.step_in(from, to) {
                    refused.extend(why.map(|why| (from, why)));
                } else if let Some(foes) =
                    self.shuns(caution, from, to, Some(from as u32) == self.start)?
                {
                    shunned.push((from, foes));
                } else if sides[from] == Side::Reached {
                    break 'looking Look::Open;
                } else {
                    sides[from] = Side::Inside;
                    inside.push(from);
                }
            }
            done += 1;
        };
        for node in inside {
            sides[node] = Side::Unknown;
        }
        Ok(look)
    }
}
