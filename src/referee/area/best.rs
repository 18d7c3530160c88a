//! The aim that catches the most foes and no ally.
//!
//! Every aim is first counted in plan, and then as if nothing were in its way. Both counts can only be too high, so
//! lines are drawn only for an aim that might beat the best so far.

use super::Toward;
use super::aim::{Aim, Casting, Tally};
use super::cast::Cast;
use crate::grid::{Area, Budgeted, BudgetedSearch, Origin, Square};
use crate::rules::{AreaShape, Combatant, distance};
use crate::units::Length;

const USUAL_RANGE: Length = Length::feet(100);
/// The work of making an outline, and of keeping a plan or one of its foes.
const OUTLINE_COST: usize = 32;
const KEEPING_COST: usize = 64;

/// An aim as seen from above.
struct Plan<'a> {
    at: Square,
    toward: Option<Toward>,
    /// Those that it might catch, at some height and slope.
    foes: Vec<&'a Combatant>,
}

struct Search<'s, 'a> {
    casting: &'s Casting<'a>,
    caster: &'a Combatant,
    best: Option<Tally<'a>>,
}

impl<'a> Casting<'a> {
    /// Of equals it is a level one at the usual height, if any is, and then the nearest.
    pub fn best(&self, caster: &'a Combatant) -> Budgeted<Option<Cast<'a>>> {
        let mut search = Search {
            casting: self,
            caster,
            best: None,
        };
        let plans = search.plans()?;
        for plan in &plans {
            if search.would_be_beaten_by(plan.foes.len()) {
                let origin = Origin::new(plan.at, self.usual_height(plan.at));
                search.try_aim(plan, origin, plan.toward)?;
            }
        }
        for plan in &plans {
            if search.would_be_beaten_by(plan.foes.len()) {
                search.try_heights_and_slopes(plan)?;
            }
        }
        Ok(search.best.map(|tally| tally.cast))
    }
}

impl<'a> Search<'_, 'a> {
    fn would_be_beaten_by(&self, foes: usize) -> bool {
        foes > self.best.as_ref().map_or(0, |best| best.foes)
    }

