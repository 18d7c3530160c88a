//! Where a charge ends, and what is in its way.

use crate::grid::{Area, Budgeted, Lane, Offset, Square, straight_paths};
use crate::referee::movement::{Mover, Walk};
use crate::referee::scene::Inquiry;
use crate::rules::creature::height;
use crate::rules::movement::climbing::{self, FLIGHT_STEP};
use crate::rules::movement::{charge, walk};
use crate::rules::{Combatant, Gait, Position, Reason, Rule, Weapon, distance};
use crate::units::Length;

/// A charge with one weapon.
pub(super) struct Charge<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    /// The attacker, or its mount.
    pub mover: Mover<'a>,
    pub target: &'a Combatant,
    pub weapon: Weapon,
}

/// Something in the way, and where.
type Obstacle = (Reason, Vec<Square>);

/// The way to one of the closest spaces.
pub(super) struct Run {
    pub end: Position,
    pub cost: Length,
    pub lane: Vec<Square>,
    pub walk: Result<Walk, Vec<Obstacle>>,
}

/// One drawing of a straight line: its squares after the start, and for a flier its altitude at each.
struct Glide {
    squares: Vec<Square>,
    heights: Vec<Length>,
}

impl Charge<'_> {
    /// Of the closest spaces from which the attack can be made, the straightest that is clear; or else the straightest.
    pub fn closest_run(&self) -> Budgeted<Option<Run>> {
        let Self {
            inquiry,
            attacker,
            target,
            weapon,
            ..
        } = *self;
        let start = self.mover.combatant.position;
        let to = target.silhouette();
        // From the centre of the charger to that of the target, in half squares.
        let aim = [(to.block.area.x, start.at.x), (to.block.area.y, start.at.y)]
            .map(|(it, own)| 2 * (it - own) + to.block.area.width - start.block.cubes);
        let askew =
            |at: Square| ((at.x - start.at.x) * aim[1] - (at.y - start.at.y) * aim[0]).abs();
        let mut ends: Vec<(Length, Position)> = self
            .ends()?
            .into_iter()
            .map(|end| (self.length(end), end))
            .collect();
        ends.sort_by_key(|&(cost, end)| {
            (cost, self.levels(end), askew(end.at), end.at.y, end.at.x)
        });
        for equally_close in ends.chunk_by(|a, b| a.0 == b.0) {
            let mut blocked = None;
            for &(cost, end) in equally_close {
                // A space that a wall fills is blocked, and is not passed over for a farther one.
                let has_room = self.mover.combatant.status.abilities.bodiless
                    || inquiry.terrain.passage.fits(end.block.area);
                let there = attacker.at(end);
                if inquiry.in_reach(there, &weapon, &to, None)?.is_none()
                    || (has_room && inquiry.hit(there, &weapon, &to, None)?.is_none())
                {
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

    /// Every space on the map that is near enough to the target to be worth trying.
    fn ends(&self) -> Budgeted<Vec<Position>> {
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.inquiry;
        let Mover {
            combatant: carrier,
            sky,
            ..
        } = &self.mover;
        let start = carrier.position;
        let width = carrier.width;
        let near = self.target.area().widened(self.attacker.range);
        let corners = Area {
            x: near.x - width + 1,
            y: near.y - width + 1,
            width: near.width + width - 1,
            height: near.height + width - 1,
        };
        let apart =
            height::out_of_reach_above(rules, width + self.target.width, self.attacker.range);
        let is_near = |layer: &usize| {
            sky.layers[*layer].is_some_and(|it| (it - self.target.position.feet).abs() <= apart)
        };
        let layers: Vec<usize> = [0]
            .into_iter()
            .chain((1..sky.layers.len()).filter(is_near))
            .collect();
        budget.spend(4 * size_of::<Position>() * corners.count() * layers.len())?;
        let mut ends = vec![start];
        for at in corners
            .squares()
            .filter(|&at| terrain.extent.contains(Area::footprint(at, width)))
        {
            let each = layers
                .iter()
                .map(|&layer| (layer, self.mover.whole_at(at, sky.layers[layer])));
            let each = each.filter(|&(layer, end)| {
                layer == 0 || (end.aloft && carrier.has_headroom(terrain, end.feet))
            });
            ends.extend(
                each.map(|(_, end)| end)
                    .filter(|end| at != start.at || (sky.is_open() && end.feet != start.feet)),
            );
        }
        Ok(ends)
    }

    /// The steps of height that a flier gains or loses.
    fn levels(&self, end: Position) -> i32 {
        let inquiry = self.inquiry;
        let carrier = self.mover.combatant;
        let start = carrier.position;
        let rise = end.feet - carrier.position.feet;
        let flies = carrier.can_fly()
            && (start.aloft || end.aloft || !climbing::is_a_step(inquiry.rules, carrier, rise));
        if flies {
            rise.abs().count_up(FLIGHT_STEP)
        } else {
            0
        }
    }

    /// What the way costs with nothing in it.
    fn length(&self, end: Position) -> Length {
        let rules = self.inquiry.rules;
        let start = self.mover.combatant.position;
        let levels = self.levels(end);
        let (dx, dy) = start.at.towards(end.at);
        let rising = if end.feet > start.feet {
            levels * (*rules.climbing.rising_multiplier - 1)
        } else {
            0
        };
        distance::of(rules, Offset::new(dx, dy, 0))
            + Length::squares((levels - start.at.steps_to(end.at)).max(0) + rising)
    }

    fn glides(&self, end: Position) -> [Glide; 2] {
        let start = self.mover.combatant.position;
        let levels = self.levels(end);
        let in_plan = start.at.steps_to(end.at);
        let [low, high] = [start.feet.min(end.feet), start.feet.max(end.feet)];
        let steps = in_plan.max(levels);
        let share = |whole: i32, step: i32| {
            (2 * i64::from(whole) * i64::from(step) + i64::from(steps)) / (2 * i64::from(steps))
        };
        let height = |step| match FLIGHT_STEP * share(levels, step) as i32 {
            _ if levels == 0 => low,
            gone if end.feet > start.feet => (start.feet + gone).min(high),
            gone => (start.feet - gone).max(low),
        };
        straight_paths(start.at, end.at).map(|path| Glide {
            squares: (1..=steps)
                .map(|step| {
                    (share(in_plan, step) as usize)
                        .checked_sub(1)
                        .map_or(start.at, |it| path[it])
                })
                .collect(),
            heights: (1..=steps)
                .filter(|_| self.mover.combatant.can_fly())
                .map(height)
                .collect(),
        })
    }

    fn run(&self, end: Position, cost: Length) -> Budgeted<Run> {
        let inquiry = self.inquiry;
        let carrier = self.mover.combatant;
        let glides = self.glides(end);
        let lane = Lane {
            from: Area::footprint(carrier.position.at, carrier.width),
            to: Area::footprint(end.at, carrier.width),
        };
        inquiry.budget.spend(8 * lane.bounds().count())?;
        let squares: Vec<Square> = lane
            .squares()
            .filter(|&square| !lane.from.holds(square))
            .collect();
        let obstacles = self.obstacles(lane, &squares, (&glides[0], end))?;
        let walk = if obstacles.is_empty() {
            self.walk(&glides, cost)?
        } else {
            Err(obstacles)
        };
        Ok(Run {
            end,
            cost,
            lane: squares,
            walk,
        })
    }

    /// What lies in the lane, outside the space where it starts, at the height at which the charger passes.
    fn obstacles(
        &self,
        lane: Lane,
        squares: &[Square],
        (glide, end): (&Glide, Position),
    ) -> Budgeted<Vec<Obstacle>> {
        let Self {
            inquiry, target, ..
        } = *self;
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = inquiry;
        let carrier = self.mover.combatant;
        let cite = rules.cite(Rule::Charge);
        let mut found = Vec::new();
        budget.spend(squares.len() * (8 + glide.heights.len()))?;
        let passing = |square: Square| {
            let off = |at: Square| {
                let body = Area::footprint(at, carrier.width);
                let (dx, dy) = body.bearing_of(Area::of(square));
                if body.holds(square) {
                    0
                } else {
                    dx.abs() + dy.abs()
                }
            };
            let nearest = glide
                .squares
                .iter()
                .zip(&glide.heights)
                .min_by_key(|&(&at, &feet)| (off(at), feet));
            let altitude = nearest.map(|(_, &feet)| feet);
            (
                square,
                altitude,
                carrier.position_in(terrain, square, Area::of(square), altitude, budget),
            )
        };
        let passed: Vec<(Square, Option<Length>, Position)> =
            squares.iter().copied().map(passing).collect();
        let mut add = |what: &str, is_there: &dyn Fn(Option<Length>, Position) -> bool| {
            let at: Vec<Square> = passed
                .iter()
                .filter(|it| is_there(it.1, it.2))
                .map(|it| it.0)
                .collect();
            found.extend(at.first().map(|first| {
                (
                    cite.because(format!("{what} is in the way at {first}")),
                    at.clone(),
                )
            }));
        };
        let may_enter = |it: &Combatant| {
            it.group == target.group && inquiry.may_join(carrier.placed(), it.placed())
        };
        let stops = |it: &Combatant| {
            it.group != carrier.group && charge::is_stopped_by(it) && lane.covers(it.area())
        };
        for creature in inquiry.gather(lane.bounds(), |it| stops(it) && !may_enter(it)) {
            budget.spend(8 * squares.len())?;
            add(creature.name(), &|_, there| {
                there.block.overlaps(creature.position.block)
            });
        }
        add("difficult terrain", &|_, there| {
            walk::minds_difficult_terrain(carrier, Gait::Walk, there.aloft)
                && terrain.difficult.holds(there.at)
        });
        if carrier.status.abilities.bodiless {
            return Ok(found);
        }
        add("solid rock", &|_, there| terrain.passage.is_solid(there.at));
        let [low, high] = [
            carrier.position.feet.min(end.feet),
            carrier.position.feet.max(end.feet),
        ];
        add("a change in the floor", &|altitude, there| {
            !climbing::is_a_step(
                rules,
                carrier,
                there.feet - altitude.unwrap_or(there.feet.clamp(low, high)),
            )
        });
        let walls = terrain
            .thin_walls(lane.bounds(), budget)
            .map(|wall| (wall.segment, wall as &dyn ToString));
        // A flier may be over a low wall, which its steps then show.
        let low_walls = terrain
            .low_walls(&carrier.frame, lane.bounds(), budget)
            .filter(|it| !carrier.can_fly() && it.label.top - high > carrier.frame.ignores);
        let mut walls = walls.chain(low_walls.map(|wall| (wall.segment, wall as &dyn ToString)));
        if let Some((wall, name)) = walls.find(|&(wall, _)| lane.is_crossed_by(wall)) {
            let at = squares
                .iter()
                .copied()
                .filter(|&square| wall.touches_area(Area::of(square)))
                .collect();
            found.push((
                cite.because(format!("{} is in the way", name.to_string())),
                at,
            ));
        }
        Ok(found)
    }

    /// The straight path that provokes the fewest foes, unless the ground stops both drawings of it. `length` is what
    /// it would cost with nothing in it.
    fn walk(&self, glides: &[Glide], length: Length) -> Budgeted<Result<Walk, Vec<Obstacle>>> {
        let mover = &self.mover;
        let cite = self.inquiry.rules.cite(Rule::Charge);
        let mut walks = Vec::new();
        let mut stopped = Vec::new();
        for Glide { squares, heights } in glides {
            let (walk, failure) = mover.along(squares, heights)?;
            let end = walk.end();
            let mut steps = walk.nodes[1..].iter().zip(&walk.efforts);
            let slowed = steps.find(|(node, effort)| {
                node.footing.difficult || node.footing.squeezed || effort.added > 0
            });
            let slowed = slowed
                .map(|(node, _)| node.position.at)
                .map(|at| (cite.because(format!("the step to {at} is hampered")), at));
            let unrested = || {
                Some((
                    self.inquiry
                        .cannot_rest(mover.combatant.at(end))
                        .filter(|_| walk.cost > 0)?,
                    end.at,
                ))
            };
            // A paralyzed creature stops no charge, but crossing it uses up speed. So does rising on a diagonal.
            let cost = Length::squares(walk.cost as i32);
            let too_dear = || {
                let reason = charge::wrong_length(self.inquiry.rules, &mover.paced(&walk), cost)
                    .filter(|_| cost > length)?;
                Some((
                    reason,
                    walk.nodes[1..]
                        .iter()
                        .find(|node| node.footing.obstructed)
                        .map_or(end.at, |it| it.position.at),
                ))
            };
            match failure
                .map(|(place, reason)| (reason, squares[place - 1]))
                .or(slowed)
                .or_else(unrested)
                .or_else(too_dear)
            {
                Some((reason, at)) => stopped = vec![(reason, vec![at])],
                None => walks.push(walk),
            }
        }
        Ok(walks.into_iter().min_by_key(Walk::risk).ok_or(stopped))
    }
}
