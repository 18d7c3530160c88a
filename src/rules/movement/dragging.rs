//! A holder that moves, and takes the one that it holds along.

use super::{effort, speed};
use crate::rules::{Combatant, Condition, Gait, Reason, RuleSet};
use crate::units::Length;

/// The mover as it is for a move that takes its captive along: free of the grapple, and slowed. `None` unless
/// it walks, holds someone, and is not itself held.
pub(crate) fn as_holder(rules: &RuleSet, mover: &Combatant, gait: Gait) -> Option<Combatant> {
    if gait != Gait::Walk || mover.holds.is_none() || mover.is_held || mover.mount.is_some() {
        return None;
    }
    let divisor = *rules.speed.holding_divisor;
    let mut holder = mover.with_status(mover.status.without(rules, Condition::Grappled));
    holder.speed = speed::divided(mover.speed, divisor);
    holder.fly_speed = mover.fly_speed.map(|speed| speed::divided(speed, divisor));
    holder.climb_speed = mover.climb_speed.map(|speed| speed / divisor);
    holder.swim_speed = mover.swim_speed.map(|speed| speed::divided(speed, divisor));
    holder.burrow_speed = mover
        .burrow_speed
        .map(|speed| speed::divided(speed, divisor));
    Some(holder)
}

/// Whether the captive keeps up with a step in which it rises so much more than its holder.
pub(crate) fn keeps_up(rules: &RuleSet, captive: &Combatant, more: Length) -> bool {
    effort::is_a_step(rules, captive, more)
}

pub(crate) fn explain(rules: &RuleSet, captive: &Combatant, speed: Length) -> Reason {
    let name = captive.name();
    let divisor = &rules.speed.holding_divisor;
    rules.cite_setting(divisor).because(format!(
        "if it keeps its hold it moves {speed}, 1/{} of its speed; {name} comes along, and provokes nothing",
        **divisor
    ))
}
