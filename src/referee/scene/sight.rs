//! Lines from an attacker, past walls and over floors and low walls.

use std::fmt;

use super::Inquiry;
use super::terrain::Rise;
use crate::encounter::Barrier;
use crate::grid::{Area, Budgeted, BudgetedSearch, Line, Slope, Square, Viewpoint, Wall};
use crate::rules::creature::height;
use crate::rules::threat::cover::LowObstacle;
use crate::rules::{Combatant, Envelope, Silhouette};
use crate::units::Length;

/// Up to this many, trying them all is quicker than following a line through the index.
const FEW_RISES: usize = 24;

/// What spoils a line.
#[derive(Clone, Copy, Debug)]
pub(in crate::referee) enum Obstacle<'a> {
    Wall(Wall<Barrier>),
    Rise(Wall<Rise>),
    Creature(&'a Combatant),
    Water,
    /// One of the two is burrowed.
    Earth,
}

impl fmt::Display for Obstacle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(wall) => wall.fmt(f),
            Self::Rise(rise) => rise.fmt(f),
            Self::Creature(creature) => f.write_str(creature.name()),
            Self::Water => f.write_str("the water"),
            Self::Earth => f.write_str("the ground"),
        }
    }
}

/// Which floors and low walls count against a line.
#[derive(Clone, Copy)]
pub(in crate::referee) enum Counting<'s> {
    All,
    /// All but the walls that a melee attack strikes over.
    InMelee,
    /// Those that give this target cover.
    Cover {
        target: &'s Silhouette,
        melee: bool,
        adjacent: bool,
    },
}

/// Lines start at the top of the attacker's cube. Nothing overhangs, so a line to the top of a target is the clearest,
/// and one to its feet the least clear.
pub(in crate::referee) struct Sight<'a> {
    inquiry: &'a Inquiry<'a>,
    from: Silhouette,
    pub viewpoint: Viewpoint<'a, Barrier>,
    /// Whether the edge of a floor or a low wall is near enough to matter.
    pub uneven: bool,
    /// Each of those, if they are few.
    rises: Option<Vec<Wall<Rise>>>,
}

impl<'a> Sight<'a> {
    /// For lines to the squares of `targets`.
    #[inline]
    pub fn new(inquiry: &'a Inquiry<'a>, from: &Silhouette, targets: Area) -> Self {
        let Inquiry {
            terrain, budget, ..
        } = inquiry;
        let area = from.block.area;
        let mut rises = Some(Vec::new());
        if !terrain.is_level() {
            rises = terrain
                .relief
                .at_most(FEW_RISES, area.spanning(targets), budget);
        }
        Self {
            inquiry,
            from: *from,
            viewpoint: Viewpoint::new(area, targets, &terrain.walls, budget),
            uneven: rises.as_ref().is_none_or(|few| !few.is_empty()),
            rises,
        }
    }

    /// Whether there is nothing but creatures to think about.
    pub fn is_open(&self) -> bool {
        self.viewpoint.is_open()
            && !self.uneven
            && !self.inquiry.terrain.passage.has_solid(self.from.block.area)
    }

    /// The line to a point at this height.
    pub fn slope(&self, line: &Line, height: Length) -> Slope {
        let under_the_roof = |height: Length| {
            self.inquiry
                .terrain
                .ceiling
                .map_or(height, |roof| height.min(roof))
        };
        Slope {
            plan: line.segment(),
            heights: [self.from.top(), height].map(under_the_roof),
        }
    }

    /// Whether any line at all gets to a body in `square` whose top is at this height.
    pub fn sees(&self, square: Square, top: Length) -> Budgeted<bool> {
        let past_walls = self.viewpoint.sees(square)?;
        if !past_walls || !self.uneven || self.from.block.area.holds(square) {
            return Ok(past_walls);
        }
        let corners = self.viewpoint.corners(square);
        let lines = self
            .viewpoint
            .origins()
            .iter()
            .flat_map(|origin| origin.lines_to(&corners))
            .flatten();
        lines.any_where(|line| Ok(self.blocker(line, top, Counting::All)?.is_none()))
    }

    /// Whether it sees some square of `to` that `envelope` covers.
    #[inline]
    pub fn shows(&self, to: &Silhouette, envelope: Option<Envelope<'_>>) -> Budgeted<bool> {
        if self.is_open() {
            return Ok(true);
        }
        let inquiry = self.inquiry;
        to.block.area.squares().any_where(|&square| {
            Ok(inquiry.reaches(envelope, to.block, square)?
                && !inquiry.terrain.is_buried(square, self.from.block.area)
                && self.sees(square, to.top())?)
        })
    }

