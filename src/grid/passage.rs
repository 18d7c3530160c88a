//! Where a square body fits between walls, and which steps it can take.
//!
//! A body is the square spanned by the centres of its squares. The centres form a lattice, and any body or step is a
//! union of that lattice's points, edges, diagonals, half cells and cells. Each is tested against the walls once, so
//! that a search only reads bits.

use std::sync::OnceLock;

use super::regions::Regions;
use super::{Area, Budget, Budgeted, DIRECTIONS, Patch, Point, Segment, Square};

// A shape is the hull of some of a lattice cell's corners.
pub(super) const TOP_LEFT: u16 = 1;
const TOP_RIGHT: u16 = 2;
const BOTTOM_LEFT: u16 = 4;
const BOTTOM_RIGHT: u16 = 8;
pub(super) const CELL: u16 = 15;

/// The most clearance that is recorded, and so the farthest that a new wall changes any.
const CLEAR: i32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    extent: Area,
    /// For the cell whose top-left corner is each square's centre: bit `shape` is set if a wall touches that shape.
    touched: Vec<u16>,
    /// For each cell, the side of the largest square of untouched cells that has it for its top-left one.
    clearance: Vec<u8>,
    solid: Patch,
    regions: OnceLock<Regions>,
}

impl Passage {
    pub fn new(extent: Area, walls: impl Iterator<Item = Segment>, solid: Patch) -> Self {
        let touched = vec![0; extent.count()];
        let clearance = vec![0; extent.count()];
        let mut passage = Self {
            extent,
            touched,
            clearance,
            solid,
            regions: OnceLock::new(),
        };
        walls.for_each(|wall| passage.mark(wall));
        passage.measure(extent);
        passage
    }

    /// Takes in a wall that has come or gone along `changed`, given every wall that now passes within two squares of it.
    pub fn redraw(&mut self, changed: Segment, walls: impl Iterator<Item = Segment>) {
        for cell in rows(changed, self.extent).flat_map(Area::squares) {
            self.touched[self.extent.index(cell)] = 0;
        }
        walls.for_each(|wall| self.mark(wall));
        self.measure(changed.area().widened(CLEAR + 1).common(self.extent));
        self.regions.take();
    }

    fn mark(&mut self, wall: Segment) {
        let marker = Marker::new(wall);
        for row in rows(wall, self.extent).filter(|row| row.width > 0) {
            let first = self.extent.index(row.corner());
            let cells = &mut self.touched[first..][..row.width as usize];
            for (touched, x) in cells.iter_mut().zip(row.x..) {
                *touched |= marker.shapes_touched(Square::new(x, row.y));
            }
        }
    }

    /// Works out the clearance in `area` from that below it and to its right. No body has a cell in the last row or column.
    fn measure(&mut self, area: Area) {
        let width = self.extent.width as usize;
        let area = area.common(Area::new(
            self.extent.corner(),
            [self.extent.width - 1, self.extent.height - 1],
        ));
        for y in (area.y..area.bottom()).rev().filter(|_| area.width > 0) {
            let first = self.extent.index(Square::new(area.x, y));
            let (row, below) = self.clearance[first..].split_at_mut(width);
            for x in (0..area.width as usize).rev() {
                let beyond = row[x + 1].min(below[x]).min(below[x + 1]);
                row[x] = if self.touched[first + x] >> CELL == 0 {
                    (beyond + 1).min(CLEAR as u8)
                } else {
                    0
                };
            }
        }
    }

    #[inline]
    fn touches(&self, cell: Square, shape: u16) -> bool {
        self.touched[self.extent.index(cell)] >> shape & 1 != 0
    }

    pub fn is_solid(&self, square: Square) -> bool {
        self.solid.holds(square)
    }

    pub fn has_solid(&self, area: Area) -> bool {
        self.solid.any_in(area)
    }

    /// Whether the body of this footprint is on the map and clear of walls.
    #[inline]
    pub fn fits(&self, body: Area) -> bool {
        self.extent.contains(body)
            && !self.solid.any_in(body)
            && if body.width == 1 {
                !self.touches(body.corner(), TOP_LEFT)
            } else {
                self.is_untouched(body.corner(), body.width - 1)
            }
    }

    /// Whether no wall touches a square of cells. A wide one is covered with smaller ones.
    #[inline]
    fn is_untouched(&self, corner: Square, side: i32) -> bool {
        let clearance = |way| i32::from(self.clearance[self.extent.index(corner.shifted(way))]);
        let starts = || {
            (0..side - CLEAR)
                .step_by(CLEAR as usize)
                .chain([side - CLEAR])
        };
        if side <= CLEAR {
            clearance((0, 0)) >= side
        } else {
            starts().all(|y| starts().all(|x| clearance((x, y)) == CLEAR))
        }
    }

    /// What is touched in each of a run of cells.
    pub(super) fn touched_row(&self, first: Square, count: i32) -> &[u16] {
        &self.touched[self.extent.index(first)..][..count as usize]
    }

    /// Whether a body that fits at both ends of a step touches no wall on the way.
    #[inline]
    pub fn can_step(&self, body: Area, way: (i32, i32)) -> bool {
        let is_clear = |part: Option<_>| {
            part.is_none_or(|(cell, shape)| !self.touches(body.corner().shifted(cell), shape))
        };
        let [first, second] = swept(body.width, way);
        is_clear(first) && is_clear(second)
    }

