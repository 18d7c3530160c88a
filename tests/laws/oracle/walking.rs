//! Movement, by trying every step from every position with every set of foes already provoked.

use std::collections::{BTreeMap, BTreeSet};

use armspan::{Condition, Cover, Gait, Length, Rules, Size, Square};

use super::geometry::sweep_touches;
use super::{Figure, World, squares};

/// The cheapest way to some position among those that provoke one set of foes.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub end: Figure,
    /// In squares.
    pub cost: i32,
    /// How many foes.
    pub provoked: usize,
}

/// A step that is allowed. Sets of foes are bits.
struct Step {
    to: Figure,
    diagonal: bool,
    difficult: bool,
    /// The foes that are provoked by leaving, and by entering their space.
    provokes: [u32; 2],
}

impl World {
    fn sharing(&self, mover: Figure) -> impl Iterator<Item = Figure> {
        self.others(mover).filter(move |other| other.overlaps(mover))
    }

    fn needs_acrobatics(&self, mover: Figure, other: Figure) -> bool {
        let larger = if self.setup.rules == Rules::Chart { 2 } else { 3 };
        self.are_foes(mover, other)
            && !self.is_slight(mover)
            && !self.creature(other).swarm
            && !self.is(other, Condition::Helpless)
            && (-2..larger).contains(&(other.size as i32 - mover.size as i32))
    }

    /// Whether it is in the space of a foe that it cannot simply pass.
    pub fn is_held(&self, mover: Figure) -> bool {
        self.sharing(mover).any(|other| self.needs_acrobatics(mover, other))
    }

    fn closes_in(&self, mover: Figure, foe: Figure) -> bool {
        let mut melee = self.attacks(mover).into_iter().filter(|attack| attack.ready && !attack.ranged);
        self.setup.rules == Rules::Wheel
            && self.are_foes(mover, foe)
            && !melee.any(|attack| self.reach(mover, &attack, foe).is_some_and(|reach| reach.squares > 0))
    }

    fn is_crowded(&self, mover: Figure) -> bool {
        let is_small = |figure: &Figure| figure.size < Size::Small && !self.creature(*figure).swarm;
        let (holds, layers) = if self.setup.rules == Rules::Chart { ([64, 16, 4], 2) } else { ([100, 25, 4], 1) };
        let (mut walking, mut all) = (0, 0);
        for figure in self.sharing(mover).chain([mover]).filter(is_small) {
            let share = self.creature(figure).count * 1600 / holds[figure.size as usize];
            all += share;
            walking += if self.creature(figure).flies { 0 } else { share };
        }
        is_small(&mover) && self.sharing(mover).next().is_some() && (walking > 1600 || all > 1600 * layers)
    }

    pub fn may_stop(&self, mover: Figure) -> bool {
        let joins = |other: Figure| {
            self.is_slight(mover)
                || self.is_slight(other)
                || self.is(other, Condition::Helpless)
                || self.closes_in(mover, other)
        };
        self.sharing(mover).all(joins) && !self.is_crowded(mover)
    }

    fn has_opening(&self, foe: Figure, mover: Figure) -> bool {
        self.are_foes(foe, mover)
            && !self.creature(foe).swarm
            && !self.is(foe, Condition::FlatFooted)
            && self.threatening(foe).any(|attack| self.cover(foe, &attack, mover) == Some(Cover::None))
    }

    fn allows(&self, from: Figure, to: Figure) -> bool {
        let moved = |square: Square, sign: i32| {
            Square::new(square.x + sign * (to.at.x - from.at.x), square.y + sign * (to.at.y - from.at.y))
        };
        let (start, width) = if to.is_squeezed() { (moved(to.part.0, -1), to.part.1) } else { from.part };
        (!from.is_squeezed() || from.part == (start, width))
            && !self.barriers.iter().any(|&wall| sweep_touches(start, moved(start, 1), width, wall))
            && (self.creature(from).flies || (to.feet - from.feet).as_feet().abs() <= 5.0)
            && self.sharing(to).all(|other| !self.needs_acrobatics(to, other) || self.closes_in(to, other))
    }

    fn steps(&self, from: Figure, ways: &BTreeMap<Square, Vec<Figure>>) -> Vec<Step> {
        let creature = self.creature(from);
        let bits = |foes: &mut dyn Iterator<Item = Figure>| foes.map(|foe| 1 << foe.who).sum::<u32>();
        let left = bits(&mut self.others(from).filter(|&foe| self.has_opening(foe, from)));
        let step = |&to: &Figure| {
            let mut entered = self.sharing(to).filter(|&foe| {
                !foe.overlaps(from)
                    && (self.is_slight(to) || self.closes_in(to, foe))
                    && (self.has_opening(foe, from) || self.has_opening(foe, to))
            });
            Step {
                to,
                diagonal: to.at.x != from.at.x && to.at.y != from.at.y,
                difficult: !(creature.flies && creature.elevation > Length::ZERO)
                    && to.squares().any(|square| self.setup.map.difficult.contains(&square)),
                provokes: [left, bits(&mut entered)],
            }
        };
        let around = squares(Square::new(from.at.x - 1, from.at.y - 1), [3, 3]).filter(|&at| at != from.at);
        let next = around.filter_map(|at| ways.get(&at)).flatten();
        next.filter(|&&to| !self.is_held(from) && self.allows(from, to)).map(step).collect()
    }

    /// Every trip that it could make, cheapest first, whether or not it may stop there. It must not begin held.
    pub fn trips(&self, start: Figure, gait: Gait) -> Vec<Trip> {
        let ways: BTreeMap<_, _> =
            self.squares().map(|at| (at, self.ways_to_stand(start.who, start.size, at))).collect();
        let (mut steps, mut done, mut trips) = (BTreeMap::new(), BTreeMap::<_, Vec<u32>>::new(), Vec::new());
        let mut pending = BTreeSet::from([(0, 0_u32, start, false)]);
        while let Some((cost, provoked, from, odd)) = pending.pop_first() {
            // A trip that was here for no more, having provoked only foes that this one has, does all that it could.
            let earlier = done.entry((from, odd)).or_default();
            if earlier.iter().any(|&foes| foes & !provoked == 0) {
                continue;
            }
            earlier.push(provoked);
            trips.push(Trip { end: from, cost, provoked: provoked.count_ones() as usize });
            if !ways.get(&from.at).is_some_and(|ways| ways.contains(&from)) {
                continue;
            }
            for step in steps.entry(from).or_insert_with(|| self.steps(from, &ways)).iter() {
                let (price, odd) = match (step.difficult, step.diagonal && self.alternating) {
                    (true, true) => (3, odd),
                    (true, false) => (2, odd),
                    (false, true) => (if odd { 2 } else { 1 }, !odd),
                    (false, false) => (1, odd),
                };
                let foes = match gait {
                    Gait::Step => step.provokes[1],
                    Gait::Forced => 0,
                    Gait::Withdraw if cost == 0 => 0,
                    _ => step.provokes[0] | step.provokes[1],
                };
                let cost = cost + price * if step.to.is_squeezed() { 2 } else { 1 };
                if gait != Gait::Step || cost == 1 {
                    pending.insert((cost, provoked | foes, step.to, odd));
                }
            }
        }
        trips
    }
}
