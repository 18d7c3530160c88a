//! The rules as the manual words them: every cube, every line and every wall, with no index and no short cut.
//!
//! It shares no code with the engine. It knows the three games, the `diagonals` house rule and a `turn_cost` of 0, and
//! of a creature's printed figures only `height` and its speeds. It does not know the `compression` trait, or jumps.

mod charge;
mod climbing;
mod combat;
mod conditions;
mod facing;
pub mod geometry;
mod height;
pub mod light;
mod pushing;
mod reach;
mod rolls;
mod sharing;
mod shooting;
mod sight;
mod squeezing;
mod stepping;
mod walking;

use armspan::{
    Condition, Creature, Facing, Game, Length, Point, Rules, Setup, Size, Square, Trait,
};

pub use charge::Refusal;
use geometry::Wall;
use height::Ridge;
pub use walking::Trip;

/// An encounter. Creatures are known by their place in it.
pub struct World {
    pub setup: Setup,
    /// Where each creature stands.
    pub figures: Vec<Figure>,
    /// For each creature, its mount, or else itself.
    carriers: Vec<usize>,
    alternating: bool,
    /// What stops a line.
    walls: Vec<Wall>,
    /// What stops a body.
    barriers: Vec<Wall>,
    /// The same, without the outlines of rock.
    thin_walls: Vec<Wall>,
    /// The low walls and the edges of floors.
    ridges: Vec<Ridge>,
    /// The height of each square, row by row.
    floors: Vec<Length>,
}

/// Its top-left square, and its width and height.
pub type Rectangle = (Square, [i32; 2]);

/// A creature in some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Figure {
    pub who: usize,
    pub size: Size,
    pub at: Square,
    pub width: i32,
    /// The top-left square and the width of the part that it moves in.
    pub part: (Square, i32),
    /// The squares that it is in.
    pub body: Rectangle,
    /// Whether it is squeezing past a foe.
    pub pressed: bool,
    pub feet: Length,
    /// Whether its feet are above the floor.
    pub aloft: bool,
    /// It has none where the game has no facing.
    pub facing: Option<Facing>,
}

/// The squares of a rectangle, row by row.
pub fn squares(corner: Square, [width, height]: [i32; 2]) -> impl Iterator<Item = Square> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(corner.x + x, corner.y + y)))
}

/// The side of a footprint, in squares.
pub fn width_of(size: Size) -> i32 {
    [1, 1, 1, 1, 1, 2, 3, 4, 6][size as usize]
}

/// The size after effects.
pub fn size_of(creature: &Creature) -> Size {
    let steps = || creature.effects.iter().map(|effect| effect.grow).chain([0]);
    let grown = creature.size as i32 + steps().max().unwrap() + steps().min().unwrap();
    Size::ALL[grown.clamp(0, 8) as usize]
}

fn is_incorporeal(creature: &Creature) -> bool {
    creature.traits.contains(&Trait::Incorporeal)
        || creature.conditions.contains(&Condition::Incorporeal)
}

