//! The map, indexed for questions.

use std::fmt;

use crate::encounter::{Barrier, Map};
use crate::grid::{Area, Budget, Heights, Passage, Patch, Square, Wall, WallIndex};
use crate::units::Length;

impl fmt::Display for Wall<Barrier> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.label {
            Barrier::Wall => "wall",
            Barrier::Door { .. } => "closed door",
            Barrier::Window => "window",
            Barrier::Solid(square) => return write!(f, "the solid square at {square}"),
        };
        write!(f, "the {noun} from {} to {}", self.segment.from, self.segment.to)
    }
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub extent: Area,
    /// Everything that stops a line.
    pub walls: WallIndex<Barrier>,
    windows: Vec<Wall<Barrier>>,
    pub passage: Passage,
    pub difficult: Patch,
    floors: Heights<Length>,
}

impl Terrain {
    pub fn new(map: &Map) -> Self {
        let (extent, solid) = (map.extent(), map.rock());
        let (walls, windows): (Vec<_>, Vec<_>) = map.obstacles(&solid).partition(|wall| wall.label.stops_lines());
        Self {
            extent,
            passage: Passage::new(extent, walls.iter().chain(&windows).map(|wall| wall.segment), solid),
            walls: WallIndex::new(extent, walls),
            windows,
            difficult: Patch::new(extent, map.difficult.iter().copied()),
            floors: Heights::new(extent, map.floors.iter().map(|floor| (floor.area(), floor.height)).collect()),
        }
    }

    /// The highest floor under `area`, which is what a creature there stands on.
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
    pub fn thin_walls<'a>(&'a self, area: Area, budget: &'a Budget) -> impl Iterator<Item = &'a Wall<Barrier>> {
        budget.charge(self.windows.len());
        self.walls.touching(area, budget).filter(|wall| !matches!(wall.label, Barrier::Solid(_))).chain(&self.windows)
    }

    /// How thick the rock under `area` is at its thickest, by the shorter way through, up to one more than its width.
    pub fn rock_thickness(&self, area: Area, budget: &Budget) -> Option<i32> {
        let is_solid = |square| self.passage.is_solid(square);
        let run = |from: Square, (x, y): (i32, i32)| {
            let side = |sign: i32| {
                (1..=area.width).take_while(|far| is_solid(from.shifted((sign * far * x, sign * far * y)))).count()
            };
            (1 + side(1) + side(-1)) as i32
        };
        self.passage.has_solid(area).then_some(())?;
        budget.charge(8 * area.count() * area.width as usize);
        area.squares()
            .filter(|&square| is_solid(square))
            .map(|square| run(square, (1, 0)).min(run(square, (0, 1))))
            .max()
    }

    /// Names what a body touches on its way from one footprint to another, which may be the same.
    pub fn name_barrier(&self, from: Area, to: Area, budget: &Budget) -> String {
        let swept = from.spanning(to);
        budget.charge(self.windows.len());
        let wall =
            self.walls.touching(swept, budget).chain(&self.windows).find(|wall| wall.segment.touches_sweep(from, to));
        wall.map_or_else(|| "solid rock".to_owned(), ToString::to_string)
    }
}
