//! The heights on a board that cannot be right, and those that are worth a word.

use derive_more::Display;

use super::Finding;
use crate::grid::{Point, Square};
use crate::referee::scene::Inquiry;
use crate::rules::ground::water::Stratum;
use crate::rules::{Combatant, Rule};
use crate::units::Length;

/// Of the floors, and of the low walls.
const MOST_NAMED: usize = 20;

#[derive(Display)]
enum Fact {
    #[display(
        "{_0} is {_1} down inside the floor; give it an `elevation` of 0 or more or a `burrow_speed`, and a pit a floor of its own"
    )]
    InTheFloor(String, Length),
    #[display("{_0} is {_1} above the floor and cannot fly")]
    Aloft(String, Length),
    #[display("{_0} has {_1} under the ceiling, and needs {_2} even to squeeze")]
    NoHeadroom(String, Length, Length),
    #[display("{_0} is squeezed: it has {_1} under the ceiling, and needs {_2}")]
    Stoops(String, Length, Length),
    #[display("the floor at {_0} is {_1} high, above the ceiling at {_2}")]
    HighFloor(Square, Length, Length),
    #[display(
        "the low wall from {_0} rises to {_1}, above the ceiling at {_2}; it counts as a wall"
    )]
    HighWall(Point, Length, Length),
}

impl Inquiry<'_> {
    pub(super) fn check_height(
        &self,
        combatant: &Combatant,
        problems: &mut Vec<Finding>,
        advice: &mut Vec<Finding>,
    ) {
        let finding =
            |rule, fact: Fact| Finding::new(self.rules.cite(rule).because(fact), [combatant]);
        let name = || combatant.name().to_owned();
        let elevation = combatant.elevation;
        let frame = combatant.frame;
        if combatant.status.abilities.bodiless {
            return;
        } else if elevation < Length::ZERO && combatant.stratum == Stratum::Open {
            problems.push(finding(
                Rule::Height,
                Fact::InTheFloor(name(), elevation.abs()),
            ));
        } else if elevation > Length::ZERO && !combatant.can_fly() {
            advice.push(finding(Rule::Height, Fact::Aloft(name(), elevation)));
        } else if let Some(condition) = combatant
            .status
            .at_mercy
            .filter(|_| combatant.is_in_flight())
        {
            let fact = format!(
                "{} is {condition}, so it falls {elevation} unless magic holds it up",
                name()
            );
            advice.push(Finding::new(
                condition.cite(self.rules).because(fact),
                [combatant],
            ));
        }
        match self
            .terrain
            .ceiling
            .map(|roof| roof - combatant.position.feet)
        {
            Some(room) if room < frame.least_headroom => {
                problems.push(finding(
                    Rule::Headroom,
                    Fact::NoHeadroom(name(), room.max(Length::ZERO), frame.least_headroom),
                ));
            }
            Some(room) if room < frame.headroom => {
                advice.push(finding(
                    Rule::Headroom,
                    Fact::Stoops(name(), room, frame.headroom),
                ));
            }
            _ => {}
        }
    }

    /// The floors and low walls that go through it.
    pub(super) fn check_ceiling(&self) -> Vec<Finding> {
        let (map, Some(roof)) = (self.encounter.map(), self.terrain.ceiling) else {
            return Vec::new();
        };
        let floors = map
            .floors
            .iter()
            .filter(|floor| floor.height > roof)
            .map(|it| Fact::HighFloor(it.at, it.height, roof));
        let walls = self
            .terrain
            .too_tall
            .iter()
            .map(|&(from, top)| Fact::HighWall(from, top, roof));
        let facts = floors.take(MOST_NAMED).chain(walls.take(MOST_NAMED));
        facts
            .map(|fact| Finding::new(self.rules.cite(Rule::Headroom).because(fact), []))
            .collect()
    }
}
