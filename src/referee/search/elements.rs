//! What water, earth, fog and darkness do to a mover, and how far mixed speeds take it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::carry::Carry;
use super::graph::RouteGraph;
use super::mover::{Mover, Node};
use super::walk::Walk;
use super::work;
use crate::grid::Budgeted;
use crate::referee::scene::Inquiry;
use crate::rules::movement::medium::{self, Closure, Medium};
use crate::rules::movement::{speed, walk};
use crate::rules::{Gait, Position, ground};
use crate::units::Length;

/// The parts that one move is counted in. Every speed of whole squares up to 200 ft divides it.
const PARTS_OF_A_MOVE: i128 = 5_342_931_457_063_200;

impl Mover<'_> {
    #[inline(never)]
    pub(super) fn meet_the_elements(&self, node: &mut Node) {
        let inquiry = self.inquiry;
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = inquiry;
        let mover = self.combatant;
        let position = node.position;
        let area = position.block.area;
        let is_forced = self.gait == Gait::Forced;
        let is_on_the_ground = !position.aloft
            && !self.skims
            && !mover.status.abilities.bodiless
            && terrain.is_at_ground_level(area, budget);
        let waters = terrain.zones.deep_water(area).map(|it| it.kind);
        let water = waters.max_by_key(|&kind| *rules.ground(kind).row.swim_dc);
        let stratum = terrain.stratum(&mover.at(position).silhouette(), budget);
        let footing = &mut node.footing;
        footing.medium = Medium::of(mover, stratum, water.filter(|_| is_on_the_ground));
        // If the budget runs out here, the search stops at its next step.
        footing.unsighted = !is_forced && inquiry.is_unsighted(mover.at(position)).unwrap_or(false);
        footing.groping = footing.unsighted && !mover.status.abilities.fights_blind;
        node.closed = medium::closure(mover, self.gait, footing, stratum, position.aloft);
        if is_on_the_ground && !is_forced && ground::hampers(mover, self.gait, position.aloft) {
            node.closed = terrain
                .zones
                .impassable(area)
                .map(Closure::Impassable)
                .or(node.closed);
        }
    }

    /// Whether its speed may change on the way.
    pub fn has_mixed_speeds(&self) -> bool {
        let mover = self.combatant;
        self.inquiry.terrain.zones.has_deep_water() && (mover.swim_speed.is_some() || mover.digs())
    }

    fn speed_through(&self, medium: Medium, is_flown: bool) -> Length {
        speed::through(
            self.inquiry.rules,
            self.combatant,
            self.gait,
            medium,
            is_flown,
        )
    }

    /// What a walk costs at each of the speeds that it is made at.
    pub fn legs(&self, walk: &Walk) -> BTreeMap<Length, Length> {
        let is_flown = self.combatant.can_fly() && (self.skims || walk.leaves_the_ground());
        let mut legs = BTreeMap::new();
        let mut odd = false;
        for step in &walk.steps {
            let cost = walk::cost(self.inquiry.rules, step, odd);
            odd = cost.odd;
            let leg: &mut Length = legs
                .entry(self.speed_through(step.footing.medium, is_flown))
                .or_default();
            *leg = *leg + Length::squares(cost.squares as i32);
        }
        legs
    }
}

/// One way to have come to a node, the soonest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    parts: i128,
    cost: u32,
    node: usize,
    carry: Carry,
}

impl RouteGraph<'_> {
    /// Every position that one move at mixed speeds gets to, with the cost of the quickest way: Dijkstra's algorithm on time.
    pub(super) fn flood_one_move(&mut self, safe: bool) -> Budgeted<Vec<(Position, u32)>> {
        let mut reached = Vec::new();
        let Some(start) = self.start.filter(|_| !self.mover.is_held()) else {
            return Ok(reached);
        };
        let start = start as usize;
        let mut settled = BTreeSet::new();
        let mut waiting = BinaryHeap::from([Reverse(Arrival {
            parts: 0,
            cost: 0,
            node: start,
            carry: Carry::default(),
        })]);
        while let Some(Reverse(from)) = waiting.pop() {
            if !settled.insert((from.node, from.carry)) {
                continue;
            }
            reached.push((self.nodes[from.node].position, from.cost));
            for to in self.neighbours(from.node)? {
                self.mover.inquiry.budget.spend(work::STEP_OF_A_PATH)?;
                let provoked = self.provoked(from.node, to, from.node == start)?;
                if !safe || provoked.is_empty() {
                    let tumbles = self.mover.tumbles(&provoked);
                    waiting.extend(self.arrival(from, to, tumbles).map(Reverse));
                }
            }
        }
        Ok(reached)
    }

    /// `None` if the step is refused, or the move is used up.
    fn arrival(&self, from: Arrival, to: usize, tumbles: bool) -> Option<Arrival> {
        let mover = &self.mover;
        let start = &self.nodes[from.node];
        let end = &self.nodes[to];
        let effort = mover.step(start, end).ok()?;
        let cost = mover.take(start, end, effort, tumbles, from.carry);
        let is_flown = start.position.aloft || end.position.aloft;
        let speed = mover
            .speed_through(end.footing.medium, is_flown)
            .nanometres();
        let length = i128::from(Length::squares(cost.squares as i32).nanometres());
        let parts = from.parts + (length * PARTS_OF_A_MOVE).checked_div(speed.into())?;
        (parts <= PARTS_OF_A_MOVE).then_some(Arrival {
            parts,
            cost: from.cost + cost.squares,
            node: to,
            carry: cost.carry,
        })
    }
}
