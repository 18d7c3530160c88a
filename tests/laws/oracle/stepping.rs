//! One step: whether it is allowed, whom it provokes, and what it costs after the way so far.

use armspan::{Condition, Facing, Gait, Square, Trait};

use super::climbing::Effort;
use super::geometry::sweep_touches;
use super::{Figure, World};

/// A step that is allowed. Sets of foes are bits.
pub(super) struct Step {
    pub to: Figure,
    way: [i32; 2],
    effort: Effort,
    difficult: bool,
    /// In Niche D20, it is onto a larger creature that lies helpless.
    hulk: bool,
    /// What all but terrain multiplies its cost by.
    slowed: i32,
    squeezed: bool,
    /// In squares.
    climb: i32,
    /// The foes that it provokes as the first step of a move, and as a later one.
    provokes: [u32; 2],
}

/// How far a move has got.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    pub cost: i32,
    pub provoked: u32,
    /// Its next diagonal is a dear one.
    pub odd: bool,
    /// Nimble Moves has had its square.
    pub skipped: bool,
    pub heading: Option<[i32; 2]>,
    /// It has done something that no charge may.
    pub hampered: bool,
}

/// What one kind of move by one creature is like.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub gait: Gait,
    /// Its path is given, so it climbs and falls without a climb speed.
    pub given: bool,
    nimble: bool,
    turns: bool,
}

fn bits(foes: impl Iterator<Item = Figure>) -> u32 {
    foes.fold(0, |bits, foe| bits | 1 << foe.who)
}

fn degrees([x, y]: [i32; 2]) -> f64 {
    f64::from(x)
        .atan2(f64::from(-y))
        .to_degrees()
        .rem_euclid(360.0)
}

/// In squares.
fn cost_of_a_turn(from: [i32; 2], to: [i32; 2]) -> i32 {
    match (degrees(from) - degrees(to)).abs().round() as i32 {
        0 => 0,
        ..=90 | 270.. => 1,
        _ => 2,
    }
}

impl World {
    pub(super) fn manner(&self, mover: Figure, gait: Gait, given: bool) -> Manner {
        let is_a_walk = gait == Gait::Withdraw && self.is_niche();
        let turns_are_free = self.is_niche() || self.setup.house.contains_key("turn_cost");
        Manner {
            gait: if is_a_walk { Gait::Walk } else { gait },
            given,
            nimble: self.has(mover, Trait::NimbleMoves),
            turns: self.flies(mover)
                && !turns_are_free
                && !matches!(gait, Gait::Forced | Gait::Run),
        }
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
        let (start, width) = from.part_that_steps_to(to);
        if from.is_squeezed() && from.part != (start, width) {
            return false;
        }
        if self.has(from, Trait::Incorporeal) {
            return self.is_niche() || !self.is_in_rock(from, 0) || !self.is_in_rock(to, to.width);
        }
        let end = Square::new(start.x + to.at.x - from.at.x, start.y + to.at.y - from.at.y);
        let mut own = from.confined_to(from.part.0, from.part.1).squares();
        !own.any(|square| self.setup.map.solid.contains(&square))
            && !self
                .barriers
                .iter()
                .any(|&wall| sweep_touches(start, end, width, wall))
    }

    /// In Niche D20 it is safe in the squares of an ally that it is passing through.
    fn is_open_to(&self, foe: Figure, mover: Figure) -> bool {
        let allies: Vec<Figure> = self
            .sharing(mover)
            .filter(|&it| !self.are_foes(it, mover))
            .collect();
        let is_sheltered =
            self.is_niche() && !allies.is_empty() && mover != self.figures[mover.who];
        let is_open_at = |square| {
            !allies.iter().any(|ally| ally.holds(square))
                && self.has_opening(foe, mover.confined_to(square, 1), true)
        };
        self.has_opening(foe, mover, true) && (!is_sheltered || mover.squares().any(is_open_at))
    }

    /// As it leaves for a step that goes this way.
    fn turned(mover: Figure, way: [i32; 2], gait: Gait) -> Figure {
        let keeps_its_facing =
            matches!(gait, Gait::Step | Gait::Withdraw | Gait::Forced) || way == [0, 0];
        let ahead = Facing::ALL[(degrees(way) / 45.0).round() as usize % 8];
        let facing = mover
            .facing
            .map(|own| if keeps_its_facing { own } else { ahead });
        Figure { facing, ..mover }
    }

