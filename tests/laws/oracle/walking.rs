//! Movement, by trying every step from every position with every set of foes already provoked.

use std::collections::{BTreeMap, BTreeSet};

use armspan::{Condition, Gait, Rules, Size, Square, Trait};

use super::geometry::{straight_paths, sweep_touches};
use super::{Figure, World, squares};

/// The cheapest way to some position among those that provoke one set of foes.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub end: Figure,
    /// In squares.
    pub cost: i32,
    /// How many foes. A tumble has a check against each, in place of its attack.
    pub provoked: usize,
    /// Whether it climbs, falls or crosses a low wall.
    pub clambers: bool,
}

/// A step that is allowed. Sets of foes are bits.
struct Step {
    to: Figure,
    diagonal: bool,
    /// What its cost is multiplied by.
    hampered: i32,
    /// What is then added to it.
    surcharge: i32,
    falls: bool,
    /// The foes that it provokes as the first step of a move, and as a later one.
    provokes: [u32; 2],
}

/// How far a move has got: its cost, the foes provoked, where it is, whether its next diagonal is a dear one, and
/// whether it has clambered.
type Progress = (i32, u32, Figure, bool, bool);

fn trip((cost, provoked, end, _, clambers): Progress) -> Trip {
    Trip {
        end,
        cost,
        provoked: provoked.count_ones() as usize,
        clambers,
    }
}

impl World {
    fn sharing(&self, mover: Figure) -> impl Iterator<Item = Figure> {
        self.others(mover)
            .filter(move |&other| other.overlaps(mover) && !self.go_together(other, mover))
    }

    fn needs_acrobatics(&self, mover: Figure, other: Figure) -> bool {
        let larger = if self.setup.rules == Rules::Chart {
            2
        } else {
            3
        };
        self.are_foes(mover, other)
            && !self.is_slight(mover)
            && !self.creature(other).swarm
            && self.takes_up_space(other)
            && (-2..larger).contains(&(other.size as i32 - mover.size as i32))
    }

    fn may_share(&self, mover: Figure, other: Figure) -> bool {
        self.is_slight(mover) || self.is_slight(other) || !self.takes_up_space(other)
    }

    fn stops(&self, mover: Figure, other: Figure, gait: Gait) -> bool {
        match gait {
            Gait::Tumble => false,
            Gait::Forced => !self.may_share(mover, other),
            _ => self.needs_acrobatics(mover, other),
        }
    }

    /// Whether it is in the space of a creature that a move of this kind cannot simply pass.
    pub fn is_held(&self, mover: Figure, gait: Gait) -> bool {
        self.sharing(mover)
            .any(|other| self.stops(mover, other, gait))
    }

    fn closes_in(&self, mover: Figure, foe: Figure) -> bool {
        let mut melee = self
            .attacks(mover)
            .into_iter()
            .filter(|attack| attack.ready && !attack.ranged);
        self.setup.rules == Rules::Wheel
            && self.are_foes(mover, foe)
            && !melee.any(|attack| {
                self.reach(mover, &attack, foe)
                    .is_some_and(|reach| reach.squares > 0)
            })
    }

    fn is_crowded(&self, mover: Figure) -> bool {
        let is_small = |figure: &Figure| {
            figure.size < Size::Small && !self.creature(*figure).swarm && !self.rides(*figure)
        };
        let (holds, layers) = if self.setup.rules == Rules::Chart {
            ([64, 16, 4], 2)
        } else {
            ([100, 25, 4], 1)
        };
        let mut walking = 0;
        let mut all = 0;
        for figure in self.sharing(mover).chain([mover]).filter(is_small) {
            let share = self.creature(figure).count * 1600 / holds[figure.size as usize];
            all += share;
            walking += if self.flies(figure) { 0 } else { share };
        }
        is_small(&mover)
            && self.sharing(mover).next().is_some()
            && (walking > 1600 || all > 1600 * layers)
    }

    pub(super) fn may_join(&self, mover: Figure, other: Figure) -> bool {
        self.may_share(mover, other) || self.closes_in(mover, other)
    }

