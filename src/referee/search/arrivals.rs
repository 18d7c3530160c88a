//! The safest way to each place from which an attack can be made.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::RouteGraph;
use super::mover::Mover;
use super::safest::DETOUR;
use super::vantage::{Aim, Stand};
use super::walk::Walk;
use crate::grid::{Budgeted, Square};
use crate::rules::movement::speed;
use crate::rules::{Gait, Position, Weapon};

/// Only a ranged attack or a giant has more places than this, and the nearest are the ones of use.
const MOST_PLACES: usize = 2_000;

/// The safest way to one place.
pub(in crate::referee) struct Arrival {
    pub walk: Walk,
    /// A 5-ft step where that provokes fewer foes than a walk, is shorter or quicker, or gets where no walk does.
    pub gait: Gait,
    /// What the cheapest way there costs, in squares.
    pub cheapest: u32,
}

pub(in crate::referee) struct Arrivals {
    pub all: Vec<Arrival>,
    /// False if there may be other places or safer ways.
    pub proven: bool,
}

/// A square, and where the mover has a choice of heights or parts there, what the caller makes of one.
type Place<K> = (Square, Option<K>);

impl Aim<'_> {
    /// Those within `limit` squares. `mover` has ready what the move is made for. Of the heights and parts at one square,
    /// those that have the same `outlook` are one place.
    pub fn arrivals<K: Ord>(
        &self,
        mover: &Mover<'_>,
        limit: u32,
        outlook: impl Fn(Position, &Weapon) -> Budgeted<K>,
    ) -> Budgeted<Arrivals> {
        let mut graph = mover.graph()?;
        if graph.start.is_none() {
            return self.staying(mover);
        }
        let place_of = |position: Position, weapon: &Weapon| -> Budgeted<Place<K>> {
            let has_a_choice = mover.sky.is_open() || position.is_partial();
            let outlook = has_a_choice.then(|| outlook(position, weapon));
            Ok((position.at, outlook.transpose()?))
        };
        let limit = mover.allowed(limit);
        let (stands, are_all) = self.stands(&mut graph, limit, MOST_PLACES)?;
        let mut places: BTreeMap<Place<K>, Vec<u32>> = BTreeMap::new();
        for Stand { node, weapon } in &stands {
            let place = place_of(graph.position(*node), weapon)?;
            places.entry(place).or_default().push(*node);
        }
        let goals = graph.goals(places.values().cloned().collect(), DETOUR)?;
        let routes = graph.safest(&goals, limit)?;
        let mut steps = BTreeMap::new();
        if limit > 0 {
            for (step, weapon) in self.steps(&mut graph)? {
                steps.entry(place_of(step.end(), &weapon)?).or_insert(step);
            }
        }
        let pace = mover.pace();
        let mut all = Vec::new();
        for (place, choice) in places.keys().zip(routes.choices) {
            let Some(choice) = choice else {
                continue;
            };
            let mut arrival = Arrival {
                walk: choice.safest,
                gait: Gait::Walk,
                cheapest: pace.squares(choice.cheapest),
            };
            if let Some(step) = steps.remove(place) {
                arrival.cheapest = arrival.cheapest.min(step.cost);
                if self.is_better_as_a_step(&step, &arrival.walk) {
                    arrival.walk = step;
                    arrival.gait = Gait::Step;
                }
            }
            all.push(arrival);
        }
        for walk in steps.into_values() {
            all.push(Arrival {
                cheapest: walk.cost,
                gait: Gait::Step,
                walk,
            });
        }
        let proven = routes.proven && are_all;
        Ok(Arrivals { all, proven })
    }

    fn is_better_as_a_step(&self, step: &Walk, walk: &Walk) -> bool {
        let saves_time = speed::step_saves_time(self.inquiry.rules, self.attacker);
        let [stepped, walked] = [step, walk].map(|it| (it.provokes.len(), it.cost));
        stepped < walked || (saves_time && stepped == walked)
    }

    /// For one that stands where no body fits.
    fn staying(&self, mover: &Mover<'_>) -> Budgeted<Arrivals> {
        let stay = Arrival {
            walk: mover.price(vec![mover.node(self.attacker.position)])?,
            gait: Gait::Walk,
            cheapest: 0,
        };
        Ok(Arrivals {
            all: vec![stay],
            proven: true,
        })
    }

    /// The safest 5-ft step after which the attack can be made, of those that end where no walk may.
    pub fn step_in(&self, graph: &mut RouteGraph<'_>) -> Budgeted<Option<Position>> {
        let steps = self.steps(graph)?;
        let mut ends = steps.iter().map(|(step, _)| step.end());
        Ok(ends.find(|&end| !graph.mover.may_stop(end)))
    }

    /// The 5-ft steps after which an attack can be made, each with that attack, the safest first.
    fn steps(&self, graph: &mut RouteGraph<'_>) -> Budgeted<Vec<(Walk, Weapon)>> {
        let mut steps = Vec::new();
        let Some(start) = graph.start else {
            return Ok(steps);
        };
        let stepper = Mover::new(self.inquiry, graph.mover.combatant, Gait::Step);
        let near = self.near();
        let mut places = BTreeSet::new();
        for node in graph.neighbours(start as usize)? {
            let position = graph.nodes[node].position;
            if near.is_none_or(|near| near.overlaps(position.footprint())) {
                places.insert((position.at, stepper.sky.is_open().then_some(position.feet)));
            }
        }
        for (at, feet) in places {
            for step in stepper.five_foot_steps(at, feet)? {
                if stepper.may_stop(step.end())
                    && let Some(&weapon) = self.weapon_from(step.end())?
                {
                    steps.push((step, weapon));
                }
            }
        }
        steps.sort_by_key(|(step, _)| step.risk());
        Ok(steps)
    }
}
