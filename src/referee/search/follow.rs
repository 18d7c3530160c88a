//! The best way to follow a given path, where squeezing or flight leaves a choice: the Viterbi algorithm.

use std::collections::BTreeMap;
use std::ops::Range;

use super::carry::Carry;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::pace::{Pace, Rank};
use super::step::{Refusal, Refused, onward};
use super::walk::Walk;
use super::work;
use crate::grid::{Budgeted, Spent, Square};
use crate::rules::Position;
use crate::rules::movement::effort::Effort;
use crate::units::Length;

/// One position of a path. What it does not say is left to the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Waypoint {
    pub at: Square,
    /// The altitude of a flier or a jumper.
    pub feet: Option<Length>,
    /// The top-left square of the part that it is squeezed into.
    pub part: Option<Square>,
}

impl Waypoint {
    pub fn at(at: Square) -> Self {
        Self {
            at,
            feet: None,
            part: None,
        }
    }

    pub fn up(self, feet: Length) -> Self {
        Self {
            feet: Some(feet),
            ..self
        }
    }
}

/// A path that has been followed. The walk goes on past a failure for as long as there is a next square to price.
pub(super) struct Followed {
    pub walk: Walk,
    pub failure: Option<FailedStep>,
}

/// The first step of a path that fails.
#[derive(Clone, Copy)]
pub(super) struct FailedStep {
    /// The place in the path that it leads to, counted from the start.
    pub place: usize,
    pub refused: Refused,
}

/// One way to have come this far along a path.
#[derive(Clone, Default)]
struct Partial {
    node: usize,
    carry: Carry,
    /// How many of its positions are at a height that the move is not for.
    strays: u32,
    price: Rank,
    provoked: Vec<u32>,
    /// How far it has been from the height at which it is to end, over all its steps.
    drift: Length,
    /// The place among all the partials of the one that it goes on from.
    parent: usize,
}

impl Partial {
    fn rank(&self) -> (u32, u32, usize, u32, Length) {
        let Rank { cost, delay } = self.price;
        (self.strays, cost, self.provoked.len(), delay, self.drift)
    }

    /// Whether it does as well as another that is in the same slot, whatever foes are yet to be met.
    fn outdoes(&self, other: &Self) -> bool {
        let is_cheaper = (self.strays, self.price.cost) < (other.strays, other.price.cost);
        let is_as_safe = || {
            self.provoked
                .iter()
                .all(|foe| other.provoked.binary_search(foe).is_ok())
        };
        is_cheaper || (self.rank() <= other.rank() && is_as_safe())
    }
}

/// One way to be at a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    layer: usize,
    node: usize,
    carry: Option<Carry>,
}

/// For the start, and for where a failed step leads.
const GIVEN: Slot = Slot {
    layer: usize::MAX,
    node: 0,
    carry: None,
};

fn is_more_telling(why: Refusal, known: Option<Refusal>) -> bool {
    match known {
        None | Some(Refusal::NoRoom) => true,
        Some(known) => !known.is_news() && (why.is_news() || why == Refusal::Wall),
    }
}

struct Follower<'g, 'a> {
    graph: &'g mut RouteGraph<'a>,
    /// Whether it is a flier that picks its own heights.
    chooses: bool,
    partials: Vec<Partial>,
    pace: Pace,
    /// The best partials for each way to be at the latest square.
    front: BTreeMap<Slot, Vec<usize>>,
}

impl Mover<'_> {
    pub(super) fn follow(&self, path: &[Waypoint]) -> Budgeted<Followed> {
        self.graph()?.follow(path)
    }
}

