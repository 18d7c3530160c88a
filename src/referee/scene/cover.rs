//! What lies on the lines between an attacker and its target.

use std::fmt;

use super::{Combatant, Inquiry, Placed};
use crate::encounter::Barrier;
use crate::grid::{Budgeted, BudgetedSearch, Corners, Line, Viewpoint, Wall};
use crate::rules::board::cover;
use crate::rules::{Cover, Envelope, RuleSet, Silhouette};

/// What gives the cover.
#[derive(Clone, Copy, Debug)]
pub(in crate::referee) enum Obstacle<'a> {
    Wall(Wall<Barrier>),
    Creature(&'a Combatant),
}

impl fmt::Display for Obstacle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(wall) => wall.fmt(f),
            Self::Creature(creature) => f.write_str(creature.name()),
        }
    }
}

type Found<'a> = (Cover, Option<Obstacle<'a>>);

const OPEN: Found<'static> = (Cover::None, None);

impl<'a> Inquiry<'a> {
    /// The least cover between any square of the attacker and any square of the target that `envelope` covers.
    pub fn cover(&self, attacker: Placed<'_>, to: &Silhouette, envelope: Option<Envelope<'_>>) -> Budgeted<Found<'a>> {
        self.cover_under(self.rules, attacker, to, envelope)
    }

    /// The creature that would give cover but for a house rule.
    pub fn cover_waived(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        envelope: Option<Envelope<'_>>,
    ) -> Budgeted<Option<Obstacle<'a>>> {
        match self.rules.without_house().filter(|_| self.rules.cover.soft_cover.house) {
            Some(stock) => Ok(self.cover_under(stock, attacker, to, envelope)?.1),
            None => Ok(None),
        }
    }

    fn cover_under(
        &self,
        rules: &RuleSet,
        attacker: Placed<'_>,
        to: &Silhouette,
        envelope: Option<Envelope<'_>>,
    ) -> Budgeted<Found<'a>> {
        let (from, terrain) = (attacker.block().area, self.terrain);
        let viewpoint = Viewpoint::new(from, to.block.area, &terrain.walls, &self.budget);
        let creatures = self.gather(from.spanning(to.block.area), |it| {
            let is_third = it.id != attacker.id && Some(it.id) != to.id;
            is_third && cover::is_given_by(rules, it) && it.position.block.shares_height_with(to.block)
        });
        if viewpoint.is_open() && creatures.is_empty() && !terrain.passage.has_solid(from) {
            return Ok(OPEN);
        }
        let mut least = (Cover::Total, None);
        for square in to.block.area.squares() {
            if !self.reaches(envelope, to.block, square)? {
                continue;
            }
            if from.holds(square) {
                return Ok(OPEN);
            }
            if terrain.is_buried(square, from) || (least.1.is_some() && !viewpoint.sees(square)?) {
                continue;
            }
            let corners = viewpoint.corners(square);
            for origin in viewpoint.origins() {
                // Only a corner with four clear lines can better plain cover, and one blocked line rules it out.
                let is_clear = |fan: &[Line; 4]| Ok(!fan.iter().any_where(|line| Ok(!viewpoint.is_clear(line)?))?);
                if least.0 == Cover::Cover && !origin.lines_to(&corners).into_iter().any_where(is_clear)? {
                    continue;
                }
                match self.between_squares([origin, &corners], &viewpoint, &creatures)? {
                    (Cover::None, _) => return Ok(OPEN),
                    found if found.0 < least.0 || least.1.is_none() => least = found,
                    _ => {}
                }
            }
        }
        Ok(least)
    }

    fn between_squares(
        &self,
        [from, to]: [&Corners; 2],
        viewpoint: &Viewpoint<'_, Barrier>,
        creatures: &[&'a Combatant],
    ) -> Budgeted<Found<'a>> {
        let (lines, mut walls) = (from.lines_to(to), [[None; 4]; 4]);
        for (line, wall) in lines.as_flattened().iter().zip(walls.as_flattened_mut()) {
            *wall = viewpoint.blocker(line)?.map(Obstacle::Wall);
        }
        let creature_on = |line: &Line| {
            let tried = creatures.iter().inspect(|_| self.budget.charge(1));
            tried.copied().find(|it| line.segment().enters(it.area())).map(Obstacle::Creature)
        };
        let adjacent = from.square.steps_to(to.square) == 1;
        Ok(cover::between_squares(adjacent, &walls, |corner| lines[corner].iter().find_map(creature_on)))
    }
}
