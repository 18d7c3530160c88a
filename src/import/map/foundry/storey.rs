//! Which storey of a scene is imported. A map has one, and the Wall Height module stacks several in a scene.

use serde::Deserialize;

use super::canvas::Canvas;
use super::{Number, Scene};
use crate::import::map::Written;
use crate::import::warnings::Warnings;

/// The elevations that a wall, a region or a level lies between, in the scene's units.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Heights {
    #[serde(alias = "wallHeightBottom")]
    bottom: Option<Bound>,
    #[serde(alias = "wallHeightTop")]
    top: Option<Bound>,
}

/// A form's empty field and `Infinity` are no bound.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Written")]
struct Bound(Option<f64>);

impl TryFrom<Written> for Bound {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match &written {
            Written::Text(text) if ["", "Infinity", "-Infinity"].contains(&text.trim()) => {
                Ok(Self(None))
            }
            _ => Number::try_from(written).map(|number| Self(Some(number.0))),
        }
    }
}

impl Heights {
    /// The bottom and the top, which are infinite where there is no bound.
    pub fn range(self) -> [f64; 2] {
        let or = |bound: Option<Bound>, default| bound.and_then(|bound| bound.0).unwrap_or(default);
        [
            or(self.bottom, f64::NEG_INFINITY),
            or(self.top, f64::INFINITY),
        ]
    }
}

/// What the Wall Height module keeps among a wall's flags, under its name or its former one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WallFlags {
    #[serde(rename = "wall-height")]
    new: Option<Heights>,
    #[serde(rename = "wallHeight")]
    old: Option<Heights>,
}

impl WallFlags {
    pub fn heights(&self) -> Option<Heights> {
        self.new.or(self.old)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Switch {
    #[serde(rename = "advancedVision", alias = "wallHeightAdvancedVision")]
    is_on: Option<bool>,
}

pub(super) struct Storey<'a> {
    canvas: &'a Canvas,
    /// Its elevation, in the scene's units.
    pub floor: f64,
    /// Where a token stands that is among the walls of no other storey.
    ground: f64,
    /// The ranges of the walls that do not rise from the ground, each once, from the highest bottom down.
    others: Vec<[f64; 2]>,
    pub has_wall_heights: bool,
}

impl<'a> Storey<'a> {
    /// The storey with the most tokens, and of several the nearest to the ground.
    pub fn new(scene: &Scene, canvas: &'a Canvas, warnings: &mut Warnings) -> Self {
        let switch = scene
            .flags
            .as_ref()
            .and_then(|flags| flags.wall_height.or(flags.old_wall_height))
            .and_then(|switch| switch.is_on);
        let walls = scene
            .walls
            .iter()
            .flatten()
            .filter(|wall| !scene.is_elsewhere(wall.levels.as_deref()));
        let mut others: Vec<[f64; 2]> = walls.map(|wall| wall.heights().range()).collect();
        if switch == Some(false) {
            if others.as_flattened().iter().any(|bound| bound.is_finite()) {
                warnings
                    .say("the walls' heights are not used, since the scene turns Wall Height off");
            }
            others.clear();
        }
        let tokens = scene
            .tokens
            .iter()
            .flatten()
            .filter(|token| token.absence(scene).is_none());
        let elevations: Vec<f64> = tokens.map(super::tokens::Token::elevation).collect();
        let level = scene
            .opening_level()
            .and_then(|level| level.elevation)
            .unwrap_or_default()
            .range();
        let is_off_the_ground = !holds(level, 0.0)
            && level[0].is_finite()
            && elevations.iter().all(|&it| it >= level[0]);
        let ground = if is_off_the_ground { level[0] } else { 0.0 };
        others.retain(|&range| !holds(range, ground));
        others.sort_by(|a, b| b[0].total_cmp(&a[0]).then(b[1].total_cmp(&a[1])));
        others.dedup_by(|lower, higher| lower[0].total_cmp(&higher[0]).is_eq());
        others.truncate(MOST_STOREYS);
        let mut storey = Self {
            canvas,
            floor: ground,
            ground,
            others,
            has_wall_heights: switch != Some(false),
        };
        let mut floors: Vec<f64> = elevations
            .iter()
            .map(|&elevation| storey.floor_under(elevation))
            .collect();
        floors.sort_by(f64::total_cmp);
        let fullest = floors
            .chunk_by(|a, b| a.total_cmp(b).is_eq())
            .min_by(|a, b| {
                b.len()
                    .cmp(&a.len())
                    .then((a[0] - ground).abs().total_cmp(&(b[0] - ground).abs()))
            });
        storey.floor = fullest.map_or(ground, |floors| floors[0]);
        if storey.floor != 0.0 {
            let feet = canvas.feet(storey.floor);
            warnings.say(&format!(
                "the storey at {feet} ft is imported, and heights are measured from its floor"
            ));
        }
        storey
    }

    /// How many feet above this storey's floor an elevation is.
    pub fn above(&self, elevation: f64) -> f64 {
        self.canvas.feet(elevation - self.floor)
    }

    /// How many feet above this storey is the one that a token at `elevation` is in.
    pub fn rise_to(&self, elevation: f64) -> f64 {
        self.above(self.floor_under(elevation))
    }

    fn floor_under(&self, elevation: f64) -> f64 {
        let around = self.others.iter().find(|&&range| holds(range, elevation));
        around.map_or(self.ground, |&[bottom, _]| {
            if bottom.is_finite() {
                bottom
            } else {
                elevation
            }
        })
    }
}

/// The most that tokens are sought in.
const MOST_STOREYS: usize = 1_000;

/// Whoever stands on top of a wall is in the storey above it.
fn holds([bottom, top]: [f64; 2], elevation: f64) -> bool {
    (bottom..top).contains(&elevation)
}
