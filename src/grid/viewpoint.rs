//! An area from which many lines are drawn, with a move-to-front cache of the walls that block them.

use std::cell::{OnceCell, RefCell};

use super::sight::Nudged;
use super::{
    Area, Budget, Budgeted, BudgetedSearch, Corners, Line, Point, Segment, Square, Wall, WallIndex,
};

/// An area wider than this draws lines from its outermost squares only, which keeps the work linear in its width.
const WIDEST_IN_FULL: i32 = 6;
/// Up to this many walls, trying them all is quicker than following a line through the index.
const FEW: usize = 16;
/// How many of the walls that last blocked a line are tried first on the next.
const REMEMBERED: usize = 4;
/// The side of an area whose squares are as soon looked at one by one.
const SMALLEST_PART: i32 = 3;

pub(crate) struct Viewpoint<'a, T> {
    area: Area,
    index: &'a WallIndex<T>,
    budget: &'a Budget,
    /// Walls that are likely to block the next line, the likeliest first.
    likely: RefCell<Vec<Wall<T>>>,
    /// No other wall is near enough to matter.
    knows_all: bool,
    origins: OnceCell<Vec<Corners>>,
}

impl<'a, T: Copy + PartialEq> Viewpoint<'a, T> {
    /// For lines from `area` to the squares of `targets`.
    pub fn new(area: Area, targets: Area, index: &'a WallIndex<T>, budget: &'a Budget) -> Self {
        let near = index.at_most(FEW, area.spanning(targets), budget);
        let knows_all = near.is_some();
        Self {
            area,
            index,
            budget,
            knows_all,
            likely: near.unwrap_or_default().into(),
            origins: OnceCell::new(),
        }
    }

    /// Whether there is no wall to think about.
    pub fn is_open(&self) -> bool {
        self.knows_all && self.likely.borrow().is_empty()
    }

    /// The squares that lines start from, in straight runs as long as the area is wide.
    pub fn origins(&self) -> &[Corners] {
        self.origins.get_or_init(|| {
            let area = self.area;
            let corners = |square| self.corners(square);
            if area.width <= WIDEST_IN_FULL {
                return area.squares().map(corners).collect();
            }
            let row = Area { height: 1, ..area };
            let column = Area { width: 1, ..area };
            let far = area.width - 1;
            let sides = [row, row.shifted((0, far)), column, column.shifted((far, 0))];
            sides
                .into_iter()
                .flat_map(Area::squares)
                .map(corners)
                .collect()
        })
    }

    pub fn corners(&self, square: Square) -> Corners {
        if self.knows_all {
            Corners::of(square, self.likely.borrow().iter(), self.budget)
        } else {
            Corners::of(
                square,
                self.index.touching(Area::of(square), self.budget),
                self.budget,
            )
        }
    }

    /// The four corners of a whole area.
    pub fn outer_corners(&self, area: Area) -> Corners {
        let right = area.width - 1;
        let bottom = area.height - 1;
        let squares = [(0, 0), (right, 0), (0, bottom), (right, bottom)]
            .map(|way| area.corner().shifted(way));
        Corners {
            square: area.corner(),
            points: std::array::from_fn(|at| self.corners(squares[at]).points[at]),
        }
    }

    /// Walls aside, whether some corner of an origin has four lines to `square` that enter none of `bodies`.
    /// It moves a body that is in the way to the front.
    pub fn has_fan_past(&self, square: Square, bodies: &mut [Area]) -> Budgeted<bool> {
        let area = self.area;
        self.budget.spend(area.count() * bodies.len())?;
        let is_deep = |at: i32| (2..area.width - 1).contains(&at);
        // The corners that face the square are the likeliest.
        let facing = |at: i32, is_past: bool| if is_past { area.width - at } else { at };
        for down in 0..=area.width {
            for across in 0..=area.width {
                if area.width > WIDEST_IN_FULL && is_deep(across) && is_deep(down) {
                    continue;
                }
                let x = area.x + facing(across, square.x > area.x);
                let y = area.y + facing(down, square.y > area.y);
                match bodies
                    .iter()
                    .position(|&body| fan_enters([x, y], square, body))
                {
                    Some(place) => bodies.swap(0, place),
                    None => return Ok(true),
                }
            }
        }
        Ok(false)
    }

