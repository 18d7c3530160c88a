//! A step that goes up, down or over something: what it takes, and what bars it.

use super::{climb, fly, obstacle};
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Source};
use crate::units::Length;

/// How one step lies to the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub rise: Length,
    /// One end or both is off the floor.
    pub aloft: bool,
    /// The top of the highest low wall that it comes onto, above the feet where it starts.
    pub wall: Option<Length>,
    /// The ceiling leaves no room on top of that wall.
    pub cramped: bool,
}

/// What a step takes beyond walking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    /// In flight.
    pub rising: bool,
    pub diving: bool,
    /// It goes over or onto something that needs no climb.
    pub obstacle: bool,
    /// Up and down together.
    pub climb: Length,
    /// What the climb adds to its cost, in squares.
    pub climb_cost: u32,
    pub fall: Length,
}

/// Why a step is not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bar {
    /// It is more than one step of flight.
    Steep,
    Floor(Length),
    /// A low wall, whose top is this far above the feet.
    Wall(Length),
}

/// A step that is barred still has an effort, by which an illegal path is priced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub effort: Effort,
    pub bar: Option<Bar>,
}

/// Whether the mover can take a rise, or a drop if it is negative, in its stride.
pub(crate) fn is_a_step(rules: &RuleSet, mover: &Combatant, rise: Length) -> bool {
    mover.passes_walls() || rise.abs() <= *rules.movement.highest_step
}

/// A move that `dares` is one whose path was given: it may climb or fall.
pub(crate) fn crossing(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    dares: bool,
    stride: Stride,
) -> Crossing {
    if fly::is_flown(rules, mover, stride.rise, stride.aloft) {
        return fly::crossing(mover, gait, stride);
    }
    let wall = obstacle::in_the_way(mover, stride.wall);
    if let Some(top) = wall.filter(|&top| obstacle::is_tall(mover, top)) {
        return climb::over_a_wall(rules, mover, gait, dares, stride, top);
    }
    let mut crossing = Crossing::default();
    if is_a_step(rules, mover, stride.rise) {
        crossing.effort.obstacle = obstacle::is_a_hop(rules, mover, gait, stride.rise);
    } else {
        crossing = climb::past_a_ledge(rules, mover, gait, dares, stride.rise);
    }
    if let Some(top) = wall {
        crossing.effort.obstacle = true;
        if gait == Gait::Forced {
            crossing.bar = Some(Bar::Wall(top));
        }
    }
    crossing
}

impl Bar {
    pub fn explain(self, rules: &RuleSet, mover: &Combatant, gait: Gait) -> Reason {
        let way_out = self.way_out(mover, gait);
        let step = &rules.movement.highest_step;
        let (cite, fact) = match self {
            Self::Steep => {
                let fact = format!("a step in flight rises or drops {} at most", fly::STEP);
                (rules.cite(Rule::Flight), fact)
            }
            Self::Floor(rise) => {
                let goes = if rise > Length::ZERO {
                    "rises"
                } else {
                    "drops"
                };
                let height = rise.abs();
                let fact = format!("the floor {goes} {height}, more than {}; {way_out}", **step);
                (rules.cite_setting(step), fact)
            }
            Self::Wall(top) => {
                let fact = format!("a wall stands {top} above its feet; {way_out}");
                (rules.cite(Rule::LowObstacles), fact)
            }
        };
        cite.source(Source::Ruling).because(fact)
    }

    fn way_out(self, mover: &Combatant, gait: Gait) -> &'static str {
        if gait == Gait::Forced {
            "no one is pushed over that"
        } else if mover.can_fly() {
            "it must fly higher"
        } else if matches!(self, Self::Floor(rise) if rise < Length::ZERO) {
            "a route needs flight or a climb speed for that; give the path to fall, or jump"
        } else {
            "that takes flight, a climb speed or a given path, and room at the top"
        }
    }
}
