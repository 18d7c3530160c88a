//! The ruling on an attack, in a sentence or two.

use super::{AttackAnswer, Attempt, Target};
use crate::rules::roll::ranged::{self, Hindrance};
use crate::rules::{Cover, Melee, Odds, Roll, Wheel};
use crate::units::words::{aimed, capitalized, list};

pub(super) fn hits_on(odds: &Odds) -> String {
    if odds.needs == 1 {
        "hits with no roll".to_owned()
    } else {
        format!("hits on {}+ ({})", odds.needs, odds.hit.percent())
    }
}

impl Attempt<'_> {
    pub(super) fn verdict(
        &self,
        answer: &AttackAnswer,
        hidden: &[Wheel],
        scale: Option<String>,
    ) -> String {
        let Self {
            attacker,
            target,
            to,
            ..
        } = *self;
        let target = target.map_or_else(
            || Target::Square(to.block.area.corner()).to_string(),
            |target| target.name().to_owned(),
        );
        let wheel = self.wheel.filter(|_| answer.wheels.is_some());
        let target = aimed(&target, wheel);
        let with = if attacker.combatant.creature.attacks.is_empty() {
            String::new()
        } else {
            format!(" with {}", answer.with)
        };
        let dealt = answer.damage.map_or(String::new(), |damage| {
            format!(" The roll deals {} damage.", damage.dealt)
        });
        if !answer.can_attack {
            let remedy = answer
                .remedies
                .first()
                .map_or(String::new(), |remedy| format!(" To hit, {}.", remedy.text));
            return format!(
                "{} cannot hit {target}{with}: {}.{remedy}",
                attacker.combatant.name(),
                self.shortfall(answer, hidden)
            );
        }
        let wheels = match answer
            .wheels
            .as_ref()
            .map(|wheels| wheels.values().filter(|wheel| wheel.reachable).count())
        {
            _ if wheel.is_some() => String::new(),
            None => String::new(),
            Some(6) => ", on all 6 wheels".to_owned(),
            Some(reachable) => format!(", on {reachable} of 6 wheels"),
        };
        let notes = [
            (answer.roll != Roll::Normal).then(|| answer.roll.to_string()),
            answer
                .flank
                .as_ref()
                .map(|flank| format!("flanking with {}", flank.ally)),
            match answer.cover {
                Cover::None => None,
                Cover::Cover => Some("the target has cover".to_owned()),
                degree => Some(format!("the target has {degree} cover")),
            },
            scale.map(|scale| format!("physical damage {scale}")),
            answer.behemoth.then(|| "a behemoth fight".to_owned()),
            answer.odds.as_ref().map(hits_on),
            (!answer.provokes.is_empty()).then(|| format!("provokes {}", list(&answer.provokes))),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let notes = if notes.is_empty() {
            notes
        } else {
            format!(" {}.", capitalized(&notes))
        };
        format!(
            "{} can hit {target}{with}{wheels}.{notes}{dealt}",
            attacker.combatant.name()
        )
    }

    fn shortfall(&self, answer: &AttackAnswer, hidden: &[Wheel]) -> String {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            ..
        } = *self;
        if let Some(condition) = attacker.combatant.status.no_attack {
            return format!("it is {condition}");
        }
        let hindrance = ranged::hindrance(
            inquiry.rules,
            attacker.combatant,
            &weapon,
            answer.distance_ft,
        );
        match inquiry.rules.envelope(
            Melee {
                weapon: &weapon,
                from: &attacker.silhouette(),
                to: &to,
            },
            None,
        ) {
            _ if !weapon.ready && attacker.combatant.weapons.iter().any(|it| it.ready) => {
                "no melee attack is ready".to_owned()
            }
            _ if !weapon.ready => "no attack is ready".to_owned(),
            _ if hindrance == Some(Hindrance::Prone) => "it is prone".to_owned(),
            _ if let Some(Hindrance::TooFar(range)) = hindrance => {
                format!("{} away, with a range of {range}", answer.distance_ft)
            }
            _ if answer.cover == Cover::Total => "total cover".to_owned(),
            _ if self.wheel.is_some_and(|wheel| hidden.contains(&wheel)) => {
                "it is hidden".to_owned()
            }
            _ if answer.wheels.is_some() && self.wheel.is_some() => "it is out of reach".to_owned(),
            _ if answer.wheels.is_some() => "no wheel is in reach".to_owned(),
            Some(envelope) if envelope.is_within(to.block) => {
                "too close, inside the dead zone".to_owned()
            }
            _ => format!(
                "{} away, with a reach of {}",
                answer.distance_ft, weapon.reach.length
            ),
        }
    }
}
