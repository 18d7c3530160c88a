//! What Niche D20 and 2d10 do to each side's roll. It knows creatures on their own feet, in the open, that are at most
//! prone, flat-footed or shaken.

use armspan::Condition::{FlatFooted, Prone, Shaken};
use armspan::{Attack, Cover, Grip, Length, Size, Trait, Weight};

use super::facing::bands_off;
use super::{Figure, World};

fn sum(terms: &[(bool, i32)]) -> i32 {
    terms.iter().filter(|it| it.0).map(|it| it.1).sum()
}

/// Niche D20's modifier to attack and AC. That to maneuvers and saves is its opposite.
fn for_size(figure: Figure) -> i32 {
    Size::Medium as i32 - figure.size as i32
}

impl World {
    /// An incorporeal touch passes through cover. Outside Niche D20, all of such a creature's blows are touches.
    fn felt_cover(&self, attacker: Figure, attack: &Attack, target: Figure) -> Option<Cover> {
        let is_a_touch = !attack.ranged && (attack.touch || !self.is_niche());
        if is_a_touch && self.has(attacker, Trait::Incorporeal) {
            return Some(Cover::None);
        }
        self.cover(attacker, attack, target)
    }

    /// What Niche D20 adds to the attack, and to the AC.
    pub fn attack_modifiers(&self, attacker: Figure, attack: &Attack, target: Figure) -> [i32; 2] {
        let is_above = attacker.feet - target.feet >= Length::inches(30 * target.width);
        let is_under_threat =
            self.are_foes(attacker, target) && self.threat(target, attacker).is_some();
        let to_attack = sum(&[
            (true, for_size(attacker)),
            (is_above, 1),
            (
                attack.reach_weapon && attack.grip == Grip::Short && !attack.ranged,
                -2,
            ),
            (self.is(attacker, Prone), -4),
            (self.is(attacker, Shaken), -2),
            (attack.ranged, self.eased_melee_penalty(attacker, target)),
            (attack.ranged && is_under_threat, -4),
        ]);
        let cover = self.felt_cover(attacker, attack, target);
        let is_flanked =
            self.is_flanked(target) || (!attack.ranged && self.flanks(attacker, attack, target));
        let to_ac = sum(&[
            (true, for_size(target)),
            (cover == Some(Cover::Soft), 2),
            (cover == Some(Cover::Cover), 4),
            (is_flanked, -2),
            (self.is(target, Prone), if attack.ranged { 4 } else { -4 }),
        ]);
        [to_attack, to_ac]
    }

    /// What it adds to the MSB, and to the save.
    pub fn maneuver_modifiers(&self, attacker: Figure, maneuver: &str, target: Figure) -> [i32; 2] {
        let is_by_agility = ["trip", "dirty trick"].contains(&maneuver);
        [
            sum(&[(true, -for_size(attacker)), (self.is(attacker, Shaken), -2)]),
            sum(&[
                (true, -for_size(target)),
                (self.is(target, Shaken), -2),
                (is_by_agility && self.is(target, Prone), -4),
            ]),
        ]
    }

    /// The target's opponents are those that it would have if the shooter were out of the way.
    fn eased_melee_penalty(&self, shooter: Figure, target: Figure) -> i32 {
        let mut setup = self.setup.clone();
        setup.creatures[shooter.who].conditions = vec![armspan::Condition::Helpless];
        let without = World::new(&setup);
        let is_an_opponent = |&other: &Figure| {
            let threatens_a_friend =
                !self.are_foes(shooter, other) && without.threat(target, other).is_some();
            other.who != shooter.who
                && self.are_foes(other, target)
                && (threatens_a_friend || without.threat(other, target).is_some())
        };
        let opponents: Vec<Figure> = self.others(target).filter(is_an_opponent).collect();
        let Some(largest) = opponents.iter().map(|it| it.size).max() else {
            return 0;
        };
        let nearest = opponents
            .iter()
            .map(|&it| self.distance(it, target))
            .min()
            .unwrap();
        let by_size = (target.size as i32 - largest as i32).max(0);
        let by_distance = if nearest >= 2 { nearest } else { 0 };
        (by_size + by_distance - 4).min(0)
    }

    /// 2d10's levels for the attack, and for the Dodge. The ground is level.
    pub fn attack_levels(&self, attacker: Figure, attack: &Attack, target: Figure) -> [i32; 2] {
        let by_size = (target.size as i32 - attacker.size as i32).signum();
        let has_cover = self.felt_cover(attacker, attack, target) != Some(Cover::None);
        let to_attack = self.stance_levels(attacker, attack, target)
            + sum(&[
                (true, by_size),
                (has_cover, -1),
                (attack.ranged && self.is(target, Prone), -1),
            ]);
        [to_attack, self.defense_levels(attacker, target)].map(|levels| levels.clamp(-3, 3))
    }

    /// The same for a shove, which is brawling and takes no hand.
    pub fn shove_levels(&self, attacker: Figure, target: Figure) -> [i32; 2] {
        let mut body = Attack::new("body");
        body.weight = Some(Weight::Light);
        body.hand = Some(armspan::Hand::None);
        let to_shove =
            self.stance_levels(attacker, &body, target) + i32::from(attacker.size > target.size);
        let to_resist =
            self.defense_levels(attacker, target) + i32::from(target.size > attacker.size);
        [to_shove, to_resist].map(|levels| levels.clamp(-3, 3))
    }

    fn stance_levels(&self, attacker: Figure, attack: &Attack, target: Figure) -> i32 {
        let is_close = self.is_in_close_combat(attacker);
        sum(&[
            (true, -self.attack_bands_off(attacker, attack, target)),
            (is_close && attack.weight == Some(Weight::Light), 1),
            (is_close && attack.weight == Some(Weight::TwoHanded), -1),
            (
                self.is(attacker, Prone) && !attack.ranged && !attacker.overlaps(target),
                -1,
            ),
        ])
    }

    fn defense_levels(&self, attacker: Figure, target: Figure) -> i32 {
        sum(&[
            (bands_off(target, [true; 2], attacker) > 0, -1),
            (self.is_in_close_combat(target), -1),
            (self.is(target, Prone), -1),
            (self.is(target, FlatFooted), -1),
        ])
    }
}
