//! Where a combatant is, or might be.

use super::{Combatant, Silhouette};
use crate::grid::{Block, Square};
use crate::rules::{Facing, distance};
use crate::units::Length;

/// Where a creature is, or might be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    /// The top-left square of the whole footprint.
    pub at: Square,
    /// The cubes that it occupies: only part of the footprint if it is squeezed.
    pub block: Block,
    pub feet: Length,
    /// Whether the gap that it is in, or the ceiling, hinders it.
    pub squeezed: bool,
    /// Whether its feet are above the floor.
    pub aloft: bool,
}

impl Position {
    /// Whether it is in only part of its footprint.
    pub fn is_partial(&self) -> bool {
        self.block.area.width < self.block.cubes
    }

    pub fn squeezed_into(&self) -> Option<Square> {
        self.is_partial().then(|| self.block.area.corner())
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
            group: Some(combatant.group),
        }
    }
}
