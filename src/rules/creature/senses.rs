//! What a creature perceives with, and the levels of light that eyes tell apart.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::units::keyword::keywords;
use crate::units::{Length, is_default};

keywords! {
    /// How well a place is lit, from the darkest up.
    #[derive(Default)]
    pub enum LightLevel: "a level of light" {
        /// An unlit cave, or a night with no moon.
        Dark = "dark",
        /// Moonlight, or the edge of a torch's glow.
        Dim = "dim",
        /// Shade by day, or beside a torch.
        #[default]
        Normal = "normal",
        /// Sunshine.
        Bright = "bright",
    }
}

/// A creature's senses beyond plain sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table of senses")]
#[non_exhaustive]
pub struct Senses {
    /// It needs less light.
    #[serde(skip_serializing_if = "is_default")]
    pub low_light: bool,
    /// How far it sees with no light.
    #[serde(skip_serializing_if = "is_default")]
    pub darkvision: Option<Length>,
    /// It sees in any darkness, at any distance.
    #[serde(skip_serializing_if = "is_default")]
    pub see_in_darkness: bool,
    /// It sees the invisible.
    #[serde(skip_serializing_if = "is_default")]
    pub see_invisible: bool,
    /// How far it can tell where a creature is without seeing it.
    #[serde(skip_serializing_if = "is_default")]
    pub blindsense: Option<Length>,
    /// How far it perceives as well as if it saw.
    #[serde(skip_serializing_if = "is_default")]
    pub blindsight: Option<Length>,
    /// How far it feels whatever touches the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub tremorsense: Option<Length>,
}
