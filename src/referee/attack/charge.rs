//! The ruling on a charge.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::charge_run::{Charge, Run};
use super::verdict::hits;
use crate::error::Error;
use crate::grid::{Budgeted, Offset, Square};
use crate::referee::movement::{Mover, Walk};
use crate::referee::scene::Inquiry;
use crate::referee::{Provocation, Referee, Verdict};
use crate::rules::movement::charge;
use crate::rules::roll::size::Purpose;
use crate::rules::{Combatant, Gait, Odds, Position, Reason, Rule, Weapon, Why};
use crate::units::Length;
use crate::units::words::list;

/// Can one creature charge another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChargeQuestion {
    /// The creature that charges.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// The attack to use, ready or not. By default, the first ready melee one with which a charge is open.
    #[serde(default)]
    pub with: Option<String>,
}

impl ChargeQuestion {
    /// With the first ready melee attack that allows it.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self {
            attacker: attacker.into(),
            target: target.into(),
            with: None,
        }
    }
}

/// The ruling on a charge.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChargeAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether the charge is open.
    pub legal: bool,
    /// The attack that the answer is about.
    pub with: String,
    /// The closest space from which it can be made, where the charge ends or would end.
    pub at: Option<Square>,
    /// What the way there costs.
    pub cost_ft: Option<Length>,
    /// Each position, from the start, if the charge is open.
    pub path: Vec<Square>,
    /// The height of its feet above floor 0 at each.
    pub path_ft: Vec<Length>,
    /// The squares that must be clear, row by row.
    pub lane: Vec<Square>,
    /// The squares at which something is in the way.
    pub blocked_by: Vec<Square>,
    /// Who gets an attack of opportunity, in order, if the charge is open.
    pub provokes: Vec<Provocation>,
    /// The odds of the attack, if the charge is open and the figures are known.
    pub odds: Option<Odds>,
    /// The attack's levels of advantage, or of disadvantage if negative.
    pub advantage: i32,
    /// The same for the target's defense.
    pub defense_advantage: i32,
    /// Those of the reasons that say what the answer lacked.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// Whether one creature can charge another: where it ends, whom it provokes, and its odds.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A > > > * O     The lane is clear, and the charge ends beside the orc.
    /// let setup = Setup::new(Rules::Pf1)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]))
    ///     .creature(Creature::new("Orc", Size::Medium, [5, 0]));
    /// let answer = Referee::new(setup.validate()?).charge(&ChargeQuestion::new("A", "Orc"))?;
    /// assert_eq!((answer.legal, answer.at), (true, Some(Square::new(4, 0))));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn charge(&self, question: &ChargeQuestion) -> Result<ChargeAnswer, Error> {
        let inquiry = self.inquiry();
        let [attacker, target] = inquiry.pair(&question.attacker, &question.target)?;
        Ok(inquiry.charge(
            attacker,
            target,
            &attacker.chosen(question.with.as_deref())?,
        )?)
    }
}

impl Inquiry<'_> {
    /// With the first of `weapons` that allows a charge, or else the first that is for melee.
    pub(in crate::referee) fn charge(
        &self,
        attacker: &Combatant,
        target: &Combatant,
        weapons: &[Weapon],
    ) -> Budgeted<ChargeAnswer> {
        let mut first = None;
        for &weapon in weapons.iter().filter(|weapon| !weapon.ranged) {
            let mover = Mover::new(self, attacker, Gait::Walk);
            let weapon = Weapon {
                ready: true,
                ..weapon
            };
            let answer = Charge {
                inquiry: self,
                attacker,
                mover,
                target,
                weapon,
            }
            .rule()?;
            if answer.legal {
                return Ok(answer);
            }
            first.get_or_insert(answer);
        }
        Ok(first.unwrap_or_else(|| {
            let reason = self
                .rules
                .cite(Rule::Charge)
                .because("a charge ends in a melee attack, and none is ready");
            let with = attacker
                .attack(weapons.first().unwrap_or(&attacker.weapons[0]))
                .name
                .clone();
            ChargeAnswer {
                verdict: Verdict::new(refusal(attacker, target, &reason)),
                with,
                reasons: vec![reason],
                ..ChargeAnswer::default()
            }
        }))
    }
}

fn refusal(attacker: &Combatant, target: &Combatant, reason: &Reason) -> String {
    format!(
        "{} cannot charge {}: {reason}.",
        attacker.name(),
        target.name()
    )
}

