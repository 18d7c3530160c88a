//! What is out of place on the board, and what is legal but worth a word.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use crate::grid::{Area, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{MOST_WORK, Referee};
use crate::rules::creature::idle_keys;
use crate::rules::movement::crowding::{self, Crowd};
use crate::rules::movement::{mounts, sharing};
use crate::rules::{Cite, Combatant, Reason, Rule, Source, Wheel, key_rule};
use crate::units::Size;
use crate::units::words::list;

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

#[derive(Display)]
enum Fact {
    #[display("{name} at {at} does not fit on the {} x {} map; move it, or make the map's `size` larger", size[0], size[1])]
    OffMap {
        name: String,
        at: Square,
        size: [i32; 2],
    },
    #[display("{name} at {at} stands in {barrier}")]
    InWall {
        name: String,
        at: Square,
        barrier: String,
    },
    #[display("{name} at {at} is squeezed against {barrier}, into the part of its space at {part}")]
    Squeezed {
        name: String,
        at: Square,
        barrier: String,
        part: Square,
    },
    #[display(
        "{name} cannot be squeezed into {asked}: that is not a clear half-width part of its space"
    )]
    WrongPart { name: String, asked: Square },
    #[display("{name} at {at} overlaps {others}")]
    Overlap {
        name: String,
        at: Square,
        others: String,
    },
    #[display("{name} stands for {count} {} creatures, and only those below Small share a square", size.title())]
    Stacked {
        name: String,
        count: u32,
        size: Size,
    },
    #[display("at {at}: {reason}")]
    At { at: Square, reason: Reason },
    #[display("{name} has no room here at its new size; {places}")]
    NoRoom { name: String, places: String },
    #[display(
        "{name}: {attack} starts at the arms; add origin = \"{origin}\" if it should start there"
    )]
    Origin {
        name: String,
        attack: String,
        origin: Wheel,
    },
    #[display("{_0}")]
    Unused(String),
    #[display("the limit of work left the positions of {_0} and those after it unchecked")]
    CutShort(String),
}

impl Referee {
    /// The problems, and the advice.
    pub(crate) fn findings(&self) -> (Vec<Finding>, Vec<Finding>) {
        self.inquiry().findings()
    }
}

impl<'a> Inquiry<'a> {
    pub(super) fn findings(&self) -> (Vec<Finding>, Vec<Finding>) {
        let rules = self.rules;
        let mut problems = Vec::new();
        let mut advice = Vec::new();
        let unchecked = self.check_each(&mut problems, &mut advice);
        if let Some(combatant) = unchecked {
            let cite = rules.cite(Rule::Occupied).source(Source::Ruling);
            advice.push(Finding::new(
                cite.because(Fact::CutShort(combatant.name().to_owned())),
                [combatant],
            ));
        }
        self.check_crowds(&mut problems, &mut advice);
        problems.extend(self.check_ceiling());
        for key in self.encounter.unused_house_rules() {
            let cite = Cite {
                rule: key_rule(key).unwrap_or(Rule::Space),
                source: Source::House,
            };
            advice.push(Finding::new(
                cite.because(Fact::Unused(self.encounter.unused_warning(key))),
                [],
            ));
        }
        (problems, advice)
    }

