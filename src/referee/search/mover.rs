//! A creature that is making a move, and the places that it could be in.

use super::sky::Sky;
use crate::grid::{Area, Block, Patch, Square};
use crate::referee::scene::Inquiry;
use crate::rules::ground::{self, GroundId};
use crate::rules::movement::incorporeal::Rock;
use crate::rules::movement::walk::{self, Footing};
use crate::rules::movement::{gait, sharing};
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// One creature making one kind of move.
pub(in crate::referee) struct Mover<'a> {
    pub inquiry: &'a Inquiry<'a>,
    /// For a rider, its mount.
    pub combatant: &'a Combatant,
    /// As the game plays the one that was asked for.
    pub gait: Gait,
    pub sky: Sky,
    /// The part of its footprint in which it is to end, if that is not left to it.
    pub part: Option<Square>,
    /// Whether it climbs and falls without a climb speed, as it does on a path that it was given.
    pub(super) dares: bool,
    /// The squares of each kind of terrain on the map.
    grounds: Vec<(GroundId, &'a Patch)>,
    /// Whether a foe's corner could be in its way, with house rules or without.
    minds_corners: bool,
}

/// A position, with what a step into it needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::referee) struct Node {
    pub position: Position,
    pub footing: Footing,
    /// It overlaps another creature.
    pub(super) shared: bool,
    /// It overlaps a creature that the mover cannot simply pass.
    pub(super) barred: bool,
    /// It is next to a foe whose corner may be in the way.
    pub(super) beside_a_foe: bool,
    /// It touches a low wall or the edge of a floor.
    pub(super) uneven: bool,
    /// For an incorporeal mover.
    pub(super) rock: Rock,
}

impl Node {
    #[inline]
    pub(super) fn is_level_with(&self, other: &Self) -> bool {
        self.position.feet == other.position.feet && !(self.uneven | other.uneven)
    }

    #[inline]
    pub(super) fn is_diagonal_to(&self, other: &Self) -> bool {
        let (dx, dy) = self.position.at.towards(other.position.at);
        dx * dy != 0
    }
}