impl Figure {
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        squares(self.body.0, self.body.1)
    }

    pub fn holds(self, square: Square) -> bool {
        let (corner, [width, height]) = self.body;
        (0..width).contains(&(square.x - corner.x)) && (0..height).contains(&(square.y - corner.y))
    }

    /// In just the square part that has this corner and side.
    pub fn confined_to(self, corner: Square, side: i32) -> Self {
        Self {
            part: (corner, side),
            body: (corner, [side; 2]),
            ..self
        }
    }

    pub fn doubled_centre(self) -> [i32; 2] {
        let (corner, [width, height]) = self.body;
        [2 * corner.x + width, 2 * corner.y + height]
    }

    /// Where that part starts. It is the squeezed one, if either end is squeezed.
    fn part_that_steps_to(self, to: Self) -> (Square, i32) {
        if !to.is_squeezed() {
            return self.part;
        }
        let (corner, side) = to.part;
        (
            Square::new(
                corner.x + self.at.x - to.at.x,
                corner.y + self.at.y - to.at.y,
            ),
            side,
        )
    }

    pub fn is_squeezed(self) -> bool {
        self.part.1 < self.width
    }

    fn layers(self) -> std::ops::Range<i32> {
        let lowest = (self.feet.as_feet() / 5.0).floor() as i32;
        lowest..lowest + self.width
    }

    /// With `flat`, one cube for each square, on the ground.
    fn cubes(self, flat: bool) -> impl Iterator<Item = [i32; 3]> + Clone {
        let layers = if flat { 0..1 } else { self.layers() };
        self.squares()
            .flat_map(move |square| layers.clone().map(move |z| [square.x, square.y, z]))
    }

    fn is_level_with(self, other: Self) -> bool {
        self.layers().any(|z| other.layers().contains(&z))
    }

    /// In the space of its mount, or of itself somewhere else.
    pub fn carried_by(self, carrier: Self) -> Self {
        Self {
            who: self.who,
            size: self.size,
            facing: self.facing,
            ..carrier
        }
    }

    /// Seen from above.
    pub fn shares_a_square_with(self, other: Self) -> bool {
        self.squares().any(|square| other.holds(square))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shares_a_square_with(other) && self.is_level_with(other)
    }
}

impl World {
    pub fn new(setup: &Setup) -> Self {
        let map = &setup.map;
        let segments = |lines: &[Vec<Point>]| -> Vec<Wall> {
            lines
                .iter()
                .flat_map(|line| line.windows(2))
                .map(|ends| geometry::wall(ends[0], ends[1]))
                .collect()
        };
        let mut walls = segments(&map.walls);
        walls.extend(
            map.doors
                .iter()
                .filter(|door| !door.open)
                .map(|door| geometry::wall(door.from, door.to)),
        );
        let thin_walls = [walls.clone(), segments(&map.windows)].concat();
        for &Square { x, y } in &map.solid {
            walls.extend(segments(&[[
                [x, y],
                [x + 1, y],
                [x + 1, y + 1],
                [x, y + 1],
                [x, y],
            ]
            .map(Point::from)
            .into()]));
        }
        let house = setup
            .house
            .get("diagonals")
            .map(|value| value.to_string().contains("alternating"));
        let mount = |rider: &Creature| {
            setup
                .creatures
                .iter()
                .position(|it| Some(&it.name) == rider.rides.as_ref())
        };
        let mut world = Self {
            carriers: setup
                .creatures
                .iter()
                .enumerate()
                .map(|(who, it)| mount(it).unwrap_or(who))
                .collect(),
            setup: setup.clone(),
            figures: Vec::new(),
            alternating: house.unwrap_or(setup.rules != Rules::Wheel),
            barriers: [walls.clone(), segments(&map.windows)].concat(),
            thin_walls,
            walls,
            ridges: Vec::new(),
            floors: squares(Square::new(0, 0), map.size)
                .map(|at| height::highest_floor(map, at))
                .collect(),
        };
        let (full, low): (Vec<Ridge>, _) = world
            .low_walls()
            .into_iter()
            .partition(|it| it.top >= world.roof());
        for walls in [&mut world.walls, &mut world.barriers, &mut world.thin_walls] {
            walls.extend(full.iter().map(|it| it.line));
        }
        world.ridges = [low, world.floor_edges()].concat();
        for (who, creature) in setup.creatures.iter().enumerate() {
            let size = size_of(creature);
            let at = creature.at;
            let ways = world.ways_at(who, size, at, None);
            let asked = ways
                .iter()
                .find(|way| Some(way.part.0) == creature.squeezed_into);
            let whole = world.figure_at(who, size, at, (at, width_of(size)), None);
            world
                .figures
                .push(*asked.or(ways.first()).unwrap_or(&whole));
        }
        world.figures = world
            .figures
            .iter()
            .map(|&it| it.carried_by(world.carrier(it)))
            .collect();
        world
    }

    pub fn is_niche(&self) -> bool {
        self.setup.game == Game::Own && self.setup.rules == Rules::Chart
    }

    pub fn is_2d10(&self) -> bool {
        self.setup.game == Game::Own && self.setup.rules == Rules::Wheel
    }

