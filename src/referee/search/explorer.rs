//! A mover's graph and its goals, as one search walks them.

use super::best_first::{Progress, Shunned};
use super::carry::{Carry, States};
use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Node;
use super::pocket::{Look, Side};
use super::step::{Refusal, Refused, onward};
use super::work;
use crate::grid::search::{Graph, Search};
use crate::grid::{Budgeted, DIRECTIONS, Square};
use crate::rules::movement::fly::Turn;
use crate::rules::{Facing, Gait, Position};

/// How many states a search settles before it first looks back from the goals that it has not found. It looks again
/// each time that doubles, through an eighth as many nodes.
const FIRST_LOOK: usize = 256;

/// How far a turn is shifted in a tie-break, so that it outweighs any distance from the straight line.
const TURN_BITS: u32 = 42;

/// A state that steps are being offered from.
struct Source {
    state: u32,
    node: Node,
    carry: Carry,
}

/// A graph with its goals, as [`Search`] walks it.
pub(super) struct Explorer<'r, 'a> {
    graph: &'r mut RouteGraph<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    pub states: States,
    pub start: u32,
    origin: Square,
    /// Which goals are still looked for, and how many that is.
    missing: Vec<bool>,
    pub left: usize,
    /// Which goals are known to be within reach.
    open: Vec<bool>,
    sides: Vec<Side>,
    settled: usize,
    pub shunned: Vec<Shunned>,
    /// The refused step nearest the aim, walls aside.
    pub nearest_refusal: Option<Refused>,
    /// The same two for the goals that were given up.
    pub shunned_round_pockets: Vec<Vec<u32>>,
    pub way_into_a_pocket: Option<Refused>,
}

impl<'r, 'a> Explorer<'r, 'a> {
    pub fn new(
        graph: &'r mut RouteGraph<'a>,
        start: usize,
        goals: &'r Goals,
        wanted: &[bool],
        caution: Caution<'r>,
    ) -> Self {
        let mut sides = vec![Side::Unknown; start + 1];
        sides[start] = Side::Reached;
        let states = States::of_mover(&graph.mover);
        Self {
            states,
            origin: graph.mover.combatant.position.at,
            graph,
            goals,
            caution,
            start: states.of(start, Carry::default()),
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
    pub fn resume(&mut self, progress: &mut Progress) {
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
        from: &Source,
        way: (i32, i32),
        layer: usize,
        search: &mut Search,
    ) -> Budgeted<()> {
        let at = from.node.position.at.shifted(way);
        let there = self.graph.nodes_at(at, layer)?;
        for index in onward(&from.node, &self.graph.nodes[there.clone()]) {
            let to = there.start + index;
            let effort = match self.graph.mover.step(&from.node, &self.graph.nodes[to]) {
                Ok(effort) => effort,
                Err(Refusal::Wall) => continue,
                Err(why) => {
                    self.note_refusal(why, &from.node, at);
                    continue;
                }
            };
            let tumbles = self.graph.mover.gait == Gait::Tumble && self.tumbles(from.state, to)?;
            let taken = self.graph.mover.take(
                &from.node,
                &self.graph.nodes[to],
                effort,
                tumbles,
                from.carry,
            );
            let next = self.states.of(to, taken.carry);
            if !search.could_gain(next, taken.squares) {
                continue;
            }
            if matches!(self.caution, Caution::Only(_)) && self.shuns(from.state, to)? {
                continue;
            }
            let toll = match self.caution {
                Caution::Wary => self.toll(from.state, to)?,
                _ => 0,
            };
            let tie_break = self.tie_break(
                &from.node.position,
                &self.graph.nodes[to].position,
                way.0 * way.1 != 0,
            );
            search.offer(self, next, taken.squares + toll, tie_break);
        }
        Ok(())
    }

    #[inline(never)]
    fn tumbles(&mut self, from: u32, to: usize) -> Budgeted<bool> {
        let provoked = self
            .graph
            .provoked(self.states.node(from), to, from == self.start)?;
        Ok(self.graph.mover.tumbles(&provoked))
    }

    /// Offers a flier's steps, but for the ways in which it gets on more cheaply from another heading at the same node.
    fn offer_flights(&mut self, from: &Source, search: &mut Search) -> Budgeted<()> {
        let mover = &self.graph.mover;
        let rules = mover.inquiry.rules;
        let budget = &mover.inquiry.budget;
        let mut is_worth_going = [true; Facing::ALL.len()];
        if mover.pays_to_turn {
            let node = self.states.node(from.state);
            let cost_with = |heading| {
                Some(
                    search
                        .rank(self.states.of(
                            node,
                            Carry {
                                heading,
                                ..from.carry
                            },
                        ))?
                        .0,
                )
            };
            let own = cost_with(from.carry.heading).unwrap_or(0);
            for heading in Facing::ALL.iter().copied().map(Some).chain([None]) {
                let Some(cost) = cost_with(heading) else {
                    continue;
                };
                for &way in Facing::ALL {
                    let turning = |from| Turn::between(from, Some(way)).cost(rules);
                    is_worth_going[way as usize] &=
                        own + turning(from.carry.heading) <= cost + turning(heading);
                }
            }
        }
        // A step straight up or down keeps its heading, which is of use only if some way is.
        let is_of_use = is_worth_going.contains(&true);
        let on_the_ground = DIRECTIONS.into_iter().map(|way| (way, 0));
        for (way, layer) in on_the_ground.chain(mover.sky.flights(from.node.position.feet)) {
            if Facing::towards(way).map_or(is_of_use, |way| is_worth_going[way as usize]) {
                budget.spend(work::FLIGHT)?;
                self.offer_steps(from, way, layer, search)?;
            }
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
        self.graph.toll(self.states.node(state), to)
    }

    /// Whether caution rules a step out. If so, it is remembered.
    fn shuns(&mut self, from: u32, to: usize) -> Budgeted<bool> {
        let first = from == self.start;
        let Some(provokes) = self
            .graph
            .shuns(self.caution, self.states.node(from), to, first)?
        else {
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
        let from = Source {
            state,
            node: self.graph.nodes[self.states.node(state)],
            carry: self.states.carry(state),
        };
        if self.graph.mover.sky.is_open() {
            return self.offer_flights(&from, search);
        }
        for way in DIRECTIONS {
            self.offer_steps(&from, way, 0, search)?;
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: u32) -> u32 {
        let from = &self.graph.nodes[self.states.node(state)].position;
        self.goals
            .estimate(self.graph.mover.inquiry, from, States::is_odd(state))
    }

    #[inline]
    fn settle(&mut self, state: u32) -> Budgeted<bool> {
        if self.left == 0 {
            return Ok(false);
        }
        let node = self.states.node(state);
        self.sides.resize(self.graph.nodes.len(), Side::Unknown);
        self.sides[node] = Side::Reached;
        self.settled += 1;
        if let Some(goal) = self.goals.goal_of(node)
            && self.missing[goal]
            && self.states.is_done(state)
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
