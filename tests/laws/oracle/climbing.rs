//! Steps that go up, down or over something, and the heights that a flier may be at.

use armspan::{Gait, Length, Square, Trait};

use super::{Figure, World};

/// What a step takes beyond walking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub rises_in_flight: bool,
    pub dives: bool,
    /// It goes over a low wall, or up a rise too high to straddle.
    pub vaults: bool,
    /// In feet, up and down together.
    pub climb: f64,
    pub fall: f64,
}

impl World {
    pub fn flies(&self, figure: Figure) -> bool {
        self.creature(figure).flies || self.creature(figure).fly_speed.is_some()
    }

    /// The height that it keeps as it moves, if it flies or is flown.
    pub(super) fn altitude(&self, figure: Figure) -> Option<Length> {
        Some(self.carrier(figure))
            .filter(|&it| self.flies(it))
            .map(|it| it.feet)
    }

    /// Whether it is at its altitude, or on a floor that is higher.
    pub fn has_kept_altitude(&self, figure: Figure) -> bool {
        self.altitude(figure)
            .is_none_or(|kept| figure.feet == kept || (figure.feet > kept && !figure.aloft))
    }

    /// Every 5 ft from its own height: from under the deepest pit, to 15 ft above all that it could touch, or that
    /// could touch it.
    pub(super) fn altitudes(&self, mover: Figure) -> Vec<Option<Length>> {
        let Some(start) = self.altitude(mover) else {
            return vec![None];
        };
        let at = |steps: i32| start + Length::feet(5 * steps);
        let is_touched = |feet: Length| {
            let is_reached = |other: Figure| {
                let over = Figure {
                    at: other.at,
                    feet,
                    ..mover.confined_to(other.part.0, mover.width)
                };
                let theirs = self
                    .threatening(other)
                    .filter_map(|it| self.reach(other, &it, over));
                let own = self
                    .threatening(mover)
                    .filter_map(|it| self.reach(over, &it, other));
                let covers = |reach: super::reach::Reach| {
                    reach.flat || self.distance_in_cubes(other, over) <= reach.squares
                };
                feet < other.feet + Length::feet(5 * other.width) || theirs.chain(own).any(covers)
            };
            self.others(mover).any(is_reached)
                || self.ridges.iter().any(|it| feet.as_feet() < it.top)
                || self.squares().any(|square| feet < self.floor(square))
        };
        let deepest = self
            .squares()
            .map(|square| self.floor(square))
            .min()
            .unwrap();
        let lowest = (-1000..=0).rfind(|&steps| at(steps) <= deepest).unwrap();
        let clear = (0..1000).find(|&steps| !is_touched(at(steps))).unwrap();
        (lowest..=clear + 3).map(|steps| Some(at(steps))).collect()
    }

    /// The top of what a step goes over: a low wall higher than any that it is astride, or two high floors at a corner.
    fn crest(&self, from: Figure, to: Figure) -> f64 {
        let dx = to.at.x - from.at.x;
        let dy = to.at.y - from.at.y;
        let moved = |at: Square, dx, dy| Square::new(at.x + dx, at.y + dy);
        let (start, width) = from.part_that_steps_to(to);
        let [astride, met] =
            [start, moved(start, dx, dy)].map(|end| self.highest_hurdle(from, [start, end], width));
        let wall = if met > astride {
            met
        } else {
            f64::NEG_INFINITY
        };
        if dx * dy == 0 || self.has(from, Trait::Incorporeal) {
            return wall;
        }
        let beside = |dx, dy| self.level(from.who, from.size, (moved(start, dx, dy), width));
        let corner = beside(dx, 0).min(beside(0, dy));
        if corner - from.feet.max(to.feet) > Length::feet(5) {
            wall.max(corner.as_feet())
        } else {
            wall
        }
    }

    /// `None` if heights forbid the step. On a path that is `given`, it climbs and falls without a climb speed.
    pub fn effort(&self, from: Figure, to: Figure, gait: Gait, given: bool) -> Option<Effort> {
        let start = from.feet.as_feet();
        let end = to.feet.as_feet();
        let top = self.crest(from, to);
        let rise = end - start;
        let stature = self.stature(from.who, from.size);
        let forced = gait == Gait::Forced;
        let is_a_step = rise.abs() <= 5.0 || self.has(from, Trait::Incorporeal);
        let in_flight = self.flies(from) && (from.aloft || to.aloft || !is_a_step);
        let wall = top - if in_flight { start.min(end) } else { start };
        let is_in_the_way = wall > stature / 8.0;
        let is_tall = wall > stature / 2.0;
        let climbs = self.creature(from).climb_speed.is_some() && !forced;
        let may_climb = (climbs || given) && !forced && !self.flies(from);
        let plain = Effort {
            vaults: is_in_the_way && !is_tall,
            ..Effort::default()
        };
        if is_in_the_way && forced {
            None
        } else if is_tall {
            (may_climb && self.has_headroom(from, top)).then_some(Effort {
                climb: wall + (top - end).abs(),
                ..plain
            })
        } else if in_flight {
            (rise.abs() <= 5.0).then_some(Effort {
                rises_in_flight: rise > 0.0 && !forced,
                dives: rise < 0.0 && !forced,
                ..plain
            })
        } else if is_a_step {
            let hops = rise > stature / 4.0 && !forced && !self.has(from, Trait::Incorporeal);
            Some(Effort {
                vaults: plain.vaults || hops,
                ..plain
            })
        } else if rise > 0.0 || climbs {
            may_climb.then_some(Effort {
                climb: rise.abs(),
                ..plain
            })
        } else {
            (given || forced).then_some(Effort {
                fall: -rise,
                ..plain
            })
        }
    }

    /// What a climb adds to a step, in squares.
    pub(super) fn cost_of_a_climb(&self, mover: Figure, effort: Effort) -> i32 {
        let creature = self.creature(mover);
        let climb = creature.climb_speed.map_or(4.0 * effort.climb, |it| {
            effort.climb * creature.speed.as_feet() / it.as_feet()
        });
        (climb / 5.0).ceil() as i32
    }
}