    /// Those that might catch a foe, the most natural first.
    fn plans(&self) -> Budgeted<Vec<Plan<'a>>> {
        let casting = self.casting;
        let budget = &casting.inquiry.budget;
        let origins = self.origins()?;
        let Some(span) = origins.iter().copied().map(Area::of).reduce(Area::spanning) else {
            return Ok(Vec::new());
        };
        let mut near = casting.creatures_in(span.widened(casting.template.squares()));
        near.retain(|creature| !casting.is_ally(creature));
        let mut plans = Vec::new();
        for at in origins {
            for toward in self.directions(at) {
                budget.spend(OUTLINE_COST + near.len())?;
                let foes = self.under(at, toward, &near);
                if !foes.is_empty() {
                    budget.spend(KEEPING_COST * (1 + foes.len()))?;
                    plans.push(Plan { at, toward, foes });
                }
            }
        }
        Ok(plans)
    }

    fn under(
        &self,
        at: Square,
        toward: Option<Toward>,
        foes: &[&'a Combatant],
    ) -> Vec<&'a Combatant> {
        let (dx, dy) = at.towards(toward.map_or(at, |toward| toward.at));
        // The slope has no part in this, but with none a way straight up would be no way at all.
        let way = [dx, dy, 1];
        let origin = Origin::new(at, Length::ZERO);
        let outlines = self.casting.template.outlines(origin, way, None);
        let mut under = Vec::new();
        for &foe in foes {
            if outlines.iter().any(|outline| outline.may_cover(foe.area())) {
                under.push(foe);
            }
        }
        under
    }

    /// How far from the caster the origin may be, if the search is to choose among all intersections.
    fn range(&self) -> Option<Length> {
        let question = self.casting.question;
        if question.at.is_some() || question.shape.is_aimed() {
            return None;
        }
        Some(question.within.unwrap_or(USUAL_RANGE))
    }

    fn distance_to(&self, origin: Origin) -> Length {
        distance::alternating(origin.gap(self.caster.position.block))
    }

    /// The nearest first.
    fn origins(&self) -> Budgeted<Vec<Square>> {
        let Some(range) = self.range() else {
            return Ok(self.casting.given_or_corners());
        };
        let inquiry = self.casting.inquiry;
        let near = self.caster.area().widened(range.count(Length::SQUARE));
        let near = near
            .intersections()
            .common(inquiry.terrain.extent.intersections());
        inquiry.budget.spend(KEEPING_COST * near.count())?;
        let away = |&at: &Square| self.distance_to(Origin::new(at, self.caster.position.feet));
        let mut origins: Vec<Square> = near.squares().filter(|at| away(at) <= range).collect();
        origins.sort_by_cached_key(away);
        Ok(origins)
    }

    /// How many squares away on each axis the intersection that it points at may be.
    fn pointing_range(&self) -> i32 {
        let template = self.casting.template;
        match template.shape {
            _ if self.casting.question.toward.is_some() => 0,
            AreaShape::Cone => 1,
            AreaShape::Line => template.squares(),
            _ => 0,
        }
    }

    /// The straightest first. The origin itself stands for straight up and down.
    fn directions(&self, from: Square) -> Vec<Option<Toward>> {
        let range = self.pointing_range();
        if range == 0 {
            return vec![self.casting.question.toward];
        }
        let mut ends: Vec<Square> = Area::of(from).widened(range).squares().collect();
        ends.sort_by_key(|to| (to.x - from.x).abs() + (to.y - from.y).abs());
        ends.into_iter().map(|to| Some(to.into())).collect()
    }

    fn try_heights_and_slopes(&mut self, plan: &Plan<'a>) -> Budgeted<()> {
        let usual = self.casting.usual_height(plan.at);
        let mut heights = self.heights(plan, usual)?;
        let floors = self.casting.floors_at(plan.at);
        let is_odd = |height: Length| {
            Length::squares(height.count(Length::SQUARE)) != height && !floors.contains(&height)
        };
        heights.sort_by_key(|&height| (is_odd(height), (height - usual).abs(), height));
        heights.dedup();
        if heights.len() > 2 && !self.sees_highest(plan, &heights)? {
            return Ok(());
        }
        for height in heights {
            let origin = Origin::new(plan.at, height);
            if height != usual {
                self.try_aim(plan, origin, plan.toward)?;
            }
            let Some(level) = plan.toward else {
                continue;
            };
            for layers in 1..=self.pointing_range() {
                let rise = Length::squares(layers);
                for end in [height - rise, height + rise] {
                    self.try_aim(plan, origin, Some(level.at_height(end)))?;
                }
            }
        }
        Ok(())
    }

    /// For a cone or a line, the top and bottom of its caster. Otherwise each floor and layer that is near a foe.
    fn heights(&self, plan: &Plan<'a>, usual: Length) -> Budgeted<Vec<Length>> {
        let casting = self.casting;
        if casting.question.elevation.is_some() {
            return Ok(vec![usual]);
        }
        let ceiling = casting.inquiry.terrain.ceiling;
        let under_the_roof = |height: Length| height.min(ceiling.unwrap_or(height));
        if let Some(shooter) = casting.shooter() {
            return Ok(vec![usual, under_the_roof(shooter.silhouette().top())]);
        }
        let mut heights = casting.floors_at(plan.at);
        let Some(&floor) = heights.iter().min() else {
            return Ok(heights);
        };
        let template = casting.template;
        let reach = template.height.unwrap_or_default().max(template.size);
        let reach = reach.count_up(Length::SQUARE);
        let lowest = floor.count(Length::SQUARE);
        let lifts = self.lifts(plan.at);
        for foe in &plan.foes {
            let block = foe.position.block;
            for layer in lowest.max(block.base - reach)..=block.top() + reach {
                casting.inquiry.budget.spend(lifts.len())?;
                let lifted = lifts.iter().map(|&lift| Length::squares(layer) + lift);
                heights.extend(lifted.filter(|&it| it >= floor).map(under_the_roof));
            }
        }
        Ok(heights)
    }

    /// How far above the bottom of a layer an origin is tried. From higher in it, an area gets over more, and a cylinder
    /// gets into another layer.
    fn lifts(&self, at: Square) -> Vec<Length> {
        let inquiry = self.casting.inquiry;
        let template = self.casting.template;
        let bounds = Area::footprint(at, 0).widened(template.squares());
        let crossed = bounds.spanning(self.caster.area());
        let mut lifts = vec![Length::ZERO];
        if template.falls() {
            lifts.extend(template.height.map(|_| Length::feet(1)));
        } else if template.height.is_some() || inquiry.terrain.is_uneven(crossed, &inquiry.budget) {
            lifts.push(Length::feet(4));
        }
        lifts
    }

    /// Nothing overhangs, so a caster that has no line of effect to the highest origin has none to any.
    fn sees_highest(&self, plan: &Plan<'a>, heights: &[Length]) -> Budgeted<bool> {
        let highest = heights.iter().copied().max().unwrap_or_default();
        let casts = self.casting.casts(Aim {
            origin: Origin::new(plan.at, highest),
            toward: plan.toward,
        })?;
        Ok(casts.iter().any(|cast| cast.is_in_sight))
    }

    fn try_aim(&mut self, plan: &Plan<'a>, origin: Origin, toward: Option<Toward>) -> Budgeted<()> {
        let aim = Aim { origin, toward };
        let is_too_far = self
            .range()
            .is_some_and(|range| self.distance_to(origin) > range);
        if is_too_far || !self.is_promising(plan, aim)? {
            return Ok(());
        }
        let casts = self.casting.casts(aim)?;
        if !casts.iter().any_where(|cast| self.is_allowed(cast))? {
            return Ok(());
        }
        if let Some(tally) = self.casting.choose_row(casts)?
            && tally.catches_foes_alone()
            && self.would_be_beaten_by(tally.foes)
        {
            self.best = Some(tally);
        }
        Ok(())
    }

    /// Whether it would beat the best so far, with nothing in its way.
    fn is_promising(&self, plan: &Plan<'a>, aim: Aim) -> Budgeted<bool> {
        let budget = &self.casting.inquiry.budget;
        if !self.would_be_beaten_by(plan.foes.len()) {
            return Ok(false);
        }
        for outline in self.casting.outlines(aim) {
            budget.spend(OUTLINE_COST)?;
            let mut foes = 0;
            for foe in &plan.foes {
                let block = foe.position.block;
                budget.spend(block.area.count() * block.cubes as usize)?;
                foes += usize::from(outline.touches(block));
            }
            if self.would_be_beaten_by(foes) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the caster can place it, and it spares every ally.
    fn is_allowed(&self, cast: &Cast<'a>) -> Budgeted<bool> {
        if !cast.is_in_sight {
            return Ok(false);
        }
        for creature in self.casting.creatures_in(cast.outline.bounds()) {
            if self.casting.is_ally(creature) && cast.catches(creature)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
