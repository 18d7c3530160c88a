//! Each creature against each foe, before the fight: on level ground, with no cover, flanking or conditions.

mod access;
mod pair;
mod reach;
mod warnings;

use std::collections::HashSet;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::Edit;
use crate::error::{Error, FaultKind};
use crate::referee::{Referee, Verdict};
use crate::rules::{Combatant, Odds, Reason, Roll, Rule, Rules, Wheel};
use crate::units::Length;
use crate::units::words::count;

const MOST_PAIRS: usize = 50_000;

/// How does each creature measure up to each foe?
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchupsQuestion {
    /// Only the pairs that this creature is in.
    pub only: Option<String>,
    /// A second rule set to run the same pairs under.
    pub compare: Option<Rules>,
}

/// Each creature against each foe.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchupsAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The rule set.
    pub rules: Rules,
    /// In the encounter's order, by attacker and then target.
    pub pairs: Vec<Matchup>,
    /// The pairs' warnings, each once.
    pub warnings: Vec<Reason>,
    /// The pairs' gaps, each once.
    pub gaps: Vec<Reason>,
    /// The same pairs in the same order under the second rule set, if one was asked for.
    pub compare: Option<Box<MatchupsAnswer>>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One creature against one foe.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Matchup {
    /// The attacker.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// The farthest that the attacker's ready melee attacks reach this target, if they do at all.
    pub reach_ft: Option<Length>,
    /// The attack that reaches that far, then any other that adds to `wheels`.
    pub reach_with: Vec<String>,
    /// The same reach for the target against the attacker.
    pub target_reach_ft: Option<Length>,
    /// Whether the attacker has the longer reach.
    pub outreaches: bool,
    /// `wheel`: the wheels that it reaches from an adjacent square.
    pub wheels: Option<Vec<Wheel>>,
    /// The ready attack that the odds are for: the one that can deal most, in melee if any reaches.
    pub with: Option<String>,
    /// Which way size gives advantage.
    pub roll: Roll,
    /// The odds, if the attack's bonus and the target's AC are known.
    pub odds: Option<Odds>,
    /// Why it has no wheels under `wheel`, no odds or no mean damage.
    pub gaps: Vec<Reason>,
    /// What will go wrong.
    pub warnings: Vec<Reason>,
}

#[derive(Display)]
#[display(
    "each pair stands on level ground, with its effects, and with no cover, flanking or conditions"
)]
struct Level;

impl Referee {
    /// Each creature against each foe, with warnings of what will go wrong.
    ///
    /// ```
    /// # use armspan::*;
    /// let setup = Setup::new(Rules::Wheel)
    ///     .creature(Creature::new("Halfling", Size::Small, [0, 0]))
    ///     .creature(Creature::new("Giant", Size::Huge, [9, 9]));
    /// let answer = Referee::new(setup.validate()?).matchups(&MatchupsQuestion::default())?;
    /// assert_eq!(answer.pairs[0].wheels, Some(vec![]));
    /// assert!(answer.warnings[0].to_string().starts_with("Halfling can reach no wheel of Giant"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, or there are more than 50,000 pairs.
    pub fn matchups(&self, question: &MatchupsQuestion) -> Result<MatchupsAnswer, Error> {
        let only = match &question.only {
            Some(name) => Some(self.combatant(name)?),
            None => None,
        };
        let inquiry = self.inquiry();
        let mut pairing = pair::Pairing::new(&inquiry);
        let mut access = access::Access::new(&inquiry);
        let mut pairs = Vec::new();
        for foes in self
            .pairs_of_foes(only)?
            .chunk_by(|a, b| a[0].id == b[0].id)
        {
            let shut_out = access.warning(foes[0][0]);
            for &[attacker, target] in foes {
                let mut matchup = pairing.matchup(attacker, target)?;
                matchup.warnings.extend(shut_out.clone());
                pairs.push(matchup);
            }
        }
        let warnings = each_once(pairs.iter().flat_map(|it| &it.warnings));
        let rules = self.encounter.rules();
        let matchups = count(pairs.len(), "matchup");
        let warned = count(warnings.len(), "warning");
        let mut headline = format!("{matchups}, with {warned} under `{rules}`");
        let compare = self.compared(question)?;
        if let Some(other) = &compare {
            let warned = other.warnings.len();
            headline = format!("{headline}, and {warned} under `{}`", other.rules);
        }
        let mut reasons = vec![self.rules().cite(Rule::Odds).because(Level).into_ruling()];
        reasons.extend(access.gave_up());
        reasons.extend(self.rules().house_reasons(|_| true));
        Ok(MatchupsAnswer {
            verdict: Verdict::new(format!("{headline}.")),
            rules,
            gaps: each_once(pairs.iter().flat_map(|it| &it.gaps)),
            pairs,
            warnings,
            compare,
            reasons,
        })
    }

    fn compared(&self, question: &MatchupsQuestion) -> Result<Option<Box<MatchupsAnswer>>, Error> {
        let Some(rules) = question.compare else {
            return Ok(None);
        };
        let other = self.after(self.encounter.edited(Edit::Rules { rules })?);
        let alone = MatchupsQuestion {
            compare: None,
            ..question.clone()
        };
        Ok(Some(Box::new(other.matchups(&alone)?)))
    }

    fn pairs_of_foes<'a>(
        &'a self,
        only: Option<&'a Combatant>,
    ) -> Result<Vec<[&'a Combatant; 2]>, Error> {
        let targets = |attacker: &Combatant| {
            only.filter(|only| only.id != attacker.id)
                .map_or(self.combatants(), std::slice::from_ref)
        };
        let all = self.combatants().iter().flat_map(|attacker| {
            targets(attacker)
                .iter()
                .map(move |target| [attacker, target])
        });
        let pairs: Vec<_> = all
            .filter(|[attacker, target]| attacker.is_foe_of(target))
            .take(MOST_PAIRS + 1)
            .collect();
        if pairs.len() > MOST_PAIRS {
            return Err(Error::of_kind(
                FaultKind::Limit,
                format!(
                    "the matchups are past the limit of {MOST_PAIRS} pairs; ask about only one creature"
                ),
            ));
        }
        Ok(pairs)
    }
}

fn each_once<'a>(reasons: impl Iterator<Item = &'a Reason>) -> Vec<Reason> {
    let mut told = HashSet::new();
    let fresh = reasons.filter(|reason| told.insert(reason.to_string()));
    fresh.cloned().collect()
}
