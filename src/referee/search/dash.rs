//! A straight run with nothing in the way, as a charge is.

use super::follow::Waypoint;
use super::graph::RouteGraph;
use super::lane::{Blocker, Obstacle};
use super::mover::Mover;
use super::walk::Walk;
use crate::grid::{Budgeted, Square, straight_paths};
use crate::rules::movement::walk::Footing;
use crate::rules::movement::{charge, fly, squeezing};
use crate::rules::{Combatant, Position};

pub(in crate::referee) struct Dash {
    /// The squares that must be clear.
    pub lane: Vec<Square>,
    /// The walk of each drawing of the line that is open, the safest first.
    pub walks: Vec<Walk>,
    /// What is in the way, if there is none.
    pub obstacles: Vec<Obstacle>,
}

impl RouteGraph<'_> {
    /// It may end in the space of a `target` that it could share.
    pub(super) fn dash_to(&mut self, end: Position, target: Option<&Combatant>) -> Budgeted<Dash> {
        let mover = &self.mover;
        let drawings = straight_paths(mover.combatant.position.at, end.at);
        let mut glides = Vec::from(drawings.map(|squares| mover.glide(&squares, end)));
        glides.dedup();
        let lane = mover.lane(end)?;
        let mut dash = Dash {
            obstacles: mover.obstacles(&lane, &glides[0], end, target)?,
            walks: Vec::new(),
            lane,
        };
        if !dash.obstacles.is_empty() {
            return Ok(dash);
        }
        let mut stopped = None;
        for glide in &glides {
            let followed = self.follow(glide)?;
            let obstacle = match followed.failure {
                Some(step) => Some(Obstacle::at(step.refused.to, Blocker::Step(step.refused))),
                None => self.mover.hindrance(&followed.walk),
            };
            match obstacle {
                Some(obstacle) => stopped = Some(obstacle),
                None => dash.walks.push(followed.walk),
            }
        }
        dash.walks.sort_by_key(Walk::risk);
        if dash.walks.is_empty() {
            dash.obstacles.extend(stopped);
        }
        Ok(dash)
    }
}

impl Mover<'_> {
    /// Whether walls stop both drawings of the line to a square. That is quick to tell, and is why most dashes fail.
    pub(super) fn is_walled_off(&self, to: Square) -> bool {
        let inquiry = self.inquiry;
        let start = self.combatant.position;
        let is_stopped = |squares: &Vec<Square>| {
            inquiry.budget.charge(squares.len());
            let mut part = self.combatant.narrowest_part();
            let mut from = start.at;
            squares.iter().any(|&at| {
                let way = from.towards(at);
                let is_stopped = !inquiry.terrain.extent.contains(part.shifted(way))
                    || !inquiry.terrain.passage.can_step(part, way);
                part = part.shifted(way);
                from = at;
                is_stopped
            })
        };
        // One that is unhindered in a part of its footprint may be in any of them.
        let mover = self.combatant;
        let keeps_its_shape =
            squeezing::unhindered(mover.width, mover.status.abilities) == mover.width;
        keeps_its_shape
            && !start.is_partial()
            && self.is_on_the_map(start.at)
            && !mover.passes_walls()
            && straight_paths(start.at, to).iter().all(is_stopped)
    }

    /// One drawing of the line to `end`, with a flier's altitude at each step.
    fn glide(&self, squares: &[Square], end: Position) -> Vec<Waypoint> {
        let carrier = self.combatant;
        if !carrier.can_fly() {
            return squares.iter().copied().map(Waypoint::at).collect();
        }
        let start = carrier.position;
        let levels = charge::levels(self.inquiry.rules, carrier, end);
        let rises = end.feet > start.feet;
        let mut glide = Vec::new();
        for (at, done) in charge::glide(start.at, squares, levels, rises) {
            let gone = fly::STEP * done;
            let feet = if levels == 0 {
                start.feet.min(end.feet)
            } else if rises {
                (start.feet + gone).min(end.feet)
            } else {
                (start.feet - gone).max(end.feet)
            };
            glide.push(Waypoint::at(at).up(feet));
        }
        glide
    }

    /// What makes a walk no dash, though each of its steps is allowed.
    pub(super) fn hindrance(&self, walk: &Walk) -> Option<Obstacle> {
        for (step, node) in walk.steps.iter().zip(&walk.nodes[1..]) {
            if charge::is_hampered(step) {
                return Some(Obstacle::at(
                    node.position.at,
                    Blocker::Hampered(step.footing),
                ));
            }
        }
        let end = walk.end();
        if walk.cost > 0 && end.is_partial() {
            return Some(Obstacle::at(end.at, Blocker::Hampered(Footing::default())));
        }
        (walk.cost > 0 && !self.may_stop(end)).then(|| Obstacle::at(end.at, Blocker::Occupied(end)))
    }
}
