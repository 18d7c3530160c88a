//! Flight.

use super::effort::{self, Bar, Crossing, Effort, Stride};
use super::obstacle;
use super::skill::Skill;
use super::walk::Step;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, RuleSet, Setting, Why};
use crate::units::Length;
use crate::units::keyword::Keyword;
use crate::units::words::count;

settings! {
    struct FlightSettings {
        /// what rising in flight multiplies a step's cost by
        rising_multiplier: i32 = Kind::MULTIPLIER, Flight;
        /// the skill that flies
        fly_skill: Skill = Kind::Choice(Skill::WORDS), Flight;
        /// the DC to stay up while moving no more than half its speed
        slow_flight_dc: i32 = Kind::Number(0, 100), Flight;
        /// exactly half its speed keeps a flier up with no check
        half_speed_stays_up: bool = Kind::Switch, Flight;
        /// the DC to hover
        hover_dc: i32 = Kind::Number(0, 100), Flight;
        /// the DC to rise more steeply than 45 degrees
        steep_flight_dc: i32 = Kind::Number(0, 100), Flight;
    }
}

/// The most that one step in flight rises or drops.
pub(crate) const STEP: Length = Length::SQUARE;

/// Whether the mover flies a change of height. `aloft` says that one end or both is off the floor.
pub(crate) fn is_flown(rules: &RuleSet, mover: &Combatant, rise: Length, aloft: bool) -> bool {
    mover.can_fly() && (aloft || !effort::is_a_step(rules, mover, rise))
}

/// A step in flight. A wall counts from the lower end of it.
pub(super) fn crossing(mover: &Combatant, gait: Gait, stride: Stride) -> Crossing {
    let drop = stride.rise.min(Length::ZERO);
    let wall = obstacle::in_the_way(mover, stride.wall.map(|top| top - drop));
    let is_tall = wall.is_some_and(|top| obstacle::is_tall(mover, top));
    let effort = Effort {
        rising: gait != Gait::Forced && stride.rise > Length::ZERO,
        obstacle: wall.is_some() && !is_tall,
        ..Effort::default()
    };
    let bar = if stride.rise.abs() > STEP {
        Some(Bar::Steep)
    } else if is_tall || gait == Gait::Forced {
        wall.map(Bar::Wall)
    } else {
        None
    };
    Crossing { effort, bar }
}

/// The squares that so many rising steps add to a way.
#[inline]
pub(crate) fn surcharge(rules: &RuleSet, rising_steps: u32) -> u32 {
    rising_steps * (*rules.flight.rising_multiplier as u32 - 1)
}

pub(crate) fn explain_rising(rules: &RuleSet, steps: &[Step], why: &mut Why) {
    let rising = steps.iter().filter(|step| step.effort.rising).count();
    if rising > 0 {
        let times = &rules.flight.rising_multiplier;
        let steps = count(rising, "step");
        let fact = format!("{steps} rising, at {} times the cost", **times);
        why.note(rules.cite_setting(times), fact);
    }
}

/// A flier's whole move.
pub(crate) struct Flight {
    pub cost: Length,
    pub speed: Length,
    pub ends_aloft: bool,
    pub rises_straight_up: bool,
}

/// The checks that it calls for.
pub(crate) fn explain_checks(rules: &RuleSet, flight: &Flight, why: &mut Why) {
    let settings = &rules.flight;
    let mut check = |what: &str, dc: &Setting<i32>| {
        let fact = format!("{what} takes {}, DC {}", settings.fly_skill.check(), **dc);
        why.note(rules.cite_setting(dc).by(&settings.fly_skill), fact);
    };
    let twice = flight.cost * 2;
    if flight.ends_aloft {
        if flight.cost == Length::ZERO {
            check("hovering", &settings.hover_dc);
        } else if *settings.half_speed_stays_up && twice < flight.speed {
            check(
                "staying up on less than half its speed",
                &settings.slow_flight_dc,
            );
        } else if !*settings.half_speed_stays_up && twice <= flight.speed {
            check(
                "staying up on no more than half its speed",
                &settings.slow_flight_dc,
            );
        }
    }
    if flight.rises_straight_up {
        check(
            "rising more steeply than 45 degrees",
            &settings.steep_flight_dc,
        );
    }
}
