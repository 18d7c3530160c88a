//! The places that a search is for, and what steers it towards them.

use super::graph::RouteGraph;
use super::mover::Mover;
use super::run::Refused;
use crate::grid::{Area, Budgeted, DistanceField, Ending, Girth, Point, Spot, Square};
use crate::referee::scene::Inquiry;
use crate::rules::movement::climbing::FLIGHT_STEP;
use crate::rules::movement::{sharing, squeezing};
use crate::rules::{Combatant, Position};
use crate::units::Length;

/// A giant has too many ways to squeeze for a field to hold.
const MOST_PLANES: usize = 25;
const MOST_PLACES: usize = 8_000_000;
/// After this many, a step over uneven ground is taken on trust.
const MOST_DOUBTS: u32 = 100_000;
/// Goals that are shut in with fewer places than this are left to the search, which tells best why.
const POCKET: usize = 2_000;

#[derive(Default)]
pub(in crate::referee) struct Goals {
    /// For each node, the goal that it belongs to.
    pub(super) of_node: Vec<Option<u32>>,
    pub(super) nodes: Vec<Vec<u32>>,
    /// A single goal's square, which sets the straight line.
    pub(super) aim: Option<Square>,
    /// The top-left squares of them all.
    bounds: Option<Area>,
    /// The lowest and the highest that a flier's feet may be there.
    heights: Option<[Length; 2]>,
    field: Option<DistanceField>,
    /// If a large part of the map is cut off with them: the squares of the foes and the uneven ground that may be to blame.
    pub(super) shut_in: Option<Vec<Area>>,
}

fn spot(position: &Position) -> Spot {
    (position.at, position.block.area)
}

impl Goals {
    /// The least that the rest of the way to one of them could cost.
    #[inline]
    pub(super) fn estimate(&self, inquiry: &Inquiry<'_>, from: &Position, odd: bool) -> u32 {
        let (Some(bounds), Inquiry { rules, terrain, .. }) = (self.bounds, inquiry) else {
            return 0;
        };
        let Square { x, y } = from.at;
        let way = (
            x - x.max(bounds.x).min(bounds.right() - 1),
            y - y.max(bounds.y).min(bounds.bottom() - 1),
        );
        let round_walls = self
            .field
            .as_ref()
            .map_or(0, |field| field.at_least(spot(from)));
        let in_plan = u32::midpoint(
            round_walls.max(rules.distance.diagonals.half_squares(way)),
            odd.into(),
        );
        let Some([lowest, highest]) = self.heights else {
            return in_plan;
        };
        // Above every floor, height is gained or lost only in flight: a step at a time, and dearer on the way up.
        let steps = |low: Length, high: Length| {
            (high - low.max(terrain.heights[1]))
                .count_up(FLIGHT_STEP)
                .max(0) as u32
        };
        let up = steps(from.feet, lowest);
        let down = steps(highest, from.feet);
        in_plan.max(down).max(up) + up * (*rules.climbing.rising_multiplier as u32 - 1)
    }
}

