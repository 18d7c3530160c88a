//! The things that conceal, and how well each does.

use crate::rules::creature::conditions::Cause;
use crate::rules::ground::GroundId;
use crate::rules::settings::settings;
use crate::rules::{Cite, Rule, RuleSet, Setting};
use crate::units::keyword::keywords;

keywords! {
    /// How hard a target is to make out, least first.
    #[derive(Default)]
    pub enum Concealment: "a degree of concealment" {
        /// It is plain to see.
        #[default]
        None = "none",
        /// Some hits miss.
        Partial = "partial",
        /// It cannot be seen.
        Total = "total",
    }
}

settings! {
    struct VeilSettings {
        /// the chance in a hundred that a hit misses in dim light or thin fog
        partial_miss_chance: i32 = Kind::Flat(0, 100), Concealment;
        /// the chance in a hundred that a hit misses in darkness or thick fog
        total_miss_chance: i32 = Kind::Flat(0, 100), Concealment;
        /// shadow or concealing ground on any line to the target conceals it
        concealment_by_lines: bool = Kind::Switch, Concealment;
        /// poor light and fog are told as moderate or severe impairment
        impairment: bool = Kind::Switch, Concealment;
    }
}

/// One thing that conceals a target from a viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Veil {
    Dim,
    Dark,
    /// Poor light on the way to it.
    Shadow,
    Fog {
        kind: GroundId,
        /// There is too much of it to see through.
        is_thick: bool,
    },
    Ground(GroundId),
    /// The viewer's condition.
    Blind(Cause),
    /// The target's.
    Condition(Cause),
    /// The hole that an invisible body makes under water.
    Bubble(Cause),
}

impl Veil {
    pub fn degree(self, rules: &RuleSet) -> Concealment {
        let is_total = match self {
            Self::Dark => true,
            Self::Fog { is_thick, .. } => is_thick,
            Self::Blind(cause) => *cause.row(rules).sightless,
            Self::Condition(cause) => *cause.row(rules).unseen,
            Self::Dim | Self::Shadow | Self::Ground(_) | Self::Bubble(_) => false,
        };
        if is_total {
            Concealment::Total
        } else {
            Concealment::Partial
        }
    }

    pub fn miss_chance(self, rules: &RuleSet) -> &Setting<i32> {
        match self {
            Self::Ground(kind) => &rules.ground(kind).row.miss_chance,
            Self::Blind(cause) => &cause.row(rules).own_miss_chance,
            Self::Condition(cause) => &cause.row(rules).miss_chance,
            _ if self.degree(rules) == Concealment::Total => &rules.veils.total_miss_chance,
            _ => &rules.veils.partial_miss_chance,
        }
    }

    pub fn cite(self, rules: &RuleSet) -> Cite {
        match self {
            Self::Blind(cause) | Self::Condition(cause) => cause.cite(rules),
            Self::Dim | Self::Dark => rules.cite(Rule::Light),
            Self::Shadow => rules.cite_setting(&rules.veils.concealment_by_lines),
            Self::Fog { kind, .. } => rules.cite_setting(&rules.ground(kind).row.visibility),
            Self::Ground(kind) => rules.cite_setting(&rules.ground(kind).row.miss_chance),
            Self::Bubble(_) => rules.cite(Rule::Water),
        }
    }

    /// A clause about the two, as they are called.
    pub fn in_words(self, rules: &RuleSet, viewer: &str, target: &str) -> String {
        match self {
            Self::Dim => format!("{target} is in dim light"),
            Self::Dark => format!("{target} is in the dark"),
            Self::Shadow => format!("there is shadow on the way to {target}"),
            Self::Fog { kind, is_thick } => {
                let hides = if is_thick { "hides" } else { "blurs" };
                format!("{} {hides} {target}", rules.ground(kind))
            }
            Self::Ground(kind) => format!("{} screens {target}", rules.ground(kind)),
            Self::Blind(cause) => format!("{viewer} is {cause}"),
            Self::Condition(cause) => format!("{target} is {cause}"),
            Self::Bubble(cause) => format!("{target} is {cause}, but shows as a bubble"),
        }
    }

    /// How badly the viewer is impaired, in a game that speaks so of its surroundings.
    pub fn impairment(self, rules: &RuleSet) -> Option<&'static str> {
        if !*rules.veils.impairment || matches!(self, Self::Blind(_) | Self::Condition(_)) {
            return None;
        }
        Some(match self.degree(rules) {
            Concealment::Total => "severely",
            _ => "moderately",
        })
    }
}
