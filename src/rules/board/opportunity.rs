//! Who may take an attack of opportunity, and which steps give one.

use crate::rules::roll::conditions::Cause;
use crate::rules::settings::settings;
use crate::rules::{Cite, Cover, Gait, Profile, Rule, RuleSet, Source};

settings! {
    struct OpportunitySettings {
        /// movement provokes attacks of opportunity
        opportunity_attacks: bool = Kind::Switch, Opportunity;
    }
}

/// Why a foe that threatens a creature gets no attack on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    NotInPlay,
    Gait(Gait),
    Swarm,
    Condition(Cause),
    Cover,
}

/// Why `foe` takes no attack of opportunity, wherever the two stand.
#[inline]
pub(crate) fn excuse(rules: &RuleSet, foe: &Profile) -> Option<Excuse> {
    if !*rules.opportunity.opportunity_attacks {
        Some(Excuse::NotInPlay)
    } else if foe.is_swarm() {
        Some(Excuse::Swarm)
    } else {
        foe.status.no_opportunity.map(Excuse::Condition)
    }
}

pub(crate) fn is_stopped_by(cover: Cover) -> bool {
    cover != Cover::None
}

/// Whether leaving a threatened square provokes, on the first step of a move or on a later one.
#[inline]
pub(crate) fn leaving_provokes(gait: Gait, first: bool) -> bool {
    gait == Gait::Walk || (gait == Gait::Withdraw && !first)
}

/// Whether stopping in a foe's space, or entering it as a slight creature, provokes from it. A 5-ft step is no shield.
#[inline]
pub(crate) fn entering_provokes(gait: Gait, first: bool) -> bool {
    gait == Gait::Step || leaving_provokes(gait, first)
}

/// The rule by which entering a foe's space provoked.
pub(crate) fn cite_entering(rules: &RuleSet, mover: &Profile, gait: Gait) -> Cite {
    rules.cite(if mover.is_slight() { Rule::Occupied } else { Rule::ClosingIn }).ruling_if(gait == Gait::Step)
}

impl Excuse {
    /// For a foe that threatens a square which a move left. `has_opening` says that the mover had no cover from it.
    pub fn for_a_move(rules: &RuleSet, foe: &Profile, gait: Gait, has_opening: bool) -> Self {
        match excuse(rules, foe) {
            Some(Self::NotInPlay) => Self::NotInPlay,
            _ if !leaving_provokes(gait, false) => Self::Gait(gait),
            Some(excuse) => excuse,
            None if has_opening => Self::Gait(gait),
            None => Self::Cover,
        }
    }

    pub fn explain(self, rules: &RuleSet) -> (Cite, String) {
        let opportunity = rules.cite(Rule::Opportunity);
        let (cite, words) = match self {
            Self::NotInPlay => (rules.cite_setting(&rules.opportunity.opportunity_attacks), "they are not in play"),
            Self::Gait(Gait::Step) => (opportunity, "a 5-ft step provokes nothing"),
            Self::Gait(Gait::Forced) => (opportunity, "forced movement provokes nothing"),
            Self::Gait(_) => (opportunity, "a withdrawal's first step is safe"),
            Self::Swarm => (rules.cite(Rule::Swarm).source(Source::Pathfinder), "it is a swarm"),
            Self::Condition(cause) => return (rules.cite(Rule::Conditions), format!("it is {cause}")),
            Self::Cover => (rules.cite(Rule::Cover), "the mover has cover"),
        };
        (cite, words.to_owned())
    }
}
