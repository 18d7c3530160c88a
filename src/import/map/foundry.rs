//! Foundry VTT scene exports, from 0.7 to 14. Their unit is the pixel, counted from the corner of the padding.

use serde::Deserialize;

use super::Number;
use super::builder::MapBuilder;
use crate::encounter::{Barrier, Creature, Map};
use crate::error::{Error, FaultKind};
use crate::grid::Square;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::{Warnings, quoted};
use crate::units::{Length, Size};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    width: Number,
    height: Number,
    padding: Option<Number>,
    grid: Option<AnyGrid>,
    grid_type: Option<Number>,
    grid_distance: Option<Number>,
    grid_units: Option<String>,
    initial_level: Option<String>,
    walls: Option<Vec<Wall>>,
    tokens: Option<Vec<Token>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`grid` must be a number of pixels, or an object with a `size`")]
enum AnyGrid {
    /// Up to version 9.
    Pixels(Number),
    Whole(Grid),
}

#[derive(Clone, Deserialize)]
struct Grid {
    size: Option<Number>,
    #[serde(rename = "type")]
    kind: Option<Number>,
    distance: Option<Number>,
    units: Option<String>,
}

#[derive(Deserialize)]
struct Wall {
    c: Option<Vec<Option<Number>>>,
    #[serde(rename = "move")]
    movement: Option<Number>,
    sight: Option<Number>,
    /// The old name of `sight`.
    sense: Option<Number>,
    door: Option<Number>,
    ds: Option<Number>,
    dir: Option<Number>,
    levels: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Token {
    name: Option<String>,
    x: Option<Number>,
    y: Option<Number>,
    width: Option<Number>,
    height: Option<Number>,
    elevation: Option<Number>,
    disposition: Option<Number>,
    hidden: Option<bool>,
    level: Option<String>,
}

/// Where the squares lie on the canvas.
struct Canvas {
    pixels: f64,
    pad: [f64; 2],
    /// The scene's units to a square.
    distance: f64,
}

const OTHER_LEVEL: &str = "left out, since it is not on the level that the scene opens with";

fn or(number: Option<Number>, default: f64) -> f64 {
    number.map_or(default, |number| number.0)
}

/// One of Foundry's numbered choices.
fn choice(number: Option<Number>, default: i32) -> i32 {
    or(number, default.into()) as i32
}

pub(super) fn read(scene: &Scene, roster: &mut Roster) -> Result<Map, Error> {
    let canvas = Canvas::new(scene, &mut roster.warnings)?;
    let mut builder = MapBuilder::new([scene.width.0 / canvas.pixels, scene.height.0 / canvas.pixels])?;
    let is_elsewhere = |levels: &[String]| {
        scene.initial_level.as_ref().is_some_and(|level| !levels.is_empty() && !levels.contains(level))
    };
    roster
        .warnings
        .say("a scene export holds no picture; to show one, drop it on the page, or name it as `image` under [map]");
    for (wall, number) in scene.walls.iter().flatten().zip(1..) {
        let place = format!("wall {number}");
        let Some(&[Some(x1), Some(y1), Some(x2), Some(y2)]) = wall.c.as_deref() else {
            roster.warnings.at(LEFT_OUT, &place, "`c` is not four numbers");
            continue;
        };
        if is_elsewhere(wall.levels.as_deref().unwrap_or_default()) {
            roster.warnings.at(OTHER_LEVEL, &place, "");
        } else if let Some(barrier) = wall.barrier(&place, &mut roster.warnings) {
            builder.draw(barrier, canvas.squares(x1, y1), canvas.squares(x2, y2))?;
        }
    }
    for (token, number) in scene.tokens.iter().flatten().zip(1..) {
        let place = format!("token {number}");
        let name = token.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("Token");
        let Some(name) = roster.offer(name)? else { continue };
        if token.hidden == Some(true) {
            roster.warnings.at("left out, since hidden tokens are not in play", &place, &name);
        } else if is_elsewhere(token.level.as_slice()) {
            roster.warnings.at(OTHER_LEVEL, &place, &name);
        } else {
            match token.creature(&name, &canvas, &place, &mut roster.warnings) {
                Ok(creature) => roster.add(creature, &place)?,
                Err(error) => roster.warnings.at(LEFT_OUT, &place, &format!("{name}: {error}")),
            }
        }
    }
    Ok(builder.finish(&mut roster.warnings))
}

impl Canvas {
    fn new(scene: &Scene, warnings: &mut Warnings) -> Result<Self, Error> {
        let old =
            |size| Grid { size, kind: scene.grid_type, distance: scene.grid_distance, units: scene.grid_units.clone() };
        let grid = match &scene.grid {
            Some(AnyGrid::Whole(grid)) => grid.clone(),
            Some(AnyGrid::Pixels(size)) => old(Some(*size)),
            None => old(None),
        };
        match choice(grid.kind, 1) {
            1 => {}
            0 => {
                return Err(Error::of_kind(
                    FaultKind::Unsupported,
                    "this scene is gridless, and Armspan needs a square grid",
                ));
            }
            _ => {
                return Err(Error::of_kind(
                    FaultKind::Unsupported,
                    "this scene has a hex grid, and Armspan needs a square grid",
                ));
            }
        }
        let (pixels, distance) = (or(grid.size, 100.0), or(grid.distance, 5.0));
        if pixels <= 0.0 || distance <= 0.0 {
            return Err(Error::new(format!("a grid of {pixels} pixels and {distance} units to a square is no grid")));
        }
        let scale = format!("{distance} {}", grid.units.unwrap_or_default());
        if scale.parse() != Ok(Length::SQUARE) {
            let scale = quoted(&scale);
            warnings.say(&format!("a square of this scene is {scale}; it is taken as 5 ft, and elevations to match"));
        }
        // Foundry multiplies by the reciprocal, and dividing can come out a whole square different.
        let pad = |side: Number| (or(scene.padding, 0.25) * side.0 * (1.0 / pixels)).ceil() * pixels;
        Ok(Self { pixels, pad: [pad(scene.width), pad(scene.height)], distance })
    }

