//! Refuses a question about an area that is past a limit or makes no sense.

use super::AreaQuestion;
use crate::encounter::limits::{DISTANCE, MAP_SIDE, REACH};
use crate::error::{Error, FaultKind};
use crate::grid::Area;
use crate::rules::{AreaShape, Combatant};
use crate::units::Length;

pub(super) fn check(question: &AreaQuestion, map: Area) -> Result<(), Error> {
    let pointed_at = question.toward.and_then(|toward| toward.elevation);
    check_limit("feet", Some(question.feet.max(Length::ZERO)), REACH)?;
    check_limit("elevation", question.elevation, DISTANCE)?;
    check_limit("height", question.height, DISTANCE)?;
    check_limit("toward", pointed_at, DISTANCE)?;
    check_limit("within", question.within, DISTANCE)?;
    let fault = fault_of_size(question)
        .or_else(|| fault_of_search(question))
        .or_else(|| fault_of_place(question, map))
        .or_else(|| fault_of_aim(question));
    match fault {
        Some(fault) => Err(Error::new(fault)),
        None => Ok(()),
    }
}

/// An aura's own height may be sent back, and no other.
pub(super) fn check_aura(question: &AreaQuestion, caster: &Combatant) -> Result<(), Error> {
    let feet = caster.position.feet;
    if question.elevation.is_none_or(|height| height == feet) {
        return Ok(());
    }
    Err(Error::new(format!(
        "a burst from {} starts where it is, at {feet}; for another `elevation`, give an origin `at`",
        caster.name()
    )))
}

fn check_limit(key: &str, length: Option<Length>, most: Length) -> Result<(), Error> {
    match length {
        Some(length) if length.abs() > most => Err(Error::of_kind(
            FaultKind::Limit,
            format!("`{key}` is {length}, past the limit of {most}"),
        )),
        _ => Ok(()),
    }
}

fn fault_of_size(question: &AreaQuestion) -> Option<String> {
    let feet = question.feet;
    let shape = question.shape;
    let least = Length::SQUARE;
    if feet < least {
        return Some(format!(
            "an area of {feet} takes in no square; the least is {least}"
        ));
    }
    let height = question.height?;
    if shape != AreaShape::Cylinder {
        return Some(format!(
            "only a cylinder has a `height`; that of a {shape}'s origin is its `elevation`"
        ));
    }
    (height < least).then(|| format!("`height` is {height}, and the least is {least}"))
}

fn fault_of_search(question: &AreaQuestion) -> Option<String> {
    let fault = match question.within {
        Some(within) if within < Length::ZERO => "`within` cannot be negative",
        Some(_) if !question.best => {
            "`within` limits the search for the `best` aim, so it needs that"
        }
        _ if question.best && question.from.is_none() => {
            "the `best` aim depends on who its foes are; name a caster with `from`"
        }
        _ => return None,
    };
    Some(fault.to_owned())
}

fn fault_of_place(question: &AreaQuestion, map: Area) -> Option<String> {
    let Area { width, height, .. } = map;
    if let Some(at) = question.at.filter(|&at| !map.intersections().holds(at)) {
        return Some(format!(
            "the origin {at} is off the map, whose intersections run from 0,0 to {width},{height}"
        ));
    }
    let toward = question.toward?.at;
    let near = -MAP_SIDE..=2 * MAP_SIDE;
    if near.contains(&toward.x) && near.contains(&toward.y) {
        return None;
    }
    Some(format!("{toward} is too far off the map to point at"))
}

fn fault_of_aim(question: &AreaQuestion) -> Option<String> {
    let shape = question.shape;
    let is_aimed = shape.is_aimed();
    let fault = if question.toward.is_some() && !is_aimed {
        "has no direction, so it takes no `toward`"
    } else if question.best {
        return None;
    } else if question.toward.is_none() && is_aimed {
        "needs a direction: give an intersection to point `toward`"
    } else if question.at.is_some() {
        return None;
    } else if !is_aimed && shape != AreaShape::Burst {
        "needs an origin `at`, or a caster `from` and `best`"
    } else if question.from.is_none() {
        "needs an origin `at`, or a caster `from`"
    } else {
        return None;
    };
    Some(format!("a {shape} {fault}"))
}
