//! The squares that a squeezed creature is in: those of its footprint that are open, and joined to its clear part.

use super::Terrain;
use crate::grid::{Area, Budget, Square};
use crate::rules::Combatant;
use crate::rules::movement::obstacle;

/// The widest footprint whose squares are the bits of one word. A wider creature is in its clear part alone.
const WIDEST: i32 = 8;

/// Some squares of a footprint.
#[derive(Clone, Copy)]
struct Squares {
    footprint: Area,
    bits: u64,
}

impl Squares {
    fn bit(self, square: Square) -> u64 {
        1 << self.footprint.index(square)
    }

    fn holds(self, square: Square) -> bool {
        self.bits & self.bit(square) != 0
    }
}

/// Finds the body round each part of one footprint.
pub(super) struct Bodies<'a> {
    creature: &'a Combatant,
    terrain: &'a Terrain,
    budget: &'a Budget,
    /// Those joined to the last part, as most parts are.
    joined: Squares,
}

impl<'a> Bodies<'a> {
    pub fn new(
        creature: &'a Combatant,
        footprint: Area,
        terrain: &'a Terrain,
        budget: &'a Budget,
    ) -> Self {
        let joined = Squares { footprint, bits: 0 };
        Self {
            creature,
            terrain,
            budget,
            joined,
        }
    }

    /// A body is a rectangle. It spans all the joined squares if the rest of that is rock, where nothing else can be.
    pub fn round(&mut self, part: Area) -> Area {
        let footprint = self.joined.footprint;
        if footprint.width > WIDEST {
            return part;
        }
        self.budget.charge(footprint.count());
        if !self.joined.holds(part.corner()) {
            self.joined.bits = 0;
            self.fill_from(part.corner());
        }
        let joined = self.joined;
        let members = footprint.squares().filter(|&square| joined.holds(square));
        let span = members.map(Area::of).fold(part, Area::spanning);
        let is_its_own = |square| joined.holds(square) || self.terrain.passage.is_solid(square);
        if span.squares().all(is_its_own) {
            span
        } else {
            self.largest_round(part, span)
        }
    }

    fn fill_from(&mut self, square: Square) {
        self.joined.bits |= self.joined.bit(square);
        for way in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let next = square.shifted(way);
            if self.joined.footprint.holds(next)
                && !self.joined.holds(next)
                && self.joins(square, way)
            {
                self.fill_from(next);
            }
        }
    }

    fn joins(&self, from: Square, way: (i32, i32)) -> bool {
        let terrain = self.terrain;
        let here = Area::of(from);
        let next = here.shifted(way);
        if !terrain.passage.fits(next) || !terrain.passage.can_step(here, way) {
            return false;
        }
        let Some(wall) = terrain.low_wall_met(&self.creature.frame, here, next, self.budget) else {
            return true;
        };
        !wall
            .label
            .wall
            .is_some_and(|height| obstacle::is_tall(self.creature, height))
    }

    /// The largest rectangle of joined squares that holds `part`, or what several of that size have in common.
    fn largest_round(&self, part: Area, span: Area) -> Area {
        let top_lefts = Area::of(span.corner()).spanning(Area::of(part.corner()));
        let last_of = |area: Area| Area::of(Square::new(area.right() - 1, area.bottom() - 1));
        let bottom_rights = last_of(part).spanning(last_of(span));
        self.budget
            .charge(top_lefts.count() * bottom_rights.count());
        let mut most = part.count();
        let mut shared = part;
        for top_left in top_lefts.squares() {
            for bottom_right in bottom_rights.squares() {
                let body = Area::of(top_left).spanning(Area::of(bottom_right));
                if body.count() < most || !body.squares().all(|square| self.joined.holds(square)) {
                    continue;
                }
                shared = if body.count() > most {
                    body
                } else {
                    shared.common(body)
                };
                most = body.count();
            }
        }
        shared
    }
}
