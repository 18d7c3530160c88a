//! The facts of one step. Pricing a path and searching for one both ask here.

use std::ops::Range;

use derive_more::Display;

use super::sky::Sky;
use crate::grid::{Area, Square};
use crate::referee::scene::Inquiry;
use crate::rules::movement::climbing::{self, Bar, Effort, Stride};
use crate::rules::movement::incorporeal::{self, Rock};
use crate::rules::movement::sharing;
use crate::rules::movement::walk::{self, Footing};
use crate::rules::{Combatant, Gait, Position, Reason, Rule, Source};
use crate::units::Length;
use crate::units::words::count;

/// One creature making one kind of move.
pub(in crate::referee) struct Mover<'a> {
    pub inquiry: &'a Inquiry<'a>,
    /// For a rider, its mount.
    pub combatant: &'a Combatant,
    pub gait: Gait,
    pub sky: Sky,
    /// The part of its footprint in which it is to end, if that is not left to it.
    pub(super) part: Option<Square>,
    /// Whether it climbs and falls without a climb speed, as it does on a path that it was given.
    dares: bool,
}

/// A position, with what a step into it needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::referee) struct Node {
    pub position: Position,
    pub footing: Footing,
    /// It overlaps another creature.
    pub(super) shared: bool,
    /// It overlaps a foe that the mover cannot simply pass.
    barred: bool,
    /// It touches a low wall or the edge of a floor.
    uneven: bool,
    /// For an incorporeal mover.
    rock: Rock,
}

impl Node {
    #[inline]
    fn is_level_with(&self, other: &Self) -> bool {
        self.position.feet == other.position.feet && !(self.uneven | other.uneven)
    }
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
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
    Foe(u32),
    ClosedIn(u32),
}

#[derive(Display)]
enum Fact {
    #[display("{_0} takes it off the map")]
    OffMap(Square),
    #[display("{to} is not next to {from}; a path lists every position")]
    NotAdjacent { from: Square, to: Square },
    #[display("{barrier} is in the way from {from} to {to}")]
    Wall {
        barrier: String,
        from: Square,
        to: Square,
    },
    #[display("{barrier} leaves no way to {to} that is {} wide; anything narrower needs Escape Artist", count(*narrowest, "square"))]
    TooNarrow {
        barrier: String,
        to: Square,
        narrowest: i32,
    },
    #[display("the ceiling leaves it less than the {_1} that it needs at {_0}")]
    Headroom(Square, Length),
    #[display("closing in on {_0} ends the move; going on through needs Acrobatics")]
    ClosedIn(String),
    #[display("the rock at {_0} is thicker than its space, and it must stay next to the surface")]
    Depth(Square),
    #[display("{_0} is in the way at {_1}")]
    Stopped(String, Square),
}

