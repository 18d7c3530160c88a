//! The places that a creature can get to, and which of them it can get to without provoking.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mover, RouteGraph, checked_elevation, squares_within};
use crate::encounter::limits::MAP_SIDE;
use crate::error::Error;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::{Referee, Verdict};
use crate::rules::movement::walk;
use crate::rules::{Gait, Position, Reason, Rule, Source, Why};
use crate::units::Length;
use crate::units::words::count;

/// Where can a creature get to?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RangeQuestion {
    /// The creature.
    pub name: String,
    /// How far it may go. By default, its speed.
    #[serde(default)]
    pub within: Option<Length>,
    /// The kind of move.
    #[serde(default, rename = "as")]
    pub gait: Gait,
    /// For a flier, the height above floor 0 at which it ends. By default, its altitude.
    #[serde(default)]
    pub elevation: Option<Length>,
    /// `wheel`: the attack that it means to make, which decides whether it may close in. By default, all that are ready.
    #[serde(default)]
    pub with: Option<String>,
}

impl RangeQuestion {
    /// In one ordinary move.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            within: None,
            gait: Gait::Walk,
            elevation: None,
            with: None,
        }
    }
}

/// The places where a move could end.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RangeAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Row by row, without the place where it stands.
    pub places: Vec<Reachable>,
    /// False if the search reached its limit of work, so that there may be more.
    pub proven: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One place where a move could end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reachable {
    /// The creature's top-left square there.
    pub at: Square,
    /// The cheapest route's cost.
    pub cost_ft: Length,
    /// The cost of the cheapest move of this kind that provokes no one, if there is one within the distance.
    pub safe_ft: Option<Length>,
    /// Whether a 5-ft step gets there without provoking.
    pub safe_step: bool,
}

#[derive(Display)]
enum Fact {
    #[display("these are the places within {_0} where a move may end")]
    Within(Length),
    #[display(
        "a place is safe if some route within that distance, or a 5-ft step, provokes no one"
    )]
    Safe,
    #[display("the search reached its limit of work, so there may be more places")]
    Unproven,
}

impl Referee {
    /// The places that a creature can get to, and which of them without provoking.
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn range(&self, question: &RangeQuestion) -> Result<RangeAnswer, Error> {
        let inquiry = &self.inquiry();
        let rules = self.rules();
        let mut why = Why::new();
        let combatant = &inquiry
            .named(&question.name)?
            .moving_with(question.with.as_deref())?;
        let carrier = inquiry.carrier(combatant);
        let end = checked_elevation(question.elevation)?;
        let takes_off = carrier
            .altitude
            .zip(end)
            .is_some_and(|(now, end)| end > now);
        let within = question
            .within
            .unwrap_or(walk::speed(&carrier.aloft_if(takes_off)));
        let graph_for = |gait| RouteGraph::of(Mover::new(inquiry, combatant, gait).ending_at(end));
        let limit = squares_within(Some(within))?.min(if question.gait == Gait::Step {
            1
        } else {
            u32::MAX
        });
        let mut graph = graph_for(question.gait)?;
        let all = graph.resting_places(limit, None)?;
        let safe = graph.resting_places(limit, Some(&[]))?;
        let steps = graph_for(Gait::Step)?.resting_places(limit.min(1), Some(&[]))?;
        let feet = |&squares: &u32| Length::squares(squares as i32);
        let place = |(key @ &(y, x), cost)| Reachable {
            at: Square::new(x, y),
            cost_ft: feet(cost),
            safe_ft: safe.get(key).map(feet),
            safe_step: steps.contains_key(key),
        };
        let places: Vec<Reachable> = all.iter().map(place).collect();
        let safe = places
            .iter()
            .filter(|place| place.safe_ft.is_some() || place.safe_step)
            .count();
        let proven = !graph.cut_short;
        why.note(
            rules.cite(Rule::Movement).by(&rules.distance.diagonals),
            Fact::Within(within),
        );
        why.note(
            rules.cite_setting(&rules.opportunity.opportunity_attacks),
            Fact::Safe,
        );
        why.extend(walk::forbids(rules, graph.mover.combatant, question.gait));
        if !proven {
            why.note(
                rules.cite(Rule::Movement).source(Source::Ruling),
                Fact::Unproven,
            );
        }
        let verdict = format!(
            "{} can get to {} within {within}, {safe} of them without provoking.",
            combatant.name(),
            count(places.len(), "place")
        );
        Ok(RangeAnswer {
            verdict: Verdict::new(verdict),
            places,
            proven,
            reasons: inquiry.reasons(why),
        })
    }
}

impl RouteGraph<'_> {
    /// The least cost of each place where the mover may stop, by row and column.
    fn resting_places(
        &mut self,
        limit: u32,
        allowed: Option<&[u32]>,
    ) -> Budgeted<BTreeMap<(i32, i32), u32>> {
        let inquiry = self.mover.inquiry;
        let mover = self.mover.combatant;
        let limit = if self.mover.is_held() { 0 } else { limit };
        let mut reached = Vec::new();
        if matches!(self.mover.gait, Gait::Forced | Gait::Jump) {
            let near = Area::of(mover.position.at).widened(limit.min(MAP_SIDE as u32) as i32);
            for at in near.common(inquiry.terrain.extent).squares() {
                let (walk, stop) = self.mover.straight(at)?;
                let is_allowed = allowed.is_none_or(|allowed| {
                    walk.provokes.iter().all(|(foe, _)| allowed.contains(foe))
                });
                reached.extend(
                    (stop.is_none() && walk.cost <= limit && is_allowed)
                        .then(|| (walk.end(), walk.cost)),
                );
            }
        } else {
            reached = self.flood(limit, allowed)?;
            reached.retain(|&(it, _)| self.mover.sky.is_rest(it));
        }
        let steps_to = |it: Position| mover.position.at.steps_to(it.at) as usize;
        reached.retain(|&(it, cost)| {
            walk::too_long(inquiry.rules, mover, self.mover.gait, steps_to(it), cost).is_none()
        });
        reached.retain(|&(it, _)| {
            it.at != mover.position.at && inquiry.cannot_rest(mover.at(it)).is_none()
        });
        let mut places: Vec<_> = reached
            .into_iter()
            .map(|(position, cost)| ((position.at.y, position.at.x), cost))
            .collect();
        places.sort_unstable();
        places.dedup_by_key(|&mut (place, _)| place);
        Ok(places.into_iter().collect())
    }
}
