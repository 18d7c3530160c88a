//! Which steps of a move give an attack of opportunity.

use super::gait::Withdrawal;
use crate::rules::settings::settings;
use crate::rules::{Cite, Combatant, Condition, Gait, Reason, Rule, RuleSet};

settings! {
    struct ProvokingSettings {
        /// entering a foe's space provokes from it
        entering_provokes: bool = Kind::Switch, Occupied;
        /// a crawl also provokes from those who threaten where it ends
        crawl_end_provokes: bool = Kind::Switch, Opportunity;
        /// a square that an ally is in can be moved through without provoking
        allies_shelter: bool = Kind::Switch, Occupied;
    }
}

/// Whether leaving a threatened square provokes, on the first step of a move or on a later one.
#[inline]
pub(crate) fn by_leaving(rules: &RuleSet, gait: Gait, first: bool) -> bool {
    match gait {
        Gait::Walk | Gait::Tumble | Gait::Jump | Gait::Run | Gait::Trample => true,
        Gait::Withdraw => !first || *rules.gaits.withdrawal != Withdrawal::Safe,
        Gait::Step | Gait::Forced => false,
    }
}

/// The same, from one foe: a withdrawal's first step is no shield from one that cannot be seen.
#[inline]
pub(crate) fn by_leaving_from(rules: &RuleSet, gait: Gait, first: bool, is_seen: bool) -> bool {
    by_leaving(rules, gait, first && is_seen)
}

/// Whether a step into a foe's space provokes from it. A 5-ft step is no shield.
#[inline]
pub(crate) fn by_entering(rules: &RuleSet, gait: Gait, first: bool) -> bool {
    *rules.provoking.entering_provokes && (gait == Gait::Step || by_leaving(rules, gait, first))
}

/// Whether a prone creature's 5-ft step also provokes where it ends.
pub(crate) fn by_ending_a_crawl(rules: &RuleSet, mover: &Combatant, gait: Gait) -> bool {
    *rules.provoking.crawl_end_provokes && gait == Gait::Step && mover.status.lying.is_some()
}

/// Whether the mover is safe in the squares of `other` as it passes through them.
#[inline]
pub(crate) fn shelters(rules: &RuleSet, mover: &Combatant, other: &Combatant) -> bool {
    *rules.provoking.allies_shelter && other.is_ally_of(mover)
}

/// Whether it threatens anything outside its own square, so that a foe which it cannot threaten has the longer reach.
pub(crate) fn has_a_guard(mover: &Combatant) -> bool {
    mover.threatening().next().is_some() && mover.status.own_square_only.is_none()
}

/// Why a foe with an opening gets no attack for a move of this kind.
pub(crate) fn explain_safe(rules: &RuleSet, gait: Gait) -> (Cite, String) {
    match gait {
        Gait::Step => {
            let words = format!("a {} provokes nothing", rules.words.step);
            (rules.cite(Rule::Opportunity), words)
        }
        Gait::Forced => {
            let words = "forced movement provokes nothing".into();
            (rules.cite(Rule::ForcedMove), words)
        }
        _ => {
            let words = "a withdrawal's first step is safe".into();
            (rules.cite_setting(&rules.gaits.withdrawal), words)
        }
    }
}

pub(crate) fn explain_shelter(rules: &RuleSet) -> (Cite, String) {
    let words = "its target is passing through an ally's square".into();
    (rules.cite_setting(&rules.provoking.allies_shelter), words)
}

/// Whether `foe` would follow the mover's 5-ft step away from it, given the room.
pub(crate) fn follows_a_step(foe: &Combatant, mover: &Combatant) -> bool {
    foe.status.abilities.follows_steps
        && foe.is_foe_of(mover)
        && foe.mount.is_none()
        && !foe.status.has(Condition::FlatFooted)
}

pub(crate) fn explain_following(rules: &RuleSet, foe: &Combatant) -> Reason {
    let fact = format!(
        "{} has Step Up, and may follow with a {} of its own",
        foe.name(),
        rules.words.step
    );
    rules.cite(Rule::Traits).because(fact)
}

pub(crate) fn explain_trampled(rules: &RuleSet, foe: &Combatant) -> Reason {
    let fact = format!(
        "{} is trampled, and has either an attack of opportunity at -4 or a save for half damage",
        foe.name()
    );
    rules.cite(Rule::Traits).because(fact)
}