    pub fn may_stop(&self, mover: Figure) -> bool {
        self.sharing(mover).all(|other| self.may_join(mover, other)) && !self.is_crowded(mover)
    }

    pub(super) fn is_on_difficult_terrain(&self, mover: Figure) -> bool {
        self.is_hampered_by_terrain(mover)
            && mover
                .squares()
                .any(|square| self.setup.map.difficult.contains(&square))
    }

    /// Whether it is in rock that is more than `most` squares thick both along the row and along the column.
    fn is_in_rock(&self, mover: Figure, most: i32) -> bool {
        let is_solid = |x, y| self.setup.map.solid.contains(&Square::new(x, y));
        mover.squares().any(|Square { x, y }| {
            (-most..=0).any(|start| (start..=start + most).all(|by| is_solid(x + by, y)))
                && (-most..=0).any(|start| (start..=start + most).all(|by| is_solid(x, y + by)))
        })
    }

    fn ground_allows(&self, from: Figure, to: Figure) -> bool {
        if self.has(from, Trait::Incorporeal) {
            return !self.is_in_rock(from, 0) || !self.is_in_rock(to, to.width);
        }
        let moved = |square: Square, sign: i32| {
            Square::new(
                square.x + sign * (to.at.x - from.at.x),
                square.y + sign * (to.at.y - from.at.y),
            )
        };
        let (start, width) = if to.is_squeezed() {
            (moved(to.part.0, -1), to.part.1)
        } else {
            from.part
        };
        (!from.is_squeezed() || from.part == (start, width))
            && !from
                .squares()
                .any(|square| self.setup.map.solid.contains(&square))
            && !self
                .barriers
                .iter()
                .any(|&wall| sweep_touches(start, moved(start, 1), width, wall))
    }

    /// Those of the steps to `ends` that are allowed.
    fn steps(
        &self,
        from: Figure,
        ends: impl Iterator<Item = Figure>,
        gait: Gait,
        given: bool,
    ) -> Vec<Step> {
        let bits =
            |foes: &mut dyn Iterator<Item = Figure>| foes.map(|foe| 1 << foe.who).sum::<u32>();
        let left = bits(
            &mut self
                .others(from)
                .filter(|&foe| self.has_opening(foe, from, true)),
        );
        let unseen = bits(
            &mut self
                .others(from)
                .filter(|&foe| self.is(foe, Condition::Invisible)),
        );
        let step = |to: Figure| {
            let effort = self.effort(from, to, gait, given)?;
            let mut entered = self
                .sharing(to)
                .filter(|foe| !foe.overlaps(from))
                .filter(|&foe| {
                    (gait == Gait::Tumble && self.needs_acrobatics(to, foe))
                        || (self.is_slight(to) || self.closes_in(to, foe))
                            && (self.has_opening(foe, from, true)
                                || self.has_opening(foe, to, true))
                });
            let entered = bits(&mut entered);
            let over_a_body = self
                .sharing(to)
                .any(|other| self.is(other, Condition::Paralyzed));
            let doublings = [
                self.is_on_difficult_terrain(to),
                to.is_squeezed() || self.is_stooped(to),
                over_a_body,
                effort.rises_in_flight,
            ];
            Some(Step {
                surcharge: self.surcharge(from, effort),
                falls: effort.fall > 0.0,
                to,
                diagonal: to.at.x != from.at.x && to.at.y != from.at.y,
                hampered: doublings
                    .map(|doubles| if doubles { 2 } else { 1 })
                    .iter()
                    .product(),
                provokes: match gait {
                    Gait::Step => [entered; 2],
                    Gait::Forced => [0; 2],
                    Gait::Withdraw => [left & unseen, left | entered],
                    _ => [left | entered; 2],
                },
            })
        };
        let lets_in = |to, other| {
            !self.stops(to, other, gait) || (gait != Gait::Forced && self.closes_in(to, other))
        };
        let allows = |&to: &Figure| {
            self.ground_allows(from, to) && self.sharing(to).all(|other| lets_in(to, other))
        };
        ends.filter(|_| !self.is_held(from, gait))
            .filter(allows)
            .filter_map(step)
            .collect()
    }

