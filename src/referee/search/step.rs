//! The facts of one step. Pricing a path and searching for one both ask here.

use std::ops::Range;

use super::mover::{Mover, Node};
use super::work;
use crate::grid::{Area, Block, Square};
use crate::referee::scene::Inquiry;
use crate::rules::movement::effort::{self, Bar, Crossing, Effort, Stride};
use crate::rules::movement::medium::Closure;
use crate::rules::movement::{fly, incorporeal, obstacle, sharing};
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) enum Refusal {
    OffMap,
    NotAdjacent,
    /// No part of it fits at the far end, or the squeezed part does not.
    NoRoom,
    Wall,
    /// It is incorporeal, and the rock is too thick.
    Depth,
    /// The ceiling is too low at the far end.
    Headroom,
    Height(Bar),
    Closed(Closure),
    /// This creature is in the way at the far end.
    Creature(u32),
    /// The step cuts the corner of this foe.
    Corner(u32),
    /// Its move ended when it entered the space of this foe.
    Halted(u32),
    /// The one that it holds cannot come along.
    Captive,
}

impl Refusal {
    /// Whether it could tell why there is no way at all. Walls are looked at apart, and a flier has a gentler step.
    #[inline]
    pub(super) fn is_news(self) -> bool {
        !matches!(self, Self::Wall | Self::Height(Bar::Steep))
    }
}

/// A step that cannot be taken.
#[derive(Clone, Copy, Debug)]
pub(in crate::referee) struct Refused {
    pub why: Refusal,
    pub from: Position,
    pub to: Square,
}

impl Refused {
    /// Puts it in `nearest` if it is nearer to `mark` than what is there.
    #[cold]
    pub(super) fn keep_if_nearer(self, nearest: &mut Option<Self>, mark: Square) {
        if nearest.is_none_or(|known| self.to.steps_to(mark) < known.to.steps_to(mark)) {
            *nearest = Some(self);
        }
    }
}

/// Which of the nodes at the next square a step could lead to. A squeezed part moves with the creature.
#[inline]
pub(super) fn onward(from: &Node, nodes: &[Node]) -> Range<usize> {
    let start = &from.position;
    match nodes.first() {
        Some(to) if start.is_partial() && to.position.is_partial() => {
            let part = start.clear_part().shifted(start.at.towards(to.position.at));
            let row_first = |node: &Node| {
                let part = node.position.clear_part();
                (part.y, part.x)
            };
            match nodes.binary_search_by_key(&(part.y, part.x), row_first) {
                Ok(index) => index..index + 1,
                Err(_) => 0..0,
            }
        }
        _ => 0..nodes.len(),
    }
}

/// The part that takes a step, where it starts: the squeezed part if either end is squeezed.
#[inline]
fn moving_part(from: &Position, to: &Position) -> Area {
    if to.is_partial() {
        to.clear_part().shifted(to.at.towards(from.at))
    } else {
        from.clear_part()
    }
}

