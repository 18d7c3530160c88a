//! Damage reduction, as a stat block gives it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::{Error, printable};
use crate::units::keyword::{number_or_text, shortened};

/// Damage reduction: `5`, or `"5/silver"`. What overcomes it is shown, and left to the table to apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamageReduction {
    pub(super) amount: u16,
    unless: Option<String>,
}

impl From<u16> for DamageReduction {
    fn from(amount: u16) -> Self {
        Self {
            amount,
            unless: None,
        }
    }
}

impl FromStr for DamageReduction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (amount, unless) = text.split_once('/').unwrap_or((text, ""));
        let amount = amount
            .to_lowercase()
            .trim()
            .trim_start_matches("dr")
            .trim()
            .parse()
            .map_err(|_| {
                Error::new(format!(
                    "`{}` is not damage reduction; write it like 5 or \"5/silver\"",
                    shortened(text)
                ))
            })?;
        Ok(Self {
            amount,
            unless: Some(printable(unless).trim().to_owned()).filter(|unless| !unless.is_empty()),
        })
    }
}

impl fmt::Display for DamageReduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.amount)?;
        self.unless
            .iter()
            .try_for_each(|unless| write!(f, "/{unless}"))
    }
}

impl Serialize for DamageReduction {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.unless.is_some() {
            to.collect_str(self)
        } else {
            to.serialize_u16(self.amount)
        }
    }
}

impl<'de> Deserialize<'de> for DamageReduction {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        number_or_text(from)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for DamageReduction {
    fn schema_name() -> Cow<'static, str> {
        "DamageReduction".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"], "description": "A number, or text such as \"5/silver\"." })
    }
}
