//! What is asked about a charge, and what comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::Edit;
use crate::grid::Square;
use crate::referee::{Provocation, Verdict};
use crate::rules::{Odds, Reason, Wheel};
use crate::units::Length;

/// Can one creature charge another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChargeQuestion {
    /// The creature that charges.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// The attack to use, ready or not. By default, the first ready melee one with which a charge is open.
    #[serde(default)]
    pub with: Option<String>,
    /// `wheel`: the wheel that it must reach. By default, any.
    #[serde(default)]
    pub wheel: Option<Wheel>,
}

impl ChargeQuestion {
    /// With the first ready melee attack that allows it.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self {
            attacker: attacker.into(),
            target: target.into(),
            with: None,
            wheel: None,
        }
    }
}

/// The ruling on a charge.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChargeAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether the charge is open.
    pub legal: bool,
    /// The attack that the answer is about.
    pub with: String,
    /// The closest space from which it can be made, where the charge ends or would end.
    pub at: Option<Square>,
    /// What the way there costs.
    pub cost_ft: Option<Length>,
    /// In a game that has them, the action points for the run and the attack, if the charge is open.
    pub action_points: Option<i32>,
    /// Each position, from the start, if the charge is open.
    pub path: Vec<Square>,
    /// The height of its feet above floor 0 at each.
    pub path_ft: Vec<Length>,
    /// The squares that must be clear, row by row.
    pub lane: Vec<Square>,
    /// The squares at which something is in the way.
    pub blocked_by: Vec<Square>,
    /// Who gets an attack of opportunity, in order, if the charge is open.
    pub provokes: Vec<Provocation>,
    /// The attack's levels of advantage, or of disadvantage if negative.
    pub advantage: i32,
    /// The same for the target's defense.
    pub defense_advantage: i32,
    /// The odds of the attack, if the charge is open and the figures are known.
    pub odds: Option<Odds>,
    /// The edits that make the run, if the charge is open.
    pub edits: Vec<Edit>,
    /// Those of the reasons that say what the answer lacked.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}
