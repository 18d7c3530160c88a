//! The ruling on a charge.

mod question;

pub use question::{ChargeAnswer, ChargeQuestion};

use super::attempt::Attempt;
use super::verdict::hits;
use crate::error::Error;
use crate::grid::Budgeted;
use crate::referee::movement::note_provoked;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Charger, Mover, Run, Walk};
use crate::referee::{Provocation, Referee, Verdict};
use crate::rules::movement::action_points;
use crate::rules::movement::charge::{self, Lengths};
use crate::rules::roll::Charge;
use crate::rules::roll::size::Purpose;
use crate::rules::{Combatant, Condition, Gait, Reason, Rule, Source, Weapon, Wheel, Why};
use crate::units::words;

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
    /// If a name is unknown, a wheel is named where there are none, or the question is past the limit of work.
    pub fn charge(&self, question: &ChargeQuestion) -> Result<ChargeAnswer, Error> {
        let inquiry = self.inquiry();
        let [attacker, target] = inquiry.pair(&question.attacker, &question.target)?;
        inquiry.check_wheel(question.wheel)?;
        let weapons = attacker.chosen(question.with.as_deref())?;
        Ok(inquiry.charge(attacker, target, &weapons, question.wheel)?)
    }
}

impl Inquiry<'_> {
    /// With the first of `weapons` that allows a charge, or else the first that is for melee.
    pub(in crate::referee) fn charge(
        &self,
        attacker: &Combatant,
        target: &Combatant,
        weapons: &[Weapon],
        wheel: Option<Wheel>,
    ) -> Budgeted<ChargeAnswer> {
        let ways = charge::ways(self.carrier(attacker));
        let mut first = None;
        for &weapon in weapons.iter().filter(|weapon| !weapon.ranged) {
            for &flown in ways {
                let charger = Charger {
                    inquiry: self,
                    attacker,
                    mover: Mover::new(self, attacker, Gait::Walk).dashing(flown),
                    target,
                    weapon: Weapon {
                        ready: true,
                        ..weapon
                    },
                    wheel,
                };
                let answer = charger.rule()?;
                if answer.legal {
                    return Ok(answer);
                }
                first.get_or_insert(answer);
            }
        }
        if let Some(answer) = first {
            return Ok(answer);
        }
        let cite = self.rules.cite(Rule::Charge);
        let reason = cite.because("a charge ends in a melee attack, and none is ready");
        let weapon = weapons.first().unwrap_or(&attacker.weapons[0]);
        Ok(ChargeAnswer {
            verdict: refusal(attacker, target, wheel, &reason),
            with: attacker.attack(weapon).name.clone(),
            reasons: vec![reason],
            ..ChargeAnswer::default()
        })
    }
}

fn refusal(
    attacker: &Combatant,
    target: &Combatant,
    wheel: Option<Wheel>,
    reason: &Reason,
) -> Verdict {
    let aimed = words::aimed(target.name(), wheel);
    Verdict::new(format!(
        "{} cannot charge {aimed}: {reason}.",
        attacker.name()
    ))
}

