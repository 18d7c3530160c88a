//! One area at one origin: which cubes it gets to, and what that means for a creature.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use super::aim::Casting;
use super::answer::Fate;
use super::{Toward, spread};
use crate::grid::{
    Area, Block, Budgeted, BudgetedSearch, Corners, Line, Origin, Point, Ray, Square,
};
use crate::referee::scene::{Counting, Inquiry, Obstacle, Sight};
use crate::rules::areas::{self, Figure, Outline, Template};
use crate::rules::threat::cover;
use crate::rules::{AreaShape, Combatant, Silhouette};
use crate::units::{Length, Size};

/// A wall that is this near the origin passes through it.
const NEAR: i64 = Point::UNIT / 10;
/// The work of asking about one cube.
const CUBE_COST: usize = 8;

/// Whether an area gets somewhere.
enum Arrival {
    Arrives,
    /// Rock round the origin, or in the cube itself, has no name.
    Stopped(Option<Obstacle<'static>>),
}

/// A square beside the origin that an area starts in.
#[derive(Clone, Copy)]
struct Start {
    corners: Corners,
    /// Which of them is the origin.
    corner: usize,
}

impl Start {
    fn lines_to(&self, target: &Corners) -> [Line; 4] {
        self.corners.lines_to(target)[self.corner]
    }
}

pub(super) struct Cast<'a> {
    inquiry: &'a Inquiry<'a>,
    template: Template,
    shooter: Option<&'a Combatant>,
    pub outline: Outline,
    pub toward: Option<Toward>,
    sight: Sight<'a>,
    starts: Vec<Start>,
    /// Whether the caster has a line of effect to the origin.
    pub is_in_sight: bool,
    spread: OnceCell<HashSet<(Square, i32)>>,
}

impl<'a> Cast<'a> {
    /// An origin that lies on a wall is on the caster's side of it, or with no caster on both.
    pub fn new(casting: &Casting<'a>, outline: Outline, toward: Option<Toward>) -> Budgeted<Self> {
        let inquiry = casting.inquiry;
        let origin = outline.origin;
        let block = Block {
            area: origin.around(0),
            base: 0,
            cubes: 0,
        };
        let point = Silhouette {
            block,
            feet: origin.height,
            ..Silhouette::standing(Size::Fine)
        };
        let sight = Sight::new(inquiry, &point, outline.bounds());
        let mut starts = starts(inquiry, &sight, origin);
        let mut is_in_sight = true;
        if let Some(caster) = casting.caster {
            let seen = seen_by(inquiry, caster, origin, &starts)?;
            is_in_sight = !seen.is_empty();
            if is_in_sight {
                starts = seen;
            }
        }
        Ok(Self {
            inquiry,
            template: casting.template,
            shooter: casting.shooter(),
            outline,
            toward,
            sight,
            starts,
            is_in_sight,
            spread: OnceCell::new(),
        })
    }

    /// Those in the origin's layer. For a cylinder they are at its foot, and for what slopes, in any layer.
    pub fn squares(&self) -> Budgeted<Vec<Square>> {
        let terrain = self.inquiry.terrain;
        let outline = &self.outline;
        let mut squares = Vec::new();
        for square in outline.bounds().common(terrain.extent).squares() {
            if !outline.may_cover(Area::of(square)) {
                continue;
            }
            let mut layers = outline.origin.layer..outline.origin.layer + 1;
            if outline.is_sloped() {
                layers = outline.layers();
            } else if self.template.shape == AreaShape::Cylinder {
                let floor = terrain.floor_under(Area::of(square), &self.inquiry.budget);
                let foot = floor.count(Length::SQUARE).max(outline.layers().start);
                layers = foot..foot + 1;
            }
            let top = Length::squares(layers.end);
            if let Arrival::Arrives = self.gets_into(square, layers, top)? {
                squares.push(square);
            }
        }
        Ok(squares)
    }

    pub fn catches(&self, creature: &Combatant) -> Budgeted<bool> {
        let block = creature.position.block;
        self.inquiry.budget.spend(block.area.count())?;
        Ok(self.outline.touches(block) && matches!(self.gets_at(creature)?, Arrival::Arrives))
    }

