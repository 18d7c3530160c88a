//! What conditions and traits let a creature do.

use armspan::Condition::{
    self, Blinded, Confused, Cowering, Dazed, Dead, Disabled, Dying, Entangled, Exhausted,
    Fascinated, Fatigued, FlatFooted, Grappled, Helpless, Invisible, Nauseated, Panicked,
    Paralyzed, Petrified, Pinned, Prone, Running, Sickened, Spent, Stable, Staggered, Stunned,
    Unconscious,
};
use armspan::{Attack, Gait, Length, Trait, Weight};

use super::{Figure, World, is_incorporeal};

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
        let creature = self.creature(figure);
        creature.traits.contains(&it) || (it == Trait::Incorporeal && is_incorporeal(creature))
    }

    pub fn is_helpless(&self, figure: Figure) -> bool {
        self.is_any(
            figure,
            &[
                Helpless,
                Paralyzed,
                Unconscious,
                Dead,
                Dying,
                Stable,
                Petrified,
            ],
        )
    }

    /// It has no actions, on its turn or off it.
    fn is_frozen(&self, figure: Figure) -> bool {
        self.is_helpless(figure) || self.is_any(figure, &[Cowering, Fascinated, Pinned, Stunned])
    }

    fn can_act(&self, figure: Figure) -> bool {
        !self.is_frozen(figure) && !self.is(figure, Dazed)
    }

    pub(super) fn can_fight(&self, figure: Figure) -> bool {
        self.can_act(figure) && self.can_threaten(figure)
    }

    /// Niche D20's dazed lose only their own turn.
    pub(super) fn can_threaten(&self, figure: Figure) -> bool {
        !self.is_frozen(figure)
            && !self.is_any(figure, &[Nauseated, Panicked])
            && (self.is_niche() || !self.is(figure, Dazed))
    }

    /// Whether the attack can be used on the target at all, wherever its reach goes.
    pub(super) fn can_wield(&self, attacker: Figure, attack: &Attack, target: Figure) -> bool {
        let lacks_hands = self.is(attacker, Grappled) && attack.weight >= Some(Weight::TwoHanded);
        let is_too_close = |other: Figure| {
            let other = if self.go_together(other, target) {
                target
            } else {
                other
            };
            self.are_foes(attacker, other) && other.overlaps(attacker)
        };
        let lacks_room = self.is_2d10()
            && attack.weight == Some(Weight::Oversize)
            && self.others(attacker).any(is_too_close);
        let passes_through = self.is_niche()
            && self.has(attacker, Trait::Incorporeal)
            && !self.has(target, Trait::Incorporeal)
            && !attack.touch;
        !lacks_hands && !lacks_room && !passes_through
    }

    pub(super) fn is_in_close_combat(&self, figure: Figure) -> bool {
        self.others(figure)
            .any(|other| self.are_foes(figure, other) && other.overlaps(figure))
    }

    /// Whether `foe` would take an attack of opportunity on the target, given an opening.
    pub(super) fn is_on_guard(&self, foe: Figure, target: Figure) -> bool {
        let is_distracted = if self.is_niche() {
            self.is_any(foe, &[FlatFooted, Running, Sickened])
        } else {
            let reacts_early = self.is_2d10() || self.has(foe, Trait::CombatReflexes);
            self.is_any(foe, &[Confused, Grappled]) || (self.is(foe, FlatFooted) && !reacts_early)
        };
        self.are_foes(foe, target)
            && !is_distracted
            && !self.is_any(foe, &[Blinded, Spent])
            && !self.is(target, Invisible)
    }

    /// In squares.
    fn speed_of(&self, figure: Figure, own: Length) -> i32 {
        let is_slowed = self.is_any(figure, &[Disabled, Entangled, Exhausted])
            || (self.is_2d10() && self.is(figure, Grappled));
        own.as_feet() as i32 / if is_slowed { 10 } else { 5 }
    }

    pub(super) fn speed(&self, figure: Figure) -> i32 {
        let creature = self.creature(figure);
        self.speed_of(
            figure,
            creature
                .fly_speed
                .filter(|_| figure.aloft)
                .unwrap_or(creature.speed),
        )
    }

    /// The squares that a move may go which takes a whole round, at so many `times` its speed.
    pub(super) fn in_a_round(&self, figure: Figure, times: i32) -> i32 {
        let flown = self
            .creature(figure)
            .fly_speed
            .map_or(0, |it| self.speed_of(figure, it));
        let has_one_action = self.is_any(figure, &[Disabled, Staggered]);
        self.speed(figure).max(flown) * if has_one_action { 1 } else { times }
    }

    /// In squares. One on the ground that flies more slowly than it walks is taken to walk.
    pub fn farthest(&self, figure: Figure, gait: Gait) -> i32 {
        match gait {
            Gait::Withdraw if !self.is_niche() && !self.is_2d10() => self.in_a_round(figure, 2),
            Gait::Trample => self.in_a_round(figure, 2),
            Gait::Run => self.in_a_round(figure, 4),
            _ => i32::MAX,
        }
    }

    pub(super) fn can_rush(&self, figure: Figure) -> bool {
        self.can_move(figure, Gait::Walk)
            && !self.is_any(figure, &[Blinded, Entangled, Exhausted, Fatigued, Prone])
    }

    /// Whether it can make a move of this kind at all.
    pub fn can_move(&self, figure: Figure, gait: Gait) -> bool {
        let is_free = self.can_act(figure) && (self.is_2d10() || !self.is(figure, Grappled));
        let has_a_full_round = !self.is_any(figure, &[Disabled, Staggered]);
        let is_upright = !self.is(figure, Prone);
        match gait {
            Gait::Forced => true,
            Gait::Step if self.is_niche() && self.is(figure, Blinded) => false,
            Gait::Step => is_free && is_upright && self.speed(figure) > 1,
            Gait::Withdraw if !self.is_niche() => {
                is_free && is_upright && !self.is_any(figure, &[Blinded, Nauseated])
            }
            Gait::Run => self.can_rush(figure) && has_a_full_round,
            Gait::Trample => {
                self.has(figure, Trait::Trample)
                    && is_free
                    && is_upright
                    && has_a_full_round
                    && self.can_fight(figure)
            }
            _ => is_free,
        }
    }

    pub(super) fn is_hampered_by_terrain(&self, figure: Figure) -> bool {
        !(self.has(figure, Trait::Incorporeal) || self.flies(figure) && figure.aloft)
    }

    /// A statue does, though it is helpless.
    pub(super) fn gives_cover(&self, figure: Figure) -> bool {
        let is_upright = !self.is_helpless(figure) || self.is(figure, Petrified);
        is_upright && !self.rides(figure) && !self.is_slight(figure)
    }

    /// A rider's space is its mount's, and a helpless creature is no obstacle.
    pub(super) fn takes_up_space(&self, figure: Figure) -> bool {
        !self.is_helpless(figure) && !self.rides(figure)
    }
}
