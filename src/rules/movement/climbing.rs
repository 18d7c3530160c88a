//! Steps that go up, down or over something: flying, climbing, falling and jumping.

use derive_more::Display;

use super::walk;
use crate::rules::creature::height::Frame;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Source, Why};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct ClimbingSettings {
        /// feet that crossing a low wall adds to a step
        low_wall_cost: Length = Kind::REACH, LowObstacles;
        /// what rising in flight multiplies a step's cost by
        rising_multiplier: i32 = Kind::MULTIPLIER, Flight;
        /// the Fly DC to stay up while moving no more than half its speed
        slow_flight_dc: i32 = Kind::Number(0, 100), Flight;
        /// the Fly DC to hover
        hover_dc: i32 = Kind::Number(0, 100), Flight;
        /// the Fly DC to rise more steeply than 45 degrees
        steep_flight_dc: i32 = Kind::Number(0, 100), Flight;
        /// what a climb's height is multiplied by for its cost, with no climb speed
        climb_multiplier: i32 = Kind::MULTIPLIER, Climbing;
        /// the Climb DC of a cliff or a wall
        climb_dc: i32 = Kind::Number(0, 100), Climbing;
        /// feet of a fall for each d6 of damage
        fall_per_die: Length = Kind::STRIDE, Climbing;
        /// feet of path before a leap that make a running start
        running_start: Length = Kind::REACH, Jumping;
        /// what a leap's DC is multiplied by without one
        standing_jump_multiplier: i32 = Kind::MULTIPLIER, Jumping;
    }
}

/// The most that one step in flight rises or drops.
pub(crate) const FLIGHT_STEP: Length = Length::SQUARE;

/// How one step lies to the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub rise: Length,
    /// One end or both is off the floor.
    pub aloft: bool,
    /// The top of the highest low wall that it comes onto, above the feet where it starts.
    pub wall: Option<Length>,
}

/// What a step takes beyond walking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    /// In flight.
    pub rising: bool,
    pub vaults: bool,
    /// Up and down together.
    pub climb: Length,
    pub fall: Length,
    /// What the wall and the climb add to its cost, in squares.
    pub added: u32,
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

/// Whether the mover can take a rise, or a drop if it is negative, in its stride.
pub(crate) fn is_a_step(rules: &RuleSet, mover: &Combatant, rise: Length) -> bool {
    mover.status.abilities.bodiless || rise.abs() <= *rules.movement.highest_step
}

/// What a step takes, and what bars it. A move that `dares` is one whose path was given: it may climb or fall.
pub(crate) fn effort(
    rules: &RuleSet,
    (mover, frame): (&Combatant, &Frame),
    (gait, dares): (Gait, bool),
    Stride { rise, aloft, wall }: Stride,
) -> (Effort, Option<Bar>) {
    let settings = &rules.climbing;
    let forced = gait == Gait::Forced;
    let steps = is_a_step(rules, mover, rise);
    let flies = mover.can_fly() && (aloft || !steps);
    let climbs = mover.climb_speed.is_some() && !forced;
    let wall = wall.filter(|_| !mover.status.abilities.bodiless);
    let wall = wall
        .map(|top| {
            if flies {
                top - rise.min(Length::ZERO)
            } else {
                top
            }
        })
        .filter(|&it| it > frame.ignores);
    let tall = wall.filter(|&it| it > frame.vaults);
    let mut effort = Effort::default();
    effort.vaults = wall.is_some() && tall.is_none();
    effort.rising = flies && !forced && rise > Length::ZERO;
    match tall {
        _ if flies => {}
        Some(top) => effort.climb = top + (top - rise).abs(),
        None if steps => {}
        None if rise > Length::ZERO || climbs => effort.climb = rise.abs(),
        None => effort.fall = rise.abs(),
    }
    let vault = if effort.vaults {
        settings.low_wall_cost.count_up(Length::SQUARE)
    } else {
        0
    };
    effort.added = (vault + climb_cost(rules, mover, effort.climb).count_up(Length::SQUARE)) as u32;
    let may_climb = !mover.can_fly() && !forced && (climbs || dares);
    let bar = match wall.filter(|_| forced || (tall.is_some() && !may_climb)) {
        _ if flies && rise.abs() > FLIGHT_STEP => Some(Bar::Steep),
        Some(wall) => Some(Bar::Wall(wall)),
        None if (effort.climb > Length::ZERO && !may_climb)
            || (effort.fall > Length::ZERO && !dares) =>
        {
            Some(Bar::Floor(rise))
        }
        None => None,
    };
    (effort, bar)
}