    fn after(
        &self,
        (cost, provoked, _, odd, clambered): Progress,
        step: &Step,
        gait: Gait,
    ) -> Progress {
        let (price, odd) = match (step.hampered, step.diagonal && self.alternating) {
            (1, true) => (if odd { 2 } else { 1 }, !odd),
            (times, true) => (3 * times / 2, odd),
            (times, false) => (times, odd),
        };
        let price = (price + step.surcharge) * if gait == Gait::Tumble { 2 } else { 1 };
        (
            cost + price,
            provoked | step.provokes[usize::from(cost > 0)],
            step.to,
            odd,
            clambered || step.surcharge > 0 || step.falls,
        )
    }

    /// Every way to follow a path at its altitude, by the parts that it could squeeze into, whether or not it may stop there.
    pub fn along(&self, start: Figure, path: &[Square], gait: Gait) -> Vec<Trip> {
        let mut all = BTreeSet::from([(0, 0, start, false, false)]);
        for &at in path {
            let ways = self.ways_to_stand(start.who, start.size, at);
            let onward = |so_far: Progress| {
                let steps = self.steps(so_far.2, ways.iter().copied(), gait, true);
                steps
                    .into_iter()
                    .map(move |step| self.after(so_far, &step, gait))
            };
            all = all.into_iter().flat_map(onward).collect();
        }
        all.into_iter().map(trip).collect()
    }

    /// Every trip that it could make, cheapest first, whether or not it may stop there, and whatever its conditions. It
    /// must not begin held.
    pub fn trips(&self, start: Figure, gait: Gait) -> Vec<Trip> {
        if gait != Gait::Forced {
            return self.steered_trips(start, gait);
        }
        let paths = self.squares().flat_map(|to| straight_paths(start.at, to));
        let mut trips: Vec<Trip> = paths
            .flat_map(|path| self.along(start, &path, gait))
            .collect();
        trips.sort_by_key(|trip| trip.cost);
        trips
    }

    fn steered_trips(&self, start: Figure, gait: Gait) -> Vec<Trip> {
        let altitudes = self.altitudes(start);
        let column = |at| {
            altitudes
                .iter()
                .flat_map(|&it| self.ways_at(start.who, start.size, at, it))
                .collect()
        };
        let ways: BTreeMap<_, BTreeSet<Figure>> =
            self.squares().map(|at| (at, column(at))).collect();
        let (mut steps, mut done, mut trips) =
            (BTreeMap::new(), BTreeMap::<_, Vec<u32>>::new(), Vec::new());
        let mut pending = BTreeSet::from([(0, 0_u32, start, false, false)]);
        while let Some(so_far @ (_, provoked, from, odd, _)) = pending.pop_first() {
            // A trip that was here for no more, having provoked only foes that this one has, does all that it could.
            let earlier = done.entry((from, odd)).or_default();
            if earlier.iter().any(|&foes| foes & !provoked == 0) {
                continue;
            }
            earlier.push(provoked);
            trips.push(trip(so_far));
            if !ways.get(&from.at).is_some_and(|ways| ways.contains(&from)) {
                continue;
            }
            let around = squares(Square::new(from.at.x - 1, from.at.y - 1), [3, 3]);
            let ends = around.filter_map(|at| ways.get(&at)).flatten().copied();
            let is_a_step = |to: &Figure| match (to.feet - from.feet).as_feet().abs() {
                rise if to.at == from.at => self.flies(from) && rise > 0.0 && rise <= 5.0,
                rise => !self.flies(from) || !to.aloft || rise <= 5.0,
            };
            let ends = ends.filter(is_a_step);
            let steps = steps
                .entry(from)
                .or_insert_with(|| self.steps(from, ends, gait, false));
            let next = steps.iter().map(|step| self.after(so_far, step, gait));
            let is_new = |next: &Progress| {
                done.get(&(next.2, next.3))
                    .is_none_or(|earlier| earlier.iter().all(|&foes| foes & !next.1 != 0))
            };
            pending.extend(
                next.filter(|next| gait != Gait::Step || next.0 == 1)
                    .filter(is_new),
            );
        }
        trips
    }
}
