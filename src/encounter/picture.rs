//! Where the map's picture lies, and how the map is sized round it.

use super::limits::MAP_SIDE;
use super::{Encounter, Floor, LowWall, Map, Zone};
use crate::grid::{Area, Point};

/// A strip of picture no wider than this, in squares, is not worth a row or a column of the map.
const SLIVER: f64 = 0.1;

impl Map {
    /// The picture's top-left and bottom-right corners.
    pub(crate) fn picture_corners(&self) -> [Point; 2] {
        let from = self.image_offset.unwrap_or([0, 0].into());
        let size = self.image_size.unwrap_or(self.size.into());
        [
            from,
            Point {
                x: from.x + size.x,
                y: from.y + size.y,
            },
        ]
    }

    /// Changes the size of the map, and leaves its picture as it lies.
    pub(crate) fn resize(&mut self, size: [i32; 2]) {
        if self.image.is_some() || self.image_offset.is_some() {
            self.image_size.get_or_insert(self.size.into());
        }
        self.size = size;
    }

    pub(crate) fn remove_picture(&mut self) {
        self.image = None;
        self.image_size = None;
        self.image_offset = None;
    }

    /// Names a new picture. It takes the place that an imported scene keeps for one, but not that of another picture.
    pub(crate) fn lay_picture(&mut self, name: String) {
        if self.image.replace(name).is_some() {
            self.image_size = None;
            self.image_offset = None;
        }
    }
}

impl Encounter {
    /// The least size of map that holds the picture of `map` and all that is on the map now.
    pub(super) fn size_round_picture(&self, map: &Map) -> [i32; 2] {
        let squares = map
            .solid
            .iter()
            .chain(&map.difficult)
            .map(|&square| Area::of(square));
        let bodies = self.creatures().map(|creature| self.footprint_of(creature));
        let areas = squares
            .chain(bodies)
            .chain(map.floors.iter().map(Floor::area))
            .chain(map.zones.iter().map(Zone::bounds))
            .chain(map.lights.iter().map(|light| Area::footprint(light.at, 0)));
        let lines = map
            .barriers()
            .map(|wall| wall.segment)
            .chain(map.low_walls.iter().flat_map(LowWall::segments));
        let corners = areas
            .map(|area| [area.right(), area.bottom()].into())
            .chain(lines.map(|line| line.bounds().1));
        let used = corners
            .map(Point::coordinates)
            .fold([0.0; 2], |[x, y], far| [far[0].max(x), far[1].max(y)]);
        let picture = map.picture_corners()[1].coordinates();
        [0, 1].map(|axis| {
            let kept = (used[axis].ceil() as i32).min(map.size[axis]);
            ((picture[axis] - SLIVER).ceil() as i32)
                .max(kept)
                .clamp(1, MAP_SIDE)
        })
    }
}