    /// The floor or low wall that hides this height over each of some squares from a melee attack, even where the
    /// square is nearest.
    pub fn hider(&self, squares: &[Square], height: Length) -> Budgeted<Option<Obstacle<'static>>> {
        let mut hider = None;
        for &square in squares.iter().filter(|_| self.uneven) {
            let corners = self.viewpoint.corners(square);
            for fan in self
                .viewpoint
                .origins()
                .iter()
                .flat_map(|origin| origin.lines_to(&corners))
            {
                let nearest = fan
                    .iter()
                    .min_by_key(|line| line.segment().squared_length())
                    .unwrap_or(&fan[0]);
                let Some(found) = self.rise_on(nearest, height, Counting::InMelee, false)? else {
                    return Ok(None);
                };
                hider.get_or_insert(found);
            }
        }
        Ok(hider)
    }

    /// What blocks the line to a point at this height.
    #[inline]
    pub fn blocker(
        &self,
        line: &Line,
        height: Length,
        counting: Counting<'_>,
    ) -> Budgeted<Option<Obstacle<'static>>> {
        match self.viewpoint.blocker(line)? {
            None if self.uneven => self.rise_on(line, height, counting, true),
            wall => Ok(wall.map(Obstacle::Wall)),
        }
    }

    /// A wall and a rise that each end on the line may block it together, so they can be tried `with_walls`.
    fn rise_on(
        &self,
        line: &Line,
        height: Length,
        counting: Counting<'_>,
        with_walls: bool,
    ) -> Budgeted<Option<Obstacle<'static>>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let slope = self.slope(line, height);
        let [_, highest] = terrain.heights;
        if slope.heights.iter().all(|&end| end > highest) {
            return Ok(None);
        }
        let along: Vec<Wall<Rise>>;
        let near = if let Some(few) = &self.rises {
            few
        } else {
            along = terrain.relief.along(slope.plan, budget).copied().collect();
            &along
        };
        budget.spend(4 + near.len())?;
        let met = near.iter().filter(|it| it.segment.touches(slope.plan));
        let is_in_the_way = |rise: &&Wall<Rise>| {
            budget.charge(8);
            terrain.is_above(rise, slope) && self.counts(rise, &met, counting)
        };
        // A low wall is named before the floor that it stands on.
        let low_walls = met.clone().filter(|it| it.label.wall.is_some());
        let floors = met.clone().filter(|it| it.label.wall.is_none());
        let mut above = low_walls.chain(floors).filter(is_in_the_way).peekable();
        if above.peek().is_none() {
            return Ok(None);
        }
        let rises = above.map(|&it| Wall {
            segment: it.segment,
            label: Obstacle::Rise(it),
        });
        let walls = terrain.walls.along(slope.plan, budget).map(|&it| Wall {
            segment: it.segment,
            label: Obstacle::Wall(it),
        });
        let all = rises.chain(walls.take_while(|_| with_walls));
        Ok(line.blocker(all, budget).map(|(_, found)| found.label))
    }

    /// `met` is all that the line touches. The edges of one floor among them are one obstacle.
    fn counts<'r>(
        &self,
        rise: &Wall<Rise>,
        met: &(impl Iterator<Item = &'r Wall<Rise>> + Clone),
        counting: Counting<'_>,
    ) -> bool {
        let inquiry = self.inquiry;
        let is_struck_over = || {
            rise.label.wall.is_some_and(|wall| {
                inquiry.ask(|rules| height::strikes_over(rules, &self.from, wall))
            })
        };
        let (target, adjacent) = match counting {
            Counting::All => return true,
            Counting::InMelee => return !is_struck_over(),
            Counting::Cover { melee: true, .. } if is_struck_over() => return false,
            Counting::Cover {
                target, adjacent, ..
            } => (target, adjacent),
        };
        let is_part = |it: &&Wall<Rise>| {
            it.label == rise.label && (it.label.wall.is_none() || it.segment == rise.segment)
        };
        let distance = |body: &Silhouette| {
            let parts = met.clone().inspect(|_| inquiry.budget.charge(16));
            let distances = parts
                .filter(is_part)
                .map(|it| it.segment.distance_to(body.block.area));
            distances.min().unwrap_or_default()
        };
        let obstacle = LowObstacle {
            top: rise.label.top,
            parts_them: adjacent && rise.label.wall.is_some(),
        };
        inquiry.ask(|rules| obstacle.gives_cover(rules, &self.from, target, distance))
    }
}
