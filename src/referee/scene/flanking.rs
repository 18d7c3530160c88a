//! Who stands opposite whom.

use schemars::JsonSchema;
use serde::Serialize;

use super::Inquiry;
use crate::grid::{Block, Budgeted, BudgetedSearch, Square, opposite_squares};
use crate::rules::threat::flanking::{self, Manner};
use crate::rules::{Combatant, Placed, Weapon};

/// The ally that makes a flank, and the line between the two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flank {
    /// The ally's name.
    pub ally: String,
    /// A square of the attacker and one of the ally, whose centres the line joins.
    pub line: [Square; 2],
    #[serde(skip)]
    pub(crate) manner: Manner,
    /// Both have Outflank.
    #[serde(skip)]
    pub(crate) as_team: bool,
}

/// The attacker's own rider or mount has come with it.
fn placed_with<'c>(attacker: Placed<'_>, partner: &'c Combatant) -> Placed<'c> {
    if partner.group == attacker.combatant.group {
        partner.at(attacker.position)
    } else {
        partner.placed()
    }
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn flanking_line(
        &self,
        a: Block,
        b: Block,
        target: Block,
    ) -> Budgeted<Option<[Square; 2]>> {
        self.budget.spend(2)?;
        let a = self.rules.as_measured(a);
        let b = self.rules.as_measured(b);
        let target = self.rules.as_measured(target);
        Ok(opposite_squares(a, b, target, &self.budget))
    }

    /// Those that could flank the target with the attacker, if they threaten it. Those that make a team with it come
    /// first.
    fn partners(&self, own: &Combatant, target: Placed<'_>) -> Vec<&'a Combatant> {
        let may_partner = |it: &Combatant| {
            self.ask(|rules| flanking::may_partner(rules, own, it, target.combatant))
        };
        let area = target.block().area;
        let mut near = self.in_range_of(area, |it| it.group != own.group && may_partner(it));
        if own.carries || own.mount.is_some() {
            near.extend(self.gather(own.area(), |it| it.group == own.group && may_partner(it)));
        }
        near.sort_by_key(|partner| (!flanking::is_a_team(own, partner), partner.id));
        near
    }

    /// The flank that the attacker has when it makes this attack.
    pub fn flank(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        target: Placed<'_>,
    ) -> Budgeted<Option<Flank>> {
        let found = self.flank_if_in_play(attacker, weapon, target)?;
        Ok(found.filter(|_| self.ask(flanking::is_in_play)))
    }

    /// The one that it would have, if flanking were in play.
    pub fn flank_if_in_play(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        target: Placed<'_>,
    ) -> Budgeted<Option<Flank>> {
        if weapon.ranged {
            return Ok(None);
        }
        let Some(flank) = self.supposing(attacker, || self.other_half(attacker, target))? else {
            return Ok(None);
        };
        let to = target.silhouette();
        let by_threat = self.threat_reach_wielding(attacker, weapon, &to)?;
        let by_attack = self.hit(attacker, weapon, &to, None)?;
        let is_half = self.ask(|rules| {
            let reach = if *rules.flanking.flanker_must_threaten {
                by_threat
            } else {
                by_threat.max(by_attack)
            };
            reach.is_some_and(|reach| flanking::is_half_of_a_flank(reach, target.combatant))
        });
        Ok(is_half.then_some(flank))
    }

    /// The flank that its partners make for an attacker who does its own part.
    fn other_half(&self, attacker: Placed<'_>, target: Placed<'_>) -> Budgeted<Option<Flank>> {
        let own = attacker.combatant;
        let to = target.silhouette();
        let reach_of = |partner| self.threat_reach(placed_with(attacker, partner), &to);
        let is_half = |reach| flanking::is_half_of_a_flank(reach, target.combatant);
        let partners = self.partners(own, target);
        for &partner in &partners {
            let far_side = placed_with(attacker, partner).block();
            if let Some(line) = self.flanking_line(attacker.block(), far_side, to.block)?
                && reach_of(partner)?.is_some_and(is_half)
            {
                return Ok(Some(Flank {
                    ally: partner.name().to_owned(),
                    line,
                    manner: Manner::Opposite,
                    as_team: flanking::is_a_team(own, partner),
                }));
            }
        }
        if !flanking::gangs_up(own, partners.len()) {
            return Ok(None);
        }
        let threatens = |&partner: &&'a Combatant| Ok(reach_of(partner)?.is_some());
        let gang = partners.into_iter().all_where(threatens)?;
        let first = gang.first().filter(|_| flanking::gangs_up(own, gang.len()));
        Ok(first.map(|partner| Flank {
            ally: partner.name().to_owned(),
            line: [attacker.block().area.corner(), partner.area().corner()],
            manner: Manner::Gang,
            as_team: false,
        }))
    }

    /// Two that stand opposite across the target, the attacker aside. It is where it attacks from, and may give cover.
    pub fn other_flankers(
        &self,
        attacker: Placed<'_>,
        target: Placed<'_>,
    ) -> Budgeted<Option<[&'a Combatant; 2]>> {
        let to = target.silhouette();
        let has_moved = attacker.position != attacker.combatant.position;
        let counts = |it: &Combatant| {
            it.is_foe_of(target.combatant) && !(has_moved && it.group == attacker.combatant.group)
        };
        let mut halves: Vec<&Combatant> = Vec::new();
        for foe in self.in_range_of(to.block.area, counts) {
            let reach = self.supposing(attacker, || self.threat_reach(foe.placed(), &to))?;
            if !reach.is_some_and(|reach| flanking::is_half_of_a_flank(reach, target.combatant)) {
                continue;
            }
            for &other in &halves {
                if flanking::may_partner(self.rules, foe, other, target.combatant)
                    && self
                        .flanking_line(foe.position.block, other.position.block, to.block)?
                        .is_some()
                {
                    return Ok(Some([other, foe]));
                }
            }
            halves.push(foe);
        }
        Ok(None)
    }
}