    /// Returns the first combatant that the limit of work left unchecked.
    fn check_each(
        &self,
        problems: &mut Vec<Finding>,
        advice: &mut Vec<Finding>,
    ) -> Option<&'a Combatant> {
        // Looking for room is a search, so only the first few are offered it unasked.
        const MOST_OFFERS: i64 = 20;
        let mut offers = 0;
        let mut checked = 0;
        let check = |combatant: &Combatant| {
            self.budget.spend(1)?;
            let problems_before = problems.len();
            if combatant.mount.is_some() {
                problems.extend(self.check_mount(combatant));
            } else {
                self.check_footing(combatant, problems, advice);
                self.check_height(combatant, problems, advice);
                problems.extend(self.check_overlap(combatant));
            }
            let has_problem = problems.len() > problems_before;
            if combatant.body.steps() > 0
                && combatant.mount.is_none()
                && offers < MOST_OFFERS
                && self.lacks_room(combatant, has_problem)
            {
                offers += 1;
                let places = self.budget.attempt(MOST_WORK / 4 / MOST_OFFERS, || {
                    self.describe_room(combatant)
                });
                let fact = places.map(|places| Fact::NoRoom {
                    name: combatant.name().to_owned(),
                    places,
                });
                advice.extend(fact.map(|it| {
                    Finding::new(self.rules.cite(Rule::SizeChange).because(it), [combatant])
                }));
            }
            problems.extend(self.check_hold(combatant));
            advice.extend(self.check_origins(combatant));
            for idle in idle_keys::of(self.rules, &combatant.creature) {
                advice.push(Finding::new(
                    self.rules.cite(Rule::Traits).because(idle),
                    [combatant],
                ));
            }
            checked += 1;
            Ok(())
        };
        self.budget
            .attempt(MOST_WORK / 2, || self.combatants.iter().try_for_each(check));
        self.combatants.get(checked)
    }

    fn lacks_room(&self, combatant: &Combatant, has_problem: bool) -> bool {
        has_problem || combatant.position.squeezed || !self.has_room_for(combatant.placed())
    }

    fn check_footing(
        &self,
        combatant: &Combatant,
        problems: &mut Vec<Finding>,
        advice: &mut Vec<Finding>,
    ) {
        let rules = self.rules;
        let at = combatant.position.at;
        let name = || combatant.name().to_owned();
        let whole = Area::footprint(at, combatant.width);
        let barrier = || self.terrain.name_barrier(whole, whole, &self.budget);
        let finding =
            |rule: Rule, fact: Fact| Finding::new(rules.cite(rule).because(fact), [combatant]);
        if !self.terrain.extent.contains(whole) {
            problems.push(finding(
                Rule::Space,
                Fact::OffMap {
                    name: name(),
                    at,
                    size: self.encounter.map.size,
                },
            ));
        } else if let Some(part) = combatant.position.squeezed_into() {
            match combatant
                .creature
                .squeezed_into
                .filter(|&asked| asked != part)
            {
                Some(asked) => problems.push(finding(
                    Rule::Squeezing,
                    Fact::WrongPart {
                        name: name(),
                        asked,
                    },
                )),
                None if !combatant.position.squeezed => {}
                None => {
                    let fact = Fact::Squeezed {
                        name: name(),
                        at,
                        barrier: barrier(),
                        part,
                    };
                    advice.push(Finding::new(
                        rules.cite(Rule::Squeezing).because(fact).into_ruling(),
                        [combatant],
                    ));
                }
            }
        } else if (!self.terrain.passage.fits(whole)
            || combatant.is_in_a_low_wall(self.terrain, combatant.position, &self.budget))
            && !combatant.status.abilities.bodiless
            && (!combatant.digs() || self.terrain.passage.has_solid(whole))
        {
            problems.push(finding(
                Rule::Movement,
                Fact::InWall {
                    name: name(),
                    at,
                    barrier: barrier(),
                },
            ));
        }
        if sharing::is_stacked(combatant) {
            let fact = Fact::Stacked {
                name: name(),
                count: combatant.creature.count,
                size: combatant.body.size,
            };
            problems.push(finding(Rule::Crowding, fact));
        }
    }

    fn check_mount(&self, rider: &Combatant) -> Option<Finding> {
        let mount = self.carrier(rider);
        let reason = mounts::objection(self.rules, rider, mount)?;
        let cite = reason.cite();
        Some(Finding::new(
            cite.because(format!(
                "{} rides {}, but {reason}",
                rider.name(),
                mount.name()
            )),
            [rider, mount],
        ))
    }

    fn check_hold(&self, holder: &Combatant) -> Option<Finding> {
        let held = self.by_id(holder.holds?);
        if Offset::between(holder.position.block, held.position.block).longest <= 1 {
            return None;
        }
        let fact = format!(
            "{} holds {}, but the two are not adjacent",
            holder.name(),
            held.name()
        );
        Some(Finding::new(
            self.rules.cite(Rule::Maneuvers).because(fact),
            [holder, held],
        ))
    }

    /// Each overlap is reported once, from the later of the two.
    fn check_overlap(&self, combatant: &Combatant) -> Option<Finding> {
        const NAMED: usize = 20;
        let placed = Some(combatant.placed()).filter(|placed| !placed.combatant.is_slight())?;
        let clashes = |other: &Combatant| {
            other.id < combatant.id
                && other.position.block.shares_height_with(placed.block())
                && !self.may_share(combatant, other)
        };
        let others =
            Some(self.gather(placed.block().area, clashes)).filter(|others| !others.is_empty())?;
        let name = combatant.name().to_owned();
        let at = combatant.position.at;
        let fact = Fact::Overlap {
            name,
            at,
            others: list(others.iter().map(|other| other.name())),
        };
        let cite = self
            .rules
            .cite(Rule::Occupied)
            .by(&self.rules.sharing.closing_in);
        Some(Finding::new(
            cite.because(fact),
            others.into_iter().take(NAMED).chain([combatant]),
        ))
    }

    /// Where a name does not decide, an attack that sounds as if it starts elsewhere gets a hint and no more.
    fn check_origins(&self, combatant: &Combatant) -> Option<Finding> {
        for weapon in combatant.melee().filter(|weapon| weapon.origin.is_none()) {
            let attack = &combatant.attack(weapon).name;
            if let Some(origin) = self.rules.usual_origin(attack, &combatant.body) {
                let fact = Fact::Origin {
                    name: combatant.name().to_owned(),
                    attack: attack.clone(),
                    origin,
                };
                return Some(Finding::new(
                    self.rules.cite(Rule::LevelPenalty).because(fact),
                    [combatant],
                ));
            }
        }
        None
    }

    fn check_crowds(&self, problems: &mut Vec<Finding>, advice: &mut Vec<Finding>) {
        let mut cubes: BTreeMap<(Square, i32), Vec<&Combatant>> = BTreeMap::new();
        for combatant in self
            .combatants
            .iter()
            .filter(|combatant| crowding::counts(combatant))
        {
            cubes
                .entry((combatant.area().corner(), combatant.position.block.base))
                .or_default()
                .push(combatant);
        }
        for ((at, _), combatants) in cubes {
            let crowd = Crowd::of(combatants.iter().copied());
            let finding = |reason: Reason| {
                Finding::new(
                    reason.cite().because(Fact::At { at, reason }),
                    combatants.iter().copied(),
                )
            };
            problems.extend(crowd.overflow(self.rules).map(finding));
            advice.extend(crowd.swarm_advice(self.rules).map(finding));
        }
    }
}
