//! The rulings on one attack, one maneuver and one charge.

mod attempt;
mod charge;
mod maneuver;
mod question;
mod remedy;
mod verdict;

use std::collections::BTreeMap;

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
use crate::rules::roll::ranged;
use crate::rules::roll::size::{self, Purpose};
use crate::rules::{Cover, Melee, Roll, Rule, Silhouette, Source, Weapon, Wheel, WheelReach, Why};
use crate::units::words::capitalized;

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
    /// With the first of the chosen attacks that can be made, or else the longest.
    fn new(inquiry: &'a Inquiry<'a>, question: &AttackQuestion) -> Result<Self, Error> {
        let attacker = inquiry.named(&question.attacker)?;
        inquiry.check_wheel(question.wheel)?;
        let (target, to) = inquiry.located(&question.target)?;
        if let Some(target) = target {
            inquiry.pair(&question.attacker, target.name())?;
        }
        let mut chosen = attacker.chosen(question.with.as_deref())?;
        if question.aid && question.with.is_none() {
            chosen.retain(|weapon| !weapon.ranged);
        }
        let with = |weapon: &Weapon, ready: bool| Self {
            inquiry,
            attacker: attacker.placed(),
            weapon: Weapon { ready, ..*weapon },
            target,
            to,
            wheel: question.wheel,
            called_cover: question.cover,
        };
        for weapon in &chosen {
            if with(weapon, true).can_strike(question.wheel)? {
                return Ok(with(weapon, true));
            }
        }
        let longest = chosen
            .iter()
            .rev()
            .max_by_key(|weapon| (!weapon.ranged, weapon.reach.length));
        Ok(with(
            longest.unwrap_or(&attacker.weapons[0]),
            longest.is_some(),
        ))
    }

    fn rule(&self, question: &AttackQuestion) -> Budgeted<AttackAnswer> {
        let inquiry = self.inquiry;
        let attacker = self.attacker.combatant;
        let mut why = Why::new();
        let can_attack = self.can_strike(self.wheel)?;
        let wheels = self.explain_reach(&mut why)?;
        let bare_square = if can_attack {
            self.bare_square(&mut why)?
        } else {
            None
        };
        let purpose = match self.target {
            None => Purpose::Square,
            Some(_) if question.aid => Purpose::Aid,
            Some(_) if question.object => Purpose::Object,
            Some(_) => Purpose::Creature,
        };
        let assessed = self.assess(purpose, None, question.ignore_dr, &mut why)?;
        let damage_rule = self.damage_rule(question.ignore_dr);
        let dealt = match &question.damage {
            Some(total) if can_attack => Some(damage_rule.dealt(total, &mut why)),
            Some(_) => {
                let fact = "an attack that cannot be made deals no damage";
                why.note(inquiry.rules.cite(Rule::Damage), fact);
                Some(0)
            }
            None if can_attack && !question.aid => {
                damage_rule.explain(assessed.damage.as_ref(), &mut why);
                None
            }
            None => None,
        };
        let provokes = if can_attack {
            self.provoked(&mut why)?
        } else {
            Vec::new()
        };
        let remedies = match self.called_cover {
            _ if can_attack => Vec::from_iter(self.by_turning()),
            Some(Cover::Total) => Vec::new(),
            _ => self.remedies(question.aid)?,
        };
        let target_size = self.target.unwrap_or(attacker).body.size;
        let mut answer = AttackAnswer {
            verdict: Verdict::default(),
            can_attack,
            with: attacker.attack(&self.weapon).name.clone(),
            distance_ft: self.distance(),
            reach_ft: (!self.weapon.ranged).then_some(self.weapon.reach.length),
            size_attack: assessed.size[0].modifier,
            size_ac: assessed.size[1].modifier,
            flanking: assessed.flank.is_some(),
            flank: assessed.flank,
            flanked: assessed.flanked,
            cover: assessed.cover,
            concealment: assessed.concealment,
            sneak_attack: assessed.sneak_attack,
            roll: Roll::of(assessed.advantage),
            advantage: assessed.advantage,
            defense_advantage: assessed.defense_advantage,
            behemoth: inquiry
                .ask(|rules| size::is_behemoth(rules, attacker.body.size, target_size)),
            wheels,
            damage: dealt.map(|dealt| DamageDealt { dealt }),
            odds: assessed.odds,
            provokes,
            remedies,
            better: if can_attack { self.better_shot() } else { None },
            warnings: why.warnings.clone(),
            reasons: Vec::new(),
        };
        let scale = damage_rule.scale().filter(|_| !question.aid);
        answer.verdict = self.verdict(&answer, purpose, &assessed.hidden, scale);
        for side in assessed.impaired.iter().filter(|_| can_attack) {
            answer
                .verdict
                .note(format!("{}.", capitalized(&side.to_string())));
        }
        if let Some(sentence) = bare_square {
            answer.verdict.note(sentence);
        }
        answer.verdict.warn(&why);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    /// The working of its reach against its distance. It gives the target's wheels, where there are any.
    fn explain_reach(&self, why: &mut Why) -> Budgeted<Option<BTreeMap<Wheel, WheelReach>>> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let weapon = &self.weapon;
        let unable = attacker.cannot_attack(rules, weapon.ready);
        let unusable = self
            .inquiry
            .unusable(self.attacker, weapon, &self.to)
            .map(|it| it.explain(rules));
        why.extend(
            unable
                .or(unusable)
                .or_else(|| ranged::explain_prone(rules, attacker, weapon)),
        );
        attacker.body.explain(rules, why);
        if let Some(target) = self.target {
            target.body.explain_of(target.name(), rules, why);
        }
        let melee = Melee {
            weapon,
            from: &self.attacker.silhouette(),
            to: &self.to,
        };
        let reachable = rules
            .wheels()
            .iter()
            .copied()
            .all_where(|&wheel| self.can_strike(Some(wheel)))?;
        Ok(rules.explain_distance(
            &attacker.body,
            melee,
            |wheel| reachable.contains(&wheel),
            why,
        ))
    }

    /// For a square that is struck, a sentence if `threat` leaves it out because of the wheels of one who stood there.
    fn bare_square(&self, why: &mut Why) -> Budgeted<Option<String>> {
        let rules = self.inquiry.rules;
        let size = self.attacker.combatant.body.size;
        let standing = Silhouette::standing(size).moved(self.to.block.area, self.to.feet);
        let melee = Melee {
            weapon: &self.weapon,
            from: &self.attacker.silhouette(),
            to: &standing,
        };
        let at_one_standing = Self {
            to: standing,
            ..*self
        };
        if self.target.is_some()
            || rules.levels(melee).is_none()
            || at_one_standing.can_strike(None)?
        {
            return Ok(None);
        }
        why.note(
            rules.cite(Rule::LevelPenalty).source(Source::Ruling),
            "a bare square has no wheels and costs no level penalty; a threat is measured to a creature, which does",
        );
        Ok(Some(format!(
            "That is the bare square: a {} creature standing there is out of reach.",
            size.title()
        )))
    }
}
