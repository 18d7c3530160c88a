//! What can be asked of a table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ImportRequest;
use crate::draw::DrawQuestion;
use crate::encounter::{Creature, Edit, Setup};
use crate::error::Error;
use crate::referee::{
    ApproachQuestion, AreaQuestion, AttackQuestion, ChargeQuestion, DangerQuestion,
    DistanceQuestion, FitsQuestion, ManeuverQuestion, MatchupsQuestion, MoveQuestion,
    RangeQuestion, RulesQuestion, SetQuestion, SightQuestion, SizeQuestion, ThreatQuestion,
    ThreatenedQuestion, TurnQuestion, ViewQuestion,
};
use crate::units::Size;

/// A question or a change. In JSON the key `ask` says which: `{"ask": "threat", "name": "Ogre"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Request {
    /// The figures of a size.
    Size(SizeQuestion),
    /// A rule set's keys, or one rule.
    Rules(RulesQuestion),
    /// Problems, threats and flanks on the whole board.
    Check,
    /// The squares that a creature threatens.
    Threat(ThreatQuestion),
    /// One attack.
    Attack(AttackQuestion),
    /// One maneuver.
    Maneuver(ManeuverQuestion),
    /// One move. It is ruled on, and not made.
    Move(MoveQuestion),
    /// The places that a creature can get to.
    Range(RangeQuestion),
    /// The places where a creature that grows has room.
    Fits(FitsQuestion),
    /// The squares that all of a creature's foes threaten.
    Danger(DangerQuestion),
    /// The places from which one creature can hit another.
    Approach(ApproachQuestion),
    /// Each creature against each foe.
    Matchups(MatchupsQuestion),
    /// A picture, as SVG.
    Draw(DrawQuestion),
    /// Everything needed to draw the board.
    Board,
    /// Lists to pick from: sizes, conditions, ready-made creatures and the like.
    Catalog,
    /// The text of the encounter file.
    Text,
    /// Replaces the encounter with the one in the text of a file.
    Open {
        /// The text.
        text: String,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Replaces the encounter with one given as data.
    Setup {
        /// The new encounter, with the keys of the file.
        encounter: Box<Setup>,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Makes some edits, all or none, as one step of the history.
    Edit {
        /// The edits, in order.
        edits: Vec<Edit>,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Adds a creature on the free squares that are nearest its `at`.
    Place {
        /// The new creature. If its name is taken, a number is put after it.
        creature: Box<Creature>,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Adds what is in someone else's file.
    Import(ImportRequest),
    /// Takes back the last change.
    Undo {
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Makes the last undone change again.
    Redo {
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// One charge. It is ruled on, and not made.
    Charge(ChargeQuestion),
    /// Who threatens a creature, and where it can step to be free.
    Threatened(ThreatenedQuestion),
    /// Who is in a burst, a spread, a cylinder, a cone or a line.
    Area(AreaQuestion),
    /// The typical figures of the weapon that a name speaks of.
    Weapon {
        /// An attack's name, such as `+1 flaming glaive`.
        name: String,
        /// The size of its wielder.
        size: Size,
    },
    /// One move. It is ruled on and, if it is legal, made as one step of the history.
    Go {
        /// In JSON its keys stand beside `ask`.
        #[serde(flatten)]
        question: MoveQuestion,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// One charge. It is ruled on and, if it is legal, made as one step of the history.
    GoCharge {
        /// In JSON its keys stand beside `ask`.
        #[serde(flatten)]
        question: ChargeQuestion,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Starts a creature's turn.
    Turn {
        /// In JSON its keys stand beside `ask`.
        #[serde(flatten)]
        question: TurnQuestion,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// Adds and removes a creature's conditions, or spends one of its attacks of opportunity.
    Set {
        /// In JSON its keys stand beside `ask`.
        #[serde(flatten)]
        question: SetQuestion,
        /// Who is asking, and what they last saw.
        #[serde(default)]
        change: Change,
    },
    /// How far apart two creatures or squares are.
    Distance(DistanceQuestion),
    /// Whether one creature sees another, and whether the other could hide.
    Sight(SightQuestion),
    /// What a creature sees of the map, and where it could hide.
    View(ViewQuestion),
    /// The squares that the zones cover, and those that are dim or dark.
    Scenery,
}

impl Request {
    /// Reads a request from JSON. Any `id` is passed over.
    ///
    /// # Errors
    /// If it is malformed, or past a limit such as [`Table::REQUEST_BYTES`](crate::Table::REQUEST_BYTES).
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        super::json::request(json.as_ref())
    }

    /// `response` as one line of JSON, with the `id` of the request `json` if that has one, even if it is malformed.
    #[doc(hidden)]
    pub fn reply_to(json: impl AsRef<[u8]>, response: &impl Serialize) -> String {
        super::id::repeated(
            serde_json::to_string(response).unwrap_or_default(),
            super::id::of(json.as_ref()),
        )
    }

    /// Whether it would change the encounter, and is not only a question.
    #[doc(hidden)]
    pub fn is_change(&self) -> bool {
        match self {
            Self::Open { .. }
            | Self::Setup { .. }
            | Self::Edit { .. }
            | Self::Place { .. }
            | Self::Go { .. }
            | Self::GoCharge { .. }
            | Self::Turn { .. }
            | Self::Set { .. }
            | Self::Undo { .. }
            | Self::Redo { .. } => true,
            Self::Import(import) => !import.preview,
            _ => false,
        }
    }

    /// Whether it is a change that first searches the map or reads a file.
    #[doc(hidden)]
    pub fn is_slow_change(&self) -> bool {
        self.is_change()
            && matches!(
                self,
                Self::Go { .. } | Self::GoCharge { .. } | Self::Import(_)
            )
    }
}

/// How a change is to be made and answered. The guards are for a table that several clients share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Change {
    /// Any name for the client. It can undo and redo only its own changes.
    pub by: Option<String>,
    /// The revision that the client last saw. The change is refused if the table has moved on.
    pub revision: Option<u32>,
    /// It finishes the last change, if that was this client's, so that one undo takes back both.
    pub continues: bool,
    /// Answer with the revision and what changed, in place of the board.
    pub brief: bool,
}

impl Change {
    /// A change by the named client, whatever the revision.
    pub fn by(client: impl Into<String>) -> Self {
        Self {
            by: Some(client.into()),
            ..Self::default()
        }
    }
}