    fn squares(&self, x: Number, y: Number) -> [f64; 2] {
        [(x.0 - self.pad[0]) / self.pixels, (y.0 - self.pad[1]) / self.pixels]
    }
}

impl Wall {
    fn barrier(&self, place: &str, warnings: &mut Warnings) -> Option<Barrier> {
        if choice(self.movement, 20) == 0 {
            warnings.at("left out, since it does not stop movement", place, "");
            return None;
        }
        if choice(self.dir, 0) != 0 {
            warnings.at("a one-way wall is imported as blocking both ways", place, "");
        }
        Some(if choice(self.door, 0) != 0 {
            Barrier::Door { open: choice(self.ds, 0) == 1 }
        } else if choice(self.sight.or(self.sense), 20) == 0 {
            Barrier::Window
        } else {
            Barrier::Wall
        })
    }
}

impl Token {
    fn creature(&self, name: &str, canvas: &Canvas, place: &str, warnings: &mut Warnings) -> Result<Creature, Error> {
        let (x, y) = self.x.zip(self.y).ok_or_else(|| Error::new("it has no `x` and `y`"))?;
        let width = or(self.width, 1.0);
        let corner = canvas.squares(x, y);
        // A token smaller than a square belongs to the square that holds its middle.
        let [column, row] = corner.map(|edge| (edge + width.min(1.0) / 2.0).floor().clamp(-1e6, 1e6));
        if width >= 1.0 && (column - corner[0]).abs().max((row - corner[1]).abs()) > 0.01 {
            warnings.at("moved to the nearest square, since it stood off the grid", place, name);
        }
        if (or(self.height, width) - width).abs() > 0.01 {
            warnings.at("a token that is not square is sized by its width", place, name);
        }
        let squares = width.round() as i32;
        let (size, stock) = match squares {
            _ if width <= 0.5 => (Size::Tiny, squares),
            ..=1 => (Size::Medium, 1),
            2 => (Size::Large, 2),
            3 => (Size::Huge, 3),
            4 | 5 => (Size::Gargantuan, 4),
            _ => (Size::Colossal, 6),
        };
        warnings
            .say("a token's size is estimated from its width, so a Small one comes in as Medium; it has no attacks");
        let mut creature = Creature::new(name, size, Square::new(column as i32, row as i32));
        creature.space = (squares != stock).then(|| Length::squares(squares));
        creature.elevation = Length::from_feet((or(self.elevation, 0.0) / canvas.distance * 500.0).round() / 100.0)?;
        creature.side = match self.disposition.map(|disposition| disposition.0 as i32) {
            Some(1) => Some("party".into()),
            Some(0) => Some("neutral".into()),
            Some(-1) => Some("monsters".into()),
            _ => None,
        };
        Ok(creature)
    }
}
