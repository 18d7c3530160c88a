//! The Acrobatics checks that take the place of a tumble's attacks of opportunity.

use super::SkillCheck;
use super::mover::Mover;
use super::path::Walk;
use crate::rules::Why;
use crate::rules::movement::tumbling::{self, Passing};
use crate::rules::roll::odds;

impl Mover<'_> {
    /// One for each foe, in the order met.
    pub(super) fn checks(&self, walk: &Walk, why: &mut Why) -> Vec<SkillCheck> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let check = |(&(id, index), earlier): (&(u32, usize), i32)| {
            let foe = inquiry.by_id(id);
            let is_inside = walk
                .nodes
                .iter()
                .skip(1)
                .any(|node| node.position.block.overlaps(foe.position.block));
            let name = foe.name();
            let through = is_inside && inquiry.bars(mover, foe);
            let dc = tumbling::check(
                inquiry.rules,
                mover,
                &Passing {
                    name,
                    defense: odds::standing_maneuver_defense(inquiry.rules, mover, foe, why),
                    through,
                    earlier,
                },
                why,
            );
            SkillCheck {
                by: Some(name.to_owned()),
                skill: "Acrobatics".into(),
                dc,
                at: walk.nodes[index].position.at,
            }
        };
        let checks = walk.provokes.iter().zip(0..).map(check).collect();
        why.extend([tumbling::explain_pace(inquiry.rules)]);
        checks
    }
}
