//! The map as one mover sees it: a graph of nodes, worked out as searches come to them.
//!
//! A search state is a node and whether the next diagonal is a dear one, so parity is never lost.

use std::ops::Range;
use std::rc::Rc;

use super::mover::{Mover, Node, Refusal};
use crate::grid::search::{Graph, Search, Step};
use crate::grid::{Budgeted, DIRECTIONS, Diagonals, DistanceField, Square};
use crate::referee::scene::{Combatant, Inquiry, Position};
use crate::rules::Gait;
use crate::rules::board::climbing::FLIGHT_STEP;
use crate::units::Length;

/// Enough for an unsqueezed creature on the largest map twice over. Only giants among walls come near it.
const MOST_NODES: usize = 2_500_000;

/// What a wary search adds to a step for each foe that it comes under, and for them all.
const TOLL_PER_FOE: u32 = 12;
const MOST_TOLL: u32 = 48;

pub(in crate::referee) struct RouteGraph<'a> {
    pub mover: Mover<'a>,
    /// For each square of the map, its range of `nodes` on the ground; all zeros until it is asked for. After those
    /// come the ranges in the air, a column of layers at a time.
    ranges: Vec<[u32; 2]>,
    /// For a flier, where each square's column is among `ranges`, or zero.
    columns: Vec<u32>,
    pub nodes: Vec<Node>,
    watchers: Vec<Option<Rc<[u32]>>>,
    search: Search,
    /// `None` if the mover stands where no body fits.
    pub start: Option<u32>,
    /// Whether some squares were left out because there were too many nodes.
    pub cut_short: bool,
}

/// How a search treats attacks of opportunity.
#[derive(Clone, Copy)]
pub(super) enum Caution<'a> {
    None,
    /// Coming under a new foe's threat costs extra. The result is a good guess at the safest route.
    Wary,
    /// No foe may be provoked but these, which are in order.
    Only(&'a [u32]),
}

/// The places that a search is for.
pub(in crate::referee) struct Goals {
    /// For each node, the goal that it belongs to.
    of_node: Vec<Option<u32>>,
    pub(super) nodes: Vec<Vec<u32>>,
    /// A single goal's square, which steers the search and sets the straight line.
    aim: Option<Square>,
    /// The lowest and the highest that a flier's feet may be there.
    heights: Option<[Length; 2]>,
    /// For a mover one square wide.
    field: Option<DistanceField>,
}

/// What one search found.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each goal, the nodes from the start to it.
    pub trails: Vec<Option<Vec<u32>>>,
    /// The foes that would have been provoked by each step that caution ruled out.
    pub shunned: Vec<Vec<u32>>,
    /// The refused step nearest the aim, walls aside.
    pub nearest_refusal: Option<Refused>,
}

/// A step that a search could not take.
#[derive(Clone, Copy)]
pub(super) struct Refused {
    pub why: Refusal,
    pub from: Position,
    pub to: Square,
}

impl Refused {
    /// Puts it in `nearest` if it is nearer to `mark` than what is there.
    #[cold]
    pub fn keep_if_nearer(self, nearest: &mut Option<Self>, mark: Square) {
        if nearest.is_none_or(|known| self.to.steps_to(mark) < known.to.steps_to(mark)) {
            *nearest = Some(self);
        }
    }
}

