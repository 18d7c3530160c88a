//! How tall a creature is to an obstacle, what it stands on, what it fits under, and what a low obstacle hides.

use crate::rules::creature::traits::Abilities;
use crate::rules::settings::settings;
use crate::rules::{Body, RuleSet, Silhouette};
use crate::units::{Length, Shape, Size};

settings! {
    struct HeightSettings {
        /// feet of height that a Medium creature has against obstacles
        body_height: Length = Kind::STRIDE, Height;
        /// what a creature's height is divided by for the highest floor that it straddles
        straddle_divisor: i32 = Kind::Number(1, 100), Height;
        /// what a creature's height is divided by for the highest obstacle that is low to it
        low_divisor: i32 = Kind::Number(1, 100), LowObstacles;
        /// what a creature's height is divided by for the highest wall that it ignores
        ignored_divisor: i32 = Kind::Number(1, 100), LowObstacles;

    }
}

/// The heights that matter to one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The highest floor that it stands astride.
    pub straddles: Length,
    /// The highest wall that is nothing to it.
    pub ignores: Length,
    /// The highest that it can cross without climbing.
    pub vaults: Length,
    /// With less room than this under the ceiling it is squeezed.
    pub headroom: Length,
    /// With less than this it is barred.
    pub least_headroom: Length,
}

fn halved_if_long(length: Length, shape: Shape) -> Length {
    length.doubled(-i32::from(shape == Shape::Long))
}

/// It goes by size, so that no one need look up a height.
pub(crate) fn stature(rules: &RuleSet, size: Size, shape: Shape) -> Length {
    halved_if_long(
        rules.height.body_height.doubled(size.above(Size::Medium)),
        shape,
    )
}

impl Frame {
    pub fn new(rules: &RuleSet, body: &Body, abilities: Abilities) -> Self {
        let settings = &rules.height;
        let tall = stature(rules, body.size, body.shape());
        let headroom = if abilities.bodiless {
            Length::ZERO
        } else {
            halved_if_long(body.space(rules), body.shape())
        };
        Self {
            straddles: tall / *settings.straddle_divisor,
            ignores: tall / *settings.ignored_divisor,
            vaults: tall / *settings.low_divisor,
            headroom: headroom / i32::from(abilities.gap_divisor).max(1),
            least_headroom: headroom
                / (*rules.squeezing.squeezing_divisor).max(abilities.squeezing_divisor.into()),
        }
    }

    /// The level that it stands at, given the floor of each of its squares: the highest, but for any that it straddles.
    pub fn stands_at(&self, floors: impl Iterator<Item = Length>) -> Length {
        let mut floors: Vec<Length> = floors.collect();
        floors.sort_unstable_by(|a, b| b.cmp(a));
        let with_under_half_above = floors.iter().take(floors.len().div_ceil(2));
        with_under_half_above
            .rev()
            .copied()
            .find(|&level| floors[0] - level <= self.straddles)
            .unwrap_or_default()
    }
}

/// Whether a melee attack goes over a low wall as if it were not there.
pub(crate) fn strikes_over(rules: &RuleSet, attacker: &Silhouette, wall: Length) -> bool {
    wall <= stature(rules, attacker.size, attacker.shape) / *rules.height.ignored_divisor
}

/// Whether an obstacle of this height is a low one to a creature.
pub(crate) fn is_low_to(rules: &RuleSet, height: Length, creature: &Silhouette) -> bool {
    height <= stature(rules, creature.size, creature.shape) / *rules.height.low_divisor
}

/// No melee attack that goes `range` squares gets to a body whose feet are this far above the attacker's.
pub(crate) fn out_of_reach_above(rules: &RuleSet, width: i32, range: i32) -> Length {
    rules.height_spanned(width + range)
}