/// In feet of its speed on land, so that the whole move is counted in those.
fn climb_cost(rules: &RuleSet, mover: &Combatant, climb: Length) -> Length {
    const DEAREST: Length = Length::feet(1_000_000);
    match mover.climb_speed {
        Some(speed) if mover.speed > Length::ZERO => {
            let scaled = i128::from(climb.nanometres()) * i128::from(mover.speed.nanometres());
            Length::from_nanometres(scaled / i128::from(speed.nanometres()))
                .map_or(DEAREST, |cost| cost.min(DEAREST))
        }
        Some(_) => climb,
        None => climb * *rules.climbing.climb_multiplier,
    }
}

#[derive(Display)]
enum Fact {
    #[display("the floor {} {}, more than {_1}; {_2}", if *_0 > Length::ZERO { "rises" } else { "drops" }, _0.abs())]
    Floor(Length, Length, &'static str),
    #[display("a wall stands {_0} above its feet; {_1}")]
    Wall(Length, &'static str),
    #[display("a step in flight rises or drops {FLIGHT_STEP} at most")]
    Steep,
    #[display("{} rising, at {_1} times the cost", count(*_0, "step"))]
    Rising(usize, i32),
    #[display("{} crossed, at {_1} more each", count(*_0, "low wall"))]
    Vaults(usize, Length),
    #[display("climbing {height} {how} adds {cost}")]
    Climbs {
        height: Length,
        how: String,
        cost: Length,
    },
    #[display("it falls {_0}{}", if *_1 > 0 { format!(", for {_1}d6 damage") } else { ", which does no damage".to_owned() })]
    Falls(Length, i32),
    #[display("{_0} takes a Fly check, DC {_1}")]
    Fly(&'static str, i32),
    #[display("a leap of {length} {}: Acrobatics DC {dc}", if *running { "with a running start" } else { "with no running start" })]
    Leap {
        length: Length,
        running: bool,
        dc: i32,
    },
}

pub(crate) fn explain_bar(rules: &RuleSet, mover: &Combatant, gait: Gait, bar: Bar) -> Reason {
    let step = &rules.movement.highest_step;
    let way_out = match gait {
        Gait::Forced => "no one is pushed over that",
        _ if mover.can_fly() => "it must fly higher",
        _ if matches!(bar, Bar::Floor(rise) if rise < Length::ZERO) => {
            "a route needs flight or a climb speed for that; give the path to fall, or jump"
        }
        _ => "that takes flight, a climb speed or a given path, and room at the top",
    };
    match bar {
        Bar::Steep => rules
            .cite(Rule::Flight)
            .source(Source::Ruling)
            .because(Fact::Steep),
        Bar::Floor(rise) => rules
            .cite_setting(step)
            .source(Source::Ruling)
            .because(Fact::Floor(rise, **step, way_out)),
        Bar::Wall(top) => rules
            .cite(Rule::LowObstacles)
            .source(Source::Ruling)
            .because(Fact::Wall(top, way_out)),
    }
}

/// The d6 that a fall deals.
pub(crate) fn falling_dice(rules: &RuleSet, effort: &Effort) -> i32 {
    effort.fall.count(*rules.climbing.fall_per_die)
}

/// The DC of a step's climb, unless the mover has a climb speed and so need not roll.
pub(crate) fn climb_dc(rules: &RuleSet, mover: &Combatant, effort: &Effort) -> Option<i32> {
    (effort.climb > Length::ZERO && mover.climb_speed.is_none()).then_some(*rules.climbing.climb_dc)
}

/// The working of what a move's steps take.
pub(crate) fn explain(rules: &RuleSet, mover: &Combatant, efforts: &[Effort], why: &mut Why) {
    let ClimbingSettings {
        low_wall_cost,
        rising_multiplier,
        climb_multiplier,
        climb_dc,
        fall_per_die,
        ..
    } = &rules.climbing;
    let how_many = |test: fn(&Effort) -> bool| {
        Some(efforts.iter().filter(|it| test(it)).count()).filter(|&it| it > 0)
    };
    if let Some(steps) = how_many(|it| it.rising) {
        why.note(
            rules.cite_setting(rising_multiplier),
            Fact::Rising(steps, **rising_multiplier),
        );
    }
    if let Some(walls) = how_many(|it| it.vaults) {
        why.note(
            rules.cite_setting(low_wall_cost),
            Fact::Vaults(walls, **low_wall_cost),
        );
    }
    for effort in efforts {
        let height = effort.climb;
        let cost = Length::squares(climb_cost(rules, mover, effort.climb).count_up(Length::SQUARE));
        match mover.climb_speed.filter(|_| height > Length::ZERO) {
            Some(speed) => {
                let how = format!("at its climb speed of {speed}");
                why.note(
                    rules.cite(Rule::Climbing),
                    Fact::Climbs { height, how, cost },
                );
            }
            None if height > Length::ZERO => {
                let how = format!("with a Climb check, DC {},", **climb_dc);
                why.note(
                    rules.cite_setting(climb_multiplier).by(climb_dc),
                    Fact::Climbs { height, how, cost },
                );
            }
            None if effort.fall > Length::ZERO => {
                why.note(
                    rules.cite_setting(fall_per_die),
                    Fact::Falls(effort.fall, falling_dice(rules, effort)),
                );
            }
            None => {}
        }
    }
}

/// The Fly checks of a move. `stays_up` says that it ends in the air, and `steep` that a step went straight up.
pub(crate) fn explain_flight(
    rules: &RuleSet,
    flier: &Combatant,
    cost: Length,
    [stays_up, steep]: [bool; 2],
    why: &mut Why,
) {
    let ClimbingSettings {
        slow_flight_dc,
        hover_dc,
        steep_flight_dc,
        ..
    } = &rules.climbing;
    let hovers = cost == Length::ZERO;
    let is_slow = cost * 2 <= walk::speed(flier);
    for (applies, what, dc) in [
        (stays_up && hovers, "hovering", hover_dc),
        (
            stays_up && is_slow && !hovers,
            "staying up on no more than half its speed",
            slow_flight_dc,
        ),
        (
            steep,
            "rising more steeply than 45 degrees",
            steep_flight_dc,
        ),
    ] {
        why.extend(applies.then(|| rules.cite_setting(dc).because(Fact::Fly(what, **dc))));
    }
}

/// The DC of a leap over `length`, with so much path before it.
pub(crate) fn leap_dc(rules: &RuleSet, length: Length, run_up: Length, why: &mut Why) -> i32 {
    let ClimbingSettings {
        running_start,
        standing_jump_multiplier: times,
        ..
    } = &rules.climbing;
    let running = run_up >= **running_start;
    let dc = length.count_up(Length::feet(1)) * if running { 1 } else { **times };
    let is_house = (run_up
        >= *rules
            .without_house()
            .unwrap_or(rules)
            .climbing
            .running_start)
        != running;
    why.note(
        rules
            .cite(Rule::Jumping)
            .house_if(is_house || (times.house && !running)),
        Fact::Leap {
            length,
            running,
            dc,
        },
    );
    dc
}
