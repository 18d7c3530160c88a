//! A map's light level and its lights, from the pictures that other programs make of them.

use crate::encounter::limits::{LIGHT_RADIUS, LIGHTS};
use crate::encounter::{Light, Map};
use crate::import::warnings::Warnings;
use crate::rules::creature::LightLevel;
use crate::units::Length;

/// Sets the light level from how bright the map is shown, from 0 to 1.
pub(super) fn set_level(map: &mut Map, brightness: f64, warnings: &mut Warnings) {
    map.light = match brightness {
        ..=0.25 => LightLevel::Dark,
        ..=0.5 => LightLevel::Dim,
        _ => return,
    };
    let level = map.light;
    warnings.say(&format!(
        "the map is shown darkened, so its `light` is estimated as {level}"
    ));
}

/// A radius in whole squares, if there is any light.
pub(super) fn radius(feet: f64) -> Option<Length> {
    let squares = (feet.min(LIGHT_RADIUS.as_feet()) / Length::SQUARE.as_feet())
        .round()
        .max(1.0);
    (feet > 0.0).then(|| Length::squares(squares as i32))
}

/// Adds a light at the intersection nearest to a point, which is in squares.
pub(super) fn add(
    map: &mut Map,
    point: [f64; 2],
    radius: Length,
    place: &str,
    warnings: &mut Warnings,
) {
    let [x, y] = point.map(|squares| squares.round() as i32);
    let [width, height] = map.size;
    if !(0..=width).contains(&x) || !(0..=height).contains(&y) {
        warnings.at("a light that lies outside the map is left out", place, "");
    } else if map.lights.len() == LIGHTS {
        warnings.say(&format!("lights past the limit of {LIGHTS} are left out"));
    } else {
        map.lights.push(Light::new([x, y], radius));
    }
}
