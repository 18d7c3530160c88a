//! A file gives a creature's height above the floor, and a flier keeps its height above floor 0.

use super::{Creature, Encounter};
use crate::grid::{Area, Heights};
use crate::rules::creature::height::Frame;
use crate::rules::creature::traits::Abilities;
use crate::rules::movement::squeezing;
use crate::units::Length;

impl Encounter {
    /// The level that a creature would stand at where it is.
    pub(super) fn floor_under(&self, creature: &Creature) -> Length {
        let rules = &self.ruleset;
        let body = creature.body();
        let width = body.width(rules);
        let abilities = Abilities::of(rules, creature);
        let part = creature
            .squeezed_into
            .map(|part| Area::footprint(part, squeezing::narrowest(rules, width, abilities)));
        let area = part
            .unwrap_or(Area::footprint(creature.at, width))
            .common(self.map.extent());
        let floors = self
            .map
            .floors
            .iter()
            .map(|floor| (floor.area(), floor.height));
        let floors = Heights::new(
            area,
            floors.filter(|(floor, _)| floor.overlaps(area)).collect(),
        );
        Frame::new(rules, &body, abilities).stands_at(floors.each_in(area))
    }

    /// Puts its feet at this height above floor 0, or on the floor if that is higher.
    pub(super) fn lift(&self, creature: &mut Creature, feet: Length) {
        creature.elevation = (feet - self.floor_under(creature)).max(Length::ZERO);
    }
}
