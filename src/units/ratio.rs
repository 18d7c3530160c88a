//! Exact chances and means.

use std::borrow::Cow;
use std::fmt;

use num_bigint::BigUint;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// An exact fraction: a chance or a mean. In JSON it is a number.
#[derive(Clone, Debug)]
pub struct Ratio {
    over: BigUint,
    under: BigUint,
}

impl Ratio {
    pub(crate) fn new(over: impl Into<BigUint>, under: impl Into<BigUint>) -> Self {
        Self {
            over: over.into(),
            under: under.into(),
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self::new(
            &self.over * &other.under + &other.over * &self.under,
            &self.under * &other.under,
        )
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::new(&self.over * &other.over, &self.under * &other.under)
    }

    /// The nearest `f64`.
    pub fn as_f64(&self) -> f64 {
        const FRACTION_BITS: i32 = 88;
        let scaled = (&self.over << FRACTION_BITS) / &self.under;
        u128::try_from(scaled).map_or(f64::MAX, |scaled| scaled as f64 / 2_f64.powi(FRACTION_BITS))
    }

    /// As a percentage, to two decimal places at most.
    pub fn percent(&self) -> String {
        format!("{}%", self.times(&Self::new(100_u8, 1_u8)))
    }
}

/// To two decimal places at most, with a half rounded up.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (&self.over * 200_u8 + &self.under) / (&self.under * 2_u8);
        let text = format!("{}.{:02}", &hundredths / 100_u8, &hundredths % 100_u8);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(self.as_f64())
    }
}

impl JsonSchema for Ratio {
    fn schema_name() -> Cow<'static, str> {
        "Ratio".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "description": "A chance or a mean, worked out exactly and then rounded." })
    }
}
