//! Finding free squares for creatures that have none.

use std::collections::{HashMap, HashSet};

use crate::encounter::{Creature, Encounter, Map};
use crate::grid::{Area, DIRECTIONS, Passage, Square};

/// A map with the squares that are taken, and the order in which the others are offered.
pub(super) struct FreeSquares {
    extent: Area,
    passage: Passage,
    taken: Vec<bool>,
    order: Vec<Square>,
    /// Empty squares to leave round each newcomer.
    gap: i32,
    /// For each width, how much of `order` is known to have no room for it.
    tried: HashMap<i32, usize>,
}

impl FreeSquares {
    /// Squares are offered row by row.
    pub fn new(map: &Map) -> Self {
        let extent = map.extent();
        let rock = map.rock();
        let obstacles: Vec<_> = map.obstacles(&rock).map(|wall| wall.segment).collect();
        let passage = Passage::new(extent, obstacles.into_iter(), rock);
        let taken = vec![false; extent.count()];
        let order = extent.squares().collect();
        Self {
            extent,
            passage,
            taken,
            order,
            gap: 0,
            tried: HashMap::new(),
        }
    }

    /// Keeps newcomers apart, and back from the edges that would cut off their reach.
    pub fn spaced(mut self) -> Self {
        let inland = self
            .extent
            .widened(-(self.extent.width.min(self.extent.height) / 10).min(5));
        self.order.retain(|&square| inland.holds(square));
        Self { gap: 1, ..self }
    }

    /// Offers the squares of `first` before the rest; then those that can be walked to from `spot`, nearest first.
    pub fn around(mut self, spot: Square, first: Area) -> Self {
        let spot = Square::new(
            spot.x.clamp(0, self.extent.width - 1),
            spot.y.clamp(0, self.extent.height - 1),
        );
        self.order.sort_by_cached_key(|&square| {
            let (dx, dy) = spot.towards(square);
            (
                !first.holds(square),
                !self.passage.connects(spot, square),
                dx * dx + dy * dy,
            )
        });
        self
    }

    /// The middle of the largest room, or else of the largest part of the map.
    pub fn middle_of_largest_room(&self) -> Square {
        let part = self
            .parts()
            .max_by_key(|part| (self.is_room(part), part.len()))
            .unwrap_or_default();
        let middle = middle(
            part.iter()
                .copied()
                .map(Area::of)
                .reduce(Area::spanning)
                .unwrap_or(self.extent),
        );
        part.into_iter()
            .min_by_key(|square| square.steps_to(middle))
            .unwrap_or(middle)
    }

    /// The square nearest the middle of `view` that is in a room, or can be walked to from where someone is `standing`.
    pub fn middle_of(&self, view: Area, standing: &HashSet<Square>) -> Square {
        let middle = middle(view);
        let in_play = |part: &Vec<Square>| {
            self.is_room(part) || part.iter().any(|square| standing.contains(square))
        };
        let seen = self
            .parts()
            .filter(in_play)
            .flatten()
            .filter(|&square| view.holds(square));
        seen.min_by_key(|square| square.steps_to(middle))
            .unwrap_or(middle)
    }

    /// Whether a part of the map is walled in. What lies outside a dungeon's walls is usually rock.
    fn is_room(&self, part: &[Square]) -> bool {
        const SMALLEST_ROOM: usize = 9;
        part.len() >= SMALLEST_ROOM
            && part
                .iter()
                .all(|&square| self.extent.widened(-1).holds(square))
    }

    /// The parts into which walls cut the map, among empty ones.
    fn parts(&self) -> impl Iterator<Item = Vec<Square>> {
        let mut seen = vec![false; self.extent.count()];
        self.extent
            .squares()
            .map(move |start| self.flood(start, &mut seen))
    }

    /// The squares not yet `seen` that can be walked to from `start`.
    fn flood(&self, start: Square, seen: &mut [bool]) -> Vec<Square> {
        let mut enter = |square: Square| {
            self.passage.fits(Area::of(square))
                && !std::mem::replace(&mut seen[self.extent.index(square)], true)
        };
        let mut part: Vec<Square> = enter(start).then_some(start).into_iter().collect();
        let mut done = 0;
        while let Some(&square) = part.get(done) {
            done += 1;
            for way in DIRECTIONS {
                let next = square.shifted(way);
                if self.extent.holds(next)
                    && self.passage.can_step(Area::of(square), way)
                    && enter(next)
                {
                    part.push(next);
                }
            }
        }
        part
    }

    /// Whether a footprint is on the map and clear of walls.
    pub fn fits(&self, footprint: Area) -> bool {
        self.passage.fits(footprint)
    }

    pub fn take(&mut self, footprint: Area) {
        for square in footprint.common(self.extent).squares() {
            self.taken[self.extent.index(square)] = true;
        }
    }

    /// Takes the first free place for a footprint `width` squares wide.
    pub fn place(&mut self, width: i32) -> Option<Square> {
        let is_free = |&corner: &Square| {
            let footprint = Area::footprint(corner, width);
            let wanted = footprint.widened(self.gap);
            let is_taken = |square: Square| self.taken[self.extent.index(square)];
            // The far corners settle most places at once, where a scan would cross a large footprint first.
            let far = [(width - 1, 0), (0, width - 1), (width - 1, width - 1)];
            self.fits(footprint)
                && !far.into_iter().any(|way| is_taken(corner.shifted(way)))
                && !wanted.common(self.extent).squares().any(is_taken)
        };
        let start = self.tried.get(&width).copied().unwrap_or(0);
        let index = start + self.order[start..].iter().position(is_free)?;
        self.tried.insert(width, index);
        self.take(Area::footprint(self.order[index], width));
        Some(self.order[index])
    }
}

fn middle(area: Area) -> Square {
    area.corner().shifted((area.width / 2, area.height / 2))
}

impl Encounter {
    /// The free place nearest to `near` where `creature` fits, on the same side of walls and rock if there is one.
    pub(crate) fn free_spot(&self, creature: &Creature, near: Square) -> Option<Square> {
        let mut free = FreeSquares::new(self.map()).around(near, self.map().extent());
        self.creatures()
            .for_each(|other| free.take(self.footprint_of(other)));
        free.place(self.footprint_of(creature).width)
    }
}
