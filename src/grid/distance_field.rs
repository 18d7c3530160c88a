//! A lower bound on a body's distance from its goals, round walls: the heuristic of hierarchical A*.
//!
//! A search that knows the rules of movement is slow for each place that it visits. This one knows only walls, squeezing
//! and closed squares, reads a few bytes for each place, and tells the slow one which few are worth a visit. It looks
//! only inside a window of the map, so that a short way costs the same on a map of any size.

use super::ways::Ways;
use super::{Area, Budget, Budgeted, DIRECTIONS, Diagonals, Passage, Square};

/// A square body that goes in a narrower part of its footprint where a wall touches the whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Girth {
    pub width: i32,
    pub narrowest: i32,
    /// Whether a step into such a part costs double or more.
    pub slowed: bool,
}

impl Girth {
    /// How many parts lie along one side of the footprint.
    fn parts(self) -> i32 {
        self.width - self.narrowest + 1
    }

    /// How many lengths a field keeps for each square.
    pub fn planes(self) -> usize {
        self.parts().pow(2) as usize
    }

    /// Where each plane's part lies in the footprint.
    fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        Area::footprint(Square::default(), self.parts())
            .squares()
            .map(|it| (it.x, it.y))
    }
}

/// Where a body is: the top-left square of its footprint, and the squares that it is in.
pub(crate) type Spot = (Square, Area);

/// How a search for the start ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Arrived,
    /// There is no way, in the window or out of it. This many places lead to the goals.
    ShutIn(usize),
    /// It came to the edge of the window first.
    Outgrown,
}

/// What `found` holds for a place that no way enters. Any other holds this less one and less its length, or else zero.
const CLOSED: u32 = u32::MAX;
/// A step adds at most nine to the length of the best way through a place.
const RING: usize = 16;
/// The steps of work in stepping back from one place.
const WORK_OF_A_PLACE: usize = 4;

/// Lengths are in half squares.
pub(crate) struct DistanceField {
    window: Area,
    /// The window with a margin, which the tables cover.
    area: Area,
    girth: Girth,
    start: Spot,
    diagonals: Diagonals,
    /// The ways that the narrowest part can step from each square.
    exits: Vec<u8>,
    wide: Option<Wide>,
    /// Where steps are put to the caller. Empty if there is no such place.
    doubted: Vec<bool>,
    /// No place that the search left out is on a way shorter than this.
    horizon: u32,
    /// A plane of `area` for each part. The whole body uses the first.
    found: Vec<u32>,
}

/// The tables of a body that can squeeze.
struct Wide {
    fits: Vec<u8>,
    exits: Vec<u8>,
    /// The ways to where the whole fits, and to where it is on the map and does not.
    roomy: Vec<u8>,
    tight: Vec<u8>,
}

/// A place that waits to be stepped back from.
#[derive(Clone, Copy)]
struct Entry {
    at: Square,
    plane: u32,
    length: u32,
}

impl DistanceField {
    /// `start` is in `window`, which is on the map.
    pub fn new(
        passage: &Passage,
        [extent, window]: [Area; 2],
        girth: Girth,
        start: Spot,
        diagonals: Diagonals,
    ) -> Self {
        let area = window.widened(girth.width + 2);
        let ways = Ways::new(passage, extent, area);
        let wide = (girth.narrowest < girth.width).then(|| {
            let fits = ways.fits(girth.width);
            let mut tight = ways.beside(&ways.on_map(girth.width));
            let roomy = ways.beside(&fits);
            tight
                .iter_mut()
                .zip(&roomy)
                .for_each(|(tight, roomy)| *tight &= !roomy);
            Wide {
                exits: ways.exits(girth.width, &fits),
                fits,
                roomy,
                tight,
            }
        });
        let exits = ways.exits(girth.narrowest, &ways.fits(girth.narrowest));
        let found = vec![0; area.count() * girth.planes()];
        Self {
            window,
            area,
            girth,
            start,
            diagonals,
            exits,
            wide,
            doubted: Vec::new(),
            horizon: 0,
            found,
        }
    }

