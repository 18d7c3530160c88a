//! A referee for creature size and reach in d20 tabletop combat.
//!
//! Describe an encounter, hand it to a [`Referee`], and ask. Every answer has a `verdict` in plain words, the figures
//! behind it, and the [`Reason`]s that led there, each with its [`Rule`] and [`Source`].
//!
//! ```
//! use armspan::{Attack, AttackQuestion, Creature, Length, Referee, Rules, Setup, Size, Wheel};
//!
//! let pip = Creature::new("Pip", Size::Small, [4, 5]).attack(Attack::new("spear").length(Length::feet(3)));
//! let ogre = Creature::new("Ogre", Size::Large, [5, 5]);
//! let referee = Referee::new(Setup::new(Rules::Wheel).creature(pip).creature(ogre).validate()?);
//!
//! let answer = referee.attack(&AttackQuestion::new("Pip", "Ogre"))?;
//! assert!(answer.verdict.starts_with("Pip can hit Ogre with spear, on 3 of 6 wheels."));
//! assert!(!answer.wheels.unwrap()[&Wheel::Head].reachable);
//! # Ok::<(), armspan::Error>(())
//! ```
//!
//! # A tour
//!
//! - A [`Setup`] is an encounter that has not been checked: [`Rules`], a [`Map`] and [`Creature`]s. Validating it, or
//!   reading a file with [`Encounter::from_toml`], gives an [`Encounter`], and an [`Edit`] gives the next one.
//! - A [`Referee`] has one method for each question, such as [`attack`](Referee::attack), [`threat`](Referee::threat)
//!   and [`movement`](Referee::movement). A question is built with `new`, and its options are public fields.
//! - [`Imported::read`] reads stat blocks, bestiaries and maps, and [`Encounter::merge`] adds them to an encounter.
//! - A [`Table`] adds undo and the text of the file, and takes each question or edit as a [`Request`]. The command
//!   line, the page and the npm package all go through it.
//! - "No" is an answer. An [`Error`] means bad input, and lists every fault.
//!
//! The library touches no file, socket or clock. The default `cli` feature only adds the binary, so depend on it with
//! `default-features = false`.

mod draw;
mod encounter;
mod error;
mod grid;
mod import;
mod protocol;
mod referee;
mod rules;
mod units;

pub use draw::{DrawAnswer, DrawQuestion};
pub use encounter::{Door, Edit, Encounter, Floor, Light, LowWall, Map, Setup, Zone};
pub use error::{Error, Fault, FaultKind};
#[doc(hidden)]
pub use grid::Stop;
pub use grid::{Point, Square};
pub use import::{ImportOptions, ImportWarning, Imported, Merged, Picture, WarningKind};
pub use protocol::{
    Board, Brief, Catalog, Change, Changed, Example, GameChoice, ImportAnswer, ImportRequest, Made,
    Request, Response, Table,
};
#[doc(hidden)]
pub use protocol::{Upload, store};
pub use referee::{
    ApproachAnswer, ApproachQuestion, AreaAnswer, AreaQuestion, AttackAnswer, AttackQuestion,
    Caught, ChargeAnswer, ChargeQuestion, CheckAnswer, DamageDealt, Danger, DangerAnswer,
    DangerQuestion, DistanceAnswer, DistanceQuestion, Escape, Finding, Fit, FitsAnswer,
    FitsQuestion, Flank, Lit, ManeuverAnswer, ManeuverQuestion, ManeuverRoll, Matchup,
    MatchupsAnswer, MatchupsQuestion, MoveAnswer, MoveQuestion, Place, Provocation, RangeAnswer,
    RangeQuestion, Reachable, Referee, Remedy, RemedyKind, RuleEntry, RuleKey, RulesAnswer,
    RulesQuestion, SceneryAnswer, SetQuestion, SightAnswer, SightQuestion, SizeAnswer,
    SizeQuestion, SizeRow, SkillCheck, Target, ThreatAnswer, ThreatQuestion, ThreatenedAnswer,
    ThreatenedQuestion, Token, Toward, TurnAnswer, TurnQuestion, Verdict, ViewAnswer, ViewQuestion,
    ZoneKind, ZoneShape,
};
pub use rules::creature::{LightLevel, Senses};
pub use rules::sight::Concealment;
pub use rules::{
    AreaAttack, AreaShape, Attack, Condition, Cover, Creature, DamageReduction, Effect, Facing,
    Gait, Game, Grip, Hand, HouseValue, ManeuverOdds, Odds, Reason, Roll, Rule, Rules, Source,
    Trait, Until, Weight, Wheel, WheelReach, Words,
};
pub use units::{Damage, Length, Ratio, Shape, Size};
