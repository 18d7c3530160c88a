//! Flanking.

use derive_more::Display;

use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Source};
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
    #[display("the target cannot be flanked")]
    Immune,
    #[display("flanking by Gang Up, since {_0} and others threaten the target")]
    GangUp(String),
}

pub(crate) fn is_in_play(rules: &RuleSet) -> bool {
    *rules.flanking.flanking
}

/// Whether a threat with this reach can be half of a flank on `target`. The other half is an ally's, opposite.
#[inline]
pub(crate) fn is_half_of_a_flank(reach: Length, target: &Combatant) -> bool {
    reach > Length::ZERO && !target.is_swarm() && !target.status.abilities.no_flank
}

/// Whether so many allies that threaten the target make a flank wherever they stand.
#[inline]
pub(crate) fn gangs_up(attacker: &Combatant, allies: usize) -> bool {
    (1..=allies).contains(&attacker.status.abilities.allies_to_flank.into())
}

pub(crate) fn is_a_team(attacker: &Combatant, ally: &Combatant) -> bool {
    attacker.status.abilities.flanks_as_team && ally.status.abilities.flanks_as_team
}

/// What there is to say of a melee attack on `target`, given the ally that makes a flank and whether it is opposite.
pub(crate) fn explain(
    rules: &RuleSet,
    target: &Combatant,
    ally: Option<(&str, bool)>,
) -> Option<Reason> {
    let cite = rules.cite_setting(&rules.flanking.flanking);
    match (ally, is_in_play(rules)) {
        (Some((ally, false)), true) => Some(
            rules
                .cite(Rule::Traits)
                .because(Fact::GangUp(ally.to_owned())),
        ),
        (Some((ally, true)), true) => Some(cite.because(Fact::With(ally.to_owned()))),
        (Some((ally, _)), false) => Some(cite.because(Fact::NotInPlay(ally.to_owned()))),
        (None, true) if target.is_swarm() => Some(
            rules
                .cite(Rule::Swarm)
                .source(Source::Pathfinder)
                .because(Fact::Swarm),
        ),
        (None, true) if target.status.abilities.no_flank => {
            Some(rules.cite(Rule::Traits).because(Fact::Immune))
        }
        (None, _) => None,
    }
}
