//! How high a flier must stay to be out of a walker's reach.

use super::graph::RouteGraph;
use super::vantage::Aim;
use crate::grid::Budgeted;
use crate::rules::creature::height;
use crate::rules::{Combatant, Gait};
use crate::units::Length;

impl Aim<'_> {
    /// How high `target` could fly where it is, and still be hit in melee after a move of `limit` squares by one that
    /// cannot fly.
    pub fn highest_hit(&self, target: &Combatant, limit: u32) -> Budgeted<Option<Length>> {
        let inquiry = self.inquiry;
        let attacker = self.attacker;
        let shoots = self.weapons.iter().any(|weapon| weapon.ranged);
        if !target.can_fly() || attacker.can_fly() || shoots {
            return Ok(None);
        }
        let mut graph = RouteGraph::new(inquiry, attacker, Gait::Walk)?;
        let near = target.area().widened(attacker.range);
        let mut places = graph.reachable_over(near, graph.mover.allowed(limit))?;
        let mover = &graph.mover;
        places.retain(|&place| place == mover.combatant.position || mover.may_stop(place));
        let floor = target.position.feet - target.elevation;
        let highest = places.iter().map(|place| place.feet).max().unwrap_or(floor);
        let above = height::out_of_reach_above(inquiry.rules, attacker.width, attacker.range);
        let top = highest + attacker.saddle + above;
        let step = inquiry.rules.height_step();
        for steps in (0..=(top - floor).count(step)).rev() {
            let feet = floor + step * steps;
            if !inquiry.carrier(target).has_headroom(inquiry.terrain, feet) {
                continue;
            }
            let aim = Aim {
                to: target.at(target.position.lifted_to(feet)).silhouette(),
                weapons: self.weapons.clone(),
                ..*self
            };
            for &place in &places {
                if aim.weapon_from(place)?.is_some() {
                    return Ok(Some(feet));
                }
            }
        }
        Ok(None)
    }
}
