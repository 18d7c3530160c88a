//! The rulings on one attack, one maneuver and one charge.

mod attempt;
mod charge;
mod charge_run;
mod displace;
mod maneuver;
mod question;
mod remedy;
mod verdict;

use attempt::Attempt;
pub use charge::{ChargeAnswer, ChargeQuestion};
pub use maneuver::{ManeuverAnswer, ManeuverQuestion, ManeuverRoll};
pub use question::{AttackAnswer, AttackQuestion, DamageDealt, Target};
pub use remedy::{Remedy, RemedyKind};

use super::Referee;
use super::scene::Inquiry;
use crate::error::Error;
use crate::grid::{Budgeted, BudgetedSearch};
use crate::referee::Verdict;
use crate::rules::roll::size::{self, Purpose, SizeEffect};
use crate::rules::roll::{Situation, odds, ranged};
use crate::rules::{Cover, Melee, Rule, Weapon, Wheel, Why};

impl Referee {
    /// Whether one creature can attack another, with the arithmetic.
    ///
    /// ```
    /// # use armspan::*;
    /// //  M . O O     Mara's glaive reaches 9 ft: 3 for her height and 6 for the weapon.
    /// //  . . O O     Two squares take 7.5 ft, and the ogre's head costs 4.
    /// let mara = Creature::new("Mara", Size::Medium, [0, 0]).attack(Attack::new("glaive").length(Length::feet(6)));
    /// let setup = Setup::new(Rules::Wheel).creature(mara).creature(Creature::new("Ogre", Size::Large, [2, 0]));
    /// let answer = Referee::new(setup.validate()?).attack(&AttackQuestion::new("Mara", "Ogre"))?;
    /// let wheels = answer.wheels.unwrap();
    /// assert!(wheels[&Wheel::Belly].reachable && !wheels[&Wheel::Head].reachable);
    /// assert_eq!(answer.roll, Roll::Advantage);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, a square is off the map, or the damage is dice and not a rolled total.
    pub fn attack(&self, question: &AttackQuestion) -> Result<AttackAnswer, Error> {
        if let Some(dice) = question.damage.as_ref().filter(|damage| damage.has_dice()) {
            return Err(Error::new(format!(
                "`{dice}` has dice; give the total that you rolled, like 13 or `13 + 4 fire`"
            )));
        }
        Ok(Attempt::new(&self.inquiry(), question)?.rule(question)?)
    }

    /// The weapon that this attack is made with.
    pub(super) fn weapon_in(&self, question: &AttackQuestion) -> Result<Weapon, Error> {
        Ok(Attempt::new(&self.inquiry(), question)?.weapon)
    }
}

impl<'a> Attempt<'a> {
    fn new(inquiry: &'a Inquiry<'a>, question: &AttackQuestion) -> Result<Self, Error> {
        let attacker = inquiry.named(&question.attacker)?.placed();
        let wheel = question.wheel;
        inquiry.check_wheel(wheel)?;
        let (target, to) = inquiry.located(&question.target)?;
        target
            .map(|it| inquiry.pair(&question.attacker, it.name()))
            .transpose()?;
        let mut chosen = attacker.combatant.chosen(question.with.as_deref())?;
        chosen.retain(|weapon| !(question.aid && weapon.ranged) || question.with.is_some());
        let with = |&weapon: &Weapon| Self {
            inquiry,
            attacker,
            weapon: Weapon {
                ready: true,
                ..weapon
            },
            target,
            to,
            wheel,
            called_cover: question.cover,
        };
        let longest = || {
            chosen
                .iter()
                .rev()
                .max_by_key(|weapon| (!weapon.ranged, weapon.reach.length))
                .map(with)
        };
        let unready = || Self {
            weapon: Weapon {
                ready: false,
                ..attacker.combatant.weapons[0]
            },
            ..with(&attacker.combatant.weapons[0])
        };
        Ok(chosen
            .iter()
            .map(with)
            .first_where(|it| it.can_strike(wheel))?
            .or_else(longest)
            .unwrap_or_else(unready))
    }

