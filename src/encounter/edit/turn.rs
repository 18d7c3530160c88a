//! The edits that follow a round: turns, attacks of opportunity and conditions.

use std::sync::Arc;

use crate::encounter::{Encounter, Link};
use crate::error::Error;
use crate::rules::creature::traits::Abilities;
use crate::rules::{Condition, turn};

impl Encounter {
    pub(super) fn start_turn(&mut self, name: &str) -> Result<(), Error> {
        let carrier = self.carrier_of(name)?;
        let mut sharers = vec![carrier];
        for (rider, mount) in Link::Rides.pairs(&self.creatures) {
            if mount == carrier {
                sharers.push(rider);
            }
        }
        for index in sharers {
            let before = Arc::clone(&self.creatures[index]);
            turn::start(&self.ruleset, Arc::make_mut(&mut self.creatures[index]));
            self.keep_place(index, &before);
        }
        Ok(())
    }

    pub(super) fn spend_reaction(&mut self, name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        let creature = Arc::make_mut(&mut self.creatures[index]);
        let abilities = Abilities::of(&self.ruleset, creature);
        if turn::reactions_left(&self.ruleset, creature, abilities) == Some(0) {
            return Err(Error::new(format!(
                "{} has no attack of opportunity left until its turn",
                creature.name
            )));
        }
        creature.reactions_used = creature.reactions_used.saturating_add(1);
        Ok(())
    }

    pub(super) fn change_conditions(
        &mut self,
        name: &str,
        add: &[Condition],
        remove: &[Condition],
    ) -> Result<(), Error> {
        let index = self.index_of(name)?;
        if remove.contains(&Condition::Grappled) {
            self.end_holds(index);
        }
        let creature = Arc::make_mut(&mut self.creatures[index]);
        if remove.contains(&Condition::Spent) {
            creature.reactions_used = 0;
        }
        creature.conditions.retain(|it| !remove.contains(it));
        for &condition in add {
            if !creature.conditions.contains(&condition) {
                creature.conditions.push(condition);
            }
        }
        Ok(())
    }

    /// A pin ends with its hold, and so does a `grappled` that was written beside it.
    fn end_holds(&mut self, index: usize) {
        for (holder, held) in Link::Holds.pairs(&self.creatures) {
            if holder != index && held != index {
                continue;
            }
            Arc::make_mut(&mut self.creatures[holder]).holds = None;
            for party in [holder, held] {
                let conditions = &mut Arc::make_mut(&mut self.creatures[party]).conditions;
                conditions.retain(|it| !matches!(it, Condition::Grappled | Condition::Pinned));
            }
        }
    }

    pub(super) fn catch_all_flat_footed(&mut self) {
        for creature in self.creatures.iter_mut() {
            if !creature.conditions.contains(&Condition::FlatFooted) {
                Arc::make_mut(creature)
                    .conditions
                    .push(Condition::FlatFooted);
            }
        }
    }
}