impl RouteGraph<'_> {
    /// Given no heights a flier keeps its own as far as it can, and may add steps straight up or down.
    pub(super) fn follow(&mut self, path: &[Waypoint]) -> Budgeted<Followed> {
        let node = match self.start {
            Some(start) => start as usize,
            None => self.add_apart(self.mover.node(self.mover.combatant.position)),
        };
        let start = Partial {
            node,
            ..Partial::default()
        };
        let mut follower = Follower {
            chooses: self.mover.sky.is_open() && path.iter().all(|it| it.feet.is_none()),
            partials: vec![start],
            pace: self.mover.pace(),
            front: BTreeMap::from([(GIVEN, vec![0])]),
            graph: self,
        };
        follower.rise_and_sink()?;
        let mut failure = None;
        for (index, &waypoint) in path.iter().enumerate() {
            let place = index + 1;
            if let Some(refused) = follower.break_in_the_path(waypoint) {
                failure.get_or_insert(FailedStep { place, refused });
                break;
            }
            if let Some(refused) = follower.advance(waypoint)? {
                failure.get_or_insert(FailedStep { place, refused });
            }
            follower.rise_and_sink()?;
        }
        let mut nodes = follower.best_trail();
        if follower.chooses && failure.is_some() {
            // The failure is told by its place in the path, which has none of the added steps.
            nodes.dedup_by_key(|node| self.position(*node).at);
        }
        if self.cut_short {
            return Err(Spent);
        }
        let walk = self.walk(&nodes)?;
        Ok(Followed { walk, failure })
    }
}

impl Follower<'_, '_> {
    fn position(&self, partial: usize) -> Position {
        self.graph.nodes[self.partials[partial].node].position
    }

    fn front(&self) -> impl Iterator<Item = usize> {
        self.front.values().flatten().copied()
    }

    fn first(&self) -> usize {
        self.front().next().unwrap_or(0)
    }

    /// Of the front, one that the move could end in, and then the cheapest.
    fn best(&self) -> usize {
        let mover = &self.graph.mover;
        let rank = |&partial: &usize| {
            let end = self.position(partial);
            let wrong_height = self.chooses && !mover.sky.is_rest(end);
            let faults = [
                wrong_height,
                !mover.is_in_part(end),
                !mover.may_stop(end),
                !mover.is_done(self.partials[partial].carry),
            ];
            (faults, self.partials[partial].rank())
        };
        self.front().min_by_key(rank).unwrap_or(0)
    }

    fn best_trail(&self) -> Vec<u32> {
        let mut partial = self.best();
        let mut nodes = vec![self.partials[partial].node as u32];
        while partial > 0 {
            partial = self.partials[partial].parent;
            nodes.push(self.partials[partial].node as u32);
        }
        nodes.reverse();
        nodes
    }

    /// A step that cannot even be priced.
    fn break_in_the_path(&self, waypoint: Waypoint) -> Option<Refused> {
        let to = waypoint.at;
        let from = self.position(self.first());
        let is_upright = from.at == to
            && waypoint.feet.is_some_and(|feet| feet != from.feet)
            && self.graph.mover.sky.is_open();
        let why = if !self.graph.mover.is_on_the_map(to) {
            Refusal::OffMap
        } else if from.at.steps_to(to) != 1 && !is_upright {
            Refusal::NotAdjacent
        } else {
            return None;
        };
        Some(Refused { why, from, to })
    }

    /// Moves the front on to the next square. If no step is allowed, it goes there all the same, and says why not.
    fn advance(&mut self, waypoint: Waypoint) -> Budgeted<Option<Refused>> {
        let to = waypoint.at;
        let sources: Vec<usize> = self.front().collect();
        let before = std::mem::take(&mut self.front);
        let refusal = self.extend(&sources, waypoint)?;
        if !self.front.is_empty() {
            return Ok(None);
        }
        self.front = before;
        let parent = if self.chooses {
            self.best()
        } else {
            self.first()
        };
        let mover = &self.graph.mover;
        let altitude = waypoint.feet.or(mover.sky.rest);
        let why = match refusal {
            Some(why) => why,
            None if mover.has_headroom_at(to, altitude) => Refusal::NoRoom,
            None => Refusal::Headroom,
        };
        let node = match mover.nodes(to, altitude).first() {
            Some(&node) => node,
            None => mover.node(mover.whole_at(to, altitude)),
        };
        self.front = BTreeMap::from([(GIVEN, vec![self.partials.len()])]);
        self.partials.push(Partial {
            node: self.graph.add_apart(node),
            parent,
            ..self.partials[parent].clone()
        });
        let from = self.position(parent);
        Ok(Some(Refused { why, from, to }))
    }

    /// Adds every height that can be had at the same square.
    fn rise_and_sink(&mut self) -> Budgeted<()> {
        if !self.chooses {
            return Ok(());
        }
        let at = self.position(self.first()).at;
        let mut sources: Vec<usize> = self.front().collect();
        while !sources.is_empty() {
            let known = self.partials.len();
            self.extend(&sources, Waypoint::at(at))?;
            sources = self.front().filter(|&partial| partial >= known).collect();
        }
        Ok(())
    }

