//! Who may take an attack of opportunity, and which steps give one.

use crate::rules::creature::conditions::Cause;
use crate::rules::settings::settings;
use crate::rules::{Cite, Combatant, Cover, Gait, Rule, RuleSet};

settings! {
    struct OpportunitySettings {
        /// attacks of opportunity are in play
        opportunity_attacks: bool = Kind::Switch, Opportunity;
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

pub(crate) fn is_stopped_by(cover: Cover) -> bool {
    cover != Cover::None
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
                return (
                    rules.cite(Rule::Conditions),
                    format!("its target is {cause}"),
                );
            }
            Self::Condition(cause) => {
                return (rules.cite(Rule::Conditions), format!("it is {cause}"));
            }
            Self::Cover => (rules.cite(Rule::Cover), "its target has cover"),
        };
        (cite, words.to_owned())
    }
}
