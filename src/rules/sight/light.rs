//! How well a square is lit, for one pair of eyes.

use crate::rules::creature::{LightLevel, Senses};
use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet};
use crate::units::Length;

settings! {
    struct LightSettings {
        /// what low-light vision multiplies the radius of a light by
        low_light_multiplier: i32 = Kind::MULTIPLIER, Light;
        /// low-light vision takes all dim light as normal, and not only that which falls everywhere
        low_light_ignores_dim: bool = Kind::Switch, Light;
    }
}

/// What the lights do for a square. They never stack, so only the most counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Glow {
    None,
    /// It is within twice the radius of one.
    Edge,
    Full,
}

/// The light in a square, before darkvision. The greater is the easier to see by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Illumination {
    pub level: LightLevel,
    /// False where it is darker than night.
    pub open_to_darkvision: bool,
}

impl Illumination {
    pub const NORMAL: Self = Self::at(LightLevel::Normal);
    pub const LEAST: Self = Self {
        level: LightLevel::Dark,
        open_to_darkvision: false,
    };

    pub const fn at(level: LightLevel) -> Self {
        Self {
            level,
            open_to_darkvision: true,
        }
    }
}

/// No eyes get anything from a light of this radius farther away, whatever the house rules.
pub(crate) fn farthest(rules: &RuleSet, radius: Length) -> Length {
    let times = |rules: &RuleSet| *rules.light.low_light_multiplier;
    radius * 2 * times(rules).max(rules.without_house().map_or(1, times))
}

/// What one light does at a distance, if no wall stops it.
#[inline]
pub(crate) fn glow(rules: &RuleSet, senses: &Senses, radius: Length, distance: Length) -> Glow {
    let radius = if senses.low_light {
        radius * *rules.light.low_light_multiplier
    } else {
        radius
    };
    if distance <= radius {
        Glow::Full
    } else if distance <= radius * 2 {
        Glow::Edge
    } else {
        Glow::None
    }
}

/// Whether a light could make a square any easier to see. `darkened` is the steps by which a zone lowers its light.
#[inline]
pub(crate) fn needs_lights(ambient: LightLevel, darkened: i32) -> bool {
    darkened == 0 && ambient < LightLevel::Normal
}

#[inline]
pub(crate) fn illumination(
    rules: &RuleSet,
    senses: &Senses,
    ambient: LightLevel,
    darkened: i32,
    glow: Glow,
) -> Illumination {
    let mut level = if darkened > 0 {
        LightLevel::ALL[(ambient as i32 - darkened).max(0) as usize]
    } else {
        match (ambient, glow) {
            (LightLevel::Dark, Glow::Edge) => LightLevel::Dim,
            (LightLevel::Dim, Glow::None) if senses.low_light => LightLevel::Normal,
            (_, Glow::None) => ambient,
            _ => ambient.max(LightLevel::Normal),
        }
    };
    if level == LightLevel::Dim && senses.low_light && *rules.light.low_light_ignores_dim {
        level = LightLevel::Normal;
    }
    Illumination {
        level,
        open_to_darkvision: darkened < 2 || darkened <= ambient as i32,
    }
}

/// The level that these senses make of it, at a distance.
#[inline]
pub(crate) fn as_seen(senses: &Senses, light: Illumination, distance: Length) -> LightLevel {
    let has_darkvision = super::within(senses.darkvision, distance) && light.open_to_darkvision;
    if senses.see_in_darkness || has_darkvision {
        light.level.max(LightLevel::Normal)
    } else {
        light.level
    }
}

/// What there is to say of a light that is less than normal, where `name` stands.
pub(crate) fn explain(
    rules: &RuleSet,
    senses: &Senses,
    light: Illumination,
    distance: Length,
    name: &str,
) -> Option<Reason> {
    let level = light.level;
    if level >= LightLevel::Normal {
        return None;
    }
    let mut fact = format!("it is {level} where {name} is");
    if senses.see_in_darkness {
        fact = format!("{fact}, which is nothing to one who sees in darkness");
    } else if let Some(range) = senses.darkvision {
        fact = if !light.open_to_darkvision {
            format!("{fact}, and too deeply for darkvision")
        } else if distance <= range {
            format!("{fact}, but darkvision of {range} covers the {distance}")
        } else {
            format!("{fact}, {distance} away and beyond darkvision of {range}")
        };
    }
    Some(rules.cite(Rule::Light).because(fact))
}
