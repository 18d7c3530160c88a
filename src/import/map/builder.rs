//! A map as it is drawn from a file's lines, keeping only those that lie on it.

use super::joints;
use crate::encounter::limits::{MAP_SIDE, WALL_SEGMENTS};
use crate::encounter::{Barrier, Door, Map};
use crate::error::{Error, FaultKind};
use crate::grid::{Point, Segment};
use crate::import::warnings::Warnings;

pub(super) struct MapBuilder {
    map: Map,
    segments: usize,
    outside: usize,
}

impl MapBuilder {
    /// `size` is in squares. A part of a square counts as a whole one.
    pub fn new(size: [f64; 2]) -> Result<Self, Error> {
        let [width, height] = size.map(|side| (side - 0.001).ceil());
        if !(width >= 1.0 && height >= 1.0) {
            return Err(Error::new(format!("a map of {} x {} squares holds no square", size[0], size[1])));
        }
        if width.max(height) > f64::from(MAP_SIDE) {
            let limit = format!("the limit of a {MAP_SIDE} x {MAP_SIDE} map");
            return Err(Error::of_kind(
                FaultKind::Limit,
                format!("a map of {width} x {height} squares is past {limit}"),
            ));
        }
        Ok(Self { map: Map::new(width as i32, height as i32), segments: 0, outside: 0 })
    }

    /// Draws one segment, in squares from the map's corner. One that crosses the edge is kept whole, so that no joint
    /// is moved.
    pub fn draw(&mut self, barrier: Barrier, from: [f64; 2], to: [f64; 2]) -> Result<(), Error> {
        let (from, to) = (Point::try_from(from)?, Point::try_from(to)?);
        if from == to {
            return Ok(());
        }
        if !(Segment { from, to }).touches_area(self.map.extent()) {
            self.outside += 1;
            return Ok(());
        }
        self.segments += 1;
        if self.segments > WALL_SEGMENTS {
            return Err(Error::of_kind(
                FaultKind::Limit,
                format!("the map is past the limit of {WALL_SEGMENTS} wall segments"),
            ));
        }
        let lines = match barrier {
            Barrier::Wall | Barrier::Solid(_) => &mut self.map.walls,
            Barrier::Window => &mut self.map.windows,
            Barrier::Door { open } => {
                self.map.doors.push(Door { from, to, open });
                return Ok(());
            }
        };
        match lines.last_mut() {
            Some(line) if line.last() == Some(&from) => line.push(to),
            _ => lines.push(vec![from, to]),
        }
        Ok(())
    }

    pub fn finish(mut self, warnings: &mut Warnings) -> Map {
        if self.outside > 0 {
            warnings.say(&format!("wall and door segments that lie outside the map are left out: {}", self.outside));
        }
        joints::seal(&mut self.map, WALL_SEGMENTS - self.segments, warnings);
        self.map
    }
}
