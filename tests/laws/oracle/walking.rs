//! Movement, by trying every step from every position with every set of foes already provoked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use armspan::{Gait, Square};

use super::geometry::straight_paths;
use super::stepping::{Manner, Progress, Step};
use super::{Figure, World, squares};

/// The cheapest way to some position among those that provoke one set of foes.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub end: Figure,
    /// In squares.
    pub cost: i32,
    /// How many foes it provokes, tumbles past or tramples.
    pub provoked: usize,
    /// Whether it meets terrain, squeezes, climbs, falls or crosses an obstacle.
    pub hampered: bool,
}

fn trip(end: Figure, progress: Progress) -> Trip {
    Trip {
        end,
        cost: progress.cost,
        provoked: progress.provoked.count_ones() as usize,
        hampered: progress.hampered,
    }
}

/// Whether an earlier trip to the same position does all that a later one could. No turn costs more than two squares.
fn covers(earlier: &Progress, later: &Progress) -> bool {
    earlier.provoked & !later.provoked == 0
        && (earlier.odd, earlier.skipped) == (later.odd, later.skipped)
        && (earlier.heading == later.heading || earlier.cost + 2 <= later.cost)
}

impl World {
    /// Every way to follow a path at its altitude, by the parts that it could squeeze into, whether or not it may stop there.
    pub fn along(&self, start: Figure, path: &[Square], gait: Gait) -> Vec<Trip> {
        let manner = self.manner(start, gait, true);
        let mut all = BTreeSet::from([(Progress::default(), start)]);
        for &at in path {
            let ways = self.ways_to_stand(start.who, start.size, at).into_iter();
            let ways: Vec<Figure> = ways
                .flat_map(|way| self.past_foes(way, manner.gait))
                .collect();
            for (so_far, from) in std::mem::take(&mut all) {
                for step in self.steps(from, ways.iter().copied(), manner) {
                    all.insert((self.after(so_far, &step, manner), step.to));
                }
            }
        }
        all.into_iter()
            .map(|(so_far, end)| trip(end, so_far))
            .collect()
    }

    /// Every trip that it could make, cheapest first, whether or not it may stop there, and whatever its conditions
    /// and its speed. One that runs does not fly.
    pub fn trips(&self, start: Figure, gait: Gait) -> Vec<Trip> {
        let mut trips = Vec::new();
        match gait {
            Gait::Forced => {
                for path in self.squares().flat_map(|to| straight_paths(start.at, to)) {
                    trips.extend(self.along(start, &path, gait));
                }
            }
            Gait::Run => {
                for at in self.squares() {
                    let end = self.figure(start.who, start.size, at, (at, start.width));
                    let runs = self
                        .dashes(start, end, None)
                        .unwrap_or_default()
                        .into_iter();
                    trips.extend(runs.min_by_key(|trip| (trip.provoked, trip.cost)));
                }
            }
            _ => return self.steered_trips(start, self.manner(start, gait, false)),
        }
        trips.sort_by_key(|trip| trip.cost);
        trips
    }

    /// Every position that it could be in at each square.
    fn columns(&self, start: Figure, gait: Gait) -> BTreeMap<Square, BTreeSet<Figure>> {
        let mut columns = BTreeMap::<_, BTreeSet<_>>::new();
        for altitude in self.altitudes(start) {
            for at in self.squares() {
                let ways = self
                    .ways_at(start.who, start.size, at, altitude)
                    .into_iter();
                columns
                    .entry(at)
                    .or_default()
                    .extend(ways.flat_map(|way| self.past_foes(way, gait)));
            }
        }
        columns
    }

    fn steps_among(
        &self,
        from: Figure,
        columns: &BTreeMap<Square, BTreeSet<Figure>>,
        manner: Manner,
    ) -> Vec<Step> {
        let around = squares(Square::new(from.at.x - 1, from.at.y - 1), [3, 3]);
        let ends = around.filter_map(|at| columns.get(&at)).flatten().copied();
        let is_a_step = |to: &Figure| match (to.feet - from.feet).as_feet().abs() {
            rise if to.at == from.at => self.flies(from) && rise > 0.0 && rise <= 5.0,
            rise => !self.flies(from) || !to.aloft || rise <= 5.0,
        };
        self.steps(from, ends.filter(is_a_step), manner)
    }

    fn steered_trips(&self, start: Figure, manner: Manner) -> Vec<Trip> {
        let columns = self.columns(start, manner.gait);
        let mut figures: Vec<Figure> = columns.values().flatten().copied().collect();
        figures.sort();
        let Ok(first) = figures.binary_search(&start) else {
            return vec![trip(start, Progress::default())];
        };
        let numbered = |step: Step| (figures.binary_search(&step.to).unwrap(), step);
        let mut steps: Vec<Vec<(usize, Step)>> = figures.iter().map(|_| Vec::new()).collect();
        let mut done = vec![Vec::new(); figures.len()];
        let mut trips = Vec::new();
        let mut pending = BinaryHeap::from([Reverse((Progress::default(), first))]);
        while let Some(Reverse((so_far, from))) = pending.pop() {
            if done[from].iter().any(|earlier| covers(earlier, &so_far)) {
                continue;
            }
            trips.push(trip(figures[from], so_far));
            if manner.gait == Gait::Step && so_far.cost > 0 {
                continue;
            }
            if done[from].is_empty() {
                steps[from] = self
                    .steps_among(figures[from], &columns, manner)
                    .into_iter()
                    .map(numbered)
                    .collect();
            }
            done[from].push(so_far);
            for (to, step) in &steps[from] {
                let next = self.after(so_far, step, manner);
                let is_too_long = manner.gait == Gait::Step && next.cost > 1;
                if !is_too_long && !done[*to].iter().any(|earlier| covers(earlier, &next)) {
                    pending.push(Reverse((next, *to)));
                }
            }
        }
        trips
    }
}
