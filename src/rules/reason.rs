//! Why an answer is what it is: a rule, the rule's source, and the fact that it settled.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::Setting;
use crate::units::keyword::keywords;

keywords! {
    /// A rule's id. [`Rule::explanation`] gives the rule.
    #[non_exhaustive]
    #[expect(missing_docs, reason = "each rule is set out once, in the manual")]
    pub enum Rule: "a rule" {
        Space = "space",
        Distance = "distance",
        SecondDiagonal = "second-diagonal",
        Height = "height",
        SizeChart = "size-chart",
        SizeExempt = "size-exempt",
        NaturalReach = "natural-reach",
        ZeroReach = "zero-reach",
        OwnSquare = "own-square",
        ReachWeapon = "reach-weapon",
        ReachBonus = "reach-bonus",
        TinyReach = "tiny-reach",
        SizeChange = "size-change",
        Crowding = "crowding",
        Swarm = "swarm",
        PassThrough = "pass-through",
        BaseReach = "base-reach",
        WeaponReach = "weapon-reach",
        SquaresReached = "squares-reached",
        Levels = "levels",
        LevelPenalty = "level-penalty",
        SizeAdvantage = "size-advantage",
        ManeuverAdvantage = "maneuver-advantage",
        DamageScale = "damage-scale",
        Behemoth = "behemoth",
        ClosingIn = "closing-in",
        Conditions = "conditions",
        Flanking = "flanking",
        Cover = "cover",
        Movement = "movement",
        Squeezing = "squeezing",
        Occupied = "occupied",
        Opportunity = "opportunity",
        Odds = "odds",
        Ranged = "ranged",
        HigherGround = "higher-ground",
        Traits = "traits",
        Effects = "effects",
        Damage = "damage",
        Maneuvers = "maneuvers",
        Charge = "charge",
        Tumbling = "tumbling",
        ForcedMove = "forced-move",
        Mounts = "mounts",
        Incorporeal = "incorporeal",
        LowObstacles = "low-obstacles",
        Flight = "flight",
        Climbing = "climbing",
        Jumping = "jumping",
        Headroom = "headroom",
        Areas = "areas",
        Advantage = "advantage",
        Facing = "facing",
        CloseCombat = "close-combat",
        Light = "light",
        Concealment = "concealment",
        Senses = "senses",
        Hiding = "hiding",
        SneakAttack = "sneak-attack",
        Zones = "zones",
        Water = "water",
        Burrowing = "burrowing",
        ActionPoints = "action-points",
        Turn = "turn",
    }
}

keywords! {
    /// Where a ruling comes from.
    #[non_exhaustive]
    pub enum Source: "a source" {
        /// The size page says it, or another page of the game in force.
        Written = "written",

        /// The text is silent and Pathfinder 1e decides.
        Pathfinder = "pathfinder",
        /// Both are silent or they conflict, and this is Armspan's default.
        Ruling = "ruling",
        /// A house rule changed it.
        House = "house",
    }
}

keywords! {
    /// A point on which Pathfinder is silent, and another game may not be.
    pub(crate) enum Clause: "a clause" {
        ReachAfterDoubling = "reach-after-doubling",
        LargeDeadZone = "large-dead-zone",
        ManeuverReach = "maneuver-reach",
        TiedTrip = "tied-trip",
        BurstFromSpace = "burst-from-space",
        MountSize = "mount-size",
        NoProneStep = "no-prone-step",
        NoThreatWithoutAttack = "no-threat-without-attack",
        EnergyIgnoresReduction = "energy-ignores-reduction",
        SizesDouble = "sizes-double",
        ProneOnLevelZero = "prone-on-level-zero",
        NoReachInSharedSquare = "no-reach-in-shared-square",
    }
}

/// A rule and the source of the clause that applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cite {
    pub rule: Rule,
    pub source: Source,
}

impl Cite {
    /// For a clause with a source of its own. A house rule still has the last word.
    pub fn source(self, source: Source) -> Self {
        if self.source == Source::House {
            self
        } else {
            Self { source, ..self }
        }
    }

    pub fn source_if(self, applies: bool, source: Source) -> Self {
        if applies { self.source(source) } else { self }
    }

    pub fn ruling_if(self, applies: bool) -> Self {
        self.source_if(applies, Source::Ruling)
    }

    pub fn house_if(self, applies: bool) -> Self {
        self.source_if(applies, Source::House)
    }

    /// For a fact that `setting` decided.
    pub fn by<T>(self, setting: &Setting<T>) -> Self {
        self.house_if(setting.house)
    }

    pub fn because(self, fact: impl fmt::Display + Send + Sync + 'static) -> Reason {
        Reason {
            rule: self.rule,
            source: self.source,
            fact: Arc::new(fact),
        }
    }
}

/// One step of an answer's working. It becomes a sentence when displayed.
#[derive(Clone)]
pub struct Reason {
    /// The rule that applied.
    pub rule: Rule,
    /// Where that rule, or the clause of it that applied, comes from.
    pub source: Source,
    fact: Arc<dyn fmt::Display + Send + Sync>,
}

impl Reason {
    pub(crate) fn cite(&self) -> Cite {
        Cite {
            rule: self.rule,
            source: self.source,
        }
    }

    pub(crate) fn into_ruling(self) -> Self {
        Self {
            source: self.cite().source(Source::Ruling).source,
            ..self
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fact.fmt(f)
    }
}

impl fmt::Debug for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{}, {}]", self.rule, self.source)
    }
}

/// One step of an answer's working.
#[derive(Serialize, JsonSchema)]
struct Shown {
    rule: Rule,
    source: Source,
    text: String,
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Shown {
            rule: self.rule,
            source: self.source,
            text: self.to_string(),
        }
        .serialize(to)
    }
}

impl JsonSchema for Reason {
    fn schema_name() -> Cow<'static, str> {
        "Reason".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Shown::json_schema(generator)
    }
}

/// Collects reasons as rules run. A whole-board pass hands in a silent one and pays nothing.
#[derive(Debug)]
pub(crate) struct Why {
    reasons: Option<Vec<Reason>>,
    /// Those of the reasons that say what the answer had to leave out.
    pub warnings: Vec<Reason>,
}

impl Why {
    pub fn new() -> Self {
        Self {
            reasons: Some(Vec::new()),
            warnings: Vec::new(),
        }
    }

    pub fn silent() -> Self {
        Self {
            reasons: None,
            warnings: Vec::new(),
        }
    }

    #[inline]
    pub fn note(&mut self, cite: Cite, fact: impl fmt::Display + Send + Sync + 'static) {
        if let Some(reasons) = &mut self.reasons {
            reasons.push(cite.because(fact));
        }
    }

    pub fn warn(&mut self, cite: Cite, fact: String) {
        let warning = cite.because(fact);
        self.extend([warning.clone()]);
        self.warnings.push(warning);
    }

    pub fn extend(&mut self, more: impl IntoIterator<Item = Reason>) {
        if let Some(reasons) = &mut self.reasons {
            reasons.extend(more);
        }
    }

    pub fn reasons(self) -> Vec<Reason> {
        self.reasons.unwrap_or_default()
    }
}
