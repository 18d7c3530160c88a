//! A scene's grid: from its pixels to squares, and from its units to feet.

use serde::Deserialize;

use super::{Number, Scene, choice, or};
use crate::encounter::limits::MAP_SIDE;
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Square};
use crate::import::warnings::{Warnings, quoted};
use crate::units::Length;

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`grid` must be a number of pixels, or an object with a `size`"
)]
pub(super) enum AnyGrid {
    /// Up to version 9.
    Pixels(Number),
    Whole(Grid),
}

#[derive(Clone, Deserialize)]
pub(super) struct Grid {
    size: Option<Number>,
    #[serde(rename = "type")]
    kind: Option<Number>,
    distance: Option<Number>,
    units: Option<String>,
}

pub(super) struct Canvas {
    /// Of the scene without its padding, in the map's squares.
    pub size: [f64; 2],
    /// To one of the map's squares.
    pub pixels: f64,
    pad: [f64; 2],
    /// How many of the map's squares go along one of the scene's.
    split: i32,
    /// To one of the scene's units.
    feet: f64,
}

impl Canvas {
    pub fn new(scene: &Scene, warnings: &mut Warnings) -> Result<Self, Error> {
        let old = |size| Grid {
            size,
            kind: scene.grid_type,
            distance: scene.grid_distance,
            units: scene.grid_units.clone(),
        };
        let grid = match &scene.grid {
            Some(AnyGrid::Whole(grid)) => grid.clone(),
            Some(AnyGrid::Pixels(size)) => old(Some(*size)),
            None => old(None),
        };
        let unsupported = |what| {
            Err(Error::of_kind(
                FaultKind::Unsupported,
                format!("this scene {what}, and Armspan needs a square grid"),
            ))
        };
        match choice(grid.kind, 1) {
            1 => {}
            0 => return unsupported("is gridless"),
            _ => return unsupported("has a hex grid"),
        }
        let pixels = or(grid.size, 100.0);
        let distance = or(grid.distance, 5.0);
        if pixels <= 0.0 || distance <= 0.0 {
            return Err(Error::new(format!(
                "a grid of {pixels} pixels and {distance} units to a square is no grid"
            )));
        }
        let sides = [scene.width.0, scene.height.0];
        // Foundry multiplies by the reciprocal, and dividing can come out a whole square different.
        let pad =
            sides.map(|side| (or(scene.padding, 0.25) * side * (1.0 / pixels)).ceil() * pixels);
        let longest = sides[0].max(sides[1]) / pixels;
        let (split, square) = scale(
            distance,
            grid.units.unwrap_or_default().trim(),
            longest,
            warnings,
        );
        let pixels = pixels / f64::from(split);
        Ok(Self {
            size: sides.map(|side| side / pixels),
            pixels,
            pad,
            split,
            feet: square.as_feet() / distance,
        })
    }

    pub fn squares(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [
            (x - self.pad[0]) / self.pixels,
            (y - self.pad[1]) / self.pixels,
        ]
    }

    /// The map's squares in one of the scene's, which is counted from the corner of the padding.
    pub fn cell(&self, cell: Square) -> Area {
        let side = self.pixels * f64::from(self.split);
        let corner = self.squares([f64::from(cell.x) * side, f64::from(cell.y) * side]);
        let [x, y] = corner.map(|edge| edge.round().clamp(-1e6, 1e6) as i32);
        Area::footprint(Square::new(x, y), self.split)
    }

    /// A height or a radius in the scene's units, to a hundredth of a foot.
    pub fn feet(&self, units: f64) -> f64 {
        (units * self.feet * 100.0).round() / 100.0
    }
}

/// How many of the map's squares go along one of the scene's, and how long that one is when heights are measured.
/// The scene's longer side is `longest` of its squares.
fn scale(distance: f64, units: &str, longest: f64, warnings: &mut Warnings) -> (i32, Length) {
    let written = format!("{distance} {units}");
    let length = written.parse().ok().filter(|&length| length > Length::ZERO);
    if length == Some(Length::SQUARE) {
        return (1, Length::SQUARE);
    }
    let mut say = |what: &str| {
        warnings.say(&format!(
            "a square of this scene is {}{what}",
            quoted(&written)
        ));
    };
    let Some(length) = length.filter(|_| !units.is_empty()) else {
        say(", in no unit that Armspan knows; it is taken as 5 ft, and heights to match");
        return (1, Length::SQUARE);
    };
    let split = length.count(Length::SQUARE);
    if Length::squares(split) == length && longest * f64::from(split) <= f64::from(MAP_SIDE) {
        say(&format!(
            ", so each becomes {split} x {split} squares of 5 ft; a token one square wide is still Medium"
        ));
        (split, length)
    } else {
        say(
            "; it is taken as 5 ft, so distances across the map are not the scene's, though heights are",
        );
        (1, length)
    }
}
