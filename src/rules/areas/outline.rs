//! The cubes that each shape would take with nothing in its way.

use std::ops::Range;

use super::AreaShape;
use crate::grid::{Area, Block, Origin, Ray, Square, Way, nearest_direction};
use crate::rules::{RuleSet, distance};
use crate::units::Length;

/// More layers than any board has.
const ENDLESS: i32 = 1_000_000;
/// The size of the one cone that the book draws from the middle of its caster's edge.
const SHORT_CONE: i32 = 3;

/// An area that is yet to be placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Template {
    pub shape: AreaShape,
    pub size: Length,
    /// That of a cylinder, if it has a limit.
    pub height: Option<Length>,
    rises: bool,
}

impl Template {
    pub fn new(rules: &RuleSet, shape: AreaShape, size: Length, height: Option<Length>) -> Self {
        let rises = *rules.areas.cylinders_rise;
        Self {
            shape,
            size,
            height,
            rises,
        }
    }

    /// Whether it is a cylinder that comes down from its circle, whatever is in the way.
    pub fn falls(self) -> bool {
        self.shape == AreaShape::Cylinder && !self.rises
    }

    pub fn allows_cover(self) -> bool {
        self.shape != AreaShape::Spread && !self.falls()
    }

    /// Its size in squares.
    pub fn squares(self) -> i32 {
        self.size.count(Length::SQUARE)
    }

    /// One, or for what runs along a grid line, one for each row that it may take. Those nearest its caster are first.
    pub fn outlines(self, origin: Origin, way: Way, caster: Option<Area>) -> Vec<Outline> {
        let mut figures = Vec::new();
        match self.shape {
            AreaShape::Burst | AreaShape::Spread => figures.push(Figure::Sphere),
            AreaShape::Cylinder => figures.push(self.cylinder(origin)),
            AreaShape::Cone => figures = self.cones(origin, nearest_direction(way), caster),
            AreaShape::Line => {
                for first in rows(origin, way, caster) {
                    figures.push(Figure::Line(Ray::new(origin, way, first)));
                }
            }
        }
        let squares = self.squares();
        let outline = |figure| Outline {
            origin,
            squares,
            figure,
        };
        figures.into_iter().map(outline).collect()
    }

    fn cylinder(self, origin: Origin) -> Figure {
        let mut base = -ENDLESS;
        let mut top = ENDLESS;
        if self.rises {
            base = origin.layer;
        } else {
            top = origin.height.count_up(Length::SQUARE);
        }
        match self.height {
            Some(height) if self.rises => top = (origin.height + height).count_up(Length::SQUARE),
            Some(height) => base = (origin.height - height).count(Length::SQUARE),
            None => {}
        }
        Figure::Cylinder { base, top }
    }

    fn cones(self, origin: Origin, way: Way, caster: Option<Area>) -> Vec<Figure> {
        let is_straight = way.iter().filter(|&&along| along != 0).count() == 1;
        if self.squares() != SHORT_CONE || !is_straight {
            return vec![Figure::Cone(way)];
        }
        let rows = rows(origin, way, caster);
        let layer = origin.layer + way[2].min(0);
        let mut cones = Vec::new();
        for &square in &rows {
            if remoteness(square, caster) == remoteness(rows[0], caster) {
                let first = [square.x, square.y, layer];
                cones.push(Figure::ShortCone { way, first });
            }
        }
        cones
    }
}

/// The first square of each row that something going this way may take, the nearest to its caster first.
fn rows(origin: Origin, way: Way, caster: Option<Area>) -> Vec<Square> {
    let mut rows = origin.first_squares(way);
    rows.sort_by_key(|&square| remoteness(square, caster));
    rows
}

