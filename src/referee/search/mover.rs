//! A creature that is making a move, and the places that it could be in.

use super::pass::Pass;
use super::sky::Sky;
use crate::grid::{Area, Block, Square};
use crate::referee::scene::Inquiry;
use crate::rules::ground::{self, GroundId};
use crate::rules::movement::incorporeal::Rock;
use crate::rules::movement::medium::Closure;
use crate::rules::movement::walk::{self, Footing};
use crate::rules::movement::{charge, fly, gait, sharing, squeezing};
use crate::rules::{Combatant, Gait, Placed, Position};
use crate::units::Length;

/// One creature making one kind of move.
#[derive(Clone)]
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
    /// Whether a foe's corner could be in its way, with house rules or without.
    pub(super) minds_corners: bool,
    /// Whether it is a flier whose turns count.
    pub(super) pays_to_turn: bool,
    /// Whether it flies even where it is on the floor.
    pub skims: bool,
    /// Whether its searches count time, where its speeds are mixed.
    pub(super) hastens: bool,
    /// The attack that it makes on the way.
    pub pass: Option<&'a Pass<'a>>,
    /// The one that it holds and takes along, or that one's mount.
    pub captive: Option<&'a Combatant>,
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
    /// The attack of a pass can be made from there.
    pub(super) serves: bool,
    /// Why a move of this kind may not enter it.
    pub(super) closed: Option<Closure>,
}

impl Node {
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
        let corners = &inquiry.rules.sharing.foes_block_corners;
        let runs = gait == Gait::Run;
        Self {
            pays_to_turn: combatant.can_fly()
                && gait::steers(gait)
                && fly::minds_turns(inquiry.rules),
            skims: runs && charge::ways(combatant)[0],
            hastens: false,
            pass: None,
            captive: None,
            inquiry,
            combatant,
            gait,
            sky: Sky::new(inquiry, combatant, gait, None),
            part: None,
            dares: gait.is_straight(),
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

    pub fn striking(self, pass: Option<&'a Pass<'a>>) -> Self {
        let is_flown = self.combatant.can_fly() && pass.is_some_and(|pass| pass.feat.is_flown());
        Self {
            pass,
            skims: self.skims || is_flown,
            ..self
        }
    }

    pub fn dragging(self, captive: Option<&'a Combatant>) -> Self {
        Self { captive, ..self }
    }

    /// A charge, which has no turns. A flier may have it `flown` all the way.
    pub fn dashing(self, flown: bool) -> Self {
        Self {
            pays_to_turn: false,
            skims: flown,
            ..self
        }
    }

    /// Where its speeds are mixed, one that has no `limit` in squares takes the quickest way, and not the shortest.
    pub fn within(self, limit: u32) -> Self {
        let hastens = limit == u32::MAX
            && gait::steers(self.gait)
            && !gait::is_one_square(self.combatant, self.gait);
        Self { hastens, ..self }
    }

    /// Whether a move of its kind may end at this height.
    pub fn is_at_rest(&self, end: Position) -> bool {
        self.gait == Gait::Jump || self.sky.is_rest(end)
    }

    /// Whether it is lifted by a floor, where another part of its footprint would be at the height that was named.
    pub(super) fn misses_its_height(&self, end: Position) -> bool {
        let is_exact = |position: Position| Some(position.feet) == self.sky.rest;
        self.sky.is_named
            && end.is_partial()
            && !is_exact(end)
            && self.positions(end.at, self.sky.rest).any(is_exact)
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
            && self
                .captive_at(position)
                .is_none_or(|it| self.has_room_to_leave(it))
    }

    /// Whether its captive may be left there, now that it is no longer where it was itself.
    pub fn has_room_to_leave(&self, captive: Placed<'_>) -> bool {
        let others = self.inquiry.sharing(captive.combatant, captive.block());
        let mut others = others.filter(|other| other.group != self.combatant.group);
        others.all(|other| self.inquiry.may_join(captive, other.placed()))
    }

    #[inline]
    pub fn node(&self, position: Position) -> Node {
        let inquiry = self.inquiry;
        let area = position.block.area;
        let mut node = Node {
            position,
            uneven: inquiry.terrain.is_uneven(area, &inquiry.budget),
            rock: self.rock_in(area),
            serves: self.pass.is_some_and(|pass| pass.serves(position)),
            ..Node::default()
        };
        node.footing.ground = self.ground_under(position);
        node.footing.squeezed = position.squeezed;
        if !inquiry.is_clear_day() || self.combatant.digs() {
            self.meet_the_elements(&mut node);
        }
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
        node.footing.hulk |= self.is_on_the_ground(node.position)
            && self
                .inquiry
                .ask(|rules| walk::is_a_hulk(rules, mover, other));
    }

    pub(super) fn is_stopped_by(&self, other: &Combatant) -> bool {
        self.inquiry
            .ask(|rules| sharing::stops(rules, self.combatant, other, self.gait))
    }

    #[inline]
    fn is_on_the_ground(&self, position: Position) -> bool {
        ground::hampers(self.combatant, self.gait, position.aloft || self.skims)
    }

    /// The kind of terrain that hampers it there.
    #[inline]
    pub(super) fn ground_under(&self, position: Position) -> Option<GroundId> {
        if !self.is_on_the_ground(position) {
            return None;
        }
        let area = position.block.area;
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.inquiry;
        let is_clear_of =
            |kind| kind != GroundId::DIFFICULT && !terrain.is_at_ground_level(area, budget);
        ground::dearest(
            rules,
            terrain
                .zones
                .underfoot(area)
                .filter(|&kind| !is_clear_of(kind)),
        )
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
    pub fn nodes(&self, at: Square, altitude: Option<Length>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for position in self.positions(at, altitude) {
            self.add_nodes(position, &mut nodes);
        }
        nodes
    }

    #[inline]
    fn positions(&self, at: Square, altitude: Option<Length>) -> impl Iterator<Item = Position> {
        self.combatant
            .positions_at(self.inquiry.terrain, at, altitude, &self.inquiry.budget)
    }

    /// Adds those in one layer of the sky. What is on the floor belongs to the first alone.
    #[inline]
    pub(super) fn add_nodes_in(&self, at: Square, layer: usize, nodes: &mut Vec<Node>) {
        for position in self.positions(at, self.sky.layers[layer]) {
            if layer == 0 || position.aloft {
                self.add_nodes(position, nodes);
            }
        }
    }

    /// Where a foe is in the way, a big creature can only be in a part of its footprint.
    #[inline]
    fn add_nodes(&self, position: Position, nodes: &mut Vec<Node>) {
        let node = self.node(position);
        if !node.barred || !self.must_squeeze_past(position) {
            nodes.push(node);
            return;
        }
        let narrowest = self.combatant.narrowest;
        let clear = position.clear_part();
        for corner in Area::footprint(clear.corner(), clear.width - narrowest + 1).squares() {
            nodes.push(self.node(position.pressed_into(Area::footprint(corner, narrowest))));
        }
    }

    /// Whether squeezing is its one way to be in a position that a foe bars: it did not begin in that foe's space, and
    /// may not enter it.
    fn must_squeeze_past(&self, position: Position) -> bool {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let lets_it_in = |foe: &Combatant| {
            foe.position.block.overlaps(mover.position.block)
                || inquiry.entry(mover.at(position), foe, self.gait).is_some()
        };
        let mut stopping = inquiry
            .sharing(mover, position.block)
            .filter(|it| self.is_stopped_by(it));
        inquiry.ask(|rules| squeezing::passes_foes(rules, mover, self.gait))
            && !stopping.any(lets_it_in)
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
