//! A uniform grid index: numbered things, filed by counting sort under the square buckets that they touch.

use super::{Area, Budget, Segment, Square};

#[derive(Clone, Debug)]
pub(crate) struct Buckets {
    /// A bucket is `1 << shift` squares wide.
    shift: u32,
    /// In buckets.
    extent: Area,
    rows: Vec<Row>,
}

/// Each row is kept apart, so that a change to one moves nothing in the others.
#[derive(Clone, Debug)]
struct Row {
    /// Where each bucket starts among the items.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    /// The buckets that hold the squares of `area`.
    pub fn over(area: Area, shift: u32) -> Area {
        let x = area.x >> shift;
        let y = area.y >> shift;
        Area {
            x,
            y,
            width: ((area.right() - 1) >> shift) - x + 1,
            height: ((area.bottom() - 1) >> shift) - y + 1,
        }
    }

    /// `file` names each item once for each bucket that it belongs in. It is called twice and must agree with itself.
    pub fn new(squares: Area, shift: u32, file: impl Fn(&mut dyn FnMut(Square, u32))) -> Self {
        let extent = Self::over(squares, shift);
        let mut rows = vec![
            Row {
                starts: vec![0; extent.width as usize + 2],
                items: Vec::new()
            };
            extent.height as usize
        ];
        file(&mut |bucket, _| {
            rows[(bucket.y - extent.y) as usize].starts[(bucket.x - extent.x) as usize + 2] += 1;
        });
        for Row { starts, items } in &mut rows {
            for index in 2..starts.len() {
                starts[index] += starts[index - 1];
            }
            *items = vec![0; starts[starts.len() - 1] as usize];
        }
        file(&mut |bucket, item| {
            let Row { starts, items } = &mut rows[(bucket.y - extent.y) as usize];
            let next = &mut starts[(bucket.x - extent.x) as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Self {
            shift,
            extent,
            rows,
        }
    }

    /// Files an item under each bucket that a segment passes, or takes it out. Items must have been filed in order.
    pub fn refile(&mut self, item: u32, segment: Segment, is_filed: bool) {
        for row in segment.rows(0, self.shift, self.extent) {
            self.refile_in(row, item, is_filed);
        }
    }

    /// Takes an item from one area to another. It does nothing, and returns false, if that has no buckets.
    pub fn shift_item(&mut self, item: u32, from: Area, to: Area) -> bool {
        let buckets = Self::over(to, self.shift);
        if !self.extent.contains(buckets) {
            return false;
        }
        self.refile_in(Self::over(from, self.shift), item, false);
        self.refile_in(buckets, item, true);
        true
    }

    fn refile_in(&mut self, buckets: Area, item: u32, is_filed: bool) {
        for bucket in buckets.squares() {
            let Row { starts, items } = &mut self.rows[(bucket.y - self.extent.y) as usize];
            let (own, later) = starts.split_at_mut((bucket.x - self.extent.x) as usize + 1);
            let first = own[own.len() - 1] as usize;
            let more = match items[first..later[0] as usize].binary_search(&item) {
                Err(at) if is_filed => {
                    items.insert(first + at, item);
                    1
                }
                Ok(at) if !is_filed => {
                    items.remove(first + at);
                    -1
                }
                _ => continue,
            };
            for start in later {
                *start = start.wrapping_add_signed(more);
            }
        }
    }

    /// Files each item under its area. Buckets widen until the average item is no larger than two of them.
    pub fn of_areas(items: impl Iterator<Item = (u32, Area)>) -> Self {
        const SHIFT: u32 = 2;
        let items: Vec<(u32, Area)> = items.filter(|(_, area)| !area.is_empty()).collect();
        let squares = items
            .iter()
            .map(|&(_, area)| area)
            .reduce(Area::spanning)
            .unwrap_or(Area::of(Square::default()));
        let covered: usize = items.iter().map(|(_, area)| area.count()).sum();
        let shift = (SHIFT..10)
            .find(|shift| covered >> (2 * shift) <= 2 * items.len())
            .unwrap_or(10);
        Self::new(squares, shift, |file| {
            for &(item, area) in &items {
                Self::over(area, shift)
                    .squares()
                    .for_each(|bucket| file(bucket, item));
            }
        })
    }

    /// Everything filed near `area`, one slice for each row of buckets. An item may come more than once.
    #[inline]
    pub fn near<'a>(&'a self, area: Area, budget: &'a Budget) -> impl Iterator<Item = &'a [u32]> {
        let buckets = Self::over(area, self.shift).common(self.extent);
        let rows = if buckets.is_empty() {
            0..0
        } else {
            buckets.y..buckets.bottom()
        };
        rows.map(move |y| self.row(Area { y, ..buckets }, budget))
    }

    /// The same for the buckets along a segment, from its start.
    pub fn along<'a>(
        &'a self,
        segment: Segment,
        budget: &'a Budget,
    ) -> impl Iterator<Item = &'a [u32]> {
        let rows = segment
            .rows(0, self.shift, self.extent)
            .filter(|row| !row.is_empty());
        rows.inspect(|_| budget.charge(4))
            .map(|row| self.row(row, budget))
    }

    /// What the top row of some buckets holds.
    #[inline]
    fn row(&self, buckets: Area, budget: &Budget) -> &[u32] {
        let Row { starts, items } = &self.rows[(buckets.y - self.extent.y) as usize];
        let first = (buckets.x - self.extent.x) as usize;
        let items = &items[starts[first] as usize..starts[first + buckets.width as usize] as usize];
        budget.charge(1 + items.len());
        items
    }
}
