//! The heights on a board that cannot be right, and those that are worth a word.

use super::{Finding, Findings};
use crate::referee::scene::Inquiry;
use crate::rules::ground::water::Stratum;
use crate::rules::{Combatant, Rule};
use crate::units::Length;

/// Of the floors, and of the low walls.
const MOST_NAMED: usize = 20;

impl Inquiry<'_> {
    pub(super) fn check_height(&self, combatant: &Combatant, found: &mut Findings) {
        if !combatant.status.abilities.bodiless {
            self.check_elevation(combatant, found);
            self.check_headroom(combatant, found);
        }
    }

    fn check_elevation(&self, combatant: &Combatant, found: &mut Findings) {
        let name = combatant.name();
        let elevation = combatant.elevation;
        if elevation < Length::ZERO && combatant.stratum == Stratum::Open {
            let depth = elevation.abs();
            let fact = format!(
                "{name} is {depth} down inside the floor; give it an `elevation` of 0 or more or a `burrow_speed`, and a pit a floor of its own"
            );
            found
                .problems
                .push(self.finding(Rule::Height, fact, combatant));
        } else if elevation > Length::ZERO && !combatant.can_fly() {
            let fact = format!("{name} is {elevation} above the floor and cannot fly");
            found
                .advice
                .push(self.finding(Rule::Height, fact, combatant));
        } else if let Some(condition) = combatant.status.at_mercy
            && combatant.is_in_flight()
        {
            let fact =
                format!("{name} is {condition}, so it falls {elevation} unless magic holds it up");
            let reason = condition.cite(self.rules).because(fact);
            found.advice.push(Finding::new(reason, [combatant]));
        }
    }

    fn check_headroom(&self, combatant: &Combatant, found: &mut Findings) {
        let Some(ceiling) = self.terrain.ceiling else {
            return;
        };
        let name = combatant.name();
        let room = ceiling - combatant.position.feet;
        let least = combatant.frame.least_headroom;
        let whole = combatant.frame.headroom;
        if room < least {
            let room = room.max(Length::ZERO);
            let fact =
                format!("{name} has {room} under the ceiling, and needs {least} even to squeeze");
            found
                .problems
                .push(self.finding(Rule::Headroom, fact, combatant));
        } else if room < whole {
            let fact =
                format!("{name} is squeezed: it has {room} under the ceiling, and needs {whole}");
            found
                .advice
                .push(self.finding(Rule::Headroom, fact, combatant));
        }
    }

    /// The floors and low walls that go through it.
    pub(super) fn check_ceiling(&self) -> Vec<Finding> {
        let Some(roof) = self.terrain.ceiling else {
            return Vec::new();
        };
        let cite = self.rules.cite(Rule::Headroom);
        let floors = self.encounter.map().floors.iter();
        let mut found = Vec::new();
        for floor in floors.filter(|it| it.height > roof).take(MOST_NAMED) {
            let at = floor.at;
            let height = floor.height;
            let fact = format!("the floor at {at} is {height} high, above the ceiling at {roof}");
            found.push(Finding::new(cite.because(fact), []));
        }
        for (from, top) in self.terrain.too_tall.iter().take(MOST_NAMED) {
            let fact = format!(
                "the low wall from {from} rises to {top}, above the ceiling at {roof}; it counts as a wall"
            );
            found.push(Finding::new(cite.because(fact), []));
        }
        found
    }
}
