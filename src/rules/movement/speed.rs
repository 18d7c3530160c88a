//! How far one move takes a creature, and how many moves a distance is.

use std::collections::BTreeMap;

use super::{action_points, gait};
use crate::rules::ground::water::Stratum;
use crate::rules::settings::settings;
use crate::rules::sight;
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Source, Why};
use crate::units::Length;
use crate::units::words::list;

settings! {
    struct SpeedSettings {
        /// what a prone creature's speed is divided by for one move of crawling
        crawl_divisor: i32 = Kind::Number(1, 100), Movement;
        /// what a holder's speed is divided by when it takes its captive along
        holding_divisor: i32 = Kind::Number(1, 100), Maneuvers;
    }
}

/// How far a move goes.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    pub steps: usize,
    pub cost: Length,
    pub speed: Length,
}

/// Its speed for a walk, as it stands.
pub(crate) fn now(rules: &RuleSet, mover: &Combatant) -> Length {
    of_a_move(rules, mover, Gait::Walk, false)
}

/// Whether a move that its speed limits is better flown. That needs no rise.
pub(crate) fn flies_faster(mover: &Combatant) -> bool {
    mover.can_fly() && mover.fly_speed > Some(mover.speed)
}

/// How many times its speed a move may go that takes a whole round, and goes so many `times` as a rule.
pub(crate) fn multiple(mover: &Combatant, times: i32) -> i32 {
    if mover.status.one_action.is_some() {
        1
    } else {
        times
    }
}

/// Whether a 5-ft step leaves more of its turn than a walk of one square does.
pub(crate) fn step_saves_time(rules: &RuleSet, mover: &Combatant) -> bool {
    rules.points.step_points.present || mover.status.one_action.is_some()
}

/// Its speed for one move. One that starts in flight, or `takes_off`, is flown.
pub(crate) fn of_a_move(rules: &RuleSet, mover: &Combatant, gait: Gait, takes_off: bool) -> Length {
    let is_flown = mover.is_in_flight() || (takes_off && mover.can_fly());
    let own = match mover.stratum {
        _ if is_flown => mover.fly_speed,
        Stratum::Afloat | Stratum::Submerged => mover.swim_speed,
        Stratum::Burrowed => mover.burrow_speed,
        Stratum::Open => None,
    };
    slowed(rules, mover, gait, own.unwrap_or(mover.speed))
}

/// The one speed at which a move would take as long as its legs do together. `legs` has the cost at each speed.
pub(crate) fn over(legs: &BTreeMap<Length, Length>) -> Length {
    /// Of a move: so small that rounding each leg down cannot cross a whole one.
    const PARTS: i128 = 1 << 48;
    let mut total = 0;
    let mut moves = 0;
    for (speed, cost) in legs {
        if *speed == Length::ZERO {
            return Length::ZERO;
        }
        total += i128::from(cost.nanometres());
        moves += i128::from(cost.nanometres()) * PARTS / i128::from(speed.nanometres());
    }
    let whole_moves_fit = |speed: i128| (total + speed - 1) / speed <= (moves + PARTS - 1) / PARTS;
    let speed = total * PARTS / moves.max(1);
    Length::from_nanometres(speed + i128::from(!whole_moves_fit(speed.max(1)))).unwrap_or_default()
}

/// What its conditions and the kind of move leave of a speed.
pub(crate) fn slowed(rules: &RuleSet, mover: &Combatant, gait: Gait, mut speed: Length) -> Length {
    if mover.status.half_speed.is_some() {
        speed = divided(speed, 2);
    }
    if gait::is_guarded(rules, gait) {
        speed = divided(speed, 2);
    }
    if crawls(rules, mover, gait) && speed > Length::ZERO {
        speed = divided(speed, *rules.speed.crawl_divisor).max(Length::SQUARE);
    }
    speed
}

/// Down to whole squares.
pub(super) fn divided(speed: Length, divisor: i32) -> Length {
    Length::squares(speed.count(Length::SQUARE) / divisor)
}

fn crawls(rules: &RuleSet, mover: &Combatant, gait: Gait) -> bool {
    rules.speed.crawl_divisor.present
        && mover.status.lying.is_some()
        && !matches!(gait, Gait::Forced | Gait::Tumble)
}

/// How many moves at this speed a distance takes.
pub(crate) fn moves(speed: Length, cost: Length) -> Option<i32> {
    (speed > Length::ZERO).then(|| cost.count_up(speed))
}

/// How many rounds go by before an attack that follows so many moves, which take so many action points. A round has
/// two moves, or one and the attack.
pub(crate) fn rounds_before_attack(
    rules: &RuleSet,
    attacker: &Combatant,
    moves: i32,
    points: Option<i32>,
) -> i32 {
    if attacker.status.one_action.is_some() && attacker.mount.is_none() {
        return moves;
    }
    let has_points_left = points.is_none_or(|spent| action_points::leaves_an_attack(rules, spent));
    (moves / 2).max(i32::from(!has_points_left))
}

/// What the game master should know of the mover's state, on a move that costs so much at this speed.
pub(crate) fn explain(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    cost: Length,
    speed: Length,
    why: &mut Why,
) {
    if cost == Length::ZERO || gait == Gait::Forced {
        return;
    }
    let status = &mover.status;

    if crawls(rules, mover, gait) {
        let fact = format!("it is prone, and crawls {speed} in a move");
        why.note(rules.cite_setting(&rules.speed.crawl_divisor), fact);
    } else if status.lying.is_some() && gait != Gait::Tumble {
        let fact = "it is prone: it can crawl 5 ft, or stand up first, which is a move of its own and provokes";
        why.note(
            rules.cite(Rule::Conditions).source(Source::Pathfinder),
            fact,
        );
    }
    why.extend(explain_contest(rules, mover, gait));
    if let Some(condition) = status.half_speed {
        let result = format!("moves at half speed: {speed}");
        why.extend([condition.explain(rules, &result)]);
    }
    if let Some(condition) = status.sightless
        && !status.abilities.fights_blind
        && !sight::needs_no_eyes_to_move(rules, mover)
        && cost * 2 > speed
    {
        let fact = "it cannot see, so more than half its speed takes an Acrobatics check";
        why.note(condition.cite(rules), fact);
    }
    let elevation = mover.elevation;
    if elevation > Length::ZERO && !mover.can_fly() && !status.abilities.bodiless {
        let fact =
            format!("it is {elevation} above the floor and cannot fly; a move keeps its elevation");
        why.note(rules.cite(Rule::Height).source(Source::Ruling), fact);
    }
}

/// Why a move of its own takes a contest first, if it does.
pub(crate) fn explain_contest(rules: &RuleSet, mover: &Combatant, gait: Gait) -> Option<Reason> {
    let condition = mover
        .status
        .contests_moving
        .filter(|_| gait != Gait::Forced)?;
    Some(condition.explain(rules, "must win a contest to move"))
}

/// The working of a move that is made at more than one speed.
pub(crate) fn explain_legs(rules: &RuleSet, legs: &BTreeMap<Length, Length>) -> Option<Reason> {
    let shares = legs
        .iter()
        .map(|(speed, cost)| format!("{cost} at a speed of {speed}"));
    let fact = format!("{} each take their share of a move", list(shares));
    (legs.len() > 1).then(|| rules.cite(Rule::Water).source(Source::Ruling).because(fact))
}
