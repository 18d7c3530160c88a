//! Who gets an attack of opportunity for a step.

use super::mover::{Mover, Node};
use super::work;
use crate::grid::{Area, Budgeted};
use crate::rules::movement::{gait, provoking, sharing, tumbling};
use crate::rules::threat::opportunity;
use crate::rules::{Combatant, Facing, Gait, Placed, Position};

/// A foe that could strike the mover as it leaves some position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watcher {
    pub foe: u32,
    /// A bit for each facing with which the mover would hold it off.
    held_off: u8,
    /// The mover has an attack that threatens, and could not reach it however it faced.
    pub outreaches: bool,
}

impl Watcher {
    pub fn is_ever_held_off(self) -> bool {
        self.held_off != 0
    }

    #[inline]
    pub fn is_held_off(self, facing: Option<Facing>) -> bool {
        facing.is_some_and(|facing| self.held_off & (1 << facing as u8) != 0)
    }
}

impl Mover<'_> {
    /// Those of a node, in the encounter's order.
    pub(super) fn watchers(&self, node: &Node) -> Budgeted<Vec<Watcher>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let area = node.position.block.area;
        let foes = inquiry.in_range_of(area, |foe| {
            inquiry.is_on_guard(foe, mover) && !self.spares(foe)
        });
        let mut watchers = Vec::new();
        for foe in foes {
            inquiry.budget.spend(work::OPENING)?;
            if self.is_open_to(foe, node)? {
                watchers.extend(self.watcher(foe, node.position)?);
            }
        }
        Ok(watchers)
    }

    /// Whether `foe` is the target of a pass that provokes nothing from it.
    pub fn spares(&self, foe: &Combatant) -> bool {
        self.pass
            .is_some_and(|pass| pass.feat.spares_its_target() && pass.target.id == foe.id)
    }

    /// Whether it would trample `other` in passing over it. To a search, that is as good as provoking it.
    pub fn tramples(&self, other: &Combatant) -> bool {
        self.gait == Gait::Trample && sharing::is_trampled(self.combatant, other)
    }

    /// The mover with all its attacks, and not only those that the move is made for.
    pub fn on_guard_at(&self, position: Position) -> Placed<'_> {
        self.inquiry.by_id(self.combatant.id).at(position)
    }

    /// For a foe with an opening, unless the mover holds it off whichever way it goes.
    fn watcher(&self, foe: &Combatant, position: Position) -> Budgeted<Option<Watcher>> {
        let inquiry = self.inquiry;
        let mover = self.on_guard_at(position);
        let mut watcher = Watcher {
            foe: foe.id,
            held_off: 0,
            outreaches: false,
        };
        if !inquiry.holds_off(mover.turned(None), foe)? {
            watcher.outreaches = opportunity::threat_holds_off(inquiry.rules)
                && provoking::has_a_guard(mover.combatant);
            return Ok(Some(watcher));
        }
        if mover.facing.is_none() {
            return Ok(None);
        }
        if !gait::turns(self.gait) {
            return Ok((!inquiry.holds_off(mover, foe)?).then_some(watcher));
        }
        for &facing in Facing::ALL {
            inquiry.budget.spend(work::OPENING)?;
            if inquiry.holds_off(mover.turned(Some(facing)), foe)? {
                watcher.held_off |= 1 << facing as u8;
            }
        }
        Ok(Some(watcher))
    }

    /// The way that it faces for a step.
    #[inline]
    pub fn facing_for(&self, from: &Node, to: &Node) -> Option<Facing> {
        let way = from.position.at.towards(to.position.at);
        gait::facing_for(self.gait, self.combatant.facing, way)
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
        let facing = self.facing_for(from, to);
        for watcher in watchers {
            if !watcher.is_held_off(facing) && self.is_provoked_by_leaving(watcher.foe, first) {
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
                if self.tramples(other)
                    || (is_entered
                        && self.is_provoked_by_entering(other, to.position, watchers, first)?)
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

    /// Whether a step that provokes these foes is at a tumble's pace.
    pub(super) fn tumbles(&self, provoked: &[u32]) -> bool {
        self.gait == Gait::Tumble
            && self
                .inquiry
                .ask(|rules| tumbling::is_slow(rules, !provoked.is_empty()))
    }

    pub(super) fn is_provoked_by_leaving(&self, watcher: u32, first: bool) -> bool {
        let foe = self.inquiry.by_id(watcher).placed();
        // Only a withdrawal's first step turns on it. If the budget runs out here, the search stops at its next step.
        let is_seen = !(first && self.gait == Gait::Withdraw)
            || self.inquiry.hidden_by(self.combatant.placed(), foe) == Ok(None);
        self.inquiry
            .ask(|rules| provoking::by_leaving_from(rules, self.gait, first, is_seen))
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
            && !self.spares(other)
            && inquiry.ask(|rules| provoking::by_entering(rules, self.gait, first));
        if !may_provoke {
            return Ok(false);
        }
        let was_watching = watchers.iter().any(|watcher| watcher.foe == other.id);
        Ok(was_watching || inquiry.has_opening(other, mover.at(to), true)?)
    }
}
