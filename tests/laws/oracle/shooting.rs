//! Shooting into melee.

use armspan::Square;

use super::{Figure, World};

impl World {
    /// What a shot takes for the melee that its target is in, where rules have numbers and feats aside.
    pub fn melee_penalty(&self, shooter: Figure, target: Figure) -> i32 {
        let friends = || {
            self.others(shooter)
                .filter(|&it| it.who != target.who && !self.are_foes(shooter, it))
        };
        let is_engaged = |&friend: &Figure| {
            self.are_foes(friend, target)
                && !self.is_helpless(friend)
                && !self.is_helpless(target)
                && (self.threat(friend, target).is_some() || self.threat(target, friend).is_some())
        };
        let is_safe_to_aim_at = |square: Square| {
            friends().all(|friend| self.distance(friend, target.confined_to(square, 1)) >= 2)
                && self.view(shooter, target).sees_square(square)
        };
        match friends()
            .filter(is_engaged)
            .map(|friend| target.size as i32 - friend.size as i32)
            .min()
        {
            _ if target.squares().any(is_safe_to_aim_at) => 0,
            Some(..2) => -4,
            Some(2) => -2,
            _ => 0,
        }
    }
}
