//! A creature that changes size stays where its body is, and on its own side of every wall.

use super::{Creature, Encounter};
use crate::grid::{Area, Passage, Square};
use crate::rules::RuleSet;
use crate::rules::creature::traits::Abilities;
use crate::rules::movement::squeezing;

/// A creature's footprint, and the least of it that it can squeeze into.
#[derive(Clone, Copy)]
struct Space {
    whole: Area,
    narrowest: i32,
}

impl Space {
    fn of(creature: &Creature, rules: &RuleSet) -> Self {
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

    /// The narrowest parts with these corners, row by row.
    fn parts(self, corners: Area) -> impl Iterator<Item = Area> {
        corners
            .squares()
            .map(move |corner| Area::footprint(corner, self.narrowest))
    }

    /// The squares that it takes if no part is named, as far as walls and rock decide that.
    fn taken(self, passage: &Passage) -> Area {
        let corners = Area::footprint(self.whole.corner(), self.whole.width - self.narrowest + 1);
        [self.whole]
            .into_iter()
            .chain(self.parts(corners))
            .find(|&it| passage.fits(it))
            .unwrap_or(self.whole)
    }
}

impl Creature {
    /// Sets `at` and `squeezed_into`, if its footprint is not as wide as it was `before`.
    pub(crate) fn keep_place(&mut self, before: &Self, rules: &RuleSet, passage: &Passage) {
        let old = Space::of(before, rules);
        let new = Space::of(self, rules);
        let spare = old.whole.width - new.whole.width;
        if spare == 0 {
            return;
        }
        let named = before
            .squeezed_into
            .map(|corner| Area::footprint(corner, old.narrowest));
        let named =
            named.filter(|&part| old.whole.contains(part) && passage.fits(Area::of(part.corner())));
        let body = named.unwrap_or_else(|| old.taken(passage));
        let corner = body.corner();
        if spare > 0 {
            self.at = Square::new(
                corner.x.min(before.at.x + spare),
                corner.y.min(before.at.y + spare),
            );
            self.squeezed_into = (new.whole.width > body.width).then_some(corner);
            return;
        }
        self.at = corner;
        self.squeezed_into = None;
        if passage.fits(body) && !Space::of(self, rules).taken(passage).overlaps(body) {
            // It would be found beyond the wall. With no clear part on this side, the part named is where it was.
            let back = 1 - new.narrowest;
            let parts = new.parts(Area::footprint(corner.shifted((back, back)), new.narrowest));
            let part = parts.filter(|&part| passage.fits(part)).last();
            self.at = part.map_or(corner, Area::corner);
            self.squeezed_into = part.is_none().then_some(corner);
        }
    }
}

impl Encounter {
    /// Does that for the creature at `index`, unless it rides or has just been given a place.
    pub(super) fn keep_place(&mut self, index: usize, before: &Creature) {
        let rules = &*self.ruleset;
        let creature = &self.creatures[index];
        let [old, new] = [before, creature].map(|it| Space::of(it, rules).whole);
        let is_placed = (creature.at, creature.squeezed_into) != (before.at, before.squeezed_into);
        if old == new || is_placed || creature.rides.is_some() || !self.map.extent().overlaps(old) {
            return;
        }
        let passage = self.passage_in(old.widened(new.width));
        std::sync::Arc::make_mut(&mut self.creatures[index]).keep_place(before, rules, &passage);
    }

    /// Its footprint, or the part that it names, or that walls and rock leave it.
    pub(super) fn squares_taken(&self, creature: &Creature) -> Area {
        let space = Space::of(creature, &self.ruleset);
        let named = creature
            .squeezed_into
            .map(|corner| Area::footprint(corner, space.narrowest));
        if let Some(part) = named.filter(|&part| space.whole.contains(part)) {
            return part;
        }
        if space.narrowest == space.whole.width || !self.map.extent().contains(space.whole) {
            return space.whole;
        }
        space.taken(&self.passage_in(space.whole.widened(1)))
    }

    fn passage_in(&self, area: Area) -> Passage {
        let rock = self.map.rock();
        let walls: Vec<_> = self.map.obstacles(&rock).map(|wall| wall.segment).collect();
        Passage::new(area.common(self.map.extent()), walls.into_iter(), rock)
    }
}
