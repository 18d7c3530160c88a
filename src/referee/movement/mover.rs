//! The rules of one step. Pricing a path and searching for one both ask here.

use std::cell::OnceCell;
use std::ops::Range;

use derive_more::Display;

use super::Gait;
use crate::grid::{Area, Buckets, Diagonals, Guide, Square};
use crate::referee::Referee;
use crate::referee::piece::{Piece, Stance};
use crate::referee::words::count;
use crate::rules::{Reason, Rule, Source};
use crate::units::Length;

pub(in crate::referee) struct Mover<'a> {
    pub referee: &'a Referee,
    pub piece: &'a Piece,
    pub gait: Gait,
    /// The foes that could take an attack of opportunity, filed under every square that they might threaten.
    pub(super) zones: OnceCell<Buckets>,
}

/// A stance, with what a step into it needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::referee) struct Spot {
    pub stance: Stance,
    pub difficult: bool,
    /// It overlaps a foe that the mover cannot simply pass.
    barred: bool,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    OffMap,
    NotAdjacent,
    /// No body fits at the far end, or the squeezed part does not.
    NoRoom,
    Wall,
    Climb(Length),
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
    Wall { barrier: String, from: Square, to: Square },
    #[display("{barrier} leaves no way to {to} that is {} wide; anything narrower needs Escape Artist", count(*narrowest, "square"))]
    TooNarrow { barrier: String, to: Square, narrowest: i32 },
    #[display("the floor {} {} at {to}, more than {most}; that needs flight, or a Climb or Acrobatics check", if *change > Length::ZERO { "rises" } else { "drops" }, change.abs())]
    Climb { change: Length, most: Length, to: Square },
    #[display("{foe} is in the way at {to}; passing needs Acrobatics, or a foe {} {way}", count(*gap, "size"))]
    Foe { foe: String, to: Square, gap: i32, way: &'static str },
    #[display("closing in on {_0} ends the move; going on through needs Acrobatics")]
    ClosedIn(String),
}

impl<'a> Mover<'a> {
    /// A squeezed diagonal onto difficult terrain, in squares.
    pub(super) const DEAREST_STEP: u32 = 6;

    pub fn new(referee: &'a Referee, piece: &'a Piece, gait: Gait) -> Self {
        Self { referee, piece, gait, zones: OnceCell::new() }
    }

    #[inline]
    pub fn spot(&self, stance: Stance) -> Spot {
        let (referee, creature) = (self.referee, &self.piece.creature);
        let aloft = creature.flies && creature.elevation > Length::ZERO;
        Spot {
            stance,
            difficult: !aloft && referee.terrain.difficult.any_in(stance.block.area),
            barred: !self.piece.is_slight() && self.barring(stance).next().is_some(),
        }
    }

    /// Every way to stand at `at`: one, or one for each part that it could squeeze into.
    #[inline]
    pub fn spots(&self, at: Square) -> impl Iterator<Item = Spot> {
        let terrain = &self.referee.terrain;
        self.piece.bodies_at(terrain, at).map(move |body| self.spot(self.piece.stance_in(terrain, at, body)))
    }

    /// Which of the spots at the next position a step could lead to. A squeezed part moves with the creature.
    #[inline]
    pub(super) fn onward(from: &Spot, spots: &[Spot]) -> Range<usize> {
        match spots.first() {
            Some(to) if from.stance.is_squeezed() && to.stance.is_squeezed() => {
                let part = from.stance.block.area.shifted(from.stance.at.towards(to.stance.at));
                let found = spots.binary_search_by_key(&(part.y, part.x), |spot| {
                    (spot.stance.block.area.y, spot.stance.block.area.x)
                });
                found.map_or(0..0, |index| index..index + 1)
            }
            _ => 0..spots.len(),
        }
    }

