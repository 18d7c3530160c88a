//! Moves that need no search: a 5-ft step, a push and a jump.

use std::cmp::Reverse;

use super::follow::{Followed, Waypoint};
use super::mover::Mover;
use super::walk::Walk;
use crate::grid::{Area, Budgeted, Square, straight_paths};
use crate::rules::Gait;
use crate::rules::movement::jump::{self, Leap};
use crate::units::Length;

impl Mover<'_> {
    /// Each way to take one square to `to` that is allowed and costs only 5 ft. A flier ends at `feet`, or where it is.
    pub fn five_foot_steps(&self, to: Square, feet: Option<Length>) -> Budgeted<Vec<Walk>> {
        let start = self.combatant.position;
        let mut steps = Vec::new();
        if start.at.steps_to(to) > 1 || self.is_held() {
            return Ok(steps);
        }
        let feet = self.sky.rest.map(|rest| feet.unwrap_or(rest));
        for node in self.nodes(to, feet) {
            let end = node.position;
            if end.at == start.at && end.feet == start.feet {
                continue;
            }
            let part = end.squeezed_into();
            let Followed { walk, failure } = self.follow(&[Waypoint { at: to, feet, part }])?;
            if failure.is_none() && walk.cost == 1 {
                steps.push(walk);
            }
        }
        Ok(steps)
    }

    /// The straight way to `to`, as far as it goes. Of two drawings that go as far, it is one that ends where the mover
    /// may stop, and then the cheaper and the safer.
    pub(super) fn straight(&self, to: Square) -> Budgeted<Followed> {
        let [first, second] = straight_paths(self.combatant.position.at, to);
        let first = self.follow_until_stopped(&first)?;
        let second = self.follow_until_stopped(&second)?;
        let rank = |walk: &Walk| {
            (
                Reverse(walk.nodes.len()),
                !self.may_stop(walk.end()),
                walk.cost,
                walk.risk(),
            )
        };
        if rank(&second.walk) < rank(&first.walk) {
            Ok(second)
        } else {
            Ok(first)
        }
    }

    fn follow_until_stopped(&self, squares: &[Square]) -> Budgeted<Followed> {
        let mut path: Vec<Waypoint> = squares.iter().copied().map(Waypoint::at).collect();
        self.set_leaping_heights(&mut path);
        let mut followed = self.follow(&path)?;
        if let Some(failure) = followed.failure {
            followed.walk = self.follow(&path[..failure.place - 1])?.walk;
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

    /// Gives each position of a jump the height of its feet there.
    pub(super) fn set_leaping_heights(&self, path: &mut [Waypoint]) {
        if self.gait != Gait::Jump {
            return;
        }
        let mut squares = vec![self.combatant.position.at];
        squares.extend(path.iter().map(|it| it.at));
        let floors = self.floors_under(&squares);
        let heights = jump::heights(&floors);
        // Between leaps it is on the floor, which may be another for the part that it is squeezed into.
        let [lowest, _] = self.inquiry.terrain.heights;
        for (place, waypoint) in (1..).zip(path) {
            let is_leaping = heights[place] > floors[place];
            waypoint.feet = Some(if is_leaping { heights[place] } else { lowest });
        }
    }

    /// Those of a jump through these squares, from the start.
    pub fn leaps(&self, squares: &[Square]) -> Vec<Leap> {
        if self.gait != Gait::Jump {
            return Vec::new();
        }
        jump::leaps(&self.floors_under(squares))
    }
}
