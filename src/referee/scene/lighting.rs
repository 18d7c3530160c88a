//! The light that falls on a body, worked out only where a question looks.

use rustc_hash::FxHashMap;

use super::Inquiry;
use crate::encounter::{Light, Map};
use crate::grid::{
    Area, Block, Buckets, Budgeted, BudgetedSearch, Origin, Point, Square, Viewpoint,
};
use crate::rules::creature::{LightLevel, Senses};
use crate::rules::sight::light::{self, Glow, Illumination};
use crate::rules::{Combatant, RuleSet, Silhouette, distance};
use crate::units::Length;

/// A wall that is this near a light passes through it, and has it on both sides.
const NEAR: i64 = Point::UNIT / 10;

/// The light of a map, with its lamps filed by the squares that they might light.
#[derive(Clone, Debug)]
pub(crate) struct Lighting {
    pub ambient: LightLevel,
    lamps: Vec<Light>,
    index: Buckets,
}

fn squares_lit(rules: &RuleSet, radius: Length) -> i32 {
    light::farthest(rules, radius).count(Length::SQUARE)
}

impl Lighting {
    pub fn new(map: &Map, rules: &RuleSet) -> Self {
        let mut lamps = Vec::new();
        if light::needs_lights(map.light, 0) {
            lamps.extend(map.lights.iter().filter(|it| it.radius > Length::ZERO));
        }
        let lit = |lamp: &Light| {
            let around = Area::footprint(lamp.at, 0).widened(squares_lit(rules, lamp.radius));
            around.common(map.extent())
        };
        Self {
            ambient: map.light,
            index: Buckets::of_areas((0..).zip(lamps.iter().map(lit))),
            lamps,
        }
    }
}

/// A light, where it is.
#[derive(Clone, Copy)]
pub(in crate::referee) struct Source {
    radius: Length,
    place: Place,
}

/// Whether a light gets to a square past the walls, by the squares that the light is in.
pub(super) type Shining = FxHashMap<(Area, Square), bool>;

#[derive(Clone, Copy)]
enum Place {
    Lamp(Origin),
    Bearer(Block),
}

impl Source {
    /// The squares that it lights for plain eyes, if no wall stops it.
    pub fn bounds(&self) -> Area {
        self.area().widened((self.radius * 2).count(Length::SQUARE))
    }

    fn area(&self) -> Area {
        match self.place {
            Place::Lamp(origin) => origin.around(0),
            Place::Bearer(block) => block.area,
        }
    }

    fn distance_to(&self, rules: &RuleSet, column: Block) -> Length {
        match self.place {
            Place::Lamp(origin) => distance::alternating(origin.offset(column)),
            Place::Bearer(block) => distance::of(rules, rules.offset(block, column)),
        }
    }
}

