//! Deep water and the earth under the floor: who is in them, and what that does to an attack.

use crate::rules::settings::settings;
use crate::rules::{Cover, Reason, Rule, RuleSet, Weapon};
use crate::units::Length;

settings! {
    struct WaterSettings {
        /// to a swimmer's melee attack that slashes or bludgeons
        water_swing_penalty: i32 = Kind::MODIFIER, Water;
        /// to a shot, for each 5 ft that it goes under water
        water_shot_penalty: i32 = Kind::MODIFIER, Water;
        /// to the grapple of a swimmer with no swim speed
        water_grapple_penalty: i32 = Kind::MODIFIER, Water;
        /// feet of a fall into deep water that do no lethal damage
        water_breaks_fall: Length = Kind::REACH, Water;
    }
}

/// What a body is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stratum {
    /// On the ground, or above it.
    #[default]
    Open,
    /// Swimming at the surface.
    Afloat,
    Submerged,
    Burrowed,
}

impl Stratum {
    /// `over_deep_water` says that all of its space is. `digs` says that it is below the floor, with a burrow speed.
    #[inline]
    pub fn of(over_deep_water: bool, feet: Length, digs: bool) -> Self {
        if over_deep_water && feet == Length::ZERO {
            Self::Afloat
        } else if over_deep_water && feet < Length::ZERO {
            Self::Submerged
        } else if digs {
            Self::Burrowed
        } else {
            Self::Open
        }
    }

    #[inline]
    pub fn is_in_water(self) -> bool {
        matches!(self, Self::Afloat | Self::Submerged)
    }
}

/// The cover that water or earth gives a target from an attacker.
#[inline]
pub(crate) fn cover([from, to]: [Stratum; 2]) -> Cover {
    if (from == Stratum::Burrowed) != (to == Stratum::Burrowed) {
        return Cover::Total;
    }
    match to {
        _ if from.is_in_water() => Cover::None,
        Stratum::Afloat => Cover::Improved,
        Stratum::Submerged => Cover::Total,
        Stratum::Open | Stratum::Burrowed => Cover::None,
    }
}

/// How far a shot of this `distance` goes under water. `depth` is that of the shooter's feet.
pub(crate) fn passed_through([from, to]: [Stratum; 2], distance: Length, depth: Length) -> Length {
    if from.is_in_water() && to.is_in_water() && [from, to].contains(&Stratum::Submerged) {
        distance
    } else if from == Stratum::Submerged {
        depth.min(distance)
    } else {
        Length::ZERO
    }
}

#[inline]
pub(crate) fn stops_a_throw(weapon: &Weapon, [from, to]: [Stratum; 2]) -> bool {
    let is_under = from == Stratum::Submerged || (from.is_in_water() && to == Stratum::Submerged);
    weapon.thrown && is_under
}

pub(crate) fn explain_throw(rules: &RuleSet) -> Reason {
    rules
        .cite(Rule::Water)
        .because("nothing can be thrown under water")
}

/// How much of a fall into deep water does lethal damage.
pub(crate) fn lethal_fall(rules: &RuleSet, fall: Length) -> Length {
    (fall - *rules.water.water_breaks_fall).max(Length::ZERO)
}
