//! Flanking.

use derive_more::Display;

use crate::rules::settings::settings;
use crate::rules::{Profile, Reason, Rule, RuleSet, Source};
use crate::units::Length;

settings! {
    struct FlankingSettings {
        /// flanking is in play
        flanking: bool = Kind::Switch, Flanking;
    }
}

#[derive(Display)]
enum Fact {
    #[display("flanking with {_0}")]
    With(String),
    #[display("{_0} is opposite, but flanking is not in play")]
    NotInPlay(String),
    #[display("a swarm cannot be flanked")]
    Swarm,
}

pub(crate) fn is_in_play(rules: &RuleSet) -> bool {
    *rules.flanking.flanking
}

/// Whether a threat with this reach can be half of a flank on `target`. The other half is an ally's, opposite.
#[inline]
pub(crate) fn is_half_of_a_flank(reach: Length, target: &Profile) -> bool {
    reach > Length::ZERO && !target.is_swarm()
}

/// What there is to say of a melee attack on `target`, given the ally that is opposite.
pub(crate) fn explain(rules: &RuleSet, target: &Profile, ally: Option<&str>) -> Option<Reason> {
    let cite = rules.cite_setting(&rules.flanking.flanking);
    match (ally, is_in_play(rules)) {
        (Some(ally), true) => Some(cite.because(Fact::With(ally.to_owned()))),
        (Some(ally), false) => Some(cite.because(Fact::NotInPlay(ally.to_owned()))),
        (None, true) if target.is_swarm() => {
            Some(rules.cite(Rule::Swarm).source(Source::Pathfinder).because(Fact::Swarm))
        }
        (None, _) => None,
    }
}
