//! Per-square layers of a map that answer for a whole footprint at once.

use super::{Area, Segment, Square};

/// A set of squares that says in constant time whether an area holds any of them: a summed-area table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    extent: Area,
    /// How many members lie above and to the left of each grid crossing. Empty when the set is.
    sums: Vec<u32>,
}

impl Patch {
    pub fn new(extent: Area, members: impl IntoIterator<Item = Square>) -> Self {
        let stride = extent.width as usize + 1;
        let mut sums = Vec::new();
        for square in members.into_iter().filter(|&square| extent.holds(square)) {
            sums.resize(stride * (extent.height as usize + 1), 0);
            sums[(square.y - extent.y + 1) as usize * stride
                + (square.x - extent.x + 1) as usize] = 1;
        }
        for row in (stride..sums.len()).step_by(stride) {
            let mut in_row = 0;
            for index in row..row + stride {
                in_row += sums[index];
                sums[index] = in_row + sums[index - stride];
            }
        }
        Self { extent, sums }
    }

    #[inline]
    pub fn any_in(&self, area: Area) -> bool {
        if self.sums.is_empty() {
            return false;
        }
        let area = area
            .common(self.extent)
            .shifted((-self.extent.x, -self.extent.y));
        let sum = |x: i32, y: i32| self.sums[(y * (self.extent.width + 1) + x) as usize];
        !area.is_empty()
            && sum(area.right(), area.bottom()) + sum(area.x, area.y)
                > sum(area.x, area.bottom()) + sum(area.right(), area.y)
    }

    pub fn holds(&self, square: Square) -> bool {
        self.any_in(Area::of(square))
    }
}

/// A height for each square. Where areas overlap the highest counts, and outside them all it is the default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heights<T> {
    extent: Area,
    /// The distinct heights, lowest first.
    levels: Vec<T>,
    /// An index into `levels` for each square. Empty when the map is flat.
    ranks: Vec<u16>,
}

impl<T: Copy + Ord + Default> Heights<T> {
    /// There must be fewer than 65,535 areas.
    pub fn new(extent: Area, mut areas: Vec<(Area, T)>) -> Self {
        if areas.is_empty() {
            return Self::default();
        }
        areas.sort_by_key(|&(_, height)| height);
        let mut levels: Vec<T> = areas
            .iter()
            .map(|&(_, height)| height)
            .chain([T::default()])
            .collect();
        levels.sort_unstable();
        levels.dedup();
        let rank = |height: T| levels.partition_point(|&level| level < height) as u16;
        let mut ranks = vec![rank(T::default()); extent.count()];
        for (area, height) in areas {
            let rank = rank(height);
            rows(extent, area).for_each(|row| ranks[row].fill(rank));
        }
        Self {
            extent,
            levels,
            ranks,
        }
    }

    #[inline]
    pub fn is_flat(&self) -> bool {
        self.ranks.is_empty()
    }

    /// The lowest height and the highest.
    pub fn range(&self) -> [T; 2] {
        let ranks = || self.ranks.iter().copied();
        [ranks().min(), ranks().max()]
            .map(|rank| rank.map_or_else(T::default, |rank| self.levels[usize::from(rank)]))
    }

    /// The height of each square of `area`, unless all are flat.
    pub fn each_in(&self, area: Area) -> impl Iterator<Item = T> {
        rows(self.extent, area)
            .flat_map(|row| &self.ranks[row])
            .map(|&rank| self.levels[usize::from(rank)])
    }

    /// The borders between squares of different heights, each with the greater. Those in a straight line are joined.
    pub fn edges(&self) -> Vec<(Segment, T)> {
        let mut edges: Vec<(Segment, T)> = Vec::new();
        let Area { width, height, .. } = self.extent;
        for (lines, length, turned) in [(height, width, false), (width, height, true)] {
            let square = |line, along| {
                if turned {
                    Square::new(line, along)
                } else {
                    Square::new(along, line)
                }
            };
            let point = |line, along| {
                <[i32; 2]>::from(square(line, along).shifted((self.extent.x, self.extent.y))).into()
            };
            let rank = |line, along| {
                self.ranks[Area::new(Square::default(), [width, height]).index(square(line, along))]
            };
            for line in 1..lines {
                let first = edges.len();
                for along in (0..length).filter(|&along| rank(line - 1, along) != rank(line, along))
                {
                    let top =
                        self.levels[usize::from(rank(line - 1, along).max(rank(line, along)))];
                    let from = point(line, along);
                    let to = point(line, along + 1);
                    match edges[first..].last_mut() {
                        Some((edge, height)) if edge.to == from && *height == top => edge.to = to,
                        _ => edges.push((Segment { from, to }, top)),
                    }
                }
            }
        }
        edges
    }

    /// The steps of work that [`Self::highest_in`] takes.
    #[inline]
    pub fn work(&self, area: Area) -> usize {
        if self.ranks.is_empty() {
            0
        } else {
            area.height as usize * (1 + area.width as usize / 16)
        }
    }

    #[inline]
    pub fn highest_in(&self, area: Area) -> T {
        if self.ranks.is_empty() {
            return T::default();
        }
        let highest = rows(self.extent, area)
            .filter_map(|row| self.ranks[row].iter().copied().max())
            .max();
        highest.map_or_else(T::default, |rank| self.levels[usize::from(rank)])
    }
}

fn rows(extent: Area, area: Area) -> impl Iterator<Item = std::ops::Range<usize>> {
    let area = area.common(extent);
    (area.y..area.bottom())
        .filter(move |_| area.width > 0)
        .map(move |y| {
            let first = extent.index(Square::new(area.x, y));
            first..first + area.width as usize
        })
}
