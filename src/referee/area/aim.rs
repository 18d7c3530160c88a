//! Filling in what a question leaves open: the corner, the height and the row.

use std::cmp::Reverse;

use super::cast::Cast;
use super::{AreaQuestion, Toward};
use crate::grid::{Area, Budgeted, Origin, Square, Way};
use crate::referee::scene::Inquiry;
use crate::rules::Combatant;
use crate::rules::areas::{self, Outline, Template};
use crate::units::Length;

/// Where an area starts and points: what an answer reports. It settles all else, so it may be sent back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub origin: Origin,
    pub toward: Option<Toward>,
}

impl Aim {
    fn way(self) -> Way {
        let Some(toward) = self.toward else {
            return [0; 3];
        };
        let (dx, dy) = self.origin.at.towards(toward.at);
        let height = toward.elevation.unwrap_or(self.origin.height);
        [dx, dy, height.count(Length::SQUARE) - self.origin.layer]
    }
}

/// A cast, and how many it catches.
pub(super) struct Tally<'a> {
    pub cast: Cast<'a>,
    pub foes: usize,
    pub allies: usize,
}

impl Tally<'_> {
    pub fn catches_foes_alone(&self) -> bool {
        self.foes > 0 && self.allies == 0
    }

    /// Less is better.
    fn rank(&self) -> (Reverse<usize>, usize) {
        (Reverse(self.foes), self.allies)
    }
}

/// One question, with its caster found.
pub(super) struct Casting<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub question: &'a AreaQuestion,
    pub template: Template,
    pub caster: Option<&'a Combatant>,
}

impl<'a> Casting<'a> {
    /// With no caster, everyone is a foe.
    pub fn is_ally(&self, creature: &Combatant) -> bool {
        self.caster
            .is_some_and(|caster| !caster.is_foe_of(creature))
    }

    /// The caster of a cone or a line, which shoots away from it.
    pub fn shooter(&self) -> Option<&'a Combatant> {
        self.caster.filter(|_| self.template.shape.is_aimed())
    }

    /// Those that an area in `bounds` could catch.
    pub fn creatures_in(&self, bounds: Area) -> Vec<&'a Combatant> {
        let spared = self.shooter().map(|shooter| shooter.group);
        self.inquiry.gather(bounds, |it| Some(it.group) != spared)
    }

    /// From the origin that is given, or the caster's corner that catches the most foes, and then the fewest allies.
    pub fn as_asked(&self) -> Budgeted<Option<Cast<'a>>> {
        let mut tallies = Vec::new();
        for at in self.given_or_corners() {
            let aim = Aim {
                origin: Origin::new(at, self.usual_height(at)),
                toward: self.question.toward,
            };
            let casts = self.casts(aim)?;
            tallies.extend(self.choose_row(casts)?);
        }
        let chosen = tallies.into_iter().min_by_key(Tally::rank);
        Ok(chosen.map(|tally| tally.cast))
    }

    /// The corners nearest to where it points are first.
    pub fn given_or_corners(&self) -> Vec<Square> {
        let (Some(caster), None) = (self.caster, self.question.at) else {
            return Vec::from_iter(self.question.at);
        };
        let own = caster.area();
        let mut corners = Vec::new();
        for y in [own.y, own.bottom()] {
            for x in [own.x, own.right()] {
                corners.push(Square::new(x, y));
            }
        }
        let intersections = self.inquiry.terrain.extent.intersections();
        corners.retain(|&at| intersections.holds(at));
        if let Some(toward) = self.question.toward {
            corners.sort_by_key(|at| {
                let (dx, dy) = at.towards(toward.at);
                dx * dx + dy * dy
            });
        }
        corners
    }

    /// The height that is given, or else the default for an origin here.
    pub fn usual_height(&self, at: Square) -> Length {
        if let Some(height) = self.question.elevation {
            return height;
        }
        if let Some(shooter) = self.shooter() {
            return shooter.silhouette().feet;
        }
        let feet = self.caster.map(|caster| caster.position.feet);
        let floor = areas::floor_to_start_on(&self.floors_at(at), feet).unwrap_or_default();
        if !self.template.falls() {
            return floor;
        }
        let top = match self.template.height {
            Some(height) => floor + height,
            None => self.above_everything(at),
        };
        top.min(self.inquiry.terrain.ceiling.unwrap_or(top))
    }

    /// The floors of the open squares that meet at an intersection.
    pub fn floors_at(&self, at: Square) -> Vec<Length> {
        let terrain = self.inquiry.terrain;
        let meeting = Area::footprint(at, 0).widened(1).common(terrain.extent);
        let mut floors = Vec::new();
        for square in meeting.squares() {
            if !terrain.passage.is_solid(square) {
                floors.push(terrain.floor_under(Area::of(square), &self.inquiry.budget));
            }
        }
        floors
    }

    /// A height from which a cylinder comes down on every floor and creature near it.
    fn above_everything(&self, at: Square) -> Length {
        let terrain = self.inquiry.terrain;
        let bounds = Area::footprint(at, 0).widened(self.template.squares());
        let floor = terrain.floor_under(bounds.common(terrain.extent), &self.inquiry.budget);
        let mut top = floor + Length::SQUARE;
        for creature in self.inquiry.touching(bounds) {
            top = top.max(creature.silhouette().top());
        }
        top
    }

    /// One for each row that the aim may take. There is none if it points at its own origin.
    pub fn outlines(&self, aim: Aim) -> Vec<Outline> {
        let way = aim.way();
        if aim.toward.is_some() && way == [0; 3] {
            return Vec::new();
        }
        let space = self.caster.map(Combatant::area);
        self.template.outlines(aim.origin, way, space)
    }

    pub fn casts(&self, aim: Aim) -> Budgeted<Vec<Cast<'a>>> {
        let mut casts = Vec::new();
        for outline in self.outlines(aim) {
            casts.push(Cast::new(self, outline, aim.toward)?);
        }
        Ok(casts)
    }

    /// A row with foes alone comes before one with more foes and an ally, since the best aim could be the former.
    pub fn choose_row(&self, casts: Vec<Cast<'a>>) -> Budgeted<Option<Tally<'a>>> {
        let mut tallies = Vec::new();
        for cast in casts {
            tallies.push(self.tally(cast)?);
        }
        let rank = |tally: &Tally<'_>| (!tally.catches_foes_alone(), tally.rank());
        Ok(tallies.into_iter().min_by_key(rank))
    }

    fn tally(&self, cast: Cast<'a>) -> Budgeted<Tally<'a>> {
        let mut foes = 0;
        let mut allies = 0;
        for creature in self.creatures_in(cast.outline.bounds()) {
            if !cast.catches(creature)? {
                continue;
            }
            if self.is_ally(creature) {
                allies += 1;
            } else {
                foes += 1;
            }
        }
        Ok(Tally { cast, foes, allies })
    }
}