impl<'a> RouteGraph<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, combatant: &'a Combatant, gait: Gait) -> Budgeted<Self> {
        Self::of(Mover::new(inquiry, combatant, gait))
    }

    pub fn of(mover: Mover<'a>) -> Budgeted<Self> {
        let squares = mover.inquiry.terrain.extent.count();
        let mut graph = Self {
            ranges: vec![[0; 2]; squares],
            columns: vec![0; if mover.sky.is_open() { squares } else { 0 }],
            mover,
            // Node 0 is a blank, so that a range of zeros can mean "not asked for yet".
            nodes: vec![Node::default()],
            watchers: Vec::new(),
            search: Search::default(),
            start: None,
            cut_short: false,
        };
        graph.start = graph.node_of(graph.mover.combatant.position)?;
        Ok(graph)
    }

    pub fn node_of(&mut self, position: Position) -> Budgeted<Option<u32>> {
        let Some(layer) = self.mover.sky.layer_of(position) else { return Ok(None) };
        Ok(self
            .nodes_at(position.at, layer)?
            .find(|&node| self.nodes[node].position == position)
            .map(|node| node as u32))
    }

    #[expect(clippy::inline_always, reason = "it is the inside of each search's loop")]
    #[inline(always)]
    pub fn nodes_at(&mut self, at: Square, layer: usize) -> Budgeted<Range<usize>> {
        let extent = self.mover.inquiry.terrain.extent;
        if !extent.holds(at) {
            return Ok(0..0);
        }
        let place = if layer == 0 { extent.index(at) } else { self.column(extent.index(at))? + layer - 1 };
        if self.ranges[place][0] == 0 {
            self.ranges[place] = self.add_nodes(at, layer)?;
        }
        let [first, end] = self.ranges[place];
        Ok(first as usize..end as usize)
    }

    #[inline(never)]
    fn add_nodes(&mut self, at: Square, layer: usize) -> Budgeted<[u32; 2]> {
        let first = self.nodes.len();
        self.mover.inquiry.budget.spend(8)?;
        if first < MOST_NODES {
            self.mover.nodes_in(at, layer).for_each(|node| self.nodes.push(node));
        } else {
            self.cut_short = true;
        }
        Ok([first as u32, self.nodes.len() as u32])
    }

    fn column(&mut self, square: usize) -> Budgeted<usize> {
        if self.columns[square] == 0 {
            let layers = self.mover.sky.layers.len() - 1;
            self.mover.inquiry.budget.spend(4 * layers * size_of::<[u32; 2]>())?;
            self.columns[square] = self.ranges.len() as u32;
            self.ranges.resize(self.ranges.len() + layers, [0; 2]);
        }
        Ok(self.columns[square] as usize)
    }

    pub(super) fn watchers(&mut self, node: usize) -> Budgeted<Rc<[u32]>> {
        self.watchers.resize(self.watchers.len().max(self.nodes.len()), None);
        let found = match self.watchers[node].take() {
            Some(known) => known,
            None => self.mover.watchers(self.nodes[node].position)?.into(),
        };
        Ok(Rc::clone(self.watchers[node].insert(found)))
    }

    /// The foes that a step between two nodes provokes.
    pub(super) fn provoked(&mut self, from: usize, to: usize, first: bool) -> Budgeted<Vec<u32>> {
        let watchers = self.watchers(from)?;
        self.mover.provoked(self.nodes[from].position, self.nodes[to].position, &watchers, first)
    }

    /// Each goal is a set of nodes, any of which will do.
    pub fn goals(&self, nodes: Vec<Vec<u32>>) -> Budgeted<Goals> {
        let mut of_node = vec![None; self.nodes.len()];
        for (goal, nodes) in (0..).zip(&nodes) {
            for &node in nodes {
                of_node[node as usize] = Some(goal);
            }
        }
        let aim = if let [only] = &nodes[..] {
            only.first().map(|&node| self.nodes[node as usize].position.at)
        } else {
            None
        };
        let field = aim.filter(|_| self.start.is_some()).map_or(Ok(None), |aim| self.mover.distance_field(aim))?;
        let feet = || nodes.iter().flatten().map(|&node| self.nodes[node as usize].position.feet);
        let heights =
            feet().min().zip(feet().max()).filter(|_| aim.is_some() && self.mover.sky.is_open()).map(Into::into);
        Ok(Goals { of_node, nodes, aim, heights, field })
    }

    /// The best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn run(
        &mut self,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        let mut outcome = Outcome { trails: vec![None; wanted.len()], ..Outcome::default() };
        let Some(start) = self.start else { return Ok(outcome) };
        let mut search = std::mem::take(&mut self.search);
        let origin = self.mover.combatant.position.at;
        let Inquiry { rules, budget, .. } = self.mover.inquiry;
        let diagonals = *rules.distance.diagonals;
        let mut run = Run {
            graph: self,
            goals,
            caution,
            start: start * 2,
            origin,
            diagonals,
            missing: wanted.to_vec(),
            left: wanted.iter().filter(|&&wanted| wanted).count(),
            outcome: &mut outcome,
        };
        let estimate = run.estimate(&run.graph.mover.combatant.position, false);
        search.run(&mut run, start * 2, estimate, limit, budget)?;
        for (goal, nodes) in goals.nodes.iter().enumerate().filter(|&(goal, _)| wanted[goal]) {
            let states = nodes.iter().flat_map(|node| [node * 2, node * 2 + 1]);
            let best = states.filter_map(|state| Some((search.rank(state)?, state))).min();
            outcome.trails[goal] =
                best.map(|(_, state)| search.trail(state).into_iter().map(|state| state / 2).collect());
            budget.spend(4 * size_of::<Node>() * outcome.trails[goal].as_ref().map_or(0, Vec::len))?;
        }
        self.search = search;
        Ok(outcome)
    }

    /// Every position that the mover can get to within `limit` squares, provoking only `allowed` if that is given, and
    /// its least cost. It may not be able to stop in all of them.
    pub fn flood(&mut self, limit: u32, allowed: Option<&[u32]>) -> Budgeted<Vec<(Position, u32)>> {
        self.run(&self.goals(Vec::new())?, &[], allowed.map_or(Caution::None, Caution::Only), limit)?;
        let cost = |node: u32| [0, 1].into_iter().filter_map(|odd| self.search.rank(node * 2 + odd)).min();
        Ok((0..).zip(&self.nodes).filter_map(|(node, found)| Some((found.position, cost(node)?.0))).collect())
    }
}

struct Run<'r, 'a> {
    graph: &'r mut RouteGraph<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    start: u32,
    origin: Square,
    diagonals: Diagonals,
    missing: Vec<bool>,
    left: usize,
    outcome: &'r mut Outcome,
}

