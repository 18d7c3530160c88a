//! The start of a turn, and changes of condition: the edits that they take, and what comes of them in words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Referee, Verdict};
use crate::encounter::Edit;
use crate::error::Error;
use crate::rules::{Combatant, Condition, Reason, Rule, turn};
use crate::units::words::{count, list};

/// Whose turn starts?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TurnQuestion {
    /// The creature.
    pub name: String,
}

impl TurnQuestion {
    /// That of the creature of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// What has befallen a creature?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetQuestion {
    /// The creature.
    pub name: String,
    /// The conditions that it gains.
    #[serde(default)]
    pub add: Vec<Condition>,
    /// Those that it loses. Removing `grappled` ends its holds.
    #[serde(default)]
    pub remove: Vec<Condition>,
    /// It has taken an attack of opportunity.
    #[serde(default)]
    pub spend: bool,
}

impl SetQuestion {
    /// Nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            add: Vec::new(),
            remove: Vec::new(),
            spend: false,
        }
    }
}

/// A creature's state after its turn starts, or after a change of condition.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TurnAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Its conditions, with those that follow from a hold or from others.
    pub conditions: Vec<Condition>,
    /// How many attacks of opportunity it has left. There is none if it may take any number.
    pub reactions_left: Option<u32>,
    /// The edits that bring this about.
    pub edits: Vec<Edit>,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// What the start of a creature's turn ends and restores.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn turn(&self, question: &TurnQuestion) -> Result<TurnAnswer, Error> {
        let rules = self.rules();
        let combatant = self.combatant(&question.name)?;
        let name = combatant.name();
        let mut verdict = Verdict::new(format!("{name}'s turn starts."));
        let mut reasons = Vec::new();
        for sharer in self
            .combatants()
            .iter()
            .filter(|it| it.group == combatant.group)
        {
            if sharer.id != combatant.id {
                reasons.push(
                    rules
                        .cite(Rule::Mounts)
                        .because(format!("{} shares its turn", sharer.name())),
                );
            }
            let ending = turn::expiring(rules, &sharer.creature);
            if !ending.is_empty() {
                verdict.note(format!(
                    "That ends {} for {}.",
                    list(&ending),
                    sharer.name()
                ));
                reasons.push(
                    rules
                        .cite(Rule::Turn)
                        .because(format!("until its turn: {}", list(&ending))),
                );
            }
        }
        let edits = vec![Edit::Turn {
            name: name.to_owned(),
        }];
        let after = self.after_edits(&edits)?;
        Ok(after.state_of(after.combatant(name)?, verdict, edits, reasons))
    }

    /// What a change of conditions, or an attack of opportunity that is taken, leaves a creature with.
    ///
    /// # Errors
    /// If the name is unknown, nothing is to change, or it has no attack of opportunity to spend.
    pub fn set(&self, question: &SetQuestion) -> Result<TurnAnswer, Error> {
        let name = self.combatant(&question.name)?.name();
        let edits = set_edits(name, question)?;
        let after = self.after_edits(&edits)?;
        let combatant = after.combatant(name)?;
        let mut words = Vec::new();
        for condition in combatant.status.conditions() {
            words.push(condition.in_words());
        }
        let mut verdict = Verdict::new(if words.is_empty() {
            format!("{name} has no condition.")
        } else {
            format!("{name} is {}.", list(&words))
        });
        for holder in self.combatants() {
            if let Some(held) = holder.holds
                && after.combatants()[holder.id as usize].holds.is_none()
            {
                let held = self.combatants()[held as usize].name();
                verdict.note(format!("{} no longer holds {held}.", holder.name()));
            }
        }
        Ok(after.state_of(combatant, verdict, edits, Vec::new()))
    }

    fn after_edits(&self, edits: &[Edit]) -> Result<Self, Error> {
        let mut encounter = self.encounter.clone();
        for edit in edits {
            encounter = encounter.edited(edit.clone())?;
        }
        Ok(self.after(encounter))
    }

    fn state_of(
        &self,
        combatant: &Combatant,
        mut verdict: Verdict,
        edits: Vec<Edit>,
        mut reasons: Vec<Reason>,
    ) -> TurnAnswer {
        let abilities = combatant.status.abilities;
        let reactions_left = turn::reactions_left(self.rules(), &combatant.creature, abilities);
        if let Some(left) = reactions_left {
            verdict.note(format!(
                "{} has {} of opportunity left.",
                combatant.name(),
                count(left, "attack")
            ));
        }
        reasons.push(turn::explain_reactions(
            self.rules(),
            &combatant.creature,
            abilities,
        ));
        TurnAnswer {
            verdict,
            conditions: combatant.status.conditions().collect(),
            reactions_left,
            edits,
            reasons,
        }
    }
}

fn set_edits(name: &str, question: &SetQuestion) -> Result<Vec<Edit>, Error> {
    if let Some(both) = question.add.iter().find(|it| question.remove.contains(it)) {
        return Err(Error::new(format!("`{both}` is both added and removed")));
    }
    let mut edits = Vec::new();
    if question.spend {
        edits.push(Edit::Spend {
            name: name.to_owned(),
        });
    }
    if !question.add.is_empty() || !question.remove.is_empty() {
        edits.push(Edit::Conditions {
            name: name.to_owned(),
            add: question.add.clone(),
            remove: question.remove.clone(),
        });
    }
    if edits.is_empty() {
        return Err(Error::new(
            "say what to change: add or remove a condition, or spend an attack of opportunity",
        ));
    }
    Ok(edits)
}
