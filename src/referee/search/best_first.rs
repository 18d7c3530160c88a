//! One search of a mover's graph, cheapest first.
//!
//! A search state is a node and whether the next diagonal is a dear one, so parity is never lost.

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Node;
use super::pocket::{Look, Side};
use super::step::{Refusal, Refused, onward};
use super::work;
use crate::grid::search::{Graph, Search};
use crate::grid::{Budgeted, DIRECTIONS, Square};
use crate::rules::Position;
use crate::rules::movement::walk::Step;

/// How many states a search settles before it first looks back from the goals that it has not found. It looks again
/// each time that doubles, through an eighth as many nodes.
const FIRST_LOOK: usize = 256;

/// How far a turn is shifted in a tie-break, so that it outweighs any distance from the straight line.
const TURN_BITS: u32 = 42;

#[inline]
fn state_of(node: usize, odd: bool) -> u32 {
    node as u32 * 2 + u32::from(odd)
}

#[inline]
fn node_of(state: u32) -> usize {
    state as usize / 2
}

#[inline]
fn is_odd(state: u32) -> bool {
    state % 2 == 1
}

/// What one search found.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each goal, the nodes from the start to it.
    pub trails: Vec<Option<Vec<u32>>>,
    /// The foes that would be provoked by each step that caution ruled out. Any way to a goal that was not found takes
    /// one of those steps.
    pub shunned: Vec<Vec<u32>>,
    /// A refused step that tells why a single goal was not found.
    pub nearest_refusal: Option<Refused>,
}

/// A step that caution ruled out.
#[derive(Clone, PartialEq, Eq)]
struct Shunned {
    from: u32,
    provokes: Vec<u32>,
}

/// How far a search has come. One with less caution can go on from there.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub search: Search,
    shunned: Vec<Shunned>,
}

impl Progress {
    /// The better of a node's two states that the search came to, with its cost and tie-break.
    fn best_at(&self, node: usize) -> Option<((u32, u64), u32)> {
        let states = [state_of(node, false), state_of(node, true)];
        let ranked = states.map(|state| Some((self.search.rank(state)?, state)));
        ranked.into_iter().flatten().min()
    }

    pub fn cost_to(&self, node: usize) -> Option<u32> {
        let ((cost, _), _) = self.best_at(node)?;
        Some(cost)
    }

    /// The nodes from the start to the best of these.
    fn trail_to(&self, ends: &[u32]) -> Option<Vec<u32>> {
        let (_, state) = ends
            .iter()
            .filter_map(|&end| self.best_at(end as usize))
            .min()?;
        let states = self.search.trail(state).into_iter();
        Some(states.map(|state| node_of(state) as u32).collect())
    }
}

impl RouteGraph<'_> {
    /// The best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn search(
        &mut self,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        self.search_from(None, goals, wanted, caution, limit)
    }

    /// The same, going on from an `earlier` search that had more caution and did not find these goals.
    pub(super) fn search_from(
        &mut self,
        earlier: Option<&Progress>,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        let mut outcome = Outcome {
            trails: vec![None; wanted.len()],
            ..Outcome::default()
        };
        let Some(start) = self.start.filter(|_| goals.shut_in.is_none()) else {
            return Ok(outcome);
        };
        let budget = &self.mover.inquiry.budget;
        let mut progress = match earlier {
            Some(earlier) => earlier.clone(),
            None => std::mem::take(&mut self.progress),
        };
        let mut explorer = Explorer::new(self, start as usize, goals, wanted, caution);
        if earlier.is_some() {
            budget.spend(work::LOOKUP * progress.search.size())?;
            explorer.resume(&mut progress);
        } else {
            progress.search.begin(&explorer, explorer.start, limit);
        }
        progress.search.run(&mut explorer, budget)?;
        outcome.shunned = explorer.shunned_round_pockets;
        outcome.nearest_refusal = explorer.way_into_a_pocket;
        progress.shunned = explorer.shunned;
        if explorer.left > 0 {
            let shunned = progress.shunned.iter();
            outcome
                .shunned
                .extend(shunned.map(|step| step.provokes.clone()));
            outcome.nearest_refusal = explorer.nearest_refusal;
        }
        for (goal, ends) in goals.nodes.iter().enumerate() {
            if wanted[goal]
                && let Some(trail) = progress.trail_to(ends)
            {
                budget.keep(size_of::<Node>() * trail.len())?;
                outcome.trails[goal] = Some(trail);
            }
        }
        self.progress = progress;
        Ok(outcome)
    }
}

