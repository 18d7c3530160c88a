//! What lies on the lines between an attacker and its target.

use std::fmt;

use super::{Combatant, Inquiry, Placed};
use crate::encounter::Barrier;
use crate::grid::{Area, Block, Budgeted, BudgetedSearch, Corners, Line, Viewpoint, Wall};
use crate::rules::board::cover;
use crate::rules::{CoverDegree, Envelope, Silhouette};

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

/// How an attack's lines are drawn.
#[derive(Clone, Copy)]
pub(in crate::referee) enum Tracing<'a> {
    /// Between the best two squares, of those that the envelope covers if there is one.
    Melee(Option<Envelope<'a>>),
    /// From a corner of the attacker's space to those of the target's.
    Shot,
}

type Found<'a> = (CoverDegree, Option<Obstacle<'a>>);

const OPEN: Found<'static> = (CoverDegree::None, None);

/// The walls and creatures that may lie between two blocks.
struct Between<'a, 'b> {
    inquiry: &'b Inquiry<'a>,
    from: Area,
    to: Block,
    viewpoint: Viewpoint<'b, Barrier>,
    creatures: Vec<&'a Combatant>,
}

impl<'a> Inquiry<'a> {
    pub fn cover(&self, attacker: Placed<'_>, to: &Silhouette, tracing: Tracing<'_>) -> Budgeted<Found<'a>> {
        self.cover_from(|it| cover::is_given_by(self.rules, it), attacker, to, tracing)
    }

    /// For a target in the open: a creature that is in the way all the same.
    pub fn cover_waived(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Option<&'a Combatant>> {
        Ok(match self.cover_from(|it| it.mount.is_none(), attacker, to, tracing)?.1 {
            Some(Obstacle::Creature(creature)) => Some(creature),
            _ => None,
        })
    }

    /// The cover from walls, and from the third creatures that pass `gives`.
    pub(super) fn cover_from(
        &self,
        gives: impl Fn(&Combatant) -> bool,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Found<'a>> {
        let from = attacker.block().area;
        let viewpoint = Viewpoint::new(from, to.block.area, &self.terrain.walls, &self.budget);
        let creatures = self.gather(from.spanning(to.block.area), |it| {
            let is_third = it.group != attacker.group && Some(it.group) != to.group;
            is_third && gives(it) && it.position.block.shares_height_with(to.block)
        });
        if viewpoint.is_open() && creatures.is_empty() && !self.terrain.passage.has_solid(from) {
            return Ok(OPEN);
        }
        let between = Between { inquiry: self, from, to: to.block, viewpoint, creatures };
        match tracing {
            Tracing::Melee(envelope) => between.best_squares(envelope),
            Tracing::Shot => between.whole_spaces(),
        }
    }
}

impl<'a> Between<'a, '_> {
    fn best_squares(&self, envelope: Option<Envelope<'_>>) -> Budgeted<Found<'a>> {
        let Self { inquiry, from, to, ref viewpoint, .. } = *self;
        let mut least = (CoverDegree::Total, None);
        for square in to.area.squares() {
            if !inquiry.reaches(envelope, to, square)? {
                continue;
            }
            if from.holds(square) {
                return Ok(OPEN);
            }
            if inquiry.terrain.is_buried(square, from) || (least.1.is_some() && !viewpoint.sees(square)?) {
                continue;
            }
            let corners = viewpoint.corners(square);
            for origin in viewpoint.origins() {
                // Only a corner with four clear lines can better plain cover, and one blocked line rules it out.
                let fans = origin.lines_to(&corners);
                if least.0 == CoverDegree::Cover && !fans.iter().any_where(|fan| self.misses_walls(fan))? {
                    continue;
                }
                match self.on_lines(&fans, origin.square.steps_to(square) == 1)? {
                    (CoverDegree::None, _) => return Ok(OPEN),
                    found if found.0 < least.0 || least.1.is_none() => least = found,
                    _ => {}
                }
            }
        }
        Ok(least)
    }

    fn whole_spaces(&self) -> Budgeted<Found<'a>> {
        let Self { inquiry, from, to, ref viewpoint, .. } = *self;
        if from.overlaps(to.area) {
            return Ok(OPEN);
        }
        let origin = viewpoint.outer_corners(from);
        let (degree, obstacle) = self.on_lines(&origin.lines_to(&viewpoint.outer_corners(to.area)), false)?;
        if !inquiry.is_exposed(from, to, None)? {
            return Ok((CoverDegree::Total, obstacle));
        }
        match degree {
            CoverDegree::None => Ok(OPEN),
            _ => Ok((cover::against_a_shot(self.most_clear_squares(&origin)?, to.area.count()), obstacle)),
        }
    }

    /// How many of the target's squares have all their lines open, from the corner that has most.
    fn most_clear_squares(&self, origin: &Corners) -> Budgeted<usize> {
        let mut clear = [0; 4];
        for square in self.to.area.squares() {
            for (fan, clear) in origin.lines_to(&self.viewpoint.corners(square)).iter().zip(&mut clear) {
                *clear += usize::from(self.misses_walls(fan)? && self.creature_on(fan).is_none());
            }
        }
        Ok(clear.into_iter().max().unwrap_or(0))
    }

    fn misses_walls(&self, fan: &[Line; 4]) -> Budgeted<bool> {
        Ok(!fan.iter().any_where(|line| Ok(!self.viewpoint.is_clear(line)?))?)
    }

    fn creature_on(&self, fan: &[Line; 4]) -> Option<Obstacle<'a>> {
        fan.iter().find_map(|line| {
            let tried = self.creatures.iter().inspect(|_| self.inquiry.budget.charge(1));
            tried.copied().find(|it| line.segment().enters(it.area())).map(Obstacle::Creature)
        })
    }

    fn on_lines(&self, fans: &[[Line; 4]; 4], adjacent: bool) -> Budgeted<Found<'a>> {
        let mut walls = [[None; 4]; 4];
        for (line, wall) in fans.as_flattened().iter().zip(walls.as_flattened_mut()) {
            *wall = self.viewpoint.blocker(line)?.map(Obstacle::Wall);
        }
        Ok(cover::on_lines(adjacent, &walls, |corner| self.creature_on(&fans[corner])))
    }
}