    fn rule(&self, question: &AttackQuestion) -> Budgeted<AttackAnswer> {
        let Self {
            inquiry,
            attacker,
            weapon,
            target,
            to,
            wheel,
            ..
        } = *self;
        let rules = inquiry.rules;
        let mut why = Why::new();
        let can_attack = self.can_strike(wheel)?;
        why.extend(
            attacker
                .combatant
                .cannot_attack(rules, weapon.ready)
                .or_else(|| ranged::explain_prone(rules, attacker.combatant, &weapon)),
        );
        attacker.combatant.body.explain(rules, &mut why);
        if let Some(target) = target {
            target.body.explain_of(target.name(), rules, &mut why);
        }
        let melee = Melee {
            weapon: &weapon,
            from: &attacker.silhouette(),
            to: &to,
        };
        let all_wheels = Wheel::ALL
            .iter()
            .copied()
            .filter(|_| rules.levels(melee).is_some());
        let reachable = all_wheels.all_where(|&wheel| self.can_strike(Some(wheel)))?;
        let wheels = rules.explain_distance(
            &attacker.combatant.body,
            melee,
            |wheel| reachable.contains(&wheel),
            &mut why,
        );
        let hidden = self.hidden_wheels(&mut why)?;
        let bare = if can_attack {
            self.bare_square(&mut why)?
        } else {
            String::new()
        };
        let purpose = match target {
            None => Purpose::Square,
            Some(_) if question.aid => Purpose::Aid,
            Some(_) if question.object => Purpose::Object,
            Some(_) => Purpose::Creature,
        };
        let mut situation = Situation {
            purpose,
            cover: self.cover(&mut why)?,
            ..self.situation(None)
        };
        let flank = if can_attack {
            self.add_allies(&mut situation, &mut why)?
        } else {
            None
        };
        let (own, theirs) = situation.sizes();
        let is_rolled = !odds::needs_no_roll(&situation);
        let (size, size_ac) = if is_rolled {
            size::attack(rules, own, theirs, purpose, &mut why)
        } else {
            (SizeEffect::default(), 0)
        };
        size::explain_behemoth(rules, own, theirs, &mut why);
        let rule = self.damage_rule(question.ignore_dr);
        let (odds, damage) = if can_attack {
            self.odds(&situation, &rule, &mut why)
        } else {
            (None, None)
        };
        let dealt = question.damage.as_ref().map(|total| {
            if can_attack {
                rule.dealt(total, &mut why)
            } else {
                0
            }
        });
        match dealt {
            None if can_attack && !question.aid => rule.explain(damage.as_ref(), &mut why),
            Some(_) if !can_attack => {
                why.note(
                    rules.cite(Rule::Damage),
                    "an attack that cannot be made deals no damage",
                );
            }
            _ => {}
        }
        let mut answer = AttackAnswer {
            verdict: Verdict::default(),
            can_attack,
            with: attacker.combatant.attack(&weapon).name.clone(),
            distance_ft: situation.distance,
            reach_ft: (!weapon.ranged).then_some(weapon.reach.length),
            size_attack: size.modifier,
            size_ac,
            flanking: flank.is_some(),
            flank,
            cover: situation.cover,
            roll: size.roll,
            behemoth: inquiry.ask(|rules| size::is_behemoth(rules, own, theirs)),
            wheels,
            damage: dealt.map(|dealt| DamageDealt { dealt }),
            odds,
            provokes: if can_attack {
                self.provoked(&mut why)?
            } else {
                Vec::new()
            },
            remedies: if can_attack || self.called_cover == Some(Cover::Total) {
                Vec::new()
            } else {
                self.remedies(question.aid)?
            },
            better: if can_attack { self.better_shot() } else { None },
            warnings: why.warnings.clone(),
            reasons: Vec::new(),
        };
        answer.verdict = Verdict::new(
            self.verdict(&answer, &hidden, rule.scale().filter(|_| !question.aid))
                + &bare
                + &why.warnings_in_words(),
        );
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }
}
