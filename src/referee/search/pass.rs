//! A move with an attack in the middle of it.

use super::mover::{Mover, Node};
use super::vantage::Aim;
use super::walk::Walk;
use crate::grid::{Area, Budgeted};
use crate::rules::movement::passing::Feat;
use crate::rules::{Combatant, Position};

/// The attack that a move is made for.
pub(in crate::referee) struct Pass<'a> {
    pub feat: Feat,
    pub target: &'a Combatant,
    pub aim: Aim<'a>,
    /// As [`Aim::near`] has it.
    near: Option<Area>,
}

/// How far a move has got with its attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    #[default]
    Started,
    OneSquareOn,
    /// It has come as far as any feat asks.
    Ready,
    Struck,
}

impl<'a> Pass<'a> {
    /// With those of the aim's weapons that the feat allows.
    pub fn new(feat: Feat, target: &'a Combatant, aim: &Aim<'a>) -> Self {
        let mut weapons = aim.weapons.clone();
        weapons.retain(|weapon| {
            feat.allows(weapon) && weapon.grip == aim.attacker.attack(weapon).grip
        });
        let aim = Aim { weapons, ..*aim };
        Self {
            feat,
            target,
            near: aim.near(),
            aim,
        }
    }

    /// If the budget has run out, the next thing to spend from it fails.
    pub(super) fn serves(&self, position: Position) -> bool {
        let is_near = self
            .near
            .is_none_or(|near| near.overlaps(position.block.area));
        is_near
            && self
                .aim
                .weapon_from(position)
                .is_ok_and(|weapon| weapon.is_some())
    }

    /// The fewest that could bring the target in reach.
    pub(super) fn steps_from(&self, position: &Position) -> u32 {
        let Some(near) = self.near else {
            return 0;
        };
        let own = position.footprint();
        let across = (near.x - own.right()).max(own.x - near.right());
        let down = (near.y - own.bottom()).max(own.y - near.bottom());
        (across.max(down) + 1).max(0) as u32
    }

    pub(super) fn strikes_at_once(&self, start: &Node) -> bool {
        start.serves && self.feat.run_up(self.aim.inquiry.rules) == 0
    }

    /// The stage after a step that costs so many squares.
    pub(super) fn stage_after(&self, before: Stage, from: &Node, to: &Node, squares: u32) -> Stage {
        let run_up = self.feat.run_up(self.aim.inquiry.rules);
        let moved = (before as u32 + squares).min(Stage::Ready as u32);
        if before == Stage::Struck || (to.serves && moved >= run_up) || self.strikes_at_once(from) {
            Stage::Struck
        } else {
            [Stage::Started, Stage::OneSquareOn, Stage::Ready][moved as usize]
        }
    }
}

impl Mover<'_> {
    /// The safest and then the cheapest move within `limit` squares that strikes, and ends where the target does not
    /// threaten it.
    pub fn best_pass(&self, target: &Combatant, limit: u32) -> Budgeted<Option<Walk>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let limit = self.within_its_kind(self.allowed(limit));
        let mut graph = self.graph()?;
        let mut ends = Vec::new();
        for (node, _) in graph.flood(limit)? {
            let position = graph.position(node);
            if graph.mover.may_stop(position)
                && !inquiry.threatens(target.placed(), mover.at(position))?
            {
                ends.push(node);
            }
        }
        if ends.is_empty() {
            return Ok(None);
        }
        let goals = graph.goals(vec![ends], 0)?;
        let choice = graph.safest(&goals, limit)?.choices.remove(0);
        Ok(choice.map(|choice| choice.safest))
    }
}
