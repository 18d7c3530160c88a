//! The facts of one creature's look at another: the light, the fog and the ground between them.

use std::collections::HashMap;

use super::zones::Layer;
use super::{Inquiry, Obstacle, Tracing};
use crate::grid::{Area, Block, Budgeted, Square, strips_between};
use crate::rules::creature::LightLevel;
use crate::rules::ground::water::Stratum;
use crate::rules::roll::unseen::Glances;
use crate::rules::sight::hiding::{self, Shelter};
use crate::rules::sight::light::{self, Illumination};
use crate::rules::sight::{self, Haze, Sightline, Veil, View};
use crate::rules::{Combatant, Cover, Placed, Silhouette, distance};

/// All that one creature makes of another, walls included.
pub(in crate::referee) struct Look<'a> {
    pub line: Sightline,
    pub view: View,
    /// Against a shot, creatures aside.
    pub cover: Cover,
    pub obstacle: Option<Obstacle<'a>>,
    pub shelter: Option<Shelter>,
}

impl<'a> Inquiry<'a> {
    /// Whether the map leaves everyone in plain sight, and on dry land.
    #[inline]
    pub fn is_clear_day(&self) -> bool {
        self.terrain.lighting.ambient >= LightLevel::Normal && self.terrain.zones.are_plain()
    }

    #[inline]
    pub fn strata(&self, from: &Silhouette, to: &Silhouette) -> [Stratum; 2] {
        [from, to].map(|body| self.terrain.stratum(body, &self.budget))
    }

    /// The facts that can put a body out of sight altogether. It has no `screen`.
    pub fn bare_sightline(&self, viewer: Placed<'_>, to: &Silhouette) -> Budgeted<Sightline> {
        let from = viewer.silhouette();
        let strata = self.strata(&from, to);
        let is_below = |it: &Stratum| matches!(it, Stratum::Submerged | Stratum::Burrowed);
        let senses = &viewer.combatant.creature.senses;
        Ok(Sightline {
            distance: distance::of(self.rules, self.rules.offset(from.block, to.block)),
            light: self.light_on(to, &from, senses)?,
            haze: if strata.iter().all(is_below) {
                None
            } else {
                self.haze(from.block.area, to.block.area)?
            },
            screen: None,
            strata,
            both_grounded: senses.tremorsense.is_some()
                && !viewer.position.aloft
                && self.is_grounded(to),
        })
    }

    pub fn sightline(&self, viewer: Placed<'_>, to: &Silhouette) -> Budgeted<Sightline> {
        let mut line = self.bare_sightline(viewer, to)?;
        if self.is_clear_day() {
            return Ok(line);
        }
        line.screen = self.thicket_round(to);
        let switch = &self.rules.veils.concealment_by_lines;
        if line.screen.is_none() && (**switch || switch.house) {
            let between = self.screen_between(viewer, to)?;
            line.screen = between.filter(|_| self.ask(|rules| *rules.veils.concealment_by_lines));
        }
        Ok(line)
    }

    /// What keeps a creature out of the viewer's sight altogether, walls aside.
    #[inline]
    pub fn hidden_by(&self, viewer: Placed<'_>, target: Placed<'_>) -> Budgeted<Option<Veil>> {
        let [looker, other] = [viewer.combatant, target.combatant];
        if self.is_clear_day() && looker.status.sightless.is_none() && other.status.unseen.is_none()
        {
            return Ok(None);
        }
        let line = self.bare_sightline(viewer, &target.silhouette())?;
        self.credit_house_if(|| {
            self.rules
                .house_changes(|rules| sight::view(rules, looker, Some(other), &line).total())
        });
        Ok(sight::view(self.rules, looker, Some(other), &line).total())
    }

    /// For a roll. `target` is `None` for a square.
    pub fn glances(
        &self,
        attacker: Placed<'_>,
        target: Option<&Combatant>,
        to: &Silhouette,
    ) -> Budgeted<Glances> {
        let mut glances = Glances {
            forth: self.sightline(attacker, to)?,
            ..Glances::CLEAR
        };
        if let Some(target) = target {
            let from = attacker.silhouette();
            glances.back = self.sightline(target.placed(), &from)?;
            glances.at_target = self.light_on(to, &from, &target.creature.senses)?;
        }
        Ok(glances)
    }

