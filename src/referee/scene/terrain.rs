//! The map, indexed for questions.

use std::fmt;

use super::lighting::Lighting;
use super::zones::Zones;
use crate::encounter::{Barrier, Door, Map, Stroke};
use crate::grid::{Area, Budget, Heights, Passage, Point, Slope, Square, Wall, WallIndex};
use crate::rules::RuleSet;
use crate::rules::creature::height::Frame;
use crate::units::Length;

/// The steps of work in sweeping a body past one low wall.
const WORK_OF_A_LOW_WALL: usize = 32;
/// In sorting in the floor of one square.
const WORK_OF_A_FLOOR: usize = 4;
/// In looking one square further each way through rock.
const WORK_OF_A_RUN_OF_ROCK: usize = 8;

impl fmt::Display for Wall<Barrier> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.label {
            Barrier::Wall => "wall",
            Barrier::Door { .. } => "closed door",
            Barrier::Window => "window",
            Barrier::Solid(square) => return write!(f, "the solid square at {square}"),
        };
        write!(
            f,
            "the {noun} from {} to {}",
            self.segment.from, self.segment.to
        )
    }
}

/// A low wall, or the edge of a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rise {
    /// Above floor 0.
    pub top: Length,
    /// A low wall's own height.
    pub wall: Option<Length>,
}

impl fmt::Display for Wall<Rise> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.label.wall {
            Some(height) => write!(f, "the wall {height} high")?,
            None => write!(f, "the edge of the floor at {}", self.label.top)?,
        }
        write!(f, " from {} to {}", self.segment.from, self.segment.to)
    }
}

/// A map's low walls, cut wherever the floor under them changes.
#[derive(Default)]
struct LowWalls {
    low: Vec<Wall<Rise>>,
    /// The stretches that reach the ceiling, and so are walls.
    roofed: Vec<Wall<Barrier>>,
    too_tall: Vec<(Point, Length)>,
}

impl LowWalls {
    fn on(map: &Map, floors: &Heights<Length>) -> Self {
        let mut walls = Self::default();
        for wall in &map.low_walls {
            let mut highest = None;
            for (segment, floor) in wall
                .segments()
                .flat_map(|it| it.on_floors(floors, map.extent()))
            {
                let top = floor + wall.height;
                highest = highest.max(Some(top));
                if map.ceiling.is_none_or(|roof| top < roof) {
                    let label = Rise {
                        top,
                        wall: Some(wall.height),
                    };
                    walls.low.push(Wall { segment, label });
                } else {
                    let label = Barrier::Wall;
                    walls.roofed.push(Wall { segment, label });
                }
            }
            if let Some(top) = highest
                && map.ceiling.is_some_and(|roof| top > roof)
            {
                walls.too_tall.push((wall.line[0], top));
            }
        }
        walls
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub extent: Area,
    /// Everything that stops a line. The doors come first, open ones too, and the walls that were drawn last.
    pub walls: WallIndex<Barrier>,
    pub windows: WallIndex<Barrier>,
    pub passage: Passage,
    pub zones: Zones,
    pub lighting: Lighting,
    floors: Heights<Length>,
    /// The low walls and the edges of floors.
    pub relief: WallIndex<Rise>,
    low_walls: WallIndex<Rise>,
    pub ceiling: Option<Length>,
    /// Where each low wall that goes through the ceiling starts, and its top.
    pub too_tall: Vec<(Point, Length)>,
    /// The lowest floor, and the top of the highest floor or low wall.
    pub heights: [Length; 2],
}

impl Terrain {
    pub fn new(map: &Map, rules: &RuleSet) -> Self {
        let extent = map.extent();
        let solid = map.rock();
        let floors = map.floors.iter().map(|floor| (floor.area(), floor.height));
        let floors = Heights::new(extent, floors.collect());
        let LowWalls {
            low: low_walls,
            roofed,
            too_tall,
        } = LowWalls::on(map, &floors);
        let mut walls: Vec<_> = map.doors.iter().map(Door::wall).collect();
        walls.extend(map.outline(&solid));
        walls.extend(roofed);
        walls.extend(Map::labelled(&map.walls, Barrier::Wall));
        let windows: Vec<_> = Map::labelled(&map.windows, Barrier::Window).collect();
        let barriers = walls
            .iter()
            .chain(&windows)
            .filter(|it| it.label.stops_movement());
        let mut relief = Vec::new();
        for (segment, top) in floors.edges() {
            let label = Rise { top, wall: None };
            relief.push(Wall { segment, label });
        }
        relief.extend(&low_walls);
        let [lowest, highest] = floors.range();
        let highest = low_walls
            .iter()
            .map(|it| it.label.top)
            .fold(highest, Length::max);
        let passage = Passage::new(extent, barriers.map(|wall| wall.segment), solid);
        Self {
            extent,
            zones: Zones::new(map, rules, &passage),
            lighting: Lighting::new(map, rules),
            passage,
            walls: WallIndex::finding(extent, walls, Barrier::stops_lines),
            windows: WallIndex::new(extent, windows),
            heights: [lowest, highest],
            relief: WallIndex::new(extent, relief),
            low_walls: WallIndex::new(extent, low_walls),
            floors,
            ceiling: map.ceiling,
            too_tall,
        }
    }

    /// Whether any kind of terrain lies on a square.
    pub fn has_ground(&self, square: Square) -> bool {
        let area = Area::of(square);
        self.zones.underfoot(area).next().is_some() || self.zones.deep_water(area).next().is_some()
    }