    /// No way leads through a place in which the body has any of these squares.
    pub fn close(&mut self, squares: Area) {
        for at in self.corners_over(squares).squares() {
            let here = self.area.index(at);
            for (plane, offset) in self.girth.offsets().enumerate() {
                if !self.is_tight(here)
                    || Area::footprint(at.shifted(offset), self.girth.narrowest).overlaps(squares)
                {
                    self.found[plane * self.area.count() + here] = CLOSED;
                }
            }
        }
    }

    /// Steps into a footprint that has any of these squares turn on more than walls.
    pub fn doubt(&mut self, squares: Area) {
        self.doubted.resize(self.area.count(), false);
        let corners = self.corners_over(squares);
        for y in (corners.y..corners.bottom()).filter(|_| !corners.is_empty()) {
            self.doubted[self.area.index(Square::new(corners.x, y))..][..corners.width as usize]
                .fill(true);
        }
    }

    /// The top-left squares of the footprints that overlap `squares`.
    fn corners_over(&self, squares: Area) -> Area {
        squares
            .corners_of_those_over(self.girth.width)
            .common(self.window)
    }

    /// Searches by A* from the `goals`, which are in the window, back to the start, and on until it has every way that
    /// is `spare` longer. `passes` says whether a doubted step may be taken.
    pub fn search(
        &mut self,
        goals: impl Iterator<Item = Spot>,
        spare: u32,
        budget: &Budget,
        mut passes: impl FnMut(Spot, Spot) -> Budgeted<bool>,
    ) -> Budgeted<Ending> {
        let count = self.area.count();
        let start = self.place(self.start);
        let mut seeds: Vec<Entry> = goals
            .map(|it| Entry {
                at: it.0,
                plane: (self.place(it) / count) as u32,
                length: 0,
            })
            .collect();
        seeds.sort_unstable_by_key(|it| std::cmp::Reverse(self.ahead(it.at)));
        for seed in &seeds {
            self.found[seed.plane as usize * count + self.area.index(seed.at)] = CLOSED - 1;
        }
        let offsets: Vec<isize> = self.girth.offsets().map(|way| self.offset(way)).collect();
        let mut waiting = [const { Vec::new() }; RING];
        let mut visited = 0;
        while self.horizon < self.length(start).saturating_add(spare) {
            let Some(entry) = waiting[self.horizon as usize % RING].pop() else {
                match seeds.last().map(|seed| self.ahead(seed.at)) {
                    Some(due) if due <= self.horizon => {
                        waiting[due as usize % RING].extend(seeds.pop());
                    }
                    _ if waiting.iter().any(|it| !it.is_empty()) => self.horizon += 1,
                    Some(due) => self.horizon = due,
                    None => break,
                }
                continue;
            };
            let here = self.area.index(entry.at);
            if self.found[entry.plane as usize * count + here] != CLOSED - 1 - entry.length {
                continue;
            }
            if !self.window.holds(entry.at) {
                return Ok(if self.length(start) == u32::MAX {
                    Ending::Outgrown
                } else {
                    Ending::Arrived
                });
            }
            budget.spend(WORK_OF_A_PLACE)?;
            visited += 1;
            let is_doubted = self.doubted.get(here) == Some(&true);
            let exits_of =
                |field: &Self, plane: usize| field.exits[here.wrapping_add_signed(offsets[plane])];
            let mut back = |field: &mut Self, plane: usize, ways: u8, times: u32| {
                let mut gaining = field.gaining(plane * count + here, ways, entry.length, times);
                while gaining != 0 {
                    let way = DIRECTIONS[gaining.trailing_zeros() as usize];
                    gaining &= gaining - 1;
                    let length = entry.length + times * field.diagonals.half_squares(way);
                    let next = Entry {
                        at: entry.at.shifted(way),
                        plane: plane as u32,
                        length,
                    };
                    if !is_doubted || passes(field.spot(next), field.spot(entry))? {
                        field.found[plane * count + field.area.index(next.at)] =
                            CLOSED - 1 - length;
                        waiting[(length + field.ahead(next.at)) as usize % RING].push(next);
                    }
                }
                Ok(())
            };
            let Some(wide) = &self.wide else {
                back(self, 0, self.exits[here], 1)?;
                continue;
            };
            let roomy = wide.roomy[here];
            let tight = wide.tight[here];
            if wide.fits[here] == 0 {
                let exits = exits_of(self, entry.plane as usize);
                let times = 1 + u32::from(self.girth.slowed);
                back(self, 0, exits & roomy, times)?;
                back(self, entry.plane as usize, exits & tight, times)?;
            } else {
                // What is doubted may squeeze it where no wall does, and a part can turn where the whole cannot.
                back(
                    self,
                    0,
                    if is_doubted { roomy } else { wide.exits[here] },
                    1,
                )?;
                for plane in (0..offsets.len()).filter(|_| tight != 0) {
                    back(self, plane, exits_of(self, plane) & tight, 1)?;
                }
            }
        }
        Ok(if self.length(start) == u32::MAX {
            Ending::ShutIn(visited)
        } else {
            Ending::Arrived
        })
    }

