//! Choosing an origin and a direction.

use std::cmp::Reverse;

use super::AreaQuestion;
use super::cast::{Cast, Fate, Heading, Outline};
use crate::grid::{Area, Budgeted, BudgetedSearch, DIRECTIONS, Offset, Ray, Square, compass};
use crate::referee::scene::Inquiry;
use crate::rules::{AreaShape, Combatant, distance};
use crate::units::Length;

const USUAL_RANGE: Length = Length::feet(100);

pub(super) struct Aim<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub question: &'a AreaQuestion,
    pub caster: Option<&'a Combatant>,
}

impl<'a> Aim<'a> {
    /// With no caster, everyone is a foe.
    pub fn is_ally(&self, creature: &Combatant) -> bool {
        self.caster
            .is_some_and(|caster| !caster.is_foe_of(creature))
    }

    /// Those that an area in `bounds` could catch. A cone or a line shoots away from its caster.
    pub fn creatures_in(&self, bounds: Area) -> Vec<&'a Combatant> {
        let spared = self
            .caster
            .filter(|_| self.question.shape.is_aimed())
            .map(|caster| caster.group);
        self.inquiry.gather(bounds, |it| Some(it.group) != spared)
    }

    /// The one that catches the most foes, and for `best`, that the caster can place and that catches no ally. Of
    /// equals it is the first. Each is first counted as if nothing were in the way, so few need their lines drawn.
    pub fn choose(&self) -> Budgeted<Option<Cast<'a>>> {
        let budget = &self.inquiry.budget;
        let best_only = self.question.best;
        let outlines = self.outlines()?;
        let near = outlines
            .iter()
            .map(Outline::bounds)
            .reduce(Area::spanning)
            .map_or(Vec::new(), |it| self.creatures_in(it));
        let (allies, foes): (Vec<&Combatant>, Vec<&Combatant>) =
            near.into_iter().partition(|it| self.is_ally(it));
        let work: usize = foes.iter().map(|foe| 1 + foe.area().count()).sum();
        let mut hopes = Vec::new();
        for (place, outline) in outlines.iter().enumerate() {
            budget.spend(work)?;
            let bounds = outline.bounds();
            let is_inside = |foe: &&&Combatant| {
                foe.area().overlaps(bounds) && outline.cubes_of(foe).next().is_some()
            };
            hopes.push((Reverse(foes.iter().filter(is_inside).count()), place));
        }
        hopes.retain(|&(Reverse(most), _)| most > 0 || !best_only);
        hopes.sort_unstable();
        let mut best: Option<((Reverse<usize>, usize), Cast<'a>)> = None;
        for hope @ (_, place) in hopes {
            if best.as_ref().is_some_and(|(rank, _)| *rank < hope) {
                break;
            }
            let cast = Cast::new(
                self.inquiry,
                outlines[place],
                self.caster.map(Combatant::placed),
            )?;
            let bounds = outlines[place].bounds();
            let catches = |it: &&&Combatant| {
                Ok(it.area().overlaps(bounds) && matches!(cast.fate(it)?, Fate::Caught))
            };
            if best_only && (!cast.is_in_sight || allies.iter().any_where(catches)?) {
                continue;
            }
            let rank = (Reverse(foes.iter().all_where(catches)?.len()), place);
            if (rank.0.0 > 0 || !best_only) && best.as_ref().is_none_or(|(known, _)| rank < *known)
            {
                best = Some((rank, cast));
            }
        }
        Ok(best.map(|(_, cast)| cast))
    }

    /// Every aim that the question leaves open, the most natural first.
    fn outlines(&self) -> Budgeted<Vec<Outline>> {
        let Inquiry {
            terrain, budget, ..
        } = self.inquiry;
        let &AreaQuestion {
            shape,
            feet: size,
            elevation,
            ..
        } = self.question;
        let mut outlines = Vec::new();
        for at in self.origins()? {
            let square = Square::new(
                at.x.min(terrain.extent.width - 1),
                at.y.min(terrain.extent.height - 1),
            );
            let feet = self
                .caster
                .filter(|_| shape.is_aimed())
                .map(|caster| caster.silhouette().feet);
            let height = elevation
                .or(feet)
                .unwrap_or_else(|| terrain.floor_under(Area::of(square), budget));
            let around = Outline {
                shape,
                size,
                at,
                height,
                has_top: elevation.is_some(),
                heading: Heading::Around,
                toward: None,
            };
            let aimed = |way, heading| Outline {
                heading,
                toward: Some(at.shifted(way)),
                ..around
            };
            match shape {
                AreaShape::Cone => {
                    outlines.extend(
                        self.ways(at)
                            .into_iter()
                            .map(|way| aimed(way, Heading::Cone(compass(way)))),
                    );
                }
                AreaShape::Line => {
                    for way in self.ways(at) {
                        outlines
                            .extend(Ray::from(at, way).map(|ray| aimed(way, Heading::Line(ray))));
                    }
                }
                _ => outlines.push(around),
            }
        }
        Ok(outlines)
    }

    fn origins(&self) -> Budgeted<Vec<Square>> {
        let (Some(caster), None) = (self.caster, self.question.at) else {
            return Ok(Vec::from_iter(self.question.at));
        };
        let own = caster.area();
        let extent = self.inquiry.terrain.extent;
        let intersections = Area {
            width: extent.width + 1,
            height: extent.height + 1,
            ..extent
        };
        if self.question.shape.is_aimed() {
            let corners = [
                (0, 0),
                (own.width, 0),
                (0, own.height),
                (own.width, own.height),
            ]
            .map(|way| own.corner().shifted(way));
            let mut corners: Vec<Square> = corners
                .into_iter()
                .filter(|&at| intersections.holds(at))
                .collect();
            let apart = |at: &Square| {
                self.question
                    .toward
                    .map(|toward| at.towards(toward))
                    .map(|(dx, dy)| dx * dx + dy * dy)
            };
            corners.sort_by_key(apart);
            return Ok(corners);
        }
        let within = self.question.within.unwrap_or(USUAL_RANGE);
        let away = |at: &Square| {
            let gap = |at: i32, low: i32, high: i32| at - at.clamp(low, high);
            distance::alternating(Offset::new(
                gap(at.x, own.x, own.right()),
                gap(at.y, own.y, own.bottom()),
                0,
            ))
        };
        let near = Area {
            width: own.width + 1,
            height: own.height + 1,
            ..own
        }
        .widened(within.count(Length::SQUARE))
        .common(intersections);
        self.inquiry
            .budget
            .spend(4 * size_of::<Outline>() * near.count())?;
        let mut origins: Vec<Square> = near.squares().filter(|at| away(at) <= within).collect();
        origins.sort_by_cached_key(away);
        Ok(origins)
    }

    /// A line may point at any intersection within its length.
    fn ways(&self, from: Square) -> Vec<(i32, i32)> {
        let mut ways: Vec<(i32, i32)> = match (self.question.toward, self.question.shape) {
            (Some(toward), _) => vec![from.towards(toward)],
            (None, AreaShape::Cone) => DIRECTIONS.into(),
            (None, _) => Area::of(from)
                .widened(self.question.feet.count(Length::SQUARE))
                .squares()
                .map(|to| from.towards(to))
                .collect(),
        };
        ways.retain(|&way| way != (0, 0));
        ways.sort_by_key(|(dx, dy)| dx.abs() + dy.abs());
        ways
    }
}
