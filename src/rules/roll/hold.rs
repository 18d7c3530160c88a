//! A grapple that is under way: keeping the hold, and escaping it.

use super::Situation;
use super::maneuvers::Maneuver;
use super::tally::Tally;
use crate::rules::{Combatant, Condition, Reason, Rule, RuleSet};

pub(crate) const GRAPPLE: Maneuver<'static> = Maneuver("grapple");

/// Whether a maneuver goes on with a grapple. The two are then in reach of each other, and nothing provokes.
pub(crate) fn goes_on(maneuver: Maneuver<'_>, attacker: &Combatant, target: &Combatant) -> bool {
    let is_linked = attacker.is_holding(target) || target.is_holding(attacker);
    maneuver.is("escape") || (maneuver.is("grapple") && is_linked)
}

/// Whether it is an escape that is rolled as a save against the holder's grapple.
pub(crate) fn is_a_save(rules: &RuleSet, maneuver: Maneuver<'_>) -> bool {
    maneuver.is("escape") && *rules.maneuvers.maneuver_saves
}

/// A pin leaves a creature this one thing to try.
pub(super) fn bars_escape(rules: &RuleSet, held: &Combatant, holder: &Combatant) -> Option<Reason> {
    if !holder.is_holding(held) {
        let fact = format!("{} does not hold it (`holds`)", holder.name());
        return Some(rules.cite(Rule::Maneuvers).because(fact));
    }
    let unpinned = held.status.without(rules, Condition::Pinned);
    Some(unpinned.no_attack?.explain(rules, "cannot try to escape"))
}

pub(super) fn to_maneuver(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let is_holding = it
        .target
        .is_some_and(|target| it.attacker.is_holding(target));
    let keeps_hold = is_holding && it.maneuver.is_some_and(|maneuver| maneuver.is("grapple"));
    tally.add_if(
        keeps_hold,
        &tally.rules.maneuvers.hold_bonus,
        "keeping a hold",
    );
}
