//! A charge, by trying every space on the map. The charger does not fly.

use armspan::Condition::{Blinded, Invisible};
use armspan::{Attack, Gait, Length, Square, Trait};

use super::geometry::{front_meets, lane_covers, straight_paths};
use super::{Figure, Trip, World};

/// Why there is no charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unable,
    Unseen,
    NoSpace,
    TooNear,
    TooFar,
    Backwards,
    Creature,
    DifficultTerrain,
    Rock,
    Wall,
    LowWall,
    /// A floor in the lane is more than a step above or below both ends.
    Floor,
    /// The lane is clear, but its steps cannot be taken freely, or it may not stop at their end.
    Footing,
}

impl World {
    /// The squares that a line from the mover's space to the one at `end` passes through, outside the first.
    pub fn lane(&self, mover: Figure, end: Square) -> Vec<Square> {
        let start = mover.confined_to(mover.at, mover.width);
        self.squares()
            .filter(|&it| !start.holds(it) && lane_covers([mover.at, end], mover.width, it))
            .collect()
    }

    /// In squares, on open ground.
    fn length_of_run(&self, from: Square, to: Square) -> i32 {
        self.span([from.x, from.y, 0], [to.x, to.y, 0]).0
    }

    /// Where the attacker or its mount would stand. A space that a wall blocks counts if the target is in reach of it.
    pub fn closest_spaces(&self, attacker: Figure, attack: &Attack, target: Figure) -> Vec<Figure> {
        let mover = self.carrier(attacker);
        let [right, bottom] = self.setup.map.size.map(|side| side - mover.width);
        let stand = |at| {
            if at == mover.at {
                mover
            } else {
                self.figure(mover.who, mover.size, at, (at, mover.width))
            }
        };
        let attacks_from = |space: &Figure| {
            let there = attacker.carried_by(*space);
            let is_walled = !self.is_clear(space.part) && !self.has(mover, Trait::Incorporeal);
            !self.reached(there, attack, target).is_empty()
                && (is_walled
                    || (self.lands(there, attack, target) && self.can_wield(there, attack, target)))
        };
        let mut places: Vec<Square> = self
            .squares()
            .filter(|at| at.x <= right && at.y <= bottom)
            .collect();
        let length = |&at: &Square| self.length_of_run(mover.at, at);
        places.sort_by_key(length);
        let rings = places.chunk_by(|a, b| length(a) == length(b));
        let mut rings = rings.map(|ring| {
            ring.iter()
                .map(|&at| stand(at))
                .filter(attacks_from)
                .collect::<Vec<_>>()
        });
        rings.find(|spaces| !spaces.is_empty()).unwrap_or_default()
    }

    fn obstacle(&self, mover: Figure, end: Figure, target: Option<Figure>) -> Option<Refusal> {
        let [low, high] = [mover.feet.min(end.feet), mover.feet.max(end.feet)].map(Length::as_feet);
        let end = end.at;
        let is_uneven = |&square: &Square| {
            let feet = self
                .figure(mover.who, mover.size, square, (square, 1))
                .feet
                .as_feet();
            !(low - 5.0..=high + 5_f64.min(self.stature(mover.who, mover.size) / 4.0))
                .contains(&feet)
        };
        let stands_out = |top: f64| top - high > self.stature(mover.who, mover.size) / 8.0;
        let lane = self.lane(mover, end);
        let map = &self.setup.map;
        let is_solid = !self.has(mover, Trait::Incorporeal);
        let is_in_the_way = |other: Figure| {
            let is_met = |&square: &Square| {
                self.figure(mover.who, mover.size, square, (square, 1))
                    .overlaps(other)
            };
            let is_entered =
                target.is_some_and(|it| self.go_together(other, it)) && self.may_join(mover, other);
            self.takes_up_space(other) && !is_entered && lane.iter().any(is_met)
        };
        let rough = lane
            .iter()
            .filter(|square| map.difficult.contains(square))
            .count();
        if self.others(mover).any(is_in_the_way) {
            Some(Refusal::Creature)
        } else if self.is_hampered_by_terrain(mover)
            && rough > usize::from(self.has(mover, Trait::NimbleMoves))
        {
            Some(Refusal::DifficultTerrain)
        } else if is_solid && lane.iter().any(|square| map.solid.contains(square)) {
            Some(Refusal::Rock)
        } else if is_solid && lane.iter().any(is_uneven) {
            Some(Refusal::Floor)
        } else if self
            .hurdles(mover)
            .any(|it| stands_out(it.top) && front_meets([mover.at, end], mover.width, it.line))
        {
            Some(Refusal::LowWall)
        } else {
            let is_met = |&wall| front_meets([mover.at, end], mover.width, wall);
            (is_solid && self.thin_walls.iter().any(is_met)).then_some(Refusal::Wall)
        }
    }