    /// Takes in a change to the map, and returns the squares round it.
    pub fn redraw(&mut self, stroke: Stroke, budget: &Budget) -> Area {
        let segment = match stroke {
            Stroke::Wall { segment, .. } => {
                self.walls.push(Wall {
                    segment,
                    label: Barrier::Wall,
                });
                segment
            }
            Stroke::Door { index, open } => {
                self.walls.relabel(index, Barrier::Door { open }, !open);
                self.walls.all()[index].segment
            }
        };
        let round = segment.area().widened(2);
        let near = self
            .walls
            .near(round, budget)
            .chain(self.windows.near(round, budget));
        self.passage.redraw(segment, near.map(|wall| wall.segment));
        round
    }

    /// Whether all the floor is at one height, with no low wall on it.
    #[inline]
    pub fn is_level(&self) -> bool {
        self.relief.all().is_empty()
    }

    /// Whether a low wall or the edge of a floor touches `area`.
    #[inline]
    pub fn is_uneven(&self, area: Area, budget: &Budget) -> bool {
        !self.is_level() && self.relief.touching(area, budget).next().is_some()
    }

    /// For a rise that the line touches in plan. A line that only runs along the edge of a floor is beside the floor.
    pub fn is_above(&self, rise: &Wall<Rise>, line: Slope) -> bool {
        let Rise { top, wall } = rise.label;
        match line.crosses_below(rise.segment, top) {
            Some(below) => below || self.ceiling.is_some_and(|roof| top >= roof),
            None => wall.is_some() && line.runs_below(rise.segment, top),
        }
    }

    /// Whether any of a cube is air.
    pub fn is_open(&self, square: Square, layer: i32, budget: &Budget) -> bool {
        let floor = self.floor_under(Area::of(square), budget);
        !self.passage.is_solid(square)
            && floor < Length::squares(layer + 1)
            && self
                .ceiling
                .is_none_or(|roof| roof > floor.max(Length::squares(layer)))
    }

    /// Of the low walls that a body does not ignore, those that touch `area` and some that do not.
    pub fn low_walls<'a>(
        &'a self,
        frame: &Frame,
        area: Area,
        budget: &'a Budget,
    ) -> impl Iterator<Item = &'a Wall<Rise>> + use<'a> {
        let any = !self.low_walls.all().is_empty();
        let ignored = Some(frame.ignores);
        any.then(|| self.low_walls.touching(area, budget))
            .into_iter()
            .flatten()
            .inspect(|_| budget.charge(WORK_OF_A_LOW_WALL))
            .filter(move |it| it.label.wall > ignored)
    }

    /// The highest of those that it touches on its way from one footprint to another, which may be the same.
    #[inline]
    pub fn low_wall_met<'a>(
        &'a self,
        frame: &Frame,
        from: Area,
        to: Area,
        budget: &'a Budget,
    ) -> Option<&'a Wall<Rise>> {
        let met = self
            .low_walls(frame, from.spanning(to), budget)
            .filter(|wall| wall.segment.touches_sweep(from, to));
        met.max_by_key(|wall| wall.label.top)
    }

    /// The level at which a body stands in `area`.
    #[inline]
    pub fn floor_for(&self, frame: &Frame, area: Area, budget: &Budget) -> Length {
        let highest = self.floor_under(area, budget);
        if area.width == 1 || !self.is_uneven(area, budget) {
            return highest;
        }
        budget.charge(WORK_OF_A_FLOOR * area.count());
        frame.stands_at(self.floors.each_in(area))
    }

    /// The highest floor under `area`.
    #[inline]
    pub fn floor_under(&self, area: Area, budget: &Budget) -> Length {
        budget.charge(self.floors.work(area));
        self.floors.highest_in(area)
    }

    /// Whether rock parts `square` from an area that is itself in rock. Only the outline of rock is among the walls.
    pub fn is_buried(&self, square: Square, from: Area) -> bool {
        self.passage.has_solid(from) && self.passage.is_solid(square) && !from.holds(square)
    }

    /// The walls, closed doors and windows that touch `area`, and some that do not.
    pub fn thin_walls<'a>(
        &'a self,
        area: Area,
        budget: &'a Budget,
    ) -> impl Iterator<Item = &'a Wall<Barrier>> {
        let walls = self
            .walls
            .touching(area, budget)
            .filter(|wall| !matches!(wall.label, Barrier::Solid(_)));
        walls.chain(self.windows.touching(area, budget))
    }

    /// How thick the rock under `area` is at its thickest, by the shorter way through, up to one more than its width.
    pub fn rock_thickness(&self, area: Area, budget: &Budget) -> Option<i32> {
        let is_solid = |square| self.passage.is_solid(square);
        let run = |from: Square, (x, y): (i32, i32)| {
            let side = |sign: i32| {
                (1..=area.width)
                    .take_while(|far| is_solid(from.shifted((sign * far * x, sign * far * y))))
                    .count()
            };
            (1 + side(1) + side(-1)) as i32
        };
        self.passage.has_solid(area).then_some(())?;
        budget.charge(WORK_OF_A_RUN_OF_ROCK * area.count() * area.width as usize);
        area.squares()
            .filter(|&square| is_solid(square))
            .map(|square| run(square, (1, 0)).min(run(square, (0, 1))))
            .max()
    }

    /// Names what a body touches on its way from one footprint to another, which may be the same.
    pub fn name_barrier(&self, from: Area, to: Area, budget: &Budget) -> String {
        let swept = from.spanning(to);
        let mut near = self
            .walls
            .touching(swept, budget)
            .chain(self.windows.touching(swept, budget));
        let wall = near.find(|wall| wall.segment.touches_sweep(from, to));
        let low = || {
            self.low_walls
                .touching(swept, budget)
                .filter(|it| it.segment.touches_sweep(from, to))
                .max_by_key(|it| it.label.top)
        };
        wall.map(ToString::to_string)
            .or_else(|| Some(low()?.to_string()))
            .unwrap_or_else(|| "solid rock".to_owned())
    }
}
