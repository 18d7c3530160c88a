//! Cheapest-first search over numbered states with small whole costs.
//!
//! It is A* with Dial's bucket queue. The estimate is weighted just under 1, so that every step moves to a later bucket.
//! A state is then final before it is expanded, tie-break included, and is expanded once in each run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Budget, Budgeted};

/// How many buckets there are. A step that would go right round them waits in a heap.
const RING: u64 = 4096;
/// The nearer the estimate's weight is to 1, the fewer states are tried, but the more empty buckets are passed.
const SCALES: [u32; 2] = [16, 256];
const NONE: u32 = u32::MAX;
/// The steps of work in settling a state and trying its neighbours.
const WORK_OF_A_STATE: usize = 24;

pub(crate) trait Graph {
    /// Offers `search` each step out of `state`.
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()>;
    /// A lower bound on the cost still to pay from `state`. A step may lower it by no more than its cost.
    fn estimate(&self, state: u32) -> u32;
    /// A number that changes whenever the estimates do. In the course of a run they may only grow.
    fn edition(&self) -> u32;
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
    /// That of the state when it was filed. If that falls, the state is filed again.
    cost: u32,
    /// That of the estimate by which it was filed.
    edition: u32,
    next: u32,
}

/// A search, which can be stopped, copied and taken further.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    labels: Vec<Label>,
    /// For each state, whether its steps are yet to be offered with the label that it has.
    is_waiting: Vec<bool>,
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
        self.labels.clear();
        self.is_waiting.clear();
        self.make_room(start);
        self.labels[start as usize].cost = 0;
        let [coarsest, finest] = SCALES;
        let scale = graph.estimate(start).saturating_mul(4);
        self.scale = scale.clamp(coarsest, finest).into();
        self.limit = limit;
        self.is_cut_off = false;
        self.reopen(graph, &[start]);
    }

    pub fn forget_the_waiting(&mut self) {
        self.is_waiting.fill(false);
    }

    /// Will try these states again, since there are now more steps out of them. The estimate may be a new one. Ranks
    /// come out as in a new search.
    pub fn reopen(&mut self, graph: &impl Graph, states: &[u32]) {
        for &state in states {
            self.is_waiting[state as usize] = true;
        }
        let mut waiting = Vec::new();
        for (state, &is_waiting) in (0..).zip(&self.is_waiting) {
            if is_waiting {
                let cost = self.labels[state as usize].cost;
                waiting.push((self.due(cost, graph.estimate(state)), state));
            }
        }
        self.entries.clear();
        self.heads.clear();
        self.heads.resize(RING as usize, NONE);
        self.far.clear();
        self.in_ring = 0;
        self.current = waiting.iter().min().map_or(0, |&(due, _)| due);
        for (due, state) in waiting {
            self.queue(graph, state, due);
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
                let Entry { state, next, .. } = self.entries[link as usize];
                self.in_ring -= 1;
                if self.takes_its_turn(graph, link) {
                    budget.spend(WORK_OF_A_STATE)?;
                    self.here = state;
                    done |= graph.settle(state)?;
                    graph.steps(state, self)?;
                }
                link = next;
            }
            self.current += 1;
        }
        Ok(())
    }

    /// For an entry in the current bucket. It waits for a later one if its estimate has grown.
    #[inline]
    fn takes_its_turn(&mut self, graph: &impl Graph, link: u32) -> bool {
        let Entry {
            state,
            cost,
            edition,
            ..
        } = self.entries[link as usize];
        if !self.is_waiting[state as usize] {
            return false;
        }
        if edition != graph.edition() {
            let due = self.due(cost, graph.estimate(state));
            if due > self.current {
                self.entries[link as usize].edition = graph.edition();
                self.file(due, link);
                return false;
            }
        }
        self.is_waiting[state as usize] = false;
        true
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
        self.make_room(to);
        let known = self.labels[to as usize];
        if (reached.cost, reached.tie_break) >= (known.cost, known.tie_break) {
            return;
        }
        if reached.cost == known.cost && self.is_waiting[to as usize] {
            self.labels[to as usize] = reached;
            return;
        }
        let estimate = graph.estimate(to);
        if u64::from(reached.cost) + u64::from(estimate) > u64::from(self.limit) {
            self.is_cut_off = true;
            return;
        }
        self.labels[to as usize] = reached;
        let due = self.due(reached.cost, estimate);
        debug_assert!(
            due > self.current,
            "a step lowered the estimate by too much"
        );
        self.queue(graph, to, due);
    }

    #[inline]
    fn make_room(&mut self, state: u32) {
        if self.labels.len() <= state as usize {
            self.labels.resize(state as usize + 256, UNSEEN);
            self.is_waiting.resize(self.labels.len(), false);
        }
    }

    /// The bucket of a state.
    #[inline]
    fn due(&self, cost: u32, estimate: u32) -> u64 {
        let estimate = u64::from(estimate);
        (u64::from(cost) + estimate) * self.scale - estimate
    }

    #[inline]
    fn queue(&mut self, graph: &impl Graph, state: u32, due: u64) {
        let entry = self.entries.len() as u32;
        self.entries.push(Entry {
            state,
            cost: self.labels[state as usize].cost,
            edition: graph.edition(),
            next: NONE,
        });
        self.is_waiting[state as usize] = true;
        self.file(due, entry);
    }

    #[inline]
    fn file(&mut self, due: u64, entry: u32) {
        if due >= self.current + RING {
            return self.far.push(Reverse((due, entry)));
        }
        self.entries[entry as usize].next =
            std::mem::replace(&mut self.heads[(due % RING) as usize], entry);
        self.in_ring += 1;
    }

    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// About how many states it has come to.
    pub fn size(&self) -> usize {
        self.labels.len()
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