    /// There is none for a creature that is outside the outline in plan.
    pub fn fate(&self, creature: &Combatant) -> Budgeted<Option<Fate<'a>>> {
        let block = creature.position.block;
        if self.outline.touches(block) {
            return Ok(Some(match self.gets_at(creature)? {
                Arrival::Arrives => Fate::Caught(self.cover(creature)?),
                Arrival::Stopped(obstacle) => Fate::Behind(obstacle),
            }));
        }
        let layers = 2 * self.outline.squares as usize;
        self.inquiry.budget.spend(layers * block.area.count())?;
        let position = creature.position;
        let is_looked_down_on = !position.aloft && position.feet < self.outline.origin.height;
        Ok(match self.outline.lowest_over(block.area) {
            // It has gone into the ground before it comes to the creature.
            Some(layer) if layer < block.base && is_looked_down_on => None,
            Some(layer) if layer < block.base => Some(Fate::TooHigh),
            Some(_) => Some(Fate::TooLow),
            None => None,
        })
    }

    fn gets_at(&self, creature: &Combatant) -> Budgeted<Arrival> {
        let block = creature.position.block;
        let top = creature.silhouette().top();
        let mut first = None;
        for square in block.area.common(self.outline.bounds()).squares() {
            match self.gets_into(square, block.base..block.top(), top)? {
                Arrival::Arrives => return Ok(Arrival::Arrives),
                Arrival::Stopped(obstacle) => first = first.or(obstacle),
            }
        }
        Ok(Arrival::Stopped(first))
    }

    /// Whether it gets to any cube of a column. `top` is that of what is in the highest.
    fn gets_into(&self, square: Square, layers: Range<i32>, top: Length) -> Budgeted<Arrival> {
        let budget = &self.inquiry.budget;
        budget.spend(layers.len())?;
        let mut first = None;
        for layer in layers.clone().rev() {
            if !self.outline.holds(square, layer)
                || !self.inquiry.terrain.is_open(square, layer, budget)
            {
                continue;
            }
            budget.spend(CUBE_COST)?;
            let is_highest = layer + 1 == layers.end;
            let top = if is_highest {
                top
            } else {
                Length::squares(layer + 1)
            };
            match self.gets_to(square, layer, top)? {
                Arrival::Arrives => return Ok(Arrival::Arrives),
                Arrival::Stopped(obstacle) => first = first.or(obstacle),
            }
            // Nothing overhangs, so what hides one cube from the origin hides those below it.
            if !matches!(self.template.shape, AreaShape::Spread | AreaShape::Line) {
                break;
            }
        }
        Ok(Arrival::Stopped(first))
    }

    /// For an open cube of its outline.
    fn gets_to(&self, square: Square, layer: i32, top: Length) -> Budgeted<Arrival> {
        if self.template.falls() {
            return Ok(Arrival::Arrives);
        }
        if let Figure::Line(ray) = self.outline.figure {
            return Ok(self.follow(ray, Block::cube(square, layer)));
        }
        let straight = self.line_of_effect(square, top)?;
        let may_go_round =
            self.template.shape == AreaShape::Spread && matches!(straight, Arrival::Stopped(_));
        if may_go_round && self.spread()?.contains(&(square, layer)) {
            return Ok(Arrival::Arrives);
        }
        Ok(straight)
    }

    fn line_of_effect(&self, square: Square, top: Length) -> Budgeted<Arrival> {
        if self.sight.is_open() && !self.starts.is_empty() {
            return Ok(Arrival::Arrives);
        }
        let corners = self.sight.viewpoint.corners(square);
        let mut first = None;
        for start in &self.starts {
            for line in start.lines_to(&corners) {
                let Some(obstacle) = self.sight.blocker(&line, top, Counting::All)? else {
                    return Ok(Arrival::Arrives);
                };
                first.get_or_insert(obstacle);
            }
        }
        Ok(Arrival::Stopped(first))
    }

    /// A line must start into a square that the origin is in, and ends at the first barrier.
    fn follow(&self, ray: Ray, cube: Block) -> Arrival {
        let terrain = self.inquiry.terrain;
        let budget = &self.inquiry.budget;
        let is_on_its_way = |start: &Start| ray.passes_over(Area::of(start.corners.square));
        let Some(slope) = ray
            .to(cube)
            .filter(|_| self.starts.iter().any(is_on_its_way))
        else {
            return Arrival::Stopped(None);
        };
        for wall in terrain.walls.along(slope.plan, budget) {
            if wall.segment.touches(slope.plan) {
                return Arrival::Stopped(Some(Obstacle::Wall(*wall)));
            }
        }
        for rise in terrain.relief.along(slope.plan, budget) {
            if rise.segment.touches(slope.plan) && terrain.is_above(rise, slope) {
                return Arrival::Stopped(Some(Obstacle::Rise(*rise)));
            }
        }
        Arrival::Arrives
    }

    fn spread(&self) -> Budgeted<&HashSet<(Square, i32)>> {
        if let Some(known) = self.spread.get() {
            return Ok(known);
        }
        let starts = self.starts.iter().map(|start| start.corners.square);
        let found = spread::cubes(self.inquiry, &self.outline, starts)?;
        Ok(self.spread.get_or_init(|| found))
    }

    /// What gives a creature the least cover that it has, as against a shot from the origin.
    fn cover(&self, creature: &Combatant) -> Budgeted<Option<Obstacle<'a>>> {
        if !self.template.allows_cover() {
            return Ok(None);
        }
        let shields = self.shields(creature);
        if self.sight.is_open() && shields.is_empty() {
            return Ok(None);
        }
        let target = creature.silhouette();
        let mut hard = None;
        let mut soft = None;
        for corners in self.parts_to_aim_at(creature) {
            for start in &self.starts {
                let lines = start.lines_to(&corners);
                if let Some(obstacle) = self.hard_cover(&lines, &target)? {
                    hard.get_or_insert(obstacle);
                } else if let Some(shield) = self.soft_cover(&lines, &target, &shields)? {
                    soft.get_or_insert(shield);
                } else {
                    return Ok(None);
                }
            }
        }
        Ok(soft.or(hard))
    }

    fn parts_to_aim_at(&self, creature: &Combatant) -> Vec<Corners> {
        let viewpoint = &self.sight.viewpoint;
        let space = creature.area().common(self.outline.bounds());
        let mut parts = vec![viewpoint.outer_corners(space)];
        if space.count() > 1 && self.inquiry.ask(|rules| *rules.cover.shots_pick_a_square) {
            parts.extend(space.squares().map(|square| viewpoint.corners(square)));
        }
        parts
    }

    /// The others that might give a creature soft cover.
    fn shields(&self, creature: &Combatant) -> Vec<&'a Combatant> {
        let inquiry = self.inquiry;
        let between = self.outline.origin.around(0).spanning(creature.area());
        let shooter = self.shooter.map(|shooter| shooter.group);
        inquiry.gather(between, |other| {
            other.group != creature.group
                && Some(other.group) != shooter
                && inquiry
                    .ask(|rules| areas::creatures_shield(rules) && cover::is_given_by(rules, other))
        })
    }

    fn hard_cover(&self, lines: &[Line], target: &Silhouette) -> Budgeted<Option<Obstacle<'a>>> {
        let counting = Counting::Cover {
            target,
            melee: false,
            adjacent: false,
        };
        for line in lines {
            if let Some(obstacle) = self.sight.blocker(line, target.feet, counting)? {
                return Ok(Some(obstacle));
            }
        }
        Ok(None)
    }

    fn soft_cover(
        &self,
        lines: &[Line],
        target: &Silhouette,
        shields: &[&'a Combatant],
    ) -> Budgeted<Option<Obstacle<'a>>> {
        for &shield in shields {
            self.inquiry.budget.spend(CUBE_COST)?;
            let feet = shield.position.feet;
            let heights = [feet, feet + Length::squares(shield.position.block.cubes)];
            for line in lines {
                for end in [target.feet, target.top()] {
                    if self.sight.slope(line, end).enters(shield.area(), heights) {
                        return Ok(Some(Obstacle::Creature(shield)));
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The squares at the origin that are open at its height, and that no wall parts from it.
fn starts(inquiry: &Inquiry<'_>, sight: &Sight<'_>, origin: Origin) -> Vec<Start> {
    let terrain = inquiry.terrain;
    let point = Point::from([origin.at.x, origin.at.y]);
    let mut starts = Vec::new();
    for (corner, way) in [(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().enumerate() {
        let square = origin.at.shifted(way);
        let is_open = terrain.extent.holds(square)
            && !terrain.passage.is_solid(square)
            && terrain.floor_under(Area::of(square), &inquiry.budget) <= origin.height;
        if !is_open {
            continue;
        }
        let corners = sight.viewpoint.corners(square);
        if corners.point(corner).is_within(NEAR, point) {
            starts.push(Start { corners, corner });
        }
    }
    starts
}

/// The starts that the caster has a line of effect to.
fn seen_by(
    inquiry: &Inquiry<'_>,
    caster: &Combatant,
    origin: Origin,
    starts: &[Start],
) -> Budgeted<Vec<Start>> {
    let eye = Sight::new(inquiry, &caster.silhouette(), origin.around(1));
    starts.iter().copied().all_where(|start| {
        for own in eye.viewpoint.origins() {
            for fan in own.lines_to(&start.corners) {
                let line = &fan[start.corner];
                if eye.blocker(line, origin.height, Counting::All)?.is_none() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    })
}
