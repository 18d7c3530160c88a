//! An area from which many lines are drawn, and what it has learnt about the walls round it.

use std::cell::{OnceCell, RefCell};

use super::sight::Nudged;
use super::{Area, Corners, Line, Square, Wall, WallIndex, work};

/// An area wider than this draws lines from its outermost squares only, which keeps the work linear in its width.
const WIDEST_IN_FULL: i32 = 6;
/// Up to this many walls, trying them all is quicker than following a line through the index.
const FEW: usize = 16;
/// How many of the walls that last blocked a line are tried first on the next.
const REMEMBERED: usize = 4;

pub(crate) struct Lookout<'a, T> {
    area: Area,
    index: &'a WallIndex<T>,
    /// Walls that are likely to block the next line, the likeliest first.
    suspects: RefCell<Vec<Wall<T>>>,
    /// No other wall is near enough to matter.
    knows_all: bool,
    posts: OnceCell<Vec<Corners>>,
}

impl<'a, T: Copy> Lookout<'a, T> {
    /// For lines from `area` to the squares of `targets`.
    pub fn new(area: Area, targets: Area, index: &'a WallIndex<T>) -> Self {
        let near = index.at_most(FEW, area.spanning(targets));
        Self {
            area,
            index,
            knows_all: near.is_some(),
            suspects: near.unwrap_or_default().into(),
            posts: OnceCell::new(),
        }
    }

    /// Whether there is no wall to think about.
    pub fn is_open(&self) -> bool {
        self.knows_all && self.suspects.borrow().is_empty()
    }

    /// The squares that lines start from, in straight runs as long as the area is wide.
    pub fn posts(&self) -> &[Corners] {
        self.posts.get_or_init(|| {
            let area = self.area;
            let corners = |square| self.corners(square);
            if area.width <= WIDEST_IN_FULL {
                return area.squares().map(corners).collect();
            }
            let (row, column, far) = (Area { height: 1, ..area }, Area { width: 1, ..area }, area.width - 1);
            let sides = [row, row.shifted((0, far)), column, column.shifted((far, 0))];
            sides.into_iter().flat_map(Area::squares).map(corners).collect()
        })
    }

    pub fn corners(&self, square: Square) -> Corners {
        if self.knows_all {
            Corners::of(square, self.suspects.borrow().iter())
        } else {
            Corners::of(square, self.index.touching(Area::of(square)))
        }
    }

    /// A wall that blocks the line.
    pub fn blocker(&self, line: &Line) -> Option<Wall<T>> {
        let mut suspects = self.suspects.borrow_mut();
        if !work::spend(4 + suspects.len()) {
            return None;
        }
        if let Some((place, wall)) = line.blocker(suspects.iter()) {
            suspects.swap(0, place);
            return Some(wall);
        }
        if self.knows_all {
            return None;
        }
        let (_, wall) = line.blocker(self.index.along(line.segment().reversed()))?;
        suspects.truncate(REMEMBERED - 1);
        suspects.insert(0, wall);
        Some(wall)
    }

    /// Whether any line at all gets from here to `square`.
    pub fn sees(&self, square: Square) -> bool {
        self.is_open() || self.area.holds(square) || {
            let runs = || self.posts().chunks(self.area.width as usize);
            self.corners(square).points.into_iter().any(|corner| runs().any(|posts| self.any_sees(posts, corner)))
        }
    }

    /// One wall often hides a whole run of posts, so the run is tried before its halves.
    fn any_sees(&self, posts: &[Corners], to: Nudged) -> bool {
        if let [post] = posts {
            return post.points.into_iter().any(|from| self.blocker(&Line { from, to }).is_none());
        }
        let run = Area::of(posts[0].square).spanning(Area::of(posts[posts.len() - 1].square));
        let (near, far) = posts.split_at(posts.len() / 2);
        let hidden = work::spend(4 * REMEMBERED)
            && self.suspects.borrow().iter().take(REMEMBERED).any(|wall| to.is_hidden_from(run, wall.segment));
        !hidden && (self.any_sees(near, to) || self.any_sees(far, to))
    }
}
