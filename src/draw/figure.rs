//! A body in profile, made of its six wheels, and the colours of the wheel text's lost diagram.

use super::svg::Svg;
use crate::rules::{Levels, Silhouette, Wheel};
use crate::units::Shape;

pub(super) const FREE: &str = "#58b368";
pub(super) const HIDDEN: &str = "#454b54";
const BELOW: &str = "#a77bd6";
const ABOVE: &str = "#58a0e8";
const FAR_ABOVE: &str = "#f0c93c";

/// Green in the free band, purple below it, blue for the nearest wheels above it, and yellow past those.
pub(super) fn colour(levels: &Levels<'_>, wheel: Wheel) -> &'static str {
    colour_among(
        levels.beyond(wheel),
        Wheel::ALL.iter().map(|&wheel| levels.beyond(wheel)),
    )
}

/// The same, given the levels beyond the free band of one wheel and of all six.
pub(super) fn colour_among(beyond: i64, all: impl Iterator<Item = i64>) -> &'static str {
    let nearest_above = all.filter(|&beyond| beyond > 0).min();
    match beyond {
        0 => FREE,
        ..0 => BELOW,
        beyond if Some(beyond) == nearest_above => ABOVE,
        _ => FAR_ABOVE,
    }
}

/// Left, bottom, width, height and rounding, in levels, from the middle of the foot of the wheel's level. A long body
/// faces right.
fn parts(shape: Shape, wheel: Wheel) -> &'static [[f64; 5]] {
    match (shape, wheel) {
        (Shape::Tall, Wheel::Head) => &[[-0.4, 0.06, 0.8, 0.92, 0.4]],
        (Shape::Tall, Wheel::Chest) => &[[-0.54, 0.02, 1.08, 0.96, 0.2]],
        (Shape::Tall, Wheel::Arms) => &[
            [-0.93, 0.02, 0.34, 0.94, 0.17],
            [0.59, 0.02, 0.34, 0.94, 0.17],
        ],
        (Shape::Tall, Wheel::Belly) => &[[-0.48, 0.56, 0.96, 0.42, 0.12]],
        (Shape::Tall, Wheel::Thigh) => &[
            [-0.48, 0.02, 0.45, 0.5, 0.12],
            [0.03, 0.02, 0.45, 0.5, 0.12],
        ],
        (Shape::Tall, Wheel::Shins) => &[
            [-0.44, 0.01, 0.37, 0.97, 0.14],
            [0.07, 0.01, 0.37, 0.97, 0.14],
        ],
        (Shape::Long, Wheel::Head) => &[[0.7, 0.02, 0.95, 0.9, 0.32]],
        (Shape::Long, Wheel::Chest) => &[[-1.65, 0.02, 2.2, 0.9, 0.3]],
        (Shape::Long, Wheel::Arms) => &[[0.58, 0.02, 0.6, 0.96, 0.2]],
        (Shape::Long, Wheel::Belly) => &[[-1.02, 0.5, 1.6, 0.48, 0.18]],
        (Shape::Long, Wheel::Thigh) => &[
            [-1.58, 0.02, 0.52, 0.96, 0.16],
            [0.62, 0.02, 0.5, 0.96, 0.16],
        ],
        (Shape::Long, Wheel::Shins) => {
            &[[-1.5, 0.01, 0.3, 0.97, 0.1], [0.72, 0.01, 0.3, 0.97, 0.1]]
        }
    }
}

/// How many levels wide its parts are.
fn levels_wide(shape: Shape) -> f64 {
    if shape == Shape::Long { 3.3 } else { 1.9 }
}

#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub shape: Shape,
    /// Its width and height as it is drawn, in feet.
    pub size: [f64; 2],
    /// The level of each wheel when it stands, from the head down.
    pub levels: [f64; 6],
    pub lying: bool,
}

impl Figure {
    /// Standing, with each wheel at its level.
    pub fn in_levels(levels: &Levels<'_>, body: Silhouette) -> Self {
        let upright = Silhouette {
            prone: false,
            ..body
        };
        let level = levels.level_height(body.size).as_feet();
        let levels =
            std::array::from_fn(|wheel| levels.level_of(upright, Wheel::ALL[wheel]) as f64);
        let figure = Self {
            levels,
            ..Self::of_height(body.shape, 4.0 * level)
        };
        Self {
            size: [figure.size[0], level * figure.levels_tall()],
            ..figure
        }
    }

    /// Standing, this many feet tall.
    pub fn of_height(shape: Shape, height: f64) -> Self {
        let width = height
            * if shape == Shape::Long {
                1.6
            } else {
                levels_wide(shape) / 4.0
            };
        Self {
            shape,
            size: [width, height],
            levels: [3.0, 2.0, 2.0, 1.0, 1.0, 0.0],
            lying: false,
        }
    }

    /// The same body, prone and one level high.
    pub fn lying(self) -> Self {
        let [width, height] = self.size;
        Self {
            size: [width.max(height), height / self.levels_tall()],
            lying: true,
            ..self
        }
    }

    fn levels_tall(&self) -> f64 {
        self.levels.into_iter().fold(0.0, f64::max) + 1.0
    }

    /// Draws it with its feet at `[x, y]`, at `scale` pixels to a foot. `paint` styles each wheel.
    pub fn draw(
        &self,
        svg: &mut Svg,
        [x, y]: [f64; 2],
        scale: f64,
        faces_left: bool,
        paint: impl Fn(Wheel) -> String,
    ) {
        let [width, height] = self.size.map(|it| it * scale);
        let wide = levels_wide(self.shape);
        let tall = self.levels_tall();
        let matrix = if self.lying && self.shape == Shape::Tall {
            [
                0.0,
                height / wide,
                width / tall,
                0.0,
                x - width / 2.0,
                y - height / 2.0,
            ]
        } else {
            [
                if faces_left { -width } else { width } / wide,
                0.0,
                0.0,
                -height / tall,
                x,
                y,
            ]
        };
        let matrix = matrix.map(|number| format!("{number:.3}")).join(" ");
        svg.add(format_args!(
            r#"<g class="body" transform="matrix({matrix})" stroke-width="0.035">"#
        ));
        for (&wheel, level) in Wheel::ALL.iter().zip(self.levels) {
            for [left, bottom, width, height, rounding] in parts(self.shape, wheel) {
                let bottom = bottom + level;
                let style = paint(wheel);
                svg.add(format_args!(
                    r#"<rect x="{left}" y="{bottom:.2}" width="{width}" height="{height}" rx="{rounding}" {style}/>"#
                ));
            }
        }
        svg.add(format_args!("</g>"));
    }

    /// Fills its outline with specks.
    pub fn draw_swarm(&self, svg: &mut Svg, [x, y]: [f64; 2], scale: f64, style: &str) {
        let [width, height] = self.size.map(|it| it * scale);
        for speck in (0..36).map(f64::from) {
            let x = x + width * ((speck + 0.5) / 36.0 - 0.5);
            let y = y - height * (0.1 + 0.8 * (speck * 0.382).fract());
            svg.add(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" {style}/>"#,
                height * 0.07
            ));
        }
    }
}
