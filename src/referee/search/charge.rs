//! Where a charge ends, and the straight way there.

use super::lane::{Blocker, Glide, Obstacle};
use super::mover::Mover;
use super::walk::Walk;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::scene::Inquiry;
use crate::rules::creature::height;
use crate::rules::movement::charge::{self, Lengths};
use crate::rules::movement::speed;
use crate::rules::{Combatant, Gait, Position, Weapon, Wheel, distance};
use crate::units::Length;

/// A creature that would charge with one weapon.
pub(in crate::referee) struct Charger<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    /// The attacker, or its mount.
    pub mover: Mover<'a>,
    pub target: &'a Combatant,
    pub weapon: Weapon,
    /// The one wheel that it must reach.
    pub wheel: Option<Wheel>,
}

/// The way to one of the closest spaces.
pub(in crate::referee) struct Run {
    pub end: Position,
    /// With nothing in the way.
    pub lengths: Lengths,
    pub lane: Vec<Square>,
    pub walk: Result<Walk, Vec<Obstacle>>,
}

impl Charger<'_> {
    /// Of the closest spaces from which the attack can be made, the straightest that is clear; or else the straightest.
    pub fn closest_run(&self) -> Budgeted<Option<Run>> {
        let rules = self.inquiry.rules;
        let carrier = self.mover.combatant;
        let mut ends = Vec::new();
        for end in self.ends()? {
            ends.push((charge::open_cost(rules, carrier, end), end));
        }
        ends.sort_by_key(|&(cost, end)| {
            let levels = charge::levels(rules, carrier, end);
            (cost, levels, self.askew(end.at), end.at.y, end.at.x)
        });
        for equally_close in ends.chunk_by(|(a, _), (b, _)| a == b) {
            let mut blocked = None;
            for &(cost, end) in equally_close {
                if !self.attacks_from(end)? {
                    continue;
                }
                let run = self.run(end, cost)?;
                if run.walk.is_ok() {
                    return Ok(Some(run));
                }
                blocked.get_or_insert(run);
            }
            if blocked.is_some() {
                return Ok(blocked);
            }
        }
        Ok(None)
    }

    /// In proportion to how far `at` is from the line between the centres of the two.
    fn askew(&self, at: Square) -> i32 {
        let start = self.mover.combatant.position;
        let target = self.target.area();
        let wider = target.width - start.block.cubes;
        let (across, down) = start.at.towards(target.corner());
        let (dx, dy) = start.at.towards(at);
        (dx * (2 * down + wider) - dy * (2 * across + wider)).abs()
    }

    /// A space that a wall fills counts if the target is in reach of it: it is blocked, and not passed over.
    fn attacks_from(&self, end: Position) -> Budgeted<bool> {
        let inquiry = self.inquiry;
        let there = self.attacker.at(end);
        let to = self.target.silhouette();
        if inquiry
            .in_reach(there, &self.weapon, &to, self.wheel)?
            .is_none()
        {
            return Ok(false);
        }
        let has_room = self.mover.combatant.status.abilities.bodiless
            || inquiry.terrain.passage.fits(end.block.area);
        Ok(!has_room || inquiry.hit(there, &self.weapon, &to, self.wheel)?.is_some())
    }

    /// The layers of its sky that are near enough to the target to be worth trying.
    fn layers(&self) -> Vec<usize> {
        let widths = self.mover.combatant.width + self.target.width;
        let most = height::out_of_reach_above(self.inquiry.rules, widths, self.attacker.range);
        let mut layers = vec![0];
        for (layer, altitude) in self.mover.sky.layers.iter().enumerate().skip(1) {
            if altitude.is_some_and(|feet| (feet - self.target.position.feet).abs() <= most) {
                layers.push(layer);
            }
        }
        layers
    }

    /// Likewise the spaces.
    fn ends(&self) -> Budgeted<Vec<Position>> {
        let terrain = self.inquiry.terrain;
        let sky = &self.mover.sky;
        let carrier = self.mover.combatant;
        let start = carrier.position;
        let near = self.target.area().widened(self.attacker.range);
        let corners = near.spanning(near.shifted((1 - carrier.width, 1 - carrier.width)));
        let layers = self.layers();
        let bytes = size_of::<Position>() * corners.count() * layers.len();
        self.inquiry.budget.keep(bytes)?;
        let mut ends = vec![start];
        for at in corners.squares() {
            if !terrain.extent.contains(Area::footprint(at, carrier.width)) {
                continue;
            }
            for &layer in &layers {
                let end = self.mover.whole_at(at, sky.layers[layer]);
                let is_in_layer =
                    layer == 0 || (end.aloft && carrier.has_headroom(terrain, end.feet));
                let has_moved = at != start.at || (sky.is_open() && end.feet != start.feet);
                if is_in_layer && has_moved {
                    ends.push(end);
                }
            }
        }
        Ok(ends)
    }

    fn run(&self, end: Position, cost: Length) -> Budgeted<Run> {
        let rules = self.inquiry.rules;
        let carrier = self.mover.combatant;
        let offset = rules.offset(carrier.position.block, self.target.position.block);
        let lengths = Lengths {
            apart: distance::of(rules, offset),
            cost,
            speed: speed::of_a_move(rules, carrier, Gait::Walk, end.aloft),
        };
        let glides = self.glides(end);
        let lane = self.lane(end)?;
        let obstacles = self.obstacles(&lane, &glides[0], end)?;
        let walk = if obstacles.is_empty() {
            self.safest_walk(&glides, lengths)?
        } else {
            Err(obstacles)
        };
        Ok(Run {
            end,
            lengths,
            lane,
            walk,
        })
    }

    /// The straight path that provokes the fewest foes, unless the ground stops both drawings of it.
    fn safest_walk(
        &self,
        glides: &[Glide],
        open: Lengths,
    ) -> Budgeted<Result<Walk, Vec<Obstacle>>> {
        let mut walks = Vec::new();
        let mut stopped = Vec::new();
        for glide in glides {
            let followed = self.mover.follow(&glide.squares, &glide.heights)?;
            let obstacle = match followed.failure {
                Some(step) => Some(Obstacle::at(step.refused.to, Blocker::Step(step.refused))),
                None => self.fault_of(&followed.walk, open),
            };
            match obstacle {
                Some(obstacle) => stopped = vec![obstacle],
                None => walks.push(followed.walk),
            }
        }
        Ok(walks.into_iter().min_by_key(Walk::risk).ok_or(stopped))
    }

    /// What makes a walk no charge, though each of its steps is allowed.
    fn fault_of(&self, walk: &Walk, open: Lengths) -> Option<Obstacle> {
        let end = walk.end();
        let entered = || walk.steps.iter().zip(&walk.nodes[1..]);
        for (step, node) in entered() {
            if charge::is_hampered(step) {
                return Some(Obstacle::at(node.position.at, Blocker::Hampered));
            }
        }
        if walk.cost > 0 && !self.mover.may_stop(end) {
            return Some(Obstacle::at(end.at, Blocker::Occupied(end)));
        }
        // Crossing a helpless creature can use up speed, and so does rising on a diagonal.
        let lengths = self.lengths_of(walk, open);
        if lengths.cost > open.cost && charge::wrong_length(self.inquiry.rules, lengths).is_some() {
            let body = entered().find(|(step, _)| step.footing.obstructed || step.footing.hulk);
            let at = body.map_or(end.at, |(_, node)| node.position.at);
            return Some(Obstacle::at(at, Blocker::TooLong(lengths)));
        }
        None
    }

    /// The `open` lengths, as they turn out on a walk.
    pub fn lengths_of(&self, walk: &Walk, open: Lengths) -> Lengths {
        Lengths {
            cost: walk.length(),
            speed: self.mover.speed_on(walk),
            ..open
        }
    }
}
