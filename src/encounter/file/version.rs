//! The version of the format.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, FaultKind};

/// The key `version`, which can be read only if it is this release's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "i32")]
#[schemars(inline, extend("const" = Version::CURRENT))]
pub(crate) struct Version;

impl Version {
    /// What this release reads and writes.
    pub const CURRENT: i32 = 1;
}

impl TryFrom<i32> for Version {
    type Error = Error;

    fn try_from(number: i32) -> Result<Self, Error> {
        let current = Self::CURRENT;
        match number {
            Self::CURRENT => Ok(Self),
            newer if newer > current => Err(Error::of_kind(
                FaultKind::Unsupported,
                format!(
                    "this is a version {newer} file, and this release reads version {current}; open it with a newer Armspan"
                ),
            )),
            other => Err(Error::new(format!(
                "there is no version {other}; write version = {current}"
            ))),
        }
    }
}
