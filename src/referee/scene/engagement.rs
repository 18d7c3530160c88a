//! Whether a shot goes into a melee.

use super::{Inquiry, Sight};
use crate::grid::{Area, Block, Budgeted, BudgetedSearch, Square};
use crate::rules::roll::ranged;
use crate::rules::{Combatant, Placed, distance};
use crate::units::Size;

/// A target that is engaged with friends of a shooter.
pub(in crate::referee) struct Engagement {
    /// The size of the largest of them.
    friend: Size,
    /// The target's squares that are far enough from every friend to aim at freely.
    clear: Vec<Square>,
}

impl Inquiry<'_> {
    pub fn engagement(
        &self,
        shooter: &Combatant,
        target: &Combatant,
    ) -> Budgeted<Option<Engagement>> {
        let around = target.zone().spanning(
            target
                .area()
                .widened(ranged::melee_clearance_at_most(self.rules)),
        );
        let near = self.in_range_of(around, |it| it.is_ally_of(shooter) && it.id != target.id);
        let friends = || near.iter().copied();
        let threatens = |a: &Combatant, b: &Combatant| {
            Ok(self.threat_reach(a.placed(), &b.silhouette())?.is_some())
        };
        let engaged = friends()
            .filter(|friend| ranged::is_engaged(friend, target))
            .all_where(|friend| Ok(threatens(friend, target)? || threatens(target, friend)?))?;
        let Some(friend) = engaged.iter().map(|friend| friend.body.size).max() else {
            return Ok(None);
        };
        let clear = target.area().squares().all_where(|&square| {
            self.budget.spend(near.len())?;
            let part = Block {
                area: Area::of(square),
                ..target.position.block
            };
            let nearest = friends()
                .map(|it| distance::of(self.rules, self.rules.offset(it.position.block, part)))
                .min();
            Ok(self.ask(|rules| {
                nearest.is_none_or(|nearest| ranged::is_clear_of_melee(rules, nearest))
            }))
        })?;
        Ok(Some(Engagement { friend, clear }))
    }

    /// The size of the largest friend in the melee, unless the shooter can see a part of the target that is clear of it.
    pub fn shoots_into(
        &self,
        shooter: Placed<'_>,
        target: &Combatant,
        melee: Option<&Engagement>,
    ) -> Budgeted<Option<Size>> {
        let Some(Engagement { friend, clear }) = melee else {
            return Ok(None);
        };
        let sight = Sight::new(self, &shooter.silhouette(), target.area());
        let top = target.silhouette().top();
        Ok((!clear.iter().any_where(|&&square| sight.sees(square, top))?).then_some(*friend))
    }
}
