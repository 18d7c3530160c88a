//! A mover's graph and its goals, as one search walks them.

use super::best_first::{Progress, Shunned};
use super::carry::Carry;
use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::hunt::Hunt;
use super::mover::Node;
use super::pace::{Pace, Rank};
use super::rivalry::{Hope, Rival, Rivalry};
use super::span::Outset;
use super::states::States;
use super::step::{Refusal, Refused, onward};
use super::work;
use crate::grid::search::{Graph, Search};
use crate::grid::{Budgeted, DIRECTIONS, Square};
use crate::rules::movement::fly;
use crate::rules::movement::tumbling;
use crate::rules::{Gait, Position};

/// How many states a search settles before it first looks back from the goals that it has not found. It looks again
/// each time that doubles, through an eighth as many nodes.
const FIRST_LOOK: usize = 256;

/// A tie-break is a rank's delay, then the steps that are not plain, and then the distance from the straight line.
const DELAY_BITS: u32 = 40;
const BEND_BITS: u32 = 28;

/// The state in which a search begins.
const START: u32 = 0;

#[inline]
pub(super) fn rank_of(search: &Search, state: u32) -> Option<Rank> {
    let (cost, tie_break) = search.rank(state)?;
    let delay = (tie_break >> DELAY_BITS) as u32;
    Some(Rank { cost, delay })
}

/// A state that steps are being offered from.
struct Source {
    state: u32,
    index: usize,
    node: Node,
    way: Rival,
}

/// A graph with its goals, as [`Search`] walks it.
pub(super) struct Explorer<'r, 'a> {
    graph: &'r mut RouteGraph<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    pub states: States,
    pace: Pace,
    least_of_a_square: u32,
    /// In such squares.
    least_turn: u32,
    rivalry: Rivalry,
    flies: bool,
    origin: Square,
    pub hunt: Hunt<'r>,
    settled: usize,
    pub shunned: Vec<Shunned>,
    /// The refused step nearest the aim, walls aside.
    pub nearest_refusal: Option<Refused>,
}

impl<'r, 'a> Explorer<'r, 'a> {
    pub fn new(
        graph: &'r mut RouteGraph<'a>,
        states: States,
        goals: &'r Goals,
        wanted: &[bool],
        caution: Caution<'r>,
    ) -> Self {
        let mover = &graph.mover;
        let pace = mover.pace();
        let rules = mover.inquiry.rules;
        let multiplier = tumbling::least_multiplier(rules, mover.gait);
        Self {
            states,
            pace,
            least_of_a_square: pace.least_of_a_square() * multiplier,
            least_turn: fly::least_turn(rules) / multiplier,
            rivalry: Rivalry::new(mover, pace, goals.aim.is_some()),
            flies: mover.sky.is_open(),
            origin: graph.mover.combatant.position.at,
            graph,
            goals,
            caution,
            hunt: Hunt::new(goals, wanted),
            settled: 0,
            shunned: Vec::new(),
            nearest_refusal: None,
        }
    }

    pub fn begin(&mut self, start: usize, search: &mut Search, limit: u32) {
        self.states.clear();
        self.states.add(start, Carry::FRESH);
        search.begin(self, START, limit);
    }

    /// Tries again from each state with a step that is no longer ruled out. The `wanted` goals are to be found anew.
    pub fn resume(&mut self, progress: &mut Progress, wanted: &[bool]) {
        let mut freed = Vec::new();
        for step in progress.shunned.drain(..) {
            if self.caution.rules_out(&step.provokes) {
                self.shunned.push(step);
            } else {
                freed.push(step.from);
            }
        }
        let mut has_found_all = !wanted.is_empty();
        for (ends, _) in self.goals.nodes.iter().zip(wanted).filter(|it| *it.1) {
            let found = self
                .states
                .best_at(ends, &self.graph.mover, &progress.search);
            has_found_all &= found.is_some();
            freed.extend(found);
        }
        // What was still waiting was too dear to better a way that had been found.
        if has_found_all {
            progress.search.forget_the_waiting();
        }
        progress.search.reopen(self, &freed);
    }

    pub fn look_back(&mut self, allowance: usize, wants_all: bool) -> Budgeted<()> {
        self.hunt
            .look_back(self.graph, &self.states, self.caution, allowance, wants_all)
    }

