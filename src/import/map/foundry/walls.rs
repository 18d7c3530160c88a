//! What each of a scene's walls becomes.

use serde::Deserialize;

use super::canvas::Canvas;
use super::storey::{Heights, Storey, WallFlags};
use super::{MapBuilder, Number, OTHER_LEVEL, Scene, choice};
use crate::encounter::Barrier;
use crate::encounter::limits::DISTANCE;
use crate::error::Error;
use crate::import::roster::LEFT_OUT;
use crate::import::warnings::Warnings;
use crate::units::Length;

#[derive(Deserialize)]
pub(super) struct Wall {
    c: Option<Vec<Option<Number>>>,
    #[serde(rename = "move")]
    movement: Option<Number>,
    sight: Option<Number>,
    /// The old name of `sight`.
    sense: Option<Number>,
    door: Option<Number>,
    ds: Option<Number>,
    dir: Option<Number>,
    pub levels: Option<Vec<String>>,
    flags: Option<WallFlags>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Clear,
    /// Blocked only by the second such wall on a line.
    Limited,
    Blocked,
    /// Proximity.
    ClearFromNear,
    /// Reverse proximity.
    ClearFromAfar,
}

enum Line {
    Full(Barrier),
    Low(Length),
}

/// A wall of this many feet or more has no top, unless it has limited sight.
const FULL_HEIGHT: f64 = 10.0;
/// A wall that starts this many feet up, or more, is over the heads of those on the floor.
const OVERHEAD: f64 = 5.0;
/// For a limited wall, which outlines a boulder or a parapet and does not say how high.
const LIMITED_HEIGHT: Length = Length::feet(3);

pub(super) fn draw(
    scene: &Scene,
    canvas: &Canvas,
    storey: &Storey,
    builder: &mut MapBuilder,
    warnings: &mut Warnings,
) -> Result<(), Error> {
    for (wall, number) in scene.walls.iter().flatten().zip(1..) {
        let place = format!("wall {number}");
        let Some(&[Some(x1), Some(y1), Some(x2), Some(y2)]) = wall.c.as_deref() else {
            warnings.at(LEFT_OUT, &place, "`c` is not four numbers");
            continue;
        };
        if scene.is_elsewhere(wall.levels.as_deref()) {
            warnings.at(OTHER_LEVEL, &place, "");
            continue;
        }
        let [from, to] = [[x1.0, y1.0], [x2.0, y2.0]].map(|end| canvas.squares(end));
        match wall.line(storey, |what| warnings.at(what, &place, "")) {
            Some(Line::Full(barrier)) => builder.draw(barrier, from, to)?,
            Some(Line::Low(height)) => builder.draw_low(height, from, to)?,
            None => {}
        }
    }
    Ok(())
}

impl Wall {
    pub fn heights(&self) -> Heights {
        self.flags
            .as_ref()
            .and_then(WallFlags::heights)
            .unwrap_or_default()
    }

    fn sight(&self) -> Sight {
        match choice(self.sight.or(self.sense), 20) {
            0 => Sight::Clear,
            // Before version 9 the choices were 0, 1 and 2.
            2 | 10 => Sight::Limited,
            30 => Sight::ClearFromNear,
            40 => Sight::ClearFromAfar,
            _ => Sight::Blocked,
        }
    }

    fn line(&self, storey: &Storey, mut warn: impl FnMut(&str)) -> Option<Line> {
        let heights = if storey.has_wall_heights {
            self.heights()
        } else {
            Heights::default()
        };
        let [bottom, top] = heights.range().map(|elevation| storey.above(elevation));
        if top <= 0.0 || bottom >= OVERHEAD {
            warn("left out, since its heights put it on another storey");
            return None;
        }
        if choice(self.movement, 20) == 0 {
            warn("left out, since it does not stop movement");
            return None;
        }
        if choice(self.dir, 0) != 0 {
            warn("a one-way wall is imported as blocking both ways");
        }
        if bottom > 0.0 {
            warn("a wall that starts a little above the floor is imported as standing on it");
        }
        let stated = Length::from_feet(top).ok();
        let low = stated.filter(|_| top < FULL_HEIGHT);
        if choice(self.door, 0) != 0 {
            if low.is_some() || self.sight() != Sight::Blocked {
                warn(
                    "a door that can be seen through or over is imported as a whole door, which is total cover when closed",
                );
            }
            return Some(Line::Full(Barrier::Door {
                open: choice(self.ds, 0) == 1,
            }));
        }
        Some(match (low, self.sight()) {
            (Some(height), _) => {
                warn(&format!(
                    "a wall under {FULL_HEIGHT} ft high is imported as a low wall of its height"
                ));
                Line::Low(height)
            }
            (None, Sight::Limited) if top.is_finite() => {
                warn(
                    "a wall with limited sight and a stated top is imported as a low wall of that height",
                );
                Line::Low(stated.map_or(DISTANCE, |height| height.min(DISTANCE)))
            }
            (None, Sight::Limited) => {
                warn(&format!(
                    "a wall with limited sight is imported as a low wall, at a guess of {LIMITED_HEIGHT}"
                ));
                Line::Low(LIMITED_HEIGHT)
            }
            (None, Sight::ClearFromNear) => {
                warn(
                    "a wall with proximity sight is imported as a window, which is clear from any distance",
                );
                Line::Full(Barrier::Window)
            }
            (None, Sight::ClearFromAfar) => {
                warn(
                    "a wall with reverse proximity sight is imported as a wall, which blocks from afar too",
                );
                Line::Full(Barrier::Wall)
            }
            (None, Sight::Clear) => Line::Full(Barrier::Window),
            (None, Sight::Blocked) => Line::Full(Barrier::Wall),
        })
    }
}