/// A graph with its goals, as [`Search`] walks it.
struct Explorer<'r, 'a> {
    graph: &'r mut RouteGraph<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    start: u32,
    origin: Square,
    /// Which goals are still looked for, and how many that is.
    missing: Vec<bool>,
    left: usize,
    /// Which goals are known to be within reach.
    open: Vec<bool>,
    sides: Vec<Side>,
    settled: usize,
    shunned: Vec<Shunned>,
    /// The refused step nearest the aim, walls aside.
    nearest_refusal: Option<Refused>,
    /// The same two for the goals that were given up.
    shunned_round_pockets: Vec<Vec<u32>>,
    way_into_a_pocket: Option<Refused>,
}

impl<'r, 'a> Explorer<'r, 'a> {
    fn new(
        graph: &'r mut RouteGraph<'a>,
        start: usize,
        goals: &'r Goals,
        wanted: &[bool],
        caution: Caution<'r>,
    ) -> Self {
        let mut sides = vec![Side::Unknown; start + 1];
        sides[start] = Side::Reached;
        Self {
            origin: graph.mover.combatant.position.at,
            graph,
            goals,
            caution,
            start: state_of(start, false),
            missing: wanted.to_vec(),
            left: wanted.iter().filter(|&&wanted| wanted).count(),
            open: vec![false; wanted.len()],
            sides,
            settled: 0,
            shunned: Vec::new(),
            nearest_refusal: None,
            shunned_round_pockets: Vec::new(),
            way_into_a_pocket: None,
        }
    }

    /// Tries again from each state with a step that is no longer ruled out.
    fn resume(&mut self, progress: &mut Progress) {
        let mut freed = Vec::new();
        for step in progress.shunned.drain(..) {
            if self.caution.rules_out(&step.provokes) {
                self.shunned.push(step);
            } else {
                freed.push(step.from);
            }
        }
        progress.search.reopen(self, &freed);
    }

    /// Gives up each goal that proves to be in a pocket.
    #[cold]
    fn look_back(&mut self) -> Budgeted<()> {
        let mut most = self.settled / 8;
        for (goal, ends) in self.goals.nodes.iter().enumerate() {
            if !self.missing[goal] || self.open[goal] {
                continue;
            }
            match self
                .graph
                .look_back(ends, most, self.caution, &mut self.sides)?
            {
                Look::Open => self.open[goal] = true,
                // Goals often share a pocket, so one gets the whole allowance, and the rest divide another.
                Look::Far => most = self.settled / 8 / self.left,
                Look::Pocket { way_in, shunned } => {
                    self.missing[goal] = false;
                    self.left -= 1;
                    self.way_into_a_pocket = way_in;
                    self.shunned_round_pockets.extend(shunned);
                }
            }
        }
        Ok(())
    }

    /// A route looks straight if it has no needless diagonals or changes of height, and then if it keeps near the line
    /// to the aim.
    #[inline]
    fn tie_break(&self, from: &Position, to: &Position, diagonal: bool) -> u64 {
        let (x, y) = self.origin.towards(to.at);
        let (dx, dy) = self.origin.towards(self.goals.aim.unwrap_or(to.at));
        let changes_height = self.graph.mover.sky.is_open() && from.feet != to.feet;
        let turns = u64::from(diagonal) + u64::from(changes_height);
        turns << TURN_BITS | u64::from((x * dy - y * dx).unsigned_abs())
    }

