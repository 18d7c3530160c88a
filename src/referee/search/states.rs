//! The states of one search, numbered as it comes to them.

use super::carry::Carry;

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
    /// For each node, the last of its states.
    latest: Vec<u32>,
}

impl States {
    pub fn clear(&mut self) {
        for state in self.all.drain(..) {
            self.latest[state.node as usize] = NONE;
        }
    }

    #[inline]
    pub fn get(&self, state: u32) -> State {
        self.all[state as usize]
    }

    /// Those of a node, each after its number.
    #[inline]
    pub fn at(&self, node: usize) -> impl Iterator<Item = (u32, Carry)> {
        let mut next = self.latest.get(node).copied().unwrap_or(NONE);
        std::iter::from_fn(move || {
            let number = next;
            let state = self.all.get(number as usize)?;
            next = state.earlier;
            Some((number, state.carry))
        })
    }

    #[inline]
    pub fn find(&self, node: usize, carry: Carry) -> Option<u32> {
        let (number, _) = self.at(node).find(|&(_, known)| known == carry)?;
        Some(number)
    }

    #[inline]
    pub fn add(&mut self, node: usize, carry: Carry) -> u32 {
        if self.latest.len() <= node {
            self.latest.resize(node + 256, NONE);
        }
        let number = self.all.len() as u32;
        self.all.push(State {
            node: node as u32,
            carry,
            earlier: std::mem::replace(&mut self.latest[node], number),
        });
        number
    }
}