    /// Betters the front by each step from `sources` to a square, and gives the most telling refusal.
    fn extend(&mut self, sources: &[usize], to: Waypoint) -> Budgeted<Option<Refusal>> {
        let mut refusal = None;
        for &parent in sources {
            let mover = &self.graph.mover;
            let passage = &mover.inquiry.terrain.passage;
            let from = self.graph.nodes[self.partials[parent].node];
            if !mover.combatant.passes_walls() && !passage.fits(from.position.clear_part()) {
                continue;
            }
            let named = to.feet.map(|_| 0);
            let near = mover.sky.near(from.position.feet);
            for layer in near.filter(|_| named.is_none()).chain(named) {
                let there = self.nodes_for(to, layer)?;
                if refusal.is_none() && !there.is_empty() {
                    refusal = Some(Refusal::NoRoom);
                }
                for index in onward(&from, &self.graph.nodes[there.clone()]) {
                    let node = there.start + index;
                    match self.graph.mover.step(&from, &self.graph.nodes[node]) {
                        Ok(effort) => {
                            let next = self.stepped(parent, node, effort)?;
                            let carry = Some(next.carry);
                            self.keep_if_better(Slot { layer, node, carry }, next)?;
                        }
                        Err(why) if is_more_telling(why, refusal) => refusal = Some(why),
                        Err(_) => {}
                    }
                }
            }
        }
        Ok(refusal)
    }

    fn nodes_for(&mut self, to: Waypoint, layer: usize) -> Budgeted<Range<usize>> {
        let nodes = match to.feet {
            Some(feet) => self.graph.nodes_at_altitude(to.at, feet)?,
            None => self.graph.nodes_at(to.at, layer)?,
        };
        // A part that it could not be in is left for the ruling to object to.
        let is_asked_for = |&node: &usize| {
            to.part.is_some() && self.graph.nodes[node].position.squeezed_into() == to.part
        };
        let asked_for = nodes.clone().find(is_asked_for);
        Ok(asked_for.map_or(nodes, |node| node..node + 1))
    }

    /// The partial that one more step makes.
    fn stepped(&mut self, parent: usize, to: usize, effort: Effort) -> Budgeted<Partial> {
        let before = &self.partials[parent];
        let mut provoked = self.graph.provoked(before.node, to, parent == 0)?;
        let mover = &self.graph.mover;
        mover.inquiry.budget.spend(work::STEP_OF_A_PATH)?;
        let from = &self.graph.nodes[before.node];
        let node = &self.graph.nodes[to];
        let taken = mover.take(from, node, effort, mover.tumbles(&provoked), before.carry);
        provoked.extend(&before.provoked);
        provoked.sort_unstable();
        provoked.dedup();
        let rest = mover.sky.rest.unwrap_or(node.position.feet);
        Ok(Partial {
            node: to,
            carry: taken.carry,
            strays: before.strays + u32::from(self.chooses && self.is_astray(node.position)),
            price: before.price + self.pace.rank(from, node, taken.squares),
            provoked,
            drift: before.drift + (node.position.feet - rest).abs(),
            parent,
        })
    }

    /// Whether a flier has left the heights from where it starts to where it ends, but for a floor that lifts it.
    fn is_astray(&self, position: Position) -> bool {
        let start = self.graph.mover.combatant.position.feet;
        let rest = self.graph.mover.sky.rest.unwrap_or(start);
        position.feet < start.min(rest) || (position.feet > start.max(rest) && position.aloft)
    }

    fn keep_if_better(&mut self, slot: Slot, next: Partial) -> Budgeted<()> {
        let budget = &self.graph.mover.inquiry.budget;
        let rivals = self.front.entry(slot).or_default();
        budget.spend(work::LOOKUP * rivals.len() * (1 + next.provoked.len()))?;
        if rivals
            .iter()
            .any(|&known| self.partials[known].outdoes(&next))
        {
            return Ok(());
        }
        budget.keep(size_of::<Partial>() + size_of_val(&next.provoked[..]))?;
        rivals.retain(|&known| !next.outdoes(&self.partials[known]));
        rivals.push(self.partials.len());
        self.partials.push(next);
        Ok(())
    }
}