    pub fn creature(&self, figure: Figure) -> &Creature {
        &self.setup.creatures[figure.who]
    }

    pub fn name(&self, figure: Figure) -> &str {
        &self.creature(figure).name
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        squares(Square::new(0, 0), self.setup.map.size)
    }

    pub fn others(&self, figure: Figure) -> impl Iterator<Item = Figure> {
        self.figures
            .iter()
            .copied()
            .filter(move |other| other.who != figure.who)
    }

    pub fn are_foes(&self, a: Figure, b: Figure) -> bool {
        !self.go_together(a, b)
            && (self.creature(a).side.is_none() || self.creature(a).side != self.creature(b).side)
    }

    /// Its mount, or else itself, where that stands.
    pub fn carrier(&self, figure: Figure) -> Figure {
        self.figures[self.carriers[figure.who]]
    }

    pub fn rides(&self, figure: Figure) -> bool {
        self.carriers[figure.who] != figure.who
    }

    /// Whether they are one creature, or a mount and its riders.
    pub fn go_together(&self, a: Figure, b: Figure) -> bool {
        self.carriers[a.who] == self.carriers[b.who]
    }

    fn is_slight(&self, figure: Figure) -> bool {
        figure.size < Size::Small || self.creature(figure).swarm
    }

    /// As it would be after a move there.
    pub fn figure(&self, who: usize, size: Size, at: Square, part: (Square, i32)) -> Figure {
        self.figure_at(who, size, at, part, self.altitude(self.figures[who]))
    }

    /// At `altitude` or on the floor, whichever is higher. With none, at its elevation.
    fn figure_at(
        &self,
        who: usize,
        size: Size,
        at: Square,
        part: (Square, i32),
        altitude: Option<Length>,
    ) -> Figure {
        let floor = self.level(who, size, part);
        let feet = altitude.map_or(
            floor + self.setup.creatures[self.carriers[who]].elevation,
            |it| it.max(floor),
        );
        Figure {
            who,
            size,
            at,
            width: width_of(size),
            part,
            body: (part.0, [part.1; 2]),
            pressed: false,
            feet,
            aloft: feet > floor,
            facing: self.setup.creatures[who].facing.filter(|_| self.is_2d10()),
        }
    }

    /// Whether a footprint has no rock or wall in it.
    fn is_clear(&self, (corner, side): (Square, i32)) -> bool {
        !squares(corner, [side; 2]).any(|square| self.setup.map.solid.contains(&square))
            && !self
                .barriers
                .iter()
                .any(|&wall| geometry::sweep_touches(corner, corner, side, wall))
    }

    /// As it could be after a move there.
    pub fn ways_to_stand(&self, who: usize, size: Size, at: Square) -> Vec<Figure> {
        self.ways_at(who, size, at, self.altitude(self.figures[who]))
    }

    /// In its whole footprint if that is clear, or else in each clear half-width part, where the ceiling allows.
    pub fn ways_at(
        &self,
        who: usize,
        size: Size,
        at: Square,
        altitude: Option<Length>,
    ) -> Vec<Figure> {
        let figure = |part| self.figure_at(who, size, at, part, altitude);
        let is_clear = |part| self.is_clear(part) && !self.is_in_a_low_wall(figure(part));
        let width = width_of(size);
        let [right, bottom] = self.setup.map.size;
        let half = (width + 1) / 2;
        let parts = if at.x < 0 || at.y < 0 || at.x + width > right || at.y + width > bottom {
            Vec::new()
        } else if is_incorporeal(&self.setup.creatures[who]) || is_clear((at, width)) {
            vec![(at, width)]
        } else {
            squares(at, [width - half + 1; 2])
                .map(|corner| (corner, half))
                .filter(|&part| is_clear(part))
                .collect()
        };
        let filled_out = |way: Figure| Figure {
            body: if way.is_squeezed() {
                self.body_of(way)
            } else {
                way.body
            },
            ..way
        };
        parts
            .into_iter()
            .map(figure)
            .map(filled_out)
            .filter(|&way| self.has_headroom(way, way.feet.as_feet()))
            .collect()
    }
}
