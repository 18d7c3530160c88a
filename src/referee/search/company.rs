//! Those who move because the mover does: its captive, and the foes that follow its 5-ft step.

use super::mover::Mover;
use super::step::Refusal;
use super::walk::Walk;
use crate::grid::{Area, Block, Budgeted, Offset};
use crate::rules::movement::{dragging, provoking};
use crate::rules::{Combatant, Gait, Placed, Position};

fn are_adjacent(a: Block, b: Block) -> bool {
    Offset::between(a, b).longest <= 1
}

impl<'a> Mover<'a> {
    /// Where its captive is when it is at `position`. One that a flier holds rises and sinks with it.
    pub fn captive_at(&self, position: Position) -> Option<Placed<'a>> {
        let captive = self.captive?;
        let inquiry = self.inquiry;
        let start = self.combatant.position;
        let way = start.at.towards(position.at);
        let altitude = match self.combatant.altitude {
            Some(_) => Some(captive.position.feet + position.feet - start.feet),
            None => captive.altitude,
        };
        let at = captive.position.at.shifted(way);
        let part = captive.position.clear_part().shifted(way);
        Some(captive.at(captive.position_in(inquiry.terrain, at, part, altitude, &inquiry.budget)))
    }

    /// Whether the map lets its captive take a step beside it.
    pub(super) fn drag(&self, from: Position, to: Position) -> Result<(), Refusal> {
        let (Some(before), Some(after)) = (self.captive_at(from), self.captive_at(to)) else {
            return Ok(());
        };
        let terrain = self.inquiry.terrain;
        let captive = after.combatant;
        let is_clear = if captive.status.abilities.bodiless {
            terrain.extent.contains(after.position.footprint())
        } else {
            terrain.extent.contains(after.position.footprint())
                && terrain
                    .passage
                    .can_step(before.position.clear_part(), from.at.towards(to.at))
                && captive.has_headroom(terrain, after.position.feet)
        };
        let more = (after.position.feet - before.position.feet) - (to.feet - from.feet);
        if is_clear && dragging::keeps_up(self.inquiry.rules, captive, more) {
            Ok(())
        } else {
            Err(Refusal::Captive)
        }
    }

    /// The foes that could follow a 5-ft step which leaves them behind.
    pub fn followers(&self, step: &Walk) -> Budgeted<Vec<&'a Combatant>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let end = step.end();
        let mut followers = Vec::new();
        if self.gait != Gait::Step {
            return Ok(followers);
        }
        for foe in inquiry.gather(mover.area().widened(1), |it| {
            provoking::follows_a_step(it, mover)
        }) {
            let space = foe.position.block;
            let is_left =
                are_adjacent(space, mover.position.block) && !are_adjacent(space, end.block);
            if is_left && inquiry.without(mover, || self.can_be_followed(foe, end))? {
                followers.push(foe);
            }
        }
        Ok(followers)
    }

    fn can_be_followed(&self, foe: &Combatant, end: Position) -> Budgeted<bool> {
        let follower = Mover::new(self.inquiry, foe, Gait::Step);
        let sinks_to = foe.position.feet + end.feet - self.combatant.position.feet;
        for to in Area::of(foe.position.at).widened(1).squares() {
            for feet in [None, Some(sinks_to)] {
                for step in follower.five_foot_steps(to, feet)? {
                    let there = step.end();
                    let is_beside =
                        are_adjacent(there.block, end.block) && !there.block.overlaps(end.block);
                    if is_beside && follower.may_stop(there) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
