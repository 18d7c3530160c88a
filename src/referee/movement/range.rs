//! The places that a creature can get to, and which of them it can get to without provoking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{checked_elevation, squares_within};
use crate::error::Error;
use crate::grid::Square;
use crate::referee::search::{Mover, RestingPlaces};
use crate::referee::{Referee, Verdict};
use crate::rules::movement::gait;
use crate::rules::{Gait, Reason, Rule, Source, Why};
use crate::units::Length;
use crate::units::words::count;

/// Where can a creature get to?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RangeQuestion {
    /// The creature.
    pub name: String,
    /// How far it may go. By default its speed, or as far as a run or a trample goes.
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

impl Referee {
    /// The places that a creature can get to, and which of them without provoking.
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn range(&self, question: &RangeQuestion) -> Result<RangeAnswer, Error> {
        let inquiry = &self.inquiry();
        let named = inquiry.named(&question.name)?;
        let meant = named.moving_with(question.with.as_deref())?;
        let end = checked_elevation(question.elevation)?;
        let stepper = Mover::new(inquiry, &meant, Gait::Step).ending_at(end);
        let steps = stepper.resting_places(squares_within(question.within)?)?;
        inquiry.with_mover(&meant, question.gait, |mover| {
            mover
                .ending_at(end)
                .range(named.name(), question.within, &steps)
        })
    }
}

impl Mover<'_> {
    /// `steps` are the places that a 5-ft step gets to.
    fn range(
        self,
        name: &str,
        within: Option<Length>,
        steps: &RestingPlaces,
    ) -> Result<RangeAnswer, Error> {
        let mover = self.within(squares_within(within)?);
        let times = mover.usual_moves();
        let (limit, within) = match within {
            None if mover.counts_time() && times == 1 => {
                (mover.cost_of_moves(1), "one move".to_owned())
            }
            None if mover.counts_time() => (mover.cost_of_moves(times), count(times, "move")),
            _ => {
                let within = within.unwrap_or_else(|| mover.usual_range());
                (squares_within(Some(within))?, within.to_string())
            }
        };
        let RestingPlaces { all, safe, proven } = mover.resting_places(limit)?;
        let mut places = Vec::new();
        for ((y, x), cost) in all {
            places.push(Reachable {
                at: Square::new(x, y),
                cost_ft: Length::squares(cost as i32),
                safe_ft: safe.get(&(y, x)).map(|&cost| Length::squares(cost as i32)),
                safe_step: steps.safe.contains_key(&(y, x)),
            });
        }
        let all = count(places.len(), "place");
        let safe = places
            .iter()
            .filter(|it| it.safe_ft.is_some() || it.safe_step)
            .count();
        let headline =
            format!("{name} can get to {all} within {within}, {safe} of them without provoking.");
        Ok(RangeAnswer {
            verdict: Verdict::new(headline),
            places,
            proven,
            reasons: mover.explain_range(&within, proven),
        })
    }

    /// As many as a run or a trample may go, or else one.
    fn usual_moves(&self) -> i32 {
        self.most_moves()
            .filter(|_| self.gait != Gait::Withdraw)
            .unwrap_or(1)
    }

    fn usual_range(&self) -> Length {
        match self.usual_moves() {
            1 => self.one_speed(self.sky.rest > self.combatant.altitude),
            moves => self.top_speed() * moves,
        }
    }

    fn explain_range(&self, within: &str, proven: bool) -> Vec<Reason> {
        let rules = self.inquiry.rules;
        let movement = rules.cite(Rule::Movement);
        let step = &rules.words.step;
        let mut why = Why::new();
        let fact = format!("these are the places within {within} where a move may end");
        why.note(movement.by(&rules.distance.diagonals), fact);
        let fact = format!(
            "a place is safe if some route within that distance, or a {step}, provokes no one"
        );
        why.note(
            rules.cite_setting(&rules.opportunity.opportunity_attacks),
            fact,
        );
        why.extend(gait::forbids(rules, self.combatant, self.gait));
        if !proven {
            let fact = "the search reached its limit of work, so there may be more places";
            why.note(movement.source(Source::Ruling), fact);
        }
        self.inquiry.reasons(why)
    }
}