impl Run<'_, '_> {
    /// The least that the rest of the way to the aim could cost.
    #[inline]
    fn estimate(&self, from: &Position, odd: bool) -> u32 {
        let Some(aim) = self.goals.aim else { return 0 };
        let round_walls = self.goals.field.as_ref().map_or(0, |field| field.at_least(from.at));
        let in_plan = u32::midpoint(round_walls.max(self.diagonals.half_squares(from.at.towards(aim))), odd.into());
        let Some([lowest, highest]) = self.goals.heights else { return in_plan };
        // Above every floor, height is gained or lost only in flight: a step at a time, and dearer on the way up.
        let Inquiry { rules, terrain, .. } = self.graph.mover.inquiry;
        let steps =
            |low: Length, high: Length| (high - low.max(terrain.heights[1])).count_up(FLIGHT_STEP).max(0) as u32;
        let (up, down) = (steps(from.feet, lowest), steps(highest, from.feet));
        in_plan.max(down).max(up) + up * (*rules.climbing.rising_multiplier as u32 - 1)
    }

    /// A route looks straight if it has no needless diagonals or changes of height, and then if it keeps near the line
    /// to the aim.
    #[inline]
    fn tie_break(&self, from: &Position, to: &Position, diagonal: bool) -> u64 {
        let ((x, y), (dx, dy)) = (self.origin.towards(to.at), self.origin.towards(self.goals.aim.unwrap_or(to.at)));
        let turns = u64::from(diagonal) + u64::from(self.graph.mover.sky.is_open() && from.feet != to.feet);
        turns << 42 | u64::from((x * dy - y * dx).unsigned_abs())
    }

    /// Offers each step from a state that goes this way and into this layer.
    #[expect(clippy::inline_always, reason = "it is the inside of the search's loop, and has two callers")]
    #[inline(always)]
    fn steps_to(
        &mut self,
        state: u32,
        from: &Node,
        (way, layer): ((i32, i32), usize),
        offer: &mut impl FnMut(Step),
    ) -> Budgeted<()> {
        let (at, diagonal) = (from.position.at.shifted(way), way.0 * way.1 != 0);
        let there = self.graph.nodes_at(at, layer)?;
        for to in Mover::onward(from, &self.graph.nodes[there.clone()]).map(|index| there.start + index) {
            let (mover, node) = (&self.graph.mover, &self.graph.nodes[to]);
            match mover.step(from, node) {
                Ok(effort) => {
                    let (cost, odd) = mover.cost(node, &effort, diagonal, state % 2 == 1);
                    let toll = if matches!(self.caution, Caution::None) { Some(0) } else { self.toll(state, to)? };
                    if let Some(toll) = toll {
                        let end = &self.graph.nodes[to].position;
                        let (tie_break, estimate) =
                            (self.tie_break(&from.position, end, diagonal), self.estimate(end, odd));
                        offer(Step { to: to as u32 * 2 + u32::from(odd), cost: cost + toll, tie_break, estimate });
                    }
                }
                Err(Refusal::Wall) => {}
                Err(why) => Refused { why, from: from.position, to: at }
                    .keep_if_nearer(&mut self.outcome.nearest_refusal, self.goals.aim.unwrap_or(self.origin)),
            }
        }
        Ok(())
    }

    /// What caution adds to a step's cost, or `None` if it rules the step out.
    fn toll(&mut self, state: u32, to: usize) -> Budgeted<Option<u32>> {
        let from = state as usize / 2;
        Ok(match self.caution {
            Caution::None => Some(0),
            Caution::Wary => {
                let (before, after) = (self.graph.watchers(from)?, self.graph.watchers(to)?);
                self.graph.mover.inquiry.budget.spend(4 + 4 * after.len())?;
                let new = after.iter().filter(|foe| before.binary_search(foe).is_err()).count() as u32;
                let arrives = self.goals.of_node.get(to).is_some_and(Option::is_some) && self.goals.aim.is_some();
                Some(if arrives { 0 } else { (new * TOLL_PER_FOE).min(MOST_TOLL) })
            }
            Caution::Only(allowed) => {
                let provoked = self.graph.provoked(from, to, state == self.start)?;
                if provoked.iter().all(|foe| allowed.binary_search(foe).is_ok()) {
                    return Ok(Some(0));
                }
                if self.outcome.shunned.last() != Some(&provoked) {
                    self.outcome.shunned.push(provoked);
                }
                None
            }
        })
    }
}

impl Graph for Run<'_, '_> {
    #[inline]
    fn steps(&mut self, state: u32, mut offer: impl FnMut(Step)) -> Budgeted<()> {
        let from = self.graph.nodes[state as usize / 2];
        for way in DIRECTIONS {
            self.steps_to(state, &from, (way, 0), &mut offer)?;
        }
        if self.graph.mover.sky.is_open() {
            self.graph.mover.inquiry.budget.spend(256)?;
            for (way, layer) in self.graph.mover.sky.flights(from.position.feet) {
                self.steps_to(state, &from, (way, layer), &mut offer)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn settle(&mut self, state: u32) -> bool {
        let Some(&Some(goal)) = self.goals.of_node.get(state as usize / 2) else { return false };
        let found = std::mem::take(&mut self.missing[goal as usize]);
        self.left -= usize::from(found);
        found && self.left == 0
    }
}