    fn barring(&self, stance: Stance) -> impl Iterator<Item = &'a Piece> {
        let (referee, piece) = (self.referee, self.piece);
        referee.sharing(piece, stance.block).filter(move |other| referee.bars(piece, other))
    }

    /// The way to `aim` round walls and foes, if the mover is one square wide.
    pub(super) fn guide(&self, aim: Square) -> Option<Guide> {
        /// The guide is right with any foe left out, and giants have too many squares to list.
        const WIDEST: i32 = 6;
        let (referee, piece, terrain) = (self.referee, self.piece, &self.referee.terrain);
        let foes = referee.pieces.iter().filter(|foe| {
            foe.width <= WIDEST && referee.bars(piece, foe) && !foe.stance.block.overlaps(piece.stance.block)
        });
        let closed = foes.flat_map(|foe| {
            foe.stance.block.area.common(terrain.extent).squares().filter(move |&at| {
                let there = piece.at(piece.stance_in(terrain, at, Area::of(at)));
                there.block().overlaps(foe.stance.block) && !referee.closes_in(there, foe.actor())
            })
        });
        let (ends, diagonals) = ([piece.stance.at, aim], *referee.rules().diagonals);
        (piece.width == 1).then(|| Guide::new(&terrain.passage, terrain.extent, ends, diagonals, closed))
    }

    /// The body that takes a step, where it starts: the squeezed part if either end is squeezed.
    #[inline]
    fn moving_body(from: &Stance, to: &Stance) -> Area {
        if to.is_squeezed() { to.block.area.shifted(to.at.towards(from.at)) } else { from.block.area }
    }

    /// Whether a step may be taken to a spot that [`Self::onward`] gave.
    #[inline]
    pub(super) fn step(&self, from: &Spot, to: &Spot) -> Result<(), Refusal> {
        let (start, end) = (&from.stance, &to.stance);
        if !self.referee.terrain.passage.can_step(Self::moving_body(start, end), start.at.towards(end.at)) {
            return Err(Refusal::Wall);
        }
        if end.feet == start.feet && !from.barred && !to.barred { Ok(()) } else { self.awkward_step(from, to) }
    }

    #[cold]
    fn awkward_step(&self, from: &Spot, to: &Spot) -> Result<(), Refusal> {
        let change = to.stance.feet - from.stance.feet;
        if change.abs() > *self.referee.rules().highest_step && !self.piece.creature.flies {
            return Err(Refusal::Climb(change));
        }
        if from.barred || to.barred { self.step_among_foes(from.stance, to.stance) } else { Ok(()) }
    }

    fn step_among_foes(&self, from: Stance, to: Stance) -> Result<(), Refusal> {
        let began_in = |foe: &Piece| foe.stance.block.overlaps(self.piece.stance.block);
        if let Some(foe) = self.barring(from).filter(|foe| !began_in(foe)).map(|foe| foe.id).min() {
            return Err(Refusal::ClosedIn(foe));
        }
        // One who starts in a foe's space may leave it, but a larger foe is no short cut.
        let allowed = |foe: &Piece| {
            let off_centre = |stance: Stance| {
                let (mine, its) = (stance.block.area, foe.stance.block.area);
                (mine.x + mine.right() - its.x - its.right()).pow(2)
                    + (mine.y + mine.bottom() - its.y - its.bottom()).pow(2)
            };
            if foe.stance.block.overlaps(from.block) {
                self.piece.width >= foe.width || off_centre(to) > off_centre(from)
            } else {
                self.referee.closes_in(self.piece.at(to), foe.actor())
            }
        };
        self.barring(to)
            .filter(|foe| !allowed(foe))
            .map(|foe| foe.id)
            .min()
            .map_or(Ok(()), |foe| Err(Refusal::Foe(foe)))
    }

    /// What a step costs in squares, and whether the next diagonal is then a dear one.
    #[inline]
    pub(super) fn cost(&self, to: &Spot, diagonal: bool, odd: bool) -> (u32, bool) {
        let alternates = diagonal && *self.referee.rules().diagonals == Diagonals::Alternating;
        let (cost, odd) = match (to.difficult, alternates) {
            (true, _) => (2 + u32::from(alternates), odd),
            (false, true) => (1 + u32::from(odd), !odd),
            (false, false) => (1, odd),
        };
        (cost << u32::from(to.stance.is_squeezed()), odd)
    }

    /// Says why a step fails, and what would allow it.
    pub(super) fn explain(&self, refusal: Refusal, start: Stance, to: Square) -> Reason {
        let (referee, rules, from) = (self.referee, self.referee.rules(), start.at);
        let movement = rules.cite(Rule::Movement);
        let foe = |id: u32| &referee.pieces[id as usize];
        let barrier = || referee.terrain.name_barrier(start.block.area, start.block.area.shifted(from.towards(to)));
        match refusal {
            Refusal::OffMap => movement.because(Fact::OffMap(to)),
            Refusal::NotAdjacent => movement.because(Fact::NotAdjacent { from, to }),
            Refusal::NoRoom if self.piece.narrowest() > 1 => rules.cite(Rule::Squeezing).because(Fact::TooNarrow {
                barrier: barrier(),
                to,
                narrowest: self.piece.narrowest(),
            }),
            Refusal::Wall | Refusal::NoRoom => movement.because(Fact::Wall { barrier: barrier(), from, to }),
            Refusal::Climb(change) => movement.source(Source::Ruling).by(&rules.highest_step).because(Fact::Climb {
                change,
                most: *rules.highest_step,
                to,
            }),
            Refusal::Foe(id) => {
                let (gap, _, cite) = referee.size_gap(self.piece, foe(id));
                let way = if foe(id).body.size < self.piece.body.size { "smaller" } else { "larger" };
                cite.because(Fact::Foe { foe: foe(id).name().to_owned(), to, gap, way })
            }
            Refusal::ClosedIn(id) => rules.cite(Rule::ClosingIn).because(Fact::ClosedIn(foe(id).name().to_owned())),
        }
    }
}
