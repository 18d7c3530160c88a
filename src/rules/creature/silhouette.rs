//! What an attack is measured from or to.

use crate::grid::{Area, Block, Square};
use crate::units::{Length, Shape, Size};

/// What an attack is measured from or to: a body in a place, or a bare square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette {
    pub block: Block,
    pub feet: Length,
    pub size: Size,
    pub shape: Shape,
    pub prone: bool,
    pub squeezed: bool,
    /// A swarm or a bare square has none.
    pub has_wheels: bool,
    pub bodiless: bool,
    /// It is below the floor, with a burrow speed.
    pub digs: bool,
    /// Whose it is.
    pub group: Option<u32>,
}

impl Silhouette {
    /// Anyone of this size, one cube tall, standing on the ground.
    pub fn standing(size: Size) -> Self {
        let block = Block {
            area: Area::of(Square::default()),
            base: 0,
            cubes: 1,
        };
        Self {
            block,
            feet: Length::ZERO,
            size,
            shape: Shape::Tall,
            prone: false,
            squeezed: false,
            has_wheels: true,
            bodiless: false,
            digs: false,
            group: None,
        }
    }

    pub fn bare_square() -> Self {
        Self {
            has_wheels: false,
            ..Self::standing(Size::Medium)
        }
    }

    /// Of its cube, which runs up from its feet.
    pub fn top(&self) -> Length {
        self.feet + Length::squares(self.block.cubes)
    }

    /// The same body over `area`, with its feet at this height.
    #[inline]
    pub fn moved(self, area: Area, feet: Length) -> Self {
        Self {
            block: crate::rules::distance::cubes(area, feet, self.block.cubes),
            feet,
            ..self
        }
    }
}