fn remoteness(square: Square, caster: Option<Area>) -> i32 {
    let Some(space) = caster.filter(|space| !space.holds(square)) else {
        return 0;
    };
    let (dx, dy) = space.bearing_of(Area::of(square));
    dx.abs() + dy.abs()
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Figure {
    Sphere,
    /// `top` is the first layer above it.
    Cylinder {
        base: i32,
        top: i32,
    },
    /// In one of the 26 directions.
    Cone(Way),
    /// The straight 15-ft cone: one cube, and then two ranks that are three across.
    ShortCone {
        way: Way,
        first: [i32; 3],
    },
    Line(Ray),
}

/// Where an area would be with nothing in its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub origin: Origin,
    /// Its size.
    pub squares: i32,
    pub figure: Figure,
}

impl Outline {
    pub fn bounds(&self) -> Area {
        self.origin.around(self.squares)
    }

    pub fn is_sloped(&self) -> bool {
        match self.figure {
            Figure::Cone(way) | Figure::ShortCone { way, .. } => way[2] != 0,
            Figure::Line(ray) => !ray.is_level(),
            Figure::Sphere | Figure::Cylinder { .. } => false,
        }
    }

    /// It has no cube outside these.
    pub fn layers(&self) -> Range<i32> {
        match self.figure {
            Figure::Cylinder { base, top } => base..top,
            _ => self.origin.layer - self.squares..self.origin.layer + self.squares,
        }
    }

    /// False only if it would miss the area from every height and at every slope.
    #[inline]
    pub fn may_cover(&self, area: Area) -> bool {
        let level = Block {
            area,
            base: self.origin.layer,
            cubes: 1,
        };
        match self.figure {
            _ if !area.overlaps(self.bounds()) => false,
            Figure::Sphere | Figure::Cylinder { .. } => self.is_near(level),
            Figure::Cone(_) | Figure::ShortCone { .. } => true,
            Figure::Line(ray) => self.is_near(level) && ray.passes_over(area),
        }
    }

    pub fn holds(&self, square: Square, layer: i32) -> bool {
        let cube = Block::cube(square, layer);
        match self.figure {
            Figure::Sphere => self.is_near(cube),
            Figure::Cylinder { .. } => self.may_cover(cube.area) && self.layers().contains(&layer),
            Figure::Cone(way) => self.is_near(cube) && self.origin.faces(way, square, layer),
            Figure::ShortCone { way, first } => {
                is_in_short_cone(way, first, [square.x, square.y, layer])
            }
            Figure::Line(ray) => self.is_near(cube) && ray.enters(cube),
        }
    }

    /// Whether it holds any cube of the block.
    pub fn touches(&self, block: Block) -> bool {
        match self.figure {
            Figure::Sphere => return self.is_near(block),
            Figure::Line(ray) if !ray.enters(block) => return false,
            _ if !self.may_cover(block.area) => return false,
            _ => {}
        }
        for square in block.area.common(self.bounds()).squares() {
            if (block.base..block.top()).any(|layer| self.holds(square, layer)) {
                return true;
            }
        }
        false
    }

    /// The lowest layer that it has over any square of the area.
    pub fn lowest_over(&self, area: Area) -> Option<i32> {
        if !self.may_cover(area) {
            return None;
        }
        let mut layers = self.layers();
        layers.find(|&base| {
            self.touches(Block {
                area,
                base,
                cubes: 1,
            })
        })
    }

    /// Every text counts every second diagonal double here.
    #[inline]
    fn is_near(&self, block: Block) -> bool {
        distance::alternating(self.origin.offset(block)) <= Length::squares(self.squares)
    }
}

fn is_in_short_cone(way: Way, first: [i32; 3], cube: [i32; 3]) -> bool {
    let mut ahead = 0;
    let mut aside = 0;
    for axis in 0..3 {
        let apart = cube[axis] - first[axis];
        ahead += apart * way[axis];
        if way[axis] == 0 {
            aside = aside.max(apart.abs());
        }
    }
    (0..SHORT_CONE).contains(&ahead) && aside <= ahead.min(1)
}
