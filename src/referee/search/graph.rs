//! The map as one mover sees it: a graph of nodes, worked out as searches come to them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::best_first::Progress;
use super::mover::{Mover, Node};
use super::step::onward;
use super::walk::Walk;
use super::watchers::Watcher;
use super::work;
use crate::grid::{Area, Budgeted, DIRECTIONS, Square};
use crate::referee::scene::Inquiry;
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// Enough for an unsqueezed creature on the largest map twice over. Only giants among walls come near it.
const MOST_NODES: usize = 2_500_000;

/// How many squares in a row are given their places among the ranges at once.
const PAGE: usize = 32;

pub(in crate::referee) struct RouteGraph<'a> {
    pub mover: Mover<'a>,
    /// Where each page of the map's squares is among `ranges`, or zero.
    pages: Vec<u32>,
    /// A square's range of `nodes` on the ground; all zeros until it is asked for. A flier has a second entry for each
    /// square, which says where its ranges in the air begin.
    ranges: Vec<[u32; 2]>,
    /// The same for the altitudes that a given path names, which need be no layer's.
    named: FxHashMap<(Square, Length), Range<usize>>,
    pub nodes: Vec<Node>,
    watchers: Vec<Option<Rc<[Watcher]>>>,
    /// The watchers of most nodes.
    no_one: Rc<[Watcher]>,
    /// That of the last search.
    pub(super) progress: Progress,
    /// `None` if the mover stands where no body fits.
    pub start: Option<u32>,
    /// Whether some squares were left out because there were too many nodes.
    pub cut_short: bool,
}

impl<'a> Mover<'a> {
    pub fn graph(&self) -> Budgeted<RouteGraph<'a>> {
        RouteGraph::of(self.clone())
    }
}

