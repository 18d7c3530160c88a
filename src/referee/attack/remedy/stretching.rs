//! Remedies that close the gap from the same square: more height, or more reach.

use super::{Attempt, Remedy, RemedyKind};
use crate::encounter::Edit;
use crate::grid::Budgeted;
use crate::rules::{Melee, Placed, Weapon};
use crate::units::Length;

const MOST_ADDED_REACH: Length = Length::feet(30);

impl Attempt<'_> {
    /// The least rise or drop, in half feet. One who cannot fly may only go to the floor.
    pub(super) fn by_height(&self) -> Budgeted<Option<Remedy>> {
        let terrain = self.inquiry.terrain;
        let attacker = self.attacker.combatant;
        let carrier = self.inquiry.carrier(attacker);
        let start = self.attacker.position;
        if attacker.takes_along(&self.to) {
            return Ok(None);
        }
        for rise in self.rises() {
            if carrier.altitude.is_none() && carrier.elevation + rise != Length::ZERO {
                continue;
            }
            let feet = start.feet + rise;
            let raised = attacker.at(start.lifted_to(feet));
            if !carrier.has_headroom(terrain, feet) || !self.is_in_reach(raised, &self.weapon)? {
                continue;
            }
            if self.works(raised, &self.weapon)? {
                let way = if rise > Length::ZERO {
                    "higher"
                } else {
                    "lower"
                };
                let mut remedy =
                    Remedy::new(RemedyKind::Height, format!("get {} {way}", rise.abs()));
                remedy.feet_ft = Some(feet);
                remedy.by_ft = Some(rise);
                remedy.edits.push(Edit::Altitude {
                    name: attacker.name().to_owned(),
                    feet,
                });
                return Ok(Some(remedy));
            }
            // More height may clear a floor or a low wall, but never a wall.
            if terrain.is_level() {
                break;
            }
        }
        Ok(None)
    }

    /// Smallest first, from the floor to the top of the target.
    fn rises(&self) -> impl Iterator<Item = Length> {
        let melee = Melee {
            weapon: &self.weapon,
            from: &self.attacker.silhouette(),
            to: &self.to,
        };
        let tall = match self.inquiry.rules.levels(melee) {
            Some(levels) => levels.level_height(self.to.size) * 4,
            None => Length::squares(self.to.block.cubes),
        };
        let to_the_top = self.to.feet + tall - self.attacker.position.feet;
        let up = to_the_top.count_up(Length::HALF_FOOT).max(0);
        let down = self
            .attacker
            .combatant
            .elevation
            .count(Length::HALF_FOOT)
            .max(0);
        let steps = (1..=up.max(down)).flat_map(|step| [step, -step]);
        steps
            .filter(move |step| (-down..=up).contains(step))
            .map(|step| Length::HALF_FOOT * step)
    }

    pub(super) fn by_reach(&self) -> Budgeted<Option<Remedy>> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let (unit, what) = rules.reach_step(&attacker.body);
        let mut longer = attacker.clone();
        for steps in 1..=MOST_ADDED_REACH.count(unit) {
            let by = unit * steps;
            // Where there are wheels, a foot of effects and a foot of weapon come to the same.
            longer.body.bonus = attacker.body.bonus + by;
            let weapon = self.weapon.wielded_by(rules, &longer.body);
            if !self.is_in_reach(longer.placed(), &weapon)? {
                continue;
            }
            // No reach gets past a wall.
            if !self.works(longer.placed(), &weapon)? {
                break;
            }
            let mut remedy = Remedy::new(RemedyKind::Reach, format!("have {by} more {what}"));
            remedy.by_ft = Some(by);
            return Ok(Some(remedy));
        }
        Ok(None)
    }

    fn is_in_reach(&self, attacker: Placed<'_>, weapon: &Weapon) -> Budgeted<bool> {
        if weapon.ranged {
            return Ok(false);
        }
        Ok(self
            .inquiry
            .in_reach(attacker, weapon, &self.to, self.wheel)?
            .is_some())
    }
}
