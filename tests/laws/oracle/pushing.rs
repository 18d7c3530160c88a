//! Where a bull rush takes its target.

use std::f64::consts::FRAC_PI_4;

use armspan::{Gait, Square};

use super::geometry::sweep_touches;
use super::{Figure, World};

/// The nearest of eight directions to the line between the nearest squares of two spaces that are apart.
fn straight_back(from: Figure, to: Figure) -> [i32; 2] {
    let offsets = from
        .squares()
        .flat_map(|a| to.squares().map(move |b| [b.x - a.x, b.y - a.y]));
    let [x, y] = offsets
        .min_by_key(|[x, y]| x * x + y * y)
        .unwrap()
        .map(f64::from);
    let angle = (y.atan2(x) / FRAC_PI_4).round() * FRAC_PI_4;
    [angle.cos(), angle.sin()].map(|part| part.round() as i32)
}

impl World {
    /// Each position up to 15 ft back, as far as walls, the map's edge and rises allow. The target is not squeezed.
    pub fn push(&self, attacker: Figure, target: Figure) -> Vec<Square> {
        let (target, [x, y]) = (self.carrier(target), straight_back(attacker, target));
        let back = |steps: i32| {
            let at = Square::new(target.at.x + steps * x, target.at.y + steps * y);
            let way = self
                .ways_to_stand(target.who, target.size, at)
                .into_iter()
                .find(|way| !way.is_squeezed());
            if steps == 0 { Some(target) } else { way }
        };
        let step = |steps: i32| {
            let from = back(steps - 1)?;
            let to = back(steps)?;
            let is_open = self.span([0; 3], [steps * x, steps * y, 0]).0 <= 3
                && !self
                    .barriers
                    .iter()
                    .any(|&wall| sweep_touches(from.at, to.at, to.width, wall))
                && self.effort(from, to, Gait::Forced, true).is_some();
            is_open.then_some(to.at)
        };
        (1..).map_while(step).collect()
    }
}
