//! The facts of one attempt to hit, which an attack, a maneuver and a charge all gather alike.

use crate::grid::Budgeted;
use crate::referee::Flank;
use crate::referee::scene::{Inquiry, Tracing};
use crate::rules::movement::charge;
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::odds::{self, Rolls};
use crate::rules::roll::size::{self, Purpose, SizeEffect};
use crate::rules::roll::unseen::{self, Impaired};
use crate::rules::roll::water;
use crate::rules::roll::{Charge, Situation, Stance, damage_dice};
use crate::rules::sight::Concealment;
use crate::rules::threat::facing::{self, FreeFlanks};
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

/// What an attack comes to. One that cannot be made has no flank, odds or damage.
pub(super) struct Assessment {
    pub cover: Cover,
    /// The target's wheels that cover hides.
    pub hidden: Vec<Wheel>,
    pub flank: Option<Flank>,
    pub flanked: bool,
    pub concealment: Concealment,
    pub sneak_attack: bool,
    pub impaired: Vec<Impaired>,
    /// For the attacker, and for the target.
    pub size: [SizeEffect; 2],
    pub advantage: i32,
    pub defense_advantage: i32,
    pub odds: Option<Odds>,
    /// Of a hit.
    pub damage: Option<Damage>,
}

impl<'a> Attempt<'a> {
    pub fn on(
        inquiry: &'a Inquiry<'a>,
        attacker: Placed<'a>,
        weapon: Weapon,
        target: &'a Combatant,
    ) -> Self {
        Self {
            inquiry,
            attacker,
            weapon,
            target: Some(target),
            to: target.silhouette(),
            wheel: None,
            called_cover: None,
        }
    }

    pub fn can_strike(&self, wheel: Option<Wheel>) -> Budgeted<bool> {
        match self.called_cover {
            _ if !self.weapon.ready => Ok(false),
            None => self
                .inquiry
                .can_strike(self.attacker, &self.weapon, &self.to, wheel),
            Some(Cover::Total) => Ok(false),
            Some(_) => {
                self.inquiry
                    .can_strike_in_the_open(self.attacker, &self.weapon, &self.to, wheel)
            }
        }
    }

    pub fn distance(&self) -> Length {
        let rules = self.inquiry.rules;
        distance::of(rules, rules.offset(self.attacker.block(), self.to.block))
    }

    /// Notes cover, allies, size and every modifier.
    pub fn assess(
        &self,
        purpose: Purpose,
        charge: Option<Charge>,
        ignore_dr: bool,
        why: &mut Why,
    ) -> Budgeted<Assessment> {
        let rules = self.inquiry.rules;
        let can_strike = self.can_strike(self.wheel)?;
        let mut situation = self.situation()?;
        situation.purpose = purpose;
        situation.charge = charge;
        situation.hidden = self.hidden_wheels(why)?;
        situation.wheel = self.aimed_wheel(&situation.hidden)?;
        situation.cover = self.cover(why)?;
        let flank = if can_strike {
            self.add_others(&mut situation, why)?
        } else {
            None
        };
        let is_a_swarms = odds::is_a_swarms(&situation);
        let size = if is_a_swarms {
            Default::default()
        } else {
            size::attack(rules, situation.sizes(), purpose, why)
        };
        size::explain_behemoth(rules, situation.sizes(), why);
        let damage = if can_strike {
            self.damage(&situation, why)
        } else {
            None
        };
        let is_rolled = can_strike && !is_a_swarms;
        let silent = &mut Why::silent();
        let rolls = Rolls::new(
            rules,
            &situation,
            size,
            if is_rolled { why } else { silent },
        );
        let mut odds = match can_strike {
            true if is_a_swarms => Some(odds::of_a_swarm(rules, &situation, why)),
            true => rolls.attack_odds(why),
            false => None,
        };
        if let (Some(odds), Some(damage)) = (&mut odds, &damage) {
            let rule = self.damage_rule(ignore_dr);
            odds.mean_damage = Some(rule.mean_of_an_attack(damage, &odds.hit, why));
        }
        Ok(Assessment {
            advantage: rolls.attack.advantage,
            defense_advantage: rolls.defense.advantage,
            cover: situation.cover,
            concealment: situation.view(rules).concealment,
            sneak_attack: is_rolled
                && self
                    .inquiry
                    .ask(|rules| unseen::allows_sneak_attack(rules, &situation)),
            impaired: unseen::impaired(rules, &situation),
            flanked: situation.flanked,
            hidden: situation.hidden,
            flank,
            size,
            odds,
            damage,
        })
    }

