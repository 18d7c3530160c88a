//! The chance that a d20 hits.

use schemars::JsonSchema;
use serde::Serialize;

use super::modifiers::{self, List};
use super::size::{self, Purpose, SizeEffect};
use super::{Situation, defense};
use crate::rules::settings::settings;
use crate::rules::{Rule, RuleSet, Source, Why};
use crate::units::keyword::keywords;
use crate::units::words::list;
use crate::units::{Damage, Ratio};

settings! {
    struct OddsSettings {
        /// the AC of a square
        square_ac: i32 = Kind::Number(-100, 100), Odds;
        /// the AC that aid another must hit
        aid_ac: i32 = Kind::Number(-100, 100), Odds;
    }
}

keywords! {
    /// How a d20 is rolled.
    #[derive(Default)]
    pub enum Roll: "a kind of roll" {
        /// One die.
        #[default]
        Normal = "normal",
        /// The better of two.
        Advantage = "advantage",
        /// The worse of two.
        Disadvantage = "disadvantage",
    }
}

/// The odds of one attack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    /// The attack bonus with every modifier.
    pub bonus: i32,
    /// The AC with every modifier.
    pub ac: i32,
    /// The lowest face of the die that hits.
    pub needs: i32,
    /// The chance to hit, from 0 to 1, with any miss chance.
    pub hit: Ratio,
    /// The mean damage of an attack made, misses included, if the attack's damage is known.
    pub mean_damage: Option<Ratio>,
}

/// The odds of one maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverOdds {
    /// The maneuver bonus with every modifier.
    pub bonus: i32,
    /// The target's maneuver defense with every modifier.
    pub defense: i32,
    /// The lowest face of the die that succeeds.
    pub needs: i32,
    /// The chance of success, from 0 to 1, with any miss chance.
    pub success: Ratio,
}

/// The terms of a roll and of what it must beat. Each starts with a figure, unless that is not known.
pub(crate) struct Terms {
    bonus: Result<Vec<i32>, String>,
    defense: Result<Vec<i32>, String>,
    roll: Roll,
    miss_chance: i32,
}

impl Terms {
    /// Notes every modifier. `figure` is the attacker's bonus, and `size` what size does for it and for the target.
    pub fn new(
        rules: &RuleSet,
        it: &Situation<'_>,
        figure: Option<i32>,
        size: (SizeEffect, i32),
        why: &mut Why,
    ) -> Self {
        let to = if it.maneuver.is_some() {
            "the maneuver"
        } else {
            "attack"
        };
        let mut to_roll = List {
            rules,
            to,
            terms: vec![size.0.modifier],
            why,
        };
        modifiers::to_attack(it, &mut to_roll);
        let to_roll = to_roll.terms;
        let (defense, to_defense) = defense::of(rules, it, why);
        let own = it.attacker.name();
        let theirs = it.target.map_or("", |target| target.name());
        let lacking = match it.maneuver {
            Some(_) => [
                format!("{own}'s CMB (maneuver_before_size)"),
                format!("{theirs}'s CMD (maneuver_defense_before_size)"),
            ],
            None => [
                "the attack's bonus (bonus_before_size)".to_owned(),
                format!("{theirs}'s AC (ac_before_size)"),
            ],
        };
        let [no_bonus, no_defense] = lacking;
        Self {
            bonus: figure
                .map(|figure| [&[figure], &to_roll[..]].concat())
                .ok_or(no_bonus),
            defense: defense
                .map(|figure| [&[figure, size.1], &to_defense[..]].concat())
                .ok_or(no_defense),
            roll: size.0.roll,
            miss_chance: modifiers::miss_chance(rules, it, why),
        }
    }

    pub fn bonus(&self) -> Option<i32> {
        Some(self.bonus.as_ref().ok()?.iter().sum())
    }

    pub fn defense(&self) -> Option<i32> {
        Some(self.defense.as_ref().ok()?.iter().sum())
    }

