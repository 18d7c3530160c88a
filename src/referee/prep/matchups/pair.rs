//! One creature measured against one foe.

use std::collections::HashMap;

use derive_more::Display;

use super::Matchup;
use crate::error::{Error, FaultKind};
use crate::referee::scene::Inquiry;
use crate::rules::roll::damage::{DamageKey, DamageRule};
use crate::rules::roll::odds::{self, Rolls};
use crate::rules::roll::size::{self, Purpose};
use crate::rules::roll::{Situation, damage_dice};
use crate::rules::threat::{opportunity, weapons};
use crate::rules::{
    Combatant, DamageReduction, Melee, Reason, Roll, Rule, Silhouette, Source, Weapon, Wheel, Why,
};
use crate::units::{Damage, Length, Ratio, Size};

/// In the units of [`Damage::work`]: some seconds, or forty different rolls of the largest dice.
const MOST_DICE_WORK: usize = 40_000_000;

#[derive(Display)]
enum Fact {
    #[display("{attacker} can reach no wheel of {target}{}", if *inside { " from an adjacent square, and must close in" } else { ", even in its space" })]
    NoWheel {
        attacker: String,
        target: String,
        inside: bool,
    },
    #[display("{_0} and {_1} are a behemoth fight, for which no rules were ever written")]
    Behemoth(String, String),
    #[display(
        "DR {reduction} leaves nothing of {attacker}'s physical damage ({damage}) against {target}"
    )]
    Reduced {
        attacker: String,
        target: String,
        reduction: DamageReduction,
        damage: Damage,
    },
    #[display("{target} takes nothing of {attacker}'s physical damage ({damage})")]
    Resisted {
        attacker: String,
        target: String,
        damage: Damage,
    },
    #[display("scaling leaves nothing of {attacker}'s physical damage ({damage}) against {target}")]
    Scaled {
        attacker: String,
        target: String,
        damage: Damage,
    },
    #[display("{attacker}'s {damage} is {scale} against {} foes; if its dice already grew with size, size counts twice", size.title())]
    Twice {
        attacker: String,
        size: Size,
        damage: Damage,
        scale: String,
    },
}

/// Why a figure is missing.
#[derive(Display)]
enum Gap {
    #[display("no wheels are counted for or against {_0}: it is a swarm")]
    Swarm(String),
    #[display("{_0} has no reach: no melee attack is ready")]
    NoMelee(String),
    #[display("{_0} has no odds against {_1}: no ready attack gets to it")]
    NoAttack(String, String),
    #[display("{_0} has no odds with {_1}: the attack has no bonus (bonus_before_size)")]
    NoBonus(String, String),
    #[display("there are no odds against {_0}: it has no AC (ac_before_size)")]
    NoAc(String),
    #[display("{_0} has no mean damage with {_1}: the attack has no damage")]
    NoDamage(String, String),
}

pub(super) struct Pairing<'a> {
    inquiry: &'a Inquiry<'a>,
    /// By damage, and the key of the rule that it is dealt under.
    means: HashMap<(String, DamageKey), Ratio>,
    work: usize,
}

