//! What is out of place on the board, and what is legal but worth a word.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::grid::{Area, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{MOST_WORK, Referee};
use crate::rules::creature::idle_keys;
use crate::rules::movement::crowding::{self, Crowd};
use crate::rules::movement::{mounts, sharing};
use crate::rules::{Cite, Combatant, Reason, Rule, Source, key_rule};
use crate::units::words::list;

/// Looking for room is a search, so only the first few that lack it are offered it unasked.
const MOST_OFFERS: i64 = 20;
/// Of the creatures that one overlaps, how many its finding lists.
const MOST_OVERLAPPED: usize = 20;

/// Something that a check found, and whom it is about.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// What was found. In JSON its keys stand at the top level.
    #[serde(flatten)]
    pub reason: Reason,
    /// The creatures concerned.
    pub creatures: Vec<String>,
}

impl Finding {
    pub(super) fn new<'a>(
        reason: Reason,
        combatants: impl IntoIterator<Item = &'a Combatant>,
    ) -> Self {
        Self {
            reason,
            creatures: combatants
                .into_iter()
                .map(|combatant| combatant.name().to_owned())
                .collect(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    pub problems: Vec<Finding>,
    pub advice: Vec<Finding>,
}

impl Referee {
    pub(crate) fn findings(&self) -> Findings {
        self.inquiry().findings()
    }
}

impl<'a> Inquiry<'a> {
    pub(super) fn findings(&self) -> Findings {
        let mut found = Findings::default();
        if let Some(unchecked) = self.check_each(&mut found) {
            let cite = self.rules.cite(Rule::Occupied).source(Source::Ruling);
            let name = unchecked.name();
            let fact = format!(
                "the limit of work left the positions of {name} and those after it unchecked"
            );
            found
                .advice
                .push(Finding::new(cite.because(fact), [unchecked]));
        }
        self.check_crowds(&mut found);
        found.problems.extend(self.check_ceiling());
        for key in self.encounter.unused_house_rules() {
            let cite = Cite {
                rule: key_rule(key).unwrap_or(Rule::Space),
                source: Source::House,
            };
            let reason = cite.because(self.encounter.unused_warning(key));
            found.advice.push(Finding::new(reason, []));
        }
        found
    }

    pub(super) fn finding(&self, rule: Rule, fact: String, about: &Combatant) -> Finding {
        Finding::new(self.rules.cite(rule).because(fact), [about])
    }

    /// Returns the first combatant that the limit of work left unchecked.
    fn check_each(&self, found: &mut Findings) -> Option<&'a Combatant> {
        let mut offers = 0;
        let mut checked = 0;
        self.budget.attempt(MOST_WORK / 2, || {
            for combatant in self.combatants {
                self.budget.spend(1)?;
                let has_problem = self.check_position(combatant, found);
                if offers < MOST_OFFERS && self.has_outgrown_its_place(combatant, has_problem) {
                    offers += 1;
                    found.advice.extend(self.offer_room(combatant));
                }
                found.problems.extend(self.check_hold(combatant));
                found.advice.extend(self.check_origins(combatant));
                for idle in idle_keys::of(&combatant.creature, combatant.status.abilities) {
                    found
                        .advice
                        .push(self.finding(Rule::Traits, idle, combatant));
                }
                checked += 1;
            }
            Ok(())
        });
        self.combatants.get(checked)
    }

    /// Returns whether it has a problem.
    fn check_position(&self, combatant: &Combatant, found: &mut Findings) -> bool {
        let before = found.problems.len();
        if combatant.mount.is_some() {
            found.problems.extend(self.check_mount(combatant));
        } else {
            self.check_footing(combatant, found);
            found.problems.extend(self.check_stack(combatant));
            self.check_height(combatant, found);
            found.problems.extend(self.check_overlap(combatant));
        }
        found.problems.len() > before
    }

    fn has_outgrown_its_place(&self, combatant: &Combatant, has_problem: bool) -> bool {
        let has_grown = combatant.body.steps() > 0 && combatant.mount.is_none();
        has_grown
            && (has_problem
                || combatant.position.squeezed
                || !self.has_room_for(combatant.placed()))
    }

    fn offer_room(&self, combatant: &Combatant) -> Option<Finding> {
        let steps = MOST_WORK / 4 / MOST_OFFERS;
        let places = self
            .budget
            .attempt(steps, || self.describe_room(combatant))?;
        let name = combatant.name();
        let fact = format!("{name} has no room here at its new size; {places}");
        Some(self.finding(Rule::SizeChange, fact, combatant))
    }

    fn check_footing(&self, combatant: &Combatant, found: &mut Findings) {
        let name = combatant.name();
        let at = combatant.position.at;
        let whole = Area::footprint(at, combatant.width);
        if !self.terrain.extent.contains(whole) {
            let [width, height] = self.encounter.map.size;
            let fact = format!(
                "{name} at {at} does not fit on the {width} x {height} map; move it, or make the map's `size` larger"
            );
            found
                .problems
                .push(self.finding(Rule::Space, fact, combatant));
        } else if let Some(part) = combatant.position.squeezed_into() {
            self.check_squeeze(combatant, part, found);
        } else if self.is_in_a_wall(combatant, whole) {
            let barrier = self.terrain.name_barrier(whole, whole, &self.budget);
            let fact = format!("{name} at {at} stands in {barrier}");
            found
                .problems
                .push(self.finding(Rule::Movement, fact, combatant));
        }
    }

    fn is_in_a_wall(&self, combatant: &Combatant, whole: Area) -> bool {
        let passage = &self.terrain.passage;
        if combatant.status.abilities.bodiless {
            return false;
        }
        if combatant.digs() {
            return passage.has_solid(whole);
        }
        !passage.fits(whole)
            || combatant.is_in_a_low_wall(self.terrain, combatant.position, &self.budget)
    }

    fn check_squeeze(&self, combatant: &Combatant, part: Square, found: &mut Findings) {
        let name = combatant.name();
        let position = combatant.position;
        if let Some(asked) = combatant.creature.squeezed_into
            && asked != part
        {
            let fact = format!(
                "{name} cannot be squeezed into {asked}: that is not a clear half-width part of its space"
            );
            found
                .problems
                .push(self.finding(Rule::Squeezing, fact, combatant));
        } else if position.squeezed {
            let at = position.at;
            let whole = Area::footprint(at, combatant.width);
            let barrier = self.terrain.name_barrier(whole, whole, &self.budget);
            let fact = format!(
                "{name} at {at} is squeezed against {barrier}, into the part of its space at {part}"
            );
            let reason = self.rules.cite(Rule::Squeezing).because(fact);
            found
                .advice
                .push(Finding::new(reason.into_ruling(), [combatant]));
        }
    }

    fn check_stack(&self, combatant: &Combatant) -> Option<Finding> {
        if !sharing::is_stacked(combatant) {
            return None;
        }
        let name = combatant.name();
        let count = combatant.creature.count;
        let size = combatant.body.size.title();
        let fact = format!(
            "{name} stands for {count} {size} creatures, and only those below Small share a square"
        );
        Some(self.finding(Rule::Crowding, fact, combatant))
    }

    fn check_mount(&self, rider: &Combatant) -> Option<Finding> {
        let mount = self.carrier(rider);
        let reason = mounts::objection(self.rules, rider, mount)?;
        let fact = format!("{} rides {}, but {reason}", rider.name(), mount.name());
        Some(Finding::new(reason.cite().because(fact), [rider, mount]))
    }

    fn check_hold(&self, holder: &Combatant) -> Option<Finding> {
        let held = self.by_id(holder.holds?);
        if Offset::between(holder.position.block, held.position.block).longest <= 1 {
            return None;
        }
        let holding = format!("{} holds {}", holder.name(), held.name());
        let fact = format!("{holding}, but the two are not adjacent");
        let reason = self.rules.cite(Rule::Maneuvers).because(fact);
        Some(Finding::new(reason, [holder, held]))
    }

    /// Each overlap is reported once, from the later of the two.
    fn check_overlap(&self, combatant: &Combatant) -> Option<Finding> {
        if combatant.is_slight() {
            return None;
        }
        let block = combatant.position.block;
        let others = self.gather(block.area, |other| {
            other.id < combatant.id
                && other.position.block.shares_height_with(block)
                && !self.may_share(combatant, other)
        });
        if others.is_empty() {
            return None;
        }
        let name = combatant.name();
        let at = combatant.position.at;
        let names = list(others.iter().map(|other| other.name()));
        let cite = self.rules.cite(Rule::Occupied);
        let cite = cite.by(&self.rules.sharing.closing_in);
        let reason = cite.because(format!("{name} at {at} overlaps {names}"));
        let listed = others.into_iter().take(MOST_OVERLAPPED);
        Some(Finding::new(reason, listed.chain([combatant])))
    }

    /// Where a name does not decide, an attack that sounds as if it starts elsewhere gets a hint and no more.
    fn check_origins(&self, combatant: &Combatant) -> Option<Finding> {
        for weapon in combatant.melee().filter(|weapon| weapon.origin.is_none()) {
            let attack = &combatant.attack(weapon).name;
            if let Some(origin) = self.rules.usual_origin(attack, &combatant.body) {
                let name = combatant.name();
                let fact = format!(
                    "{name}: {attack} starts at the arms; add origin = \"{origin}\" if it should start there"
                );
                return Some(self.finding(Rule::LevelPenalty, fact, combatant));
            }
        }
        None
    }

    fn check_crowds(&self, found: &mut Findings) {
        let mut cubes: BTreeMap<(Square, i32), Vec<&Combatant>> = BTreeMap::new();
        for combatant in self.combatants {
            if crowding::counts(combatant) {
                let cube = (combatant.area().corner(), combatant.position.block.base);
                cubes.entry(cube).or_default().push(combatant);
            }
        }
        for ((at, _), combatants) in cubes {
            let crowd = Crowd::of(combatants.iter().copied());
            let finding = |reason: Reason| {
                let placed = reason.cite().because(format!("at {at}: {reason}"));
                Finding::new(placed, combatants.iter().copied())
            };
            found
                .problems
                .extend(crowd.overflow(self.rules).map(finding));
            found
                .advice
                .extend(crowd.swarm_advice(self.rules).map(finding));
        }
    }
}
