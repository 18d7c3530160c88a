//! A creature that changes size stays where its body is, and on its own side of every wall.

use super::space::Space;
use super::{Creature, Encounter};
use crate::grid::{Area, Passage, Square};
use crate::rules::RuleSet;

impl Creature {
    /// Sets `at` and `squeezed_into`, if its footprint is not as wide as it was `before`.
    pub(crate) fn keep_place(&mut self, before: &Self, rules: &RuleSet, passage: &Passage) {
        let old = Space::of(before, rules);
        let new = Space::of(self, rules);
        let spare = old.whole.width - new.whole.width;
        if spare == 0 {
            return;
        }
        let named = old.named_part(before.squeezed_into);
        let named = named.filter(|part| passage.fits(Area::of(part.corner())));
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
}
