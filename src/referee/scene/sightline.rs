//! The facts of one creature's look at another: the light, the fog and the ground between them.

use super::zones::Layer;
use super::{Inquiry, Obstacle, Screens, Tracing};
use crate::grid::{Area, Budgeted, Square, strips_between};
use crate::rules::creature::LightLevel;
use crate::rules::ground::water::Stratum;
use crate::rules::roll::unseen::Glances;
use crate::rules::sight::hiding::{self, Shelter};
use crate::rules::sight::light::Illumination;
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
        if !self.is_clear_day() {
            line.screen = Screens::new(self, viewer, to.block.area, Some(*to)).before(to)?;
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

    /// Whether [`Self::look`] finds any shelter. Cover is the quickest to tell.
    pub fn is_sheltered(&self, viewer: Placed<'_>, target: Placed<'_>) -> Budgeted<bool> {
        if sight::has_only_eyes(viewer.combatant) {
            let to = target.silhouette();
            let (cover, _) = self.cover_from(|_| false, viewer, &to, Tracing::RoughShot)?;
            if hiding::shelter(View::default(), cover, None).is_some() {
                return Ok(true);
            }
        }
        Ok(self.look(viewer, target)?.shelter.is_some())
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
    pub(super) fn is_grounded(&self, body: &Silhouette) -> bool {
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
}
