//! Whether a shot goes into a melee.

use super::{Inquiry, Sight};
use crate::grid::{Area, Block, Budgeted, BudgetedSearch, Square};
use crate::rules::roll::ranged::{self, Engaged};
use crate::rules::{Combatant, Placed, distance};
use crate::units::Length;

/// The melee that the target of a shot is in.
pub(in crate::referee) struct Engagement {
    engaged: Engaged,
    /// The target's squares that are far enough from every friend of the shooter to aim at freely.
    clear: Vec<Square>,
}

impl Inquiry<'_> {
    /// It is the same wherever the shooter stands.
    pub fn engagement(
        &self,
        shooter: &Combatant,
        target: &Combatant,
    ) -> Budgeted<Option<Engagement>> {
        let clearance = target
            .area()
            .widened(ranged::melee_clearance_at_most(self.rules));
        let is_third = |it: &Combatant| it.id != shooter.id && it.id != target.id;
        let mut near = self.in_range_of(target.zone().spanning(clearance), is_third);
        let opponents = self.without(shooter, || {
            near.iter()
                .copied()
                .all_where(|other| self.is_engaged(shooter, other, target))
        })?;
        let Some(largest) = opponents.iter().map(|it| it.body.size).max() else {
            return Ok(None);
        };
        let nearest = self
            .nearest(&opponents, target.position.block)
            .unwrap_or_default();
        near.retain(|it| it.is_ally_of(shooter));
        let clear = target.area().squares().all_where(|&square| {
            self.budget.spend(near.len())?;
            let part = Block {
                area: Area::of(square),
                ..target.position.block
            };
            let to_a_friend = self.nearest(&near, part);
            Ok(self.ask(|rules| ranged::is_clear_of_melee(rules, to_a_friend)))
        })?;
        Ok(Some(Engagement {
            engaged: Engaged { largest, nearest },
            clear,
        }))
    }

    fn is_engaged(
        &self,
        shooter: &Combatant,
        other: &Combatant,
        target: &Combatant,
    ) -> Budgeted<bool> {
        if !ranged::could_be_engaged(other, target) {
            return Ok(false);
        }
        let threatens = self.threatens(other.placed(), target.placed())?;
        let is_threatened = self.threatens(target.placed(), other.placed())?;
        Ok(self.ask(|rules| {
            ranged::is_engaged(rules, other.is_ally_of(shooter), threatens, is_threatened)
        }))
    }

    fn nearest(&self, creatures: &[&Combatant], to: Block) -> Option<Length> {
        let offsets = creatures
            .iter()
            .map(|it| self.rules.offset(it.position.block, to));
        offsets.map(|offset| distance::of(self.rules, offset)).min()
    }

    /// The melee, unless the shooter can see a part of the target that is clear of it.
    pub fn shoots_into(
        &self,
        shooter: Placed<'_>,
        target: &Combatant,
        melee: Option<&Engagement>,
    ) -> Budgeted<Option<Engaged>> {
        let Some(Engagement { engaged, clear }) = melee else {
            return Ok(None);
        };
        let sight = Sight::new(self, &shooter.silhouette(), target.area());
        let top = target.silhouette().top();
        let has_clear_shot = clear.iter().any_where(|&&square| sight.sees(square, top))?;
        Ok((!has_clear_shot).then_some(*engaged))
    }
}
