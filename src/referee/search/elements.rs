//! What water, earth, fog and darkness do to a mover.

use super::mover::{Mover, Node};
use crate::referee::scene::Inquiry;
use crate::rules::movement::medium::{self, Closure, Medium};
use crate::rules::{Gait, ground};

impl Mover<'_> {
    #[inline(never)]
    pub(super) fn meet_the_elements(&self, node: &mut Node) {
        let inquiry = self.inquiry;
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = inquiry;
        let mover = self.combatant;
        let position = node.position;
        let area = position.block.area;
        let is_forced = self.gait == Gait::Forced;
        let is_on_the_ground = !position.aloft
            && !self.skims
            && !mover.status.abilities.bodiless
            && terrain.is_at_ground_level(area, budget);
        let waters = terrain.zones.deep_water(area).map(|it| it.kind);
        let water = waters.max_by_key(|&kind| *rules.ground(kind).row.swim_dc);
        let stratum = terrain.stratum(&mover.at(position).silhouette(), budget);
        let footing = &mut node.footing;
        footing.medium = Medium::of(mover, stratum, water.filter(|_| is_on_the_ground));
        // If the budget runs out here, the search stops at its next step.
        footing.unsighted = !is_forced && inquiry.is_unsighted(mover.at(position)).unwrap_or(false);
        footing.groping = footing.unsighted && !mover.status.abilities.fights_blind;
        node.closed = medium::closure(mover, self.gait, footing, stratum, position.aloft);
        if is_on_the_ground && !is_forced && ground::hampers(mover, self.gait, position.aloft) {
            node.closed = terrain
                .zones
                .impassable(area)
                .map(Closure::Impassable)
                .or(node.closed);
        }
    }
}
