//! Where a charge ends, and the straight way there.

use super::lane::{Blocker, Obstacle};
use super::mover::Mover;
use super::walk::Walk;
use crate::grid::{Area, Block, Budgeted, Square};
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

/// A space that is worth trying.
struct End {
    position: Position,
    cost: Length,
    /// Whether it lies away from the target, the levels that it flies, and then how far it is off the line to the target.
    crookedness: (bool, i32, i64),
}

impl Charger<'_> {
    /// Of the closest spaces from which the attack can be made, the straightest that is clear and then the safest; or
    /// else the straightest.
    pub fn closest_run(&self) -> Budgeted<Option<Run>> {
        let rules = self.inquiry.rules;
        let carrier = self.mover.combatant;
        let mut ends = Vec::new();
        for position in self.ends()? {
            let levels = charge::levels(rules, carrier, position);
            let is_backwards = charge::is_backwards(rules, carrier, position, self.target);
            ends.push(End {
                position,
                cost: charge::open_cost(rules, carrier, position),
                crookedness: (is_backwards, levels, self.askew(position, levels)),
            });
        }
        ends.sort_by_key(|end| {
            (
                end.cost,
                end.crookedness,
                end.position.at.y,
                end.position.at.x,
            )
        });
        for equally_close in ends.chunk_by(|a, b| a.cost == b.cost) {
            let mut blocked = None;
            for equally_straight in equally_close.chunk_by(|a, b| a.crookedness == b.crookedness) {
                match self.best_run(equally_straight)? {
                    Some(run) if run.walk.is_ok() => return Ok(Some(run)),
                    run => blocked = blocked.or(run),
                }
            }
            if blocked.is_some() {
                return Ok(blocked);
            }
        }
        Ok(None)
    }

    /// The safest that is clear, or else the first.
    fn best_run(&self, ends: &[End]) -> Budgeted<Option<Run>> {
        let mut runs = Vec::new();
        for end in ends {
            if self.attacks_from(end.position)? {
                runs.push(self.run(end.position, end.cost)?);
            }
        }
        let risk = |run: &Run| (run.walk.is_err(), run.walk.as_ref().ok().map(Walk::risk));
        Ok(runs.into_iter().min_by_key(risk))
    }

    /// In proportion to the square of how far `end` is from the line between the centres of the two. Height counts if
    /// it flies some `levels`.
    fn askew(&self, end: Position, levels: i32) -> i64 {
        // Centres are in half squares.
        let way = |from: Block, to: Block| {
            let from = from.spans();
            let to = to.spans();
            [0, 1, 2].map(|axis| i64::from(to[axis].0 + to[axis].1 - from[axis].0 - from[axis].1))
        };
        let start = self.mover.combatant.position;
        let start = Block {
            area: start.footprint(),
            ..start.block
        };
        let [x, y, z] = way(
            start,
            Block {
                area: end.footprint(),
                ..end.block
            },
        );
        let [across, down, up] = way(start, self.target.position.block);
        let in_plan = (x * down - y * across).pow(2);
        if levels == 0 {
            return in_plan;
        }
        in_plan + (y * up - z * down).pow(2) + (z * across - x * up).pow(2)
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
            || inquiry.terrain.passage.fits(end.clear_part());
        Ok(!has_room || inquiry.hit(there, &self.weapon, &to, self.wheel)?.is_some())
    }

    /// The spaces that are near enough to the target to be worth trying.
    fn ends(&self) -> Budgeted<Vec<Position>> {
        let terrain = self.inquiry.terrain;
        let sky = &self.mover.sky;
        let carrier = self.mover.combatant;
        let start = carrier.position;
        let near = self.target.area().widened(self.attacker.range);
        let corners = near.corners_of_those_over(carrier.width);
        let widths = carrier.width + self.target.width;
        let most = height::out_of_reach_above(self.inquiry.rules, widths, self.attacker.range);
        let layers = sky.within(most, self.target.position.feet);
        let bytes = size_of::<Position>() * corners.count() * layers.len();
        self.inquiry.budget.keep(bytes)?;
        let mut ends = vec![start];
        if self.attacker.takes_along(&self.target.silhouette()) {
            return Ok(ends);
        }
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
        let mut lengths = Lengths {
            apart: distance::of(rules, offset),
            cost,
            speed: speed::of_a_move(rules, carrier, Gait::Walk, end.aloft || self.mover.skims),
        };
        let dash = self.mover.graph()?.dash_to(end, Some(self.target))?;
        let mut walk = Err(dash.obstacles);
        for open in dash.walks {
            if self.mover.has_mixed_speeds() {
                lengths.speed = self.mover.speed_on(&open);
            }
            let Some(obstacle) = self.overrun(&open, lengths) else {
                walk = Ok(open);
                break;
            };
            walk = Err(vec![obstacle]);
        }
        Ok(Run {
            end,
            lengths,
            lane: dash.lane,
            walk,
        })
    }

    /// A helpless creature underfoot stops no charge, but crossing it can use up too much speed.
    fn overrun(&self, walk: &Walk, open: Lengths) -> Option<Obstacle> {
        let lengths = self.lengths_of(walk, open);
        if lengths.cost <= open.cost {
            return None;
        }
        charge::wrong_length(self.inquiry.rules, self.mover.combatant, lengths)?;
        let body = walk.nodes[1..]
            .iter()
            .find(|node| node.footing.obstructed || node.footing.hulk);
        let at = body.map_or(walk.end().at, |node| node.position.at);
        Some(Obstacle::at(at, Blocker::TooLong(lengths)))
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