    /// The face that is needed and the chance of it, with the working. A natural 1 fails and a natural 20 succeeds.
    fn chance(&self, rules: &RuleSet, it: &Situation<'_>, why: &mut Why) -> Option<(i32, Ratio)> {
        let cite = rules.cite(if it.maneuver.is_some() {
            Rule::Maneuvers
        } else {
            Rule::Odds
        });
        let (Ok(bonus), Ok(defense)) = (&self.bonus, &self.defense) else {
            let lacking = [&self.bonus, &self.defense]
                .into_iter()
                .filter_map(|terms| terms.as_ref().err());
            why.note(cite, format!("no odds without {}", list(lacking)));
            return None;
        };
        let total = self.bonus()?;
        let target = self.defense()?;
        let needs = (target - total).clamp(2, 20);
        let hits = (21 - needs) as u32;
        let misses = (needs - 1) as u32;
        let of_two_dice = match self.roll {
            Roll::Normal => hits * 20,
            Roll::Advantage => 400 - misses * misses,
            Roll::Disadvantage => hits * hits,
        };
        let chance = self.past_concealment(&Ratio::new(of_two_dice, 400_u32));
        let fixed = match it.purpose {
            Purpose::Aid => rules.odds.aid_ac.house,
            Purpose::Square => rules.odds.square_ac.house,
            Purpose::Creature | Purpose::Object => false,
        };
        let [roll, against, lands] = if it.maneuver.is_some() {
            ["maneuver", "CMD", "succeeds"]
        } else {
            ["attack", "AC", "hits"]
        };
        let fact = format!(
            "{roll} {total:+}{} against {against} {target}{}: {lands} on {needs}+{}, {}{}",
            working(bonus),
            working(defense),
            dice(self.roll),
            chance.percent(),
            if self.miss_chance > 0 {
                " after the miss chance"
            } else {
                ""
            },
        );
        // The text has a trip both equal CMD and exceed it.
        let trips = it.maneuver.is_some_and(|maneuver| maneuver.is("trip"));
        why.note(
            cite.house_if(fixed)
                .ruling_if(trips || self.roll != Roll::Normal),
            fact,
        );
        Some((needs, chance))
    }

    fn past_concealment(&self, chance: &Ratio) -> Ratio {
        chance.times(&Ratio::new((100 - self.miss_chance) as u32, 100_u32))
    }
}

/// The odds of an attack with this bonus, with their working. `damage` has the mean of one hit.
pub(crate) fn of_attack(
    rules: &RuleSet,
    it: &Situation<'_>,
    bonus: Option<i32>,
    damage: Option<(Damage, Ratio)>,
    why: &mut Why,
) -> Option<Odds> {
    let (attacker, target) = it.sizes();
    let size = size::attack(rules, attacker, target, it.purpose, &mut Why::silent());
    let mut odds = if needs_no_roll(it) {
        why.note(
            rules.cite(Rule::Swarm).source(Source::Pathfinder),
            "a swarm hits whatever shares its space, with no roll",
        );
        let ac = Terms::new(rules, it, None, size, &mut Why::silent())
            .defense()
            .unwrap_or_default();
        Odds {
            bonus: 0,
            ac,
            needs: 1,
            hit: Ratio::new(1_u8, 1_u8),
            mean_damage: None,
        }
    } else {
        let terms = Terms::new(rules, it, bonus, size, why);
        let (needs, hit) = terms.chance(rules, it, why)?;
        Odds {
            bonus: terms.bonus()?,
            ac: terms.defense()?,
            needs,
            hit,
            mean_damage: None,
        }
    };
    if let Some((damage, of_a_hit)) = damage {
        let mean = odds.mean_damage.insert(of_a_hit.times(&odds.hit));
        why.note(
            rules.cite(Rule::Odds),
            format!("{damage} deals {of_a_hit} on average, or {mean} for each attack made"),
        );
    }
    Some(odds)
}

pub(crate) fn needs_no_roll(it: &Situation<'_>) -> bool {
    it.attacker.is_swarm() && !it.weapon.ranged && it.purpose != Purpose::Aid
}

/// The odds of a maneuver, with their working.
pub(crate) fn of_maneuver(
    rules: &RuleSet,
    it: &Situation<'_>,
    terms: &Terms,
    why: &mut Why,
) -> Option<ManeuverOdds> {
    let (needs, success) =
        if let Some(condition) = it.target.and_then(|target| target.status.at_mercy) {
            why.extend([condition.explain(rules, "cannot resist a maneuver")]);
            (1, terms.past_concealment(&Ratio::new(1_u8, 1_u8)))
        } else {
            let chance = terms.chance(rules, it, why)?;
            if let Some(maneuver) = it.maneuver.filter(|_| rules.adds_numbers) {
                maneuver.warn_of_gaps(rules, it, why);
            }
            chance
        };
    Some(ManeuverOdds {
        bonus: terms.bonus().unwrap_or_default(),
        defense: terms.defense().unwrap_or_default(),
        needs,
        success,
    })
}

/// Such as ` (8 - 1 + 2)`, or nothing for a single term.
fn working(terms: &[i32]) -> String {
    let signed = |&term: &i32| format!(" {} {}", if term < 0 { '-' } else { '+' }, term.abs());
    let rest: String = terms
        .iter()
        .skip(1)
        .filter(|&&term| term != 0)
        .map(signed)
        .collect();
    if rest.is_empty() {
        rest
    } else {
        format!(" ({}{rest})", terms[0])
    }
}

fn dice(roll: Roll) -> &'static str {
    match roll {
        Roll::Normal => "",
        Roll::Advantage => " with the better of two d20s",
        Roll::Disadvantage => " with the worse of two d20s",
    }
}
