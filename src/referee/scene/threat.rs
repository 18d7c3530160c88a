//! Whom a creature threatens, and who gets an attack of opportunity on it where it stands.

use super::{Inquiry, Sight, Tracing};
use crate::grid::{Budgeted, BudgetedSearch, Square};
use crate::rules::threat::opportunity::{self, Excuse};
use crate::rules::threat::{cover, weapons};
use crate::rules::{Combatant, Cover, Envelope, Placed, Rule, Silhouette, Weapon, Why};
use crate::units::Length;

impl<'a> Inquiry<'a> {
    /// What an attack that threatens covers, if it is brought to bear on the target. Cover is left aside.
    #[inline]
    fn bearing(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
    ) -> Budgeted<Option<Envelope<'a>>> {
        let found = self.in_sight(attacker, weapon, to, None)?;
        Ok(found.filter(|_| {
            weapons::bears_on(attacker, weapon, to) && self.unusable(attacker, weapon, to).is_none()
        }))
    }

    /// The squares of the target that an attack which threatens gets to. Cover that is less than total is left aside.
    pub fn squares_threatened(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
    ) -> Budgeted<Vec<Square>> {
        let mut squares = Vec::new();
        if self.are_sealed_apart(&attacker.silhouette(), to) {
            return Ok(squares);
        }
        for weapon in attacker.combatant.threatening() {
            let Some(envelope) = self.bearing(attacker, weapon, to)? else {
                continue;
            };
            let sight = Sight::new(self, &attacker.silhouette(), to.block.area);
            for square in to.block.area.squares() {
                if !self.terrain.passage.is_solid(square)
                    && self.reaches(Some(envelope), to.block, square)?
                    && sight.sees(square, to.top())?
                {
                    squares.push(square);
                }
            }
        }
        Ok(squares)
    }

    /// The longest grid reach with which the attacker threatens the target, if it does.
    #[inline]
    pub fn threat_reach(&self, attacker: Placed<'_>, to: &Silhouette) -> Budgeted<Option<Length>> {
        self.longest_threat(attacker, attacker.combatant.threatening(), to)
    }

    /// The same, once it has the grip that `wielded` takes.
    pub fn threat_reach_wielding(
        &self,
        attacker: Placed<'_>,
        wielded: &Weapon,
        to: &Silhouette,
    ) -> Budgeted<Option<Length>> {
        let own = attacker.combatant;
        if own.attack(wielded).grip == wielded.grip {
            return self.threat_reach(attacker, to);
        }
        let held = |weapon: &Weapon| {
            let regripped = weapon.regripped(self.rules, &own.body);
            regripped
                .filter(|it| it.index == wielded.index)
                .unwrap_or(*weapon)
        };
        let weapons: Vec<_> = own.threatening().map(held).collect();
        self.longest_threat(attacker, weapons.iter(), to)
    }

    #[inline]
    fn longest_threat<'w>(
        &self,
        attacker: Placed<'_>,
        weapons: impl Iterator<Item = &'w Weapon>,
        to: &Silhouette,
    ) -> Budgeted<Option<Length>> {
        let mut longest = None;
        for weapon in weapons {
            if let Some(envelope) = self.bearing(attacker, weapon, to)?
                && self.is_open_to_threat(attacker, to, envelope)?
            {
                longest = longest.max(Some(envelope.reach.length));
            }
        }
        Ok(longest)
    }

    #[inline]
    fn is_open_to_threat(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        envelope: Envelope<'_>,
    ) -> Budgeted<bool> {
        let switch = &self.rules.cover.cover_ends_threat;
        if !**switch && !switch.house {
            return self.is_exposed(&attacker.silhouette(), to, Some(envelope));
        }
        if !switch.house {
            return self.is_uncovered(attacker, to, envelope);
        }
        let (cover, _) = self.cover(attacker, to, Tracing::Melee(Some(envelope)))?;
        Ok(self.ask(|rules| cover::leaves_a_threat(rules, cover)))
    }

    pub fn threatens(&self, attacker: Placed<'_>, target: Placed<'_>) -> Budgeted<bool> {
        Ok(self.threat_reach(attacker, &target.silhouette())?.is_some())
    }

    /// The foes that threaten a creature, in the encounter's order.
    pub fn threateners(&self, creature: Placed<'_>) -> Budgeted<Vec<&'a Combatant>> {
        let near = self.in_range_of(creature.block().area, |foe| {
            foe.is_foe_of(creature.combatant)
        });
        near.into_iter()
            .all_where(|foe| self.threatens(foe.placed(), creature))
    }

    /// Whether `foe` would take an attack of opportunity on `creature`, given an opening.
    pub fn is_on_guard(&self, foe: &Combatant, creature: &Combatant) -> bool {
        foe.is_foe_of(creature)
            && foe.threatening().next().is_some()
            && self.ask(|rules| opportunity::excuse(rules, foe).is_none())
    }

    /// Whether `foe` threatens the creature with no cover or total concealment to stop it. `moving` says that the creature is passing through.
    pub fn has_opening(
        &self,
        foe: &Combatant,
        creature: Placed<'_>,
        moving: bool,
    ) -> Budgeted<bool> {
        let to = creature.silhouette();
        let gives_cover = |it: Placed<'_>| {
            let is_passed = moving && it.block().overlaps(to.block);
            (!is_passed || cover::is_given_in_passing(it.combatant, creature.combatant))
                && self.ask(|rules| cover::is_given_by(rules, it.combatant))
        };
        for weapon in foe.threatening() {
            if let Some(envelope) = self.bearing(foe.placed(), weapon, &to)? {
                let (cover, _): (Cover, _) = self.cover_from(
                    gives_cover,
                    foe.placed(),
                    &to,
                    Tracing::Melee(Some(envelope)),
                )?;
                if !self.ask(|rules| cover::stops_opportunity(rules, cover)) {
                    return Ok(self.hidden_by(foe.placed(), creature)?.is_none());
                }
            }
        }
        Ok(false)
    }

    /// Whether the creature provokes nothing from `foe` because it threatens that foe back.
    pub fn holds_off(&self, creature: Placed<'_>, foe: &Combatant) -> Budgeted<bool> {
        let setting = &self.rules.opportunity.provoking;
        if !opportunity::threat_holds_off(self.rules) && !setting.house {
            return Ok(false);
        }
        Ok(self.threatens(creature, foe.placed())? && self.ask(opportunity::threat_holds_off))
    }

    /// Why a foe that threatens the creature gets no attack when it acts where it stands.
    fn excuse(&self, foe: &Combatant, creature: Placed<'_>) -> Budgeted<Option<Excuse>> {
        Ok(if !self.is_on_guard(foe, creature.combatant) {
            opportunity::excuse(self.rules, foe).or(Some(Excuse::Cover))
        } else if let Some(veil) = self.hidden_by(foe.placed(), creature)? {
            Some(Excuse::Unseen(veil))
        } else if !self.has_opening(foe, creature, false)? {
            Some(Excuse::Cover)
        } else {
            self.holds_off(creature, foe)?.then_some(Excuse::HeldOff)
        })
    }

    /// Those of `foes`, who all threaten the creature, that get an attack when it `acts` where it stands.
    pub fn opportunists(
        &self,
        foes: &[&Combatant],
        creature: Placed<'_>,
        acts: &str,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let rules = self.rules;
        let mut names = Vec::new();
        for foe in foes {
            let name = foe.name();
            if let Some(excuse) = self.excuse(foe, creature)? {
                let (cite, excuse) = excuse.explain(rules);
                why.note(
                    cite,
                    format!("{name} threatens it but gets no attack: {excuse}"),
                );
                continue;
            }
            let unanswered = if opportunity::threat_holds_off(rules) {
                ", since it is not threatened back"
            } else {
                ""
            };
            why.note(
                rules.cite(Rule::Opportunity),
                format!("{name} gets an attack of opportunity {acts}{unanswered}"),
            );
            why.extend(opportunity::explain_handicap(rules, foe));
            names.push(name.to_owned());
        }
        Ok(names)
    }

    /// The foes that get an attack of opportunity because this attack is made.
    pub fn provoked_by_attack(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        target: Option<&Combatant>,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let attack = attacker.combatant.attack(weapon);
        let mut foes = self.threateners(attacker)?;
        foes.retain(|foe| {
            let is_target = target.is_some_and(|it| it.id == foe.id);
            self.ask(|rules| opportunity::attack_provokes(rules, attack, is_target))
        });
        self.opportunists(&foes, attacker, "for this attack", why)
    }
}
