//! Whether a creature may be where others are.

use derive_more::Display;

use super::Inquiry;
use crate::grid::Block;
use crate::rules::movement::crowding::{self, Crowd};
use crate::rules::movement::sharing;
use crate::rules::{Combatant, Melee, Placed, Reason, Rule, RuleSet};

#[derive(Display)]
#[display("a move cannot end in the space of {_0}")]
struct Taken(String);

impl Inquiry<'_> {
    /// Whether `mover` needs Acrobatics to get through `other`.
    #[inline]
    pub fn bars(&self, mover: &Combatant, other: &Combatant) -> bool {
        self.ask(|rules| sharing::bars(rules, mover, other))
    }

    /// Whether `mover` may share a foe's space because from the next square it could reach no wheel.
    pub fn closes_in(&self, mover: Placed<'_>, foe: Placed<'_>) -> bool {
        self.ask(|rules| self.closes_in_under(rules, mover, foe))
    }

    fn closes_in_under(&self, rules: &RuleSet, mover: Placed<'_>, foe: Placed<'_>) -> bool {
        let reaches = mover
            .combatant
            .melee()
            .filter(|weapon| weapon.ready)
            .filter_map(|weapon| {
                self.budget.charge(32);
                let weapon = &weapon.wielded_by(rules, &mover.combatant.body);
                Some(
                    rules
                        .envelope(
                            Melee {
                                weapon,
                                from: &mover.silhouette(),
                                to: &foe.silhouette(),
                            },
                            None,
                        )?
                        .reach
                        .length,
                )
            });
        sharing::closes_in(rules, mover.combatant, foe.combatant, reaches)
    }

    /// Whether `mover` may come to rest in the space of `other`, crowding aside.
    pub fn may_join(&self, mover: Placed<'_>, other: Placed<'_>) -> bool {
        sharing::may_join(mover.combatant, other.combatant) || self.closes_in(mover, other)
    }

    /// Whether two may stay in one space. One who closed in may have meant any of its attacks.
    pub fn may_share(&self, a: &Combatant, b: &Combatant) -> bool {
        let has_closed_in = |it: &Combatant, foe: &Combatant| {
            it.melee()
                .any(|weapon| self.closes_in(it.meaning(&[*weapon]).placed(), foe.placed()))
        };
        self.may_join(a.placed(), b.placed())
            || self.may_join(b.placed(), a.placed())
            || (*self.rules.sharing.closing_in && (has_closed_in(a, b) || has_closed_in(b, a)))
    }

    /// Why a move may not end here, if it may not.
    pub fn cannot_rest(&self, mover: Placed<'_>) -> Option<Reason> {
        let rules = self.rules;
        let mut others = self.sharing(mover.combatant, mover.block()).peekable();
        others.peek()?;
        if let Some(other) = others
            .filter(|other| !self.may_join(mover, other.placed()))
            .min_by_key(|other| other.id)
        {
            let house =
                rules.house_changes(|rules| self.closes_in_under(rules, mover, other.placed()));
            return Some(
                rules
                    .cite(Rule::Occupied)
                    .house_if(house)
                    .because(Taken(other.name().to_owned())),
            );
        }
        crowding::counts(mover.combatant).then_some(())?;
        let cube = |block: Block| (block.area.corner(), block.base);
        let here = self.gather(mover.block().area, |it| {
            it.id != mover.combatant.id && cube(it.position.block) == cube(mover.block())
        });
        let crowd = Crowd::of(here.into_iter().chain([mover.combatant]));
        self.ask(|rules| crowd.overflow(rules).is_some())
            .then(|| crowd.overflow(rules))?
    }
}