impl Charger<'_> {
    fn rule(&self) -> Budgeted<ChargeAnswer> {
        let inquiry = self.inquiry;
        let run = self.closest_run()?;
        let objections = self.objections(run.as_ref())?;
        let mut answer = ChargeAnswer {
            with: self.attacker.attack(&self.weapon).name.clone(),
            ..ChargeAnswer::default()
        };
        if let Some(run) = run {
            answer.at = Some(run.end.at);
            answer.cost_ft = Some(run.lengths.cost);
            answer.lane = run.lane;
            match run.walk {
                Ok(walk) if objections.is_empty() => {
                    return self.allow(answer, &walk, self.lengths_of(&walk, run.lengths));
                }
                Ok(_) => {}
                Err(obstacles) => {
                    answer.blocked_by = obstacles.into_iter().flat_map(|it| it.squares).collect();
                }
            }
        }
        answer.verdict = refusal(self.attacker, self.target, self.wheel, &objections[0]);
        let mut why = Why::new();
        why.extend(objections);
        inquiry
            .rules
            .reach(&self.attacker.body, &self.weapon, &mut why);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    /// Everything that is against the charge, the most telling first.
    fn objections(&self, run: Option<&Run>) -> Budgeted<Vec<Reason>> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let carrier = self.mover.combatant;
        let cite = rules.cite(Rule::Charge);
        let mut objections = Vec::new();
        let hidden_by = inquiry.hidden_by(self.attacker.placed(), self.target.placed())?;
        objections.extend(charge::forbids(rules, self.attacker, carrier, hidden_by));
        if !inquiry.is_exposed(&self.attacker.silhouette(), &self.target.silhouette(), None)? {
            objections.push(cite.because("the target is out of sight"));
        }
        let Some(run) = run else {
            objections.push(cite.because("there is no space from which it could attack"));
            return Ok(objections);
        };
        if inquiry
            .ask(|rules| charge::wrong_length(rules, self.mover.combatant, run.lengths).is_some())
        {
            objections.extend(charge::wrong_length(
                rules,
                self.mover.combatant,
                run.lengths,
            ));
        }
        if charge::is_backwards(rules, carrier, run.end, self.target) {
            objections.push(charge::explain_backwards(rules));
        }
        if let Err(obstacles) = &run.walk {
            for obstacle in obstacles {
                objections.push(self.mover.explain_blocker(
                    cite,
                    obstacle.what,
                    obstacle.first_square(),
                ));
            }
        }
        Ok(objections)
    }

    fn allow(
        &self,
        mut answer: ChargeAnswer,
        walk: &Walk,
        lengths: Lengths,
    ) -> Budgeted<ChargeAnswer> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let attacker = self.attacker;
        let there = self.mover.after(walk, attacker);
        let end = walk.end().at;
        let mut why = Why::new();
        rules.reach(&attacker.body, &self.weapon, &mut why);
        why.extend([charge::explain_end(rules, attacker, end)]);
        if self.mover.skims && !walk.leaves_the_ground() {
            let fact = format!(
                "it flies the charge along the ground, at a speed of {}",
                lengths.speed
            );
            why.note(rules.cite(Rule::Flight).source(Source::Ruling), fact);
        }
        self.mover.narrate(walk, &mut why)?;
        if let Some(price) = action_points::of_a_charge(rules, lengths.cost, lengths.speed) {
            answer.action_points = Some(price.points);
            why.extend([price.explain(rules)]);
        }
        let mut attempt = Attempt::on(inquiry, there, self.weapon, self.target);
        attempt.wheel = self.wheel;
        let run = Charge {
            distance: lengths.cost,
            speed: lengths.speed,
        };
        let assessed = attempt.assess(Purpose::Creature, Some(run), false, &mut why)?;
        attempt
            .damage_rule(false)
            .explain(assessed.damage.as_ref(), &mut why);
        answer.odds = assessed.odds;
        answer.advantage = assessed.advantage;
        answer.defense_advantage = assessed.defense_advantage;
        why.extend(charge::explain_ac(rules, attacker));
        answer.provokes = self.mover.provocations(walk);
        for by in attempt.provoked(&mut why)? {
            answer.provokes.push(Provocation::new(by, end));
        }
        answer.legal = true;
        answer.cost_ft = Some(lengths.cost);
        answer.path = walk.squares();
        answer.path_ft = walk.heights();
        answer.edits = self.mover.edits_after(walk, attacker);
        if rules.charge.charge_ac.present {
            answer
                .edits
                .extend(inquiry.edits_to_leave(attacker, Condition::Charging));
        }
        answer.verdict = self.verdict(&answer, walk);
        answer.verdict.warn(&why);
        answer.warnings.clone_from(&why.warnings);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    fn verdict(&self, answer: &ChargeAnswer, walk: &Walk) -> Verdict {
        let end = walk.end();
        let aimed = words::aimed(self.target.name(), self.wheel);
        let mut charges = format!("{} can charge {aimed}", self.attacker.name());
        if self.attacker.has_named_attacks() {
            charges = format!("{charges} with {}", answer.with);
        }
        let mut run = format!("{} to {}", walk.length(), end.at);
        if end.aloft {
            run = format!("{run}, {} up", end.feet);
        }
        if let Some(points) = answer.action_points {
            run = format!("{run}, for {}", action_points::in_words(points));
        }
        let mut verdict = Verdict::new(format!("{charges}: {run}."));
        self.mover.note_contest(&mut verdict, walk);
        note_provoked(&mut verdict, &answer.provokes);
        if let Some(odds) = &answer.odds {
            verdict.note(format!("It {}.", hits(odds)));
        }
        verdict
    }
}
