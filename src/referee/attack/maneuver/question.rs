//! The question about a maneuver, and its answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::Edit;
use crate::grid::Square;
use crate::referee::Verdict;
use crate::rules::roll::size::SizeEffect;
use crate::rules::{ManeuverOdds, Reason, Roll};

/// Can one creature try a maneuver on another, and with what odds?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ManeuverQuestion {
    /// The creature that initiates.
    pub attacker: String,
    /// The creature that resists.
    pub defender: String,
    /// A maneuver, such as `trip`.
    pub maneuver: String,
    /// The attack whose reach it uses, if it is made with a weapon. By default, any ready melee attack.
    #[serde(default)]
    pub with: Option<String>,
}

impl ManeuverQuestion {
    /// `attacker` tries `maneuver` on `defender`.
    pub fn new(
        attacker: impl Into<String>,
        defender: impl Into<String>,
        maneuver: impl Into<String>,
    ) -> Self {
        Self {
            attacker: attacker.into(),
            defender: defender.into(),
            maneuver: maneuver.into(),
            with: None,
        }
    }
}

/// The ruling on a maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The roll to initiate.
    pub attacker: ManeuverRoll,
    /// The roll to resist.
    pub defender: ManeuverRoll,
    /// Whether the rules allow it against this defender, reach aside.
    pub possible: bool,
    /// Whether it gets to the defender from here, by a weapon's reach or by the body's.
    pub in_reach: bool,
    /// The foes that get an attack of opportunity.
    pub provokes: Vec<String>,
    /// The odds, if it is possible and the figures are known.
    pub odds: Option<ManeuverOdds>,
    /// For a bull rush, each position that the defender can be pushed to, as far as 15 ft or a wall.
    pub push: Vec<Square>,
    /// For a grapple at reach, where the defender is pulled, if there is room.
    pub pull: Option<Square>,
    /// The edits that a success makes, if it is possible and in reach: for a grapple that takes hold, an escape or a trip.
    pub edits: Vec<Edit>,
    /// `wheel`: the two are so far apart in size that the text calls for a section that it lacks.
    pub behemoth: bool,
    /// Those of the reasons that say what the answer lacked, and so left out.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One party's roll in a maneuver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverRoll {
    /// What size adds.
    pub size_modifier: i32,
    /// Which way `advantage` goes.
    pub roll: Roll,
    /// Its levels of advantage, or of disadvantage if negative.
    pub advantage: i32,
    /// The creature's maneuver bonus with that modifier, if the bonus is known. `odds` has the circumstances too.
    pub bonus: Option<i32>,
}

impl ManeuverRoll {
    pub(super) fn new(figure: Option<i32>, size: SizeEffect) -> Self {
        Self {
            size_modifier: size.modifier,
            roll: Roll::of(size.advantage),
            advantage: size.advantage,
            bonus: figure.map(|figure| figure + size.modifier),
        }
    }

    pub(super) fn set_advantage(&mut self, advantage: i32) {
        self.advantage = advantage;
        self.roll = Roll::of(advantage);
    }
}
