//! The lights and zones on a map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::error::Error;
use crate::grid::{Area, Square};
use crate::units::Length;

/// A torch, lamp or fire that stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a light")]
#[non_exhaustive]
pub struct Light {
    /// A grid intersection, named for the square whose top-left corner it is.
    pub at: Square,
    /// How far it gives normal light. It gives less for as far again.
    pub radius: Length,
}

impl Light {
    /// A light at an intersection.
    pub fn new(at: impl Into<Square>, radius: Length) -> Self {
        Self {
            at: at.into(),
            radius,
        }
    }
}

/// A stretch of fog, darkness, water or other ground. It has a `size` or a `radius`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a zone")]
#[non_exhaustive]
pub struct Zone {
    /// A kind of the rule set's, such as `fog` or `deep_water`, or one that a house rule adds.
    pub kind: String,
    /// A rectangle's top-left square, or the intersection that a spread starts from.
    pub at: Square,
    /// A rectangle's width and height, in squares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<[i32; 2]>,
    /// How far a spread goes, round corners.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<Length>,
}

impl Zone {
    /// A rectangle of squares.
    pub fn rectangle(kind: impl Into<String>, at: impl Into<Square>, size: [i32; 2]) -> Self {
        Self {
            kind: kind.into(),
            at: at.into(),
            size: Some(size),
            radius: None,
        }
    }

    /// A spread from an intersection.
    pub fn spread(kind: impl Into<String>, at: impl Into<Square>, radius: Length) -> Self {
        Self {
            kind: kind.into(),
            at: at.into(),
            size: None,
            radius: Some(radius),
        }
    }

    /// The squares that it could cover if no wall were in the way.
    pub(crate) fn bounds(&self) -> Area {
        match self.radius {
            Some(radius) => Area::footprint(self.at, 0).widened(radius.count(Length::SQUARE)),
            None => Area::new(self.at, self.size.unwrap_or_default()),
        }
    }
}

/// Adds an item, or with an `index` puts it in place of that one.
pub(super) fn put<T>(
    list: &mut Vec<T>,
    noun: &str,
    index: Option<usize>,
    item: T,
) -> Result<(), Error> {
    match index {
        Some(index) => {
            check_index(list, noun, index)?;
            list[index] = item;
        }
        None => list.push(item),
    }
    Ok(())
}

pub(super) fn remove<T>(list: &mut Vec<T>, noun: &str, index: usize) -> Result<(), Error> {
    check_index(list, noun, index)?;
    list.remove(index);
    Ok(())
}

fn check_index<T>(list: &[T], noun: &str, index: usize) -> Result<(), Error> {
    if index < list.len() {
        return Ok(());
    }
    Err(Error::new(format!(
        "there is no {noun} {index}; the map has {}, counted from 0",
        list.len()
    )))
}
