//! How narrow a gap a creature can use.

use crate::rules::RuleSet;
use crate::rules::settings::settings;

settings! {
    struct SqueezingSettings {
        /// what a creature's width is divided by for the narrowest gap that it can squeeze through
        squeezing_divisor: i32 = Kind::MULTIPLIER, Squeezing;
    }
}

/// The narrowest gap that a creature of this width can squeeze through, in squares, rounded up.
pub(crate) fn narrowest(rules: &RuleSet, width: i32) -> i32 {
    (width - 1) / *rules.squeezing.squeezing_divisor + 1
}
