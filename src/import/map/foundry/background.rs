//! Where a scene's picture lies on the map. The export has only its path, so it is supplied afterwards.

use serde::Deserialize;

use super::canvas::Canvas;
use super::{Number, Scene, or};
use crate::encounter::Map;
use crate::grid::Point;
use crate::import::warnings::Warnings;

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Texture {
    offset_x: Option<Number>,
    offset_y: Option<Number>,
    scale_x: Option<Number>,
    scale_y: Option<Number>,
    /// The point that stays put when it is scaled, as a share of its width.
    anchor_x: Option<Number>,
    anchor_y: Option<Number>,
    rotation: Option<Number>,
    fit: Option<String>,
}

pub(super) fn place(scene: &Scene, canvas: &Canvas, map: &mut Map, warnings: &mut Warnings) {
    warnings
        .say("a scene export holds no picture; to show one, drop it on the page, or name it as `image` under [map]");
    let background = scene.background.clone().unwrap_or_default();
    // A scene's shift moves its picture up and to the left. A level's offset moves it down and to the right.
    let shift = [
        background.offset_x.or(scene.shift_x),
        background.offset_y.or(scene.shift_y),
    ]
    .map(|it| or(it, 0.0));
    let of_level = scene
        .opening_level()
        .and_then(|level| level.textures.as_ref());
    let nudge = of_level.map_or([0.0; 2], |it| [or(it.offset_x, 0.0), or(it.offset_y, 0.0)]);
    let texture = of_level.unwrap_or(&background);
    let scale = [texture.scale_x, texture.scale_y].map(|it| or(it, 1.0).abs());
    let anchor = [texture.anchor_x, texture.anchor_y].map(|it| or(it, 0.0));
    let size = [0, 1].map(|axis| canvas.size[axis] * scale[axis]);
    let offset = [0, 1].map(|axis| {
        (nudge[axis] - shift[axis]) / canvas.pixels
            + anchor[axis] * (canvas.size[axis] - size[axis])
    });
    let size = Point::try_from(size)
        .ok()
        .filter(|size| size.x.min(size.y) >= Point::UNIT / 100);
    let placed = size.zip(Point::try_from(offset).ok());
    if let Some((size, offset)) = placed {
        map.image_size = Some(size);
        map.image_offset = Some(offset).filter(|&it| it != Point::default());
    }
    if placed.is_none() || nudge.iter().any(|&by| by != 0.0) || !texture.is_plain() {
        warnings
            .say("the scene stretches, turns or moves its picture, so check that the picture lines up with the walls");
    }
}

impl Texture {
    fn is_plain(&self) -> bool {
        [self.scale_x, self.scale_y]
            .iter()
            .all(|&scale| (or(scale, 1.0) - 1.0).abs() < f64::EPSILON)
            && or(self.rotation, 0.0) == 0.0
            && self.fit.as_deref().is_none_or(|fit| fit == "fill")
    }
}
