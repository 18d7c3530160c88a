//! The map as one mover sees it: a graph of spots, worked out as searches come to them.
//!
//! A search state is a spot and whether the next diagonal is a dear one, so parity is never lost.

use std::ops::Range;
use std::rc::Rc;

use super::Gait;
use super::mover::{Mover, Refusal, Spot};
use crate::grid::search::{DEAREST_STEP, Graph, Search, Step};
use crate::grid::{DIRECTIONS, Diagonals, Guide, Square, work};
use crate::referee::Referee;
use crate::referee::piece::{Piece, Stance};

/// Enough for an unsqueezed creature on the largest map twice over. Only giants among walls come near it.
const MOST_SPOTS: usize = 2_500_000;

pub(in crate::referee) struct Network<'a> {
    pub mover: Mover<'a>,
    /// For each square of the map, its range of `spots`; all zeros until it is asked for.
    ranges: Vec<[u32; 2]>,
    pub spots: Vec<Spot>,
    watchers: Vec<Option<Rc<[u32]>>>,
    search: Search,
    /// `None` if the mover stands where no body fits.
    pub start: Option<u32>,
    /// Whether some squares were left out because there were too many spots.
    pub cut_short: bool,
}

/// How a search treats attacks of opportunity.
#[derive(Clone, Copy)]
pub(super) enum Caution<'a> {
    None,
    /// Coming under a new foe's threat costs extra. The result is a good guess at the safest route.
    Wary,
    /// No foe may be provoked but these, which are in order.
    Only(&'a [u32]),
}

/// The places that a search is for.
pub(in crate::referee) struct Goals {
    /// For each spot, the goal that it belongs to.
    of_spot: Vec<Option<u32>>,
    pub(super) spots: Vec<Vec<u32>>,
    /// A single goal's square, which steers the search and sets the straight line.
    aim: Option<Square>,
    /// The way to the aim round walls, for a mover one square wide.
    guide: Option<Guide>,
}

/// What one search found.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each goal, the spots from the start to it.
    pub trails: Vec<Option<Vec<u32>>>,
    /// The foes that would have been provoked by each step that caution ruled out.
    pub shunned: Vec<Vec<u32>>,
    /// The refused step nearest the aim, walls aside.
    pub nearest_refusal: Option<Refused>,
}

/// A step that a search could not take.
#[derive(Clone, Copy)]
pub(super) struct Refused {
    pub why: Refusal,
    pub from: Stance,
    pub to: Square,
}

impl Refused {
    /// Puts it in `nearest` if it is nearer to `mark` than what is there.
    #[cold]
    pub fn keep_if_nearer(self, nearest: &mut Option<Self>, mark: Square) {
        if nearest.is_none_or(|known| self.to.steps_to(mark) < known.to.steps_to(mark)) {
            *nearest = Some(self);
        }
    }
}

impl<'a> Network<'a> {
    pub fn new(referee: &'a Referee, piece: &'a Piece, gait: Gait) -> Self {
        let mut network = Self {
            mover: Mover::new(referee, piece, gait),
            ranges: vec![[0; 2]; referee.terrain.extent.count()],
            // Spot 0 is a blank, so that a range of zeros can mean "not asked for yet".
            spots: vec![Spot::default()],
            watchers: Vec::new(),
            search: Search::default(),
            start: None,
            cut_short: false,
        };
        network.start = network.spot_of(piece.stance);
        network
    }

    pub fn spot_of(&mut self, stance: Stance) -> Option<u32> {
        self.spots_at(stance.at).find(|&spot| self.spots[spot].stance == stance).map(|spot| spot as u32)
    }

