//! Flanking.

use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Source};
use crate::units::Length;

settings! {
    struct FlankingSettings {
        /// flanking is in play
        flanking: bool = Kind::Switch, Flanking;
        /// an attacker flanks only if it threatens its target, as its partner must
        flanker_must_threaten: bool = Kind::Switch, Flanking;
        /// any two of a creature's foes flank it, and not only two that are allies
        rivals_flank: bool = Kind::Switch, Flanking;
    }
}

/// How a flank comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Opposite,
    /// By weight of numbers.
    Gang,
}

pub(crate) fn is_in_play(rules: &RuleSet) -> bool {
    *rules.flanking.flanking
}

/// Whether a flank lays its target open to every attacker, and not only to the two.
pub(crate) fn is_a_condition(rules: &RuleSet) -> bool {
    is_in_play(rules) && rules.modifiers.flanked_penalty.present
}

/// Whether `other` could be the far half of the attacker's flank on `target`.
#[inline]
pub(crate) fn may_partner(
    rules: &RuleSet,
    attacker: &Combatant,
    other: &Combatant,
    target: &Combatant,
) -> bool {
    let is_a_rival =
        *rules.flanking.rivals_flank && other.id != attacker.id && other.is_foe_of(target);
    other.group != target.group && (other.is_ally_of(attacker) || is_a_rival)
}

/// Whether a threat with this reach can be half of a flank on `target`. The other half is a partner's, opposite.
#[inline]
pub(crate) fn is_half_of_a_flank(reach: Length, target: &Combatant) -> bool {
    reach > Length::ZERO && !target.is_swarm() && !target.status.abilities.no_flank
}

/// Whether so many partners that threaten the target make a flank wherever they stand.
#[inline]
pub(crate) fn gangs_up(attacker: &Combatant, partners: usize) -> bool {
    (1..=partners).contains(&attacker.status.abilities.allies_to_flank.into())
}

pub(crate) fn is_a_team(attacker: &Combatant, partner: &Combatant) -> bool {
    attacker.status.abilities.flanks_as_team
        && partner.status.abilities.flanks_as_team
        && attacker.is_ally_of(partner)
}

/// What there is to say of a melee attack on `target`, given the partner that would make a flank.
pub(crate) fn explain(
    rules: &RuleSet,
    target: &Combatant,
    partner: Option<(&str, Manner)>,
) -> Option<Reason> {
    let cite = rules.cite_setting(&rules.flanking.flanking);
    let of_traits = rules.cite(Rule::Traits);
    match partner {
        Some((name, _)) if !is_in_play(rules) => {
            Some(cite.because(format!("{name} is opposite, but flanking is not in play")))
        }
        Some((name, Manner::Opposite)) => Some(cite.because(format!("flanking with {name}"))),
        Some((name, Manner::Gang)) => Some(of_traits.because(format!(
            "flanking by Gang Up, since {name} and others threaten the target"
        ))),
        None if !is_in_play(rules) => None,
        None if target.is_swarm() => Some(
            rules
                .cite(Rule::Swarm)
                .source(Source::Pathfinder)
                .because("a swarm cannot be flanked"),
        ),
        None if target.status.abilities.no_flank => {
            Some(of_traits.because("the target cannot be flanked"))
        }
        None => None,
    }
}