impl RouteGraph<'_> {
    /// Each goal is a set of nodes, any of which will do. Searches are steered best along routes that cost no more than
    /// `spare` squares above the cheapest.
    pub fn goals(&mut self, nodes: Vec<Vec<u32>>, spare: u32) -> Budgeted<Goals> {
        let mut of_node = vec![None; self.nodes.len()];
        for (goal, nodes) in (0..).zip(&nodes) {
            for &node in nodes {
                of_node[node as usize] = Some(goal);
            }
        }
        let ends: Vec<Position> = nodes
            .iter()
            .flatten()
            .map(|&node| self.nodes[node as usize].position)
            .collect();
        let feet = || {
            ends.iter()
                .map(|it| it.feet)
                .filter(|_| self.mover.sky.is_open())
        };
        let mut goals = Goals {
            aim: ends.first().map(|it| it.at).filter(|_| nodes.len() == 1),
            bounds: ends.iter().map(|it| Area::of(it.at)).reduce(Area::spanning),
            heights: feet().min().zip(feet().max()).map(Into::into),
            of_node,
            nodes,
            ..Goals::default()
        };
        if let Some(bounds) = goals.bounds.filter(|_| self.start.is_some()) {
            self.guide(&mut goals, bounds, &ends, spare)?;
        }
        Ok(goals)
    }

    /// Finds the way back from the goals round walls, in a window that grows until it holds the way or shows that there is none.
    fn guide(
        &mut self,
        goals: &mut Goals,
        bounds: Area,
        ends: &[Position],
        spare: u32,
    ) -> Budgeted<()> {
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.mover.inquiry;
        let mover = self.mover.combatant;
        let Combatant {
            width, narrowest, ..
        } = mover;
        let status = &mover.status;
        let start = spot(&mover.position);
        let slowed = *rules.movement.squeezing_multiplier > 1
            && squeezing::unhindered(*width, status.abilities) == *width;
        let girth = Girth {
            width: *width,
            narrowest: *narrowest,
            slowed,
        };
        let between = bounds.spanning(Area::of(start.0));
        let mut margin = 8 + between.width.max(between.height) / 2;
        loop {
            let window = between.widened(margin).common(terrain.extent);
            let places = window.count() * girth.planes();
            if status.abilities.bodiless || girth.planes() > MOST_PLANES || places > MOST_PLACES {
                return Ok(());
            }
            budget.spend(places)?;
            let diagonals = *rules.distance.diagonals;
            let mut field = DistanceField::new(
                &terrain.passage,
                [terrain.extent, window],
                girth,
                start,
                diagonals,
            );
            let hindrances = self.mover.mark(&mut field, window)?;
            let mut doubts = 0;
            let passes = |from, to| {
                doubts += 1;
                Ok(doubts > MOST_DOUBTS || self.mover.sky.is_open() || self.has_step(from, to)?)
            };
            // Costs are whole squares, so a way a little longer than the shortest may cost the same.
            match field.search(ends.iter().map(spot), 2 * spare + 3, budget, passes)? {
                Ending::Outgrown => margin *= 4,
                ending => {
                    goals.field = Some(field);
                    goals.shut_in =
                        matches!(ending, Ending::ShutIn(POCKET..)).then_some(hindrances);
                    return Ok(());
                }
            }
        }
    }

    /// Whether a walker can step from some way of being in one spot to some way of being in another.
    fn has_step(&mut self, from: Spot, to: Spot) -> Budgeted<bool> {
        let starts = self.nodes_at(from.0, 0)?;
        let ends = self.nodes_at(to.0, 0)?;
        let ends = &self.nodes[ends];
        Ok(self.nodes[starts]
            .iter()
            .filter(|it| from.1.contains(it.position.block.area))
            .any(|start| {
                let mut ends = ends[Mover::onward(start, ends)]
                    .iter()
                    .filter(|it| to.1.contains(it.position.block.area));
                ends.any(|end| self.mover.step(start, end).is_ok())
            }))
    }

    /// For goals that are shut in: the refused step to where a way leads to them that is nearest the mover, walls aside.
    pub(super) fn way_in(&mut self, goals: &Goals) -> Budgeted<Option<Refused>> {
        let (Some(field), Some(hindrances)) = (&goals.field, &goals.shut_in) else {
            return Ok(None);
        };
        let origin = self.mover.combatant.position.at;
        let is_inside =
            |graph: &Self, node: usize| field.leads_from(spot(&graph.nodes[node].position));
        let mut around: Vec<Area> = hindrances.iter().map(|it| it.widened(1)).collect();
        around
            .sort_by_key(|it| origin.steps_to(it.corner().shifted((it.width / 2, it.height / 2))));
        for squares in around {
            let mut nearest = None;
            for to in self
                .nodes_over(squares)?
                .into_iter()
                .map(|node| node as usize)
            {
                let before = if is_inside(self, to) {
                    self.before(to)?
                } else {
                    Vec::new()
                };
                for from in before {
                    let Some(refused) = self
                        .step_in(from, to)
                        .err()
                        .flatten()
                        .filter(|_| !is_inside(self, from))
                    else {
                        continue;
                    };
                    // A foe with nothing behind it is not what shuts them in.
                    let is_behind = |graph: &Self, it: usize| {
                        !is_inside(graph, it)
                            && !graph.nodes[it].shared
                            && !matches!(graph.step_in(it, from), Err(None))
                    };
                    if !self.nodes[from].shared
                        || self.before(from)?.into_iter().any(|it| is_behind(self, it))
                    {
                        refused.keep_if_nearer(&mut nearest, origin);
                    }
                }
            }
            if nearest.is_some() {
                return Ok(nearest);
            }
        }
        Ok(None)
    }
}

impl Mover<'_> {
    /// Tells a field of the foes and the uneven ground in its window, and returns their squares.
    fn mark(&self, field: &mut DistanceField, window: Area) -> Budgeted<Vec<Area>> {
        let Inquiry {
            rules,
            terrain,
            budget,
            ..
        } = self.inquiry;
        let mover = self.combatant;
        let window = window.widened(mover.width);
        let mut marked = Vec::new();
        // A foe that only a house rule puts in the way is left for the search to meet, which then credits that rule.
        let bars = |foe: &Combatant| {
            let mut both = [Some(*rules), rules.without_house()].into_iter().flatten();
            both.all(|it| sharing::stops(it, mover, foe, self.gait))
                && !foe.position.block.overlaps(mover.position.block)
        };
        if !self.sky.is_open() && !mover.is_slight() {
            for foe in self
                .inquiry
                .around(window)
                .filter(|foe| foe.group != mover.group && bars(foe))
            {
                let squares = foe.area().common(window);
                let at = foe.area().corner();
                budget.spend(squares.widened(mover.width).count())?;
                if terrain.is_uneven(squares.widened(mover.width), budget) {
                    field.doubt(squares.widened(1));
                } else if mover
                    .position_in(terrain, at, Area::of(at), self.sky.rest, budget)
                    .block
                    .overlaps(foe.position.block)
                {
                    field.close(squares);
                }
                marked.push(squares);
            }
        }
        for rise in terrain.relief.near(window, budget) {
            for row in rise
                .segment
                .rows(0, Point::UNIT, window)
                .filter(|row| !row.is_empty())
            {
                budget.spend(row.widened(mover.width).count())?;
                field.doubt(row.widened(i32::from(mover.width > 1)));
                marked.push(row);
            }
        }
        Ok(marked)
    }
}
