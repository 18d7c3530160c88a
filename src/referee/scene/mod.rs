//! Creatures placed on terrain, and the facts that can be gathered about them.

mod combatant;
mod cover;
mod flanking;
mod inquiry;
mod melee;
mod opportunity;
mod reach;
mod sharing;
mod sight;
mod terrain;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use combatant::Combatant;
pub(super) use combatant::{Placed, Position};
pub(super) use cover::Tracing;
pub use flanking::Flank;
pub(super) use inquiry::Inquiry;
pub(super) use melee::Engagement;
pub(super) use sight::{Counting, Obstacle, Sight};
pub(super) use terrain::Terrain;

use crate::encounter::{Encounter, mounts};
use crate::grid::{Area, Buckets};
use crate::units::keyword::fold_name;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub terrain: Arc<Terrain>,
    /// In the encounter's order.
    pub combatants: Vec<Combatant>,
    /// The combatants, filed by where they stand.
    index: Buckets,
    /// The part of the map in which house rules on space or conditions bear on some creature.
    house_area: Option<Area>,
}

impl Scene {
    pub fn new(terrain: Arc<Terrain>, encounter: &Encounter) -> Self {
        let (rules, mut sides) = (&encounter.ruleset, HashMap::new());
        let mut side_of = |name: &str| {
            let next = sides.len() as u32;
            *sides.entry(fold_name(name)).or_insert(next)
        };
        let placed = encounter.creatures.iter().zip(0..).map(|(creature, id)| {
            Combatant::new(id, creature.side.as_deref().map(&mut side_of), Arc::clone(creature), rules, &terrain)
        });
        let mut combatants: Vec<Combatant> = placed.collect();
        for (rider, mount) in mounts::of(&encounter.creatures).filter_map(|(rider, mount)| Some((rider, mount?))) {
            combatants[mount].carries = true;
            combatants[rider] = combatants[rider].seated_on(&combatants[mount], rules);
        }
        let index = Buckets::of_areas(combatants.iter().map(|it| (it.id, it.area())));
        let house_area = combatants.iter().filter_map(|it| it.house_area(rules, &terrain)).reduce(Area::spanning);
        Self { terrain, combatants, index, house_area }
    }
}
