//! Who gets an attack of opportunity for a step.

use super::mover::{Mover, Node};
use super::work;
use crate::grid::{Area, Budgeted};
use crate::rules::movement::provoking;
use crate::rules::{Combatant, Gait, Position};

/// A foe that could strike the mover as it leaves some position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watcher {
    pub foe: u32,
}

impl Mover<'_> {
    /// Those of a node, in the encounter's order.
    pub(super) fn watchers(&self, node: &Node) -> Budgeted<Vec<Watcher>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let area = node.position.block.area;
        let foes = inquiry.in_range_of(area, |foe| inquiry.is_on_guard(foe, mover));
        let mut watchers = Vec::new();
        for foe in foes {
            inquiry.budget.spend(work::OPENING)?;
            if self.is_open_to(foe, node)? {
                watchers.push(Watcher { foe: foe.id });
            }
        }
        Ok(watchers)
    }

    /// Whether `foe` has an opening on some square of the mover's that no ally shelters.
    pub fn is_open_to(&self, foe: &Combatant, node: &Node) -> Budgeted<bool> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let position = node.position;
        if !inquiry.has_opening(foe, mover.at(position), true)? {
            return Ok(false);
        }
        if !node.shared || position == mover.position {
            return Ok(true);
        }
        let mut allies: Vec<&Combatant> = inquiry.sharing(mover, position.block).collect();
        allies.retain(|other| inquiry.ask(|rules| provoking::shelters(rules, mover, other)));
        if allies.is_empty() {
            return Ok(true);
        }
        for square in position.block.area.squares() {
            inquiry.budget.spend(work::LOOKUP * allies.len())?;
            if allies.iter().any(|ally| ally.area().holds(square)) {
                continue;
            }
            let mut part = position;
            part.block.area = Area::of(square);
            if inquiry.has_opening(foe, mover.at(part), true)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The foes that a step provokes, or that a tumble must get past, in order. `watchers` are those of `from`.
    #[inline]
    pub(super) fn provoked(
        &self,
        from: &Node,
        to: &Node,
        watchers: &[Watcher],
        first: bool,
    ) -> Budgeted<Vec<u32>> {
        if watchers.is_empty() && !to.shared && !to.beside_a_foe {
            return Ok(Vec::new());
        }
        self.provoked_among_others(from, to, watchers, first)
    }

    fn provoked_among_others(
        &self,
        from: &Node,
        to: &Node,
        watchers: &[Watcher],
        first: bool,
    ) -> Budgeted<Vec<u32>> {
        let inquiry = self.inquiry;
        inquiry.budget.keep(size_of::<u32>() * watchers.len())?;
        let mut foes = Vec::new();
        for watcher in watchers {
            if self.is_provoked_by_leaving(watcher.foe, first) {
                foes.push(watcher.foe);
            }
        }
        let by_leaving = foes.len();
        if self.gait == Gait::Tumble {
            foes.extend(self.corners_cut(from, to).iter().map(|foe| foe.id));
        }
        if to.shared {
            for other in inquiry.sharing(self.combatant, to.position.block) {
                let is_entered = !other.position.block.overlaps(from.position.block);
                if is_entered
                    && self.is_provoked_by_entering(other, to.position, watchers, first)?
                {
                    foes.push(other.id);
                }
            }
        }
        if foes.len() > by_leaving {
            foes.sort_unstable();
            foes.dedup();
        }
        Ok(foes)
    }

    pub(super) fn is_provoked_by_leaving(&self, watcher: u32, first: bool) -> bool {
        let foe = self.inquiry.by_id(watcher);
        self.inquiry
            .ask(|rules| provoking::by_leaving_from(rules, foe, self.gait, first))
    }

    fn is_provoked_by_entering(
        &self,
        other: &Combatant,
        to: Position,
        watchers: &[Watcher],
        first: bool,
    ) -> Budgeted<bool> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        if self.gait == Gait::Tumble && inquiry.bars(mover, other) {
            return Ok(true);
        }
        let may_provoke = inquiry.entry(mover.at(to), other, self.gait).is_some()
            && inquiry.is_on_guard(other, mover)
            && inquiry.ask(|rules| provoking::by_entering(rules, self.gait, first));
        if !may_provoke {
            return Ok(false);
        }
        let was_watching = watchers.iter().any(|watcher| watcher.foe == other.id);
        Ok(was_watching || inquiry.has_opening(other, mover.at(to), true)?)
    }
}
