//! The working of an attack against each of a target's wheels.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Levels, Melee, Wheel, WheelRules};
use crate::grid::Offset;
use crate::rules::{Clause, Reason, Rule, RuleSet, Source, Why, distance};
use crate::units::words::count;
use crate::units::{Length, Shape, Size};

/// An attack's reach against one wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WheelReach {
    /// The reach lost to vertical levels.
    pub penalty_ft: Length,
    /// The reach that is left.
    pub reach_ft: Length,
    /// Whether that is enough from here.
    pub reachable: bool,
}

#[derive(Display)]
enum Fact {
    #[display("{} needs {needed}", match squares { 0 => "the same square".to_owned(), 1 => "an adjacent square".to_owned(), _ => format!("{squares} squares away") })]
    Needs { squares: i32, needed: Length },
    #[display("a swarm or a square has no wheels, so height counts in cubes")]
    NoWheels,
    #[display("from the {origin}{note}; a {} level is {height}, and each beyond the free band costs {cost}", size.title())]
    Origin {
        origin: Wheel,
        note: &'static str,
        size: Size,
        height: Length,
        cost: Length,
    },
    #[display("{}: {}, {outcome}", wheels.iter().map(|wheel| wheel.word()).collect::<Vec<_>>().join(", "), sum(*reach, *penalty, *left, *beyond))]
    Wheels {
        wheels: Vec<Wheel>,
        reach: Length,
        penalty: Length,
        left: Length,
        beyond: i64,
        outcome: String,
    },
    #[display("{attack}: {reach} is left for the nearest wheel of a {} target, which covers {}", size.title(), if *squares > 0 { count(*squares, "square") } else { "no other square".to_owned() })]
    Covers {
        attack: String,
        reach: Length,
        size: Size,
        squares: i32,
    },
}

fn sum(reach: Length, penalty: Length, left: Length, beyond: i64) -> String {
    if beyond == 0 {
        return left.to_string();
    }
    let way = if beyond > 0 { "up" } else { "down" };
    let rounded = if reach - penalty == left {
        ""
    } else {
        " rounded down"
    };
    format!(
        "{} - {} ({} {way}) = {left}{rounded}",
        reach.bare(),
        penalty.bare(),
        count(beyond.abs(), "level")
    )
}

impl WheelRules {
    pub(super) fn explain_attack(
        &self,
        rules: &RuleSet,
        melee: Melee<'_>,
        reachable: impl Fn(Wheel) -> bool,
        why: &mut Why,
    ) -> Option<BTreeMap<Wheel, WheelReach>> {
        let levels = rules.levels(melee);
        let from = melee.from.block;
        let to = melee.to.block;
        let offset = if levels.is_some() {
            rules.offset(from, to)
        } else {
            Offset::between(from, to)
        };
        let squares = distance::squares_to_cover(rules, offset);
        let needed = self.reach_needed(squares);
        let settings = &self.settings;
        let house = (squares > 0 && settings.adjacent_reach.house)
            || (squares > 1 && settings.further_reach.house);
        let cite = if squares == 0 {
            rules.cite_clause(Rule::SquaresReached, Clause::NoReachInSharedSquare)
        } else {
            rules.cite(Rule::SquaresReached)
        };
        why.note(cite.house_if(house), Fact::Needs { squares, needed });
        let Some(levels) = levels else {
            why.note(
                rules.cite(Rule::LevelPenalty).source(Source::Ruling),
                Fact::NoWheels,
            );
            return None;
        };
        let against = |wheel: Wheel| WheelReach {
            penalty_ft: levels.penalty(wheel),
            reach_ft: levels.reach_for(melee.weapon.reach.length, Some(wheel)),
            reachable: reachable(wheel),
        };
        let wheels = Wheel::ALL
            .iter()
            .map(|&wheel| (wheel, against(wheel)))
            .collect();
        self.explain_wheels(rules, melee, &levels, (&wheels, needed), why);
        Some(wheels)
    }

    fn explain_wheels(
        &self,
        rules: &RuleSet,
        melee @ Melee { weapon, from, to }: Melee<'_>,
        levels: &Levels<'_>,
        (wheels, needed): (&BTreeMap<Wheel, WheelReach>, Length),
        why: &mut Why,
    ) {
        let long_default = weapon.origin.is_none() && from.shape == Shape::Long;
        let note = match (from.prone, to.prone) {
            (true, _) => ", prone at level 0",
            (_, true) => ", against a prone target with every wheel at level 0",
            _ if long_default => ", as for any long body",
            _ => "",
        };
        let cite = if from.prone || to.prone {
            rules.cite_clause(Rule::Levels, Clause::ProneOnLevelZero)
        } else {
            rules.cite(Rule::Levels).ruling_if(long_default)
        };
        let cite = cite.house_if(weapon.origin_in_name && self.settings.origin_by_name.house);
        let size = from.size;
        let height = levels.level_height(from.size);
        let cost = levels.cost_of_a_level();
        let fact = Fact::Origin {
            origin: levels.origin,
            note,
            size,
            height,
            cost,
        };
        why.note(
            cite.by(&self.settings.level_height)
                .by(&self.settings.level_penalty),
            fact,
        );
        for alike in Wheel::ALL.chunk_by(|&a, &b| levels.beyond(a) == levels.beyond(b)) {
            let WheelReach {
                penalty_ft: penalty,
                reach_ft: left,
                reachable,
            } = wheels[&alike[0]];
            let outcome = match self.squares_reached(left) {
                _ if reachable => "in reach".to_owned(),
                _ if left >= needed => "long enough, but stopped".to_owned(),
                Some(0) | None => format!("{} short", needed - left),
                Some(1) => format!("{} short; reachable from an adjacent square", needed - left),
                Some(squares) => format!(
                    "{} short; reachable from {squares} squares away",
                    needed - left
                ),
            };
            let penalties = |rules: &RuleSet| {
                rules.levels(melee).map(|levels| {
                    alike
                        .iter()
                        .map(|&wheel| levels.penalty(wheel))
                        .collect::<Vec<_>>()
                })
            };
            let cite = levels
                .cite(rules, long_default)
                .house_if(rules.house_changes(penalties));
            let reach = weapon.reach.length;
            let beyond = levels.beyond(alike[0]);
            why.note(
                cite,
                Fact::Wheels {
                    wheels: alike.to_vec(),
                    reach,
                    penalty,
                    left,
                    beyond,
                    outcome,
                },
            );
        }
    }
}

impl RuleSet {
    /// How many squares an attack covers, if wheels are in play between the two.
    pub fn explain_squares_reached(&self, attack: &str, melee: Melee<'_>) -> Option<Reason> {
        let covered = |rules: &Self| {
            let levels = rules.levels(melee)?;
            let left = levels.reach_for(melee.weapon.reach.length, None);
            Some((left, levels.squares_reached(left).unwrap_or(0)))
        };
        let (reach, squares) = covered(self)?;
        let cite = self.cite(Rule::SquaresReached);
        let fact = Fact::Covers {
            attack: attack.to_owned(),
            reach,
            size: melee.to.size,
            squares,
        };
        Some(cite.house_if(self.house_changes(covered)).because(fact))
    }
}
