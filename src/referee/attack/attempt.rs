//! The facts of one attempt to hit, which an attack, a maneuver and a charge all gather alike.

use crate::grid::Budgeted;
use crate::referee::Flank;
use crate::referee::scene::{Inquiry, Tracing};
use crate::rules::movement::charge;
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::size::Purpose;
use crate::rules::roll::{Situation, effects, odds};
use crate::rules::threat::{cover, flanking};
use crate::rules::{
    Combatant, Cover, Melee, Odds, Placed, Rule, Silhouette, Source, Weapon, Wheel, Why, distance,
};
use crate::units::words::list;
use crate::units::{Damage, Length};

/// One creature, with one weapon, against one target.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: Placed<'a>,
    pub weapon: Weapon,
    /// `None` for a square.
    pub target: Option<&'a Combatant>,
    pub to: Silhouette,
    /// The one wheel that is aimed at.
    pub wheel: Option<Wheel>,
    /// The game master's word on cover, which overrules the walls.
    pub called_cover: Option<Cover>,
}

impl<'a> Attempt<'a> {
    pub fn on(
        inquiry: &'a Inquiry<'a>,
        attacker: Placed<'a>,
        weapon: Weapon,
        target: &'a Combatant,
    ) -> Self {
        let to = target.silhouette();
        Self {
            inquiry,
            attacker,
            weapon,
            target: Some(target),
            to,
            wheel: None,
            called_cover: None,
        }
    }

    pub fn can_strike(&self, wheel: Option<Wheel>) -> Budgeted<bool> {
        let Self {
            inquiry,
            attacker,
            ref weapon,
            ref to,
            ..
        } = *self;
        Ok(weapon.ready
            && match self.called_cover {
                None => inquiry.can_strike(attacker, weapon, to, wheel)?,
                Some(called) => {
                    called != Cover::Total
                        && inquiry.can_strike_in_the_open(attacker, weapon, to, wheel)?
                }
            })
    }

    pub fn distance(&self) -> Length {
        distance::of(
            self.inquiry.rules,
            self.inquiry
                .rules
                .offset(self.attacker.block(), self.to.block),
        )
    }

