//! Who may take an attack of opportunity.

use crate::rules::creature::conditions::Cause;
use crate::rules::settings::settings;
use crate::rules::sight::Veil;
use crate::rules::{Attack, Cite, Combatant, Reason, Roll, Rule, RuleSet};
use crate::units::keyword::{Keyword, keywords};
use crate::units::words::count;

keywords! {
    /// What lays a creature open to a foe that threatens it.
    #[derive(Default)]
    pub(crate) enum Provoking: "a rule of provoking" {
        /// Certain actions, such as moving, shooting and casting.
        #[default]
        Careless = "careless",
        /// Any action at all, so long as it does not threaten that foe back.
        Unanswered = "unanswered",
    }
}

settings! {
    struct OpportunitySettings {
        /// attacks of opportunity are in play
        opportunity_attacks: bool = Kind::Switch, Opportunity;
        /// whether careless actions provoke, or any action from a foe that is not threatened back
        provoking: Provoking = Kind::Choice(Provoking::WORDS), Opportunity;
        /// a throw provokes, as a shot does
        throws_provoke: bool = Kind::Switch, Opportunity;
    }
}

/// Why a foe that threatens a creature gets no attack on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    NotInPlay,
    Condition(Cause),
    /// The creature that would be struck has total concealment.
    Unseen(Veil),
    Cover,
    /// The creature threatens it back.
    HeldOff,
}

/// Why `foe` takes no attack of opportunity on anyone.
#[inline]
pub(crate) fn excuse(rules: &RuleSet, foe: &Combatant) -> Option<Excuse> {
    if *rules.opportunity.opportunity_attacks {
        foe.status.no_opportunity.map(Excuse::Condition)
    } else {
        Some(Excuse::NotInPlay)
    }
}

/// Whether threatening a foe keeps a creature safe from it. Any action then provokes from the others.
#[inline]
pub(crate) fn threat_holds_off(rules: &RuleSet) -> bool {
    *rules.opportunity.provoking == Provoking::Unanswered
}

/// Whether it provokes from a foe that threatens the attacker, who may be its target.
pub(crate) fn attack_provokes(rules: &RuleSet, attack: &Attack, from_target: bool) -> bool {
    let is_careless = if attack.is_ranged() {
        !attack.thrown || *rules.opportunity.throws_provoke
    } else {
        attack.unarmed && from_target
    };
    attack
        .provokes
        .unwrap_or(is_careless || threat_holds_off(rules))
}

/// What a foe's conditions do to the attack of opportunity that it gets.
pub(crate) fn explain_handicap(rules: &RuleSet, foe: &Combatant) -> Vec<Reason> {
    let mut reasons = Vec::new();
    for (condition, cell) in foe.status.cells(rules, |row| &row.opportunity_advantage) {
        let levels = count(cell.abs(), "level");
        let fact = format!(
            "{} is {condition}, so it swings with {levels} of {}",
            foe.name(),
            Roll::of(**cell)
        );
        reasons.extend((**cell != 0).then(|| rules.cite_setting(cell).because(fact)));
    }
    reasons
}

impl Excuse {
    pub fn explain(self, rules: &RuleSet) -> (Cite, String) {
        let (cite, words) = match self {
            Self::NotInPlay => (
                rules.cite_setting(&rules.opportunity.opportunity_attacks),
                "they are not in play",
            ),
            Self::Unseen(veil) => {
                return (veil.cite(rules), veil.in_words(rules, "it", "its target"));
            }
            Self::Condition(cause) => {
                return (cause.cite(rules), format!("it is {cause}"));
            }
            Self::Cover => (rules.cite(Rule::Cover), "its target has cover"),
            Self::HeldOff => (
                rules.cite_setting(&rules.opportunity.provoking),
                "it is threatened back",
            ),
        };
        (cite, words.to_owned())
    }
}
