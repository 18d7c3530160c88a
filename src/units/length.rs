//! Exact lengths.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Div, Mul, Sub};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::notation::{self, Metric};
use crate::error::{Error, FaultKind};

/// An exact length. In JSON it is a number of feet.
///
/// ```
/// use armspan::Length;
///
/// assert_eq!("5'10\"".parse::<Length>()?, Length::inches(70));
/// assert_eq!("2-1/2 ft.".parse::<Length>()?.as_feet(), 2.5);
/// assert_eq!("1,5 m".parse::<Length>()?, Length::feet(5));
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length {
    // Nanometres hold inches, centimetres and a Fine creature's levels without rounding.
    nanometres: i64,
}

const INCH: i64 = 25_400_000;
const FOOT: i64 = 12 * INCH;

impl Length {
    /// No length.
    pub const ZERO: Self = Self::feet(0);
    /// The side of a grid square.
    pub(crate) const SQUARE: Self = Self::feet(5);
    pub(crate) const HALF_FOOT: Self = Self::inches(6);
    /// Far past every limit, and far short of overflow.
    const LONGEST: i64 = 10_000_000 * FOOT;

    /// Whole feet.
    pub const fn feet(feet: i32) -> Self {
        Self {
            nanometres: feet as i64 * FOOT,
        }
    }

    /// Whole inches.
    pub const fn inches(inches: i32) -> Self {
        Self {
            nanometres: inches as i64 * INCH,
        }
    }

    /// Reads a height. Metres convert exactly, where [`str::parse`] follows the table's custom that 1.5 m is 5 ft.
    ///
    /// # Errors
    /// If the text is not a length.
    pub fn parse_height(text: &str) -> Result<Self, Error> {
        notation::length(text, Metric::Exact)
    }

    /// The length in feet.
    pub fn as_feet(self) -> f64 {
        self.nanometres as f64 / FOOT as f64
    }

    pub(crate) fn parse(text: &str, metric: Metric) -> Result<Self, Error> {
        notation::length(text, metric)
    }

    pub(crate) fn from_feet(feet: f64) -> Result<Self, Error> {
        let length = feet
            .is_finite()
            .then(|| Self::from_nanometres((feet * FOOT as f64).round() as i128));
        length.flatten().ok_or_else(|| {
            Error::of_kind(
                FaultKind::Limit,
                format!("{feet:e} ft is past every limit on length"),
            )
        })
    }

    pub(crate) fn from_nanometres(nanometres: i128) -> Option<Self> {
        (nanometres.unsigned_abs() <= Self::LONGEST as u128).then_some(Self {
            nanometres: nanometres as i64,
        })
    }

    pub(crate) const fn nanometres(self) -> i64 {
        self.nanometres
    }

    pub(crate) fn squares(count: i32) -> Self {
        Self::SQUARE * count
    }

    /// How many whole `unit`s fit, rounding down.
    pub(crate) fn count(self, unit: Self) -> i32 {
        self.nanometres
            .div_euclid(unit.nanometres)
            .clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// How many `unit`s it takes to cover this length.
    pub(crate) fn count_up(self, unit: Self) -> i32 {
        -(Self::ZERO - self).count(unit)
    }

    pub(crate) fn floor_to_half_foot(self) -> Self {
        Self::HALF_FOOT * self.count(Self::HALF_FOOT)
    }

    /// Doubled `times` times, or halved if that is negative.
    pub(crate) fn doubled(self, times: i32) -> Self {
        Self {
            nanometres: if times >= 0 {
                self.nanometres << times
            } else {
                self.nanometres >> -times
            },
        }
    }

    pub(crate) fn abs(self) -> Self {
        Self {
            nanometres: self.nanometres.abs(),
        }
    }

    /// The number of feet alone, as a sum shows it.
    pub(crate) fn bare(self) -> String {
        let exact = self.nanometres % (FOOT / 32) == 0;
        let text = format!("{:.*}", if exact { 5 } else { 2 }, self.as_feet());
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// As heights are spoken: `5'10"`.
    pub(crate) fn feet_and_inches(self) -> String {
        let inches = self.count(Self::inches(1));
        if self.nanometres % INCH == 0 {
            format!("{}'{}\"", inches / 12, inches % 12)
        } else {
            self.to_string()
        }
    }

    pub(crate) fn deserialize_height<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Typed::deserialize(from)?.length(Metric::Exact)
    }

    pub(crate) fn deserialize_optional_height<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Self>, D::Error> {
        Option::<Typed>::deserialize(from)?
            .map(|typed| typed.length(Metric::Exact))
            .transpose()
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            nanometres: self.nanometres.saturating_add(other.nanometres),
        }
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            nanometres: self.nanometres.saturating_sub(other.nanometres),
        }
    }
}

impl Mul<i32> for Length {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self {
            nanometres: self.nanometres.saturating_mul(times.into()),
        }
    }
}

impl Div<i32> for Length {
    type Output = Self;
    fn div(self, parts: i32) -> Self {
        Self {
            nanometres: self.nanometres / i64::from(parts),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} ft", self.bare()))
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ft", self.as_feet())
    }
}

impl FromStr for Length {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        notation::length(text, Metric::Table)
    }
}

/// Writes a whole number without a decimal point.
pub(crate) fn serialize_number<S: Serializer>(number: f64, to: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        to.serialize_i64(number as i64)
    } else {
        to.serialize_f64(number)
    }
}

/// The schema of a value that is written as `written` and read from a number or from text.
pub(crate) fn text_schema(generator: &SchemaGenerator, written: &str, description: &str) -> Schema {
    if generator.contract().is_serialize() {
        json_schema!({ "type": written, "description": description })
    } else {
        json_schema!({ "type": ["number", "string"], "description": description })
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_number(self.as_feet(), to)
    }
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a length must be a number of feet, or text such as \"5 ft 10 in\""
)]
enum Typed {
    Feet(f64),
    Text(String),
}

impl Typed {
    fn length<E: de::Error>(self, metric: Metric) -> Result<Length, E> {
        match self {
            Self::Feet(feet) => Length::from_feet(feet),
            Self::Text(text) => notation::length(&text, metric),
        }
        .map_err(E::custom)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Typed::deserialize(from)?.length(Metric::Table)
    }
}

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        text_schema(
            generator,
            "number",
            "Feet. As input, also text such as \"2-1/2 ft.\", \"5'10\\\"\" or \"178 cm\".",
        )
    }
}
