//! Who may take an attack of opportunity, and which steps give one.

use crate::rules::creature::conditions::Cause;
use crate::rules::settings::settings;
use crate::rules::{Attack, Cite, Combatant, Gait, Reason, Roll, Rule, RuleSet};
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
    Gait(Gait),
    Condition(Cause),
    /// The creature that would be struck is.
    Unseen(Cause),
    Cover,
    /// The creature threatens it back.
    HeldOff,
}

/// Why `foe` takes no attack of opportunity on `creature`, wherever the two stand.
#[inline]
pub(crate) fn excuse(rules: &RuleSet, foe: &Combatant, creature: &Combatant) -> Option<Excuse> {
    if *rules.opportunity.opportunity_attacks {
        foe.status
            .no_opportunity
            .map(Excuse::Condition)
            .or(creature.status.unseen.map(Excuse::Unseen))
    } else {
        Some(Excuse::NotInPlay)
    }
}

/// Whether threatening a foe keeps a creature safe from it. Any action then provokes from the others.
#[inline]
pub(crate) fn threat_holds_off(rules: &RuleSet) -> bool {
    *rules.opportunity.provoking == Provoking::Unanswered
}

pub(crate) fn attack_provokes(rules: &RuleSet, attack: &Attack) -> bool {
    let is_careless = attack.is_ranged() && (!attack.thrown || *rules.opportunity.throws_provoke);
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

/// Whether leaving a threatened square provokes, on the first step of a move or on a later one.
#[inline]
pub(crate) fn leaving_provokes(gait: Gait, first: bool) -> bool {
    matches!(gait, Gait::Walk | Gait::Tumble | Gait::Jump) || (gait == Gait::Withdraw && !first)
}

/// The same, from one foe: a withdrawal's first step is no shield from one that cannot be seen.
#[inline]
pub(crate) fn leaving_provokes_from(foe: &Combatant, gait: Gait, first: bool) -> bool {
    leaving_provokes(gait, first && foe.status.unseen.is_none())
}

/// Whether stopping in a foe's space, or entering it as a slight creature, provokes from it. A 5-ft step is no shield.
#[inline]
pub(crate) fn entering_provokes(gait: Gait, first: bool) -> bool {
    gait == Gait::Step || leaving_provokes(gait, first)
}

/// The rule by which entering a foe's space provoked.
pub(crate) fn cite_entering(rules: &RuleSet, mover: &Combatant, gait: Gait) -> Cite {
    rules
        .cite(if mover.is_slight() {
            Rule::Occupied
        } else {
            Rule::ClosingIn
        })
        .ruling_if(gait == Gait::Step)
}

impl Excuse {
    /// For a foe that threatens a square which a move left. `has_opening` says that the mover had no cover from it.
    pub fn for_a_move(
        rules: &RuleSet,
        [foe, mover]: [&Combatant; 2],
        gait: Gait,
        has_opening: bool,
    ) -> Self {
        match excuse(rules, foe, mover) {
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
            Self::NotInPlay => (
                rules.cite_setting(&rules.opportunity.opportunity_attacks),
                "they are not in play",
            ),
            Self::Gait(Gait::Step) => (opportunity, "a 5-ft step provokes nothing"),
            Self::Gait(Gait::Forced) => (
                rules.cite(Rule::ForcedMove),
                "forced movement provokes nothing",
            ),
            Self::Gait(_) => (opportunity, "a withdrawal's first step is safe"),
            Self::Unseen(cause) => {
                return (cause.cite(rules), format!("its target is {cause}"));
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
