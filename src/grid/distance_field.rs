//! A lower bound on each square's distance from a goal, round walls: the heuristic of hierarchical A*.
//!
//! A search that knows the rules of movement is slow for each square that it visits. This one knows only walls and
//! closed squares, reads one byte for each square, and tells the slow one which few squares are worth a visit.

use super::{Area, Budget, Budgeted, DIRECTIONS, Diagonals, Passage, Square};

/// Lengths are in half squares, for a body one square wide.
pub(crate) struct DistanceField {
    extent: Area,
    start: Square,
    diagonals: Diagonals,
    /// No square that the search left out is on a way shorter than this.
    horizon: u32,
    /// The complement of the length found from each square, so that untouched memory reads as "no way".
    found: Vec<u32>,
}

impl DistanceField {
    /// Searches by A* from `goal` back to `start`. Both are on the map, as are the `closed` squares, which no way enters.
    pub fn new(
        passage: &Passage,
        extent: Area,
        [start, goal]: [Square; 2],
        diagonals: Diagonals,
        closed: impl Iterator<Item = Square>,
        budget: &Budget,
    ) -> Budgeted<Self> {
        /// A step adds at most six to the length of the best way through a square.
        const RING: usize = 8;
        /// Costs are whole squares, so a way a little longer than the shortest may cost the same.
        const SPARE: u32 = 3;
        let (exits, mut found) = (passage.exits(), vec![0_u32; extent.count()]);
        let steps = DIRECTIONS.map(|way| ((way.1 * extent.width + way.0) as isize, diagonals.half_squares(way)));
        let ahead = |square: Square| diagonals.half_squares(square.towards(start));
        let (mut waiting, mut horizon) = ([const { Vec::new() }; RING], ahead(goal));
        waiting[horizon as usize % RING].push((goal, 0_u32));
        closed.chain([goal]).for_each(|square| found[extent.index(square)] = !0);
        while horizon < (!found[extent.index(start)]).saturating_add(SPARE) {
            budget.spend(4)?;
            let Some((square, length)) = waiting[horizon as usize % RING].pop() else {
                if waiting.iter().all(Vec::is_empty) {
                    break;
                }
                horizon += 1;
                continue;
            };
            let here = extent.index(square);
            if found[here] != !length {
                continue;
            }
            // Which neighbours gain is close to random, so they are all looked at before any branch is taken.
            let mut gaining = 0_u8;
            for (way, (offset, step)) in steps.into_iter().enumerate() {
                let known = found.get(here.wrapping_add_signed(offset)).copied().unwrap_or_default();
                gaining |= u8::from(length + step < !known) << way;
            }
            gaining &= exits[here];
            while gaining != 0 {
                let way = gaining.trailing_zeros() as usize;
                gaining &= gaining - 1;
                let (next, length) = (square.shifted(DIRECTIONS[way]), length + steps[way].1);
                found[extent.index(next)] = !length;
                waiting[(length + ahead(next)) as usize % RING].push((next, length));
            }
        }
        Ok(Self { extent, start, diagonals, horizon, found })
    }

    /// No way from an open `square` to the goal is shorter than this, and no step changes it by more than its length.
    #[inline]
    pub fn at_least(&self, square: Square) -> u32 {
        let by_way_of_start = self.horizon.saturating_sub(self.diagonals.half_squares(square.towards(self.start)));
        by_way_of_start.min(!self.found[self.extent.index(square)])
    }
}
