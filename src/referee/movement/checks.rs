//! The skill checks that a move calls for.

use super::SkillCheck;
use crate::grid::Budgeted;
use crate::referee::search::{Mover, Walk};
use crate::rules::movement::medium;
use crate::rules::movement::skill::Skill;
use crate::rules::movement::tumbling::{self, Foe, Passing};
use crate::rules::movement::{climb, fly, jump};
use crate::rules::{Combatant, Gait, Why};

impl Mover<'_> {
    /// Those in place of a tumble's attacks of opportunity: one for each foe, in the order met.
    pub(super) fn tumble_checks(&self, walk: &Walk, why: &mut Why) -> Budgeted<Vec<SkillCheck>> {
        let rules = self.inquiry.rules;
        let mut foes = self.tumbled_past(walk, why)?;
        tumbling::put_in_order(&mut foes);
        let mut checks = Vec::new();
        for (which, foe) in foes.iter().enumerate() {
            self.inquiry.budget.spend(foe.steps.len() * foes.len())?;
            checks.push(SkillCheck {
                by: Some(foe.name.to_owned()),
                skill: Skill::Acrobatics.title(),
                dc: tumbling::dc(rules, self.combatant, &foes, which, why),
                at: walk.nodes[foe.first_step()].position.at,
            });
        }
        why.extend([tumbling::explain_pace(rules)]);
        Ok(checks)
    }

    /// In the order of the walk's swings.
    fn tumbled_past(&self, walk: &Walk, why: &mut Why) -> Budgeted<Vec<Foe<'_>>> {
        let inquiry = self.inquiry;
        let mut foes = Vec::new();
        for swing in &walk.provokes {
            let foe = inquiry.by_id(swing.foe);
            foes.push(Foe {
                name: foe.name(),
                figure: tumbling::figure(inquiry.rules, self.combatant, foe, why),
                steps: Vec::new(),
            });
        }
        for step in 0..walk.steps.len() {
            let provoked = self.provoked_at(walk, step)?;
            inquiry.budget.spend(foes.len())?;
            for (foe, swing) in foes.iter_mut().zip(&walk.provokes) {
                if provoked.binary_search(&swing.foe).is_ok() {
                    let through = self.goes_through(inquiry.by_id(swing.foe), walk, step);
                    let ground = walk.nodes[step].footing.ground;
                    foe.steps.push(Passing {
                        step,
                        through,
                        ground,
                    });
                }
            }
        }
        Ok(foes)
    }

    /// Whether a step takes it through a foe that it could not simply pass. Leaving where it began is not that.
    fn goes_through(&self, foe: &Combatant, walk: &Walk, step: usize) -> bool {
        let from = &walk.nodes[step];
        let to = &walk.nodes[step + 1];
        let space = foe.position.block;
        let is_inside =
            space.overlaps(to.position.block) || (step > 0 && space.overlaps(from.position.block));
        let cuts_its_corner = self.corners_cut(from, to).iter().any(|it| it.id == foe.id);
        cuts_its_corner || (is_inside && self.inquiry.bars(self.combatant, foe))
    }

    /// One for each leap, then one for each climb, and any to hover or swim.
    pub(super) fn athletic_checks(&self, walk: &Walk, why: &mut Why) -> Vec<SkillCheck> {
        let rules = self.inquiry.rules;
        let squares = walk.squares();
        let check = |skill: Skill, dc: i32, leaving: usize| SkillCheck {
            by: None,
            skill: skill.title(),
            dc: Some(dc),
            at: squares[leaving],
        };
        let mut checks = Vec::new();
        for leap in self.leaps(&squares) {
            let dc = leap.dc(rules, &squares, why);
            checks.push(check(*rules.jumping.jump_skill, dc, leap.take_off));
        }
        if self.gait == Gait::Jump && checks.is_empty() {
            why.extend([jump::explain_no_leap(rules)]);
        }
        for (leaving, step) in walk.steps.iter().enumerate() {
            if let Some(dc) = climb::dc(rules, self.combatant, &step.effort) {
                checks.push(check(*rules.climbing.climb_skill, dc, leaving));
            }
        }
        if self.hovers(walk) {
            checks.push(check(*rules.flight.fly_skill, *rules.flight.hover_dc, 0));
        }
        if let Some((leaving, dc)) =
            medium::swim_check(rules, &walk.steps).filter(|_| self.gait != Gait::Forced)
        {
            checks.push(check(*rules.mediums.swim_skill, dc, leaving));
        }
        checks
    }

    pub(super) fn hovers(&self, walk: &Walk) -> bool {
        fly::must_check_to_hover(self.combatant, self.gait, walk.length(), walk.end().aloft)
    }
}
