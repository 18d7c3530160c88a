//! The squares that a creature takes, as far as an edit can tell without a referee.

use super::{Creature, Encounter};
use crate::grid::{Area, Passage, Square};
use crate::rules::RuleSet;
use crate::rules::creature::traits::Abilities;
use crate::rules::movement::squeezing;

/// A creature's footprint, and the least of it that it can squeeze into.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub whole: Area,
    pub narrowest: i32,
}

impl Space {
    pub fn of(creature: &Creature, rules: &RuleSet) -> Self {
        let width = creature.body().width(rules);
        let abilities = Abilities::of(rules, creature);
        let narrowest = if abilities.bodiless {
            width
        } else {
            squeezing::narrowest(rules, width, abilities)
        };
        Self {
            whole: Area::footprint(creature.at, width),
            narrowest,
        }
    }

    /// The part that `squeezed_into` names, if that lies in the footprint.
    pub fn named_part(self, squeezed_into: Option<Square>) -> Option<Area> {
        let part = Area::footprint(squeezed_into?, self.narrowest);
        self.whole.contains(part).then_some(part)
    }

    /// The narrowest parts with these corners, row by row.
    pub fn parts(self, corners: Area) -> impl Iterator<Item = Area> {
        corners
            .squares()
            .map(move |corner| Area::footprint(corner, self.narrowest))
    }

    /// The squares that it takes if no part is named, as far as walls and rock decide that.
    pub fn taken(self, passage: &Passage) -> Area {
        let corners = Area::footprint(self.whole.corner(), self.whole.width - self.narrowest + 1);
        [self.whole]
            .into_iter()
            .chain(self.parts(corners))
            .find(|&it| passage.fits(it))
            .unwrap_or(self.whole)
    }
}

impl Encounter {
    /// Its footprint, or the part that it names, or that walls and rock leave it.
    pub(super) fn squares_taken(&self, creature: &Creature) -> Area {
        let space = Space::of(creature, &self.ruleset);
        if let Some(part) = space.named_part(creature.squeezed_into) {
            return part;
        }
        if space.narrowest == space.whole.width || !self.map.extent().contains(space.whole) {
            return space.whole;
        }
        space.taken(&self.passage_in(space.whole.widened(1)))
    }

    pub(super) fn passage_in(&self, area: Area) -> Passage {
        let rock = self.map.rock();
        let walls: Vec<_> = self.map.obstacles(&rock).map(|wall| wall.segment).collect();
        Passage::new(area.common(self.map.extent()), walls.into_iter(), rock)
    }
}