impl Charge<'_> {
    fn rule(&self) -> Budgeted<ChargeAnswer> {
        let Self {
            inquiry,
            attacker,
            target,
            weapon,
            ..
        } = *self;
        let rules = inquiry.rules;
        let carrier = self.mover.combatant;
        let mut why = Why::new();
        let mut answer = ChargeAnswer {
            with: attacker.attack(&weapon).name.clone(),
            ..ChargeAnswer::default()
        };
        let cite = rules.cite(Rule::Charge);
        let run = self.closest_run()?;
        let mut objections = Vec::from_iter(charge::forbids(rules, attacker, carrier, target));
        if !inquiry.is_exposed(&attacker.silhouette(), &target.silhouette(), None)? {
            objections.push(cite.because("the target is out of sight"));
        }
        if let Some(Run {
            end,
            cost,
            lane,
            walk,
        }) = run
        {
            let paced = &carrier.aloft_if(carrier.can_fly() && end.aloft);
            inquiry.ask(|rules| charge::wrong_length(rules, paced, cost).is_some());
            objections.extend(charge::wrong_length(rules, paced, cost));
            if cost > Length::ZERO && self.gap_from(end) > self.gap_from(carrier.position) {
                objections.push(cite.because("the closest space lies away from the target"));
            }
            answer.at = Some(end.at);
            answer.cost_ft = Some(cost);
            answer.lane = lane;
            match walk {
                Ok(walk) if objections.is_empty() => return self.allow(answer, &walk),
                Ok(_) => {}
                Err(obstacles) => {
                    let (reasons, squares): (Vec<_>, Vec<_>) = obstacles.into_iter().unzip();
                    answer.blocked_by = squares.concat();
                    objections.extend(reasons);
                }
            }
        } else {
            objections.push(cite.because("there is no space from which it could attack"));
        }
        answer.verdict = Verdict::new(refusal(attacker, target, &objections[0]));
        why.extend(objections);
        rules.reach(&attacker.body, &weapon, &mut why);
        Ok(ChargeAnswer {
            reasons: inquiry.reasons(why),
            ..answer
        })
    }

    fn allow(&self, mut answer: ChargeAnswer, walk: &Walk) -> Budgeted<ChargeAnswer> {
        let Self {
            inquiry,
            attacker,
            target,
            weapon,
            ref mover,
        } = *self;
        let rules = inquiry.rules;
        let mut why = Why::new();
        let end = walk.end();
        let attempt = Attempt::on(inquiry, attacker.at(end), weapon, target);
        rules.reach(&attacker.body, &weapon, &mut why);
        let cite = rules.cite(Rule::Charge);
        let rider = attacker.mount.is_some();
        let whose = if rider { "its rider" } else { "it" };
        why.note(
            cite.ruling_if(rider),
            format!(
                "{} is the closest space from which {whose} can attack, and the lane is clear",
                end.at
            ),
        );
        mover.narrate(walk, &mut why)?;
        let run = crate::rules::roll::Charge {
            distance: Length::squares(walk.cost as i32),
            speed: crate::rules::movement::walk::speed(&mover.paced(walk)),
        };
        let assessed = attempt.assess(Purpose::Creature, Some(run), false, &mut why)?;
        attempt
            .damage_rule(false)
            .explain(assessed.damage.as_ref(), &mut why);
        let odds = assessed.odds;
        answer.advantage = assessed.advantage;
        answer.defense_advantage = assessed.defense_advantage;
        why.extend([charge::explain_ac(rules, attacker)]);
        answer.provokes = mover.provocations(walk);
        for by in attempt.provoked(&mut why)? {
            answer.provokes.push(Provocation { by, at: end.at });
        }
        let cost = Length::squares(walk.cost as i32);
        let with = if attacker.creature.attacks.is_empty() {
            String::new()
        } else {
            format!(" with {}", answer.with)
        };
        let foes = if answer.provokes.is_empty() {
            "no one".to_owned()
        } else {
            list(answer.provokes.iter().map(|it| &it.by))
        };
        let lands = odds
            .as_ref()
            .map_or(String::new(), |odds| format!(" It {}.", hits(odds)));
        let name = attacker.name();
        let target = target.name();
        let up = if end.aloft {
            format!(", {} up", end.feet)
        } else {
            String::new()
        };
        Ok(ChargeAnswer {
            verdict: Verdict::new(format!(
                "{name} can charge {target}{with}: {cost} to {}{up}. Provokes {foes}.{lands}{}",
                end.at,
                why.warnings_in_words()
            )),
            legal: true,
            cost_ft: Some(cost),
            path: walk.squares(),
            path_ft: walk.heights(),
            odds,
            warnings: why.warnings.clone(),
            reasons: inquiry.reasons(why),
            ..answer
        })
    }

    fn gap_from(&self, position: Position) -> i32 {
        Offset::between(
            position.block.flattened(),
            self.target.position.block.flattened(),
        )
        .longest
    }
}