impl<'a> Mover<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, combatant: &'a Combatant, gait: Gait) -> Self {
        let combatant = inquiry.carrier(combatant);
        let dares = matches!(gait, Gait::Forced | Gait::Jump);
        let sky = Sky::new(inquiry, combatant, gait, None);
        Self {
            inquiry,
            combatant,
            gait,
            sky,
            part: None,
            dares,
        }
    }

    /// For a flier, a move that ends at this height above floor 0, and not at its own.
    pub fn ending_at(self, feet: Option<Length>) -> Self {
        if feet.is_none() {
            self
        } else {
            Self {
                sky: Sky::new(self.inquiry, self.combatant, self.gait, feet),
                ..self
            }
        }
    }

    /// A move that ends squeezed into this part.
    pub fn ending_in(self, part: Option<Square>) -> Self {
        Self { part, ..self }
    }

    pub(super) fn is_in_part(&self, end: Position) -> bool {
        self.part.is_none() || self.part == end.squeezed_into()
    }

    pub(super) fn daring_if(self, dares: bool) -> Self {
        Self {
            dares: dares || self.dares,
            ..self
        }
    }

    /// Whether it cannot make a move of this kind at all.
    pub fn is_held(&self) -> bool {
        self.inquiry
            .ask(|rules| walk::forbids(rules, self.combatant, self.gait).is_some())
    }

    #[inline]
    pub fn node(&self, position: Position) -> Node {
        let difficult = walk::minds_difficult_terrain(self.combatant, self.gait, position.aloft)
            && self.inquiry.terrain.difficult.any_in(position.block.area);
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let shared = inquiry.sharing(mover, position.block).next().is_some();
        let barred = shared && !mover.is_slight() && self.barring(position).next().is_some();
        let obstructed = shared
            && inquiry
                .sharing(mover, position.block)
                .any(|it| it.status.slows_passing.is_some());
        let thickness = mover.status.abilities.bodiless.then(|| {
            inquiry
                .terrain
                .rock_thickness(position.block.area, &inquiry.budget)
        });
        let rock = thickness
            .flatten()
            .map_or(Rock::None, |thickness| Rock::of(thickness, mover.width));
        let uneven = inquiry
            .terrain
            .is_uneven(position.block.area, &inquiry.budget);
        Node {
            position,
            footing: Footing {
                difficult,
                squeezed: position.squeezed,
                obstructed,
            },
            shared,
            barred,
            uneven,
            rock,
        }
    }

    /// Every way to be at `at`, at this altitude: one, or one for each part that it could squeeze into.
    #[inline]
    pub fn nodes(&self, at: Square, altitude: Option<Length>) -> impl Iterator<Item = Node> {
        self.combatant
            .positions_at(self.inquiry.terrain, at, altitude, &self.inquiry.budget)
            .map(|it| self.node(it))
    }

    /// The same in one layer of the sky. What is on the floor belongs to the first alone.
    #[inline]
    pub(super) fn nodes_in(&self, at: Square, layer: usize) -> impl Iterator<Item = Node> {
        self.nodes(at, self.sky.layers[layer])
            .filter(move |node| layer == 0 || node.position.aloft)
    }

    /// In its whole footprint, whether or not that fits.
    pub fn whole_at(&self, at: Square, altitude: Option<Length>) -> Position {
        let whole = Area::footprint(at, self.combatant.width);
        self.combatant.position_in(
            self.inquiry.terrain,
            at,
            whole,
            altitude,
            &self.inquiry.budget,
        )
    }

    /// Why there is no way to be at `at`.
    pub(super) fn lack_of_room(&self, at: Square, altitude: Option<Length>) -> Refusal {
        let has_headroom = self
            .combatant
            .has_headroom(self.inquiry.terrain, self.whole_at(at, altitude).feet);
        if has_headroom {
            Refusal::NoRoom
        } else {
            Refusal::Headroom
        }
    }

    pub(super) fn explain_headroom(&self, at: Square) -> Reason {
        self.inquiry
            .rules
            .cite(Rule::Headroom)
            .because(Fact::Headroom(at, self.combatant.frame.least_headroom))
    }

    /// Which of the nodes at the next square a step could lead to. A squeezed part moves with the creature.
    #[inline]
    pub(super) fn onward(from: &Node, nodes: &[Node]) -> Range<usize> {
        match nodes.first() {
            Some(to) if from.position.is_partial() && to.position.is_partial() => {
                let part = from
                    .position
                    .block
                    .area
                    .shifted(from.position.at.towards(to.position.at));
                let row_first = |area: Area| (area.y, area.x);
                let found = nodes.binary_search_by_key(&row_first(part), |node| {
                    row_first(node.position.block.area)
                });
                found.map_or(0..0, |index| index..index + 1)
            }
            _ => 0..nodes.len(),
        }
    }

    fn barring(&self, position: Position) -> impl Iterator<Item = &'a Combatant> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let gait = self.gait;
        inquiry
            .sharing(mover, position.block)
            .filter(move |other| inquiry.ask(|rules| sharing::stops(rules, mover, other, gait)))
    }

    /// The part that takes a step, where it starts: the squeezed part if either end is squeezed.
    #[inline]
    fn moving_part(from: &Position, to: &Position) -> Area {
        if to.is_partial() {
            to.block.area.shifted(to.at.towards(from.at))
        } else {
            from.block.area
        }
    }

    /// What a step takes, if it may be taken, to a node that [`Self::onward`] gave.
    #[expect(
        clippy::inline_always,
        reason = "it is the inside of each search's loop"
    )]
    #[inline(always)]
    pub(super) fn step(&self, from: &Node, to: &Node) -> Result<Effort, Refusal> {
        let start = &from.position;
        let end = &to.position;
        let terrain = self.inquiry.terrain;
        if self.combatant.status.abilities.bodiless {
            if !incorporeal::may_step(from.rock, to.rock) {
                return Err(Refusal::Depth);
            }
        } else if !terrain
            .passage
            .can_step(Self::moving_part(start, end), start.at.towards(end.at))
        {
            return Err(Refusal::Wall);
        }
        let is_plain = from.is_level_with(to) && !(from.barred | to.barred);
        if is_plain {
            Ok(Effort::default())
        } else {
            self.awkward_step(from, to)
        }
    }

    #[inline(never)]
    fn awkward_step(&self, from: &Node, to: &Node) -> Result<Effort, Refusal> {
        self.inquiry.budget.charge(8);
        let (effort, bar) = self.effort(&from.position, &to.position);
        if let Some(bar) = bar {
            // A flier has a gentler way, so that step is no news.
            return Err(if bar == Bar::Steep && self.sky.is_open() {
                Refusal::Wall
            } else {
                Refusal::Height(bar)
            });
        }
        if from.barred || to.barred {
            self.step_among_foes(from.position, to.position)
                .map(|()| effort)
        } else {
            Ok(effort)
        }
    }

    pub(super) fn effort_between(&self, from: &Node, to: &Node) -> Effort {
        if from.is_level_with(to) {
            Effort::default()
        } else {
            self.effort(&from.position, &to.position).0
        }
    }

    /// What going up, down or over takes in a step, and what bars it.
    pub fn effort(&self, start: &Position, end: &Position) -> (Effort, Option<Bar>) {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let top = if inquiry.terrain.is_level() {
            None
        } else {
            self.crest(start, end)
        };
        let stride = Stride {
            rise: end.feet - start.feet,
            aloft: start.aloft || end.aloft,
            wall: top.map(|top| top - start.feet),
        };
        let (effort, bar) = inquiry.ask(|rules| {
            climbing::effort(
                rules,
                (mover, &mover.frame),
                (self.gait, self.dares),
                stride,
            )
        });
        let is_too_tight = top.filter(|&top| {
            top - start.feet > mover.frame.vaults && !mover.has_headroom(inquiry.terrain, top)
        });
        (
            effort,
            bar.or(is_too_tight
                .filter(|_| !mover.status.abilities.bodiless)
                .map(|top| Bar::Wall(top - start.feet))),
        )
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
        let frame = &self.combatant.frame;
        let part = Self::moving_part(start, end);
        let (dx, dy) = start.at.towards(end.at);
        let top_met = |to| {
            terrain
                .low_wall_met(frame, part, to, budget)
                .map(|wall| wall.label.top)
        };
        let wall = top_met(part.shifted((dx, dy))).filter(|&top| top_met(part) < Some(top));
        let beside = |way| terrain.floor_for(frame, part.shifted(way), budget);
        let corner = (dx * dy != 0).then(|| beside((dx, 0)).min(beside((0, dy))));
        wall.max(
            corner.filter(|&top| top - start.feet.max(end.feet) > *rules.movement.highest_step),
        )
    }

    fn step_among_foes(&self, from: Position, to: Position) -> Result<(), Refusal> {
        let mover = self.combatant;
        let began_in = |foe: &Combatant| foe.position.block.overlaps(mover.position.block);
        if let Some(foe) = self
            .barring(from)
            .filter(|foe| !began_in(foe))
            .map(|foe| foe.id)
            .min()
        {
            return Err(Refusal::ClosedIn(foe));
        }
        let allowed = |foe: &Combatant| {
            if foe.position.block.overlaps(from.block) {
                sharing::may_move_within(
                    foe.area(),
                    foe.width > mover.width,
                    [from.block.area, to.block.area],
                )
            } else {
                self.gait != Gait::Forced && self.inquiry.closes_in(mover.at(to), foe.placed())
            }
        };
        self.barring(to)
            .filter(|foe| !allowed(foe))
            .map(|foe| foe.id)
            .min()
            .map_or(Ok(()), |id| Err(Refusal::Foe(id)))
    }

    /// What a step costs in squares, and whether the next diagonal is then a dear one.
    #[inline]
    pub(super) fn cost(
        &self,
        to: &Node,
        effort: &Effort,
        diagonal: bool,
        odd: bool,
    ) -> (u32, bool) {
        self.inquiry
            .ask(|rules| walk::cost(rules, self.gait, (to.footing, effort), diagonal, odd))
    }

    /// Says why a step fails, and what would allow it.
    pub(super) fn explain(&self, refusal: Refusal, start: Position, to: Square) -> Reason {
        let inquiry = self.inquiry;
        let rules = self.inquiry.rules;
        let from = start.at;
        let narrowest = self.combatant.narrowest;
        let movement = rules.cite(Rule::Movement);
        let part = start.block.area;
        let barrier = || {
            inquiry
                .terrain
                .name_barrier(part, part.shifted(from.towards(to)), &inquiry.budget)
        };
        match refusal {
            Refusal::OffMap => movement.source(Source::Ruling).because(Fact::OffMap(to)),
            Refusal::NotAdjacent => movement
                .source(Source::Ruling)
                .because(Fact::NotAdjacent { from, to }),
            Refusal::NoRoom if narrowest > 1 => {
                rules.cite(Rule::Squeezing).because(Fact::TooNarrow {
                    barrier: barrier(),
                    to,
                    narrowest,
                })
            }
            Refusal::Wall | Refusal::NoRoom => movement.because(Fact::Wall {
                barrier: barrier(),
                from,
                to,
            }),
            Refusal::Headroom => self.explain_headroom(to),
            Refusal::Height(bar) => {
                let reason = climbing::explain_bar(rules, self.combatant, self.gait, bar);
                reason.cite().because(format!("at {to} {reason}"))
            }
            Refusal::Depth => rules.cite(Rule::Incorporeal).because(Fact::Depth(to)),
            Refusal::Foe(id) if self.gait == Gait::Forced => rules
                .cite(Rule::ForcedMove)
                .because(Fact::Stopped(inquiry.by_id(id).name().to_owned(), to)),
            Refusal::Foe(id) => {
                let foe = inquiry.by_id(id);
                sharing::explain_barred(rules, self.combatant, (foe, foe.name()), to)
            }
            Refusal::ClosedIn(id) => rules
                .cite(Rule::ClosingIn)
                .because(Fact::ClosedIn(inquiry.by_id(id).name().into())),
        }
    }
}
