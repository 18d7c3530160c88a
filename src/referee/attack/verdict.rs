//! The ruling on an attack, in words.

use super::{AttackAnswer, Attempt, Target};
use crate::referee::Verdict;
use crate::rules::roll::ranged::{self, Hindrance};
use crate::rules::roll::size::Purpose;
use crate::rules::sight::Concealment;
use crate::rules::{Cover, Melee, Odds, Roll, Wheel};
use crate::units::Ratio;
use crate::units::words::{aimed, capitalized, list};

/// Such as `on 12+ (45%)`.
pub(super) fn chance(needs: Option<i32>, chance: &Ratio) -> String {
    match needs {
        Some(needs) => format!("on {needs}+ ({})", chance.percent()),
        None => format!("{} of the time", chance.percent()),
    }
}

pub(super) fn hits(odds: &Odds) -> String {
    match odds.needs {
        Some(1) => "hits with no roll".to_owned(),
        needs => format!("hits {}", chance(needs, &odds.hit)),
    }
}

/// Such as `double disadvantage`.
pub(super) fn levels(advantage: i32) -> String {
    let roll = Roll::of(advantage);
    match advantage.abs() {
        0 | 1 => roll.to_string(),
        2 => format!("double {roll}"),
        3 => format!("triple {roll}"),
        levels => format!("{levels} levels of {roll}"),
    }
}

impl Attempt<'_> {
    /// `scale` is what size does to its damage.
    pub(super) fn verdict(
        &self,
        answer: &AttackAnswer,
        purpose: Purpose,
        hidden: &[Wheel],
        scale: Option<String>,
    ) -> Verdict {
        let attacker = self.attacker.combatant;
        let name = attacker.name();
        let target = match self.target {
            Some(target) => target.name().to_owned(),
            None => Target::Square(self.to.block.area.corner()).to_string(),
        };
        let wheel = self.wheel.filter(|_| answer.wheels.is_some());
        let target = aimed(&target, wheel);
        let with = if attacker.has_named_attacks() {
            format!(" with {}", answer.with)
        } else {
            String::new()
        };
        let hit = if purpose == Purpose::Aid {
            "aid another against"
        } else {
            "hit"
        };
        if !answer.can_attack {
            let mut verdict = Verdict::new(format!(
                "{name} cannot {hit} {target}{with}: {}.",
                self.shortfall(answer, hidden)
            ));
            if let Some(remedy) = answer.remedies.first() {
                verdict.note(format!("To hit, {}.", remedy.text));
            }
            return verdict;
        }
        let wheels = answer.wheels.as_ref().filter(|_| wheel.is_none());
        let wheels = match wheels.map(|wheels| wheels.values().filter(|it| it.reachable).count()) {
            None => String::new(),
            Some(6) => ", on all 6 wheels".to_owned(),
            Some(reachable) => format!(", on {reachable} of 6 wheels"),
        };
        let mut verdict = Verdict::new(format!("{name} can {hit} {target}{with}{wheels}."));
        let circumstances = circumstances(answer, scale);
        if !circumstances.is_empty() {
            verdict.note(format!("{}.", capitalized(&circumstances.join("; "))));
        }
        if let Some(damage) = answer.damage {
            verdict.note(format!("The roll deals {} damage.", damage.dealt));
        }
        if let Some(remedy) = answer.remedies.first() {
            verdict.note(format!("To do better, {}.", remedy.text));
        }
        verdict
    }

    fn shortfall(&self, answer: &AttackAnswer, hidden: &[Wheel]) -> String {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let weapon = &self.weapon;
        let distance = answer.distance_ft;
        if let Some(condition) = attacker.status.no_attack {
            return format!("it is {condition}");
        }
        if !weapon.ready {
            let kind = if attacker.weapons.iter().any(|it| it.ready) {
                "melee "
            } else {
                ""
            };
            return format!("no {kind}attack is ready");
        }
        if let Some(unusable) = self.inquiry.unusable(self.attacker, weapon, &self.to) {
            return unusable.explain(rules).to_string();
        }
        match ranged::hindrance(rules, attacker, weapon, distance) {
            Some(Hindrance::Prone) => return "it is prone".to_owned(),
            Some(Hindrance::TooFar(range)) => {
                return format!("{distance} away, with a range of {range}");
            }
            None => {}
        }
        let melee = Melee {
            weapon,
            from: &self.attacker.silhouette(),
            to: &self.to,
        };
        let is_near_enough = rules
            .envelope(melee, None)
            .is_some_and(|it| it.is_within(self.to.block));
        let shortfall = match self.wheel {
            _ if answer.cover == Cover::Total => "total cover",
            Some(wheel) if hidden.contains(&wheel) => "it is hidden",
            Some(_) if answer.wheels.is_some() => "it is out of reach",
            None if is_near_enough && !hidden.is_empty() => "each wheel that is in reach is hidden",
            None if answer.wheels.is_some() => "no wheel is in reach",
            _ if is_near_enough => "too close, inside the dead zone",
            _ => return format!("{distance} away, with a reach of {}", weapon.reach.length),
        };
        shortfall.to_owned()
    }
}

/// What bears on an attack that can be made, a phrase each.
fn circumstances(answer: &AttackAnswer, scale: Option<String>) -> Vec<String> {
    let mut phrases = Vec::new();
    if answer.advantage != 0 {
        phrases.push(levels(answer.advantage));
    }
    if answer.defense_advantage != 0 {
        phrases.push(format!(
            "the target defends with {}",
            levels(answer.defense_advantage)
        ));
    }
    if let Some(flank) = &answer.flank {
        phrases.push(format!("flanking with {}", flank.ally));
    } else if answer.flanked {
        phrases.push("the target is flanked".to_owned());
    }
    match answer.cover {
        Cover::None => {}
        Cover::Cover => phrases.push("the target has cover".to_owned()),
        degree => phrases.push(format!("the target has {degree} cover")),
    }
    match answer.concealment {
        Concealment::None => {}
        Concealment::Partial => phrases.push("the target has concealment".to_owned()),

        Concealment::Total => phrases.push("the target is unseen".to_owned()),
    }
    if let Some(scale) = scale {
        phrases.push(format!("physical damage {scale}"));
    }
    if answer.behemoth {
        phrases.push("a behemoth fight".to_owned());
    }
    phrases.extend(answer.odds.as_ref().map(hits));
    if !answer.provokes.is_empty() {
        phrases.push(format!("provokes {}", list(&answer.provokes)));
    }
    phrases
}
