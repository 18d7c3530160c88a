//! What poor sight does to a roll: the miss chance, a target caught unawares, and the chance of a sneak attack.

use super::size::Purpose;
use super::tally::Tally;
use super::{Situation, defense};
use crate::rules::creature::conditions::ConditionSettings;
use crate::rules::ground::water;
use crate::rules::settings::settings;
use crate::rules::sight::light::Illumination;
use crate::rules::sight::{self, Concealment, Sightline, Veil, View};
use crate::rules::{Cite, Combatant, Condition, Cover, Rule, RuleSet, Source, Why};
use crate::units::{Length, Ratio};

settings! {
    struct SneakSettings {
        /// feet within which a shot can be a sneak attack
        sneak_attack_range: Length = Kind::REACH, SneakAttack;
    }
}

const ATTACKER: &str = "the attacker";
const TARGET: &str = "the target";

/// How the two sides of a roll see each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glances {
    /// From the attacker.
    pub forth: Sightline,
    pub back: Sightline,
    /// The light where the target is, for its own eyes.
    pub at_target: Illumination,
}

impl Glances {
    pub const CLEAR: Self = Self {
        forth: Sightline::CLEAR,
        back: Sightline::CLEAR,
        at_target: Illumination::NORMAL,
    };
}

impl<'a> Situation<'a> {
    /// Aid and a bare square need no aim.
    fn aimed_at(&self) -> Option<&'a Combatant> {
        self.target.filter(|_| self.purpose != Purpose::Aid)
    }

    /// The attacker's view of the target.
    pub fn view(&self, rules: &RuleSet) -> View {
        match self.aimed_at() {
            Some(target) => sight::view(rules, self.attacker, Some(target), &self.sight.forth),
            None => View::default(),
        }
    }

    fn view_back(&self, rules: &RuleSet) -> View {
        match self.aimed_at() {
            Some(target) => sight::view(rules, target, Some(self.attacker), &self.sight.back),
            None => View::default(),
        }
    }

    /// Whether Blind-Fight keeps the target's guard up against this attack.
    fn is_fought_blind(&self) -> bool {
        let fights_blind = |target: &Combatant| target.status.abilities.fights_blind;
        !self.weapon.ranged && self.target.is_some_and(fights_blind)
    }

    /// The row of the blinded, if the target is as good as that without the condition.
    fn blindness<'r>(&self, rules: &'r RuleSet) -> Option<&'r ConditionSettings> {
        let target = self.aimed_at()?;
        let is_blind = match target.status.sightless {
            // Blindsight takes the condition's own cells away.
            Some(_) => target.status.abilities.has_blindsight,
            None => sight::is_too_dark(target, self.sight.at_target),
        };
        (is_blind && self.view_back(rules).total().is_some())
            .then(|| rules.condition(Condition::Blinded))
    }
}

/// Why the target does not see the blow coming, and so has no Dexterity bonus.
pub(super) fn unawares(rules: &RuleSet, it: &Situation<'_>) -> Option<(Cite, String)> {
    if water::cover(it.sight.back.strata) == Cover::Total {
        let cite = rules.cite(Rule::Water).source(Source::Ruling);
        return Some((cite, format!("{ATTACKER} is hidden under water")));
    }
    let veil = it
        .view_back(rules)
        .total()
        .filter(|_| !it.is_fought_blind())?;
    Some((veil.cite(rules), veil.in_words(rules, TARGET, ATTACKER)))
}

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let Some(target) = it.target else { return };
    if let Some(row) = it.blindness(rules) {
        let bonus = if it.weapon.ranged {
            &row.shots_against
        } else {
            &row.melee_against
        };
        // Such a bonus is for an unseen attacker, so an invisible one does not have it twice.
        if bonus.present {
            return tally.add_if(true, bonus, "the target cannot see where it is");
        }
    }
    let back = sight::view(rules, target, Some(it.attacker), &it.sight.back);
    let is_seen = it.attacker.status.unseen.is_some() && back.total().is_none();
    if it.is_fought_blind() && back.total().is_some() {
        let fact = "Blind-Fight: an unseen attacker gains nothing in melee";
        return tally.why.note(rules.cite(Rule::Traits), fact);
    }
    for (condition, cell) in it.attacker.status.cells(rules, |row| &row.attack_sighted) {
        let applies = target.status.sightless.is_none() && !is_seen;
        tally.add_if(applies, cell, format_args!("{ATTACKER} is {condition}"));
    }
}

