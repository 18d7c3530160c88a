//! What is asked about an attack, and what comes back.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::Square;
use crate::referee::{Flank, Remedy, Verdict};
use crate::rules::sight::Concealment;
use crate::rules::{Cover, Odds, Reason, Roll, Wheel, WheelReach};
use crate::units::{Damage, Length};

/// What an attack is aimed at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a target must be a name or a square [x, y]")]
#[non_exhaustive]
pub enum Target {
    /// A creature's name. Text such as `4,7` that names no creature is a square.
    Creature(String),
    /// A square.
    Square(Square),
}

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        Self::Creature(name.to_owned())
    }
}

impl From<String> for Target {
    fn from(name: String) -> Self {
        Self::Creature(name)
    }
}

impl From<Square> for Target {
    fn from(square: Square) -> Self {
        Self::Square(square)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Creature(name) => f.write_str(name),
            Self::Square(square) => write!(f, "the square at {square}"),
        }
    }
}

/// Can one creature attack another, and how well?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AttackQuestion {
    /// The attacker.
    pub attacker: String,
    /// The target.
    pub target: Target,
    /// The attack to use, ready or not. By default, the first ready one that reaches.
    #[serde(default)]
    pub with: Option<String>,
    /// `wheel`: the one wheel that it must reach. By default, any.
    #[serde(default)]
    pub wheel: Option<Wheel>,
    /// A total rolled for damage, such as `13` or `13 + 4 fire`.
    #[serde(default)]
    pub damage: Option<Damage>,
    /// The attack overcomes the target's damage reduction.
    #[serde(default)]
    pub ignore_dr: bool,
    /// The roll is to aid another.
    #[serde(default)]
    pub aid: bool,
    /// The target is an object.
    #[serde(default)]
    pub object: bool,
    /// The target's cover as the game master calls it, whatever the map says.
    #[serde(default)]
    pub cover: Option<Cover>,
}

impl AttackQuestion {
    /// With the first ready attack that reaches.
    pub fn new(attacker: impl Into<String>, target: impl Into<Target>) -> Self {
        let attacker = attacker.into();
        let target = target.into();
        Self {
            attacker,
            target,
            with: None,
            wheel: None,
            damage: None,
            ignore_dr: false,
            aid: false,
            object: false,
            cover: None,
        }
    }
}

/// The ruling on an attack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether the attack can be made from where the two stand.
    pub can_attack: bool,
    /// The attack that the answer is about.
    pub with: String,
    /// Between the nearest squares.
    pub distance_ft: Length,
    /// The attack's reach, before any level penalty. A ranged attack has none.
    pub reach_ft: Option<Length>,
    /// The size modifier to the attack roll.
    pub size_attack: i32,
    /// The size modifier to the target's AC.
    pub size_ac: i32,
    /// Whether the attacker flanks the target.
    pub flanking: bool,
    /// With whom, and along which line.
    pub flank: Option<Flank>,
    /// Whether the target is flanked, in a game where that lowers its AC against everyone.
    pub flanked: bool,
    /// The target's cover.
    pub cover: Cover,
    /// The target's concealment from the attacker.
    pub concealment: Concealment,
    /// Whether the position allows a sneak attack, whatever the attacker's class.
    pub sneak_attack: bool,

    /// Which way `advantage` goes.
    pub roll: Roll,
    /// The attacker's levels of advantage, or of disadvantage if negative.
    pub advantage: i32,
    /// The same for the target's defense, where it rolls one.
    pub defense_advantage: i32,
    /// `wheel`: the two are so far apart in size that the text calls for a section that it lacks.
    pub behemoth: bool,
    /// `wheel`: each of the target's wheels. Ranged attacks, swarms and squares have none.
    pub wheels: Option<BTreeMap<Wheel, WheelReach>>,
    /// What the rolled total comes to, if one was given.
    pub damage: Option<DamageDealt>,
    /// The odds, if the attack can be made and its bonus and the target's AC are known.
    pub odds: Option<Odds>,
    /// The foes that get an attack of opportunity because it is made.
    pub provokes: Vec<String>,
    /// If the attack cannot be made, the changes that would each allow it, least trouble first. If it can, a turn that rids it of disadvantage.
    pub remedies: Vec<Remedy>,
    /// For a shot with cover or into melee, the nearest place within one move that has less of those.
    pub better: Option<Remedy>,
    /// Those of the reasons that say what the answer lacked, and so left out.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// The damage that a rolled total deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageDealt {
    /// After reduction and scaling. It is 0 if the attack cannot be made.
    pub dealt: u64,
}
