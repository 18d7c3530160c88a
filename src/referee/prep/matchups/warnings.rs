//! What a matchup lacks, and what will go wrong in it.

use super::Matchup;
use super::reach::Pair;
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::size;
use crate::rules::threat::opportunity;
use crate::rules::{Reason, Rule, Source, Weapon, Why};
use crate::units::{Damage, Length, Size};

impl Pair<'_> {
    /// Why a figure is missing. `weapon` is the one that the odds are for.
    pub fn gaps(self, matchup: &Matchup, weapon: Option<&Weapon>) -> Vec<Reason> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.name();
        let target = self.target.name();
        let mut gaps = Vec::new();
        let mut lacks =
            |rule, fact: String| gaps.push(rules.cite(rule).source(Source::Ruling).because(fact));
        for party in [self.attacker, self.target] {
            if party.is_swarm() && !rules.wheels().is_empty() {
                lacks(
                    Rule::Swarm,
                    format!(
                        "no wheels are counted for or against {}: it is a swarm",
                        party.name()
                    ),
                );
            }
        }
        if !self.attacker.melee().any(|weapon| weapon.ready) {
            lacks(
                Rule::Opportunity,
                format!("{attacker} has no reach: no melee attack is ready"),
            );
        }
        let Some(weapon) = weapon else {
            lacks(
                Rule::Odds,
                format!("{attacker} has no odds against {target}: no ready attack gets to it"),
            );
            return gaps;
        };
        let attack = self.attacker.attack(weapon);
        let with = &attack.name;
        let has_odds = matchup.odds.is_some();
        if !has_odds && attack.bonus_before_size.is_none() {
            lacks(
                Rule::Odds,
                format!(
                    "{attacker} has no odds with {with}: the attack has no bonus (bonus_before_size)"
                ),
            );
        }
        if !has_odds && self.target.creature.ac_before_size.is_none() {
            lacks(
                Rule::Odds,
                format!(
                    "there are no odds against {target}: it has no {} (ac_before_size)",
                    rules.words.armor
                ),
            );
        }
        if has_odds && attack.damage.is_none() {
            lacks(
                Rule::Odds,
                format!("{attacker} has no mean damage with {with}: the attack has no damage"),
            );
        }
        gaps
    }

    pub fn reach_warnings(self, matchup: &Matchup) -> Vec<Reason> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.name();
        let target = self.target.name();
        let behemoth = size::cite_behemoth(rules, self.attacker.body.size, self.target.body.size);
        let mut why = Why::new();
        if matchup.wheels.as_ref().is_some_and(Vec::is_empty) {
            let from = match matchup.reach_ft {
                Some(_) => " from an adjacent square, and must close in",
                None => ", even in its space",
            };
            let cite = rules
                .cite(Rule::SquaresReached)
                .ruling_if(behemoth.is_some());
            why.note(
                cite,
                format!("{attacker} can reach no wheel of {target}{from}"),
            );
        }
        let swings_first =
            self.longest_threat() > self.reversed().longest_threat().max(Some(Length::ZERO));
        if swings_first && opportunity::threat_holds_off(rules) {
            let fact = format!(
                "{attacker} has the longer reach, so it gets a free swing as {target} closes in"
            );
            why.note(rules.cite_setting(&rules.opportunity.provoking), fact);
        }
        if let Some(cite) = behemoth {
            // Both matchups of the pair say the same, so that it is listed once.
            let both = if self.attacker.id < self.target.id {
                format!("{attacker} and {target}")
            } else {
                format!("{target} and {attacker}")
            };
            why.note(
                cite,
                format!("{both} are a behemoth fight, for which no rules were ever written"),
            );
        }
        why.reasons()
    }

    pub fn damage_warning(self, rule: &DamageRule<'_>, damage: &Damage) -> Option<Reason> {
        let attacker = self.attacker.name();
        let target = self.target.name();
        let physical = format!("{attacker}'s physical damage ({damage})");
        let highest = rule.highest_physical(damage);
        if highest <= 0 {
            let resistance = rule.resistance().filter(|_| damage.is_a_weapons())?;
            return Some(
                resistance
                    .cite()
                    .because(format!("{target} takes nothing of {physical}")),
            );
        }
        if let Some(reduction) = &self.target.creature.dr
            && rule.reduced(highest) == 0
        {
            let cite = self.inquiry.rules.cite(Rule::DamageScale);
            return Some(cite.because(format!(
                "DR {reduction} leaves nothing of {physical} against {target}"
            )));
        }
        if rule.physical(highest) == 0 {
            let cite = rule.scale_cite().source(Source::Ruling);
            return Some(cite.because(format!(
                "scaling leaves nothing of {physical} against {target}"
            )));
        }
        let may_have_grown = self.attacker.creature.size > Size::Medium && damage.has_dice();
        let scale = rule
            .scale()
            .filter(|_| may_have_grown && rule.multiplies())?;
        let size = self.target.body.size.title();
        let fact = format!(
            "{attacker}'s {damage} is {scale} against {size} foes; if its dice already grew with size, size counts twice"
        );
        Some(rule.scale_cite().because(fact))
    }
}