/// Where a creature stands makes no difference to how far it reaches on level ground.
fn on_the_floor(combatant: &Combatant) -> Silhouette {
    Silhouette {
        prone: false,
        squeezed: false,
        ..combatant
            .at(combatant.position.lifted_to(Length::ZERO))
            .silhouette()
    }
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

    /// The grid reach of one melee attack.
    fn reach(
        &self,
        attacker: &Combatant,
        weapon: &Weapon,
        target: &Combatant,
        wheel: Option<Wheel>,
    ) -> Option<Length> {
        self.inquiry.budget.charge(32);
        let melee = Melee {
            weapon,
            from: &on_the_floor(attacker),
            to: &on_the_floor(target),
        };
        Some(
            self.inquiry
                .rules
                .envelope(melee, wheel)
                .filter(|_| weapon.ready && !weapon.ranged)?
                .reach
                .length,
        )
    }

    fn longest(
        &self,
        attacker: &Combatant,
        target: &Combatant,
        wheel: Option<Wheel>,
    ) -> Option<Length> {
        attacker
            .weapons
            .iter()
            .filter_map(|weapon| self.reach(attacker, weapon, target, wheel))
            .max()
    }

    /// The attack with the longest reach, then each that gets to a wheel which those before it do not.
    fn reach_with(
        &self,
        attacker: &Combatant,
        target: &Combatant,
        wheels: &[Wheel],
    ) -> Vec<String> {
        let reach = |weapon: &Weapon, wheel| self.reach(attacker, weapon, target, wheel);
        let mut used: Vec<&Weapon> = Vec::new();
        for wheel in [None].into_iter().chain(wheels.iter().copied().map(Some)) {
            if used
                .iter()
                .all(|&weapon| reach(weapon, wheel) <= Some(Length::ZERO))
            {
                let reaching = attacker
                    .weapons
                    .iter()
                    .rev()
                    .filter_map(|it| Some((it, reach(it, wheel)?)));
                used.extend(
                    reaching
                        .max_by_key(|&(_, reach)| reach)
                        .map(|(weapon, _)| weapon),
                );
            }
        }
        used.into_iter()
            .map(|weapon| attacker.attack(weapon).name.clone())
            .collect()
    }

    fn gaps(
        &self,
        matchup: &Matchup,
        attacker: &Combatant,
        weapon: Option<&Weapon>,
        target: &Combatant,
    ) -> Vec<Reason> {
        let rules = self.inquiry.rules;
        let mut gaps = Vec::new();
        let name = |combatant: &Combatant| combatant.name().to_owned();
        let swarms = [attacker, target]
            .into_iter()
            .filter(|it| it.is_swarm() && !rules.wheels().is_empty());
        gaps.extend(swarms.map(|it| (Rule::Swarm, Gap::Swarm(name(it)))));
        if !attacker.melee().any(|weapon| weapon.ready) {
            gaps.push((Rule::Opportunity, Gap::NoMelee(name(attacker))));
        }
        let of_odds = match (weapon.map(|weapon| attacker.attack(weapon)), &matchup.odds) {
            (None, _) => [Some(Gap::NoAttack(name(attacker), name(target))), None],
            (Some(attack), None) => [
                attack
                    .bonus_before_size
                    .is_none()
                    .then(|| Gap::NoBonus(name(attacker), attack.name.clone())),
                target
                    .creature
                    .ac_before_size
                    .is_none()
                    .then(|| Gap::NoAc(name(target))),
            ],
            (Some(attack), Some(_)) => [
                attack
                    .damage
                    .is_none()
                    .then(|| Gap::NoDamage(name(attacker), attack.name.clone())),
                None,
            ],
        };
        gaps.extend(of_odds.into_iter().flatten().map(|gap| (Rule::Odds, gap)));
        gaps.into_iter()
            .map(|(rule, gap)| rules.cite(rule).source(Source::Ruling).because(gap))
            .collect()
    }

    pub fn matchup(&mut self, attacker: &Combatant, target: &Combatant) -> Result<Matchup, Error> {
        self.inquiry.budget.spend(1)?;
        let rules = self.inquiry.rules;
        let sizes = (attacker.body.size, target.body.size);
        let reach_ft = self.longest(attacker, target, None);
        let target_reach_ft = self.longest(target, attacker, None);
        let has_wheels = !attacker.is_swarm()
            && !target.is_swarm()
            && attacker.melee().any(|weapon| weapon.ready);
        let adjacent =
            |&wheel: &Wheel| self.longest(attacker, target, Some(wheel)) > Some(Length::ZERO);
        let wheels: Option<Vec<Wheel>> = (!rules.wheels().is_empty() && has_wheels)
            .then(|| Wheel::ALL.iter().copied().filter(adjacent).collect());
        let rule = DamageRule::between(rules, attacker, target, target.creature.dr.as_ref());
        let rank = |weapon: &&Weapon| {
            let most = attacker
                .attack(weapon)
                .damage
                .as_ref()
                .map(|damage| (rule.most(damage), rule.highest_physical(damage)));
            (self.reach(attacker, weapon, target, None).is_some(), most)
        };
        let usable = |weapon: &&Weapon| {
            weapon.ready
                && weapons::unusable(
                    rules,
                    &fresh(attacker),
                    weapon,
                    &target.silhouette(),
                    || false,
                )
                .is_none()
                && (weapon.ranged || self.reach(attacker, weapon, target, None).is_some())
        };
        let weapon = attacker
            .weapons
            .iter()
            .filter(usable)
            .rev()
            .max_by_key(rank);
        let size = size::attack(rules, sizes, Purpose::Creature, &mut Why::silent());
        let mut odds = None;
        let mut damage = None;
        if let Some(weapon) = weapon {
            let attack = attacker.attack(weapon);
            let why = &mut Why::silent();
            let [own, theirs] = [attacker, target].map(fresh);
            let it = Situation::new(
                &own,
                weapon,
                Some(&theirs),
                [attacker, target].map(on_the_floor),
            );
            damage = attack
                .damage
                .as_ref()
                .map(|printed| damage_dice::of(rules, &it, printed, why));
            odds = if odds::is_a_swarms(&it) {
                Some(odds::of_a_swarm(rules, &it, why))
            } else {
                Rolls::new(rules, &it, size, why).attack_odds(why)
            };
            if let (Some(odds), Some(damage)) = (&mut odds, &damage) {
                odds.mean_damage = Some(self.mean(&rule, damage)?.times(&odds.hit));
            }
        }
        let mut matchup = Matchup {
            attacker: attacker.name().to_owned(),
            target: target.name().to_owned(),
            reach_ft,
            reach_with: self.reach_with(attacker, target, wheels.as_deref().unwrap_or_default()),
            target_reach_ft,
            outreaches: reach_ft > target_reach_ft,
            wheels,
            with: weapon.map(|weapon| attacker.attack(weapon).name.clone()),
            roll: Roll::of(size[0].advantage),
            odds,
            gaps: Vec::new(),
            warnings: Vec::new(),
        };
        matchup.gaps = self.gaps(&matchup, attacker, weapon, target);
        matchup.warnings = self.reach_warnings(&matchup, attacker, target);
        matchup.warnings.extend(
            damage.and_then(|damage| self.damage_warning(&rule, &damage, attacker, target)),
        );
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

    fn reach_warnings(
        &self,
        matchup: &Matchup,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Vec<Reason> {
        let rules = self.inquiry.rules;
        let mut why = Why::new();
        let name = |combatant: &Combatant| combatant.name().to_owned();
        if matchup.wheels.as_ref().is_some_and(Vec::is_empty) {
            let fact = Fact::NoWheel {
                attacker: name(attacker),
                target: name(target),
                inside: matchup.reach_ft.is_some(),
            };
            let behemoth = size::is_behemoth(rules, attacker.body.size, target.body.size);
            why.note(rules.cite(Rule::SquaresReached).ruling_if(behemoth), fact);
        }
        if matchup.outreaches
            && matchup.reach_ft > Some(Length::ZERO)
            && opportunity::threat_holds_off(rules)
        {
            let fact = format!(
                "{} has the longer reach, so it gets a free swing as {} closes in",
                attacker.name(),
                target.name()
            );
            why.note(rules.cite_setting(&rules.opportunity.provoking), fact);
        }
        if let Some(cite) = size::cite_behemoth(rules, attacker.body.size, target.body.size) {
            let [first, second] = if attacker.id < target.id {
                [attacker, target]
            } else {
                [target, attacker]
            };
            why.note(cite, Fact::Behemoth(name(first), name(second)));
        }
        why.reasons()
    }

    fn damage_warning(
        &self,
        rule: &DamageRule<'_>,
        damage: &Damage,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        let highest = rule.highest_physical(damage);
        let damage = damage.clone();
        let size = target.body.size;
        let grew = attacker.creature.size > Size::Medium && damage.has_dice();
        let cite = self.inquiry.rules.cite(Rule::DamageScale);
        let reduction = target.creature.dr.clone();
        let attacker = attacker.name().to_owned();
        let target = target.name().to_owned();
        match reduction.filter(|_| rule.reduced(highest) == 0) {
            _ if highest <= 0 && damage.is_a_weapons() => rule.resistance().map(|it| {
                it.cite().because(Fact::Resisted {
                    attacker,
                    target,
                    damage,
                })
            }),
            _ if highest <= 0 => None,
            Some(reduction) => Some(cite.because(Fact::Reduced {
                attacker,
                target,
                reduction,
                damage,
            })),
            None if rule.physical(highest) == 0 => Some(
                rule.scale_cite()
                    .source(Source::Ruling)
                    .because(Fact::Scaled {
                        attacker,
                        target,
                        damage,
                    }),
            ),
            None => {
                let scale = rule.scale().filter(|_| grew && rule.multiplies())?;
                Some(rule.scale_cite().because(Fact::Twice {
                    attacker,
                    size,
                    damage,
                    scale,
                }))
            }
        }
    }
}
