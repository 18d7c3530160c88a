//! How narrow a gap a creature can use.

use crate::rules::creature::height::Frame;
use crate::rules::creature::traits::Abilities;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, RuleSet};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct SqueezingSettings {
        /// what a creature's width is divided by for the narrowest gap that it can squeeze through
        squeezing_divisor: i32 = Kind::MULTIPLIER, Squeezing;
        /// a creature may squeeze past a foe as it does past rock
        squeezing_past_foes: bool = Kind::Switch, Squeezing;
    }
}

/// The narrowest gap that a creature of this width can squeeze through, in squares, rounded up.
pub(crate) fn narrowest(rules: &RuleSet, width: i32, abilities: Abilities) -> i32 {
    (width - 1) / (*rules.squeezing.squeezing_divisor).max(abilities.squeezing_divisor.into()) + 1
}

/// The narrowest gap that is no squeeze for it.
pub(crate) fn unhindered(width: i32, abilities: Abilities) -> i32 {
    (width - 1) / i32::from(abilities.gap_divisor).max(1) + 1
}

/// Whether a ceiling that leaves this much `room` above its feet squeezes it.
#[inline]
pub(crate) fn is_stooped(frame: &Frame, room: Length) -> bool {
    room < frame.headroom
}

/// Whether it fits in that room, if only by squeezing.
#[inline]
pub(crate) fn fits_under(frame: &Frame, room: Length) -> bool {
    room >= frame.least_headroom
}

/// Whether a move of this kind may go past a foe in a part of the mover's footprint. It never ends so.
pub(crate) fn passes_foes(rules: &RuleSet, mover: &Combatant, gait: Gait) -> bool {
    *rules.squeezing.squeezing_past_foes
        && mover.narrowest < mover.width
        && !matches!(gait, Gait::Step | Gait::Forced)
}

/// For a move of which so many steps squeeze past a foe.
pub(crate) fn explain_passing(rules: &RuleSet, steps: usize) -> Option<Reason> {
    let cite = rules.cite_setting(&rules.squeezing.squeezing_past_foes);
    let fact = format!("it squeezes past a foe for {}", count(steps, "step"));
    (steps > 0).then(|| cite.because(fact))
}
