//! The rulings on one attack and on one maneuver.

mod maneuver;
mod question;
mod remedy;
mod verdict;

pub use maneuver::{ManeuverAnswer, ManeuverQuestion, ManeuverRoll};
pub use question::{AttackAnswer, AttackQuestion, DamageDealt, Target};
pub use remedy::{Remedy, RemedyKind};

use super::scene::{Combatant, Inquiry, Placed};
use super::{Flank, Referee};
use crate::error::Error;
use crate::grid::{Budgeted, BudgetedSearch, Square};
use crate::rules::board::{cover, distance, flanking};
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::modifiers::{self, Situation};
use crate::rules::roll::odds;
use crate::rules::roll::size::{self, Purpose};
use crate::rules::{Cover, Levels, Melee, Odds, Rule, Silhouette, Weapon, Wheel, Why};
use crate::units::Length;

/// One attack by one creature on one target, to be ruled on.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    inquiry: &'a Inquiry<'a>,
    attacker: Placed<'a>,
    weapon: Weapon,
    /// `None` for a square.
    target: Option<&'a Combatant>,
    to: Silhouette,
    /// The one wheel that is aimed at.
    wheel: Option<Wheel>,
}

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

    /// The attacker's levels against its target, if wheels are in play in this attack.
    pub(crate) fn levels(&self, question: &AttackQuestion) -> Result<Option<Levels<'_>>, Error> {
        let inquiry = self.inquiry();
        let Attempt { attacker, weapon, to, .. } = Attempt::new(&inquiry, question)?;
        Ok(self.rules().levels(Melee { weapon: &weapon, from: &attacker.silhouette(), to: &to }))
    }
}

impl<'a> Attempt<'a> {
    fn new(inquiry: &'a Inquiry<'a>, question: &AttackQuestion) -> Result<Self, Error> {
        let (attacker, wheel) = (inquiry.named(&question.attacker)?.placed(), question.wheel);
        inquiry.check_wheel(wheel)?;
        let bare = |square: Square| {
            inquiry
                .on_map(square)
                .map(|()| (None, inquiry.standing_on(square, &Silhouette::bare_square(), Length::ZERO)))
        };
        let (target, to) = match &question.target {
            Target::Square(square) => bare(*square)?,
            Target::Creature(name) => match (inquiry.named(name), name.parse()) {
                (Err(_), Ok(square)) => bare(square)?,
                _ => inquiry.pair(&question.attacker, name).map(|[_, it]| (Some(it), it.placed().silhouette()))?,
            },
        };
        let mut chosen = attacker.chosen(question.with.as_deref())?;
        chosen.retain(|weapon| !(question.aid && weapon.ranged) || question.with.is_some());
        let longest = || chosen.iter().rev().max_by_key(|weapon| (!weapon.ranged, weapon.reach.length));
        let weapon =
            chosen.iter().first_where(|weapon| inquiry.can_strike(attacker, weapon, &to, wheel))?.or_else(longest);
        let weapon =
            weapon.map_or(Weapon { ready: false, ..attacker.weapons[0] }, |&weapon| Weapon { ready: true, ..weapon });
        Ok(Self { inquiry, attacker, weapon, target, to, wheel })
    }

    fn can_strike(&self, wheel: Option<Wheel>) -> Budgeted<bool> {
        Ok(self.weapon.ready && self.inquiry.can_strike(self.attacker, &self.weapon, &self.to, wheel)?)
    }