    /// A wall that blocks the line.
    pub fn blocker(&self, line: &Line) -> Budgeted<Option<Wall<T>>> {
        let mut likely = self.likely.borrow_mut();
        self.budget.spend(4 + likely.len())?;
        if let Some((place, wall)) = line.blocker(likely.iter().copied(), self.budget) {
            likely.swap(0, place);
            return Ok(Some(wall));
        }
        if self.knows_all {
            return Ok(None);
        }
        let along = self.index.along(line.segment().reversed(), self.budget);
        let found = line.blocker(along.copied(), self.budget);
        Ok(found.map(|(_, wall)| {
            likely.truncate(REMEMBERED - 1);
            likely.insert(0, wall);
            wall
        }))
    }

    pub fn is_clear(&self, line: &Line) -> Budgeted<bool> {
        Ok(self.blocker(line)?.is_none())
    }

    /// Whether any line at all gets from here to `square`.
    pub fn sees(&self, square: Square) -> Budgeted<bool> {
        if self.is_open() || self.area.holds(square) {
            return Ok(true);
        }
        let runs = || self.origins().chunks(self.area.width as usize);
        self.corners(square)
            .points
            .into_iter()
            .any_where(|&corner| runs().any_where(|run| self.any_sees(run, corner)))
    }

    /// One wall often hides a whole run of squares, so the run is tried before it is bisected.
    fn any_sees(&self, origins: &[Corners], to: Nudged) -> Budgeted<bool> {
        if let [only] = origins {
            return only
                .points
                .into_iter()
                .any_where(|&from| self.is_clear(&Line { from, to }));
        }
        self.budget.spend(4 * REMEMBERED)?;
        let run = Area::of(origins[0].square).spanning(Area::of(origins[origins.len() - 1].square));
        let (near, far) = origins.split_at(origins.len() / 2);
        let hidden = self
            .likely
            .borrow()
            .iter()
            .take(REMEMBERED)
            .any(|wall| to.is_hidden_from(run, wall.segment));
        Ok(!hidden && (self.any_sees(near, to)? || self.any_sees(far, to)?))
    }

    /// Parts of `region` that hold every square of it which the area sees. The rest is behind walls.
    pub fn unhidden(&self, region: Area) -> Budgeted<Vec<Area>> {
        let mut found = Vec::new();
        let mut waiting = vec![region];
        while let Some(part) = waiting.pop() {
            if !part.overlaps(self.area.widened(1)) && self.hides(part)? {
                continue;
            }
            if self.is_open() || part.width.max(part.height) <= SMALLEST_PART {
                found.push(part);
            } else {
                waiting.extend(halves(part));
            }
        }
        Ok(found)
    }

    /// Whether, from each corner, some one wall hides the whole of `part`.
    fn hides(&self, part: Area) -> Budgeted<bool> {
        let to = Point::centre(part.corner().shifted((part.width / 2, part.height / 2)));
        let mut last = None;
        for origin in self.origins() {
            for (index, corner) in origin.points.into_iter().enumerate() {
                let hides = |wall: &Wall<T>| {
                    self.budget.charge(4);
                    corner.is_hidden_from(part, wall.segment)
                };
                self.budget.spend(1)?;
                let from = origin.point(index);
                last = last.filter(hides).or_else(|| {
                    self.index
                        .along(Segment { from, to }, self.budget)
                        .copied()
                        .find(hides)
                });
                if last.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// [`Segment::enters`], for the lines from a crossing of the grid to the corners of a square that it is not on.
#[inline]
fn fan_enters([x, y]: [i32; 2], square: Square, body: Area) -> bool {
    let left = body.x - x;
    let right = body.right() - x;
    let top = body.y - y;
    let bottom = body.bottom() - y;
    let enters = |dx: i32, dy: i32| {
        let is_near =
            (dx.min(0) < right) & (left < dx.max(0)) & (dy.min(0) < bottom) & (top < dy.max(0));
        let [a, b] = [dx * top, dx * bottom];
        let [c, d] = [dy * left, dy * right];
        is_near & (a.max(b) > c.min(d)) & (a.min(b) < c.max(d))
    };
    let dx = square.x - x;
    let dy = square.y - y;
    enters(dx, dy) | enters(dx + 1, dy) | enters(dx, dy + 1) | enters(dx + 1, dy + 1)
}

fn halves(area: Area) -> [Area; 2] {
    let ways = if area.width >= area.height {
        [(area.width / 2, 0), (area.width / 2 - area.width, 0)]
    } else {
        [(0, area.height / 2), (0, area.height / 2 - area.height)]
    };
    ways.map(|way| area.common(area.shifted(way)))
}