    /// Whether the smallest body could walk from one square of the map to another. If it cannot, no body can.
    pub fn connects(&self, a: Square, b: Square) -> bool {
        let regions = self.regions.get_or_init(|| {
            Regions::new(self.extent, |square, way| {
                self.can_step(Area::of(square), way)
            })
        });
        regions.of(a) == regions.of(b)
    }

    /// Whether `body` could walk to some footprint that passes `arrived`, by flood fill.
    pub fn leads(
        &self,
        body: Area,
        arrived: impl Fn(Area) -> bool,
        budget: &Budget,
    ) -> Budgeted<bool> {
        let mut seen = vec![false; self.extent.count()];
        let mut pending = Vec::from_iter(self.fits(body).then_some(body));
        while let Some(body) = pending.pop() {
            budget.spend(DIRECTIONS.len())?;
            if arrived(body) {
                return Ok(true);
            }
            for way in DIRECTIONS {
                let next = body.shifted(way);
                if self.extent.contains(next)
                    && !seen[self.extent.index(next.corner())]
                    && self.can_step(body, way)
                    && self.fits(next)
                {
                    seen[self.extent.index(next.corner())] = true;
                    pending.push(next);
                }
            }
        }
        Ok(false)
    }
}

/// The cells that a wall may touch.
#[inline]
fn rows(wall: Segment, extent: Area) -> impl Iterator<Item = Area> {
    wall.rows(Point::UNIT / 2, 0, extent)
}

/// What a step sweeps that the body covers at neither end: shapes, and their cells from the body's corner. For a body
/// one square wide it is an edge or a diagonal, or if it goes nowhere, a corner. For a wider one it is two half cells,
/// and only on a diagonal.
#[inline]
pub(super) fn swept(width: i32, (dx, dy): (i32, i32)) -> [Option<((i32, i32), u16)>; 2] {
    let x = dx.min(0);
    let y = dy.min(0);
    let far = width - 1;
    let corner = |x: i32, y: i32| TOP_LEFT << (x + 2 * y);
    match dx * dy {
        _ if width == 1 => [
            Some(((x, y), corner(-x, -y) | corner(dx.max(0), dy.max(0)))),
            None,
        ],
        0 => [None, None],
        1 => [
            Some(((x + far, y), CELL - TOP_RIGHT)),
            Some(((x, y + far), CELL - BOTTOM_LEFT)),
        ],
        _ => [
            Some(((x, y), CELL - TOP_LEFT)),
            Some(((x + far, y + far), CELL - BOTTOM_RIGHT)),
        ],
    }
}

/// A separating-axis test of one wall against the cells along it. Every shape's edges run along one of four axes, so
/// those and the wall's own line are the only ones that could separate the two.
struct Marker {
    wall: Segment,
    /// [`Segment::side`] of the first cell's top-left corner, and what a step right and a step down add to it. Sums
    /// of these may wrap on the way, but beside the wall they end within 64 bits, and so are exact.
    side: i64,
    right: i64,
    down: i64,
    /// The cells round each end. In any other that the wall passes, only its line could separate.
    ends: [Area; 2],
}

impl Marker {
    fn new(wall: Segment) -> Self {
        let run = wall.to.minus(wall.from);
        let round = |end: Point| Segment { from: end, to: end }.area().widened(3);
        Self {
            wall,
            side: wall.side(Point::centre(Square::new(0, 0))) as i64,
            right: -run.y * Point::UNIT,
            down: run.x * Point::UNIT,
            ends: [round(wall.from), round(wall.to)],
        }
    }

    #[inline]
    fn shapes_touched(&self, cell: Square) -> u16 {
        let across = self.right.wrapping_mul(cell.x.into());
        let below = self.down.wrapping_mul(cell.y.into());
        let first = self.side.wrapping_add(across).wrapping_add(below);
        let sides = [
            first,
            first + self.right,
            first + self.down,
            first + self.right + self.down,
        ];
        let missed =
            using_only(sides.map(|side| side < 0)) | using_only(sides.map(|side| side > 0));
        if self.ends[0].holds(cell) || self.ends[1].holds(cell) {
            return !(missed | self.shapes_past_the_ends(cell));
        }
        !missed
    }

    #[inline(never)]
    fn shapes_past_the_ends(&self, cell: Square) -> u16 {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|way| Point::centre(cell.shifted(way)));
        let mut missed = 0;
        for (x, y) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let project = |point: Point| point.x * x + point.y * y;
            let a = project(self.wall.from);
            let b = project(self.wall.to);
            let corners = corners.map(project);
            missed |= using_only(corners.map(|corner| corner < a.min(b)));
            missed |= using_only(corners.map(|corner| corner > a.max(b)));
        }
        missed
    }
}

/// The shapes that use no corner of a cell but these.
#[inline]
fn using_only(corners: [bool; 4]) -> u16 {
    const WITHIN: [u16; 16] = {
        let mut table = [0; 16];
        let mut pair = 0;
        while pair < 256 {
            let corners = pair / 16;
            let shape = pair % 16;
            table[corners] |= ((shape & !corners == 0) as u16) << shape;
            pair += 1;
        }
        table
    };
    let [a, b, c, d] = corners.map(usize::from);
    WITHIN[a | b << 1 | c << 2 | d << 3]
}
