//! A path, priced.

use rustc_hash::FxHashSet;

use super::carry::Carry;
use super::mover::{Mover, Node};
use super::pace::Rank;
use super::pass::Stage;
use super::watchers::Watcher;
use crate::grid::{Budgeted, Square};
use crate::rules::movement::gait;
use crate::rules::movement::walk::Step;
use crate::rules::{Combatant, Placed, Position};
use crate::units::Length;

#[derive(Clone, Debug)]
pub(in crate::referee) struct Walk {
    /// From the start.
    pub nodes: Vec<Node>,
    /// One out of each node but the last.
    pub steps: Vec<Step>,
    /// In squares.
    pub cost: u32,
    pub(super) rank: Rank,
    /// Each foe's first chance, in order.
    pub provokes: Vec<Swing>,
    /// The place among its nodes of the first from which the attack of a pass is made.
    pub strikes_at: Option<usize>,
}

/// One attack of opportunity.
#[derive(Clone, Copy, Debug)]
pub(in crate::referee) struct Swing {
    pub foe: u32,
    /// The place among the walk's nodes that the mover was leaving.
    pub leaving: usize,
    /// It is for entering the foe's space, and not for leaving a square.
    pub for_entering: bool,
    /// It is one that the mover would have held off, had its own reach been as long.
    pub outreached: bool,
}

impl Walk {
    /// Less is safer, and then cheaper.
    pub(super) fn risk(&self) -> (usize, Rank) {
        (self.provokes.len(), self.rank)
    }

    pub fn length(&self) -> Length {
        Length::squares(self.cost as i32)
    }

    pub fn squares(&self) -> Vec<Square> {
        self.nodes.iter().map(|node| node.position.at).collect()
    }

    pub fn heights(&self) -> Vec<Length> {
        self.nodes.iter().map(|node| node.position.feet).collect()
    }

    /// The top-left square of the part that it is in at each node, where it is squeezed into one.
    pub fn parts(&self) -> Vec<Option<Square>> {
        self.nodes
            .iter()
            .map(|node| node.position.squeezed_into())
            .collect()
    }

    pub fn leaves_the_ground(&self) -> bool {
        self.nodes.iter().any(|node| node.position.aloft)
    }

    pub fn end(&self) -> Position {
        self.nodes[self.nodes.len() - 1].position
    }
}

impl Mover<'_> {
    pub fn price(&self, nodes: Vec<Node>) -> Budgeted<Walk> {
        let mut watchers = Vec::new();
        for node in &nodes[..nodes.len() - 1] {
            watchers.push(self.watchers(node)?);
        }
        self.price_past(nodes, &watchers)
    }

    /// The same, given the watchers of each node that is left.
    pub(super) fn price_past(
        &self,
        nodes: Vec<Node>,
        watchers: &[impl AsRef<[Watcher]>],
    ) -> Budgeted<Walk> {
        let mut steps = Vec::with_capacity(nodes.len());
        let pace = self.pace();
        let mut rank = Rank::default();
        let mut carry = Carry::default();
        let mut provokes = Vec::new();
        let mut spent = FxHashSet::default();
        let mut strikes_at = self
            .pass
            .and_then(|pass| pass.strikes_at_once(&nodes[0]).then_some(0));
        for (leaving, ends) in nodes.windows(2).enumerate() {
            let from = &ends[0];
            let to = &ends[1];
            let watchers = watchers[leaving].as_ref();
            let first = leaving == 0;
            let foes = self.provoked(from, to, watchers, first)?;
            let effort = self.crossing_between(from, to).effort;
            let taken = self.take(from, to, effort, self.tumbles(&foes), carry);
            rank = rank + pace.rank(from, to, taken.squares);
            carry = taken.carry;
            steps.push(taken.step);
            if carry.stage == Stage::Struck {
                strikes_at.get_or_insert(leaving + 1);
            }
            for foe in foes {
                if !spent.insert(foe) {
                    continue;
                }
                let watcher = watchers.iter().find(|it| it.foe == foe);
                let watcher = watcher.filter(|it| !it.is_held_off(self.facing_for(from, to)));
                let for_entering = watcher.is_none() || !self.is_provoked_by_leaving(foe, first);
                provokes.push(Swing {
                    foe,
                    leaving,
                    for_entering,
                    outreached: !for_entering && watcher.is_some_and(|it| it.outreaches),
                });
            }
        }
        Ok(Walk {
            nodes,
            steps,
            cost: pace.squares(rank),
            rank,
            provokes,
            strikes_at,
        })
    }

    /// The foes that one step of a walk provokes, whether or not an earlier one did.
    pub fn provoked_at(&self, walk: &Walk, leaving: usize) -> Budgeted<Vec<u32>> {
        let from = &walk.nodes[leaving];
        let to = &walk.nodes[leaving + 1];
        self.provoked(from, to, &self.watchers(from)?, leaving == 0)
    }

    /// The mover, or one that goes with it, as the walk leaves it.
    pub fn after<'c>(&self, walk: &Walk, creature: &'c Combatant) -> Placed<'c> {
        let end = walk.end();
        let mut back = walk.nodes.iter().rev().map(|node| node.position.at);
        let last_left = back.find(|&at| at != end.at).unwrap_or(end.at);
        let facing = gait::facing_for(self.gait, creature.facing, last_left.towards(end.at));
        creature.at(end).turned(facing)
    }
}