pub(super) fn to_defense(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let Some(row) = it.blindness(tally.rules) else {
        return;
    };
    let penalty = if it.weapon.ranged {
        &row.ac_ranged
    } else {
        &row.ac_melee
    };
    tally.add_if(true, penalty, "the target cannot see where it is");
}

/// The chance that a hit gets past concealment, if it is less than certain.
pub(super) fn past_concealment(
    rules: &RuleSet,
    it: &Situation<'_>,
    why: &mut Why,
) -> Option<Ratio> {
    if let Some(target) = it.aimed_at() {
        sight::explain(rules, it.attacker, target, &it.sight.forth, why);
    }

    for side in impaired(rules, it) {
        let fact = format!("{side}, since {}; the table rolls for that", side.cause);
        why.note(rules.cite_setting(&rules.veils.impairment), fact);
    }
    let view = it.view(rules);
    let veil = view.veil?;
    let abilities = it.attacker.status.abilities;
    let is_aimed_past =
        it.weapon.ranged && abilities.ignores_cover && !matches!(veil, Veil::Blind(_));
    if is_aimed_past && view.concealment == Concealment::Partial {
        why.note(
            rules.cite(Rule::Traits),
            "Improved Precise Shot ignores concealment",
        );
        return None;
    }
    let chance = veil.miss_chance(rules);
    let cause = veil.in_words(rules, ATTACKER, TARGET);
    let cite = rules
        .cite_setting(chance)
        .house_if(veil.cite(rules).source == Source::House);
    if **chance == 0 {
        if veil.impairment(rules).is_none() {
            why.note(
                cite,
                format!("{cause}; these rules add no miss chance for it"),
            );
        }
        return None;
    }
    why.note(cite, format!("{cause}: {}% of hits miss", **chance));
    let mut misses = **chance as u32 * 100;
    if abilities.fights_blind && !it.weapon.ranged {
        misses = chance.pow(2) as u32;
        why.note(
            rules.cite(Rule::Traits),
            "Blind-Fight: the miss chance is rolled again",
        );
    }
    Some(Ratio::new(10_000 - misses, 10_000_u32))
}

/// One side of a roll that its surroundings hinder, in a game that puts no number on that.
#[derive(derive_more::Display)]
#[display("{who} is {how} impaired")]
pub(crate) struct Impaired {
    who: &'static str,
    how: &'static str,
    cause: String,
}

pub(crate) fn impaired(rules: &RuleSet, it: &Situation<'_>) -> Vec<Impaired> {
    let mut sides = Vec::new();
    if !*rules.veils.impairment {
        return sides;
    }
    for (view, viewer, other) in [
        (it.view(rules), ATTACKER, TARGET),
        (it.view_back(rules), TARGET, ATTACKER),
    ] {
        if let Some(veil) = view.veil
            && let Some(how) = veil.impairment(rules)
        {
            sides.push(Impaired {
                who: viewer,
                how,
                cause: veil.in_words(rules, viewer, other),
            });
        }
    }
    sides
}

/// Whether the position allows a sneak attack, whatever the attacker's class.
pub(crate) fn allows_sneak_attack(rules: &RuleSet, it: &Situation<'_>) -> bool {
    let Some(target) = it.target.filter(|_| it.purpose == Purpose::Creature) else {
        return false;
    };
    let is_open = it.flanking || defense::caught_off_guard(rules, it, target).is_some();
    let is_near = !it.weapon.ranged || it.distance <= *rules.sneak.sneak_attack_range;
    is_open && is_near && it.view(rules).concealment == Concealment::None
}
