//! The ground that screens a target, and in some games the shadow and ground on the way to it.

use std::cell::OnceCell;
use std::cmp::max_by_key;

use rustc_hash::FxHashMap;

use super::Inquiry;
use super::lighting::Source;
use crate::grid::{Area, Block, Budgeted, Square, strips_between};
use crate::rules::creature::LightLevel;
use crate::rules::sight::{Veil, light};
use crate::rules::{Placed, Silhouette, distance};

/// What screens targets from one viewer. It remembers each square that a line has passed.
pub(in crate::referee) struct Screens<'a> {
    inquiry: &'a Inquiry<'a>,
    viewer: Placed<'a>,
    /// The miss chance of the worst that a line could meet, unless lines do not count or could meet nothing.
    worst: Option<i32>,
    /// What the lines lie within.
    area: Area,
    moved: Option<Silhouette>,
    /// The lights that bear on that.
    sources: OnceCell<Vec<Source>>,
    known: FxHashMap<(Square, Level), Option<Veil>>,
}

/// The height at which lines go to a target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Level {
    base: i32,
    /// Both are on the ground.
    is_low: bool,
}

impl<'a> Screens<'a> {
    /// For targets of one size within `targets`. One that is `moved` has brought its light with it.
    pub fn new(
        inquiry: &'a Inquiry<'a>,
        viewer: Placed<'a>,
        targets: Area,
        moved: Option<Silhouette>,
    ) -> Self {
        let area = viewer.block().area.spanning(targets).widened(1);
        Self {
            inquiry,
            viewer,
            worst: inquiry.worst_screen_in(area),
            area,
            moved,
            sources: OnceCell::new(),
            known: FxHashMap::default(),
        }
    }

    pub fn before(&mut self, to: &Silhouette) -> Budgeted<Option<Veil>> {
        let inquiry = self.inquiry;
        let round = inquiry.thicket_round(to);
        if round.is_some() || self.worst.is_none() {
            return Ok(round);
        }
        let between = self.between(to)?;
        Ok(between.filter(|_| inquiry.ask(|rules| *rules.veils.concealment_by_lines)))
    }

    /// What lies on a line from each of the viewer's corners, whichever square of the target it picks.
    fn between(&mut self, to: &Silhouette) -> Budgeted<Option<Veil>> {
        let level = Level {
            base: to.block.base,
            is_low: !self.viewer.position.aloft && self.inquiry.is_grounded(to),
        };
        let mut least = None;
        for square in to.block.area.rim() {
            for corner in self.viewer.block().area.corners() {
                let most = self.on_lines(corner, square, to.block, level)?;
                if most.is_none() {
                    return Ok(None);
                }
                if least.is_none() || self.weight(most) < self.weight(least) {
                    least = most;
                }
            }
        }
        Ok(least)
    }

    fn sources(&self) -> &[Source] {
        self.sources.get_or_init(|| {
            let mut bodies = vec![self.viewer.silhouette()];
            bodies.extend(self.moved);
            self.inquiry.lights_near(self.area, &bodies)
        })
    }

    fn weight(&self, veil: Option<Veil>) -> Option<i32> {
        veil.map(|it| **it.miss_chance(self.inquiry.rules))
    }

    /// The worst on the lines from one corner to those of a square of the target.
    fn on_lines(
        &mut self,
        corner: Square,
        square: Square,
        to: Block,
        level: Level,
    ) -> Budgeted<Option<Veil>> {
        let mut most = self.veil_in(square, to, level)?;
        for end in Area::of(square).corners() {
            self.inquiry
                .budget
                .spend(8 * corner.steps_to(end) as usize)?;
            for passed in strips_between(corner, end).flat_map(Area::squares) {
                if self.weight(most) == self.worst {
                    return Ok(most);
                }
                let veil = self.veil_in(passed, to, level)?;
                most = max_by_key(most, veil, |&it| self.weight(it));
            }
        }
        Ok(most)
    }

    fn veil_in(&mut self, square: Square, to: Block, level: Level) -> Budgeted<Option<Veil>> {
        if let Some(&veil) = self.known.get(&(square, level)) {
            return Ok(veil);
        }
        let inquiry = self.inquiry;
        let terrain = inquiry.terrain;
        let from = self.viewer.block();
        if from.area.holds(square)
            || !terrain.extent.holds(square)
            || terrain.passage.is_solid(square)
        {
            return Ok(None);
        }
        let senses = &self.viewer.combatant.creature.senses;
        let column = Block {
            area: Area::of(square),
            ..to
        };
        let lit = inquiry.light_in(column, self.sources(), senses)?;
        let away = distance::of(inquiry.rules, inquiry.rules.offset(from, column));
        let is_shadowed = light::as_seen(senses, lit, away) < LightLevel::Normal;
        let thicket = inquiry.thicket_in(square).filter(|_| level.is_low);
        let veil = thicket.or(is_shadowed.then_some(Veil::Shadow));
        self.known.insert((square, level), veil);
        Ok(veil)
    }
}

impl Inquiry<'_> {
    fn worst_screen_in(&self, area: Area) -> Option<i32> {
        let switch = &self.rules.veils.concealment_by_lines;
        if !**switch && !switch.house {
            return None;
        }
        let zones = &self.terrain.zones;
        let has_shadow = self.terrain.lighting.ambient < LightLevel::Normal
            || zones.darkness(area).next().is_some();
        let thickets = zones.screens(area).map(|it| Veil::Ground(it.kind));
        let veils = thickets.chain(has_shadow.then_some(Veil::Shadow));
        veils.map(|it| **it.miss_chance(self.rules)).max()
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
}
