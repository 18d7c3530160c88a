//! Following a given path and pricing it.

use std::collections::{BTreeMap, HashSet};

use super::Provocation;
use super::mover::{Mover, Refusal, Spot};
use crate::grid::{Area, Square, work};
use crate::referee::piece::Stance;

/// A path, priced.
#[derive(Clone, Debug)]
pub(in crate::referee) struct Walk {
    /// From the start.
    pub spots: Vec<Spot>,
    /// In squares.
    pub cost: u32,
    /// Each foe provoked, and the place in `spots` that the mover was leaving.
    pub provokes: Vec<(u32, usize)>,
}

impl Walk {
    /// Less is safer, and then cheaper.
    pub fn risk(&self) -> (usize, u32) {
        (self.provokes.len(), self.cost)
    }

    pub fn end(&self) -> Stance {
        self.spots[self.spots.len() - 1].stance
    }
}

pub(super) fn is_diagonal(from: &Spot, to: &Spot) -> bool {
    let (dx, dy) = from.stance.at.towards(to.stance.at);
    dx * dy != 0
}

/// One way to have come this far along a path.
#[derive(Clone)]
struct Thread {
    spot: Spot,
    odd: bool,
    cost: u32,
    provoked: Vec<u32>,
    /// Its place among the threads of the position before.
    parent: usize,
}

impl Mover<'_> {
    pub fn price(&self, spots: Vec<Spot>) -> Walk {
        let (mut cost, mut odd, mut provokes, mut spent) = (0, false, Vec::new(), HashSet::new());
        for (index, step) in spots.windows(2).enumerate() {
            let (from, to) = (step[0].stance, step[1].stance);
            let price = self.cost(&step[1], is_diagonal(&step[0], &step[1]), odd);
            (cost, odd) = (cost + price.0, price.1);
            let foes = self.provoked(from, to, &self.watchers(from), index == 0);
            provokes.extend(foes.into_iter().filter(|&foe| spent.insert(foe)).map(|foe| (foe, index)));
        }
        Walk { spots, cost, provokes }
    }

    pub fn provocations(&self, walk: &Walk) -> Vec<Provocation> {
        let named = |&(foe, index): &(u32, usize)| Provocation {
            by: self.referee.pieces[foe as usize].name().to_owned(),
            at: walk.spots[index].stance.at,
        };
        walk.provokes.iter().map(named).collect()
    }

    /// The walk of one square to `to`, if that is allowed and costs only 5 ft.
    pub fn five_foot_step(&self, to: Square) -> Option<Walk> {
        let (walk, failure) = (self.piece.stance.at.steps_to(to) == 1).then(|| self.follow(&[to]))?;
        (failure.is_none() && walk.cost == 1).then_some(walk)
    }

    /// The best way to walk `path`, where squeezing leaves a choice; and the first step that fails, by its place in the
    /// walk. The walk goes on past a failure for as long as there is a next square to price.
    pub(super) fn follow(&self, path: &[Square]) -> (Walk, Option<(usize, Refusal)>) {
        let start = Thread { spot: self.spot(self.piece.stance), odd: false, cost: 0, provoked: Vec::new(), parent: 0 };
        let (mut layers, mut failure) = (vec![vec![start]], None);
        for (index, &at) in path.iter().enumerate() {
            let threads = &layers[index];
            if !work::spend(threads.iter().map(|it| 4 * (size_of::<Thread>() + size_of_val(&it.provoked[..]))).sum()) {
                break;
            }
            let whole = Area::footprint(at, self.piece.width);
            let terrain = &self.referee.terrain;
            if !terrain.extent.holds(at) || !terrain.extent.contains(whole) {
                failure.get_or_insert((index + 1, Refusal::OffMap));
                break;
            }
            if threads[0].spot.stance.at.steps_to(at) != 1 {
                failure.get_or_insert((index + 1, Refusal::NotAdjacent));
                break;
            }
            let spots: Vec<Spot> = self.spots(at).collect();
            let next = self.extend(threads, &spots, index == 0).unwrap_or_else(|refusal| {
                failure.get_or_insert((index + 1, refusal));
                let spot =
                    spots.first().copied().unwrap_or_else(|| self.spot(self.piece.stance_in(terrain, at, whole)));
                vec![Thread { spot, parent: 0, ..threads[0].clone() }]
            });
            layers.push(next);
        }
        let rank = |thread: &Thread| {
            (self.referee.cannot_rest(self.piece.at(thread.spot.stance)).is_some(), thread.cost, thread.provoked.len())
        };
        let last = &layers[layers.len() - 1];
        let mut place = (0..last.len()).min_by_key(|&place| rank(&last[place])).unwrap_or(0);
        let back = |threads: &Vec<Thread>| {
            let thread = &threads[place];
            place = thread.parent;
            thread.spot
        };
        let mut spots: Vec<Spot> = layers.iter().rev().map(back).collect();
        spots.reverse();
        (self.price(spots), failure)
    }

    /// The best thread to each spot and parity at the next position, or why there is none.
    fn extend(&self, threads: &[Thread], spots: &[Spot], first: bool) -> Result<Vec<Thread>, Refusal> {
        let (mut best, mut refusal) = (BTreeMap::<(usize, bool), Thread>::new(), Refusal::NoRoom);
        let fits = |thread: &Thread| self.referee.terrain.passage.fits(thread.spot.stance.block.area);
        for (parent, thread) in threads.iter().enumerate().filter(|(_, thread)| fits(thread)) {
            let (from, watchers) = (&thread.spot, self.watchers(thread.spot.stance));
            for index in Self::onward(from, spots) {
                let spot = spots[index];
                if let Err(why) = self.step(from, &spot) {
                    refusal = if matches!(refusal, Refusal::NoRoom | Refusal::Wall) { why } else { refusal };
                    continue;
                }
                let (cost, odd) = self.cost(&spot, is_diagonal(from, &spot), thread.odd);
                let mut provoked =
                    [&thread.provoked[..], &self.provoked(from.stance, spot.stance, &watchers, first)].concat();
                provoked.sort_unstable();
                provoked.dedup();
                let next = Thread { spot, odd, cost: thread.cost + cost, provoked, parent };
                let rank = |thread: &Thread| (thread.cost, thread.provoked.len());
                if best.get(&(index, odd)).is_none_or(|known| rank(&next) < rank(known)) {
                    best.insert((index, odd), next);
                }
            }
        }
        if best.is_empty() { Err(refusal) } else { Ok(best.into_values().collect()) }
    }
}
