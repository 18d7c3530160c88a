//! A map as it is drawn from a file's lines, keeping only those that lie on it.

use super::wall_gaps;
use crate::encounter::limits::{LOW_WALL_SEGMENTS, MAP_SIDE, WALL_SEGMENTS};
use crate::encounter::{Barrier, Door, LowWall, Map};
use crate::error::{Error, FaultKind};
use crate::grid::{Point, Segment, Wall};
use crate::import::warnings::Warnings;
use crate::units::Length;

pub(super) struct MapBuilder {
    map: Map,
    /// Each segment of low wall with its height, until it is known how many there are.
    low: Vec<Wall<Length>>,
    segments: usize,
    outside: usize,
}

impl MapBuilder {
    /// `size` is in squares. A part of a square counts as a whole one.
    pub fn new(size: [f64; 2]) -> Result<Self, Error> {
        let [width, height] = size.map(|side| (side - 0.001).ceil());
        if !(width >= 1.0 && height >= 1.0) {
            return Err(Error::new(format!(
                "a map of {} x {} squares holds no square",
                size[0], size[1]
            )));
        }
        if width.max(height) > f64::from(MAP_SIDE) {
            let limit = format!("the limit of a {MAP_SIDE} x {MAP_SIDE} map");
            return Err(Error::of_kind(
                FaultKind::Limit,
                format!("a map of {width} x {height} squares is past {limit}"),
            ));
        }
        Ok(Self {
            map: Map::new(width as i32, height as i32),
            low: Vec::new(),
            segments: 0,
            outside: 0,
        })
    }

    /// Draws one segment, in squares from the map's corner.
    pub fn draw(&mut self, barrier: Barrier, from: [f64; 2], to: [f64; 2]) -> Result<(), Error> {
        if let Some(segment) = self.admit(from, to)? {
            self.add(barrier, segment);
        }
        Ok(())
    }

    pub fn draw_low(&mut self, height: Length, from: [f64; 2], to: [f64; 2]) -> Result<(), Error> {
        let segment = self.admit(from, to)?;
        self.low.extend(segment.map(|segment| Wall {
            segment,
            label: height,
        }));
        Ok(())
    }

    pub fn finish(mut self, warnings: &mut Warnings) -> Map {
        if self.outside > 0 {
            warnings.say(&format!(
                "wall and door segments that lie outside the map are left out: {}",
                self.outside
            ));
        }
        wall_gaps::seal(
            &mut self.map,
            &mut self.low,
            WALL_SEGMENTS - self.segments,
            warnings,
        );
        self.shed_low_walls(warnings);
        for Wall {
            segment: Segment { from, to },
            label: height,
        } in self.low
        {
            match self.map.low_walls.last_mut() {
                Some(wall) if wall.height == height && wall.line.last() == Some(&from) => {
                    wall.line.push(to);
                }
                _ => self.map.low_walls.push(LowWall::new([from, to], height)),
            }
        }
        self.map
    }

    /// The segment, if it is on the map. One that crosses the edge is kept whole, so that no joint is moved.
    fn admit(&mut self, from: [f64; 2], to: [f64; 2]) -> Result<Option<Segment>, Error> {
        let segment = Segment {
            from: Point::try_from(from)?,
            to: Point::try_from(to)?,
        };
        if segment.from == segment.to {
            return Ok(None);
        }
        if !segment.touches_area(self.map.extent()) {
            self.outside += 1;
            return Ok(None);
        }
        self.segments += 1;
        if self.segments > WALL_SEGMENTS {
            return Err(Error::of_kind(
                FaultKind::Limit,
                format!("the map is past the limit of {WALL_SEGMENTS} wall segments"),
            ));
        }
        Ok(Some(segment))
    }

    fn add(&mut self, barrier: Barrier, Segment { from, to }: Segment) {
        let lines = match barrier {
            Barrier::Wall | Barrier::Solid(_) => &mut self.map.walls,
            Barrier::Window => &mut self.map.windows,
            Barrier::Door { open } => return self.map.doors.push(Door { from, to, open }),
        };
        match lines.last_mut() {
            Some(line) if line.last() == Some(&from) => line.push(to),
            _ => lines.push(vec![from, to]),
        }
    }

    /// Past the limit, the highest low walls become whichever is more like them, a wall or a window.
    fn shed_low_walls(&mut self, warnings: &mut Warnings) {
        const EYE_LEVEL: Length = Length::feet(5);
        if self.low.len() <= LOW_WALL_SEGMENTS {
            return;
        }
        self.low.sort_by_key(|wall| wall.label);
        let shed = self.low.split_off(LOW_WALL_SEGMENTS);
        let windows = shed.partition_point(|wall| wall.label < EYE_LEVEL);
        for (walls, barrier, what) in [
            (
                &shed[..windows],
                Barrier::Window,
                format!("under {EYE_LEVEL} become windows, which give no cover"),
            ),
            (
                &shed[windows..],
                Barrier::Wall,
                format!("of {EYE_LEVEL} or more become walls"),
            ),
        ] {
            if let Some(first) = walls.first() {
                warnings.say(&format!(
                    "past the limit of {LOW_WALL_SEGMENTS} segments of low wall, those {what}: {}, the first at {}",
                    walls.len(),
                    first.segment.from
                ));
            }
            for wall in walls {
                self.add(barrier, wall.segment);
            }
        }
    }
}
