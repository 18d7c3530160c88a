//! An area that a creature can fill, such as its breath.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::AreaShape;
use crate::units::Length;

/// An area that a creature can fill, such as its breath.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an area")]
#[non_exhaustive]
pub struct AreaAttack {
    /// What it is called.
    #[serde(default = "breath")]
    pub name: String,
    /// Its shape.
    pub shape: AreaShape,
    /// Its radius or length.
    pub feet: Length,
}

fn breath() -> String {
    "breath".into()
}

impl AreaAttack {
    /// An area of this shape and size.
    pub fn new(name: impl Into<String>, shape: AreaShape, feet: Length) -> Self {
        Self {
            name: name.into(),
            shape,
            feet,
        }
    }
}