    #[inline]
    pub fn spots_at(&mut self, at: Square) -> Range<usize> {
        let extent = self.mover.referee.terrain.extent;
        if !extent.holds(at) {
            return 0..0;
        }
        let range = &mut self.ranges[extent.index(at)];
        if range[0] == 0 {
            let first = self.spots.len();
            if first < MOST_SPOTS && work::spend(8) {
                self.mover.spots(at).for_each(|spot| self.spots.push(spot));
            } else {
                self.cut_short = true;
            }
            *range = [first as u32, self.spots.len() as u32];
        }
        range[0] as usize..range[1] as usize
    }

    pub(super) fn watchers(&mut self, spot: usize) -> Rc<[u32]> {
        self.watchers.resize(self.watchers.len().max(self.spots.len()), None);
        let Self { mover, spots, watchers, .. } = self;
        Rc::clone(watchers[spot].get_or_insert_with(|| mover.watchers(spots[spot].stance).into()))
    }

    /// The foes that a step between two spots provokes.
    pub(super) fn provoked(&mut self, from: usize, to: usize, first: bool) -> Vec<u32> {
        let watchers = self.watchers(from);
        self.mover.provoked(self.spots[from].stance, self.spots[to].stance, &watchers, first)
    }

    /// Each goal is a set of spots, any of which will do.
    pub fn goals(&self, spots: Vec<Vec<u32>>) -> Goals {
        let mut of_spot = vec![None; self.spots.len()];
        for (goal, spots) in (0..).zip(&spots) {
            for &spot in spots {
                of_spot[spot as usize] = Some(goal);
            }
        }
        let aim =
            if let [only] = &spots[..] { only.first().map(|&spot| self.spots[spot as usize].stance.at) } else { None };
        let guide = aim.filter(|_| self.start.is_some()).and_then(|aim| self.mover.guide(aim));
        Goals { of_spot, spots, aim, guide }
    }

    /// The best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn run(&mut self, goals: &Goals, wanted: &[bool], caution: Caution<'_>, limit: u32) -> Outcome {
        let mut outcome = Outcome { trails: vec![None; wanted.len()], ..Outcome::default() };
        let Some(start) = self.start else { return outcome };
        let mut search = std::mem::take(&mut self.search);
        let origin = self.mover.piece.stance.at;
        let diagonals = *self.mover.referee.rules().diagonals;
        let mut run = Run {
            network: self,
            goals,
            caution,
            start: start * 2,
            origin,
            diagonals,
            missing: wanted.to_vec(),
            left: wanted.iter().filter(|&&wanted| wanted).count(),
            outcome: &mut outcome,
        };
        let estimate = run.estimate(origin, false);
        search.run(&mut run, start * 2, estimate, limit);
        for (goal, spots) in goals.spots.iter().enumerate().filter(|&(goal, _)| wanted[goal]) {
            let states = spots.iter().flat_map(|spot| [spot * 2, spot * 2 + 1]);
            let best = states.filter_map(|state| Some((search.rank(state)?, state))).min();
            outcome.trails[goal] = best
                .filter(|_| !work::is_spent())
                .map(|(_, state)| search.trail(state).into_iter().map(|state| state / 2).collect());
            work::spend(4 * size_of::<Spot>() * outcome.trails[goal].as_ref().map_or(0, Vec::len));
        }
        self.search = search;
        outcome
    }

    /// Every stance that the mover can get to within `limit` squares, provoking only `allowed` if that is given, and
    /// its least cost. It may not be able to stop in all of them.
    pub fn flood(&mut self, limit: u32, allowed: Option<&[u32]>) -> Vec<(Stance, u32)> {
        self.run(&self.goals(Vec::new()), &[], allowed.map_or(Caution::None, Caution::Only), limit);
        let cost = |spot: u32| [0, 1].into_iter().filter_map(|odd| self.search.rank(spot * 2 + odd)).min();
        (0..).zip(&self.spots).filter_map(|(spot, found)| Some((found.stance, cost(spot)?.0))).collect()
    }
}

struct Run<'r, 'a> {
    network: &'r mut Network<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    start: u32,
    origin: Square,
    diagonals: Diagonals,
    missing: Vec<bool>,
    left: usize,
    outcome: &'r mut Outcome,
}

