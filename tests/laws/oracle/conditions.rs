//! What conditions and traits let a creature do.

use armspan::Condition::{
    self, Blinded, Cowering, Dazed, Entangled, FlatFooted, Grappled, Helpless, Invisible,
    Nauseated, Paralyzed, Pinned, Prone, Spent, Stunned, Unconscious,
};
use armspan::{Gait, Trait};

use super::{Figure, World};

impl World {
    pub fn is(&self, figure: Figure, condition: Condition) -> bool {
        self.creature(figure).conditions.contains(&condition)
    }

    pub(super) fn is_any(&self, figure: Figure, conditions: &[Condition]) -> bool {
        conditions
            .iter()
            .any(|&condition| self.is(figure, condition))
    }

    pub fn has(&self, figure: Figure, it: Trait) -> bool {
        self.creature(figure).traits.contains(&it)
    }

    pub fn is_helpless(&self, figure: Figure) -> bool {
        self.is_any(figure, &[Helpless, Paralyzed, Unconscious])
    }

    fn can_act(&self, figure: Figure) -> bool {
        !self.is_helpless(figure) && !self.is_any(figure, &[Cowering, Dazed, Pinned, Stunned])
    }

    pub(super) fn can_fight(&self, figure: Figure) -> bool {
        self.can_act(figure) && !self.is(figure, Nauseated)
    }

    /// Whether `foe` would take an attack of opportunity on the target, given an opening.
    pub(super) fn is_on_guard(&self, foe: Figure, target: Figure) -> bool {
        self.are_foes(foe, target)
            && !self.is_any(foe, &[Blinded, Grappled, Spent])
            && (!self.is(foe, FlatFooted) || self.has(foe, Trait::CombatReflexes))
            && !self.is(target, Invisible)
    }

    /// In squares.
    pub(super) fn speed(&self, figure: Figure) -> i32 {
        let creature = self.creature(figure);
        creature
            .fly_speed
            .filter(|_| figure.aloft)
            .unwrap_or(creature.speed)
            .as_feet() as i32
            / if self.is(figure, Entangled) { 10 } else { 5 }
    }

    /// Whether it can make a move of this kind at all.
    pub fn can_move(&self, figure: Figure, gait: Gait) -> bool {
        let is_free = self.can_act(figure) && !self.is(figure, Grappled);
        match gait {
            Gait::Forced => true,
            Gait::Step => is_free && !self.is(figure, Prone) && self.speed(figure) > 1,
            Gait::Withdraw => is_free && !self.is_any(figure, &[Blinded, Nauseated]),
            _ => is_free,
        }
    }

    pub(super) fn is_hampered_by_terrain(&self, figure: Figure) -> bool {
        !(self.has(figure, Trait::Incorporeal) || self.flies(figure) && figure.aloft)
    }

    /// A rider's space is its mount's, and a helpless creature is no obstacle.
    pub(super) fn takes_up_space(&self, figure: Figure) -> bool {
        !self.is_helpless(figure) && !self.rides(figure)
    }
}
