//! Distance between blocks, in squares.

use super::Block;
use crate::units::keyword::keywords;

keywords! {
    /// What a diagonal costs.
    #[derive(Default)]
    pub(crate) enum Diagonals: "a way to count diagonals" {
        /// One square, then two, in turn.
        #[default]
        Alternating = "alternating",
        /// One square.
        Equal = "equal",
    }
}

impl Diagonals {
    /// The length of a shift over open ground, in half squares. Diagonals that alternate come to three each.
    #[inline]
    pub fn half_squares(self, (dx, dy): (i32, i32)) -> u32 {
        let dx = dx.unsigned_abs();
        let dy = dy.unsigned_abs();
        2 * dx.max(dy)
            + if self == Self::Alternating {
                dx.min(dy)
            } else {
                0
            }
    }
}

/// How far apart two things are on each axis, largest first, so that no direction can matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offset {
    pub longest: i32,
    pub middle: i32,
}

impl Offset {
    pub const NONE: Self = Self {
        longest: 0,
        middle: 0,
    };

    pub fn new(x: i32, y: i32, z: i32) -> Self {
        let x = x.abs();
        let y = y.abs();
        let z = z.abs();
        Self {
            longest: x.max(y).max(z),
            middle: x.min(y).max(x.max(y).min(z)),
        }
    }

    /// Between the nearest cubes of each.
    pub fn between(a: Block, b: Block) -> Self {
        let a = a.spans();
        let b = b.spans();
        Self::new(gap(a[0], b[0]), gap(a[1], b[1]), gap(a[2], b[2]))
    }

    /// Offsets from `a` to cubes of `b`: from the nearest out to the farthest a square at a time, starting once along
    /// each axis. Every distance at which `b` has a cube is among them.
    pub fn outwards(a: Block, b: Block) -> impl Iterator<Item = Self> {
        let a = a.spans();
        let b = b.spans();
        let nearest: [i32; 3] = std::array::from_fn(|axis| gap(a[axis], b[axis]));
        let farthest: [i32; 3] =
            std::array::from_fn(|axis| (a[axis].0 - b[axis].0).max(b[axis].1 - a[axis].1));
        (0..3).flat_map(move |first| {
            let further = move |gaps: &[i32; 3]| {
                let axis = (first..first + 3)
                    .map(|axis| axis % 3)
                    .find(|&axis| gaps[axis] < farthest[axis])?;
                Some(std::array::from_fn(|other| {
                    gaps[other] + i32::from(other == axis)
                }))
            };
            std::iter::successors(Some(nearest), further).map(|[x, y, z]| Self::new(x, y, z))
        })
    }

    pub fn squares(self, diagonals: Diagonals) -> i32 {
        match diagonals {
            Diagonals::Alternating => self.longest + self.middle / 2,
            Diagonals::Equal => self.longest,
        }
    }
}

/// Between the nearest ends of two spans.
fn gap((a_start, a_end): (i32, i32), (b_start, b_end): (i32, i32)) -> i32 {
    (b_start - a_end + 1).max(a_start - b_end + 1).max(0)
}