    /// Offers each step from a state that goes this way and into this layer.
    #[expect(
        clippy::inline_always,
        reason = "it is the inside of the search's loop, and has two callers"
    )]
    #[inline(always)]
    fn offer_steps(
        &mut self,
        state: u32,
        from: &Node,
        way: (i32, i32),
        layer: usize,
        search: &mut Search,
    ) -> Budgeted<()> {
        let at = from.position.at.shifted(way);
        let diagonal = way.0 * way.1 != 0;
        let there = self.graph.nodes_at(at, layer)?;
        for index in onward(from, &self.graph.nodes[there.clone()]) {
            let to = there.start + index;
            let mover = &self.graph.mover;
            let node = &self.graph.nodes[to];
            let effort = match mover.step(from, node) {
                Ok(effort) => effort,
                Err(Refusal::Wall) => continue,
                Err(why) => {
                    self.note_refusal(why, from, at);
                    continue;
                }
            };
            let step = Step {
                footing: node.footing,
                effort,
                diagonal,
            };
            let cost = mover.cost(&step, is_odd(state));
            let next = state_of(to, cost.odd);
            if !search.could_gain(next, cost.squares) {
                continue;
            }
            if matches!(self.caution, Caution::Only(_)) && self.shuns(state, to)? {
                continue;
            }
            let toll = match self.caution {
                Caution::Wary => self.toll(state, to)?,
                _ => 0,
            };
            let tie_break =
                self.tie_break(&from.position, &self.graph.nodes[to].position, diagonal);
            search.offer(self, next, cost.squares + toll, tie_break);
        }
        Ok(())
    }

    #[cold]
    fn note_refusal(&mut self, why: Refusal, from: &Node, to: Square) {
        let from = from.position;
        let mark = self.goals.aim.unwrap_or(self.origin);
        Refused { why, from, to }.keep_if_nearer(&mut self.nearest_refusal, mark);
    }

    /// The step that arrives at the one goal has none, since a threat there is no matter.
    fn toll(&mut self, state: u32, to: usize) -> Budgeted<u32> {
        if self.goals.aim.is_some() && self.goals.goal_of(to).is_some() {
            return Ok(0);
        }
        self.graph.toll(node_of(state), to)
    }

    /// Whether caution rules a step out. If so, it is remembered.
    fn shuns(&mut self, from: u32, to: usize) -> Budgeted<bool> {
        let first = from == self.start;
        let Some(provokes) = self.graph.shuns(self.caution, node_of(from), to, first)? else {
            return Ok(false);
        };
        let step = Shunned { from, provokes };
        if self.shunned.last() != Some(&step) {
            self.shunned.push(step);
        }
        Ok(true)
    }
}

impl Graph for Explorer<'_, '_> {
    #[inline]
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()> {
        let from = self.graph.nodes[node_of(state)];
        for way in DIRECTIONS {
            self.offer_steps(state, &from, way, 0, search)?;
        }
        if self.graph.mover.sky.is_open() {
            self.graph
                .mover
                .inquiry
                .budget
                .spend(work::FLIGHTS_OF_A_NODE)?;
            for (way, layer) in self.graph.mover.sky.flights(from.position.feet) {
                self.offer_steps(state, &from, way, layer, search)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: u32) -> u32 {
        let from = &self.graph.nodes[node_of(state)].position;
        self.goals
            .estimate(self.graph.mover.inquiry, from, is_odd(state))
    }

    #[inline]
    fn settle(&mut self, state: u32) -> Budgeted<bool> {
        if self.left == 0 {
            return Ok(false);
        }
        let node = node_of(state);
        self.sides.resize(self.graph.nodes.len(), Side::Unknown);
        self.sides[node] = Side::Reached;
        self.settled += 1;
        if let Some(goal) = self.goals.goal_of(node)
            && self.missing[goal]
        {
            self.missing[goal] = false;
            self.left -= 1;
        }
        if self.settled >= FIRST_LOOK && self.settled.is_power_of_two() {
            self.look_back()?;
        }
        Ok(self.left == 0)
    }
}
