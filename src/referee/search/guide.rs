//! What steers a search round walls: a field of distances, worked back from its goals.

use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::Mover;
use super::step::onward;
use crate::grid::{Area, Budgeted, DistanceField, Ending, Girth, Spot};
use crate::referee::scene::Inquiry;
use crate::rules::movement::{sharing, squeezing};
use crate::rules::{Combatant, Position, RuleSet};

/// A giant has too many ways to squeeze for a field to hold.
const MOST_PLANES: usize = 25;
const MOST_PLACES: usize = 8_000_000;
/// After this many, a step over uneven ground is taken on trust.
const MOST_DOUBTS: u32 = 100_000;
/// Goals that are shut in with fewer places than this are left to the search, which tells best why.
const POCKET: usize = 2_000;
/// The squares that the first window has round the start and the goals, beside half the way between them.
const LEAST_MARGIN: i32 = 8;

#[inline]
pub(super) fn spot(position: &Position) -> Spot {
    (position.at, position.clear_part())
}

impl RouteGraph<'_> {
    /// Finds the way back from the goals, in a window that grows until it holds the way or shows that there is none.
    pub(super) fn guide(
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
        let girth = self.mover.girth();
        if mover.passes_walls() || girth.planes() > MOST_PLANES {
            return Ok(());
        }
        let start = spot(&mover.position);
        let diagonals = *rules.distance.diagonals;
        // Costs are whole squares, so a way a little longer than the shortest may cost the same.
        let spare_halves = 2 * spare + 3;
        let between = bounds.spanning(Area::of(mover.position.at));
        let mut margin = LEAST_MARGIN + between.width.max(between.height) / 2;
        loop {
            let window = between.widened(margin).common(terrain.extent);
            let places = window.count() * girth.planes();
            if places > MOST_PLACES {
                return Ok(());
            }
            budget.spend(places)?;
            let areas = [terrain.extent, window];
            let mut field = DistanceField::new(&terrain.passage, areas, girth, start, diagonals);
            let around = window.widened(mover.width);
            let mut hindrances = self.mover.mark_foes(&mut field, around)?;
            hindrances.extend(self.mover.mark_relief(&mut field, around)?);
            let mut doubts = 0;
            let passes = |from, to| {
                doubts += 1;
                Ok(doubts > MOST_DOUBTS || self.mover.sky.is_open() || self.has_step(from, to)?)
            };
            match field.search(ends.iter().map(spot), spare_halves, budget, passes)? {
                Ending::Outgrown => {
                    margin *= 4;
                    continue;
                }
                Ending::ShutIn(POCKET..) => goals.shut_in = Some(hindrances),
                Ending::ShutIn(_) | Ending::Arrived => {}
            }
            goals.field = Some(field);
            return Ok(());
        }
    }

    /// Whether a walker can step from some way of being in one spot to some way of being in another.
    fn has_step(&mut self, (from, from_part): Spot, (to, to_part): Spot) -> Budgeted<bool> {
        let starts = self.nodes_at(from, 0)?;
        let ends = self.nodes_at(to, 0)?;
        let ends = &self.nodes[ends];
        for start in &self.nodes[starts] {
            if !from_part.contains(start.position.clear_part()) {
                continue;
            }
            for end in &ends[onward(start, ends)] {
                if to_part.contains(end.position.clear_part())
                    && self.mover.step(start, end).is_ok()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Mover<'_> {
    fn girth(&self) -> Girth {
        let mover = self.combatant;
        let any_gap_squeezes =
            squeezing::unhindered(mover.width, mover.status.abilities) == mover.width;
        Girth {
            width: mover.width,
            narrowest: mover.narrowest,
            slowed: any_gap_squeezes && *self.inquiry.rules.movement.squeezing_multiplier > 1,
        }
    }

    /// A foe that only a house rule puts in the way is left for the search to meet, which then credits that rule.
    fn must_go_round(&self, foe: &Combatant) -> bool {
        let mover = self.combatant;
        let rules = self.inquiry.rules;
        let stops = |rules: &RuleSet| sharing::stops(rules, mover, foe, self.gait);
        foe.group != mover.group
            && stops(rules)
            && rules.without_house().is_none_or(stops)
            && !foe.position.block.overlaps(mover.position.block)
    }

    /// Tells a field of the foes in a window, and returns their squares.
    fn mark_foes(&self, field: &mut DistanceField, window: Area) -> Budgeted<Vec<Area>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let mover = self.combatant;
        let mut marked = Vec::new();
        let mut rule_sets = self
            .inquiry
            .rules
            .without_house()
            .into_iter()
            .chain([self.inquiry.rules]);
        let may_squeeze_past =
            rule_sets.any(|rules| squeezing::passes_foes(rules, mover, self.gait));
        if self.sky.is_open() && !may_squeeze_past {
            return Ok(marked);
        }
        for foe in self.inquiry.around(window) {
            if !self.must_go_round(foe) {
                continue;
            }
            let squares = foe.area().common(window);
            let near = squares.widened(mover.width);
            budget.spend(near.count())?;
            marked.push(squares);
            if may_squeeze_past || terrain.is_uneven(near, budget) {
                field.doubt(squares.widened(1));
                continue;
            }
            let at = foe.area().corner();
            let there = mover.position_in(terrain, at, Area::of(at), self.sky.rest, budget);
            if there.block.overlaps(foe.position.block) {
                field.close(squares);
                // For a wider body, a doubt costs the search more than a corner does.
                if self.minds_corners && mover.width == 1 {
                    field.doubt(squares.widened(1));
                }
            }
        }
        Ok(marked)
    }

    /// The same for low walls and the edges of floors.
    fn mark_relief(&self, field: &mut DistanceField, window: Area) -> Budgeted<Vec<Area>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let width = self.combatant.width;
        let mut marked = Vec::new();
        for rise in terrain.relief.near(window, budget) {
            for row in rise.segment.rows(0, 0, window) {
                if row.is_empty() {
                    continue;
                }
                budget.spend(row.widened(width).count())?;
                field.doubt(row.widened(i32::from(width > 1)));
                marked.push(row);
            }
        }
        Ok(marked)
    }
}
