//! The lane of a charge, and what lies in it.

use super::follow::Waypoint;
use super::mover::Mover;
use super::step::Refused;
use super::work;
use crate::encounter::Barrier;
use crate::grid::{Area, Budgeted, Lane, Segment, Square, Wall};
use crate::referee::scene::{Inquiry, Rise};
use crate::rules::ground::GroundId;
use crate::rules::movement::charge::{self, Lengths};
use crate::rules::movement::walk::Footing;
use crate::rules::movement::{effort, obstacle};
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// What stops a charge.
#[derive(Clone, Copy)]
pub(in crate::referee) enum Blocker {
    Creature(u32),
    Ground(GroundId),
    Rock,
    /// The floor is more than a plain step from the height at which it passes.
    Floor,
    Wall(Wall<Barrier>),
    LowWall(Wall<Rise>),
    Step(Refused),
    Hampered(Footing),
    /// It may not stop here.
    Occupied(Position),
    /// The way is dearer than it would be with nothing in it.
    TooLong(Lengths),
}

/// Something in the way, and where.
pub(in crate::referee) struct Obstacle {
    pub what: Blocker,
    pub squares: Vec<Square>,
}

impl Obstacle {
    pub fn first_square(&self) -> Square {
        self.squares.first().copied().unwrap_or_default()
    }

    pub(super) fn at(square: Square, what: Blocker) -> Self {
        Self {
            what,
            squares: vec![square],
        }
    }
}

/// One square of the lane, as the charger passes it.
struct Passed {
    /// For a flier.
    altitude: Option<Length>,
    position: Position,
}

/// The squares that `what` is in, if there are any.
fn found_in(
    passed: &[Passed],
    what: Blocker,
    is_there: impl Fn(&Passed) -> bool,
) -> Option<Obstacle> {
    let there = passed.iter().filter(|it| is_there(it));
    let squares: Vec<Square> = there.map(|it| it.position.at).collect();
    (!squares.is_empty()).then_some(Obstacle { what, squares })
}

/// Its height changes only one way, so its ends tell.
fn is_level(glide: &[Waypoint]) -> bool {
    glide.first().map(|it| it.feet) == glide.last().map(|it| it.feet)
}

impl Mover<'_> {
    fn hull(&self, end: Position) -> Lane {
        let carrier = self.combatant;
        Lane {
            from: Area::footprint(carrier.position.at, carrier.width),
            to: Area::footprint(end.at, carrier.width),
        }
    }

    /// The squares that must be clear, outside the space where it starts.
    pub(super) fn lane(&self, end: Position) -> Budgeted<Vec<Square>> {
        let hull = self.hull(end);
        self.inquiry.budget.spend(hull.bounds().count())?;
        Ok(hull.squares().filter(|&it| !hull.from.holds(it)).collect())
    }

    /// What lies in the lane, at the height at which the charger passes.
    pub(super) fn obstacles(
        &self,
        lane: &[Square],
        glide: &[Waypoint],
        end: Position,
        target: Option<&Combatant>,
    ) -> Budgeted<Vec<Obstacle>> {
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.inquiry;
        let carrier = self.combatant;
        let hull = self.hull(end);
        let steps = if is_level(glide) { 0 } else { glide.len() };
        budget.spend(lane.len() * (work::SQUARE_OF_A_LANE + steps))?;
        let passed: Vec<Passed> = lane.iter().map(|&it| self.passing(it, glide)).collect();
        let mut found = Vec::new();
        let is_in_the_way =
            |it: &Combatant| hull.covers(it.area()) && self.is_kept_from_dashing_by(it, target);
        for creature in self.inquiry.gather(hull.bounds(), is_in_the_way) {
            budget.spend(work::SQUARE_OF_A_LANE * lane.len())?;
            let is_met = |it: &Passed| it.position.block.overlaps(creature.position.block);
            found.extend(found_in(&passed, Blocker::Creature(creature.id), is_met));
        }
        let ground = |it: &Passed| self.ground_under(it.position);
        let rough: Vec<GroundId> = passed.iter().filter_map(ground).collect();
        if let Some(&kind) = rough.first()
            && !charge::skips_terrain(carrier, rough.len())
        {
            found.extend(found_in(&passed, Blocker::Ground(kind), |it| {
                ground(it).is_some()
            }));
        }
        if carrier.status.abilities.bodiless {
            return Ok(found);
        }
        let is_rock = |it: &Passed| terrain.passage.is_solid(it.position.at);
        found.extend(found_in(&passed, Blocker::Rock, is_rock));
        let low = carrier.position.feet.min(end.feet);
        let high = carrier.position.feet.max(end.feet);
        let is_uneven = |it: &Passed| {
            let feet = it.position.feet;
            let rise = feet - it.altitude.unwrap_or(feet.clamp(low, high));
            !effort::is_a_step(rules, carrier, rise)
                || obstacle::is_a_hop(rules, carrier, Gait::Walk, rise)
        };
        found.extend(found_in(&passed, Blocker::Floor, is_uneven));
        if let Some((segment, what)) = self.wall_across(hull, high) {
            let mut squares = lane.to_vec();
            squares.retain(|&square| segment.touches_area(Area::of(square)));
            found.push(Obstacle { what, squares });
        }
        Ok(found)
    }

    /// A flier is at the height of the nearest step of its glide, and the lowest of those.
    fn passing(&self, square: Square, glide: &[Waypoint]) -> Passed {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let carrier = self.combatant;
        let distance_from = |at: Square| {
            let body = Area::footprint(at, carrier.width);
            if body.holds(square) {
                return 0;
            }
            let (dx, dy) = body.bearing_of(Area::of(square));
            dx.abs() + dy.abs()
        };
        let altitude = if is_level(glide) {
            glide.first().and_then(|it| it.feet)
        } else {
            let nearest = glide
                .iter()
                .min_by_key(|it| (distance_from(it.at), it.feet));
            nearest.and_then(|it| it.feet)
        };
        let position = carrier.position_in(terrain, square, Area::of(square), altitude, budget);
        Passed { altitude, position }
    }

    /// It may end in the space of a target that it could share.
    fn is_kept_from_dashing_by(&self, other: &Combatant, target: Option<&Combatant>) -> bool {
        let carrier = self.combatant;
        let may_enter = target.is_some_and(|target| other.group == target.group)
            && self.inquiry.may_join(carrier.placed(), other.placed());
        other.group != carrier.group && charge::is_stopped_by(other) && !may_enter
    }

    /// `high` is the higher of the lane's two ends.
    fn wall_across(&self, hull: Lane, high: Length) -> Option<(Segment, Blocker)> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let carrier = self.combatant;
        for &wall in terrain.thin_walls(hull.bounds(), budget) {
            if hull.is_crossed_by(wall.segment) {
                return Some((wall.segment, Blocker::Wall(wall)));
            }
        }
        // A flier may be over a low wall, which its steps then show.
        if carrier.can_fly() {
            return None;
        }
        for &wall in terrain.low_walls(&carrier.frame, hull.bounds(), budget) {
            let stands_out = obstacle::in_the_way(carrier, Some(wall.label.top - high)).is_some();
            if stands_out && hull.is_crossed_by(wall.segment) {
                return Some((wall.segment, Blocker::LowWall(wall)));
            }
        }
        None
    }
}
