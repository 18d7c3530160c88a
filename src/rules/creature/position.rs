//! Where a combatant is, or might be.

use super::{Combatant, Silhouette};
use crate::grid::{Area, Block, Square};
use crate::rules::{Facing, distance};
use crate::units::Length;

/// Where a creature is, or might be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    /// The top-left square of the whole footprint.
    pub at: Square,
    /// The cubes that it occupies, which may be fewer than its footprint has if it is squeezed.
    pub block: Block,
    pub feet: Length,
    /// Whether the gap that it is in, or the ceiling, hinders it.
    pub squeezed: bool,
    /// Whether its feet are above the floor.
    pub aloft: bool,
    /// Where only a part of the footprint is clear: the one that it moves in.
    pub part: Option<Part>,
    /// Whether that is because it is squeezing past a foe.
    pub pressed: bool,
}

/// A square part of a footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    across: u8,
    down: u8,
    width: u8,
}

impl Position {
    /// Whether only a part of its footprint is clear.
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.part.is_some()
    }

    #[inline]
    pub fn footprint(&self) -> Area {
        Area::footprint(self.at, self.block.cubes)
    }

    /// The squares that it moves in: its footprint, or the clear part of that.
    #[inline]
    pub fn clear_part(&self) -> Area {
        let Some(part) = self.part else {
            return self.footprint();
        };
        let corner = self.at.shifted((part.across.into(), part.down.into()));
        Area::footprint(corner, part.width.into())
    }

    /// In just these squares of its footprint.
    #[inline]
    pub fn narrowed_to(mut self, part: Area) -> Self {
        let (across, down) = self.at.towards(part.corner());
        self.block.area = part;
        self.part = (part.width < self.block.cubes).then_some(Part {
            across: across as u8,
            down: down as u8,
            width: part.width as u8,
        });
        self
    }

    /// In just these squares, since a foe is in others.
    pub fn pressed_into(self, part: Area) -> Self {
        Self {
            squeezed: true,
            pressed: true,
            ..self.narrowed_to(part)
        }
    }

    pub fn squeezed_into(&self) -> Option<Square> {
        self.is_partial().then(|| self.clear_part().corner())
    }

    /// The same squares, with its feet at another height.
    pub fn lifted_to(self, feet: Length) -> Self {
        Self {
            block: distance::cubes(self.block.area, feet, self.block.cubes),
            feet,
            ..self
        }
    }
}

/// A combatant in a position: its own, or one that is being tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub combatant: &'a Combatant,
    pub position: Position,
    /// One with none faces whatever it deals with.
    pub facing: Option<Facing>,
}

impl Placed<'_> {
    #[must_use]
    pub fn turned(self, facing: Option<Facing>) -> Self {
        Self { facing, ..self }
    }

    pub fn block(&self) -> Block {
        self.position.block
    }

    #[inline]
    pub fn silhouette(&self) -> Silhouette {
        let combatant = self.combatant;
        Silhouette {
            block: self.position.block,
            feet: self.position.feet + combatant.saddle,
            size: combatant.body.size,
            shape: combatant.body.shape(),
            prone: combatant.status.lying.is_some(),
            squeezed: self.position.squeezed,
            has_wheels: !combatant.is_swarm(),
            bodiless: combatant.status.abilities.bodiless,
            digs: combatant.digs(),
            group: Some(combatant.group),
        }
    }
}
