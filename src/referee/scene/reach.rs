//! Whether an attack gets to a target. Threat, attack, flanking and opportunity all ask here.

use super::{Inquiry, Placed};
use crate::error::Error;
use crate::grid::{Area, Block, Budgeted, BudgetedSearch, Square, Viewpoint};
use crate::rules::board::distance;
use crate::rules::roll::ranged;
use crate::rules::{Envelope, Melee, RuleSet, Silhouette, Weapon, Wheel};
use crate::units::Length;

impl<'a> Inquiry<'a> {
    /// What a melee attack covers against `wheel` of the target, or against the wheel that costs least.
    #[inline]
    pub fn envelope(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<Option<Envelope<'a>>> {
        let melee = Melee { weapon, from: &attacker.silhouette(), to };
        let envelope = self.rules.envelope(melee, wheel);
        self.budget.spend(if self.rules.has_wheels() { 32 } else { 2 } + envelope.map_or(0, |it| it.work(to.block)))?;
        self.credit_house_if(|| {
            let covers = |envelope: Option<Envelope<'_>>| envelope.is_some_and(|it| it.covers(to.block));
            self.rules.without_house().is_some_and(|stock| {
                let weapon = &weapon.wielded_by(stock, &attacker.body);
                covers(stock.envelope(Melee { weapon, ..melee }, wheel)) != covers(envelope)
            })
        });
        Ok(envelope)
    }

    /// The same, if it covers some of the target.
    #[inline]
    pub fn in_reach(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<Option<Envelope<'a>>> {
        Ok(self.envelope(attacker, weapon, to, wheel)?.filter(|envelope| envelope.covers(to.block)))
    }

    /// Whether an attack with this envelope, or a ranged one with none, covers `square` of the target.
    #[inline]
    pub(super) fn reaches(&self, envelope: Option<Envelope<'_>>, to: Block, square: Square) -> Budgeted<bool> {
        self.budget.spend(envelope.map_or(2, |it| it.work(Block { area: Area::of(square), ..to })))?;
        Ok(envelope.is_none_or(|it| it.covers_square(to, square)))
    }

    /// Whether some square of `to` that `envelope` covers is not wholly behind walls.
    #[inline]
    pub fn is_exposed(&self, from: Area, to: Block, envelope: Option<Envelope<'_>>) -> Budgeted<bool> {
        let terrain = self.terrain;
        if terrain.walls.all().is_empty() {
            return Ok(true);
        }
        let viewpoint = Viewpoint::new(from, to.area, &terrain.walls, &self.budget);
        if viewpoint.is_open() && !terrain.passage.has_solid(from) {
            return Ok(true);
        }
        to.area.squares().any_where(|&square| {
            Ok(self.reaches(envelope, to, square)? && !terrain.is_buried(square, from) && viewpoint.sees(square)?)
        })
    }

    /// The grid reach of a melee attack, if it gets to the target past distance and walls.
    #[inline]
    pub fn hit(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<Option<Length>> {
        let Some(envelope) = self.in_reach(attacker, weapon, to, wheel)? else { return Ok(None) };
        Ok(self.is_exposed(attacker.block().area, to.block, Some(envelope))?.then_some(envelope.reach.length))
    }

    /// Whether an attack of either kind can be made on the target.
    pub fn can_strike(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<bool> {
        if weapon.ranged {
            Ok(self.can_shoot(attacker, weapon, to) && self.is_exposed(attacker.block().area, to.block, None)?)
        } else {
            Ok(attacker.status.no_attack.is_none() && self.hit(attacker, weapon, to, wheel)?.is_some())
        }
    }

    /// The same, walls aside.
    pub fn can_strike_in_the_open(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<bool> {
        if weapon.ranged {
            return Ok(self.can_shoot(attacker, weapon, to));
        }
        Ok(attacker.status.no_attack.is_none() && self.in_reach(attacker, weapon, to, wheel)?.is_some())
    }

    fn can_shoot(&self, attacker: Placed<'_>, weapon: &Weapon, to: &Silhouette) -> bool {
        self.budget.charge(4);
        let is_unhindered = |rules: &RuleSet| {
            let distance = distance::of(rules, rules.offset(attacker.block(), to.block));
            ranged::hindrance(rules, &attacker, weapon, distance).is_none()
        };
        attacker.status.no_attack.is_none() && self.ask(is_unhindered)
    }

    /// Whether a ready melee attack gets to the target.
    pub fn can_reach(&self, attacker: Placed<'_>, to: &Silhouette) -> Budgeted<bool> {
        attacker.melee().filter(|weapon| weapon.ready).any_where(|weapon| self.can_strike(attacker, weapon, to, None))
    }

    /// The longest grid reach with which the attacker threatens the target, if it does.
    #[inline]
    pub fn threat_reach(&self, attacker: Placed<'_>, to: &Silhouette) -> Budgeted<Option<Length>> {
        attacker.threatening().try_fold(None, |longest, weapon| Ok(self.hit(attacker, weapon, to, None)?.max(longest)))
    }

    pub fn check_wheel(&self, wheel: Option<Wheel>) -> Result<(), Error> {
        match wheel.filter(|_| !self.rules.has_wheels()) {
            Some(wheel) => Err(Error::new(format!(
                "`{}` has no wheels; aim at the {wheel} under the `wheel` rules",
                self.encounter.rules()
            ))),
            None => Ok(()),
        }
    }

    /// `like`, as it would be with one square on `square`.
    pub fn standing_on(&self, square: Square, like: &Silhouette, elevation: Length) -> Silhouette {
        let area = Area::of(square);
        like.moved(area, self.terrain.floor_under(area, &self.budget) + elevation)
    }
}