    /// A route looks straight if it has no needless diagonals or changes of height, and then if it keeps near the line
    /// to the aim.
    #[inline]
    fn tie_break(&self, from: &Position, to: &Position, delay: u32) -> u64 {
        let (x, y) = self.origin.towards(to.at);
        let (dx, dy) = self.origin.towards(self.goals.aim.unwrap_or(to.at));
        let is_diagonal = from.at.x != to.at.x && from.at.y != to.at.y;
        let changes_height = self.flies && from.feet != to.feet;
        let bends = u64::from(is_diagonal) + u64::from(changes_height);
        let askew = u64::from((x * dy - y * dx).unsigned_abs());
        u64::from(delay.min(u32::MAX >> 8)) << DELAY_BITS | bends << BEND_BITS | askew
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
        hope: Hope,
        search: &mut Search,
    ) -> Budgeted<()> {
        let at = from.node.position.at.shifted(way);
        let there = self.graph.nodes_at(at, layer)?;
        for index in onward(&from.node, &self.graph.nodes[there.clone()]) {
            let to = there.start + index;
            if !self.rivalry.dashes(self.states.lead(to), hope) && to != from.index {
                self.try_step(from, to, search)?;
            }
        }
        Ok(())
    }

    fn try_step(&mut self, from: &Source, to: usize, search: &mut Search) -> Budgeted<()> {
        let effort = match self.graph.mover.step(&from.node, &self.graph.nodes[to]) {
            Ok(effort) => effort,
            Err(why) => {
                if why.is_news() {
                    self.note_refusal(why, &from.node, self.graph.nodes[to].position.at);
                }
                return Ok(());
            }
        };
        let tumbles = self.graph.mover.gait == Gait::Tumble && self.tumbles(from, to)?;
        let mover = &self.graph.mover;
        let node = &self.graph.nodes[to];
        let taken = mover.take(&from.node, node, effort, tumbles, from.way.carry);
        let price = self.pace.rank(&from.node, node, taken.squares);
        let arrival = Rival {
            carry: taken.carry,
            rank: from.way.rank + price,
        };
        mover.inquiry.budget.charge(work::STEP);
        if self.is_outdone(to, arrival, search) {
            return Ok(());
        }
        self.offer(from, to, taken.carry, price, search)
    }

    /// Whether a known way to the node is better.
    #[inline]
    fn is_outdone(&self, node: usize, arrival: Rival, search: &Search) -> bool {
        self.states.at(node).any(|(state, carry)| {
            let Some(rank) = rank_of(search, state) else {
                return false;
            };
            if carry == arrival.carry {
                rank < arrival.rank
            } else {
                self.flies && self.rivalry.outdoes(Rival { carry, rank }, arrival)
            }
        })
    }

    #[inline]
    fn offer(
        &mut self,
        from: &Source,
        to: usize,
        carry: Carry,
        price: Rank,
        search: &mut Search,
    ) -> Budgeted<()> {
        if matches!(self.caution, Caution::Only(_)) && self.shuns(from, to)? {
            return Ok(());
        }
        let toll = match self.caution {
            Caution::Wary => self.toll(from, to)?,
            _ => 0,
        };
        let next = match self.states.find(to, carry) {
            Some(known) => known,
            None => self.states.add(to, carry),
        };
        let tie_break = self.tie_break(
            &from.node.position,
            &self.graph.nodes[to].position,
            price.delay,
        );
        let cost = price.cost.saturating_add(toll);
        let rank = from.way.rank + Rank { cost, ..price };
        self.states.note(to, Rival { carry, rank });
        search.offer(self, next, cost, tie_break);
        Ok(())
    }

    #[inline(never)]
    fn tumbles(&mut self, from: &Source, to: usize) -> Budgeted<bool> {
        let provoked = self.graph.provoked(from.index, to, from.state == START)?;
        Ok(self.graph.mover.tumbles(&provoked))
    }

    /// A bit for each of the [`DIRECTIONS`] in which no other state at the same node does better.
    fn ways_worth_going(&self, from: &Source, search: &Search) -> u8 {
        let own = from.way;
        let mut ways = u8::MAX;
        for (state, carry) in self.states.at(from.index) {
            if let Some(rank) = rank_of(search, state).filter(|_| state != from.state) {
                let wins_ties = (rank, carry.odd, state) < (own.rank, own.carry.odd, from.state);
                ways &= !self.rivalry.ways_won(Rival { carry, rank }, own, wins_ties);
            }
        }
        ways
    }

