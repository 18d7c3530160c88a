//! The safest way to each place from which an attack can be made.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::RouteGraph;
use super::mover::Mover;
use super::safest::DETOUR;
use super::vantage::Aim;
use super::walk::Walk;
use crate::grid::{Budgeted, Square};
use crate::rules::movement::speed;
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// Only a ranged attack or a giant has more places than this, and the nearest are the ones of use.
const MOST_PLACES: usize = 2_000;

/// The safest way to one place.
pub(in crate::referee) struct Arrival {
    pub walk: Walk,
    /// A 5-ft step where that provokes fewer foes than a walk, saves time, or gets where no walk does.
    pub gait: Gait,
    /// What the cheapest way there costs, in squares.
    pub cheapest: u32,
}

pub(in crate::referee) struct Arrivals {
    pub all: Vec<Arrival>,
    /// False if there may be other places or safer ways.
    pub proven: bool,
}

/// A square, and for a flier a height. The parts of a squeeze are one place.
type Place = (Square, Option<Length>);

impl Mover<'_> {
    fn place_of(&self, position: Position) -> Place {
        (position.at, self.sky.is_open().then_some(position.feet))
    }
}

impl Aim<'_> {
    /// Those within `limit` squares. `mover` has ready what the move is made for.
    pub fn arrivals(&self, mover: &Combatant, limit: u32) -> Budgeted<Arrivals> {
        let mut graph = RouteGraph::new(self.inquiry, mover, Gait::Walk)?;
        if graph.start.is_none() {
            return self.staying(&graph.mover);
        }
        let limit = graph.mover.allowed(limit);
        let (stands, are_all) = self.stands(&mut graph, limit, MOST_PLACES)?;
        let mut places: BTreeMap<Place, Vec<u32>> = BTreeMap::new();
        for node in stands {
            let place = graph.mover.place_of(graph.position(node));
            places.entry(place).or_default().push(node);
        }
        let goals = graph.goals(places.values().cloned().collect(), DETOUR)?;
        let routes = graph.safest(&goals, limit)?;
        let mut steps = BTreeMap::new();
        if limit > 0 {
            steps = self.steps(mover, &mut graph)?;
        }
        let mut all = Vec::new();
        for (place, choice) in places.keys().zip(routes.choices) {
            let Some(choice) = choice else {
                continue;
            };
            let mut arrival = Arrival {
                walk: choice.safest,
                gait: Gait::Walk,
                cheapest: choice.cheapest,
            };
            if let Some(step) = steps.remove(place)
                && self.is_better_as_a_step(&step, &arrival.walk)
            {
                arrival.walk = step;
                arrival.gait = Gait::Step;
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
        step.provokes.len() < walk.provokes.len() || (saves_time && step.risk() <= walk.risk())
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

    /// The safest 5-ft step to each place that one gets to, and from which the attack can be made.
    fn steps(
        &self,
        mover: &Combatant,
        graph: &mut RouteGraph<'_>,
    ) -> Budgeted<BTreeMap<Place, Walk>> {
        let mut safest: BTreeMap<Place, Walk> = BTreeMap::new();
        let Some(start) = graph.start else {
            return Ok(safest);
        };
        let stepper = Mover::new(self.inquiry, mover, Gait::Step);
        let mut places = BTreeSet::new();
        for node in graph.neighbours(start as usize)? {
            places.insert(graph.mover.place_of(graph.nodes[node].position));
        }
        for (at, feet) in places {
            for step in stepper.five_foot_steps(at, feet)? {
                let end = step.end();
                if !stepper.may_stop(end) || self.weapon_from(end)?.is_none() {
                    continue;
                }
                let place = graph.mover.place_of(end);
                if safest
                    .get(&place)
                    .is_none_or(|known| step.risk() < known.risk())
                {
                    safest.insert(place, step);
                }
            }
        }
        Ok(safest)
    }
}
