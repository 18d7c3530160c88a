//! Following a given path and pricing it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Provocation;
use super::mover::{Mover, Node, Refusal};
use crate::grid::{Area, Budgeted, Square, straight_paths};
use crate::rules::movement::climbing::Effort;
use crate::rules::{Position, Reason};
use crate::units::Length;

/// A path, priced.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Walk {
    /// From the start.
    pub nodes: Vec<Node>,
    /// Of each step.
    pub efforts: Vec<Effort>,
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

    pub fn squares(&self) -> Vec<Square> {
        self.nodes.iter().map(|node| node.position.at).collect()
    }

    pub fn heights(&self) -> Vec<Length> {
        self.nodes.iter().map(|node| node.position.feet).collect()
    }

    pub fn leaves_the_ground(&self) -> bool {
        self.nodes.iter().any(|node| node.position.aloft)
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
    /// How far it has been from the height at which it is to end, over all its steps.
    drift: Length,
    /// Its place among all the partials.
    parent: usize,
}

impl Partial {
    fn rank(&self) -> (u32, usize, Length) {
        (self.cost, self.provoked.len(), self.drift)
    }
}

/// The best partial to each layer, node and parity at one square.
type Front = BTreeMap<(usize, usize, bool), usize>;

/// The first step of a path that fails.
#[derive(Clone, Copy)]
pub(super) struct Failure {
    /// Its place in the path, counted from the start.
    place: usize,
    why: Refusal,
    from: Position,
}

