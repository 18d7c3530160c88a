//! Moves that need no search: a 5-ft step, a push and a jump.

use std::cmp::Reverse;

use super::follow::Followed;
use super::mover::Mover;
use super::walk::Walk;
use crate::grid::{Area, Budgeted, Square, straight_paths};
use crate::rules::Gait;
use crate::rules::movement::jump::{self, Leap};
use crate::units::Length;

impl Mover<'_> {
    /// The walk of one square to `to`, if that is allowed and costs only 5 ft. A flier ends at `feet`, or where it is.
    pub fn five_foot_step(&self, to: Square, feet: Option<Length>) -> Budgeted<Option<Walk>> {
        let start = self.combatant.position;
        if start.at.steps_to(to) > 1 || self.is_held() {
            return Ok(None);
        }
        let height = self.sky.rest.map(|rest| feet.unwrap_or(rest));
        let Followed { walk, failure } = self.follow(&[to], height.as_slice())?;
        let end = walk.end();
        let has_moved = end.at != start.at || end.feet != start.feet;
        Ok((failure.is_none() && walk.cost == 1 && has_moved).then_some(walk))
    }

    /// The straight way to `to`, as far as it goes. Of two drawings that go as far, it is one that ends where the mover
    /// may stop, and then the cheaper.
    pub(super) fn straight(&self, to: Square) -> Budgeted<Followed> {
        let [first, second] = straight_paths(self.combatant.position.at, to);
        let first = self.follow_until_stopped(&first)?;
        let second = self.follow_until_stopped(&second)?;
        let rank = |walk: &Walk| {
            (
                Reverse(walk.nodes.len()),
                !self.may_stop(walk.end()),
                walk.cost,
            )
        };
        if rank(&second.walk) < rank(&first.walk) {
            Ok(second)
        } else {
            Ok(first)
        }
    }

    fn follow_until_stopped(&self, path: &[Square]) -> Budgeted<Followed> {
        let heights = self.leaping_heights(path);
        let mut followed = self.follow(path, &heights)?;
        if let Some(failure) = followed.failure {
            followed.walk = self.follow(&path[..failure.place - 1], &heights)?.walk;
        }
        Ok(followed)
    }

    fn floors_under(&self, squares: &[Square]) -> Vec<Length> {
        let terrain = self.inquiry.terrain;
        let mover = self.combatant;
        let mut floors = Vec::new();
        for &at in squares {
            floors.push(if terrain.extent.holds(at) {
                let whole = Area::footprint(at, mover.width);
                terrain.floor_for(&mover.frame, whole, &self.inquiry.budget)
            } else {
                Length::ZERO
            });
        }
        floors
    }

    /// For a jump, the height of its feet at each square of `path`.
    pub(super) fn leaping_heights(&self, path: &[Square]) -> Vec<Length> {
        if self.gait != Gait::Jump {
            return Vec::new();
        }
        let squares = [&[self.combatant.position.at], path].concat();
        jump::heights(&self.floors_under(&squares)).split_off(1)
    }

    /// Those of a jump through these squares, from the start.
    pub fn leaps(&self, squares: &[Square]) -> Vec<Leap> {
        if self.gait != Gait::Jump {
            return Vec::new();
        }
        jump::leaps(&self.floors_under(squares))
    }
}