    fn rule(&self, question: &AttackQuestion) -> Budgeted<AttackAnswer> {
        let Self { inquiry, attacker, weapon, target, to, wheel } = *self;
        let (rules, mut why, can_attack) = (inquiry.rules, Why::new(), self.can_strike(wheel)?);
        why.extend(attacker.cannot_attack(rules, weapon.ready));
        attacker.body.explain(rules, &mut why);
        if let Some(target) = target {
            target.body.explain_of(target.name(), rules, &mut why);
        }
        let melee = Melee { weapon: &weapon, from: &attacker.silhouette(), to: &to };
        let all_wheels = Wheel::ALL.iter().copied().filter(|_| rules.levels(melee).is_some());
        let reachable = all_wheels.all_where(|&wheel| self.can_strike(Some(wheel)))?;
        let wheels = rules.explain_distance(&attacker.body, melee, |wheel| reachable.contains(&wheel), &mut why);
        let cover = self.cover(&mut why)?;
        let purpose = match target {
            None => Purpose::Square,
            Some(_) if question.aid => Purpose::Aid,
            Some(_) if question.object => Purpose::Object,
            Some(_) => Purpose::Creature,
        };
        let may_flank = can_attack && matches!(purpose, Purpose::Creature | Purpose::Aid);
        let flank = if may_flank { self.flank(&mut why)? } else { None };
        let sizes = (attacker.body.size, target.map_or(attacker.body.size, |target| target.body.size));
        let (size, size_ac) = size::attack(rules, sizes.0, sizes.1, purpose, &mut why);
        size::explain_behemoth(rules, sizes.0, sizes.1, &mut why);
        let reduction = target.and_then(|target| target.creature.dr.as_ref()).filter(|_| !question.ignore_dr);
        let damage = DamageRule::new(rules, sizes.0, sizes.1, reduction);
        let mut answer = AttackAnswer {
            verdict: String::new(),
            can_attack,
            with: attacker.attack(&weapon).name.clone(),
            distance_ft: distance::of(rules, rules.offset(attacker.block(), to.block)),
            reach_ft: (!weapon.ranged).then_some(weapon.reach.length),
            size_attack: size.modifier,
            size_ac,
            flanking: flank.is_some(),
            flank,
            cover,
            roll: size.roll,
            behemoth: inquiry.ask(|rules| size::is_behemoth(rules, sizes.0, sizes.1)),
            wheels,
            damage: None,
            odds: None,
            remedies: if can_attack { Vec::new() } else { self.remedies()? },
            reasons: Vec::new(),
        };
        if can_attack {
            answer.odds = self.odds(&answer, purpose, &damage, &mut why);
        }
        match &question.damage {
            Some(total) => answer.damage = Some(DamageDealt { dealt: damage.dealt(total, &mut why) }),
            None if can_attack && !question.aid => damage.explain(&mut why),
            None => {}
        }
        answer.verdict = self.verdict(&answer, damage.scale().filter(|_| !question.aid));
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    /// Cover over the squares that the attack reaches, or over all of them if it reaches none.
    fn cover(&self, why: &mut Why) -> Budgeted<Cover> {
        let Self { inquiry, attacker, weapon, to, wheel, .. } = *self;
        let envelope = inquiry.in_reach(attacker, &weapon, &to, wheel)?.filter(|_| !weapon.ranged);
        let (cover, obstacle) = inquiry.cover(attacker, &to, envelope)?;
        let obstacle = match cover {
            Cover::None => inquiry.cover_waived(attacker, &to, envelope)?.map(|it| it.to_string()),
            _ => Some(obstacle.map_or_else(|| "a wall".to_owned(), |it| it.to_string())),
        };
        why.extend(obstacle.map(|obstacle| cover::explain(inquiry.rules, cover, obstacle)));
        Ok(cover)
    }

    fn flank(&self, why: &mut Why) -> Budgeted<Option<Flank>> {
        let Self { inquiry, attacker, weapon, .. } = *self;
        let Some(target) = self.target.filter(|_| !weapon.ranged).map(Combatant::placed) else { return Ok(None) };
        let flank = inquiry.flank(attacker, &weapon, target, &inquiry.flanking_allies(&attacker, target)?)?;
        why.extend(flanking::explain(inquiry.rules, &target, flank.as_ref().map(|flank| &*flank.ally)));
        Ok(flank.filter(|_| flanking::is_in_play(inquiry.rules)))
    }

    /// Notes every modifier, and gives the odds if the attack's bonus and the AC are known.
    fn odds(&self, answer: &AttackAnswer, purpose: Purpose, rule: &DamageRule<'_>, why: &mut Why) -> Option<Odds> {
        let Self { inquiry: &Inquiry { rules, .. }, attacker, weapon, target, to, .. } = *self;
        let situation = Situation {
            attacker: &attacker,
            target: target.map(|target| &target.profile),
            from: attacker.silhouette(),
            to,
            weapon: &weapon,
            purpose,
            flanking: answer.flanking,
            cover: answer.cover,
        };
        let [to_attack, to_ac] = modifiers::of(rules, &situation, why);
        let (attack, fixed_ac) = (attacker.attack(&weapon), odds::fixed_ac(rules, purpose));
        let ac = fixed_ac.map(|ac| **ac).or_else(|| target?.creature.ac_before_size)?;
        let terms = [
            [&[attack.bonus_before_size?, answer.size_attack], &to_attack[..]].concat(),
            [&[ac, answer.size_ac], &to_ac[..]].concat(),
        ];
        let damage = attack.damage.as_ref().filter(|_| purpose != Purpose::Aid).map(|it| (it, rule.mean(it)));
        let cite = rules.cite(Rule::Odds).house_if(fixed_ac.is_some_and(|ac| ac.house));
        Some(odds::work_out(cite, terms, answer.roll, damage, why))
    }
}