    /// `watching` are the foes that have an opening as it leaves.
    fn provoked_by(&self, from: Figure, to: Figure, gait: Gait, watching: u32) -> [u32; 2] {
        let is_provoked_by_entering = |&foe: &Figure| {
            let has_an_opening = || watching & 1 << foe.who != 0 || self.has_opening(foe, to, true);
            let takes_a_check = gait == Gait::Tumble && self.needs_acrobatics(to, foe);
            let swings = !self.is_2d10() && self.may_enter(to, foe, gait) && has_an_opening();
            self.tramples(to, foe, gait) || (!foe.overlaps(from) && (takes_a_check || swings))
        };
        let entered = bits(self.sharing(to).filter(is_provoked_by_entering));
        let is_unseen = |&foe: &Figure| self.is(foe, Condition::Invisible);
        match gait {
            Gait::Step => [entered; 2],
            Gait::Forced => [0; 2],
            Gait::Withdraw if !self.is_2d10() => [
                watching & bits(self.others(from).filter(is_unseen)),
                watching | entered,
            ],
            Gait::Tumble => {
                [watching | entered | bits(self.corners_cut(from, to, gait).into_iter()); 2]
            }
            _ => [watching | entered; 2],
        }
    }

    /// Those of the steps to `ends` that are allowed.
    pub(super) fn steps(
        &self,
        from: Figure,
        ends: impl Iterator<Item = Figure>,
        manner: Manner,
    ) -> Vec<Step> {
        let gait = manner.gait;
        let mut watching = std::collections::BTreeMap::new();
        let mut steps = Vec::new();
        for to in ends {
            if !self.ground_allows(from, to) || !self.others_allow(from, to, gait) {
                continue;
            }
            let Some(effort) = self.effort(from, to, gait, manner.given) else {
                continue;
            };
            let way = [to.at.x - from.at.x, to.at.y - from.at.y];
            let leaving = Self::turned(from, way, gait);
            let watchers = || {
                bits(
                    self.others(from)
                        .filter(|&foe| self.is_open_to(foe, leaving)),
                )
            };
            let watching = *watching.entry(leaving.facing).or_insert_with(watchers);
            let is_on_the_ground = self.is_hampered_by_terrain(to);
            let is_a_hulk =
                |it: Figure| self.is_helpless(it) && !self.rides(it) && it.size > to.size;
            let over_a_body =
                !self.is_niche() && self.sharing(to).any(|it| self.is(it, Condition::Paralyzed));
            let squeezed = to.is_squeezed() || self.is_stooped(to);
            let doublings = [squeezed, over_a_body, effort.rises_in_flight];
            steps.push(Step {
                to,
                way,
                effort,
                difficult: is_on_the_ground
                    && to
                        .squares()
                        .any(|it| self.setup.map.difficult.contains(&it)),
                hulk: is_on_the_ground && self.is_niche() && self.sharing(to).any(is_a_hulk),
                slowed: 1 << doublings.into_iter().filter(|&it| it).count(),
                squeezed,
                climb: self.cost_of_a_climb(from, effort),
                provokes: self.provoked_by(from, to, gait, watching),
            });
        }
        steps
    }

    pub(super) fn after(&self, before: Progress, step: &Step, manner: Manner) -> Progress {
        let effort = step.effort;
        let [dx, dy] = step.way;
        let skips = manner.nimble && step.difficult && !before.skipped;
        let difficult = step.difficult && !skips;
        let times = step.slowed * if difficult || step.hulk { 2 } else { 1 };
        let diagonal = dx * dy != 0 || (effort.dives && step.way != [0, 0]);
        let (mut price, mut odd) = match (times, diagonal && self.alternating) {
            (1, true) => (1 + i32::from(before.odd), !before.odd),
            (_, true) => (3 * times / 2, before.odd),
            (_, false) => (times, before.odd),
        };
        if effort.vaults && !self.is_niche() {
            price += 2;
        } else if effort.vaults && 2 * step.slowed >= price {
            price = 2 * step.slowed;
            odd = before.odd;
        }
        price += step.climb;
        let provoked = step.provokes[usize::from(before.cost > 0)];
        if manner.gait == Gait::Tumble && (provoked != 0 || self.is_niche()) {
            price *= 2;
        }
        let heading = if step.way == [0, 0] {
            before.heading
        } else {
            Some(step.way)
        };
        if let (Some(from), Some(to)) = (before.heading, heading)
            && from != to
        {
            price += cost_of_a_turn(from, to);
        }
        let clambers = effort.vaults || step.climb > 0 || effort.fall > 0.0;
        Progress {
            cost: before.cost + price,
            provoked: before.provoked | provoked,
            odd,
            skipped: before.skipped || skips,
            heading: heading.filter(|_| manner.turns && step.to.aloft),
            hampered: before.hampered || difficult || step.squeezed || clambers,
        }
    }
}
