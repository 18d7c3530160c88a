//! Where each creature stands once its effects are applied, for whoever draws the board.

use schemars::JsonSchema;
use serde::Serialize;

use super::Referee;
use super::piece::Piece;
use crate::grid::Square;
use crate::units::{Length, Size};

/// A creature as it stands on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Token {
    /// Its name.
    pub name: String,
    /// Its name in two or three characters.
    pub initials: String,
    /// Its side, numbered from 0 in order of first appearance.
    pub side: Option<u32>,
    /// Its size after effects.
    pub size: Size,
    /// The top-left square of its footprint.
    pub at: Square,
    /// The side of its footprint, in squares.
    pub width: i32,
    /// The top-left square of the part that it occupies: `at`, unless it is squeezed.
    pub body_at: Square,
    /// The side of that part, in squares.
    pub body_width: i32,
    /// The height of its feet above the ground.
    pub feet_ft: Length,
}

impl Referee {
    /// Each creature as it stands, in the encounter's order.
    pub fn tokens(&self) -> Vec<Token> {
        let token = |piece: &Piece| Token {
            name: piece.name().to_owned(),
            initials: super::words::initials(piece.name()),
            side: piece.side,
            size: piece.body.size,
            at: piece.stance.at,
            width: piece.width,
            body_at: piece.stance.block.area.corner(),
            body_width: piece.stance.block.area.width,
            feet_ft: piece.stance.feet,
        };
        self.pieces.iter().map(token).collect()
    }
}
