//! Remedies that leave the attacker where it is: another grip, attack, posture or facing.

use super::{Attempt, Remedy, RemedyKind};
use crate::encounter::Edit;
use crate::grid::{Budgeted, BudgetedSearch};
use crate::rules::threat::facing::{self, FreeFlanks};
use crate::rules::{Facing, Weapon};
use crate::units::keyword::same_name;

impl Attempt<'_> {
    pub(super) fn by_grip(&self) -> Budgeted<Option<Remedy>> {
        let attacker = self.attacker.combatant;
        let regripped = self
            .inquiry
            .ask(|rules| self.weapon.regripped(rules, &attacker.body));
        let Some(other) = regripped.filter(|it| it.ready) else {
            return Ok(None);
        };
        if !self.works(self.attacker, &other)? {
            return Ok(None);
        }
        let mut remedy = Remedy::new(RemedyKind::Grip, format!("change to a {} grip", other.grip));
        remedy.attack = Some(other.index);
        remedy.grip = Some(other.grip);
        remedy.edits.extend(attacker.edit_to_wield(&other));
        Ok(Some(remedy))
    }

    /// One that is in hand, or failing that, one that is stowed.
    pub(super) fn by_another_attack(&self, aid: bool) -> Budgeted<Option<Remedy>> {
        let attacker = self.attacker.combatant;
        let mut others = attacker.weapons.clone();
        others.retain(|other| !(aid && other.ranged));
        others.sort_by_key(|other| !other.ready);
        let Some(other) = others
            .iter()
            .first_where(|other| self.works(self.attacker, other))?
        else {
            return Ok(None);
        };
        let name = &attacker.attack(other).name;
        let is_namesake = other.index != self.weapon.index
            && same_name(name, &attacker.attack(&self.weapon).name);
        let verb = if other.ready { "use" } else { "draw" };
        let which = if is_namesake { "the other " } else { "" };
        let mut remedy = Remedy::new(RemedyKind::Attack, format!("{verb} {which}{name}"));
        remedy.attack = Some(other.index);
        let drawn = Weapon {
            ready: true,
            ..*other
        };
        remedy.edits.extend(attacker.edit_to_wield(&drawn));
        Ok(Some(remedy))
    }

    pub(super) fn by_standing(&self) -> Budgeted<Option<Remedy>> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        if attacker.status.lying.is_none() || !self.weapon.ready {
            return Ok(None);
        }
        let upright = attacker.with_status(attacker.status.stood_up(rules));
        if !self.works(upright.placed(), &self.weapon)? {
            return Ok(None);
        }
        let mut remedy = Remedy::new(RemedyKind::Stand, "stand up".to_owned());
        remedy.ends.clone_from(&attacker.creature.conditions);
        remedy.ends.retain(|it| it.is_lying(rules));
        remedy.edits.push(Edit::Conditions {
            name: attacker.name().to_owned(),
            add: Vec::new(),
            remove: remedy.ends.clone(),
        });
        Ok(Some(remedy))
    }

    /// To face the target, if that makes the attack freer than it is.
    pub(in crate::referee::attack) fn by_turning(&self) -> Option<Remedy> {
        let target = self.to.block.area;
        let free = FreeFlanks::of(self.weapon.hand);
        let facing = Facing::towards(self.attacker.block().area.bearing_of(target))?;
        let now = facing::bands_off(self.attacker, free, target);
        let turned = facing::bands_off(self.attacker.turned(Some(facing)), free, target);
        if turned >= now {
            return None;
        }
        let mut remedy = Remedy::new(RemedyKind::Turn, format!("turn to face {facing}"));
        remedy.edits.push(Edit::Face {
            name: self.attacker.combatant.name().to_owned(),
            facing: Some(facing),
        });
        Some(remedy)
    }
}
