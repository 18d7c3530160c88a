//! A burst that runs from a creature's space, as an aura or a gaze does.

use super::answer::Fate;
use crate::grid::{Area, Block, Budgeted, Square};
use crate::referee::scene::{Inquiry, Obstacle, Sight, Tracing};
use crate::rules::{Combatant, Cover, areas};
use crate::units::Length;

pub(super) struct Aura<'a> {
    inquiry: &'a Inquiry<'a>,
    caster: &'a Combatant,
    size: Length,
    pub bounds: Area,
    sight: Sight<'a>,
}

impl<'a> Aura<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, caster: &'a Combatant, size: Length) -> Self {
        let bounds = caster.area().widened(size.count(Length::SQUARE));
        let sight = Sight::new(inquiry, &caster.silhouette(), bounds);
        Self {
            inquiry,
            caster,
            size,
            bounds,
            sight,
        }
    }

    /// Those that are level with its creature, whose own are among them.
    pub fn squares(&self) -> Budgeted<Vec<Square>> {
        let terrain = self.inquiry.terrain;
        let budget = &self.inquiry.budget;
        let own = self.caster.position.block;
        let top = self.caster.silhouette().top();
        let mut squares = Vec::new();
        for square in self.bounds.common(terrain.extent).squares() {
            budget.spend(own.cubes as usize)?;
            let is_open = (own.base..own.top()).any(|layer| terrain.is_open(square, layer, budget));
            if is_open && self.gets_into(square, own, top)? {
                squares.push(square);
            }
        }
        Ok(squares)
    }

    /// There is none for its own creature, or for one that is too far in plan.
    pub fn fate(&self, creature: &Combatant) -> Budgeted<Option<Fate<'a>>> {
        let own = self.caster.position.block;
        let block = creature.position.block;
        let level = Block {
            area: block.area,
            ..own
        };
        if creature.id == self.caster.id || !self.is_near(level) {
            return Ok(None);
        }
        if !self.is_near(block) {
            let is_above = block.base > own.base;
            return Ok(Some(if is_above {
                Fate::TooHigh
            } else {
                Fate::TooLow
            }));
        }
        let target = creature.silhouette();
        let (cover, obstacle) = self
            .inquiry
            .cover(self.caster.placed(), &target, Tracing::Shot)?;
        let is_a_creature = matches!(obstacle, Some(Obstacle::Creature(_)));
        if cover == Cover::Total || !self.gets_at(creature)? {
            return Ok(Some(Fate::Behind(obstacle.filter(|_| !is_a_creature))));
        }
        let counts = !is_a_creature || self.inquiry.ask(areas::creatures_shield);
        Ok(Some(Fate::Caught(obstacle.filter(|_| counts))))
    }

    fn gets_at(&self, creature: &Combatant) -> Budgeted<bool> {
        let top = creature.silhouette().top();
        for square in creature.area().common(self.bounds).squares() {
            if self.gets_into(square, creature.position.block, top)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it gets to what fills the layers of `body` over a square, up to `top`.
    fn gets_into(&self, square: Square, body: Block, top: Length) -> Budgeted<bool> {
        let column = Block {
            area: Area::of(square),
            ..body
        };
        Ok(self.is_near(column) && self.sight.sees(square, top)?)
    }

    fn is_near(&self, block: Block) -> bool {
        let own = self.caster.position.block;
        self.inquiry
            .ask(|rules| areas::is_in_aura(rules, self.size, own, block))
    }
}
