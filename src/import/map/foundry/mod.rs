//! Foundry VTT scene exports, from 0.7 to 14. Their unit is the pixel, counted from the corner of the padding.

mod background;
mod canvas;
mod lighting;
mod regions;
mod shapes;
mod storey;
mod terrain_layer;
mod tokens;
mod walls;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Number;
use super::builder::MapBuilder;
use crate::encounter::Map;
use crate::encounter::limits::MARKED_SQUARES;
use crate::error::Error;
use crate::import::roster::Roster;
use crate::import::warnings::Warnings;
use background::Texture;
use canvas::{AnyGrid, Canvas};
use storey::{Heights, Storey, Switch};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    name: Option<String>,
    width: Number,
    height: Number,
    padding: Option<Number>,
    grid: Option<AnyGrid>,
    grid_type: Option<Number>,
    grid_distance: Option<Number>,
    grid_units: Option<String>,
    shift_x: Option<Number>,
    shift_y: Option<Number>,
    /// From version 10 to 13.
    background: Option<Texture>,
    /// From version 14.
    levels: Option<Vec<Level>>,
    initial_level: Option<String>,
    flags: Option<SceneFlags>,
    walls: Option<Vec<walls::Wall>>,
    tokens: Option<Vec<tokens::Token>>,
    regions: Option<Vec<regions::Region>>,
    lights: Option<Vec<lighting::Light>>,
    token_vision: Option<bool>,
    environment: Option<lighting::Environment>,
    darkness: Option<Number>,
    global_light: Option<bool>,
    global_light_threshold: Option<Number>,
}

/// What modules keep in a scene.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SceneFlags {
    #[serde(rename = "wall-height")]
    wall_height: Option<Switch>,
    /// Under the module's former name.
    #[serde(rename = "wallHeight")]
    old_wall_height: Option<Switch>,
    #[serde(rename = "TerrainLayer")]
    terrain_layer: Option<Box<RawValue>>,
    #[serde(rename = "enhanced-terrain-layer")]
    enhanced_terrain_layer: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Level {
    #[serde(rename = "_id")]
    id: Option<String>,
    elevation: Option<Heights>,
    textures: Option<Texture>,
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
    if let Some(name) = &scene.name {
        roster.offer_scene(name);
    }
    let canvas = Canvas::new(scene, &mut roster.warnings)?;
    let mut builder = MapBuilder::new(canvas.size)?;
    let storey = Storey::new(scene, &canvas, &mut roster.warnings);
    walls::draw(scene, &canvas, &storey, &mut builder, &mut roster.warnings)?;
    tokens::enrol(scene, &canvas, &storey, roster)?;
    let mut map = builder.finish(&mut roster.warnings);
    mark_difficult(scene, &canvas, &storey, &mut map, &mut roster.warnings);
    lighting::light_up(scene, &canvas, &storey, &mut map, &mut roster.warnings);
    background::place(scene, &canvas, &mut map, &mut roster.warnings);
    Ok(map)
}

fn mark_difficult(
    scene: &Scene,
    canvas: &Canvas,
    storey: &Storey,
    map: &mut Map,
    warnings: &mut Warnings,
) {
    let extent = map.extent();
    let mut is_difficult = regions::difficult(scene, canvas, storey, extent, warnings);
    terrain_layer::mark(scene, canvas, extent, &mut is_difficult, warnings);
    map.difficult = extent
        .squares()
        .filter(|&square| is_difficult[extent.index(square)])
        .collect();
    if map.difficult.len() > MARKED_SQUARES {
        map.difficult.clear();
        warnings.say(&format!(
            "all the difficult terrain is left out, since it is past the limit of {MARKED_SQUARES} squares"
        ));
    }
}

impl Scene {
    fn opening_level(&self) -> Option<&Level> {
        self.levels
            .iter()
            .flatten()
            .find(|level| self.initial_level.is_none() || level.id == self.initial_level)
    }

    /// Whether a thing that is on these levels is missing from the opening one. With none, it is on all.
    fn is_elsewhere(&self, levels: Option<&[String]>) -> bool {
        let both = self.initial_level.as_ref().zip(levels);
        both.is_some_and(|(opening, levels)| !levels.is_empty() && !levels.contains(opening))
    }
}
