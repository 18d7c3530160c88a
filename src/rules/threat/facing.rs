//! Facing: a creature acts freely toward some of the squares round it, and worse the farther round from those.

use crate::grid::{Area, Square, compass};
use crate::rules::settings::settings;
use crate::rules::{Hand, Placed};
use crate::units::keyword::keywords;

keywords! {
    /// The way that a creature faces. North is up.
    pub enum Facing: "a direction" {
        /// Up.
        North = "north",
        /// Up and to the right.
        NorthEast = "north-east",
        /// To the right.
        East = "east",
        /// Down and to the right.
        SouthEast = "south-east",
        /// Down.
        South = "south",
        /// Down and to the left.
        SouthWest = "south-west",
        /// To the left.
        West = "west",
        /// Up and to the left.
        NorthWest = "north-west",
    }
}

settings! {
    struct FacingSettings {
        /// facing is in play
        facing: bool = Kind::Switch, Facing;
    }
}

impl Facing {
    /// One square's step this way.
    pub(crate) fn way(self) -> (i32, i32) {
        [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ][self as usize]
    }

    /// The nearest of the eight, unless the offset is nothing.
    #[inline]
    pub(crate) fn towards(offset: (i32, i32)) -> Option<Self> {
        let way = compass(offset);
        Self::ALL.iter().copied().find(|facing| facing.way() == way)
    }
}

/// The flanks that are as free as the front.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeFlanks {
    left: bool,
    right: bool,
}

impl FreeFlanks {
    pub const OF_DEFENSE: Self = Self {
        left: true,
        right: true,
    };

    /// One hand has its own side. Two have only the front, as none has.
    pub fn of(hand: Hand) -> Self {
        Self {
            left: hand == Hand::Left,
            right: hand == Hand::Right,
        }
    }
}

/// How many bands round from the free squares the nearest of `other` is. A band is as many squares as it is wide.
#[inline]
pub(crate) fn bands_off(creature: Placed<'_>, free: FreeFlanks, other: Area) -> i32 {
    let Some(facing) = creature.facing else {
        return 0;
    };
    let footprint = Area::footprint(creature.position.at, creature.combatant.width);
    if footprint.overlaps(other) {
        return 0;
    }
    let ring = Ring { footprint };
    let places = other
        .squares()
        .flat_map(|square| ring.nearest_places(square));
    places
        .map(|place| ring.bands_off(place, facing, free))
        .min()
        .unwrap_or(0)
}

/// The squares round a footprint, numbered clockwise from its north-west corner.
#[derive(Clone, Copy)]
struct Ring {
    footprint: Area,
}

impl Ring {
    /// From one corner to the next.
    fn side(self) -> i32 {
        self.footprint.width + 1
    }

    /// The places that are nearest in direction to a square, from centre to centre. There are two in a tie.
    fn nearest_places(self, square: Square) -> impl Iterator<Item = i32> {
        // In half squares from the centre, and turned by quarters until it lies off the north side.
        let side = i64::from(self.side());
        let mut x = i64::from(2 * (square.x - self.footprint.x) + 1 - self.footprint.width);
        let mut y = i64::from(2 * (square.y - self.footprint.y) + 1 - self.footprint.width);
        let mut quarters = 0;
        while -y < x.abs() {
            (x, y) = (y, -x);
            quarters += 1;
        }
        // The square of the cosine to a place on that side, as a fraction, less what all places have in common.
        let nearness = |place: i64| {
            let across = 2 * place - side;
            ((x * across - y * side).pow(2), across.pow(2) + side.pow(2))
        };
        let before = ((x - y) * side / (-2 * y).max(1)).min(side - 1);
        let (before_over, before_under) = nearness(before);
        let (after_over, after_under) = nearness(before + 1);
        let order = (before_over * after_under).cmp(&(after_over * before_under));
        let first = (quarters * side + before) as i32;
        order
            .is_ge()
            .then_some(first)
            .into_iter()
            .chain(order.is_le().then_some(first + 1))
    }

    /// Lengths round the ring are in half squares, since a front may be centred between two squares.
    fn bands_off(self, place: i32, facing: Facing, free: FreeFlanks) -> i32 {
        let width = self.footprint.width;
        let round = 8 * self.side();
        let clockwise = (2 * place - self.side() * (facing as i32 + 1)).rem_euclid(round);
        let free_as_far_as = |has_flank: bool| width + 2 + if has_flank { 2 * width } else { 0 };
        let past_right = clockwise - free_as_far_as(free.right);
        let past_left = round - clockwise - free_as_far_as(free.left);
        let past = past_right.min(past_left).max(0);
        (past + 2 * width - 1) / (2 * width)
    }
}
