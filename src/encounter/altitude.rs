//! A file gives a creature's height above the floor, and a flier keeps its height above floor 0.

use super::{Creature, Encounter};
use crate::grid::{Area, Heights};
use crate::rules::creature::height::Frame;
use crate::rules::creature::traits::Abilities;
use crate::units::Length;

impl Encounter {
    /// The level that a creature would stand at where it is.
    pub(super) fn floor_under(&self, creature: &Creature) -> Length {
        let rules = &self.ruleset;
        let body = creature.body();
        let whole = Area::footprint(creature.at, body.width(rules));
        let all = self.map.floors.iter().map(|it| (it.area(), it.height));
        let under: Vec<_> = all.filter(|(floor, _)| floor.overlaps(whole)).collect();
        if under.is_empty() {
            return Length::ZERO;
        }
        let area = self.squares_taken(creature).common(self.map.extent());
        let floors = Heights::new(area, under);
        let abilities = Abilities::of(rules, creature);
        Frame::new(rules, &body, abilities).stands_at(floors.each_in(area))
    }

    /// Puts its feet at this height above floor 0, or on the floor if that is higher.
    pub(super) fn lift(&self, creature: &mut Creature, feet: Length) {
        creature.elevation = (feet - self.floor_under(creature)).max(Length::ZERO);
    }
}
