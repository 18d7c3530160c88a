//! What is asked about an approach, and what comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::referee::{ChargeAnswer, MoveAnswer, Place, Verdict};
use crate::rules::{Reason, Wheel};
use crate::units::Length;

/// Where does one creature have to stand to hit another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ApproachQuestion {
    /// The creature that moves and attacks.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// One attack, ready or not. By default any that is ready; beside a melee attack, a ranged one adds only its best place nearby.
    #[serde(default)]
    pub with: Option<String>,
    /// `wheel`: the wheel that it must reach. By default, any.
    #[serde(default)]
    pub wheel: Option<Wheel>,
    /// The most that the move may cost.
    #[serde(default)]
    pub within: Option<Length>,
}

impl ApproachQuestion {
    /// With any ready attack, at any distance.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self {
            attacker: attacker.into(),
            target: target.into(),
            with: None,
            wheel: None,
            within: None,
        }
    }
}

/// The places from which the attack can be made.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApproachAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Best first: the soonest round, then fewest provocations, then flanking or the clearest shot, then cheapest.
    pub places: Vec<Place>,
    /// The charge, if one is open.
    pub charge: Option<Box<ChargeAnswer>>,
    /// The safest move that strikes on its way, by Spring Attack or Flyby Attack, and ends where the target does not threaten it.
    /// If there is none, it is not `legal`, and says why.
    pub pass: Box<MoveAnswer>,
    /// If the safest way to every place takes more than one move: the best that one move gets to, by provoking more.
    pub this_round: Option<Place>,
    /// For a flier whose best place lets the target hit back: of those in the air that do not, the best that provokes least.
    pub beyond_reach: Option<Place>,
    /// For a target that flies and an attacker that does not: the highest that its feet can be, above floor 0, and still
    /// be hit in melee, to the nearest step of height.
    pub reached_up_to_ft: Option<Length>,
    /// False if a search reached its limit of work, or the list stops at the nearest 2,000 places.
    pub proven: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}
