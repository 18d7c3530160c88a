//! A scene's darkness and its lights.

use serde::Deserialize;

use super::canvas::Canvas;
use super::storey::Storey;
use super::{Number, OTHER_LEVEL, Scene, or};
use crate::encounter::Map;
use crate::import::map::lights;
use crate::import::warnings::Warnings;
use crate::units::Length;

/// From version 12. Before that its keys are the scene's own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Environment {
    darkness_level: Option<Number>,
    global_light: Option<GlobalLight>,
}

#[derive(Deserialize)]
struct GlobalLight {
    enabled: Option<bool>,
    darkness: Option<Darkness>,
}

/// The scene's darkness between which a light is on.
#[derive(Clone, Copy, Default, Deserialize)]
struct Darkness {
    min: Option<Number>,
    max: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Light {
    x: Option<Number>,
    y: Option<Number>,
    elevation: Option<Number>,
    hidden: Option<bool>,
    levels: Option<Vec<String>>,
    /// From version 9. Before that its keys are the light's own.
    config: Option<Glow>,
    bright: Option<Number>,
    dim: Option<Number>,
    angle: Option<Number>,
    darkness_threshold: Option<Number>,
}

/// What a light or a token sheds. Its radii are in the scene's units.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Glow {
    bright: Option<Number>,
    dim: Option<Number>,
    angle: Option<Number>,
    luminosity: Option<Number>,
    negative: Option<bool>,
    darkness: Option<Darkness>,
}

pub(super) fn light_up(
    scene: &Scene,
    canvas: &Canvas,
    storey: &Storey,
    map: &mut Map,
    warnings: &mut Warnings,
) {
    if !is_lit_throughout(scene) {
        lights::set_level(map, 1.0 - darkness(scene), warnings);
    }
    for (light, number) in scene.lights.iter().flatten().zip(1..) {
        let place = format!("light {number}");
        let is_on_another_storey = storey.rise_to(or(light.elevation, storey.floor)) != 0.0;
        if is_on_another_storey || scene.is_elsewhere(light.levels.as_deref()) {
            warnings.at(OTHER_LEVEL, &place, "");
        } else if light.hidden == Some(true) {
            warnings.at(OFF, &place, "");
        } else if let (Some(x), Some(y)) = (light.x, light.y)
            && let Some(radius) = light.glow().radius(scene, canvas, &place, warnings)
        {
            lights::add(map, canvas.squares([x.0, y.0]), radius, &place, warnings);
        }
    }
}

const OFF: &str = "a light that is switched off is left out";

/// From 0 to 1.
fn darkness(scene: &Scene) -> f64 {
    let level = scene.environment.as_ref().and_then(|it| it.darkness_level);
    or(level.or(scene.darkness), 0.0)
}

/// Whether tokens see everything, however dark it is shown.
fn is_lit_throughout(scene: &Scene) -> bool {
    if scene.token_vision == Some(false) {
        return true;
    }
    let (enabled, when) = match scene
        .environment
        .as_ref()
        .and_then(|it| it.global_light.as_ref())
    {
        Some(global) => (global.enabled, global.darkness.unwrap_or_default()),
        None => (
            scene.global_light,
            Darkness {
                min: None,
                max: scene.global_light_threshold,
            },
        ),
    };
    enabled == Some(true) && when.holds(darkness(scene))
}

impl Darkness {
    fn holds(self, darkness: f64) -> bool {
        (or(self.min, 0.0)..=or(self.max, 1.0)).contains(&darkness)
    }
}

impl Light {
    fn glow(&self) -> Glow {
        self.config.unwrap_or(Glow {
            angle: self.angle,
            darkness: Some(Darkness {
                min: self.darkness_threshold,
                max: None,
            }),
            ..Glow::new(self.bright, self.dim)
        })
    }
}

impl Glow {
    pub fn new(bright: Option<Number>, dim: Option<Number>) -> Self {
        Self {
            bright,
            dim,
            ..Self::default()
        }
    }

    /// A light of Armspan's is dimmer for as far again, so it is the bright radius or half the dim one.
    pub fn radius(
        self,
        scene: &Scene,
        canvas: &Canvas,
        place: &str,
        warnings: &mut Warnings,
    ) -> Option<Length> {
        let bright = or(self.bright, 0.0);
        let dim = or(self.dim, 0.0);
        let radius = lights::radius(canvas.feet(bright.abs().max(dim.abs() / 2.0)))?;
        if self.negative == Some(true) || or(self.luminosity, 0.0).min(bright).min(dim) < 0.0 {
            warnings.at(
                "a source of darkness is left out; add it as a zone",
                place,
                "",
            );
            return None;
        }
        if !self.darkness.unwrap_or_default().holds(darkness(scene)) {
            warnings.at(OFF, place, "");
            return None;
        }
        if (1.0..360.0).contains(&or(self.angle, 360.0)) {
            warnings.at(
                "a beam of light is imported as shining all round",
                place,
                "",
            );
        }
        Some(radius)
    }
}
