//! The shapes of a region, and the squares that they cover.

use std::f64::consts::TAU;

use serde::Deserialize;

use super::{Number, or};
use crate::grid::Area;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Shape {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub hole: Option<bool>,
    points: Option<Vec<Number>>,
    x: Option<Number>,
    y: Option<Number>,
    width: Option<Number>,
    height: Option<Number>,
    radius: Option<Number>,
    radius_x: Option<Number>,
    radius_y: Option<Number>,
    /// In degrees, clockwise.
    rotation: Option<Number>,
    anchor_x: Option<Number>,
    anchor_y: Option<Number>,
}

impl Shape {
    /// Its corners in pixels, unless it is of an unknown kind or lacks a measure.
    pub fn outline(&self) -> Option<Vec<[f64; 2]>> {
        match self.kind.as_deref()? {
            "polygon" => Some(
                self.points
                    .as_ref()?
                    .chunks_exact(2)
                    .map(|pair| [pair[0].0, pair[1].0])
                    .collect(),
            ),
            "rectangle" => self.rectangle(),
            "ellipse" => self.ellipse(self.radius_x?.0, self.radius_y?.0),
            "circle" => self.ellipse(self.radius?.0, self.radius?.0),
            _ => None,
        }
    }

    /// With an anchor, it is placed by that and turns about it. Without, it is placed by its corner and turns about
    /// its middle.
    fn rectangle(&self) -> Option<Vec<[f64; 2]>> {
        let x = self.x?.0;
        let y = self.y?.0;
        let width = self.width?.0;
        let height = self.height?.0;
        let (pivot, [across, down]) = match self.anchor_x.zip(self.anchor_y) {
            Some((across, down)) => ([x, y], [across.0, down.0]),
            None => ([x + width / 2.0, y + height / 2.0], [0.5; 2]),
        };
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        Some(
            self.turned(
                pivot,
                corners
                    .into_iter()
                    .map(|[u, v]| [(u - across) * width, (v - down) * height]),
            ),
        )
    }

    fn ellipse(&self, across: f64, down: f64) -> Option<Vec<[f64; 2]>> {
        const SIDES: u32 = 256;
        let angles = (0..SIDES).map(|side| TAU * f64::from(side) / f64::from(SIDES));
        Some(self.turned(
            [self.x?.0, self.y?.0],
            angles.map(|angle| [across * angle.cos(), down * angle.sin()]),
        ))
    }

    fn turned(&self, [x, y]: [f64; 2], offsets: impl Iterator<Item = [f64; 2]>) -> Vec<[f64; 2]> {
        let (sin, cos) = or(self.rotation, 0.0).to_radians().sin_cos();
        offsets
            .map(|[u, v]| [x + u * cos - v * sin, y + u * sin + v * cos])
            .collect()
    }
}

/// The runs of squares in row `y` of a map `width` wide whose middles are inside `outline`, which is in squares.
pub(super) fn runs(outline: &[[f64; 2]], y: i32, width: i32) -> Vec<Area> {
    let middle = f64::from(y) + 0.5;
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossing = edges.filter(|(from, to)| (from[1] <= middle) != (to[1] <= middle));
    let crossings = crossing.map(|([x1, y1], [x2, y2])| x1 + (x2 - x1) * (middle - y1) / (y2 - y1));
    let mut columns: Vec<i32> = crossings
        .map(|x| ((x - 0.5).ceil() as i32).clamp(0, width))
        .collect();
    columns.sort_unstable();
    columns
        .chunks_exact(2)
        .map(|ends| Area {
            x: ends[0],
            y,
            width: ends[1] - ends[0],
            height: 1,
        })
        .collect()
}
