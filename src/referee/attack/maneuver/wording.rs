//! What comes of a maneuver, in sentences.

use super::{Contest, ManeuverAnswer, ManeuverRoll};
use crate::grid::Square;
use crate::referee::attack::verdict;
use crate::rules::roll::size;
use crate::rules::{Reason, RuleSet};
use crate::units::words::list;

impl Contest<'_> {
    pub(super) fn impossible_in_words(&self, reason: &Reason) -> String {
        let name = self.attacker.name();
        let target = self.defender.name();
        format!("{name} cannot try it on {target}, since {reason}.")
    }

    /// The headline is first. `total` is the attacker's bonus, if it is known.
    pub(super) fn in_words(&self, answer: &ManeuverAnswer, total: Option<i32>) -> Vec<String> {
        let rules = self.inquiry.rules;
        let name = self.attacker.name();
        let target = self.defender.name();
        let mut sentences = Vec::new();
        let mut from = "";
        if !answer.in_reach {
            sentences.push(format!("{target} is not in reach from here."));
            from = "From within reach, ";
        }
        if let Some(odds) = &answer.odds {
            let outcome = match odds.needs {
                Some(1) => format!(
                    "needs no roll against {target} ({})",
                    odds.success.percent()
                ),
                needs => {
                    let chance = verdict::chance(needs, &odds.success);
                    format!("succeeds against {target} {chance}")
                }
            };
            sentences.push(format!("{from}{name} {outcome}."));
        }
        let has_levels = answer.attacker.advantage != 0 || answer.defender.advantage != 0;
        if answer.odds.is_none() || has_levels {
            let total = total.map_or(String::new(), |bonus| format!(" ({bonus:+} in all)"));
            let rolls = roll_in_words(rules, answer.attacker);
            let resists = roll_in_words(rules, answer.defender);
            sentences.push(format!(
                "{name} rolls {rolls}{total}, and {target} resists {resists}."
            ));
        }
        if !answer.provokes.is_empty() {
            sentences.push(format!("Provokes {}.", list(&answer.provokes)));
        }
        sentences
    }
}

fn roll_in_words(rules: &RuleSet, roll: ManeuverRoll) -> String {
    match roll.advantage {
        0 if size::gives_modifiers(rules) => format!("at {:+} for size", roll.size_modifier),
        0 => "normally".to_owned(),
        levels => format!("with {}", verdict::levels(levels)),
    }
}

pub(super) fn pull_in_words(pull: Option<Square>) -> String {
    match pull {
        Some(at) => format!(
            "a grapple at reach pulls the target to an open space beside the attacker, such as {at}"
        ),
        None => {
            "there is no room beside the attacker to pull the target into, so the grapple fails"
                .to_owned()
        }
    }
}