    /// Which of `ways` lead to a place that gains by a step to `place`. That is close to random, so they are all looked
    /// at before any branch is taken.
    #[inline]
    fn gaining(&self, place: usize, ways: u8, length: u32, times: u32) -> u8 {
        let stride = self.area.width as usize;
        let around = &self.found[place - stride - 1..=place + stride + 1];
        let mut gaining = 0;
        for (index, way) in DIRECTIONS.into_iter().enumerate() {
            let known = around[(way.1 + 1) as usize * stride + (way.0 + 1) as usize];
            gaining |=
                u8::from(CLOSED - 1 - length - times * self.diagonals.half_squares(way) > known)
                    << index;
        }
        gaining & ways
    }

    fn offset(&self, way: (i32, i32)) -> isize {
        (way.1 * self.area.width + way.0) as isize
    }

    #[inline]
    fn ahead(&self, at: Square) -> u32 {
        self.diagonals.half_squares(at.towards(self.start.0))
    }

    #[inline]
    fn is_tight(&self, square: usize) -> bool {
        self.wide
            .as_ref()
            .is_some_and(|wide| wide.fits[square] == 0)
    }

    /// Its index in `found`.
    #[inline]
    fn place(&self, (at, part): Spot) -> usize {
        let square = self.area.index(at);
        let (x, y) = at.towards(part.corner());
        if self.is_tight(square) {
            (y * self.girth.parts() + x) as usize * self.area.count() + square
        } else {
            square
        }
    }

    fn spot(&self, Entry { at, plane, .. }: Entry) -> Spot {
        let part = self
            .girth
            .offsets()
            .nth(plane as usize)
            .filter(|_| self.is_tight(self.area.index(at)));
        (
            at,
            part.map_or(Area::footprint(at, self.girth.width), |it| {
                Area::footprint(at.shifted(it), self.girth.narrowest)
            }),
        )
    }

    /// The length of the best way found from a place.
    #[inline]
    fn length(&self, place: usize) -> u32 {
        match self.found[place] {
            0 | CLOSED => u32::MAX,
            found => CLOSED - 1 - found,
        }
    }

    /// Whether the search found a way from here.
    pub fn leads_from(&self, spot: Spot) -> bool {
        self.area.holds(spot.0) && self.length(self.place(spot)) < u32::MAX
    }

    /// No way from here to a goal is shorter than this, and no step lowers it by more than its length.
    #[inline]
    pub fn at_least(&self, spot: Spot) -> u32 {
        let by_way_of_start = self.horizon.saturating_sub(self.ahead(spot.0));
        if self.area.holds(spot.0) {
            by_way_of_start.min(self.length(self.place(spot)))
        } else {
            by_way_of_start
        }
    }
}
