//! Whether an attack gets to a target. Threat, attack, flanking and opportunity all ask here.

use super::{Inquiry, Obstacle, Sight};
use crate::error::Error;
use crate::grid::{Area, Block, Budgeted, BudgetedSearch, Square};
use crate::referee::Target;
use crate::rules::ground::water;
use crate::rules::roll::ranged;
use crate::rules::threat::weapons::{self, Unusable};
use crate::rules::{
    Combatant, Envelope, Melee, Placed, RuleSet, Silhouette, Weapon, Wheel, distance,
};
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
        let melee = Melee {
            weapon,
            from: &attacker.silhouette(),
            to,
        };
        let envelope = self.rules.envelope(melee, wheel);
        self.budget
            .spend(self.rules.work_of_an_envelope() + envelope.map_or(0, |it| it.work(to.block)))?;
        self.credit_house_if(|| {
            let covers =
                |envelope: Option<Envelope<'_>>| envelope.is_some_and(|it| it.covers(to.block));
            self.rules.without_house().is_some_and(|stock| {
                let weapon = &weapon.wielded_by(stock, &attacker.combatant.body);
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
        Ok(self
            .envelope(attacker, weapon, to, wheel)?
            .filter(|envelope| envelope.covers(to.block)))
    }

    /// Whether an attack with this envelope, or a ranged one with none, covers `square` of the target.
    #[inline]
    pub(super) fn reaches(
        &self,
        envelope: Option<Envelope<'_>>,
        to: Block,
        square: Square,
    ) -> Budgeted<bool> {
        self.budget.spend(envelope.map_or(2, |it| {
            it.work(Block {
                area: Area::of(square),
                ..to
            })
        }))?;
        Ok(envelope.is_none_or(|it| it.covers_square(to, square)))
    }

    /// Whether some square of `to` that `envelope` covers is not wholly behind walls or floors.
    #[inline]
    pub fn is_exposed(
        &self,
        from: &Silhouette,
        to: &Silhouette,
        envelope: Option<Envelope<'_>>,
    ) -> Budgeted<bool> {
        let terrain = self.terrain;
        if self.are_sealed_apart(from, to) {
            return Ok(false);
        }
        if terrain.walls.all().is_empty() && terrain.is_level() {
            return Ok(true);
        }
        Sight::new(self, from, to.block.area).shows(to, envelope)
    }

    /// The floor or low wall that hides a wheel from a melee attack, wherever the attack reaches it.
    pub fn hider(&self, melee: Melee<'_>, wheel: Wheel) -> Budgeted<Option<Obstacle<'static>>> {
        let (Some(levels), body) = (self.rules.levels(melee), melee.to.block.area) else {
            return Ok(None);
        };
        if self.terrain.is_level() || body.overlaps(melee.from.block.area) {
            return Ok(None);
        }
        let envelope = self
            .rules
            .envelope(melee, Some(wheel))
            .filter(|it| it.covers(melee.to.block));
        let squares = body
            .squares()
            .all_where(|&square| self.reaches(envelope, melee.to.block, square))?;
        Sight::new(self, melee.from, body).hider(&squares, levels.height_of(wheel))
    }

    /// As [`Self::in_reach`], for the wheels that nothing hides.
    #[inline]
    pub fn in_sight(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        wheel: Option<Wheel>,
    ) -> Budgeted<Option<Envelope<'a>>> {
        let found = self.in_reach(attacker, weapon, to, wheel)?;
        if found.is_none() || self.terrain.is_level() {
            return Ok(found);
        }
        let melee = Melee {
            weapon,
            from: &attacker.silhouette(),
            to,
        };
        if self.rules.levels(melee).is_none() {
            return Ok(found);
        }
        let mut longest = None::<Envelope<'a>>;
        for &wheel in Wheel::ALL
            .iter()
            .filter(|&&it| wheel.is_none_or(|asked| asked == it))
        {
            let envelope = self.in_reach(attacker, weapon, to, Some(wheel))?;
            let is_longer = envelope.map(|it| it.reach.length) > longest.map(|it| it.reach.length);
            if is_longer && self.hider(melee, wheel)?.is_none() {
                longest = envelope;
            }
        }
        Ok(longest)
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
        let Some(envelope) = self.in_sight(attacker, weapon, to, wheel)? else {
            return Ok(None);
        };
        if self.unusable(attacker, weapon, to).is_some() {
            return Ok(None);
        }
        Ok(self
            .is_exposed(&attacker.silhouette(), to, Some(envelope))?
            .then_some(envelope.reach.length))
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
            Ok(self.can_shoot(attacker, weapon, to)
                && self.is_exposed(&attacker.silhouette(), to, None)?)
        } else {
            Ok(attacker.combatant.status.no_attack.is_none()
                && self.hit(attacker, weapon, to, wheel)?.is_some())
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
        Ok(attacker.combatant.status.no_attack.is_none()
            && self.unusable(attacker, weapon, to).is_none()
            && self.in_reach(attacker, weapon, to, wheel)?.is_some())
    }

    fn can_shoot(&self, attacker: Placed<'_>, weapon: &Weapon, to: &Silhouette) -> bool {
        self.budget.charge(4);
        let is_unhindered = |rules: &RuleSet| {
            let distance = distance::of(rules, rules.offset(attacker.block(), to.block));
            ranged::hindrance(rules, attacker.combatant, weapon, distance).is_none()
        };
        attacker.combatant.status.no_attack.is_none()
            && self.unusable(attacker, weapon, to).is_none()
            && self.ask(is_unhindered)
    }

    /// Whether a ready melee attack gets to the target.
    pub fn can_reach(&self, attacker: Placed<'_>, to: &Silhouette) -> Budgeted<bool> {
        attacker
            .combatant
            .melee()
            .filter(|weapon| weapon.ready)
            .any_where(|weapon| self.can_strike(attacker, weapon, to, None))
    }

    /// Why the attack cannot be used on this target, wherever its reach goes.
    #[inline]
    pub fn unusable(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
    ) -> Option<Unusable> {
        if self.terrain.zones.has_deep_water()
            && water::stops_a_throw(weapon, self.strata(&attacker.silhouette(), to))
        {
            return Some(Unusable::UnderWater);
        }
        self.ask(|rules| {
            weapons::unusable(rules, attacker.combatant, weapon, to, || {
                self.is_cramped(attacker, to)
            })
        })
    }

    /// Whether it shares a square with a foe, with its target where that is being tried.
    fn is_cramped(&self, attacker: Placed<'_>, to: &Silhouette) -> bool {
        let Some(target) = to.group.map(|group| self.by_id(group)) else {
            return self.is_in_close_combat(attacker);
        };
        (target.is_foe_of(attacker.combatant) && to.block.overlaps(attacker.block()))
            || self.shares_with_a_foe(attacker, to.group)
    }

    /// Whether it shares a square with a foe.
    pub fn is_in_close_combat(&self, creature: Placed<'_>) -> bool {
        self.shares_with_a_foe(creature, None)
    }

    fn shares_with_a_foe(&self, creature: Placed<'_>, but_for: Option<u32>) -> bool {
        let is_a_foe_here = |it: Placed<'_>| {
            it.combatant.is_foe_of(creature.combatant)
                && it.block().overlaps(creature.block())
                && Some(it.combatant.group) != but_for
        };
        self.bystanders(creature.block().area).any(is_a_foe_here)
    }

    pub fn check_wheel(&self, wheel: Option<Wheel>) -> Result<(), Error> {
        match wheel.filter(|wheel| !self.rules.wheels().contains(wheel)) {
            Some(wheel) => Err(Error::new(format!(
                "`{}` has no wheels; aim at the {wheel} under the `wheel` rules",
                self.encounter.rules()
            ))),
            None => Ok(()),
        }
    }

    /// The creature that a target is, if it is not a bare square, and its shape.
    pub fn located(&self, target: &Target) -> Result<(Option<&'a Combatant>, Silhouette), Error> {
        let bare = |square: Square| {
            self.on_map(square).map(|()| {
                (
                    None,
                    self.standing_on(square, &Silhouette::bare_square(), None),
                )
            })
        };
        match target {
            Target::Square(square) => bare(*square),
            Target::Creature(name) => match (self.named(name), name.parse()) {
                (Err(_), Ok(square)) => bare(square),
                (found, _) => found.map(|it| (Some(it), it.silhouette())),
            },
        }
    }

    /// `like`, as it would be with one square on `square`: on the floor, or as high as `who` keeps itself.
    pub fn standing_on(
        &self,
        square: Square,
        like: &Silhouette,
        who: Option<&Combatant>,
    ) -> Silhouette {
        let area = Area::of(square);
        let floor = self.terrain.floor_under(area, &self.budget);
        let Some(who) = who else {
            return like.moved(area, floor);
        };
        let feet = who
            .altitude
            .map_or(floor + who.elevation, |kept| kept.max(floor));
        Silhouette {
            feet: feet + who.saddle,
            ..like.moved(area, feet)
        }
    }
}