impl<'a> Mover<'a> {
    /// What a step takes, if it may be taken, to a node that [`onward`] gave.
    #[expect(
        clippy::inline_always,
        reason = "it is the inside of each search's loop"
    )]
    #[inline(always)]
    pub(super) fn step(&self, from: &Node, to: &Node) -> Result<Effort, Refusal> {
        let start = &from.position;
        let end = &to.position;
        let passage = &self.inquiry.terrain.passage;
        if start.at == end.at && start.feet == end.feet {
            return Err(Refusal::Wall);
        }
        if self.combatant.status.abilities.bodiless {
            self.step_through_rock(from, to)?;
        } else if self.combatant.digs() {
            let part = moving_part(start, end);
            if passage.has_solid(part.spanning(part.shifted(start.at.towards(end.at)))) {
                return Err(Refusal::Wall);
            }
        } else if !passage.can_step(moving_part(start, end), start.at.towards(end.at)) {
            return Err(Refusal::Wall);
        }
        if let Some(closure) = to.closed {
            return Err(Refusal::Closed(closure));
        }
        let meets_a_foe = from.barred || to.barred || (from.beside_a_foe && to.beside_a_foe);
        match self.plain_effort(from, to) {
            Some(effort) if !meets_a_foe && self.captive.is_none() => Ok(effort),
            _ => self.awkward_step(from, to),
        }
    }

    /// That of a step on level ground or in clear air.
    #[inline]
    fn plain_effort(&self, from: &Node, to: &Node) -> Option<Effort> {
        let rise = to.position.feet - from.position.feet;
        if from.uneven | to.uneven {
            return None;
        }
        if rise == Length::ZERO {
            return Some(Effort::default());
        }
        let is_flown = self.sky.is_open() && (from.position.aloft | to.position.aloft);
        (is_flown && rise.abs() <= fly::STEP).then(|| fly::in_clear_air(self.gait, rise))
    }

    #[inline(never)]
    fn step_through_rock(&self, from: &Node, to: &Node) -> Result<(), Refusal> {
        if self
            .inquiry
            .ask(|rules| incorporeal::may_step(rules, from.rock, to.rock))
        {
            Ok(())
        } else {
            Err(Refusal::Depth)
        }
    }

    #[inline(never)]
    fn awkward_step(&self, from: &Node, to: &Node) -> Result<Effort, Refusal> {
        self.inquiry.budget.charge(work::AWKWARD_STEP);
        let crossing = self.crossing_between(from, to);
        if let Some(bar) = crossing.bar {
            return Err(Refusal::Height(bar));
        }
        if from.barred || to.barred {
            self.step_among_others(from.position, to.position)?;
        }
        if self.gait != Gait::Tumble
            && let Some(foe) = self.corners_cut(from, to).first()
        {
            return Err(Refusal::Corner(foe.id));
        }
        self.drag(from.position, to.position)?;
        Ok(crossing.effort)
    }

    pub(super) fn crossing_between(&self, from: &Node, to: &Node) -> Crossing {
        match self.plain_effort(from, to) {
            Some(effort) => Crossing { effort, bar: None },
            None => self.crossing(&from.position, &to.position),
        }
    }

    /// What going up, down or over takes in a step, and what bars it.
    pub fn crossing(&self, start: &Position, end: &Position) -> Crossing {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let top = self.crest(start, end);
        let stride = Stride {
            rise: end.feet - start.feet,
            aloft: start.aloft || end.aloft,
            wall: top.map(|top| top - start.feet),
            cramped: top.is_some_and(|top| !mover.has_headroom(inquiry.terrain, top)),
        };
        inquiry.ask(|rules| effort::crossing(rules, mover, self.gait, self.dares, stride))
    }

    /// The top of what a step goes over: a low wall that it was not already astride, or two high floors that meet at
    /// the corner which it cuts.
    fn crest(&self, start: &Position, end: &Position) -> Option<Length> {
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.inquiry;
        if terrain.is_level() {
            return None;
        }
        let frame = &self.combatant.frame;
        let part = moving_part(start, end);
        let (dx, dy) = start.at.towards(end.at);
        let top_met = |to| Some(terrain.low_wall_met(frame, part, to, budget)?.label.top);
        let wall = top_met(part.shifted((dx, dy))).filter(|&top| top_met(part) < Some(top));
        if dx * dy == 0 {
            return wall;
        }
        let across = terrain.floor_for(frame, part.shifted((dx, 0)), budget);
        let down = terrain.floor_for(frame, part.shifted((0, dy)), budget);
        let corner = across.min(down);
        if obstacle::is_a_ridge(rules, corner - start.feet.max(end.feet)) {
            wall.max(Some(corner))
        } else {
            wall
        }
    }

    /// The first in the encounter of those that are in `position`, stop the mover, and are at `fault`.
    fn first_stopping(
        &self,
        position: Position,
        fault: impl Fn(&Combatant) -> bool,
    ) -> Option<u32> {
        let others = self.inquiry.sharing(self.combatant, position.block);
        let stopping = others.filter(|other| self.is_stopped_by(other) && fault(other));
        stopping.map(|other| other.id).min()
    }

    fn step_among_others(&self, from: Position, to: Position) -> Result<(), Refusal> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let was_entered = |foe: &Combatant| !foe.position.block.overlaps(mover.position.block);
        if let Some(foe) = self.first_stopping(from, was_entered) {
            return Err(Refusal::Halted(foe));
        }
        let keeps_out = |other: &Combatant| {
            if !other.position.block.overlaps(from.block) {
                return inquiry.entry(mover.at(to), other, self.gait).is_none();
            }
            let ends = [from.block.area, to.block.area];
            !inquiry.ask(|rules| sharing::may_move_within(rules, mover, other, self.gait, ends))
        };
        match self.first_stopping(to, keeps_out) {
            Some(other) => Err(Refusal::Creature(other)),
            None => Ok(()),
        }
    }

    /// The foes whose spaces a diagonal step goes through, though neither of its ends is in them.
    pub fn corners_cut(&self, from: &Node, to: &Node) -> Vec<&'a Combatant> {
        if !(from.beside_a_foe && to.beside_a_foe && from.is_diagonal_to(to)) {
            return Vec::new();
        }
        let inquiry = self.inquiry;
        let start = from.position.block;
        let end = to.position.block;
        let part = moving_part(&from.position, &to.position);
        let swept = part.spanning(part.shifted(from.position.at.towards(to.position.at)));
        let is_passed = |end: Block, foe: Block| end.shares_height_with(foe) && !end.overlaps(foe);
        inquiry.gather(swept, |foe| {
            is_passed(start, foe.position.block)
                && is_passed(end, foe.position.block)
                && inquiry
                    .ask(|rules| sharing::blocks_corner(rules, self.combatant, foe, self.gait))
        })
    }
}
