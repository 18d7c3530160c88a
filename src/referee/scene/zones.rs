//! The map's terrain and zones, by the squares that each kind covers.

use super::Terrain;
use crate::encounter::{Map, Zone};
use crate::grid::{Area, Budget, Passage, Patch, Square, runs, spread};
use crate::rules::ground::water::Stratum;
use crate::rules::ground::{GroundId, GroundSettings};
use crate::rules::{RuleSet, Silhouette};
use crate::units::Length;

/// The squares of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub kind: GroundId,
    pub squares: Patch,
}

/// One zone, as the walls leave it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub kind: GroundId,
    pub squares: Vec<Area>,
}

/// A kind is in the list for each thing that it does, so that a question looks only at those that bear on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    layers: Vec<Layer>,
    underfoot: Vec<usize>,
    deep: Vec<usize>,
    foggy: Vec<usize>,
    darkening: Vec<usize>,
    screening: Vec<usize>,
    impassable: Vec<usize>,
    /// In the order of the map's zones.
    pub shapes: Vec<Shape>,
    /// The bounds of those that walls give their shape.
    spreads: Vec<Area>,
}

fn shape_of(zone: &Zone, extent: Area, passage: &Passage) -> Vec<Area> {
    let Some(radius) = zone.radius else {
        let on_the_map = zone.bounds().common(extent);
        return Vec::from_iter((!on_the_map.is_empty()).then_some(on_the_map));
    };
    let mut squares = spread(passage, zone.at, radius.count(Length::SQUARE));
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    runs(squares)
}

impl Zones {
    pub fn new(map: &Map, rules: &RuleSet, passage: &Passage) -> Self {
        let extent = map.extent();
        let mut zones = Self::default();
        for zone in &map.zones {
            zones.shapes.push(Shape {
                kind: rules
                    .ground_named(&zone.kind)
                    .expect("a valid encounter's zones are of known kinds"),
                squares: shape_of(zone, extent, passage),
            });
            zones.spreads.extend(zone.radius.map(|_| zone.bounds()));
        }
        for (kind, _) in rules.grounds() {
            let marked: &[Square] = if kind == GroundId::DIFFICULT {
                &map.difficult
            } else {
                &[]
            };
            let own = zones.shapes.iter().filter(|shape| shape.kind == kind);
            if marked.is_empty() && own.clone().next().is_none() {
                continue;
            }
            let squares = own
                .flat_map(|shape| &shape.squares)
                .flat_map(|area| area.squares());
            let squares = Patch::new(extent, squares.chain(marked.iter().copied()));
            zones.add(Layer { kind, squares }, &rules.ground(kind).row);
        }
        zones
    }

    fn add(&mut self, layer: Layer, row: &GroundSettings) {
        for (list, belongs) in [
            (&mut self.underfoot, row.is_underfoot()),
            (&mut self.deep, row.is_deep()),
            (&mut self.foggy, row.is_fog()),
            (&mut self.darkening, *row.darkens > 0),
            (&mut self.screening, row.screens()),
            (&mut self.impassable, *row.impassable),
        ] {
            list.extend(belongs.then_some(self.layers.len()));
        }
        self.layers.push(layer);
    }

    #[inline]
    fn meeting<'a>(
        &'a self,
        list: &'a [usize],
        area: Area,
    ) -> impl Iterator<Item = &'a Layer> + Clone {
        let layers = list.iter().map(|&index| &self.layers[index]);
        layers.filter(move |layer| layer.squares.any_in(area))
    }

    /// The kinds with a square in `area` that hamper one who walks there.
    #[inline]
    pub fn underfoot(&self, area: Area) -> impl Iterator<Item = GroundId> {
        self.meeting(&self.underfoot, area).map(|it| it.kind)
    }

    #[inline]
    pub fn deep_water(&self, area: Area) -> impl Iterator<Item = &Layer> + Clone {
        self.meeting(&self.deep, area)
    }

    #[inline]
    pub fn fog(&self, area: Area) -> impl Iterator<Item = &Layer> + Clone {
        self.meeting(&self.foggy, area)
    }

    #[inline]
    pub fn darkness(&self, area: Area) -> impl Iterator<Item = GroundId> {
        self.meeting(&self.darkening, area).map(|it| it.kind)
    }

    #[inline]
    pub fn screens(&self, area: Area) -> impl Iterator<Item = &Layer> + Clone {
        self.meeting(&self.screening, area)
    }

    #[inline]
    pub fn impassable(&self, area: Area) -> Option<GroundId> {
        Some(self.meeting(&self.impassable, area).next()?.kind)
    }

    #[inline]
    pub fn has_deep_water(&self) -> bool {
        !self.deep.is_empty()
    }

    /// Whether there is nothing on the map but what only costs more to cross.
    #[inline]
    pub fn are_plain(&self) -> bool {
        let lists = [
            &self.deep,
            &self.foggy,
            &self.darkening,
            &self.screening,
            &self.impassable,
        ];
        lists.iter().all(|list| list.is_empty())
    }

    /// Whether a change to the walls in `area` could change the shape of one.
    pub fn depend_on_walls_in(&self, area: Area) -> bool {
        self.spreads.iter().any(|spread| spread.overlaps(area))
    }
}

impl Terrain {
    /// Whether zones lie on this square's floor. One that is raised stands clear of them.
    #[inline]
    pub fn is_at_ground_level(&self, area: Area, budget: &Budget) -> bool {
        self.floor_under(area, budget) <= Length::ZERO
    }

    #[inline]
    pub fn stratum(&self, body: &Silhouette, budget: &Budget) -> Stratum {
        let area = body.block.area;
        let is_over_water = self.zones.has_deep_water() && self.is_deep_water(area, budget);
        Stratum::of(is_over_water, body.feet, body.digs)
    }

    fn is_deep_water(&self, area: Area, budget: &Budget) -> bool {
        let waters = self.zones.deep_water(area);
        if waters.clone().next().is_none() || !self.is_at_ground_level(area, budget) {
            return false;
        }
        budget.charge(area.count());
        area.squares()
            .all(|square| waters.clone().any(|it| it.squares.holds(square)))
    }
}
