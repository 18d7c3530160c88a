//! Whether a foe has an opening for an attack of opportunity.

use super::{Inquiry, Tracing};
use crate::grid::{Budgeted, BudgetedSearch};
use crate::rules::threat::cover;
use crate::rules::threat::opportunity::{self, Excuse};
use crate::rules::{Combatant, Placed, Rule, Why};

impl<'a> Inquiry<'a> {
    /// Whether `foe` would take an attack of opportunity on `creature`, given an opening.
    pub fn is_on_guard(&self, foe: &Combatant, creature: &Combatant) -> bool {
        foe.is_foe_of(creature)
            && foe.threatening().next().is_some()
            && self.ask(|rules| opportunity::excuse(rules, foe, creature).is_none())
    }

    /// Whether `foe` threatens the creature with no cover in the way. `moving` says that it is passing through.
    pub fn has_opening(
        &self,
        foe: &Combatant,
        creature: Placed<'_>,
        moving: bool,
    ) -> Budgeted<bool> {
        let foe = foe.placed();
        let to = creature.silhouette();
        let gives = |it: &Combatant| {
            (!moving
                || !it.position.block.overlaps(to.block)
                || cover::is_given_in_passing(it, creature.combatant))
                && self.ask(|rules| cover::is_given_by(rules, it))
        };
        foe.combatant.threatening().any_where(|weapon| {
            let Some(envelope) = self.in_sight(foe, weapon, &to, None)? else {
                return Ok(false);
            };
            Ok(!opportunity::is_stopped_by(
                self.cover_from(gives, foe, &to, Tracing::Melee(Some(envelope)))?
                    .0,
            ))
        })
    }

    /// The foes that threaten a creature, in the encounter's order.
    pub fn threateners(&self, creature: Placed<'_>) -> Budgeted<Vec<&'a Combatant>> {
        let to = creature.silhouette();
        let near = self.in_range_of(to.block.area, |foe| foe.is_foe_of(creature.combatant));
        near.into_iter()
            .all_where(|foe| Ok(self.threat_reach(foe.placed(), &to)?.is_some()))
    }

    /// Those of `foes`, who all threaten the creature, that get an attack when it `acts` where it stands.
    pub fn opportunists(
        &self,
        foes: &[&Combatant],
        creature: Placed<'_>,
        acts: &str,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let mut names = Vec::new();
        for foe in foes {
            let name = foe.name();
            if self.is_on_guard(foe, creature.combatant)
                && self.has_opening(foe, creature, false)?
            {
                why.note(
                    self.rules.cite(Rule::Opportunity),
                    format!("{name} gets an attack of opportunity {acts}"),
                );
                names.push(name.to_owned());
            } else {
                let (cite, excuse) = opportunity::excuse(self.rules, foe, creature.combatant)
                    .unwrap_or(Excuse::Cover)
                    .explain(self.rules);
                why.note(
                    cite,
                    format!("{name} threatens it but gets no attack: {excuse}"),
                );
            }
        }
        Ok(names)
    }
}