impl<'a> Mover<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, combatant: &'a Combatant, gait: Gait) -> Self {
        let combatant = inquiry.carrier(combatant);
        let gait = inquiry.ask(|rules| gait::as_played(rules, gait));
        let mut grounds = Vec::new();
        for (name, squares) in &inquiry.terrain.grounds {
            grounds.extend(inquiry.rules.ground_named(name).map(|kind| (kind, squares)));
        }
        let corners = &inquiry.rules.sharing.foes_block_corners;
        Self {
            inquiry,
            combatant,
            gait,
            sky: Sky::new(inquiry, combatant, gait, None),
            part: None,
            dares: gait.is_straight(),
            grounds,
            minds_corners: (**corners || corners.house) && gait != Gait::Forced,
        }
    }

    /// For a flier, a move that ends at this height above floor 0, and not at its own.
    pub fn ending_at(mut self, feet: Option<Length>) -> Self {
        if feet.is_some() {
            self.sky = Sky::new(self.inquiry, self.combatant, self.gait, feet);
        }
        self
    }

    /// A move that ends squeezed into this part.
    pub fn ending_in(self, part: Option<Square>) -> Self {
        Self { part, ..self }
    }

    /// A move on a path that it was given.
    pub fn daring(self) -> Self {
        Self {
            dares: true,
            ..self
        }
    }

    pub fn is_in_part(&self, end: Position) -> bool {
        self.part.is_none() || self.part == end.squeezed_into()
    }

    /// Whether it cannot make a move of this kind at all.
    pub fn is_held(&self) -> bool {
        self.inquiry
            .ask(|rules| gait::forbids(rules, self.combatant, self.gait).is_some())
    }

    /// `limit`, or nothing for one that is held.
    pub(super) fn allowed(&self, limit: u32) -> u32 {
        if self.is_held() { 0 } else { limit }
    }

    /// Whether the others there let its move end in this position.
    pub fn may_stop(&self, position: Position) -> bool {
        self.inquiry
            .may_stop(self.combatant.at(position), self.gait)
    }

    #[inline]
    pub fn node(&self, position: Position) -> Node {
        let inquiry = self.inquiry;
        let area = position.block.area;
        let mut node = Node {
            position,
            uneven: inquiry.terrain.is_uneven(area, &inquiry.budget),
            rock: self.rock_in(area),
            ..Node::default()
        };
        node.footing.ground = self.ground_under(position);
        node.footing.squeezed = position.squeezed;
        let near = Block {
            area: area.widened(self.minds_corners.into()),
            ..position.block
        };
        for other in inquiry.sharing(self.combatant, near) {
            self.meet(&mut node, other);
        }
        node
    }

    /// Takes in another creature that is in the node or next to it.
    fn meet(&self, node: &mut Node, other: &Combatant) {
        let mover = self.combatant;
        node.beside_a_foe |= self.minds_corners && other.is_foe_of(mover);
        if !other.area().overlaps(node.position.block.area) {
            return;
        }
        node.shared = true;
        node.barred |= self.is_stopped_by(other);
        node.footing.obstructed |= other.status.slows_passing.is_some();
        node.footing.hulk |= ground::hampers(mover, self.gait, node.position.aloft)
            && self
                .inquiry
                .ask(|rules| walk::is_a_hulk(rules, mover, other));
    }

    pub(super) fn is_stopped_by(&self, other: &Combatant) -> bool {
        self.inquiry
            .ask(|rules| sharing::stops(rules, self.combatant, other, self.gait))
    }

    /// The kind of terrain that hampers it there.
    #[inline]
    pub(super) fn ground_under(&self, position: Position) -> Option<GroundId> {
        if !ground::hampers(self.combatant, self.gait, position.aloft) {
            return None;
        }
        let area = position.block.area;
        let under = self
            .grounds
            .iter()
            .filter(|(_, squares)| squares.any_in(area));
        ground::dearest(self.inquiry.rules, under.map(|&(kind, _)| kind))
    }

    #[inline]
    fn rock_in(&self, area: Area) -> Rock {
        if !self.combatant.status.abilities.bodiless {
            return Rock::None;
        }
        match self
            .inquiry
            .terrain
            .rock_thickness(area, &self.inquiry.budget)
        {
            Some(thickness) => Rock::of(thickness, self.combatant.width),
            None => Rock::None,
        }
    }

    /// Every way to be at `at`, at this altitude: one, or one for each part that it could squeeze into.
    #[inline]
    pub fn nodes(&self, at: Square, altitude: Option<Length>) -> impl Iterator<Item = Node> {
        self.combatant
            .positions_at(self.inquiry.terrain, at, altitude, &self.inquiry.budget)
            .map(|position| self.node(position))
    }

    /// The same in one layer of the sky. What is on the floor belongs to the first alone.
    #[inline]
    pub(super) fn nodes_in(&self, at: Square, layer: usize) -> impl Iterator<Item = Node> {
        self.nodes(at, self.sky.layers[layer])
            .filter(move |node| layer == 0 || node.position.aloft)
    }

    /// In its whole footprint, whether or not that fits.
    pub fn whole_at(&self, at: Square, altitude: Option<Length>) -> Position {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let whole = Area::footprint(at, self.combatant.width);
        self.combatant
            .position_in(terrain, at, whole, altitude, budget)
    }

    pub fn has_headroom_at(&self, at: Square, altitude: Option<Length>) -> bool {
        let feet = self.whole_at(at, altitude).feet;
        self.combatant.has_headroom(self.inquiry.terrain, feet)
    }

    pub(super) fn is_on_the_map(&self, at: Square) -> bool {
        let extent = self.inquiry.terrain.extent;
        extent.holds(at) && extent.contains(Area::footprint(at, self.combatant.width))
    }
}