    pub fn look(&self, viewer: Placed<'_>, target: Placed<'_>) -> Budgeted<Look<'a>> {
        let to = target.silhouette();
        let line = self.sightline(viewer, &to)?;
        let mut view =
            self.ask(|rules| sight::view(rules, viewer.combatant, Some(target.combatant), &line));
        let (cover, obstacle) = self.cover_from(|_| false, viewer, &to, Tracing::Shot)?;
        if cover == Cover::Total {
            let is_felt = sight::feels(viewer.combatant, Some(target.combatant), &line);
            view.sense = is_felt.then_some(sight::Sense::Tremorsense);
        }
        let mut shelter = hiding::shelter(view, cover, None);
        if shelter.is_none() && self.rules.hiding.hide_behind_penalty.present {
            let screens =
                |it: Placed<'_>| hiding::hides_behind(self.rules, target.combatant, it.combatant);
            if let (_, Some(Obstacle::Creature(other))) =
                self.cover_from(screens, viewer, &to, Tracing::Shot)?
            {
                shelter = hiding::shelter(view, cover, Some(other.id));
            }
        }
        Ok(Look {
            line,
            view,
            cover,
            obstacle,
            shelter,
        })
    }

    /// Whether a creature cannot see its way in a position, for fog or darkness.
    pub fn is_unsighted(&self, mover: Placed<'_>) -> Budgeted<bool> {
        let body = mover.silhouette();
        let stratum = self.terrain.stratum(&body, &self.budget);
        if stratum == Stratum::Burrowed {
            return Ok(false);
        }
        let zones = &self.terrain.zones;
        let area = body.block.area;
        let fog = zones
            .fog(area)
            .next()
            .filter(|_| stratum != Stratum::Submerged)
            .map(|layer| layer.kind);
        let darkness = zones.darkness(area).next();
        let darkest = match darkness {
            Some(_) => Illumination::LEAST,
            None => Illumination::at(self.terrain.lighting.ambient),
        };
        let mut is_unsighted = fog.is_some();
        if !is_unsighted && sight::is_too_dark(mover.combatant, darkest) {
            let light = self.light_on(&body, &body, &mover.combatant.creature.senses)?;
            is_unsighted = sight::is_too_dark(mover.combatant, light);
        }
        if let Some(kind) = fog.or(darkness).filter(|_| is_unsighted) {
            let row = &self.rules.ground(kind).row;
            self.credit_house_if(|| row.visibility.house || row.darkens.house);
        }
        Ok(is_unsighted && !self.ask(|rules| sight::needs_no_eyes_to_move(rules, mover.combatant)))
    }

    /// A rider touches the ground if its mount does.
    fn is_grounded(&self, body: &Silhouette) -> bool {
        match body.group.map(|group| self.by_id(group)) {
            Some(mount) if mount.carries => !mount.position.aloft,
            _ => body.feet <= self.terrain.floor_under(body.block.area, &self.budget),
        }
    }

    /// Of the kinds of fog between two spaces, the one that hides most.
    fn haze(&self, from: Area, to: Area) -> Budgeted<Option<Haze>> {
        let fogs = self.terrain.zones.fog(from.spanning(to).widened(1));
        let mut thickest = None;
        for kind in fogs.clone().map(|it| it.kind) {
            // A thinner fog is no gap in a thicker one.
            let visibility = |kind| *self.rules.ground(kind).row.visibility;
            let as_thick = fogs
                .clone()
                .filter(|it| visibility(it.kind) <= visibility(kind));
            let Some(on_every_line) = self.fog_between(from, to, &as_thick.collect::<Vec<_>>())?
            else {
                continue;
            };
            let weight = |it: Haze| (it.on_every_line, std::cmp::Reverse(visibility(it.kind)));
            let haze = Haze {
                kind,
                on_every_line,
            };
            if thickest.is_none_or(|known| weight(haze) > weight(known)) {
                thickest = Some(haze);
            }
        }
        Ok(thickest)
    }

    /// `None` if some corner has four clear lines to a square of the target; otherwise whether no line at all is clear.
    fn fog_between(&self, from: Area, to: Area, fogs: &[&Layer]) -> Budgeted<Option<bool>> {
        let has_fog = |area: Area| fogs.iter().any(|it| it.squares.any_in(area));
        let is_open = |square: &Square| !has_fog(Area::of(*square));
        let mut on_every_line = true;
        self.budget.spend(from.count() + to.count())?;
        let targets: Vec<Square> = to.rim().filter(is_open).collect();
        for origin in from.rim().filter(is_open) {
            for &square in &targets {
                let steps = origin.steps_to(square);
                if steps <= 1 {
                    return Ok(None);
                }
                self.budget.spend(16 * steps as usize)?;
                for corner in Area::of(origin).corners() {
                    let is_clear = Area::of(square)
                        .corners()
                        .map(|end| !strips_between(corner, end).any(has_fog));
                    if is_clear == [true; 4] {
                        return Ok(None);
                    }
                    on_every_line &= is_clear == [false; 4];
                }
            }
        }
        Ok(Some(on_every_line))
    }

    /// The ground that screens one on foot in a square: the kind that does it best.
    fn thicket_in(&self, square: Square) -> Option<Veil> {
        let area = Area::of(square);
        let kinds = self.terrain.zones.screens(area).map(|it| it.kind);
        let kind = kinds.max_by_key(|&kind| *self.rules.ground(kind).row.miss_chance)?;
        self.terrain
            .is_at_ground_level(area, &self.budget)
            .then_some(Veil::Ground(kind))
    }

    /// For a body that is wholly inside such ground, the kind that screens its most open square.
    fn thicket_round(&self, body: &Silhouette) -> Option<Veil> {
        let area = body.block.area;
        self.terrain.zones.screens(area).next()?;
        if body.digs || !self.is_grounded(body) {
            return None;
        }
        self.budget.charge(area.count());
        let veils: Option<Vec<Veil>> = area.squares().map(|it| self.thicket_in(it)).collect();
        veils?
            .into_iter()
            .min_by_key(|veil| **veil.miss_chance(self.rules))
    }

    /// What lies on a line from each of the viewer's corners, whichever square of the target it picks.
    fn screen_between(&self, viewer: Placed<'_>, to: &Silhouette) -> Budgeted<Option<Veil>> {
        let from = viewer.silhouette();
        let own = from.block.area;
        let senses = &viewer.combatant.creature.senses;
        let sources = self.lights_near(own.spanning(to.block.area).widened(1), &[from, *to]);
        let is_low = !viewer.position.aloft && self.is_grounded(to);
        let mut known = HashMap::new();
        let mut veil_in = |square: Square| -> Budgeted<Option<Veil>> {
            if own.holds(square)
                || !self.terrain.extent.holds(square)
                || self.terrain.passage.is_solid(square)
            {
                return Ok(None);
            }
            if let Some(&veil) = known.get(&square) {
                return Ok(veil);
            }
            let column = Block {
                area: Area::of(square),
                ..to.block
            };
            let lit = self.light_in(column, &sources, senses)?;
            let away = distance::of(self.rules, self.rules.offset(from.block, column));
            let is_shadowed = light::as_seen(senses, lit, away) < LightLevel::Normal;
            let thicket = self.thicket_in(square).filter(|_| is_low);
            let veil = thicket.or(is_shadowed.then_some(Veil::Shadow));
            known.insert(square, veil);
            Ok(veil)
        };
        let weight = |veil: Option<Veil>| veil.map(|it| **it.miss_chance(self.rules));
        let mut least = None;
        for square in to.block.area.rim() {
            for corner in own.corners() {
                let mut most = veil_in(square)?;
                for end in Area::of(square).corners() {
                    self.budget.spend(8 * corner.steps_to(end) as usize)?;
                    for passed in strips_between(corner, end).flat_map(Area::squares) {
                        most = std::cmp::max_by_key(most, veil_in(passed)?, |&it| weight(it));
                    }
                }
                if most.is_none() {
                    return Ok(None);
                }
                if least.is_none() || weight(most) < weight(least) {
                    least = most;
                }
            }
        }
        Ok(least)
    }
}
