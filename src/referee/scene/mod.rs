//! Creatures placed on terrain, and the facts that can be gathered about them.

mod cover;
mod engagement;
mod flanking;
mod inquiry;
mod lighting;
mod placing;
mod reach;
mod screens;
mod sharing;
mod sight;
mod sightline;
mod squeezed_body;
mod terrain;
mod threat;
mod zones;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub(super) use cover::Tracing;
pub(super) use engagement::Engagement;
pub use flanking::Flank;
pub(super) use inquiry::Inquiry;
pub(super) use screens::Screens;
pub(super) use sight::{Counting, Obstacle, Sight};
pub(super) use sightline::Look;
pub(super) use terrain::{Rise, Terrain};

use crate::encounter::{Encounter, Link};
use crate::grid::{Area, Buckets, Budget};
use crate::rules::movement::mounts::seated;
use crate::rules::{Combatant, RuleSet};
use crate::units::Length;
use crate::units::keyword::fold_name;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    /// In the encounter's order.
    pub combatants: Vec<Combatant>,
    /// The combatants, filed by where they stand.
    index: Buckets,
    /// The same, filed by the squares that they might reach.
    zones: OnceLock<Buckets>,
    /// Those who carry a light.
    bearers: Vec<u32>,
    /// How many squares wide the widest is.
    widest: i32,
    /// The part of the map in which house rules on space or conditions bear on some creature.
    house_area: Option<Area>,
}

impl Scene {
    pub fn new(terrain: &Terrain, encounter: &Encounter) -> Self {
        let rules = &encounter.ruleset;
        let mut sides = HashMap::new();
        let mut side_of = |name: &str| {
            let next = sides.len() as u32;
            *sides.entry(fold_name(name)).or_insert(next)
        };
        let placed = encounter.creatures.iter().zip(0..).map(|(creature, id)| {
            let side = creature.side.as_deref().map(&mut side_of);
            Combatant::new(id, side, Arc::clone(creature), rules).placed_on(terrain)
        });
        let mut combatants: Vec<Combatant> = placed.collect();
        for (holder, held) in Link::Holds.pairs(&encounter.creatures) {
            combatants[holder].holds = Some(held as u32);
            combatants[held].become_held(rules);
        }
        for (rider, mount) in Link::Rides.pairs(&encounter.creatures) {
            combatants[mount].carries = true;
            combatants[rider] = seated(rules, &combatants[rider], &combatants[mount]);
        }
        let index = Buckets::of_areas(combatants.iter().map(|it| (it.id, it.area())));
        let house_area = combatants
            .iter()
            .filter_map(|it| it.house_area(rules, terrain))
            .reduce(Area::spanning);
        let widest = combatants.iter().map(|it| it.width).max().unwrap_or(0);
        let carries_a_light = |it: &&Combatant| it.creature.light > Some(Length::ZERO);
        Self {
            bearers: combatants
                .iter()
                .filter(carries_a_light)
                .map(|it| it.id)
                .collect(),
            combatants,
            index,
            zones: OnceLock::new(),
            widest,
            house_area,
        }
    }

    /// Takes in a change to one creature, such as a move. If that could bear on anyone else, it returns false, and the
    /// scene must be made afresh.
    pub fn replace(&mut self, place: usize, terrain: &Terrain, encounter: &Encounter) -> bool {
        let creature = &encounter.creatures[place];
        let old = &self.combatants[place];
        let was_linked = old.mount.is_some() || old.carries || old.holds.is_some() || old.is_held;
        let is_linked = creature.rides.is_some() || creature.holds.is_some();
        let new = old.remade(Arc::clone(creature), &encounter.ruleset, terrain);
        let is_alike = creature.side == old.creature.side
            && creature.light == old.creature.light
            && new.width == old.width
            && new.range == old.range;
        let has_house_area =
            self.house_area.is_some() || new.house_area(&encounter.ruleset, terrain).is_some();
        if was_linked
            || is_linked
            || !is_alike
            || has_house_area
            || !self.index.shift_item(old.id, old.area(), new.area())
        {
            return false;
        }
        if let Some(zones) = self.zones.get_mut()
            && !zones.shift_item(old.id, old.zone(), new.zone())
        {
            self.zones.take();
        }
        self.combatants[place] = new;
        true
    }

    /// Whether everyone would be placed as before, now that the walls in `area` have changed.
    pub fn outlasts(
        &self,
        area: Area,
        terrain: &Terrain,
        rules: &RuleSet,
        budget: &Budget,
    ) -> bool {
        // A creature looks for room no farther than its own width from its footprint.
        let near = self
            .index
            .near(area.widened(2 * self.widest), budget)
            .flatten();
        near.map(|&id| &self.combatants[id as usize])
            .filter(|it| it.mount.is_none())
            .all(|it| it.remade(Arc::clone(&it.creature), rules, terrain).position == it.position)
    }
}
