//! Cheapest-first search over numbered states with small whole costs.
//!
//! It is A* with Dial's bucket queue. The estimate is weighted just under 1, so that every step moves to a later bucket.
//! A state is then final before it is expanded, tie-break included, and is expanded once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Budget, Budgeted};

/// How many buckets there are. A step that would go right round them waits in a heap.
const RING: u64 = 4096;
/// The nearer the estimate's weight is to 1, the fewer states are tried, but the more empty buckets are passed.
const FINEST: u32 = 256;
const NONE: u32 = u32::MAX;
/// The steps of work in settling a state and trying its neighbours.
const WORK_OF_A_STATE: usize = 24;

pub(crate) trait Graph {
    /// Offers `search` each step out of `state`.
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()>;
    /// A lower bound on the cost still to pay from `state`. A step may lower it by no more than its cost.
    fn estimate(&self, state: u32) -> u32;
    /// Told of each state once its cost is final. Returns true when nothing dearer is wanted.
    fn settle(&mut self, state: u32) -> Budgeted<bool>;
}

#[derive(Clone, Copy, Debug)]
struct Label {
    cost: u32,
    parent: u32,
    tie_break: u64,
}

const UNSEEN: Label = Label {
    cost: NONE,
    parent: NONE,
    tie_break: 0,
};

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: u32,
    cost: u32,
    next: u32,
}

/// A search, which can be stopped, copied and taken further.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    labels: Vec<Label>,
    entries: Vec<Entry>,
    /// The last entry in each bucket of the ring, which begins at `current`, and how many are in them all.
    heads: Vec<u32>,
    current: u64,
    in_ring: usize,
    far: BinaryHeap<Reverse<(u64, u32)>>,
    /// How many buckets there are to a unit of cost.
    scale: u64,
    limit: u32,
    /// Whether the limit has kept it from some state.
    is_cut_off: bool,
    /// The state whose steps are being offered.
    here: u32,
}

impl Search {
    /// Forgets all, and will explore from `start` no further than `limit`.
    pub fn begin(&mut self, graph: &impl Graph, start: u32, limit: u32) {
        self.entries
            .drain(..)
            .for_each(|entry| self.labels[entry.state as usize] = UNSEEN);
        self.labels
            .resize(self.labels.len().max(start as usize + 1), UNSEEN);
        self.labels[start as usize].cost = 0;
        self.heads.clear();
        self.heads.resize(RING as usize, NONE);
        self.far.clear();
        let estimate = graph.estimate(start);
        self.scale = u64::from(FINEST.min(4 * estimate.min(FINEST) + 1));
        self.limit = limit;
        self.is_cut_off = false;
        self.in_ring = 0;
        self.current = self.bucket(0, estimate);
        self.queue(start, estimate);
    }

    /// Will try these settled states again, since there are now more steps out of them. Costs come out as in a new
    /// search, but a tie that it had settled may stand.
    pub fn reopen(&mut self, graph: &impl Graph, states: &[u32]) {
        for due in self.current..self.current + RING {
            let mut link = std::mem::replace(&mut self.heads[(due % RING) as usize], NONE);
            while link != NONE {
                self.far.push(Reverse((due, link)));
                link = self.entries[link as usize].next;
            }
        }
        let buckets = states
            .iter()
            .map(|&state| self.bucket(self.labels[state as usize].cost, graph.estimate(state)));
        self.current = buckets.fold(self.current, u64::min);
        self.in_ring = 0;
        for &state in states {
            self.queue(state, graph.estimate(state));
        }
    }

    /// Explores until the graph has what it wants, or there is no more.
    pub fn run(&mut self, graph: &mut impl Graph, budget: &Budget) -> Budgeted<()> {
        let mut done = false;
        while !done {
            if self.in_ring == 0 {
                let Some(&Reverse((due, _))) = self.far.peek() else {
                    break;
                };
                self.current = due;
            }
            while let Some(&Reverse((due, entry))) =
                self.far.peek().filter(|it| it.0.0 == self.current)
            {
                self.far.pop();
                self.file(due, entry);
            }
            let mut link = std::mem::replace(&mut self.heads[(self.current % RING) as usize], NONE);
            while link != NONE {
                let Entry { state, cost, next } = self.entries[link as usize];
                link = next;
                self.here = state;
                self.in_ring -= 1;
                if self.labels[state as usize].cost == cost {
                    budget.spend(WORK_OF_A_STATE)?;
                    done |= graph.settle(state)?;
                    graph.steps(state, self)?;
                }
            }
            self.current += 1;
        }
        Ok(())
    }

    /// Takes a step that costs at least 1. Tie-breaks are summed along a route, and among the cheapest the least wins.
    #[inline]
    pub fn offer(&mut self, graph: &impl Graph, to: u32, cost: u32, tie_break: u64) {
        let here = self.labels[self.here as usize];
        let reached = Label {
            cost: here.cost.saturating_add(cost),
            parent: self.here,
            tie_break: here.tie_break.saturating_add(tie_break),
        };
        if self.labels.len() <= to as usize {
            self.labels.resize(to as usize + 256, UNSEEN);
        }
        let known = self.labels[to as usize];
        if reached.cost < known.cost {
            let estimate = graph.estimate(to);
            if reached
                .cost
                .checked_add(estimate)
                .is_some_and(|least| least <= self.limit)
            {
                self.labels[to as usize] = reached;
                self.queue(to, estimate);
            } else {
                self.is_cut_off = true;
            }
        } else if reached.cost == known.cost && reached.tie_break < known.tie_break {
            self.labels[to as usize] = reached;
        }
    }

    #[inline]
    fn bucket(&self, cost: u32, estimate: u32) -> u64 {
        u64::from(cost + estimate) * self.scale - u64::from(estimate)
    }

    #[inline]
    fn queue(&mut self, state: u32, estimate: u32) {
        let cost = self.labels[state as usize].cost;
        let entry = self.entries.len() as u32;
        self.entries.push(Entry {
            state,
            cost,
            next: NONE,
        });
        match self.bucket(cost, estimate) {
            due if due < self.current + RING => self.file(due, entry),
            due => self.far.push(Reverse((due, entry))),
        }
    }

    #[inline]
    fn file(&mut self, due: u64, entry: u32) {
        self.entries[entry as usize].next =
            std::mem::replace(&mut self.heads[(due % RING) as usize], entry);
        self.in_ring += 1;
    }

    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// How many times it has found a better way to some state.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The cost and tie-break of a state, if the last run came to it.
    #[inline]
    pub fn rank(&self, state: u32) -> Option<(u32, u64)> {
        self.labels
            .get(state as usize)
            .filter(|label| label.cost != NONE)
            .map(|label| (label.cost, label.tie_break))
    }

    /// The states from the start to one that the last run settled.
    pub fn trail(&self, state: u32) -> Vec<u32> {
        let parent = |&state: &u32| {
            Some(self.labels[state as usize].parent).filter(|&parent| parent != NONE)
        };
        let mut trail: Vec<u32> = std::iter::successors(Some(state), parent).collect();
        trail.reverse();
        trail
    }
}
