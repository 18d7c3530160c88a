//! 2d10's facing: the squares round a creature, counted off from its front.

use armspan::{Attack, Hand, Shape, Square, Weight, Wheel};

use super::{Figure, World, squares};

/// Clockwise from north, in turns.
fn bearing(from: Figure, to: Square) -> f64 {
    let middle = f64::from(from.width - 1) / 2.0;
    let east = f64::from(to.x - from.at.x) - middle;
    let north = middle - f64::from(to.y - from.at.y);
    (east.atan2(north) / std::f64::consts::TAU).rem_euclid(1.0)
}

/// The squares that touch its footprint, clockwise from its north-west corner.
fn ring(figure: Figure) -> Vec<Square> {
    let corner = Square::new(figure.at.x - 1, figure.at.y - 1);
    let whole = figure.confined_to(figure.at, figure.width);
    let mut ring: Vec<Square> = squares(corner, [figure.width + 2; 2])
        .filter(|&it| !whole.holds(it))
        .collect();
    let from_the_corner = |square| (bearing(figure, square) + 0.125 + 1e-9).rem_euclid(1.0);
    ring.sort_by(|&a, &b| from_the_corner(a).total_cmp(&from_the_corner(b)));
    ring
}

/// The levels of disadvantage toward the cheapest square of `other`. `free` says so of the left flank, and the right.
pub fn bands_off(figure: Figure, free: [bool; 2], other: Figure) -> i32 {
    let Some(facing) = figure.facing.filter(|_| {
        !figure
            .confined_to(figure.at, figure.width)
            .shares_a_square_with(other)
    }) else {
        return 0;
    };
    let ring = ring(figure);
    let round = ring.len() as f64;
    let width = f64::from(figure.width);
    let ahead = round * f64::from(facing as i32 + 1) / 8.0;
    let mut least = i32::MAX;
    for square in other.squares() {
        let turn_to = |neighbour| {
            let turn = (bearing(figure, neighbour) - bearing(figure, square)).abs();
            turn.min(1.0 - turn)
        };
        let nearest = ring.iter().map(|&it| turn_to(it)).fold(1.0, f64::min);
        for (place, _) in ring
            .iter()
            .enumerate()
            .filter(|&(_, &it)| turn_to(it) < nearest + 1e-9)
        {
            let rightward = (place as f64 - ahead).rem_euclid(round);
            for (along, has_flank) in [round - rightward, rightward].into_iter().zip(free) {
                // A square that is split between two zones belongs to the forward one.
                let near_edge = along - 0.5;
                let mut zone_ends = width / 2.0 + 1.0 + if has_flank { width } else { 0.0 };
                let mut bands = 0;
                while near_edge >= zone_ends {
                    zone_ends += width;
                    bands += 1;
                }
                least = least.min(bands);
            }
        }
    }
    least
}

impl World {
    pub fn hand(&self, figure: Figure, attack: &Attack) -> Hand {
        let is_long = self.creature(figure).shape == Some(Shape::Long);
        let is_from_the_arms = attack.origin.map_or(!is_long, |it| it == Wheel::Arms);
        match attack.hand {
            _ if attack.weight >= Some(Weight::TwoHanded) => Hand::Both,
            Some(hand) => hand,
            None if is_from_the_arms => Hand::Right,
            None => Hand::None,
        }
    }

    pub fn attack_bands_off(&self, attacker: Figure, attack: &Attack, target: Figure) -> i32 {
        let hand = self.hand(attacker, attack);
        bands_off(attacker, [hand == Hand::Left, hand == Hand::Right], target)
    }
}
