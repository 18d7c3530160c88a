//! One creature measured against one foe.

use std::collections::HashMap;

use super::Matchup;
use super::reach::{Pair, on_the_floor};
use crate::error::{Error, FaultKind};
use crate::referee::scene::Inquiry;
use crate::rules::roll::damage::{DamageKey, DamageRule};
use crate::rules::roll::odds::{self, Rolls};
use crate::rules::roll::size::{self, Purpose};
use crate::rules::roll::{Situation, damage_dice};
use crate::rules::threat::weapons;
use crate::rules::{Combatant, Odds, Roll, Weapon, Why};
use crate::units::{Damage, Length, Ratio};

/// In the units of [`Damage::work`]: some seconds, or forty different rolls of the largest dice.
const MOST_DICE_WORK: usize = 40_000_000;

pub(super) struct Pairing<'a> {
    inquiry: &'a Inquiry<'a>,
    /// By damage, and the key of the rule that it is dealt under.
    means: HashMap<(String, DamageKey), Ratio>,
    work: usize,
}

/// What one attack comes to, as far as its figures are known.
#[derive(Default)]
struct Blow {
    odds: Option<Odds>,
    damage: Option<Damage>,
}

/// With its effects, and no condition.
fn fresh(combatant: &Combatant) -> Combatant {
    combatant.with_status(combatant.status.fresh())
}

impl<'a> Pairing<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>) -> Self {
        Self {
            inquiry,
            means: HashMap::new(),
            work: 0,
        }
    }

    pub fn matchup(
        &mut self,
        attacker: &'a Combatant,
        target: &'a Combatant,
    ) -> Result<Matchup, Error> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        inquiry.budget.spend(1)?;
        let pair = Pair {
            inquiry,
            attacker,
            target,
        };
        let reach_ft = pair.longest(None);
        let target_reach_ft = pair.reversed().longest(None);
        let wheels = pair.wheels();
        let rule = DamageRule::between(rules, attacker, target, target.creature.dr.as_ref());
        let weapon = pair.best_weapon(&rule);
        let mut blow = weapon.map(|weapon| pair.blow(weapon)).unwrap_or_default();
        if let (Some(odds), Some(damage)) = (&mut blow.odds, &blow.damage) {
            odds.mean_damage = Some(self.mean(&rule, damage)?.times(&odds.hit));
        }
        let sizes = (attacker.body.size, target.body.size);
        let [size, _] = size::attack(rules, sizes, Purpose::Creature, &mut Why::silent());
        let mut matchup = Matchup {
            attacker: attacker.name().to_owned(),
            target: target.name().to_owned(),
            reach_ft,
            reach_with: pair.reach_with(wheels.as_deref().unwrap_or_default()),
            target_reach_ft,
            outreaches: reach_ft > target_reach_ft,
            wheels,
            with: weapon.map(|weapon| attacker.attack(weapon).name.clone()),
            roll: Roll::of(size.advantage),
            odds: blow.odds,
            gaps: Vec::new(),
            warnings: Vec::new(),
        };
        matchup.gaps = pair.gaps(&matchup, weapon);
        matchup.warnings = pair.reach_warnings(&matchup);
        if let Some(damage) = &blow.damage {
            matchup.warnings.extend(pair.damage_warning(&rule, damage));
        }
        Ok(matchup)
    }

    fn mean(&mut self, rule: &DamageRule<'_>, damage: &Damage) -> Result<Ratio, Error> {
        let key = (damage.to_string(), rule.key());
        if !self.means.contains_key(&key) {
            self.work += damage.work();
            if self.work > MOST_DICE_WORK {
                return Err(Error::of_kind(
                    FaultKind::TooMuchWork,
                    "the matchups are past the limit of work on large dice; ask about only one creature",
                ));
            }
        }
        Ok(self
            .means
            .entry(key)
            .or_insert_with(|| rule.mean(damage))
            .clone())
    }
}

impl<'a> Pair<'a> {
    /// The longest reach that threatens, whatever the attacker's conditions.
    pub(super) fn longest_threat(self) -> Option<Length> {
        let attacker = fresh(self.attacker);
        let weapons = self.attacker.weapons.iter();
        let threatening = weapons.filter(|weapon| weapons::threatens(&attacker, weapon));
        threatening
            .filter_map(|weapon| self.reach(weapon, None))
            .max()
    }

    /// The ready attack that can deal most, in melee if any reaches.
    fn best_weapon(self, rule: &DamageRule<'_>) -> Option<&'a Weapon> {
        let rules = self.inquiry.rules;
        let attacker = fresh(self.attacker);
        let mut best = None;
        let mut best_rank = None;
        for weapon in &self.attacker.weapons {
            let reaches = self.reach(weapon, None).is_some();
            let unusable =
                weapons::unusable(rules, &attacker, weapon, &self.target.silhouette(), || {
                    false
                });
            if !weapon.ready || unusable.is_some() || !(weapon.ranged || reaches) {
                continue;
            }
            let damage = attacker.attack(weapon).damage.as_ref();
            let most = damage.map(|it| (rule.most(it), rule.highest_physical(it)));
            let rank = Some((reaches, most));
            if rank > best_rank {
                best = Some(weapon);
                best_rank = rank;
            }
        }
        best
    }

    fn blow(self, weapon: &Weapon) -> Blow {
        let rules = self.inquiry.rules;
        let why = &mut Why::silent();
        let attacker = fresh(self.attacker);
        let target = fresh(self.target);
        let bodies = [on_the_floor(&attacker), on_the_floor(&target)];
        let mut situation = Situation::new(&attacker, weapon, Some(&target), bodies);
        // At the end of the first increment, range neither helps a shot nor hinders it.
        situation.distance = weapon.range_increment.unwrap_or_default();
        let printed = attacker.attack(weapon).damage.as_ref();
        let damage = printed.map(|it| damage_dice::of(rules, &situation, it, why));
        let odds = if odds::is_a_swarms(&situation) {
            Some(odds::of_a_swarm(rules, &situation, why))
        } else {
            let size = size::attack(rules, situation.sizes(), Purpose::Creature, why);
            Rolls::new(rules, &situation, size, why).attack_odds(why)
        };
        Blow { odds, damage }
    }
}
