//! The checks on a map's picture, walls and floors.

use std::fmt::Display;

use super::{ANY_DISTANCE, Faults, any_elevation};
use crate::encounter::{LowWall, Map, limits};
use crate::grid::Point;

impl Faults {
    pub fn map(&mut self, map: &Map) {
        self.size("map.size", map.size);
        self.picture(map);
        self.marked_squares(map);
        self.walls(map);
        self.low_walls(map);
        self.range("map", "ceiling", map.ceiling, any_elevation());
        self.lights(map);
        self.zones(map);
        self.floors(map);
    }

    fn picture(&mut self, map: &Map) {
        if let Some(image) = &map.image {
            self.name("map.image", image);
            if image.contains(['/', '\\', ':']) || image.trim_matches('.').is_empty() {
                let message =
                    format!("`{image}` must be the name of a file beside this one, with no folder");
                self.invalid("map.image", message);
            }
        }
        if let Some(size) = map.image_size
            && size.x.min(size.y) < Point::UNIT / 100
        {
            let message = "the picture must cover some of the map, such as [24, 16]";
            self.invalid("map.image_size", message.into());
        }
    }

    fn marked_squares(&mut self, map: &Map) {
        for (key, squares) in [("solid", &map.solid), ("difficult", &map.difficult)] {
            for (index, &square) in squares.iter().enumerate() {
                self.square(format_args!("map.{key}.{index}"), square);
            }
        }
        let marked = map.solid.len() + map.difficult.len();
        let what = "solid and difficult squares";
        self.count("map.solid", what, marked, limits::MARKED_SQUARES);
    }

    fn line(&mut self, key: impl Display, points: &[Point]) {
        if points.len() < 2 {
            let message = "a line needs two points or more: [[8, 0], [8, 5]]";
            self.invalid(key, message.into());
        }
    }

    fn walls(&mut self, map: &Map) {
        for (key, lines) in [("walls", &map.walls), ("windows", &map.windows)] {
            for (index, line) in lines.iter().enumerate() {
                self.line(format_args!("map.{key}.{index}"), line);
            }
        }
        let count = map.barriers().count();
        self.count("map.walls", "wall segments", count, limits::WALL_SEGMENTS);
    }

    fn low_walls(&mut self, map: &Map) {
        let count = map.low_walls.iter().flat_map(LowWall::segments).count();
        let what = "segments of low wall";
        self.count("map.low_walls", what, count, limits::LOW_WALL_SEGMENTS);
        for (index, wall) in map.low_walls.iter().enumerate() {
            let owner = format_args!("map.low_walls.{index}");
            self.line(format_args!("{owner}.line"), &wall.line);
            self.range(owner, "height", wall.height, ANY_DISTANCE);
        }
    }

    fn floors(&mut self, map: &Map) {
        self.count("map.floors", "floors", map.floors.len(), limits::FLOORS);
        for (index, floor) in map.floors.iter().enumerate() {
            let owner = format_args!("map.floors.{index}");
            self.square(format_args!("{owner}.at"), floor.at);
            self.size(format_args!("{owner}.size"), floor.size);
            self.range(owner, "height", floor.height, any_elevation());
        }
    }
}
