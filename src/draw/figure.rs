//! A body in profile, made of its six wheels, and the colours of the wheel text's lost diagram.

use super::svg::Svg;
use crate::rules::{Levels, Silhouette, Wheel};

pub(super) const FREE: &str = "#58b368";
const BELOW: &str = "#a77bd6";
const ABOVE: &str = "#58a0e8";
const FAR_ABOVE: &str = "#f0c93c";

/// Green in the free band, purple below it, blue for the nearest wheels above it, and yellow past those.
pub(super) fn colour(levels: &Levels<'_>, wheel: Wheel) -> &'static str {
    colour_among(levels.beyond(wheel), Wheel::ALL.iter().map(|&wheel| levels.beyond(wheel)))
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

/// How many of its own levels tall a body is drawn when it stands.
pub(super) fn levels_tall(levels: &Levels<'_>, body: Silhouette) -> f64 {
    Wheel::ALL.iter().map(|&wheel| levels.level_of(body, wheel) + 1).max().unwrap_or(1) as f64
}

/// How many of its own levels wide a body is drawn.
pub(super) fn levels_wide(levels: &Levels<'_>, body: Silhouette) -> f64 {
    if body.prone { levels_tall(levels, Silhouette { prone: false, ..body }) } else { 1.9 }
}

/// Left, bottom, width, height and rounding, in levels, from the middle of the foot of the wheel's level.
fn parts(wheel: Wheel) -> &'static [[f64; 5]] {
    match wheel {
        Wheel::Head => &[[-0.4, 0.06, 0.8, 0.92, 0.4]],
        Wheel::Chest => &[[-0.54, 0.02, 1.08, 0.96, 0.2]],
        Wheel::Arms => &[[-0.93, 0.02, 0.34, 0.94, 0.17], [0.59, 0.02, 0.34, 0.94, 0.17]],
        Wheel::Belly => &[[-0.48, 0.56, 0.96, 0.42, 0.12]],
        Wheel::Thigh => &[[-0.48, 0.02, 0.45, 0.5, 0.12], [0.03, 0.02, 0.45, 0.5, 0.12]],
        Wheel::Shins => &[[-0.44, 0.01, 0.37, 0.97, 0.14], [0.07, 0.01, 0.37, 0.97, 0.14]],
    }
}

/// Draws a body with its feet at `[x, y]` and each of its levels `level` pixels high. `paint` styles each wheel.
pub(super) fn draw(
    svg: &mut Svg,
    levels: &Levels<'_>,
    body: Silhouette,
    [x, y]: [f64; 2],
    level: f64,
    paint: impl Fn(Wheel) -> String,
) {
    let upright = Silhouette { prone: false, ..body };
    let matrix = if body.prone {
        [0.0, level / 1.9, level, 0.0, x - level * levels_tall(levels, upright) / 2.0, y - level / 2.0]
    } else {
        [level, 0.0, 0.0, -level, x, y]
    };
    let matrix = matrix.map(|number| format!("{number:.3}")).join(" ");
    svg.add(format_args!(r#"<g transform="matrix({matrix})" stroke-width="0.035">"#));
    for &wheel in Wheel::ALL {
        for [left, bottom, width, height, rounding] in parts(wheel) {
            let (bottom, style) = (bottom + levels.level_of(upright, wheel) as f64, paint(wheel));
            svg.add(format_args!(
                r#"<rect x="{left}" y="{bottom:.2}" width="{width}" height="{height}" rx="{rounding}" {style}/>"#
            ));
        }
    }
    svg.add(format_args!("</g>"));
}
