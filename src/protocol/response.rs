//! What a table sends back.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Brief, Catalog, ImportAnswer, Made};
use crate::draw::DrawAnswer;
use crate::encounter::{Attack, Encounter};
use crate::error::Error;
use crate::referee::{
    ApproachAnswer, AreaAnswer, AttackAnswer, ChargeAnswer, CheckAnswer, DangerAnswer,
    DistanceAnswer, Finding, FitsAnswer, ManeuverAnswer, MatchupsAnswer, MoveAnswer, RangeAnswer,
    RulesAnswer, SceneryAnswer, SightAnswer, SizeAnswer, ThreatAnswer, ThreatenedAnswer, Token,
    TurnAnswer, ViewAnswer, ZoneKind,
};
use crate::rules::{Cover, Gait, Words};
use crate::units::Length;

/// The answer to a [`Request`](crate::Request). In JSON the key `answer` says which kind it is.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "answer", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// The figures of a size.
    Size(SizeAnswer),
    /// A rule set's keys, or one rule.
    Rules(RulesAnswer),
    /// Problems, threats and flanks.
    Check(CheckAnswer),
    /// Threatened squares.
    Threat(ThreatAnswer),
    /// The ruling on an attack.
    Attack(Box<AttackAnswer>),
    /// The ruling on a maneuver.
    Maneuver(ManeuverAnswer),
    /// The ruling on a move.
    Move(MoveAnswer),
    /// The places that a creature can get to.
    Range(RangeAnswer),
    /// The places where a creature has room.
    Fits(FitsAnswer),
    /// The squares that foes threaten.
    Danger(DangerAnswer),
    /// The places from which an attack can be made.
    Approach(ApproachAnswer),
    /// Each creature against each foe.
    Matchups(MatchupsAnswer),
    /// A picture.
    Draw(DrawAnswer),
    /// The board: on request, and after every change.
    Board(Board),
    /// What a file held.
    Import(Box<ImportAnswer>),
    /// Lists to pick from.
    Catalog(Box<Catalog>),
    /// The text of the encounter file.
    #[non_exhaustive]
    Text {
        /// As it was opened, with only the edited values rewritten.
        text: String,
        /// Set if an edit could not keep the file's layout, so that its comments have moved.
        #[serde(skip_serializing_if = "Option::is_none")]
        warning: Option<String>,
    },
    /// The request was bad, and nothing changed.
    #[non_exhaustive]
    Error {
        /// Every fault, as text.
        error: String,
        /// The faults one by one. In JSON they are the key `faults`.
        #[serde(flatten)]
        detail: Error,
    },
    /// The ruling on a charge.
    Charge(Box<ChargeAnswer>),
    /// Who threatens a creature.
    Threatened(ThreatenedAnswer),
    /// To an `area` request.
    Area(AreaAnswer),
    /// To a `weapon` request.
    #[non_exhaustive]
    Weapon {
        /// With no bonus or damage. There is none if the name is of no known weapon or limb.
        attack: Option<Box<Attack>>,
    },
    /// The ruling on a move that was to be made.
    Go(Box<Made<MoveAnswer>>),
    /// The ruling on a charge that was to be made.
    GoCharge(Box<Made<ChargeAnswer>>),
    /// What the start of a turn did.
    Turn(Made<TurnAnswer>),
    /// What a change of conditions did.
    Set(Made<TurnAnswer>),
    /// A distance.
    Distance(DistanceAnswer),
    /// What one creature makes of another.
    Sight(SightAnswer),
    /// What a creature sees of the map.
    View(ViewAnswer),
    /// The zones and the light.
    Scenery(SceneryAnswer),
    /// After a change that asked to be brief.
    Brief(Brief),
}

impl From<Error> for Response {
    fn from(detail: Error) -> Self {
        Self::Error {
            error: detail.to_string(),
            detail,
        }
    }
}

/// Everything needed to draw the board.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Board {
    /// It goes up with every change, undo and redo.
    pub revision: u32,
    /// The encounter as the user wrote it.
    pub encounter: Encounter,
    /// Each creature as it stands, in the same order.
    pub tokens: Vec<Token>,
    /// Positions that the rules do not allow.
    pub problems: Vec<Finding>,
    /// Things that are legal and worth knowing.
    pub advice: Vec<Finding>,
    /// Whether there is a change to undo.
    pub can_undo: bool,
    /// Whether there is a change to redo.
    pub can_redo: bool,
    /// Whether attacks are aimed at wheels under the rules in force.
    pub has_wheels: bool,
    /// Whether creatures face one way under those rules.
    pub has_facing: bool,
    /// The game in force, such as `Niche D20`.
    pub game_name: String,
    /// What it calls things.
    pub words: Words,
    /// Whether it has flanking.
    pub has_flanking: bool,
    /// Its kinds of move.
    pub gaits: Vec<Gait>,
    /// Its degrees of cover, the least first.
    pub covers: Vec<Cover>,
    /// Its kinds of zone.
    pub zone_kinds: Vec<ZoneKind>,
    /// Whether anyone may change grip on a reach weapon under those rules.
    pub changes_grip: bool,
    /// The unit that height counts in under those rules: a Medium creature's level, or a cube.
    pub height_step_ft: Length,
}
