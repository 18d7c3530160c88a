//! Following a given path and pricing it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Provocation;
use super::mover::{Mover, Node, Refusal};
use crate::grid::{Area, Budgeted, Square, straight_paths};
use crate::referee::scene::Position;
use crate::rules::Reason;

/// A path, priced.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Walk {
    /// From the start.
    pub nodes: Vec<Node>,
    /// In squares.
    pub cost: u32,
    /// Each foe provoked, and the place in `nodes` that the mover was leaving.
    pub provokes: Vec<(u32, usize)>,
}

impl Walk {
    /// Less is safer, and then cheaper.
    pub fn risk(&self) -> (usize, u32) {
        (self.provokes.len(), self.cost)
    }

    pub fn end(&self) -> Position {
        self.nodes[self.nodes.len() - 1].position
    }
}

pub(super) fn is_diagonal(from: &Node, to: &Node) -> bool {
    let (dx, dy) = from.position.at.towards(to.position.at);
    dx * dy != 0
}

/// One way to have come this far along a path.
#[derive(Clone)]
struct Partial {
    node: Node,
    odd: bool,
    cost: u32,
    provoked: Vec<u32>,
    /// Its place among the partials of the position before.
    parent: usize,
}

impl Mover<'_> {
    pub fn price(&self, nodes: Vec<Node>) -> Budgeted<Walk> {
        let (mut cost, mut odd, mut provokes, mut spent) = (0, false, Vec::new(), HashSet::new());
        for (index, step) in nodes.windows(2).enumerate() {
            let (from, to) = (step[0].position, step[1].position);
            let price = self.cost(&step[1], is_diagonal(&step[0], &step[1]), odd);
            (cost, odd) = (cost + price.0, price.1);
            let foes = self.provoked(from, to, &self.watchers(from)?, index == 0)?;
            provokes.extend(foes.into_iter().filter(|&foe| spent.insert(foe)).map(|foe| (foe, index)));
        }
        Ok(Walk { nodes, cost, provokes })
    }

    pub fn provocations(&self, walk: &Walk) -> Vec<Provocation> {
        let named = |&(foe, index): &(u32, usize)| Provocation {
            by: self.inquiry.by_id(foe).name().to_owned(),
            at: walk.nodes[index].position.at,
        };
        walk.provokes.iter().map(named).collect()
    }

    /// The walk of one square to `to`, if that is allowed and costs only 5 ft.
    pub fn five_foot_step(&self, to: Square) -> Budgeted<Option<Walk>> {
        let followed = (self.combatant.position.at.steps_to(to) == 1 && !self.is_held())
            .then(|| self.follow(&[to]))
            .transpose()?;
        Ok(followed.filter(|(walk, failure)| failure.is_none() && walk.cost == 1).map(|(walk, _)| walk))
    }

    /// The walk of `path`, and if a step of it fails, that step's place in the walk and why.
    pub fn along(&self, path: &[Square]) -> Budgeted<(Walk, Option<(usize, Reason)>)> {
        let (walk, failure) = self.follow(path)?;
        let failure =
            failure.map(|(place, it)| (place, self.explain(it, walk.nodes[place - 1].position, path[place - 1])));
        Ok((walk, failure))
    }

    /// The straight way to `to`, as far as it goes, and what stops it short. Of two drawings that go as far, it is one
    /// that ends where the mover may stop, and then the cheaper.
    pub(super) fn straight(&self, to: Square) -> Budgeted<(Walk, Option<Reason>)> {
        let mut tries = Vec::new();
        for path in straight_paths(self.combatant.position.at, to) {
            tries.push(match self.along(&path)? {
                (_, Some((place, reason))) => (self.follow(&path[..place - 1])?.0, Some(reason)),
                (walk, None) => (walk, None),
            });
        }
        let rank = |walk: &Walk| {
            (Reverse(walk.nodes.len()), self.inquiry.cannot_rest(self.combatant.at(walk.end())).is_some(), walk.cost)
        };
        let better = usize::from(rank(&tries[1].0) < rank(&tries[0].0));
        Ok(tries.swap_remove(better))
    }

    /// The best way to walk `path`, where squeezing leaves a choice (the Viterbi algorithm); and the first step that
    /// fails, by its place in the walk. The walk goes on past a failure for as long as there is a next square to price.
    pub(super) fn follow(&self, path: &[Square]) -> Budgeted<(Walk, Option<(usize, Refusal)>)> {
        let start =
            Partial { node: self.node(self.combatant.position), odd: false, cost: 0, provoked: Vec::new(), parent: 0 };
        let (mut layers, mut failure) = (vec![vec![start]], None);
        for (index, &at) in path.iter().enumerate() {
            let partials = &layers[index];
            self.inquiry
                .budget
                .spend(partials.iter().map(|it| 4 * (size_of::<Partial>() + size_of_val(&it.provoked[..]))).sum())?;
            let whole = Area::footprint(at, self.combatant.width);
            let terrain = self.inquiry.terrain;
            if !terrain.extent.holds(at) || !terrain.extent.contains(whole) {
                failure.get_or_insert((index + 1, Refusal::OffMap));
                break;
            }
            if partials[0].node.position.at.steps_to(at) != 1 {
                failure.get_or_insert((index + 1, Refusal::NotAdjacent));
                break;
            }
            let nodes: Vec<Node> = self.nodes(at).collect();
            let next = self.extend(partials, &nodes, index == 0)?.unwrap_or_else(|refusal| {
                failure.get_or_insert((index + 1, refusal));
                let node = nodes.first().copied().unwrap_or_else(|| self.node_in(at, whole));
                vec![Partial { node, parent: 0, ..partials[0].clone() }]
            });
            layers.push(next);
        }
        let rank = |partial: &Partial| {
            (
                self.inquiry.cannot_rest(self.combatant.at(partial.node.position)).is_some(),
                partial.cost,
                partial.provoked.len(),
            )
        };
        let last = &layers[layers.len() - 1];
        let mut place = (0..last.len()).min_by_key(|&place| rank(&last[place])).unwrap_or(0);
        let back = |partials: &Vec<Partial>| {
            let partial = &partials[place];
            place = partial.parent;
            partial.node
        };
        let mut nodes: Vec<Node> = layers.iter().rev().map(back).collect();
        nodes.reverse();
        Ok((self.price(nodes)?, failure))
    }

    /// The best partial to each node and parity at the next position, or why there is none.
    fn extend(&self, partials: &[Partial], nodes: &[Node], first: bool) -> Budgeted<Result<Vec<Partial>, Refusal>> {
        let (mut best, mut refusal) = (BTreeMap::<(usize, bool), Partial>::new(), Refusal::NoRoom);
        let fits = |partial: &Partial| {
            self.combatant.status.abilities.bodiless
                || self.inquiry.terrain.passage.fits(partial.node.position.block.area)
        };
        for (parent, partial) in partials.iter().enumerate().filter(|(_, partial)| fits(partial)) {
            let (from, watchers) = (&partial.node, self.watchers(partial.node.position)?);
            for index in Self::onward(from, nodes) {
                let node = nodes[index];
                if let Err(why) = self.step(from, &node) {
                    refusal = if matches!(refusal, Refusal::NoRoom | Refusal::Wall) { why } else { refusal };
                    continue;
                }
                let (cost, odd) = self.cost(&node, is_diagonal(from, &node), partial.odd);
                let mut provoked =
                    [&partial.provoked[..], &self.provoked(from.position, node.position, &watchers, first)?].concat();
                provoked.sort_unstable();
                provoked.dedup();
                let next = Partial { node, odd, cost: partial.cost + cost, provoked, parent };
                let rank = |partial: &Partial| (partial.cost, partial.provoked.len());
                if best.get(&(index, odd)).is_none_or(|known| rank(&next) < rank(known)) {
                    best.insert((index, odd), next);
                }
            }
        }
        Ok(if best.is_empty() { Err(refusal) } else { Ok(best.into_values().collect()) })
    }
}
