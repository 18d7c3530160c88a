//! The map as the user describes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Light, Zone, is_default};
use crate::grid::{Area, Patch, Point, Segment, Square, Wall, outline};
use crate::rules::creature::LightLevel;
use crate::units::Length;

/// The ground that an encounter is fought on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the map")]
#[non_exhaustive]
pub struct Map {
    /// Width and height, in squares.
    pub size: [i32; 2],
    /// The name of a picture beside the encounter file, shown under the grid.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// The width and height that the picture covers, in squares. By default, the map's.
    #[serde(skip_serializing_if = "is_default")]
    pub image_size: Option<Point>,
    /// Where the picture's top-left corner lies, in squares. By default, at the map's.
    #[serde(skip_serializing_if = "is_default")]
    pub image_offset: Option<Point>,
    /// Squares of solid rock.
    #[serde(skip_serializing_if = "is_default")]
    pub solid: Vec<Square>,
    /// Squares of difficult terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub difficult: Vec<Square>,
    /// Polylines that stop movement and lines of attack.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Vec<Vec<Point>>,
    /// Polylines that stop movement only.
    #[serde(skip_serializing_if = "is_default")]
    pub windows: Vec<Vec<Point>>,
    /// Doors. A closed one is a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<Door>,
    /// Raised or sunken floors. Where they overlap, the highest counts.
    #[serde(skip_serializing_if = "is_default")]
    pub floors: Vec<Floor>,
    /// Parapets, fences and counters: walls that can be seen, struck and crossed over.
    #[serde(skip_serializing_if = "is_default")]
    pub low_walls: Vec<LowWall>,
    /// The height of the roof above floor 0. By default the sky is open.
    #[serde(
        skip_serializing_if = "is_default",
        deserialize_with = "Length::deserialize_optional_height"
    )]
    pub ceiling: Option<Length>,
    /// The light that falls everywhere.
    #[serde(skip_serializing_if = "is_default")]
    pub light: LightLevel,
    /// Torches, lamps and fires that nobody carries.
    #[serde(skip_serializing_if = "is_default")]
    pub lights: Vec<Light>,
    /// Fog, darkness, water and other ground.
    #[serde(skip_serializing_if = "is_default")]
    pub zones: Vec<Zone>,
}

/// An open field of 50 x 50 squares.
impl Default for Map {
    fn default() -> Self {
        Self::new(50, 50)
    }
}

impl Map {
    /// An open field.
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            size: [width, height],
            image: None,
            image_size: None,
            image_offset: None,
            solid: Vec::new(),
            difficult: Vec::new(),
            walls: Vec::new(),
            windows: Vec::new(),
            doors: Vec::new(),
            floors: Vec::new(),
            low_walls: Vec::new(),
            ceiling: None,
            light: LightLevel::default(),
            lights: Vec::new(),
            zones: Vec::new(),
        }
    }

    pub(crate) fn extent(&self) -> Area {
        Area::new(Square::default(), self.size)
    }

    pub(crate) fn segments(lines: &[Vec<Point>]) -> impl Iterator<Item = Segment> {
        lines
            .iter()
            .flat_map(|line| line.windows(2))
            .map(|ends| Segment {
                from: ends[0],
                to: ends[1],
            })
    }

    pub(crate) fn labelled(
        lines: &[Vec<Point>],
        label: Barrier,
    ) -> impl Iterator<Item = Wall<Barrier>> {
        Self::segments(lines).map(move |segment| Wall { segment, label })
    }

    /// Each segment of the walls, then of the windows, then each door.
    pub(crate) fn barriers(&self) -> impl Iterator<Item = Wall<Barrier>> {
        Self::labelled(&self.walls, Barrier::Wall)
            .chain(Self::labelled(&self.windows, Barrier::Window))
            .chain(self.doors.iter().map(Door::wall))
    }

    pub(crate) fn rock(&self) -> Patch {
        Patch::new(self.extent(), self.solid.iter().copied())
    }

    /// Everything that stops movement: those of the [`barriers`](Self::barriers) that do, then the outline of `rock`.
    pub(crate) fn obstacles(&self, rock: &Patch) -> impl Iterator<Item = Wall<Barrier>> {
        self.barriers()
            .filter(|wall| wall.label.stops_movement())
            .chain(self.outline(rock))
    }

    pub(crate) fn outline(&self, rock: &Patch) -> impl Iterator<Item = Wall<Barrier>> {
        let mut squares: Vec<Square> = self
            .solid
            .iter()
            .copied()
            .filter(|&square| rock.holds(square))
            .collect();
        squares.sort_unstable();
        squares.dedup();
        let edges = |square| {
            outline(rock, square).map(move |segment| Wall {
                segment,
                label: Barrier::Solid(square),
            })
        };
        squares.into_iter().flat_map(edges)
    }
}

/// What a segment on the map is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    Wall,
    Window,
    Door {
        open: bool,
    },
    /// An outer edge of this square of rock.
    Solid(Square),
}

impl Barrier {
    pub fn stops_movement(self) -> bool {
        self != Self::Door { open: true }
    }

    /// Lines of attack, and so of threat and flanking.
    pub fn stops_lines(self) -> bool {
        self.stops_movement() && self != Self::Window
    }
}

/// A door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a door")]
#[non_exhaustive]
pub struct Door {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// An open door stops nothing.
    #[serde(default)]
    pub open: bool,
}

impl Door {
    /// A closed door.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            open: false,
        }
    }

    pub(crate) fn segment(&self) -> Segment {
        Segment {
            from: self.from,
            to: self.to,
        }
    }

    pub(crate) fn wall(&self) -> Wall<Barrier> {
        Wall {
            segment: self.segment(),
            label: Barrier::Door { open: self.open },
        }
    }
}

/// A wall that has a top.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a low wall")]
#[non_exhaustive]
pub struct LowWall {
    /// Its polyline.
    pub line: Vec<Point>,
    /// How far its top is above the floor that it stands on.
    #[serde(deserialize_with = "Length::deserialize_height")]
    pub height: Length,
}

impl LowWall {
    /// A wall of this height along `line`.
    pub fn new(line: impl IntoIterator<Item = impl Into<Point>>, height: Length) -> Self {
        Self {
            line: line.into_iter().map(Into::into).collect(),
            height,
        }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> {
        Map::segments(std::slice::from_ref(&self.line))
    }
}

/// A rectangle of floor at its own height: a table, a dais or a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a floor")]
#[non_exhaustive]
pub struct Floor {
    /// Its top-left square.
    pub at: Square,
    /// Width and height, in squares.
    #[serde(default = "one_square")]
    pub size: [i32; 2],
    /// How far above the ground it is.
    #[serde(deserialize_with = "Length::deserialize_height")]
    pub height: Length,
}

fn one_square() -> [i32; 2] {
    [1, 1]
}

impl Floor {
    /// A floor of `size` squares.
    pub fn new(at: impl Into<Square>, size: [i32; 2], height: Length) -> Self {
        Self {
            at: at.into(),
            size,
            height,
        }
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(self.at, self.size)
    }
}
