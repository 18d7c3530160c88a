//! The places to attack from: finding them, pricing the way to each, and ranking them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::grid::{Budgeted, Square};
use crate::referee::Provocation;
use crate::referee::movement::{Aim, Choice, DETOUR, Mover, RouteGraph, Walk};
use crate::referee::scene::Inquiry;
use crate::rules::movement::walk;
use crate::rules::{Combatant, Gait, Grip, Position, Why};
use crate::units::Length;
use crate::units::words::{count, list};

/// Only a ranged attack or a giant has more places than this, and the nearest are the ones of use.
const MOST_PLACES: usize = 2_000;

/// One place from which the attack can be made, and the safest way there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// The attacker's top-left square there.
    pub at: Square,
    /// The part of its footprint that it is in, if it is squeezed there.
    pub squeezed_into: Option<Square>,
    /// The height of its feet there.
    pub feet_ft: Length,
    /// Whether that is above the floor.
    pub aloft: bool,
    /// For a flier or its rider, the `elevation` of the move there: the height of the feet that fly.
    pub elevation_ft: Option<Length>,
    /// What the safest route costs.
    pub cost_ft: Length,
    /// How many moves at its speed that takes.
    pub moves: Option<i32>,
    /// What the cheapest route costs. If that is less, it provokes more.
    pub cheapest_ft: Length,
    /// The kind of move: a 5-ft step where that provokes fewer foes than a walk.
    #[serde(rename = "as")]
    pub gait: Gait,
    /// Who gets an attack of opportunity on the way.
    pub provokes: Vec<Provocation>,
    /// Who gets one for the attack itself, as for a shot from a threatened square.
    pub attack_provokes: Vec<String>,
    /// Whether it flanks the target there.
    pub flanking: bool,
    /// Whether a shot from there is hindered by cover.
    pub cover: bool,
    /// Whether a shot from there takes the penalty for shooting into melee.
    pub into_melee: bool,
    /// Whether the target could hit it there in melee, without moving.
    pub hit_back: bool,
    /// The attack to use.
    pub with: String,
    /// The grip to change to, if the present one will not do.
    pub grip: Option<Grip>,
}

impl Place {
    pub(super) fn is_here(&self) -> bool {
        self.cost_ft == Length::ZERO
    }

    /// How many rounds go by before the attack.
    pub(super) fn wait(&self) -> i32 {
        if self.is_here() {
            0
        } else {
            self.moves.map_or(i32::MAX, walk::rounds_before_attack)
        }
    }

