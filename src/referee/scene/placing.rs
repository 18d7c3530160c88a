//! How a combatant fits on the terrain.

use std::sync::Arc;

use super::Terrain;
use super::squeezed_body::Bodies;
use crate::grid::{Area, Budget, Square};
use crate::rules::movement::{obstacle, squeezing};
use crate::rules::{Combatant, Creature, Position, RuleSet, distance};
use crate::units::Length;

impl Combatant {
    /// Where its creature says that it is.
    pub(super) fn placed_on(mut self, terrain: &Terrain) -> Self {
        self.position = self.written_position(terrain);
        self.stratum = terrain.stratum(&self.silhouette(), &Budget::new(i64::MAX));
        self.altitude = self.can_fly().then_some(self.position.feet);
        self
    }

    fn written_position(&self, terrain: &Terrain) -> Position {
        // The limits on an encounter keep the placing of its creatures short.
        let budget = &Budget::new(i64::MAX);
        let at = self.creature.at;
        let whole = Area::footprint(at, self.width);
        let ways = |altitude| self.positions_at(terrain, at, altitude, budget);
        if let Some(corner) = self.creature.squeezed_into {
            // A flier's elevation is above the part that it is in, where the whole of it might stand higher.
            let part = Area::footprint(corner, self.narrowest);
            let flies_there = self.can_fly() && whole.contains(part);
            let altitude =
                flies_there.then(|| self.position_in(terrain, at, part, None, budget).feet);
            if let Some(asked) = ways(altitude)
                .chain(ways(None))
                .find(|it| it.clear_part() == part)
            {
                return asked;
            }
        }
        ways(None)
            .next()
            .unwrap_or_else(|| self.position_in(terrain, at, whole, None, budget))
    }

    /// The same one as another creature would make it.
    pub(in crate::referee) fn remade(
        &self,
        creature: impl Into<Arc<Creature>>,
        rules: &RuleSet,
        terrain: &Terrain,
    ) -> Self {
        let mut remade = Self::new(self.id, self.side, creature.into(), rules);
        remade.holds = self.holds;
        if self.is_held {
            remade.become_held(rules);
        }
        remade.placed_on(terrain)
    }

    /// The squares that it bears on, if house rules change its space or what its conditions do.
    pub(super) fn house_area(&self, rules: &RuleSet, terrain: &Terrain) -> Option<Area> {
        let stock = rules.without_house()?;
        let [own, plain] =
            [rules, stock].map(|it| Self::new(self.id, self.side, Arc::clone(&self.creature), it));
        let has_height = !terrain.is_level() || terrain.ceiling.is_some();
        let differs = own.width != plain.width
            || own.narrowest != plain.narrowest
            || own.status != plain.status
            || own.facing != plain.facing
            || (has_height && own.frame != plain.frame);
        let footprint = Area::footprint(self.position.at, self.width.max(plain.width));
        differs.then(|| footprint.widened(self.range))
    }

    /// How it could be at `at`: in its footprint, or if a wall touches that, in each narrowest part that is clear, row
    /// by row. There is no way at all if the ceiling is too low.
    #[inline]
    pub(in crate::referee) fn positions_at<'a>(
        &'a self,
        terrain: &'a Terrain,
        at: Square,
        altitude: Option<Length>,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Position> + use<'a> {
        let whole = Area::footprint(at, self.width);
        let narrowest = self.narrowest;
        let bodiless = self.status.abilities.bodiless;
        let passes_walls = self.passes_walls();
        let clear = move |part: Area, altitude: Option<Length>| {
            let fits = if bodiless {
                terrain.extent.contains(part)
            } else if passes_walls {
                terrain.extent.contains(part) && !terrain.passage.has_solid(part)
            } else {
                terrain.passage.fits(part)
            };
            let position = fits.then(|| self.position_in(terrain, at, part, altitude, budget))?;
            (passes_walls
                || terrain.is_level()
                || !self.is_in_a_low_wall(terrain, position, budget))
            .then_some(position)
        };
        let in_whole = clear(whole, altitude);
        let squeezes =
            in_whole.is_none() && narrowest < self.width && terrain.extent.contains(whole);
        let parts_across = if squeezes {
            self.width - narrowest + 1
        } else {
            0
        };
        let corners = Area::footprint(at, parts_across);
        budget.charge(corners.count());
        let mut bodies = Bodies::new(self, whole, terrain, budget);
        let parts = corners.squares().filter_map(move |corner| {
            let part = Area::footprint(corner, narrowest);
            let mut position = clear(part, altitude)?;
            // A flier whose part stands high enough for all of it to clear a low wall is not squeezed at that height.
            let is_lifted = altitude.is_some_and(|asked| position.feet > asked);
            if is_lifted && clear(whole, Some(position.feet)).is_some() {
                return None;
            }
            position.block.area = bodies.round(part);
            Some(position)
        });
        in_whole
            .into_iter()
            .chain(parts)
            .filter(move |it| self.has_headroom(terrain, it.feet))
    }

    /// It can stand astride one that it could cross without climbing.
    pub(in crate::referee) fn is_in_a_low_wall(
        &self,
        terrain: &Terrain,
        position: Position,
        budget: &Budget,
    ) -> bool {
        let part = position.clear_part();
        terrain
            .low_wall_met(&self.frame, part, part, budget)
            .is_some_and(|it| obstacle::is_tall(self, it.label.top - position.feet))
    }

    /// Whether it fits under the ceiling with its feet at this height, if only by squeezing.
    #[inline]
    pub(in crate::referee) fn has_headroom(&self, terrain: &Terrain, feet: Length) -> bool {
        terrain
            .ceiling
            .is_none_or(|roof| squeezing::fits_under(&self.frame, roof - feet))
    }

    /// Its feet are at `altitude` or on the floor, whichever is higher. With none they are at its elevation.
    #[inline]
    pub(in crate::referee) fn position_in(
        &self,
        terrain: &Terrain,
        at: Square,
        part: Area,
        altitude: Option<Length>,
        budget: &Budget,
    ) -> Position {
        let floor = terrain.floor_for(&self.frame, part, budget);
        let feet = altitude.map_or(floor + self.elevation, |altitude| altitude.max(floor));
        let is_narrowed = part.width < self.width && !self.has_room_round(part, terrain, budget);
        let is_stooped = |roof| squeezing::is_stooped(&self.frame, roof - feet);
        let squeezed = is_narrowed || terrain.ceiling.is_some_and(is_stooped);
        let position = Position {
            at,
            block: distance::cubes(part, feet, self.width),
            feet,
            squeezed,
            aloft: feet > floor,
            part: None,
            pressed: false,
        };
        position.narrowed_to(part)
    }

    /// Whether `part` lies in a gap that is wide enough not to hinder it.
    fn has_room_round(&self, part: Area, terrain: &Terrain, budget: &Budget) -> bool {
        let wide = squeezing::unhindered(self.width, self.status.abilities).max(part.width);
        let spare = if wide < self.width {
            wide - part.width + 1
        } else {
            0
        };
        let corners = Area::footprint(part.corner().shifted((1 - spare, 1 - spare)), spare);
        budget.charge(corners.count());
        corners
            .squares()
            .any(|corner| terrain.passage.fits(Area::footprint(corner, wide)))
    }
}