impl Mover<'_> {
    pub fn price(&self, nodes: Vec<Node>) -> Budgeted<Walk> {
        let watchers = nodes
            .windows(2)
            .map(|step| self.watchers(step[0].position))
            .collect::<Budgeted<Vec<_>>>()?;
        self.price_past(nodes, &watchers)
    }

    /// The same, given the watchers of each node that is left.
    pub(super) fn price_past(
        &self,
        nodes: Vec<Node>,
        watchers: &[impl AsRef<[u32]>],
    ) -> Budgeted<Walk> {
        let mut cost = 0;
        let mut odd = false;
        let mut provokes = Vec::new();
        let mut spent = HashSet::new();
        let efforts: Vec<Effort> = nodes
            .windows(2)
            .map(|step| self.effort_between(&step[0], &step[1]))
            .collect();
        for (index, step) in nodes.windows(2).enumerate() {
            let price = self.cost(
                &step[1],
                &efforts[index],
                is_diagonal(&step[0], &step[1]),
                odd,
            );
            cost = cost + price.0;
            odd = price.1;
            let foes = self.provoked(&step[0], &step[1], watchers[index].as_ref(), index == 0)?;
            provokes.extend(
                foes.into_iter()
                    .filter(|&foe| spent.insert(foe))
                    .map(|foe| (foe, index)),
            );
        }
        Ok(Walk {
            nodes,
            efforts,
            cost,
            provokes,
        })
    }

    pub fn provocations(&self, walk: &Walk) -> Vec<Provocation> {
        let named = |&(foe, index): &(u32, usize)| Provocation {
            by: self.inquiry.by_id(foe).name().to_owned(),
            at: walk.nodes[index].position.at,
        };
        walk.provokes.iter().map(named).collect()
    }

    /// The walk of one square to `to`, if that is allowed and costs only 5 ft. A flier ends at `feet`, or where it is.
    pub fn five_foot_step(&self, to: Square, feet: Option<Length>) -> Budgeted<Option<Walk>> {
        let heights = Vec::from_iter(self.sky.rest.map(|rest| feet.unwrap_or(rest)));
        let followed = (self.combatant.position.at.steps_to(to) <= 1 && !self.is_held())
            .then(|| self.follow(&[to], &heights))
            .transpose()?;
        let place = |position: Position| (position.at, position.feet);
        let is_one_step =
            |walk: &Walk| walk.cost == 1 && place(walk.end()) != place(self.combatant.position);
        Ok(followed
            .filter(|(walk, failure)| failure.is_none() && is_one_step(walk))
            .map(|(walk, _)| walk))
    }

    /// The walk of `path`, and if a step of it fails, that step's place in the walk and why.
    pub fn along(
        &self,
        path: &[Square],
        heights: &[Length],
    ) -> Budgeted<(Walk, Option<(usize, Reason)>)> {
        let (walk, failure) = self.follow(path, heights)?;
        Ok((
            walk,
            failure.map(|Failure { place, why, from }| {
                (place, self.explain(why, from, path[place - 1]))
            }),
        ))
    }

    /// The straight way to `to`, as far as it goes, and what stops it short. Of two drawings that go as far, it is one
    /// that ends where the mover may stop, and then the cheaper.
    pub(super) fn straight(&self, to: Square) -> Budgeted<(Walk, Option<Reason>)> {
        let mut tries = Vec::new();
        for path in straight_paths(self.combatant.position.at, to) {
            let heights = self.leaping_heights(&path);
            tries.push(match self.along(&path, &heights)? {
                (_, Some((place, reason))) => {
                    (self.follow(&path[..place - 1], &heights)?.0, Some(reason))
                }
                (walk, None) => (walk, None),
            });
        }
        let rank = |walk: &Walk| {
            (
                Reverse(walk.nodes.len()),
                self.inquiry
                    .cannot_rest(self.combatant.at(walk.end()))
                    .is_some(),
                walk.cost,
            )
        };
        let better = usize::from(rank(&tries[1].0) < rank(&tries[0].0));
        Ok(tries.swap_remove(better))
    }

    /// The best way to walk `path`, where squeezing or flight leaves a choice (the Viterbi algorithm); and the first step
    /// that fails. The walk goes on past a failure for as long as there is a next square to price.
    ///
    /// `heights` is the altitude at each square. Without it a flier chooses, and may add steps straight up or down.
    pub(super) fn follow(
        &self,
        path: &[Square],
        heights: &[Length],
    ) -> Budgeted<(Walk, Option<Failure>)> {
        let node = self.node(self.combatant.position);
        let terrain = self.inquiry.terrain;
        let mut all = vec![Partial {
            node,
            odd: false,
            cost: 0,
            provoked: Vec::new(),
            drift: Length::ZERO,
            parent: 0,
        }];
        let mut front = Front::from([((usize::MAX, 0, false), 0)]);
        let mut failure = None;
        let chooses = heights.is_empty() && self.sky.is_open();
        let best = |all: &[Partial], front: &Front| {
            let rank = |&&place: &&usize| {
                let end = all[place].node.position;
                (
                    chooses && !self.sky.is_rest(end),
                    !self.is_in_part(end),
                    self.inquiry.cannot_rest(self.combatant.at(end)).is_some(),
                    all[place].rank(),
                )
            };
            front.values().min_by_key(rank).copied().unwrap_or(0)
        };
        self.rise_and_sink(&mut all, &mut front, chooses)?;
        for (index, &at) in path.iter().enumerate() {
            let (sources, mut next): (Vec<usize>, _) =
                (front.values().copied().collect(), Front::new());
            let here = all[sources[0]].node.position;
            let pinned = heights.get(index).copied();
            let mut fail = |why, from| {
                _ = failure.get_or_insert(Failure {
                    place: index + 1,
                    why,
                    from,
                })
            };
            if !terrain.extent.holds(at)
                || !terrain
                    .extent
                    .contains(Area::footprint(at, self.combatant.width))
            {
                fail(Refusal::OffMap, here);
                break;
            }
            if here.at.steps_to(at) != 1
                && !(here.at == at && pinned.is_some() && self.sky.is_open())
            {
                fail(Refusal::NotAdjacent, here);
                break;
            }
            let refusal = self.extend(&mut all, &sources, (at, pinned), &mut next)?;
            if next.is_empty() {
                let parent = if chooses {
                    best(&all, &front)
                } else {
                    sources[0]
                };
                let altitude = pinned.or(self.sky.rest);
                fail(
                    refusal.unwrap_or_else(|| self.lack_of_room(at, altitude)),
                    all[parent].node.position,
                );
                let node = self
                    .nodes(at, altitude)
                    .next()
                    .unwrap_or_else(|| self.node(self.whole_at(at, altitude)));
                next.insert((usize::MAX, 0, false), all.len());
                all.push(Partial {
                    node,
                    parent,
                    ..all[parent].clone()
                });
            }
            front = next;
            self.rise_and_sink(&mut all, &mut front, chooses)?;
        }
        let back = std::iter::successors(Some(best(&all, &front)), |&place| {
            (place > 0).then(|| all[place].parent)
        });
        let mut nodes: Vec<Node> = back.map(|place| all[place].node).collect();
        nodes.reverse();
        if chooses && failure.is_some() {
            // The failure is told by its place in the path, which has none of the added steps.
            nodes.dedup_by_key(|node| node.position.at);
        }
        Ok((self.price(nodes)?, failure))
    }

    /// Adds every height that can be had at the same square.
    fn rise_and_sink(
        &self,
        all: &mut Vec<Partial>,
        front: &mut Front,
        chooses: bool,
    ) -> Budgeted<()> {
        let mut sources: Vec<usize> = front.values().copied().filter(|_| chooses).collect();
        while let Some(&first) = sources.first() {
            let known = all.len();
            let at = all[first].node.position.at;
            self.extend(all, &sources, (at, None), front)?;
            sources = (known..all.len()).collect();
        }
        Ok(())
    }

    /// Betters `front` by each step from `sources` to a square, and gives the most telling refusal.
    fn extend(
        &self,
        all: &mut Vec<Partial>,
        sources: &[usize],
        (at, pinned): (Square, Option<Length>),
        front: &mut Front,
    ) -> Budgeted<Option<Refusal>> {
        let (mut layers, mut refusal, budget) = (
            BTreeMap::<usize, Vec<Node>>::new(),
            None,
            &self.inquiry.budget,
        );
        for &parent in sources {
            let Partial {
                node: from,
                odd,
                cost: so_far,
                provoked: before,
                drift,
                ..
            } = all[parent].clone();
            if !self.combatant.status.abilities.bodiless
                && !self.inquiry.terrain.passage.fits(from.position.block.area)
            {
                continue;
            }
            let watchers = self.watchers(from.position)?;
            for layer in [0].into_iter().chain(
                self.sky
                    .near(from.position.feet)
                    .filter(|_| pinned.is_none()),
            ) {
                let nodes = layers.entry(layer).or_insert_with(|| match pinned {
                    Some(_) => self.nodes(at, pinned).collect(),
                    None => self.nodes_in(at, layer).collect(),
                });
                if refusal.is_none() && !nodes.is_empty() {
                    refusal = Some(Refusal::NoRoom);
                }
                for index in Self::onward(&from, nodes) {
                    let node = nodes[index];
                    let effort = match self.step(&from, &node) {
                        Ok(effort) => effort,
                        Err(why) => {
                            refusal = refusal
                                .filter(|it| !matches!(it, Refusal::NoRoom | Refusal::Wall))
                                .or(Some(why));
                            continue;
                        }
                    };
                    let (cost, odd) = self.cost(&node, &effort, is_diagonal(&from, &node), odd);
                    let mut provoked = [
                        &before[..],
                        &self.provoked(&from, &node, &watchers, parent == 0)?,
                    ]
                    .concat();
                    provoked.sort_unstable();
                    provoked.dedup();
                    let drift = drift
                        + self
                            .sky
                            .rest
                            .map_or(Length::ZERO, |rest| (node.position.feet - rest).abs());
                    let next = Partial {
                        node,
                        odd,
                        cost: so_far + cost,
                        provoked,
                        drift,
                        parent,
                    };
                    budget.spend(8)?;
                    if front
                        .get(&(layer, index, odd))
                        .is_none_or(|&known| next.rank() < all[known].rank())
                    {
                        budget
                            .spend(4 * (size_of::<Partial>() + size_of_val(&next.provoked[..])))?;
                        front.insert((layer, index, odd), all.len());
                        all.push(next);
                    }
                }
            }
        }
        Ok(refusal)
    }
}