impl Run<'_, '_> {
    /// The least that the rest of the way to the aim could cost.
    #[inline]
    fn estimate(&self, from: Square, odd: bool) -> u32 {
        let Some(aim) = self.goals.aim else { return 0 };
        let round_walls = self.goals.guide.as_ref().map_or(0, |guide| guide.at_least(from));
        u32::midpoint(round_walls.max(self.diagonals.half_squares(from.towards(aim))), odd.into())
    }

    /// A route looks straight if it has no needless diagonals, and then if it keeps near the line to the aim.
    #[inline]
    fn blemish(&self, to: Square, diagonal: bool) -> u64 {
        let ((x, y), (dx, dy)) = (self.origin.towards(to), self.origin.towards(self.goals.aim.unwrap_or(to)));
        u64::from(diagonal) << 42 | u64::from((x * dy - y * dx).unsigned_abs())
    }

    /// What caution adds to a step's cost, or `None` if it rules the step out.
    fn toll(&mut self, state: u32, to: usize) -> Option<u32> {
        const PER_FOE: u32 = 12;
        let from = state as usize / 2;
        match self.caution {
            Caution::None => Some(0),
            Caution::Wary => {
                let (before, after) = (self.network.watchers(from), self.network.watchers(to));
                work::spend(4 + 4 * after.len());
                let new = after.iter().filter(|foe| before.binary_search(foe).is_err()).count() as u32;
                let arrives = self.goals.of_spot.get(to).is_some_and(Option::is_some) && self.goals.aim.is_some();
                Some(if arrives { 0 } else { (new * PER_FOE).min(DEAREST_STEP - PER_FOE) })
            }
            Caution::Only(allowed) => {
                let provoked = self.network.provoked(from, to, state == self.start);
                if provoked.iter().all(|foe| allowed.binary_search(foe).is_ok()) {
                    return Some(0);
                }
                if self.outcome.shunned.last() != Some(&provoked) {
                    self.outcome.shunned.push(provoked);
                }
                None
            }
        }
    }
}

impl Graph for Run<'_, '_> {
    #[inline]
    fn steps(&mut self, state: u32, mut offer: impl FnMut(Step)) {
        let (from, odd) = (self.network.spots[state as usize / 2], state % 2 == 1);
        for way in DIRECTIONS {
            let (at, diagonal) = (from.stance.at.shifted(way), way.0 * way.1 != 0);
            let there = self.network.spots_at(at);
            for to in Mover::onward(&from, &self.network.spots[there.clone()]).map(|index| there.start + index) {
                let (mover, spot) = (&self.network.mover, &self.network.spots[to]);
                match mover.step(&from, spot) {
                    Ok(()) => {
                        let (cost, odd) = mover.cost(spot, diagonal, odd);
                        let toll = if matches!(self.caution, Caution::None) { Some(0) } else { self.toll(state, to) };
                        if let Some(toll) = toll {
                            let (blemish, estimate) = (self.blemish(at, diagonal), self.estimate(at, odd));
                            offer(Step { to: to as u32 * 2 + u32::from(odd), cost: cost + toll, blemish, estimate });
                        }
                    }
                    Err(Refusal::Wall) => {}
                    Err(why) => Refused { why, from: from.stance, to: at }
                        .keep_if_nearer(&mut self.outcome.nearest_refusal, self.goals.aim.unwrap_or(self.origin)),
                }
            }
        }
    }

    fn dearest_step(&self) -> u32 {
        if matches!(self.caution, Caution::Wary) { DEAREST_STEP } else { Mover::DEAREST_STEP }
    }

    #[inline]
    fn settle(&mut self, state: u32) -> bool {
        let Some(&Some(goal)) = self.goals.of_spot.get(state as usize / 2) else { return false };
        let found = std::mem::take(&mut self.missing[goal as usize]);
        self.left -= usize::from(found);
        found && self.left == 0
    }
}
