//! Exact chances and means.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A chance or a mean, worked out exactly. In JSON it is the nearest number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
pub struct Ratio(#[schemars(with = "f64")] num_rational::Ratio<BigUint>);

impl Ratio {
    pub(crate) fn new(over: impl Into<BigUint>, under: impl Into<BigUint>) -> Self {
        Self(num_rational::Ratio::new(over.into(), under.into()))
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0)
    }

    /// For a chance, that of the opposite.
    pub(crate) fn complement(&self) -> Self {
        Self(Self::new(1_u8, 1_u8).0 - &self.0)
    }

    /// The nearest `f64`.
    pub fn as_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::MAX)
    }

    /// As a percentage, to two decimal places at most.
    pub fn percent(&self) -> String {
        format!("{}%", self.times(&Self::new(100_u8, 1_u8)))
    }
}

/// To two decimal places at most, with a half rounded up.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (&self.0 * BigUint::from(100_u8)).round().to_integer();
        let text = format!("{}.{:02}", &hundredths / 100_u8, &hundredths % 100_u8);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(self.as_f64())
    }
}
