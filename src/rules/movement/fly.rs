//! Flight.

use super::effort::{self, Bar, Crossing, Effort, Stride};
use super::obstacle;
use super::skill::Skill;
use super::walk::Step;
use crate::grid::Diagonals;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, RuleSet, Setting, Why};
use crate::units::keyword::Keyword;
use crate::units::words::count;
use crate::units::{Length, Size};

settings! {
    struct FlightSettings {
        /// what rising in flight multiplies a step's cost by
        rising_multiplier: i32 = Kind::MULTIPLIER, Flight;
        /// feet that a turn of up to 90 degrees adds in flight
        turn_cost: Length = Kind::REACH, Flight;
        /// feet that a sharper turn adds
        sharp_turn_cost: Length = Kind::REACH, Flight;
        /// the DC of a turn past 45 degrees in flight, or 0 for no check
        turn_dc: i32 = Kind::Number(0, 100), Flight;
        /// the DC of a turn past 90 degrees, or 0 for no check
        sharp_turn_dc: i32 = Kind::Number(0, 100), Flight;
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

/// What a step in flight takes that goes over nothing.
#[inline]
pub(crate) fn in_clear_air(gait: Gait, rise: Length) -> Effort {
    Effort {
        rising: gait != Gait::Forced && rise > Length::ZERO,
        diving: gait != Gait::Forced && rise < Length::ZERO,
        ..Effort::default()
    }
}

/// A step in flight. A wall counts from the lower end of it.
pub(super) fn crossing(mover: &Combatant, gait: Gait, stride: Stride) -> Crossing {
    let drop = stride.rise.min(Length::ZERO);
    let wall = obstacle::in_the_way(mover, stride.wall.map(|top| top - drop));
    let is_tall = wall.is_some_and(|top| obstacle::is_tall(mover, top));
    let effort = Effort {
        obstacle: wall.is_some() && !is_tall,
        ..in_clear_air(gait, stride.rise)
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

/// A step that goes down and sideways at once is a diagonal too.
#[inline]
pub(crate) fn is_diagonal((dx, dy): (i32, i32), effort: &Effort) -> bool {
    dx * dy != 0 || (effort.diving && (dx, dy) != (0, 0))
}

/// How far a flier turns in plan, between one step and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turn {
    #[default]
    None,
    /// Of 45 degrees.
    Slight,
    Square,
    /// Past 90 degrees.
    Sharp,
}

/// The way in plan that a flier last went. It has none at the start of a move, or on the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading(i8, i8);

impl Heading {
    pub const NONE: Self = Self(0, 0);
    pub const COUNT: usize = 9;

    /// In the order of [`Self::index`].
    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as i8 / 3 - 1, index as i8 % 3 - 1))
    }

    #[inline]
    pub fn index(self) -> usize {
        (3 * self.0 + self.1 + 4) as usize
    }

    /// Of a step.
    #[inline]
    pub fn of((dx, dy): (i32, i32)) -> Self {
        Self(dx as i8, dy as i8)
    }

    #[inline]
    pub fn way(self) -> (i32, i32) {
        (self.0.into(), self.1.into())
    }

    /// A step straight up or down keeps it.
    #[inline]
    pub fn after(self, way: (i32, i32), is_in_flight: bool) -> Self {
        match way {
            _ if !is_in_flight => Self::NONE,
            (0, 0) => self,
            _ => Self::of(way),
        }
    }

    #[inline]
    pub fn turn_to(self, next: Self) -> Turn {
        if self == next || self == Self::NONE || next == Self::NONE {
            return Turn::None;
        }
        match self.0 * next.0 + self.1 * next.1 {
            1.. => Turn::Slight,
            0 => Turn::Square,
            _ => Turn::Sharp,
        }
    }
}

impl Turn {
    /// In squares.
    #[inline]
    pub fn cost(self, rules: &RuleSet) -> u32 {
        let feet = match self {
            Self::None => return 0,
            Self::Slight | Self::Square => *rules.flight.turn_cost,
            Self::Sharp => *rules.flight.sharp_turn_cost,
        };
        feet.count_up(Length::SQUARE) as u32
    }
}

/// The least that any turn costs, in squares.
pub(crate) fn least_turn(rules: &RuleSet) -> u32 {
    Turn::Slight.cost(rules).min(Turn::Sharp.cost(rules))
}