    /// How the two stand, before cover and allies.
    pub fn situation(&self) -> Budgeted<Situation<'_>> {
        let attacker = self.attacker;
        let mut situation = Situation::new(
            attacker.combatant,
            &self.weapon,
            self.target,
            [attacker.silhouette(), self.to],
        );
        situation.distance = self.distance();
        let stance = |creature: Placed<'_>, free: FreeFlanks, other: &Silhouette| Stance {
            off_facing: facing::bands_off(creature, free, other.block.area),
            in_close_combat: self.inquiry.is_in_close_combat(creature),
        };
        situation.attacker_stance = stance(attacker, FreeFlanks::of(self.weapon.hand), &self.to);
        if let Some(target) = self.target {
            situation.target_stance = self.inquiry.supposing(attacker, || {
                stance(target.placed(), FreeFlanks::OF_DEFENSE, &situation.from)
            });
        }
        situation.sight = self.inquiry.glances(attacker, self.target, &self.to)?;
        Ok(situation)
    }

    /// A melee attack's is over the squares that it reaches, or over all of them if it reaches none.
    fn cover(&self, why: &mut Why) -> Budgeted<Cover> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        if let Some(called) = self.called_cover {
            let cover = inquiry.ask(|rules| cover::as_called(rules, called));
            why.extend([cover::explain_called(rules, cover)]);
            return Ok(cover);
        }
        let tracing = if self.weapon.ranged {
            Tracing::Shot
        } else {
            Tracing::Melee(inquiry.in_reach(self.attacker, &self.weapon, &self.to, self.wheel)?)
        };
        let (cover, obstacle) = inquiry.cover(self.attacker, &self.to, tracing)?;
        if cover == Cover::None {
            why.extend(inquiry.cover_waived(self.attacker, &self.to, tracing)?);
        } else {
            why.extend([inquiry.explain_cover(cover, obstacle)]);
            if !self.weapon.ranged {
                why.extend(cover::explain_soft(rules, cover));
            }
        }
        Ok(cover)
    }

    /// Notes the wheels that a low wall or a ledge hides, and gives them.
    fn hidden_wheels(&self, why: &mut Why) -> Budgeted<Vec<Wheel>> {
        let mut hidden = Vec::new();
        if self.called_cover.is_some() {
            return Ok(hidden);
        }
        let melee = Melee {
            weapon: &self.weapon,
            from: &self.attacker.silhouette(),
            to: &self.to,
        };
        let mut hider = None;
        for &wheel in Wheel::ALL {
            if let Some(found) = self.inquiry.hider(melee, wheel)? {
                hidden.push(wheel);
                hider.get_or_insert(found);
            }
        }
        if let Some(hider) = hider {
            let cite = self
                .inquiry
                .rules
                .cite(Rule::LowObstacles)
                .source(Source::Ruling);
            why.note(cite, format!("{hider} hides the {}", list(&hidden)));
        }
        Ok(hidden)
    }

    /// The wheel that was named, or where cover makes a difference between them, the best that is in reach.
    fn aimed_wheel(&self, hidden: &[Wheel]) -> Budgeted<Option<Wheel>> {
        if self.wheel.is_some() || hidden.is_empty() {
            return Ok(self.wheel);
        }
        let mut reachable = Vec::new();
        for &wheel in Wheel::ALL {
            if self.can_strike(Some(wheel))? {
                reachable.push(wheel);
            }
        }
        Ok(reachable
            .into_iter()
            .min_by_key(|wheel| wheel.is_beside_any(hidden)))
    }

    /// Adds what others do: a flank, or a melee that a shot goes into. It gives the attacker's own flank.
    pub fn add_others(
        &self,
        situation: &mut Situation<'_>,
        why: &mut Why,
    ) -> Budgeted<Option<Flank>> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let Some(target) = self.target.filter(|_| situation.purpose != Purpose::Object) else {
            return Ok(None);
        };
        let mut flank = None;
        if self.weapon.ranged {
            self.add_melee(situation, target, why)?;
        } else {
            flank = inquiry.flank_if_in_play(self.attacker, &self.weapon, target.placed())?;
            why.extend(flanking::explain(
                rules,
                target,
                flank.as_ref().map(|it| (&*it.ally, it.manner)),
            ));
            flank = flank.filter(|_| flanking::is_in_play(rules));
        }
        situation.flanking = flank.is_some();
        situation.flanks_as_team = flank.as_ref().is_some_and(|it| it.as_team);
        situation.flanked = flank.is_some() && flanking::is_a_condition(rules);
        if flank.is_none()
            && flanking::is_a_condition(rules)
            && let Some([first, second]) = inquiry.other_flankers(self.attacker, target.placed())?
        {
            why.note(
                rules.cite(Rule::Flanking),
                format!("{} and {} flank the target", first.name(), second.name()),
            );
            situation.flanked = true;
        }
        Ok(flank)
    }

    fn add_melee(
        &self,
        situation: &mut Situation<'_>,
        target: &Combatant,
        why: &mut Why,
    ) -> Budgeted<()> {
        let inquiry = self.inquiry;
        let engagement = inquiry.engagement(self.attacker.combatant, target)?;
        situation.engaged = inquiry.shoots_into(self.attacker, target, engagement.as_ref())?;
        if engagement.is_some() && situation.engaged.is_none() {
            let cite = inquiry
                .rules
                .cite_setting(&inquiry.rules.ranged.melee_penalty_eases);
            why.note(
                cite,
                "the target is in melee, but part of it is far enough from any friend to aim at",
            );
        }
        situation.under_threat = target.is_foe_of(self.attacker.combatant)
            && inquiry.threatens(target.placed(), self.attacker)?;
        Ok(())
    }

    /// What a hit rolls, if that is known.
    fn damage(&self, situation: &Situation<'_>, why: &mut Why) -> Option<Damage> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let printed = attacker
            .attack(&self.weapon)
            .damage
            .as_ref()
            .filter(|_| situation.purpose != Purpose::Aid)?;
        let damage = damage_dice::of(rules, situation, printed, why);
        Some(match situation.charge {
            Some(run) => charge::damage(rules, attacker, &self.weapon, run.speed, damage, why),
            None => damage,
        })
    }

    pub fn damage_rule(&self, ignore_dr: bool) -> DamageRule<'a> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let rule = match self.target {
            Some(target) => DamageRule::between(
                rules,
                attacker,
                target,
                target.creature.dr.as_ref().filter(|_| !ignore_dr),
            ),
            None => DamageRule::new(rules, attacker.body.size, attacker.body.size, None),
        };
        let [stratum, _] = self.inquiry.strata(&self.attacker.silhouette(), &self.to);
        rule.dragged_if(water::drags(attacker, &self.weapon, stratum))
    }

    /// The foes that get an attack of opportunity because this attack is made.
    pub fn provoked(&self, why: &mut Why) -> Budgeted<Vec<String>> {
        self.inquiry
            .provoked_by_attack(self.attacker, &self.weapon, self.target, why)
    }
}
