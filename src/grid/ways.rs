//! The steps that a body can take from every square of an area, worked out for all of them at once.
//!
//! A table has a byte for each square, row by row, and is made by passes that treat every square alike, which the
//! compiler turns into vector instructions. That is quick enough to do for each question, so nothing is kept.

use super::passage::{CELL, TOP_LEFT, swept};
use super::{Area, DIRECTIONS, Passage, Square};

/// What walls touch in one area. Its tables are wrong within a body's width of the border.
pub(super) struct Ways {
    area: Area,
    extent: Area,
    touched: Vec<u16>,
}

impl Ways {
    pub fn new(passage: &Passage, extent: Area, area: Area) -> Self {
        let mut touched = vec![0; area.count()];
        let on_map = area.common(extent);
        for y in on_map.y..on_map.bottom() {
            let row = passage.touched_row(Square::new(on_map.x, y), on_map.width);
            touched[area.index(Square::new(on_map.x, y))..][..row.len()].copy_from_slice(row);
        }
        Self {
            area,
            extent,
            touched,
        }
    }

    /// All ones where a footprint of this width is on the map.
    pub fn on_map(&self, width: i32) -> Vec<u8> {
        let size = [
            self.extent.width - width + 1,
            self.extent.height - width + 1,
        ];
        let mut table = vec![0; self.area.count()];
        let corners = Area::new(self.extent.corner(), size).common(self.area);
        for y in (corners.y..corners.bottom()).filter(|_| !corners.is_empty()) {
            table[self.area.index(Square::new(corners.x, y))..][..corners.width as usize].fill(!0);
        }
        table
    }

    /// All ones where no wall touches the body either.
    pub fn fits(&self, width: i32) -> Vec<u8> {
        let mut table = self.on_map(width);
        let shape = if width == 1 { TOP_LEFT } else { CELL };
        for cell in Area::footprint(Square::default(), (width - 1).max(1)).squares() {
            self.clear_where(&mut table, &self.touched, (cell.x, cell.y), !0, |shapes| {
                shapes & 1 << shape != 0
            });
        }
        table
    }

    /// A bit for each of the [`DIRECTIONS`] in which the next square is set in `table`.
    pub fn beside(&self, table: &[u8]) -> Vec<u8> {
        let mut bits = vec![!0; table.len()];
        for (index, way) in DIRECTIONS.into_iter().enumerate() {
            self.clear_where(&mut bits, table, way, 1 << index, |set| set == 0);
        }
        bits
    }

    /// A bit for each direction in which a body of this width can step, given where it `fits`.
    pub fn exits(&self, width: i32, fits: &[u8]) -> Vec<u8> {
        let mut bits = self.beside(fits);
        self.clear_where(&mut bits, fits, (0, 0), !0, |fits| fits == 0);
        for (index, way) in DIRECTIONS.into_iter().enumerate() {
            for (cell, shape) in swept(width, way).into_iter().flatten() {
                let shape = 1 << shape;
                self.clear_where(&mut bits, &self.touched, cell, 1 << index, |shapes| {
                    shapes & shape != 0
                });
            }
        }
        bits
    }

    /// Clears `bits` of each square for which `test` holds of the one that lies `way` from it in `other`.
    #[inline]
    fn clear_where<T: Copy>(
        &self,
        table: &mut [u8],
        other: &[T],
        way: (i32, i32),
        bits: u8,
        test: impl Fn(T) -> bool,
    ) {
        let offset = (way.1 * self.area.width + way.0) as isize;
        let table = &mut table[(-offset).max(0) as usize..];
        let other = &other[offset.max(0) as usize..];
        table
            .iter_mut()
            .zip(other)
            .for_each(|(byte, &it)| *byte &= if test(it) { !bits } else { !0 });
    }
}
