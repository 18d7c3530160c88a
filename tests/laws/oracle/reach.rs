//! How far an attack goes, in feet and in squares.

use armspan::{Attack, Condition, Grip, Rules, Shape, Size, Wheel};

use super::{Figure, World};

/// What a melee attack covers against one target.
#[derive(Clone, Copy)]
pub struct Reach {
    pub squares: i32,
    pub dead_zone: Option<i32>,
    /// Levels have paid for height.
    pub flat: bool,
}

fn level_of(wheel: Wheel) -> f64 {
    [3.0, 2.0, 2.0, 1.0, 1.0, 0.0][wheel as usize]
}

/// 1 for Medium, doubling with each size.
pub(super) fn scale(size: Size) -> f64 {
    2_f64.powi(size as i32 - Size::Medium as i32)
}

fn to_half_foot(feet: f64) -> f64 {
    (feet * 2.0).floor() / 2.0
}

impl World {
    /// In squares, and the longest of the three offsets.
    pub(super) fn span(&self, a: [i32; 3], b: [i32; 3]) -> (i32, i32) {
        let x = (a[0] - b[0]).abs();
        let y = (a[1] - b[1]).abs();
        let z = (a[2] - b[2]).abs();
        let longest = x.max(y).max(z);
        let middle = x + y + z - longest - x.min(y).min(z);
        (
            longest + if self.alternating { middle / 2 } else { 0 },
            longest,
        )
    }

    /// In squares, between the nearest cubes.
    pub fn distance(&self, a: Figure, b: Figure) -> i32 {
        self.nearest(a, b, self.setup.rules == Rules::Wheel)
    }

    pub(super) fn distance_in_cubes(&self, a: Figure, b: Figure) -> i32 {
        self.nearest(a, b, false)
    }

    fn nearest(&self, a: Figure, b: Figure, flat: bool) -> i32 {
        a.cubes(flat)
            .flat_map(|from| b.cubes(flat).map(move |to| self.span(from, to).0))
            .min()
            .unwrap()
    }

    /// Whether the attack can strike the cube `to`, walls aside.
    pub(super) fn covers(&self, attacker: Figure, reach: Reach, to: [i32; 3]) -> bool {
        let within = |squares: i32| {
            let mut spans = attacker.cubes(reach.flat).map(|from| self.span(from, to));
            spans.any(|(distance, longest)| distance <= squares || (squares == 2 && longest == 2))
        };
        within(reach.squares)
            && (!reach.dead_zone.is_some_and(within)
                || (within(0) && self.setup.rules != Rules::Pf1))
    }

    /// `None` if it falls short even in the attacker's own square.
    pub fn reach(&self, attacker: Figure, attack: &Attack, target: Figure) -> Option<Reach> {
        self.reach_for(attacker, attack, target, |_| true)
    }

    /// The same, for the wheels that nothing hides.
    pub fn reach_in_sight(
        &self,
        attacker: Figure,
        attack: &Attack,
        target: Figure,
    ) -> Option<Reach> {
        self.reach_for(attacker, attack, target, |wheel| {
            !self.is_hidden(attacker, attack, target, wheel)
        })
    }

    /// On every square where the attack reaches it.
    pub fn is_hidden(
        &self,
        attacker: Figure,
        attack: &Attack,
        target: Figure,
        wheel: Wheel,
    ) -> bool {
        let reach = self.reach_for(attacker, attack, target, |it| it == wheel);
        self.view(attacker, target)
            .hides(wheel, &self.covered(attacker, reach, target))
    }

    /// How far the middle of a wheel is above its feet.
    pub(super) fn middle_of(&self, figure: Figure, wheel: Wheel) -> f64 {
        (if self.is(figure, Condition::Prone) {
            0.5
        } else {
            level_of(wheel) + 0.5
        }) * 1.5
            * scale(figure.size)
    }

