//! Whether a creature may be where others are.

use super::Inquiry;
use crate::rules::movement::crowding::{self, Crowd};
use crate::rules::movement::sharing::{self, Entry};
use crate::rules::{Combatant, Gait, Melee, Placed, Reason, Rule, RuleSet, Weapon};

/// The steps of work in finding one weapon's reach against one foe.
const WORK_OF_A_REACH: usize = 32;

impl<'a> Inquiry<'a> {
    /// Whether `mover` needs Acrobatics to get through `other`.
    #[inline]
    pub fn bars(&self, mover: &Combatant, other: &Combatant) -> bool {
        self.ask(|rules| sharing::bars(rules, mover, other))
    }

    /// Whether `mover` may share a foe's space because from the next square it could reach no wheel.
    fn closes_in(&self, rules: &RuleSet, mover: Placed<'_>, foe: Placed<'_>) -> bool {
        let reach_of = |weapon: &Weapon| {
            self.budget.charge(WORK_OF_A_REACH);
            let melee = Melee {
                weapon: &weapon.wielded_by(rules, &mover.combatant.body),
                from: &mover.silhouette(),
                to: &foe.silhouette(),
            };
            Some(rules.envelope(melee, None)?.reach.length)
        };
        let ready = mover.combatant.melee().filter(|weapon| weapon.ready);
        sharing::closes_in(
            rules,
            mover.combatant,
            foe.combatant,
            ready.filter_map(reach_of),
        )
    }

    /// What lets a move of this kind into the space of `other`.
    pub fn entry(&self, mover: Placed<'_>, other: &Combatant, gait: Gait) -> Option<Entry> {
        self.ask(|rules| self.entry_under(rules, mover, other, gait))
    }

    fn entry_under(
        &self,
        rules: &RuleSet,
        mover: Placed<'_>,
        other: &Combatant,
        gait: Gait,
    ) -> Option<Entry> {
        let closes_in = || self.closes_in(rules, mover, other.placed());
        sharing::entry(rules, mover.combatant, other, gait, closes_in)
    }

    /// Whether `mover` may be put in the space of `other`, with no move of its own and crowding aside.
    pub fn may_join(&self, mover: Placed<'_>, other: Placed<'_>) -> bool {
        sharing::may_join(mover.combatant, other.combatant)
            || self.ask(|rules| self.closes_in(rules, mover, other))
    }

    /// Whether two may stay in one space, since either could have moved into the other's.
    pub fn may_share(&self, a: &Combatant, b: &Combatant) -> bool {
        self.may_have_entered(a, b) || self.may_have_entered(b, a)
    }

    /// One who closed in may have meant any of its attacks.
    fn may_have_entered(&self, mover: &Combatant, other: &Combatant) -> bool {
        let enters_by = |gait| self.entry(mover.placed(), other, gait).is_some();
        if self.may_join(mover.placed(), other.placed())
            || enters_by(Gait::Walk)
            || enters_by(Gait::Step)
        {
            return true;
        }
        *self.rules.sharing.closing_in
            && mover
                .melee()
                .any(|&weapon| self.may_join(mover.meaning(&[weapon]).placed(), other.placed()))
    }

    /// The first creature whose space a move of this kind may not end in.
    fn occupant(&self, mover: Placed<'_>, gait: Gait) -> Option<&'a Combatant> {
        let mut block = mover.block();
        // One that is squeezing past a foe needs its whole footprint to stop in, and no way in will do.
        let is_passing = mover.position.pressed;
        if is_passing {
            block.area = mover.position.footprint();
        }
        let lets_it_stay = |other: &Combatant| {
            if is_passing {
                return sharing::may_join(mover.combatant, other);
            }
            self.may_join(mover, other.placed()) || self.entry(mover, other, gait).is_some()
        };
        let others = self.sharing(mover.combatant, block);
        others
            .filter(|other| !lets_it_stay(other))
            .min_by_key(|other| other.id)
    }

    /// The creatures of its cube, if with it they are too many.
    fn overcrowding(&self, mover: Placed<'_>) -> Option<Crowd> {
        let own = mover.block();
        if !crowding::counts(mover.combatant) || self.sharing(mover.combatant, own).next().is_none()
        {
            return None;
        }
        let mut here = self.gather(own.area, |other| {
            let block = other.position.block;
            other.id != mover.combatant.id
                && block.area.corner() == own.area.corner()
                && block.base == own.base
        });
        here.push(mover.combatant);
        let crowd = Crowd::of(here);
        self.ask(|rules| crowd.overflow(rules).is_some())
            .then_some(crowd)
    }

    /// Whether the others there let a move of this kind end here.
    pub fn may_stop(&self, mover: Placed<'_>, gait: Gait) -> bool {
        self.occupant(mover, gait).is_none() && self.overcrowding(mover).is_none()
    }

    /// Why not, if they do not.
    pub fn cannot_stop(&self, mover: Placed<'_>, gait: Gait) -> Option<Reason> {
        let rules = self.rules;
        let Some(other) = self.occupant(mover, gait) else {
            return self.overcrowding(mover)?.overflow(rules);
        };
        let is_house = rules.house_changes(|rules| self.entry_under(rules, mover, other, gait));
        let fact = format!("a move cannot end in the space of {}", other.name());
        Some(rules.cite(Rule::Occupied).house_if(is_house).because(fact))
    }

    /// Whether a creature may be put here by something other than a move of its own.
    pub fn has_room_for(&self, placed: Placed<'_>) -> bool {
        self.may_stop(placed, Gait::Forced)
    }
}
