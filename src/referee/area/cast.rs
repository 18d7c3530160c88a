//! One area at one origin: which cubes it gets to, and what that means for a creature.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::spread;
use crate::grid::{
    Area, Block, Budgeted, BudgetedSearch, Corners, Origin, Point, Ray, Slope, Square,
};
use crate::referee::scene::{Counting, Inquiry, Obstacle, Sight};
use crate::rules::{AreaShape, Combatant, Placed, Silhouette, areas};
use crate::units::{Length, Size};

/// Which way an area goes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    Around,
    /// One of the eight directions.
    Cone((i32, i32)),
    Line(Ray),
}

/// Where an area would be with nothing in its way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub shape: AreaShape,
    pub size: Length,
    pub at: Square,
    pub height: Length,
    /// For a cylinder: whether it stops at `height`.
    pub has_top: bool,
    pub heading: Heading,
    pub toward: Option<Square>,
}

impl Outline {
    pub fn origin(&self) -> Origin {
        Origin {
            at: self.at,
            layer: self.height.count(Length::SQUARE),
        }
    }

    pub fn bounds(&self) -> Area {
        self.origin().around(self.size.count(Length::SQUARE))
    }

    /// In plan.
    #[inline]
    pub fn holds(&self, square: Square) -> bool {
        let origin = self.origin();
        areas::is_within(self.size, origin.offset(square, origin.layer))
            && match self.heading {
                Heading::Around => true,
                Heading::Cone(way) => origin.faces(way, square),
                Heading::Line(ray) => ray.to(square).is_some(),
            }
    }

    /// The highest of a body's layers that it has over a square which it [holds](Self::holds).
    fn highest_layer(&self, square: Square, body: &Combatant) -> Option<i32> {
        let origin = self.origin();
        let Block { base, cubes, .. } = body.position.block;
        (base..base + cubes).rev().find(|&layer| match self.shape {
            AreaShape::Cylinder => !self.has_top || body.position.feet < self.height,
            AreaShape::Line => layer == origin.layer,
            _ => areas::is_within(self.size, origin.offset(square, layer)),
        })
    }

    /// The squares of a body that it would take in, each with the highest layer.
    pub fn cubes_of(&self, body: &Combatant) -> impl Iterator<Item = (Square, i32)> {
        let held = body
            .area()
            .common(self.bounds())
            .squares()
            .filter(|&square| self.holds(square));
        held.filter_map(move |square| Some((square, self.highest_layer(square, body)?)))
    }
}

/// What becomes of a creature within an outline in plan.
pub(super) enum Fate {
    Caught,
    OutOfItsHeight,
    Behind(Option<Obstacle<'static>>),
}

pub(super) struct Cast<'a> {
    inquiry: &'a Inquiry<'a>,
    pub outline: Outline,
    sight: Sight<'a>,
    /// The squares round the origin that it starts in, each with the corner that is the origin.
    sources: Vec<(Corners, usize)>,
    /// Whether the caster has a line of effect to the origin.
    pub is_in_sight: bool,
    spread: OnceCell<HashSet<(Square, i32)>>,
}

impl<'a> Cast<'a> {
    /// An origin that lies on a wall is on the caster's side of it, or with no caster on both.
    pub fn new(
        inquiry: &'a Inquiry<'a>,
        outline: Outline,
        caster: Option<Placed<'_>>,
    ) -> Budgeted<Self> {
        /// A wall that is this near the origin passes through it.
        const NEAR: i64 = Point::UNIT / 10;
        let terrain = inquiry.terrain;
        let Outline { at, height, .. } = outline;
        let block = Block {
            area: Area::footprint(at, 0),
            base: 0,
            cubes: 0,
        };
        let point = Silhouette {
            block,
            feet: height,
            ..Silhouette::standing(Size::Fine)
        };
        let sight = Sight::new(inquiry, &point, outline.bounds());
        let origin = Point::from([at.x, at.y]);
        let squares = [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|way| at.shifted(way));
        let is_open = |&(_, square): &(usize, Square)| {
            terrain.extent.holds(square)
                && !terrain.passage.is_solid(square)
                && terrain.floor_under(Area::of(square), &inquiry.budget) <= height
        };
        let corners = squares
            .into_iter()
            .enumerate()
            .filter(is_open)
            .map(|(corner, square)| (sight.viewpoint.corners(square), corner));
        let sources: Vec<_> = corners
            .filter(|(corners, corner)| corners.point(*corner).is_within(NEAR, origin))
            .collect();
        let seen = caster.map(|caster| {
            let eye = Sight::new(inquiry, &caster.silhouette(), outline.origin().around(1));
            sources.iter().copied().all_where(|(corners, corner)| {
                let lines = eye
                    .viewpoint
                    .origins()
                    .iter()
                    .flat_map(|own| own.lines_to(corners))
                    .map(|fan| fan[*corner]);
                lines.any_where(|line| Ok(eye.blocker(line, height, Counting::All)?.is_none()))
            })
        });
        let seen = seen.transpose()?.filter(|seen| !seen.is_empty());
        let is_in_sight = seen.is_some() || caster.is_none();
        Ok(Self {
            inquiry,
            outline,
            sight,
            sources: seen.unwrap_or(sources),
            is_in_sight,
            spread: OnceCell::new(),
        })
    }

