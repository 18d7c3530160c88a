//! Who threatens a creature, and where it can step to be free of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::grid::{Area, Budgeted, BudgetedSearch, Square};
use crate::referee::scene::Inquiry;
use crate::referee::search::Mover;
use crate::referee::{Referee, Verdict};
use crate::rules::movement::gait;
use crate::rules::{Combatant, Gait, Reason, Rule, Why};
use crate::units::words::list;

/// Who threatens a creature, and can it cast in safety?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThreatenedQuestion {
    /// The creature.
    pub name: String,
}

impl ThreatenedQuestion {
    /// For the creature of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// The foes round a creature. Names are in the encounter's order.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThreatenedAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Who threatens it.
    pub by: Vec<String>,
    /// Who flanks it.
    pub flanked_by: Vec<String>,
    /// Who gets an attack of opportunity if it casts, shoots, drinks or stands up.
    pub opportunity: Vec<String>,
    /// The 5-ft steps that provoke no one and after which no one does, row by row.
    pub safe_steps: Vec<Square>,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// Who threatens and flanks a creature, who gets a swing if it casts, and where a 5-ft step frees it.
    ///
    /// ```
    /// # use armspan::*;
    /// //  * . .
    /// //  * A O     A step to the left takes A out of the orc's reach.
    /// let setup = Setup::new(Rules::Pf1)
    ///     .creature(Creature::new("A", Size::Medium, [1, 1]))
    ///     .creature(Creature::new("Orc", Size::Medium, [2, 1]));
    /// let answer = Referee::new(setup.validate()?).threatened(&ThreatenedQuestion::new("A"))?;
    /// assert_eq!(answer.opportunity, ["Orc"]);
    /// assert_eq!(answer.safe_steps, [0, 1, 2].map(|y| Square::new(0, y)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, or the question is past the limit of work.
    pub fn threatened(&self, question: &ThreatenedQuestion) -> Result<ThreatenedAnswer, Error> {
        let inquiry = &self.inquiry();
        let rules = self.rules();
        let mut why = Why::new();
        let creature = inquiry.named(&question.name)?;
        let foes = inquiry.threateners(creature.placed())?;
        let opportunity = inquiry.opportunists(
            &foes,
            creature.placed(),
            "if it casts, shoots, drinks or stands up",
            &mut why,
        )?;
        let flankers = foes
            .iter()
            .copied()
            .all_where(|foe| inquiry.flanks(foe, creature, &mut why))?;
        let [by, flanked_by]: [Vec<String>; 2] =
            [foes, flankers].map(|all| all.iter().map(|it| it.name().to_owned()).collect());
        let stepper = Mover::new(inquiry, creature, Gait::Step);
        let held = gait::forbids(rules, stepper.combatant, Gait::Step);
        let safe_steps = if held.is_none() {
            inquiry.safe_steps(creature, &stepper)?
        } else {
            Vec::new()
        };
        let name = creature.name();
        let step = &rules.words.step;
        let mut verdict = Verdict::new(format!("No one threatens {name}."));
        if by.is_empty() {
            why.note(
                rules.cite_threat(),
                "no foe has a ready melee attack that gets to it",
            );
        } else {
            let is_safe = rules
                .cite(Rule::Opportunity)
                .because(format!("a {step} provokes nothing"));
            why.extend([held.unwrap_or(is_safe)]);
            let flanked = if flanked_by.is_empty() {
                ""
            } else {
                ", and is flanked"
            };
            verdict = Verdict::new(format!("{name} is threatened by {}{flanked}.", list(&by)));
            let foes = list(&opportunity);
            verdict.note(match (&opportunity[..], &safe_steps[..]) {
                ([], _) => "No one gets a swing if it casts.".to_owned(),
                (_, []) => format!("Casting provokes {foes}, and no {step} frees it."),
                _ => format!(
                    "Casting provokes {foes}; a {step} to {} frees it.",
                    either(&safe_steps)
                ),
            });
        }
        Ok(ThreatenedAnswer {
            verdict,
            by,
            flanked_by,
            opportunity,
            safe_steps,
            reasons: inquiry.reasons(why),
        })
    }
}

fn either(squares: &[Square]) -> String {
    squares
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" or ")
}

impl Inquiry<'_> {
    fn flanks(&self, foe: &Combatant, creature: &Combatant, why: &mut Why) -> Budgeted<bool> {
        let Some(weapon) = foe.threatening().find(|it| !it.ranged) else {
            return Ok(false);
        };
        let Some(flank) = self.flank(foe.placed(), weapon, creature.placed())? else {
            return Ok(false);
        };
        why.note(
            self.rules.cite(Rule::Flanking),
            format!("{} flanks it with {}", foe.name(), flank.ally),
        );
        Ok(true)
    }

    fn safe_steps(&self, creature: &Combatant, stepper: &Mover<'_>) -> Budgeted<Vec<Square>> {
        let mut squares = Vec::new();
        for to in Area::of(creature.position.at).widened(1).squares() {
            for step in stepper.five_foot_steps(to, None)? {
                let there = creature.at(step.end());
                let foes = self.threateners(there)?;
                let is_safe = step.provokes.is_empty()
                    && self
                        .opportunists(&foes, there, "", &mut Why::silent())?
                        .is_empty();
                if is_safe && stepper.may_stop(step.end()) && stepper.followers(&step)?.is_empty() {
                    squares.push(to);
                    break;
                }
            }
        }
        Ok(squares)
    }
}