    fn offer_flights(&mut self, from: &Source, search: &mut Search) -> Budgeted<()> {
        let ways = self.ways_worth_going(from, search);
        let mover = &self.graph.mover;
        // A step straight up or down keeps its heading, which is of use only if some way is.
        if ways == 0 || mover.sky.is_last(&from.node.position) {
            return Ok(());
        }
        let inquiry = mover.inquiry;
        let feet = from.node.position.feet;
        for layer in mover.sky.near(feet) {
            inquiry
                .budget
                .spend(work::FLIGHT * (1 + ways.count_ones() as usize))?;
            let mover = &self.graph.mover;
            let rises = layer > 0 && mover.sky.layers[layer] > Some(feet);
            let times = 1 + fly::surcharge(inquiry.rules, rises.into());
            let is_in_flight = mover.pays_to_turn && (layer > 0 || mover.skims);
            let delay = self.pace.least_delay(layer > 0);
            let mut left = u16::from(ways) | 1 << DIRECTIONS.len();
            while left != 0 {
                let index = left.trailing_zeros() as usize;
                left &= left - 1;
                let way = DIRECTIONS.get(index).copied().unwrap_or_default();
                let halves = times * inquiry.rules.distance.diagonals.half_squares(way).max(2);
                let heading = from.way.carry.heading.after(way, is_in_flight);
                let hope = self.rivalry.hope(from.way, index, halves, delay, heading);
                self.offer_steps(from, way, layer, hope, search)?;
            }
        }
        Ok(())
    }

    fn offer_walks(&mut self, from: &Source, search: &mut Search) -> Budgeted<()> {
        let hope = |halves| Hope {
            from: from.way,
            halves,
            delay: from.way.rank.delay,
            heading: fly::Heading::NONE,
        };
        let own = from.way.halves();
        if own > 0
            && self
                .rivalry
                .dashes(self.states.lead(from.index), hope(own - 1))
        {
            return Ok(());
        }
        let diagonals = *self.graph.mover.inquiry.rules.distance.diagonals;
        for way in DIRECTIONS {
            let halves = own + u64::from(diagonals.half_squares(way));
            self.offer_steps(from, way, 0, hope(halves), search)?;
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
    fn toll(&mut self, from: &Source, to: usize) -> Budgeted<u32> {
        if self.goals.aim.is_some() && self.goals.goal_of(to).is_some() {
            return Ok(0);
        }
        self.graph.toll(from.index, to)
    }

    /// Whether caution rules a step out. If so, it is remembered.
    fn shuns(&mut self, from: &Source, to: usize) -> Budgeted<bool> {
        let first = from.state == START;
        let Some(provokes) = self.graph.shuns(self.caution, from.index, to, first)? else {
            return Ok(false);
        };
        let step = Shunned {
            from: from.state,
            provokes,
        };
        if self.shunned.last() != Some(&step) {
            self.shunned.push(step);
        }
        Ok(true)
    }
}

impl Graph for Explorer<'_, '_> {
    #[inline]
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()> {
        let own = self.states.get(state);
        let from = Source {
            state,
            index: own.node as usize,
            node: self.graph.nodes[own.node as usize],
            way: Rival {
                carry: own.carry,
                rank: rank_of(search, state).unwrap_or_default(),
            },
        };
        if self.flies {
            self.offer_flights(&from, search)
        } else {
            self.offer_walks(&from, search)
        }
    }

    #[inline]
    fn estimate(&self, state: u32) -> u32 {
        let mover = &self.graph.mover;
        let own = self.states.get(state);
        let from = &self.graph.nodes[own.node as usize].position;
        let outset = Outset {
            position: from,
            round_walls: self.goals.round_walls(from),
            heading: own.carry.heading,
            turn: self.least_turn,
        };
        let spans = self.hunt.spans.iter();
        let halves = spans.map(|span| span.half_squares(mover.inquiry, &outset));
        let mut squares = u32::midpoint(halves.min().unwrap_or(0), own.carry.odd.into());
        if let Some(pass) = mover.pass.filter(|_| !mover.is_done(own.carry)) {
            squares = squares.max(pass.steps_from(from));
        }
        squares.saturating_mul(self.least_of_a_square)
    }

    #[inline]
    fn edition(&self) -> u32 {
        self.hunt.times_aimed
    }

    #[inline]
    fn settle(&mut self, state: u32) -> Budgeted<bool> {
        if self.hunt.left == 0 {
            return Ok(false);
        }
        let own = self.states.get(state);
        if self.graph.mover.is_done(own.carry) {
            self.hunt.arrive(own.node as usize);
        }
        self.settled += 1;
        if self.settled >= FIRST_LOOK && self.settled.is_power_of_two() {
            self.look_back(self.settled / 8, false)?;
        }
        Ok(self.hunt.left == 0)
    }
}