    /// Less is better.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let swings = self.provokes.len() + self.attack_provokes.len();
        let hindrances = u8::from(self.cover) + u8::from(self.into_melee);
        (
            self.wait(),
            swings,
            !self.flanking,
            hindrances,
            self.cost_ft,
            self.grip.is_some(),
            self.hit_back,
            self.at.y,
            self.at.x,
        )
    }

    /// The attack is `named` where it could be of either kind.
    pub(super) fn describe(&self, named: bool) -> String {
        let notes = [
            Some(match self.gait {
                _ if self.is_here() => format!("stay at {}", self.at),
                Gait::Step => format!("a 5-ft step to {}", self.at),
                _ => format!("move {} to {}", self.cost_ft, self.at),
            }),
            self.moves
                .filter(|&moves| moves > 1)
                .map(|moves| format!("in {}", count(moves, "move"))),
            self.squeezed_into
                .map(|part| format!("squeezed into {part}")),
            (self.feet_ft > Length::ZERO).then(|| format!("{} up", self.feet_ft)),
            named.then(|| format!("using {}", self.with)),
            self.grip.map(|grip| format!("with a {grip} grip")),
            self.flanking.then(|| "flanking".to_owned()),
            self.cover.then(|| "with cover in the way".to_owned()),
            self.into_melee
                .then(|| "with the penalty for shooting into melee".to_owned()),
            (!self.provokes.is_empty())
                .then(|| format!("provoking {}", list(self.provokes.iter().map(|it| &it.by)))),
            (!self.attack_provokes.is_empty())
                .then(|| format!("where the attack provokes {}", list(&self.attack_provokes))),
            (!self.hit_back).then(|| "out of the target's reach".to_owned()),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Inquiry<'_> {
    /// Those within `limit` squares, best first, and whether they are proven. `mover` has ready what the move is made for.
    pub(super) fn places(
        &self,
        mover: &Combatant,
        aim: &Aim<'_>,
        target: &Combatant,
        limit: u32,
    ) -> Budgeted<(Vec<Place>, bool)> {
        let attacker = aim.attacker;

        let shoots = aim.weapons.iter().any(|weapon| weapon.ranged);
        let engagement = if shoots {
            self.engagement(attacker, target)?
        } else {
            None
        };
        let mut graph = RouteGraph::new(self, mover, Gait::Walk)?;
        let stepper = Mover::new(self, mover, Gait::Step);
        let place = |walk: &Walk, cheapest: u32, gait: Gait| {
            let position = walk.end();
            let feet = |squares: u32| Length::squares(squares as i32);
            let Some(weapon) = aim.weapon_from(position)? else {
                return Ok(None);
            };

            let there = attacker.at(position);
            let attack = attacker.attack(weapon);
            let shot = weapon
                .ranged
                .then(|| aim.shot_hindrances(position, target, engagement.as_ref()))
                .transpose()?;
            self.budget.spend(if weapon.ranged {
                self.combatants.len()
            } else {
                0
            })?;
            Ok(Some(Place {
                at: position.at,
                squeezed_into: position.squeezed_into(),
                feet_ft: there.silhouette().feet,
                aloft: position.aloft,
                elevation_ft: self.carrier(attacker).altitude.map(|_| position.feet),
                cost_ft: feet(walk.cost),
                moves: walk::moves(&stepper.paced(walk), feet(walk.cost)),
                cheapest_ft: feet(cheapest),
                gait,
                provokes: stepper.provocations(walk),
                attack_provokes: self.provoked_by_attack(there, weapon, &mut Why::silent())?,
                flanking: self.flank(there, weapon, target.placed())?.is_some(),
                cover: shot.is_some_and(|it| it.cover),
                into_melee: shot.is_some_and(|it| it.into_melee),
                hit_back: self.can_reach(target.placed(), &there.silhouette())?,
                with: attack.name.clone(),
                grip: Some(weapon.grip).filter(|&grip| grip != attack.grip),
            }))
        };
        if graph.start.is_none() {
            let stay = stepper.price(vec![stepper.node(attacker.position)])?;
            return Ok((place(&stay, 0, Gait::Walk)?.into_iter().collect(), true));
        }
        let limit = if graph.mover.is_held() { 0 } else { limit };
        let (found, are_all) = aim.stands(&mut graph, limit, MOST_PLACES)?;
        let mut goals: BTreeMap<(Square, Option<Length>), Vec<u32>> = BTreeMap::new();
        for node in found {
            let position = graph.nodes[node as usize].position;
            goals
                .entry((
                    position.at,
                    graph.mover.sky.is_open().then_some(position.feet),
                ))
                .or_default()
                .push(node);
        }
        let goals: Vec<Vec<u32>> = goals.into_values().collect();
        let steered = graph.goals(goals.clone(), DETOUR)?;
        let (choices, proven) = graph.safest(&steered, limit)?;
        let mut places = Vec::new();
        for (choice, ends) in choices.into_iter().zip(goals) {
            let Some(Choice { cheapest, safest }) = choice else {
                continue;
            };
            let ends = ends
                .into_iter()
                .map(|node| graph.nodes[node as usize].position);
            places.extend(match self.step_to(mover, ends)? {
                Some(step) if limit > 0 && step.provokes.len() < safest.provokes.len() => {
                    place(&step, cheapest, Gait::Step)?
                }
                _ => place(&safest, cheapest, Gait::Walk)?,
            });
        }
        places.sort_by_key(Place::rank);
        Ok((places, proven && are_all))
    }

    /// The safest 5-ft step to one of these positions.
    fn step_to(
        &self,
        mover: &Combatant,
        ends: impl Iterator<Item = Position>,
    ) -> Budgeted<Option<Walk>> {
        let mut steps = Vec::new();
        for end in ends.filter(|end| mover.position.at.steps_to(end.at) <= 1) {
            let stepper = Mover::new(self, mover, Gait::Step).ending_in(end.squeezed_into());
            steps.extend(
                stepper
                    .five_foot_step(end.at, Some(end.feet))?
                    .filter(|step| step.end() == end),
            );
        }
        Ok(steps.into_iter().min_by_key(Walk::risk))
    }
}
