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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub to: u32,
    /// At least 1.
    pub cost: u32,
    /// Summed along a route; among the cheapest routes the least wins.
    pub tie_break: u64,
    /// A lower bound on the cost still to pay from `to`. A step may lower it by no more than its cost.
    pub estimate: u32,
}

pub(crate) trait Graph {
    /// Calls `offer` with each step out of `state`.
    fn steps(&mut self, state: u32, offer: impl FnMut(Step)) -> Budgeted<()>;
    /// Told of each state once its cost is final. Returns true when nothing dearer is wanted.
    fn settle(&mut self, state: u32) -> Budgeted<bool>;
}

#[derive(Clone, Copy, Debug)]
struct Label {
    cost: u32,
    parent: u32,
    tie_break: u64,
}

const UNSEEN: Label = Label { cost: NONE, parent: NONE, tie_break: 0 };

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: u32,
    cost: u32,
    next: u32,
}

/// The memory of a search, which later runs reuse.
#[derive(Debug, Default)]
pub(crate) struct Search {
    labels: Vec<Label>,
    entries: Vec<Entry>,
}

impl Search {
    /// Explores from `start`, whose estimate is given, no further than `limit`.
    pub fn run(
        &mut self,
        graph: &mut impl Graph,
        start: u32,
        estimate: u32,
        limit: u32,
        budget: &Budget,
    ) -> Budgeted<()> {
        let Self { labels, entries } = self;
        entries.drain(..).for_each(|entry| labels[entry.state as usize] = UNSEEN);
        labels.resize(labels.len().max(start as usize + 1), UNSEEN);
        labels[start as usize].cost = 0;
        entries.push(Entry { state: start, cost: 0, next: NONE });
        let scale = u64::from(FINEST.min(4 * estimate + 1));
        let bucket = |cost: u32, estimate: u32| u64::from(cost + estimate) * scale - u64::from(estimate);
        let (mut heads, mut far) = (vec![NONE; RING as usize], BinaryHeap::new());
        let mut current = bucket(0, estimate);
        heads[(current % RING) as usize] = 0;
        let (mut taken, mut done) = (0, false);
        while taken < entries.len() && !done {
            let mut link = std::mem::replace(&mut heads[(current % RING) as usize], NONE);
            while let Some(&Reverse((due, entry))) = far.peek()
                && (due == current || taken + far.len() == entries.len() && link == NONE)
            {
                (current, entries[entry as usize].next, link) = (due, link, entry);
                far.pop();
            }
            while link != NONE {
                let Entry { state, cost, next } = entries[link as usize];
                let here = labels[state as usize];
                (link, taken) = (next, taken + 1);
                if here.cost != cost {
                    continue;
                }
                budget.spend(32)?;
                done |= graph.settle(state)?;
                graph.steps(state, |step| {
                    let reached =
                        Label { cost: cost + step.cost, parent: state, tie_break: here.tie_break + step.tie_break };
                    if labels.len() <= step.to as usize {
                        labels.resize(step.to as usize + 256, UNSEEN);
                    }
                    let known = &mut labels[step.to as usize];
                    if (reached.cost, reached.tie_break) >= (known.cost, known.tie_break)
                        || reached.cost + step.estimate > limit
                    {
                        return;
                    }
                    if reached.cost < known.cost {
                        let (due, entry) = (bucket(reached.cost, step.estimate), entries.len() as u32);
                        let next = if due < current + RING {
                            std::mem::replace(&mut heads[(due % RING) as usize], entry)
                        } else {
                            far.push(Reverse((due, entry)));
                            NONE
                        };
                        entries.push(Entry { state: step.to, cost: reached.cost, next });
                    }
                    *known = reached;
                })?;
            }
            current += 1;
        }
        Ok(())
    }

    /// The cost and tie-break of a state, if the last run came to it.
    pub fn rank(&self, state: u32) -> Option<(u32, u64)> {
        self.labels.get(state as usize).filter(|label| label.cost != NONE).map(|label| (label.cost, label.tie_break))
    }

    /// The states from the start to one that the last run settled.
    pub fn trail(&self, state: u32) -> Vec<u32> {
        let parent = |&state: &u32| Some(self.labels[state as usize].parent).filter(|&parent| parent != NONE);
        let mut trail: Vec<u32> = std::iter::successors(Some(state), parent).collect();
        trail.reverse();
        trail
    }
}