    /// A melee attack's is over the squares that it reaches, or over all of them if it reaches none.
    pub fn cover(&self, why: &mut Why) -> Budgeted<Cover> {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            wheel,
            ..
        } = *self;
        if let Some(called) = self.called_cover {
            why.extend([cover::explain_called(inquiry.rules, called)]);
            return Ok(called);
        }
        let tracing = if weapon.ranged {
            Tracing::Shot
        } else {
            Tracing::Melee(inquiry.in_reach(attacker, &weapon, &to, wheel)?)
        };
        let (degree, obstacle) = inquiry.cover(attacker, &to, tracing)?;
        why.extend(if degree == Cover::None {
            inquiry.cover_waived(attacker, &to, tracing)?
        } else {
            Some(cover::explain(
                inquiry.rules,
                degree,
                obstacle.map_or_else(|| "a wall".to_owned(), |it| it.to_string()),
            ))
        });
        Ok(degree)
    }

    /// Notes the wheels that a low wall or a ledge hides, and gives them.
    pub fn hidden_wheels(&self, why: &mut Why) -> Budgeted<Vec<Wheel>> {
        let melee = Melee {
            weapon: &self.weapon,
            from: &self.attacker.silhouette(),
            to: &self.to,
        };
        let mut hidden = Vec::new();
        let mut hider = None;
        for &wheel in Wheel::ALL.iter().filter(|_| self.called_cover.is_none()) {
            if let Some(found) = self.inquiry.hider(melee, wheel)? {
                hidden.push(wheel);
                hider.get_or_insert(found);
            }
        }
        let cite = self
            .inquiry
            .rules
            .cite(Rule::LowObstacles)
            .source(Source::Ruling);
        why.extend(hider.map(|it| cite.because(format!("{it} hides the {}", list(&hidden)))));
        Ok(hidden)
    }

    /// For a square that is struck, a sentence if `threat` leaves it out because of the wheels of one who stood there.
    pub fn bare_square(&self, why: &mut Why) -> Budgeted<String> {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            ..
        } = *self;
        let size = attacker.combatant.body.size;
        let is_bare = self.target.is_none() && inquiry.rules.has_wheels();
        let standing = Silhouette::standing(size).moved(to.block.area, to.feet);
        if !is_bare
            || weapon.ranged
            || (Self {
                to: standing,
                ..*self
            })
            .can_strike(None)?
        {
            return Ok(String::new());
        }
        why.note(
            inquiry.rules.cite(Rule::LevelPenalty).source(Source::Ruling),
            "a bare square has no wheels and costs no level penalty; a threat is measured to a creature, which does",
        );
        Ok(format!(
            " That is the bare square: a {} creature standing there is out of reach.",
            size.title()
        ))
    }

    /// The facts that need no looking round.
    pub fn situation<'s>(&'s self, maneuver: Option<Maneuver<'s>>) -> Situation<'s> {
        let attacker = self.attacker.combatant;
        let target = self.target;
        let plain = Situation::new(
            attacker,
            &self.weapon,
            target,
            [self.attacker.silhouette(), self.to],
        );
        Situation {
            maneuver,
            distance: self.distance(),
            ..plain
        }
    }

    /// Adds what the attacker's allies do: a flank in melee, or a melee that a shot goes into.
    pub fn add_allies(
        &self,
        situation: &mut Situation<'_>,
        why: &mut Why,
    ) -> Budgeted<Option<Flank>> {
        let Self {
            inquiry,
            attacker,
            weapon,
            ..
        } = *self;
        let Some(target) = self.target.filter(|_| situation.purpose != Purpose::Object) else {
            return Ok(None);
        };
        if weapon.ranged {
            let engagement = inquiry.engagement(attacker.combatant, target)?;
            situation.engaged_with = inquiry.shoots_into(attacker, target, engagement.as_ref())?;
            if engagement.is_some() && situation.engaged_with.is_none() {
                why.note(
                    inquiry.rules.cite(Rule::Ranged),
                    "the target is in melee, but part of it is far enough from any friend to aim at",
                );
            }
            return Ok(None);
        }
        let found = inquiry.flank(
            attacker,
            &weapon,
            target.placed(),
            &inquiry.allies_threatening(attacker.combatant, target.placed())?,
        )?;
        why.extend(flanking::explain(
            inquiry.rules,
            target,
            found.as_ref().map(|it| (&*it.flank.ally, it.opposite)),
        ));
        let found = found.filter(|_| flanking::is_in_play(inquiry.rules));
        situation.flanking = found.is_some();
        situation.flanks_as_team = found.as_ref().is_some_and(|it| it.as_team);
        Ok(found.map(|it| it.flank))
    }

    pub fn damage_rule(&self, ignore_dr: bool) -> DamageRule<'a> {
        let rules = self.inquiry.rules;
        let size = self.attacker.combatant.body.size;
        self.target
            .map_or(DamageRule::new(rules, size, size, None), |target| {
                DamageRule::between(
                    rules,
                    self.attacker.combatant,
                    target,
                    target.creature.dr.as_ref().filter(|_| !ignore_dr),
                )
            })
    }

    /// Notes every modifier. It gives the odds if the figures are known, and the damage of a hit if that is.
    pub fn odds(
        &self,
        situation: &Situation<'_>,
        rule: &DamageRule<'_>,
        why: &mut Why,
    ) -> (Option<Odds>, Option<Damage>) {
        let rules = self.inquiry.rules;
        let attack = self.attacker.combatant.attack(&self.weapon);
        let damage = attack
            .damage
            .as_ref()
            .filter(|_| situation.purpose != Purpose::Aid)
            .map(|printed| {
                let damage = effects::damage(rules, situation, printed, why);
                if situation.charging {
                    charge::damage(rules, self.attacker.combatant, &self.weapon, damage, why)
                } else {
                    damage
                }
            });
        let of_a_hit = damage
            .as_ref()
            .map(|damage| (damage.clone(), rule.mean(damage)));
        (
            odds::of_attack(rules, situation, attack.bonus_before_size, of_a_hit, why),
            damage,
        )
    }

    /// The foes that get an attack of opportunity because this attack is made.
    pub fn provoked(&self, why: &mut Why) -> Budgeted<Vec<String>> {
        let foes = if self.weapon.provokes {
            self.inquiry.threateners(self.attacker)?
        } else {
            Vec::new()
        };
        self.inquiry
            .opportunists(&foes, self.attacker, "for this attack", why)
    }
}
