//! Maps from virtual tabletops. Both kinds are JSON, and their keys tell them apart.

mod builder;
mod foundry;
mod lights;
mod picture;
mod uvtt;
mod wall_gaps;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

pub(super) use picture::extension as picture_extension;

use super::refusals::wrong_kind;
use super::roster::Roster;
use super::{ImportOptions, Picture, limits};
use crate::encounter::Map;
use crate::error::{Error, FaultKind};

#[derive(Deserialize)]
struct Keys<'a> {
    resolution: Option<IgnoredAny>,
    line_of_sight: Option<IgnoredAny>,
    grid: Option<IgnoredAny>,
    walls: Option<IgnoredAny>,
    /// It is nearly all of a file, so it is borrowed as it is written.
    #[serde(borrow)]
    image: Option<&'a RawValue>,
}

pub(super) fn read(
    bytes: Vec<u8>,
    options: &ImportOptions,
    roster: &mut Roster,
) -> Result<(Map, Option<Picture>), Error> {
    let json = &bytes[bytes.iter().position(|&byte| byte == b'{').unwrap_or(0)..];
    // `serde_json` has no limit on what it allocates, so the brackets are counted before it runs.
    let parts = json
        .iter()
        .filter(|byte| matches!(byte, b'{' | b'['))
        .count();
    limits::check_count(parts, limits::JSON_PARTS, "JSON objects and lists")?;
    let keys: Keys = parse(json, "JSON")?;
    let image = keys
        .image
        .and_then(|image| picture::locate(image, &bytes))
        .unwrap_or_default();
    limits::check_bytes(
        bytes.len() - image.len(),
        limits::TEXT_BYTES,
        "the JSON, apart from its picture,",
    )?;
    if keys.resolution.or(keys.line_of_sight).is_some() {
        let map = uvtt::read(
            &parse(json, "a Universal VTT map")?,
            options.windows,
            &mut roster.warnings,
        )?;
        Ok((map, picture::decode(bytes, image, &mut roster.warnings)))
    } else if keys.grid.or(keys.walls).is_some() {
        Ok((
            foundry::read(&parse(json, "a Foundry VTT scene")?, roster)?,
            None,
        ))
    } else {
        Err(wrong_kind(
            "JSON, with neither a map's `resolution` nor a scene's `grid`; export a map as Universal VTT, and a \
             creature as its stat block",
        ))
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a [u8], kind: &str) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|error| {
        let hint = if error.is_eof() {
            "; the file is cut short, so download or export it again"
        } else {
            ""
        };
        let fault = if error.is_data() {
            FaultKind::Invalid
        } else {
            FaultKind::Syntax
        };
        Error::of_kind(
            fault,
            format!("this starts like {kind}, but cannot be read: {error}{hint}"),
        )
    })
}

/// A number, which some exports write as text.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Written")]
struct Number(f64);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number")]
enum Written {
    Number(f64),
    Text(String),
}

impl TryFrom<Written> for Number {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(number) => Ok(Self(number)),
            Written::Text(text) => {
                let number = text
                    .trim()
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite());
                number
                    .map(Self)
                    .ok_or_else(|| format!("{} is not a number", super::warnings::quoted(&text)))
            }
        }
    }
}
