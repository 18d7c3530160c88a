//! Wall segments behind a spatial index.

use super::{Area, Buckets, Budget, Patch, Point, Segment, Square};

/// Buckets widen until the index is about this small, however long its walls are.
const MOST_ENTRIES: usize = 4_000_000;

/// A segment, with the caller's label for what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wall<T> {
    pub segment: Segment,
    pub label: T,
}

#[derive(Clone, Debug)]
pub(crate) struct WallIndex<T> {
    walls: Vec<Wall<T>>,
    buckets: Buckets,
}

impl<T: Copy + PartialEq> WallIndex<T> {
    pub fn new(extent: Area, walls: Vec<Wall<T>>) -> Self {
        Self::finding(extent, walls, |_| true)
    }

    /// One in which a search finds only the walls whose label passes `is_found`.
    pub fn finding(extent: Area, walls: Vec<Wall<T>>, is_found: impl Fn(T) -> bool) -> Self {
        let crossed = |wall: &Wall<T>| {
            let run = wall.segment.to.minus(wall.segment.from);
            (run.x.abs() / Point::UNIT).min(extent.width.into())
                + (run.y.abs() / Point::UNIT).min(extent.height.into())
        };
        let length = walls.iter().map(crossed).sum::<i64>() as usize;
        let shift = if walls.is_empty() {
            10
        } else {
            (1..10)
                .find(|shift| length >> shift <= MOST_ENTRIES)
                .unwrap_or(10)
        };
        let cells = Buckets::over(extent, shift);
        let buckets = Buckets::new(extent, shift, |file| {
            for (wall, index) in walls
                .iter()
                .zip(0..)
                .filter(|(wall, _)| is_found(wall.label))
            {
                wall.segment
                    .rows(0, shift, cells)
                    .flat_map(Area::squares)
                    .for_each(|it| file(it, index));
            }
        });
        Self { walls, buckets }
    }

    pub fn push(&mut self, wall: Wall<T>) {
        self.buckets
            .refile(self.walls.len() as u32, wall.segment, true);
        self.walls.push(wall);
    }

    /// Changes the label of one of [`all`](Self::all), and whether a search finds it.
    pub fn relabel(&mut self, index: usize, label: T, is_found: bool) {
        self.walls[index].label = label;
        self.buckets
            .refile(index as u32, self.walls[index].segment, is_found);
    }

    /// The walls that touch `area` or its border. One may come more than once.
    #[inline]
    pub fn touching<'a>(
        &'a self,
        area: Area,
        budget: &'a Budget,
    ) -> impl Iterator<Item = &'a Wall<T>> {
        let near = self
            .buckets
            .near(area, budget)
            .flatten()
            .map(|&index| &self.walls[index as usize]);
        near.filter(move |wall| wall.segment.touches_area(area))
    }

    /// The same walls and some more, each once.
    pub fn near(&self, area: Area, budget: &Budget) -> impl Iterator<Item = &Wall<T>> {
        let mut near: Vec<u32> = self.buckets.near(area, budget).flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().map(|index| &self.walls[index as usize])
    }

    /// The walls that touch `area`, each once, if there are no more than `most`.
    pub fn at_most(&self, most: usize, area: Area, budget: &Budget) -> Option<Vec<Wall<T>>> {
        let mut found: Vec<Wall<T>> = Vec::new();
        for wall in self.touching(area, budget) {
            // The same wall is most often met again in the next bucket.
            if found.iter().rev().any(|known| known == wall) {
                continue;
            }
            if found.len() == most {
                return None;
            }
            found.push(*wall);
        }
        Some(found)
    }

    /// Every wall that touches the segment on the map, and some that do not, roughly in order from its start.
    pub fn along<'a>(
        &'a self,
        segment: Segment,
        budget: &'a Budget,
    ) -> impl Iterator<Item = &'a Wall<T>> {
        self.buckets
            .along(segment, budget)
            .flatten()
            .map(|&index| &self.walls[index as usize])
    }

    pub fn all(&self) -> &[Wall<T>] {
        &self.walls
    }
}

/// The edges of a square of `patch` that face a square outside it.
pub(crate) fn outline(patch: &Patch, square: Square) -> impl Iterator<Item = Segment> {
    let Square { x, y } = square;
    let edges = [
        ((0, -1), [x, y], [x + 1, y]),
        ((0, 1), [x, y + 1], [x + 1, y + 1]),
        ((-1, 0), [x, y], [x, y + 1]),
        ((1, 0), [x + 1, y], [x + 1, y + 1]),
    ];
    let facing_out = edges
        .into_iter()
        .filter(move |&(side, ..)| !patch.holds(square.shifted(side)));
    facing_out.map(|(_, from, to)| Segment {
        from: from.into(),
        to: to.into(),
    })
}
