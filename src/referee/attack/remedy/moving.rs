//! Remedies that take the attacker somewhere else.

use super::{Attempt, Remedy, RemedyKind, SEARCH_WORK};
use crate::encounter::{Creature, Edit};
use crate::grid::{Budgeted, Offset};
use crate::referee::search::{Aim, RouteGraph};
use crate::rules::movement::speed;
use crate::rules::{Combatant, Facing, Gait, Position};
use crate::units::Length;

/// How far a remedy looks for a place to stand, in squares. `approach` looks everywhere.
const FARTHEST_MOVE: u32 = 24;

fn part_in_words(position: Position) -> String {
    let part = position.squeezed_into();
    part.map_or(String::new(), |part| format!(", squeezed into {part}"))
}

impl<'a> Attempt<'a> {
    pub(super) fn by_moving_or_landing(&self) -> Budgeted<Option<Remedy>> {
        match self.by_moving()? {
            Some(remedy) => Ok(Some(remedy)),
            None => self.by_landing(),
        }
    }

    fn aim(&self) -> Aim<'a> {
        Aim {
            inquiry: self.inquiry,
            attacker: self.attacker.combatant,
            to: self.to,
            wheel: self.wheel,
            weapons: vec![self.weapon],
        }
    }

    /// Into a foe's space, in a game where only a 5-ft step goes there.
    pub(super) fn by_stepping_in(&self) -> Budgeted<Option<Remedy>> {
        let mover = self.attacker.combatant.meaning(&[self.weapon]);
        let mut graph = RouteGraph::new(self.inquiry, &mover, Gait::Walk)?;
        let Some(end) = self.aim().step_in(&mut graph)? else {
            return Ok(None);
        };
        let step = &self.inquiry.rules.words.step;
        let text = format!("take a {step} into Close Combat, at {}", end.at);
        Ok(Some(self.move_to(end, Length::SQUARE, text)))
    }

    fn by_moving(&self) -> Budgeted<Option<Remedy>> {
        let mover = self.attacker.combatant.meaning(&[self.weapon]);
        let mut graph = RouteGraph::new(self.inquiry, &mover, Gait::Walk)?;
        let Some((position, squares)) = self.aim().nearest(&mut graph, FARTHEST_MOVE)? else {
            return Ok(None);
        };
        let cost = Length::squares(squares as i32);
        let text = format!(
            "{}{} ({cost})",
            self.move_in_words(position, cost),
            part_in_words(position)
        );
        Ok(Some(self.move_to(position, cost, text)))
    }

    /// One that has a facing ends facing its target.
    fn move_to(&self, position: Position, cost: Length, text: String) -> Remedy {
        let attacker = self.attacker.combatant;
        let towards = Facing::towards(position.block.area.bearing_of(self.to.block.area));
        let facing = attacker.facing.map(|now| towards.unwrap_or(now));
        let mut remedy = Remedy::new(RemedyKind::Move, text);
        remedy.at = Some(position.at);
        remedy.squeezed_into = position.squeezed_into();
        remedy.feet_ft = attacker.altitude.map(|_| position.feet);
        remedy.by_ft = Some(cost);
        remedy.edits = self
            .inquiry
            .edits_to_put(attacker.at(position).turned(facing));
        remedy
    }

    fn move_in_words(&self, end: Position, cost: Length) -> String {
        let start = self.attacker.position;
        let at = end.at;
        let changes_height = self.attacker.combatant.altitude.is_some() && end.feet != start.feet;
        if changes_height && end.aloft {
            return format!("fly to {at}, {} up", end.feet);
        }
        if changes_height && start.aloft {
            return format!("land at {at}");
        }
        let floor = self
            .inquiry
            .terrain
            .floor_under(end.block.area, &self.inquiry.budget);
        if end.feet > start.feet && floor > Length::ZERO {
            return format!("strike from the floor {floor} high at {at}");
        }
        let apart =
            |it: Position| Offset::between(it.block.flattened(), self.to.block.flattened()).longest;
        let verb = if cost == Length::SQUARE {
            "step"
        } else {
            "move"
        };
        match apart(end) {
            0 => format!("{verb} into its space, at {at}"),
            1 if apart(start) > 1 => format!("{verb} adjacent, to {at}"),
            squares if squares > apart(start) => format!("{verb} back to {at}"),
            _ => format!("{verb} to {at}"),
        }
    }

    /// One that cannot fly keeps its elevation as it moves, so it may need to come down before any move will do.
    fn by_landing(&self) -> Budgeted<Option<Remedy>> {
        let attacker = self.attacker.combatant;
        if attacker.elevation <= Length::ZERO || attacker.can_fly() || attacker.mount.is_some() {
            return Ok(None);
        }
        let mut creature = Creature::clone(&attacker.creature);
        creature.elevation = Length::ZERO;
        let landed = attacker.remade(creature, self.inquiry.rules, self.inquiry.terrain);
        if landed.position.clear_part() != attacker.position.clear_part() {
            return Ok(None);
        }
        let from_the_floor = Attempt {
            attacker: landed.placed(),
            ..*self
        };
        let Some(mut remedy) = from_the_floor.by_moving()? else {
            return Ok(None);
        };
        if remedy.by_ft == Some(Length::ZERO) {
            return Ok(None);
        }
        remedy.kind = RemedyKind::Land;
        remedy.text = format!("come down {}, and {}", attacker.elevation, remedy.text);
        remedy.edits.insert(
            0,
            Edit::Altitude {
                name: attacker.name().to_owned(),
                feet: landed.position.feet,
            },
        );
        Ok(Some(remedy))
    }

    pub(super) fn by_charging(&self) -> Budgeted<Option<Remedy>> {
        let attacker = self.attacker.combatant;
        let Some(target) = self.target else {
            return Ok(None);
        };
        let charge = self
            .inquiry
            .charge(attacker, target, &[self.weapon], self.wheel)?;
        let (true, Some(at), Some(cost)) = (charge.legal, charge.at, charge.cost_ft) else {
            return Ok(None);
        };
        let mut remedy = Remedy::new(RemedyKind::Charge, format!("charge to {at} ({cost})"));
        remedy.at = Some(at);
        remedy.feet_ft = attacker.altitude.and(charge.path_ft.last().copied());
        remedy.by_ft = Some(cost);
        remedy.edits = charge.edits;
        Ok(Some(remedy))
    }

    /// For a shot with cover or into melee: the nearest place within one move that has the fewest of those, if fewer.
    pub(in crate::referee::attack) fn better_shot(&self) -> Option<Remedy> {
        if !self.weapon.ranged || self.called_cover.is_some() {
            return None;
        }
        let target = self.target?;
        self.inquiry
            .budget
            .attempt(SEARCH_WORK, || self.better_shot_at(target))?
    }

    fn better_shot_at(&self, target: &Combatant) -> Budgeted<Option<Remedy>> {
        let inquiry = self.inquiry;
        let attacker = self.attacker.combatant;
        let aim = self.aim();
        let melee = inquiry.engagement(attacker, target)?;
        let here = aim.shot_hindrances(self.attacker.position, target, melee.as_ref())?;
        let mut fewest = here.count();
        if fewest == 0 {
            return Ok(None);
        }
        let mover = attacker.meaning(&[self.weapon]);
        let mut graph = RouteGraph::new(inquiry, &mover, Gait::Walk)?;
        let speed = speed::now(inquiry.rules, inquiry.carrier(attacker));
        let one_move = FARTHEST_MOVE.min(speed.count(Length::SQUARE) as u32);
        let mut best = None;
        aim.each_vantage(&mut graph, one_move, |_, position, squares| {
            let there = aim.shot_hindrances(position, target, melee.as_ref())?;
            if there.count() >= fewest {
                return Ok(true);
            }
            let mut rid = Vec::new();
            rid.extend((here.cover && !there.cover).then_some("cover"));
            rid.extend((here.into_melee && !there.into_melee).then_some("melee penalty"));
            let cost = Length::squares(squares as i32);
            let up = if position.aloft {
                format!(", {} up", position.feet)
            } else {
                String::new()
            };
            let text = format!(
                "move to {}{up}{} ({cost}) for a shot with no {}",
                position.at,
                part_in_words(position),
                rid.join(" or ")
            );
            best = Some(self.move_to(position, cost, text));
            fewest = there.count();
            Ok(fewest > 0)
        })?;
        Ok(best)
    }
}