impl<'a> RouteGraph<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, combatant: &'a Combatant, gait: Gait) -> Budgeted<Self> {
        Self::of(Mover::new(inquiry, combatant, gait))
    }

    fn of(mover: Mover<'a>) -> Budgeted<Self> {
        let squares = mover.inquiry.terrain.extent.count();
        let mut graph = Self {
            pages: vec![0; squares.div_ceil(PAGE)],
            ranges: vec![[0; 2]],
            named: FxHashMap::default(),
            mover,
            // Node 0 is a blank, so that a range of zeros can mean "not asked for yet".
            nodes: vec![Node::default()],
            watchers: Vec::new(),
            no_one: Rc::default(),
            progress: Progress::default(),
            start: None,
            cut_short: false,
        };
        graph.start = graph.node_of(graph.mover.combatant.position)?;
        Ok(graph)
    }

    pub(super) fn position(&self, node: u32) -> Position {
        self.nodes[node as usize].position
    }

    pub(super) fn node_of(&mut self, position: Position) -> Budgeted<Option<u32>> {
        let Some(layer) = self.mover.sky.layer_of(position) else {
            return Ok(None);
        };
        let mut there = self.nodes_at(position.at, layer)?;
        let found = there.find(|&node| self.nodes[node].position == position);
        Ok(found.map(|node| node as u32))
    }

    #[expect(
        clippy::inline_always,
        reason = "it is the inside of each search's loop"
    )]
    #[inline(always)]
    pub fn nodes_at(&mut self, at: Square, layer: usize) -> Budgeted<Range<usize>> {
        let extent = self.mover.inquiry.terrain.extent;
        if !extent.holds(at) {
            return Ok(0..0);
        }
        let square = extent.index(at);
        if self.pages[square / PAGE] == 0 {
            let entries = if self.mover.sky.is_open() {
                2 * PAGE
            } else {
                PAGE
            };
            self.pages[square / PAGE] = self.add_ranges(entries);
        }
        let ground = self.pages[square / PAGE] as usize + square % PAGE;
        let place = if layer == 0 {
            ground
        } else {
            self.column(ground + PAGE)? + layer - 1
        };
        if self.ranges[place][0] == 0 {
            self.ranges[place] = self.add_nodes(at, layer)?;
        }
        let [first, end] = self.ranges[place];
        Ok(first as usize..end as usize)
    }

    pub(super) fn nodes_at_altitude(&mut self, at: Square, feet: Length) -> Budgeted<Range<usize>> {
        let known = self.nodes.len();
        let found = self.named.entry((at, feet)).or_insert_with(|| {
            self.nodes.extend(self.mover.nodes(at, Some(feet)));
            known..self.nodes.len()
        });
        let budget = &self.mover.inquiry.budget;
        budget.keep(size_of_val(&self.nodes[known..]))?;
        Ok(found.clone())
    }

    /// One that no step leads to.
    pub(super) fn add_apart(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The nodes whose squares overlap `area`, in these layers.
    pub(super) fn nodes_over(&mut self, area: Area, layers: &[usize]) -> Budgeted<Vec<u32>> {
        let corners = area.corners_of_those_over(self.mover.combatant.width);
        let mut found = Vec::new();
        for at in corners.common(self.mover.inquiry.terrain.extent).squares() {
            for &layer in layers {
                for node in self.nodes_at(at, layer)? {
                    if self.nodes[node].position.block.area.overlaps(area) {
                        found.push(node as u32);
                    }
                }
            }
        }
        Ok(found)
    }

    /// The nodes that lie one step from this one, whether or not the step may be taken.
    pub(super) fn neighbours(&mut self, of: usize) -> Budgeted<Vec<usize>> {
        let node = self.nodes[of];
        let mut found = Vec::with_capacity(DIRECTIONS.len());
        for layer in self.mover.sky.near(node.position.feet) {
            for way in self.mover.sky.ways() {
                let there = self.nodes_at(node.position.at.shifted(way), layer)?;
                for index in onward(&node, &self.nodes[there.clone()]) {
                    found.push(there.start + index);
                }
            }
        }
        self.mover
            .inquiry
            .budget
            .spend(work::LOOKUP * found.len())?;
        Ok(found)
    }

    #[inline(never)]
    fn add_nodes(&mut self, at: Square, layer: usize) -> Budgeted<[u32; 2]> {
        let first = self.nodes.len();
        self.mover.inquiry.budget.spend(work::NODES_OF_A_SQUARE)?;
        if first < MOST_NODES {
            self.mover.add_nodes_in(at, layer, &mut self.nodes);
        } else {
            self.cut_short = true;
        }
        Ok([first as u32, self.nodes.len() as u32])
    }

    fn column(&mut self, entry: usize) -> Budgeted<usize> {
        if self.ranges[entry][0] == 0 {
            let layers = self.mover.sky.layers.len() - 1;
            self.mover
                .inquiry
                .budget
                .keep(layers * size_of::<[u32; 2]>())?;
            self.ranges[entry][0] = self.add_ranges(layers);
        }
        Ok(self.ranges[entry][0] as usize)
    }

    /// Returns where they begin.
    #[inline(never)]
    fn add_ranges(&mut self, count: usize) -> u32 {
        self.ranges.resize(self.ranges.len() + count, [0; 2]);
        (self.ranges.len() - count) as u32
    }

    pub(super) fn watchers(&mut self, node: usize) -> Budgeted<Rc<[Watcher]>> {
        self.watchers
            .resize(self.watchers.len().max(self.nodes.len()), None);
        let found = match self.watchers[node].take() {
            Some(known) => known,
            None => match self.mover.watchers(&self.nodes[node])? {
                foes if foes.is_empty() => Rc::clone(&self.no_one),
                foes => foes.into(),
            },
        };
        Ok(Rc::clone(self.watchers[node].insert(found)))
    }

    /// The foes that a step between two nodes provokes.
    #[inline]
    pub(super) fn provoked(&mut self, from: usize, to: usize, first: bool) -> Budgeted<Vec<u32>> {
        if self.watchers.get(from).is_none_or(Option::is_none) {
            self.watchers(from)?;
        }
        let watchers = self.watchers[from].as_deref().unwrap_or_default();
        self.mover
            .provoked(&self.nodes[from], &self.nodes[to], watchers, first)
    }

    /// The walk through these nodes.
    pub(super) fn walk(&mut self, trail: &[u32]) -> Budgeted<Walk> {
        let mut watchers = Vec::with_capacity(trail.len());
        for &node in &trail[..trail.len() - 1] {
            watchers.push(self.watchers(node as usize)?);
        }
        let nodes = trail.iter().map(|&node| self.nodes[node as usize]);
        self.mover.price_past(nodes.collect(), &watchers)
    }
}