/// Whether a flier's turns can bear on an answer, with house rules or without.
pub(crate) fn minds_turns(rules: &RuleSet) -> bool {
    let settings = &rules.flight;
    let costs = [&settings.turn_cost, &settings.sharp_turn_cost];
    let checks = [&settings.turn_dc, &settings.sharp_turn_dc];
    costs
        .iter()
        .any(|cost| ***cost > Length::ZERO || cost.house)
        || checks.iter().any(|dc| ***dc > 0)
}

pub(crate) fn explain_turns(rules: &RuleSet, steps: &[Step], why: &mut Why) {
    let settings = &rules.flight;
    let how_many = |turn: Turn| steps.iter().filter(|step| step.turn == turn).count();
    let square = how_many(Turn::Square);
    let sharp = how_many(Turn::Sharp);
    let costs = [
        (
            how_many(Turn::Slight) + square,
            "of up to 90 degrees",
            &settings.turn_cost,
        ),
        (sharp, "past 90 degrees", &settings.sharp_turn_cost),
    ];
    for (turns, how_far, cost) in costs {
        if turns > 0 && **cost > Length::ZERO {
            let fact = format!(
                "{} {how_far} in flight, at {} more each",
                count(turns, "turn"),
                **cost
            );
            why.note(rules.cite_setting(cost), fact);
        }
    }
    for (turns, degrees, dc) in [
        (square, 45, &settings.turn_dc),
        (sharp, 90, &settings.sharp_turn_dc),
    ] {
        if turns > 0 && **dc > 0 {
            let check = settings.fly_skill.check();
            let fact = format!(
                "turning more than {degrees} degrees takes {check}, DC {}",
                **dc
            );
            why.note(rules.cite_setting(dc).by(&settings.fly_skill), fact);
        }
    }
}

/// The squares that so many rising steps add to a way.
#[inline]
pub(crate) fn surcharge(rules: &RuleSet, rising_steps: u32) -> u32 {
    rising_steps * (*rules.flight.rising_multiplier as u32 - 1)
}

/// In half squares: the least that a way could cost which rises so many steps, and goes so far along each axis.
#[inline]
pub(crate) fn least_to_rise(rules: &RuleSet, up: u32, (dx, dy): (i32, i32)) -> u32 {
    let rising = 2 * (up + surcharge(rules, up));
    if *rules.distance.diagonals == Diagonals::Equal || rising < 4 * up {
        return rising;
    }
    // Each rising step takes it one square along an axis for nothing, and a level diagonal two for three halves.
    let beyond = (dx.unsigned_abs() + dy.unsigned_abs()).saturating_sub(up);
    rising + (3 * beyond).div_ceil(2)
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

/// Whether a move of its own that costs so much, and ends `aloft`, takes a check to hover.
pub(crate) fn must_check_to_hover(
    flier: &Combatant,
    gait: Gait,
    cost: Length,
    aloft: bool,
) -> bool {
    let hovers = flier.can_fly() && aloft && cost == Length::ZERO && gait != Gait::Forced;
    hovers && !flier.status.abilities.hovers
}

/// A flier's whole move.
pub(crate) struct Flight {
    pub size: Size,
    pub cost: Length,
    pub speed: Length,
    pub ends_aloft: bool,
    /// As [`must_check_to_hover`] has it.
    pub hovers: bool,
    pub rises_straight_up: bool,
}

/// The checks that it calls for.
pub(crate) fn explain_checks(rules: &RuleSet, flight: &Flight, why: &mut Why) {
    let settings = &rules.flight;
    let mut check = |what: &str, dc: &Setting<i32>| {
        let mut fact = format!("{what} takes {}, DC {}", settings.fly_skill.check(), **dc);
        let by_size = *rules.size(flight.size).fly;
        if by_size != 0 {
            fact = format!("{fact}, at {by_size:+} for its size");
        }
        why.note(rules.cite_setting(dc).by(&settings.fly_skill), fact);
    };
    let twice = flight.cost * 2;
    if flight.hovers {
        check("hovering", &settings.hover_dc);
    }
    if flight.ends_aloft && flight.cost > Length::ZERO {
        if *settings.half_speed_stays_up && twice < flight.speed {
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
    if flight.ends_aloft && twice == flight.speed && *settings.half_speed_stays_up {
        let cite = rules.cite_setting(&settings.half_speed_stays_up);
        why.note(cite, "half its speed keeps it up with no check");
    }
}
