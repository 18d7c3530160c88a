//! The states of one search, numbered as it comes to them.

use super::carry::Carry;
use super::mover::Mover;
use super::rivalry::Rival;
use crate::grid::search::Search;

const NONE: u32 = u32::MAX;

/// A node, and one way to have come there.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub node: u32,
    pub carry: Carry,
    /// The one that was numbered before it at the same node.
    earlier: u32,
}

#[derive(Clone, Default)]
pub(super) struct States {
    all: Vec<State>,
    of_nodes: Vec<OfNode>,
}

#[derive(Clone, Copy)]
struct OfNode {
    /// The last of its states.
    latest: u32,
    /// The cheapest way there so far.
    lead: Rival,
}

const UNSEEN: OfNode = OfNode {
    latest: NONE,
    lead: Rival::NO_ONE,
};

impl States {
    pub fn clear(&mut self) {
        for state in self.all.drain(..) {
            self.of_nodes[state.node as usize] = UNSEEN;
        }
    }

    #[inline]
    pub fn get(&self, state: u32) -> State {
        self.all[state as usize]
    }

    /// Those of a node, each after its number.
    #[inline]
    pub fn at(&self, node: usize) -> impl Iterator<Item = (u32, Carry)> {
        let mut next = self.of_nodes.get(node).map_or(NONE, |it| it.latest);
        std::iter::from_fn(move || {
            let number = next;
            let state = self.all.get(number as usize)?;
            next = state.earlier;
            Some((number, state.carry))
        })
    }

    #[inline]
    pub fn has_come_to(&self, node: usize) -> bool {
        self.at(node).next().is_some()
    }

    #[inline]
    pub fn lead(&self, node: usize) -> Rival {
        self.of_nodes.get(node).map_or(Rival::NO_ONE, |it| it.lead)
    }

    /// Takes note of a way to a node that has a state.
    #[inline]
    pub fn note(&mut self, node: usize, way: Rival) {
        let lead = &mut self.of_nodes[node].lead;
        if way.halves() < lead.halves() {
            *lead = way;
        }
    }

    /// Of those at these nodes in which a move could end, the best that a search has come to.
    pub fn best_at(&self, nodes: &[u32], mover: &Mover<'_>, search: &Search) -> Option<u32> {
        let all = nodes.iter().flat_map(|&node| self.at(node as usize));
        let done = all.filter(|&(_, carry)| mover.is_done(carry));
        let ranked = done.filter_map(|(state, _)| Some((search.rank(state)?, state)));
        let (_, state) = ranked.min()?;
        Some(state)
    }

    #[inline]
    pub fn find(&self, node: usize, carry: Carry) -> Option<u32> {
        let (number, _) = self.at(node).find(|&(_, known)| known == carry)?;
        Some(number)
    }

    #[inline]
    pub fn add(&mut self, node: usize, carry: Carry) -> u32 {
        if self.of_nodes.len() <= node {
            self.of_nodes.resize(node + 256, UNSEEN);
        }
        let number = self.all.len() as u32;
        self.all.push(State {
            node: node as u32,
            carry,
            earlier: std::mem::replace(&mut self.of_nodes[node].latest, number),
        });
        number
    }
}