    fn reach_for(
        &self,
        attacker: Figure,
        attack: &Attack,
        target: Figure,
        shows: impl Fn(Wheel) -> bool,
    ) -> Option<Reach> {
        let creature = self.creature(attacker);
        let bonus: f64 = creature
            .effects
            .iter()
            .map(|effect| effect.reach.as_feet())
            .sum();
        if creature.swarm {
            return Some(Reach {
                squares: 0,
                dead_zone: None,
                flat: false,
            });
        } else if self.setup.rules != Rules::Wheel {
            return Some(self.chart_reach(attacker, attack, bonus as i32 / 5));
        }
        let height = creature
            .height
            .map_or(6.0, |height| height.as_feet() / scale(creature.size))
            * scale(attacker.size);
        let growth = if self.is_2d10() {
            scale(attacker.size) / scale(creature.size)
        } else {
            1.0
        };
        let full =
            to_half_foot(to_half_foot(height / 2.0) + attack.length.as_feet() * growth + bonus);
        let flat = !self.creature(target).swarm;
        let penalties = Wheel::ALL
            .iter()
            .filter(|&&it| shows(it))
            .map(|&it| self.penalty(attacker, attack, target, it));
        let left = to_half_foot(
            full - if flat {
                penalties.reduce(f64::min)?
            } else {
                0.0
            },
        );
        (left >= 0.0).then_some(Reach {
            squares: ((left + 2.5) / 5.0) as i32,
            dead_zone: None,
            flat,
        })
    }

    fn chart_reach(&self, attacker: Figure, attack: &Attack, bonus: i32) -> Reach {
        let long = self.creature(attacker).shape == Some(Shape::Long);
        let natural = if long {
            [0, 0, 0, 1, 1, 1, 2, 3, 4]
        } else {
            [0, 0, 0, 1, 1, 2, 3, 4, 6]
        }[attacker.size as usize];
        let extended = attack.reach_weapon && attack.grip == Grip::Long;
        let squares = if attacker.size >= Size::Small {
            natural * (1 + i32::from(extended)) + bonus
        } else if self.setup.rules == Rules::Pf1 {
            bonus
        } else {
            let past_small =
                attacker.size as i32 + i32::from(extended) + bonus - Size::Small as i32;
            if past_small < 0 {
                0
            } else {
                1 + past_small / 2
            }
        };
        Reach {
            squares: squares.max(0),
            dead_zone: (extended && natural > 0).then_some(natural),
            flat: false,
        }
    }

    /// How far its feet are above its mount's: under `wheel`, one of the mount's levels.
    pub fn saddle(&self, figure: Figure) -> f64 {
        if self.rides(figure) && self.setup.rules == Rules::Wheel {
            1.5 * scale(self.carrier(figure).size)
        } else {
            0.0
        }
    }

    /// The feet of reach lost to levels.
    pub fn penalty(&self, attacker: Figure, attack: &Attack, target: Figure, wheel: Wheel) -> f64 {
        let level = |figure, wheel| {
            if self.is(figure, Condition::Prone) {
                0.0
            } else {
                level_of(wheel)
            }
        };
        let usual = if self.creature(attacker).shape == Some(Shape::Long) {
            Wheel::Belly
        } else {
            Wheel::Arms
        };
        let own = 1.5 * scale(attacker.size);
        let theirs = 1.5 * scale(target.size);
        let above =
            (attacker.feet - target.feet).as_feet() + self.saddle(attacker) - self.saddle(target);
        let middle = above + (level(attacker, attack.origin.unwrap_or(usual)) + 0.5) * own;
        let origin = (middle / own).floor();
        let bottom = level(target, wheel) * theirs;
        let held = (bottom / own).floor() as i32..((bottom + theirs) / own).ceil() as i32;
        let beyond = held.map(|level| ((level - origin as i32).abs() - 1).max(0));
        let nearest = beyond.clone().min().unwrap();
        let counted = if nearest > 0 && target.size > attacker.size {
            beyond.max().unwrap()
        } else {
            nearest
        };
        f64::from(counted) * scale(attacker.size)
    }
}
