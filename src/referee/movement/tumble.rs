//! The Acrobatics checks that take the place of a tumble's attacks of opportunity.

use super::SkillCheck;
use super::mover::Mover;
use super::path::Walk;
use crate::rules::movement::tumbling::{self, Passing};
use crate::rules::roll::Situation;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::odds::Terms;
use crate::rules::roll::size::SizeEffect;
use crate::rules::{Combatant, Weapon, Why};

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
                    defense: self.defense_of(foe, why),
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

    /// The foe's CMD as it stands.
    fn defense_of(&self, foe: &Combatant, why: &mut Why) -> Option<i32> {
        let rules = self.inquiry.rules;
        let mover = self.combatant;
        let maneuver = Some(Maneuver("tumble"));
        let mut working = Why::silent();
        let weapon = Weapon::default();
        let ends = [mover, foe].map(|it| it.silhouette());
        let situation = Situation {
            maneuver,
            ..Situation::new(mover, &weapon, Some(foe), ends)
        };
        let size = (SizeEffect::default(), *rules.size(foe.body.size).maneuver);
        let defense = Terms::new(rules, &situation, None, size, &mut working).defense();
        why.extend(working.warnings.iter().cloned());
        why.warnings.extend(working.warnings);
        defense
    }
}