    /// Whether it gets to a cube that is in its outline, and if not, what stops it. `top` is that of what is in the cube.
    fn gets_to(
        &self,
        square: Square,
        layer: i32,
        top: Length,
    ) -> Budgeted<Result<(), Option<Obstacle<'static>>>> {
        let terrain = self.inquiry.terrain;
        self.inquiry.budget.spend(8)?;
        if !terrain.is_open(square, layer, &self.inquiry.budget) {
            return Ok(Err(None));
        }
        let stopped = match (self.outline.shape, self.outline.heading) {
            (AreaShape::Cylinder, _) => return Ok(Ok(())),
            (_, Heading::Line(ray)) => return Ok(self.barrier_on(ray, square).map_or(Ok(()), Err)),
            _ => self.line_of_effect(square, top)?,
        };
        let goes_round = stopped.is_err()
            && self.outline.shape == AreaShape::Spread
            && self.spread()?.contains(&(square, layer));
        Ok(if goes_round { Ok(()) } else { stopped })
    }

    fn line_of_effect(
        &self,
        square: Square,
        top: Length,
    ) -> Budgeted<Result<(), Option<Obstacle<'static>>>> {
        if self.sight.is_open() && !self.sources.is_empty() {
            return Ok(Ok(()));
        }
        let corners = self.sight.viewpoint.corners(square);
        let mut first = None;
        for line in self
            .sources
            .iter()
            .flat_map(|(source, corner)| source.lines_to(&corners)[*corner])
        {
            let Some(obstacle) = self.sight.blocker(&line, top, Counting::All)? else {
                return Ok(Ok(()));
            };
            first.get_or_insert(obstacle);
        }
        Ok(Err(first))
    }

    /// A line runs through the middle of its layer, and must start into a square that the origin is in.
    #[expect(
        clippy::option_option,
        reason = "rock round the origin stops it, and has no name"
    )]
    fn barrier_on(&self, ray: Ray, square: Square) -> Option<Option<Obstacle<'static>>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let plan = ray.to(square)?;
        if !self
            .sources
            .iter()
            .any(|(source, _)| ray.to(source.square).is_some())
        {
            return Some(None);
        }
        let slope = Slope {
            plan,
            heights: [Length::squares(self.outline.origin().layer) + Length::SQUARE / 2; 2],
        };
        let wall = terrain
            .walls
            .along(plan, budget)
            .find(|wall| wall.segment.touches(plan));
        let rise = || {
            terrain
                .relief
                .along(plan, budget)
                .find(|it| it.segment.touches(plan) && terrain.is_above(it, slope))
        };
        wall.map(|&wall| Obstacle::Wall(wall))
            .or_else(|| Some(Obstacle::Rise(*rise()?)))
            .map(Some)
    }

    fn spread(&self) -> Budgeted<&HashSet<(Square, i32)>> {
        if let Some(known) = self.spread.get() {
            return Ok(known);
        }
        let found = spread::cubes(
            self.inquiry,
            &self.outline,
            self.sources.iter().map(|(source, _)| source.square),
        )?;
        Ok(self.spread.get_or_init(|| found))
    }

    /// In the origin's layer, or for a cylinder, at the floor.
    pub fn squares(&self) -> Budgeted<Vec<Square>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let outline = &self.outline;
        outline
            .bounds()
            .common(terrain.extent)
            .squares()
            .filter(|&square| outline.holds(square))
            .all_where(|&square| {
                let floor = || terrain.floor_under(Area::of(square), budget);
                let layer = match outline.shape {
                    AreaShape::Cylinder if outline.has_top && floor() >= outline.height => {
                        return Ok(false);
                    }
                    AreaShape::Cylinder => floor().count(Length::SQUARE),
                    _ => outline.origin().layer,
                };
                Ok(self
                    .gets_to(square, layer, Length::squares(layer + 1))?
                    .is_ok())
            })
    }

    pub fn fate(&self, body: &Combatant) -> Budgeted<Fate> {
        let mut fate = Fate::OutOfItsHeight;
        let top = body.silhouette().top();
        self.inquiry
            .budget
            .spend(body.area().count() * body.width as usize)?;
        for (square, layer) in self.outline.cubes_of(body) {
            let is_its_top = layer == body.position.block.top() - 1;
            match self.gets_to(
                square,
                layer,
                if is_its_top {
                    top
                } else {
                    Length::squares(layer + 1)
                },
            )? {
                Ok(()) => return Ok(Fate::Caught),
                Err(obstacle) if !matches!(fate, Fate::Behind(Some(_))) => {
                    fate = Fate::Behind(obstacle)
                }
                Err(_) => {}
            }
        }
        Ok(fate)
    }

    /// What gives a creature cover, as it would against a shot from the origin.
    pub fn cover(&self, body: &Combatant) -> Budgeted<Option<Obstacle<'static>>> {
        if !self.outline.shape.allows_cover() || self.sight.is_open() {
            return Ok(None);
        }
        let target = &body.silhouette();
        let mut found = None;
        let corners = self
            .sight
            .viewpoint
            .outer_corners(body.area().common(self.outline.bounds()));
        for (source, corner) in &self.sources {
            let blocker = |line| {
                self.sight
                    .blocker(
                        line,
                        target.feet,
                        Counting::Cover {
                            target,
                            melee: false,
                            adjacent: false,
                        },
                    )
                    .transpose()
            };
            let Some(obstacle) = source.lines_to(&corners)[*corner]
                .iter()
                .find_map(blocker)
                .transpose()?
            else {
                return Ok(None);
            };
            found.get_or_insert(obstacle);
        }
        Ok(found)
    }
}