    /// Each drawing of the straight line to `end` that can be taken freely, if the lane is clear.
    pub(super) fn dashes(
        &self,
        mover: Figure,
        end: Figure,
        target: Option<Figure>,
    ) -> Result<Vec<Trip>, Refusal> {
        if let Some(obstacle) = self.obstacle(mover, end, target) {
            return Err(obstacle);
        }
        let paths = straight_paths(mover.at, end.at).into_iter();
        let mut trips: Vec<Trip> = paths
            .flat_map(|path| self.along(mover, &path, Gait::Run))
            .collect();
        trips.retain(|trip| {
            !trip.hampered && (trip.cost == 0 || self.may_stop(trip.end, Gait::Walk))
        });
        Ok(trips)
    }

    fn is_too_near(&self, mover: Figure, length: i32, target: Figure) -> bool {
        if self.is_niche() {
            length < 1 || self.distance(mover, target) < 2
        } else if self.is_2d10() {
            length < 1 || 2 * length < self.speed(mover)
        } else {
            length < 2
        }
    }

    /// The straight run to `end` that provokes the fewest foes.
    fn run(&self, mover: Figure, end: Figure, target: Figure) -> Result<Trip, Refusal> {
        let gaps = |from: Figure| {
            let spans = |a: Square| {
                target
                    .squares()
                    .map(move |b| self.span([a.x, a.y, 0], [b.x, b.y, 0]))
            };
            from.squares().flat_map(spans).min().unwrap()
        };
        let [before, after] = [mover, end].map(gaps);
        let length = self.length_of_run(mover.at, end.at);
        let most = self.in_a_round(mover, 2);
        if self.is_too_near(mover, length, target) {
            return Err(Refusal::TooNear);
        } else if length > most {
            return Err(Refusal::TooFar);
        } else if after.0 > before.0 || after.1 > before.1 {
            return Err(Refusal::Backwards);
        }
        let trips = self.dashes(mover, end, Some(target))?.into_iter();
        trips
            .filter(|trip| trip.cost <= most)
            .min_by_key(|trip| (trip.provoked, trip.cost))
            .ok_or(Refusal::Footing)
    }

    /// The run to each of the closest spaces that is open, or what is against the first.
    pub fn charge(
        &self,
        attacker: Figure,
        attack: &Attack,
        target: Figure,
    ) -> Result<Vec<Trip>, Refusal> {
        let mover = self.carrier(attacker);
        if !self.can_rush(mover) || !self.can_fight(mover) || !self.can_fight(attacker) {
            return Err(Refusal::Unable);
        } else if self.is(attacker, Blinded)
            || self.is(target, Invisible)
            || !self.has_line_to(attacker, target)
        {
            return Err(Refusal::Unseen);
        }
        let spaces = self.closest_spaces(attacker, attack, target);
        let runs: Vec<_> = spaces
            .into_iter()
            .map(|end| self.run(mover, end, target))
            .collect();
        let open: Vec<Trip> = runs.iter().flatten().copied().collect();
        if open.is_empty() {
            Err(runs
                .iter()
                .find_map(|run| run.err())
                .unwrap_or(Refusal::NoSpace))
        } else {
            Ok(open)
        }
    }
}