impl Inquiry<'_> {
    /// The lights that might get to `area`. Those that the `moved` carry go with them.
    pub fn lights_near(&self, area: Area, moved: &[Silhouette]) -> Vec<Source> {
        let mut sources = Vec::new();
        let lighting = &self.terrain.lighting;
        if !light::needs_lights(lighting.ambient, 0) {
            return sources;
        }
        self.budget.charge(self.bearers().len());
        for &id in self.bearers() {
            sources.extend(self.carried_by(self.by_id(id), area, moved));
        }
        let mut near: Vec<u32> = lighting
            .index
            .near(area, &self.budget)
            .flatten()
            .copied()
            .collect();
        near.sort_unstable();
        near.dedup();
        for index in near {
            let Light { at, radius } = lighting.lamps[index as usize];
            let place = Place::Lamp(self.origin_of_a_lamp(at));
            sources.push(Source { radius, place });
        }
        sources
    }

    fn carried_by(&self, bearer: &Combatant, area: Area, moved: &[Silhouette]) -> Option<Source> {
        let radius = bearer.creature.light?;
        let elsewhere = moved.iter().find(|it| it.group == Some(bearer.group));
        let block = elsewhere.map_or(bearer.position.block, |it| it.block);
        let is_near = block
            .area
            .widened(squares_lit(self.rules, radius))
            .overlaps(area);
        (is_near && !bearer.is_burrowed()).then_some(Source {
            radius,
            place: Place::Bearer(block),
        })
    }

    /// It stands on the lowest of the floors that meet there, as a burst does.
    fn origin_of_a_lamp(&self, at: Square) -> Origin {
        let terrain = self.terrain;
        let mut floor = None;
        if !terrain.is_level() || terrain.heights[0] != Length::ZERO {
            let round = Area::footprint(at, 0).widened(1).common(terrain.extent);
            floor = round
                .squares()
                .map(|it| terrain.floor_under(Area::of(it), &self.budget))
                .min();
        }
        Origin::new(at, floor.unwrap_or_default())
    }

    /// The light in the brightest square of a body, for the eyes of `viewer`.
    #[inline]
    pub fn light_on(
        &self,
        body: &Silhouette,
        viewer: &Silhouette,
        senses: &Senses,
    ) -> Budgeted<Illumination> {
        let area = body.block.area;
        let ambient = self.terrain.lighting.ambient;
        if ambient >= LightLevel::Normal && self.terrain.zones.darkness(area).next().is_none() {
            return Ok(Illumination::at(ambient));
        }
        let mut sources = self.lights_near(area, &[*body, *viewer]);
        if area.count() > 1 {
            sources.retain(|source| self.glow(source, body.block, senses) > Glow::None);
        }
        let mut brightest = Illumination::LEAST;
        for square in area.squares() {
            let column = Block {
                area: Area::of(square),
                ..body.block
            };
            brightest = brightest.max(self.light_in(column, &sources, senses)?);
            if brightest.level >= ambient.max(LightLevel::Normal) {
                break;
            }
        }
        Ok(brightest)
    }

    /// The same for the cubes over one square, given the lights near it.
    pub fn light_in(
        &self,
        column: Block,
        sources: &[Source],
        senses: &Senses,
    ) -> Budgeted<Illumination> {
        let ambient = self.terrain.lighting.ambient;
        let darkened = self.darkened(column.area);
        let mut best = Glow::None;
        self.budget.spend(1 + 2 * sources.len())?;
        for source in sources {
            if best == Glow::Full || !light::needs_lights(ambient, darkened) {
                break;
            }
            let glow = self.glow(source, column, senses);
            if glow > best && self.shines_on(source, column.area.corner())? {
                best = glow;
            }
        }
        Ok(self.ask(|rules| light::illumination(rules, senses, ambient, darkened, best)))
    }

    /// On the nearest cube of a block, if no wall stops it.
    #[inline]
    fn glow(&self, source: &Source, block: Block, senses: &Senses) -> Glow {
        let distance = source.distance_to(self.rules, block);
        self.ask(|rules| light::glow(rules, senses, source.radius, distance))
    }

    /// Darkness does not stack.
    fn darkened(&self, area: Area) -> i32 {
        let mut steps = 0;
        for kind in self.terrain.zones.darkness(area) {
            steps = steps.max(self.ask(|rules| *rules.ground(kind).row.darkens));
        }
        steps
    }

    /// Whether any line gets from a light to a square past the walls.
    fn shines_on(&self, source: &Source, square: Square) -> Budgeted<bool> {
        if self.terrain.walls.all().is_empty() || source.area().holds(square) {
            return Ok(true);
        }
        let key = (source.area(), square);
        if let Some(&known) = self.shining.borrow().get(&key) {
            return Ok(known);
        }
        let shines = self.has_a_line_to(source, square)?;
        self.budget.keep(size_of_val(&key))?;
        self.shining.borrow_mut().insert(key, shines);
        Ok(shines)
    }

    fn has_a_line_to(&self, source: &Source, square: Square) -> Budgeted<bool> {
        let terrain = self.terrain;
        let viewpoint = Viewpoint::new(
            source.area(),
            Area::of(square),
            &terrain.walls,
            &self.budget,
        );
        let Place::Lamp(Origin { at, .. }) = source.place else {
            return viewpoint.sees(square);
        };
        let corners = viewpoint.corners(square);
        for (corner, way) in [(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().enumerate() {
            let beside = at.shifted(way);
            if !terrain.extent.holds(beside) || terrain.passage.is_solid(beside) {
                continue;
            }
            let own = viewpoint.corners(beside);
            if own.point(corner).is_within(NEAR, Point::from([at.x, at.y]))
                && own.lines_to(&corners)[corner]
                    .iter()
                    .any_where(|line| viewpoint.is_clear(line))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
