//! The smallest changes that would let an attack land.

use schemars::JsonSchema;
use serde::Serialize;

use super::Attempt;
use crate::encounter::Creature;
use crate::grid::{Budgeted, BudgetedSearch, Offset, Square};
use crate::referee::MOST_WORK;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Aim, RouteGraph};
use crate::rules::movement::speed;
use crate::rules::threat::facing::{self, FreeFlanks};
use crate::rules::{Combatant, Condition, Facing, Gait, Grip, Melee, Placed, Position, Weapon};
use crate::units::Length;
use crate::units::keyword::{keywords, same_name};

/// How far a remedy looks for a place to stand, in squares. `approach` looks everywhere.
const FARTHEST_MOVE: u32 = 24;

keywords! {
    /// What a remedy changes.
    #[non_exhaustive]
    pub enum RemedyKind: "a kind of remedy" {
        /// The grip on a reach weapon.
        Grip = "grip",
        /// Which attack is used. It is drawn, if it is stowed.
        Attack = "attack",
        /// Being prone.
        Stand = "stand",
        /// Where the attacker stands.
        Move = "move",
        /// Its height and its place: it comes down to the floor, and then moves.
        Land = "land",
        /// How high its feet are.
        Height = "height",
        /// The length of its weapon or reach.
        Reach = "reach",
        /// Where it stands, by a charge that ends in the attack.
        Charge = "charge",
        /// The way that it faces.
        Turn = "turn",
    }
}

/// One change that would by itself let an attack land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remedy {
    /// What it changes.
    pub kind: RemedyKind,
    /// The change, in words.
    pub text: String,
    /// Where to stand, for a move, a charge or a landing.
    pub at: Option<Square>,
    /// The part of that place that it ends in, if it is squeezed there.
    pub squeezed_into: Option<Square>,
    /// The height above floor 0 at which it ends: for a change of height, and for a flier's move or charge.
    pub feet_ft: Option<Length>,
    /// The cost of the move, the rise in height, or the reach that an effect or a longer weapon must add.
    pub by_ft: Option<Length>,
    /// For a change of attack or of grip, that attack's place among the creature's `attacks`, from 0.
    pub attack: Option<usize>,
    /// For a change of grip, the new one.
    pub grip: Option<Grip>,
    /// For standing up, the conditions that end.
    pub ends: Vec<Condition>,
}

impl Remedy {
    fn new(kind: RemedyKind, text: String, by_ft: Option<Length>) -> Self {
        Self {
            kind,
            text,
            at: None,
            squeezed_into: None,
            feet_ft: None,
            by_ft,
            attack: None,
            grip: None,
            ends: Vec::new(),
        }
    }
}

impl Attempt<'_> {
    /// Least trouble first. A roll to `aid` another is offered no ranged attack.
    pub(super) fn remedies(&self, aid: bool) -> Budgeted<Vec<Remedy>> {
        let Self {
            inquiry,
            attacker,
            weapon,
            ..
        } = *self;
        let mut remedies = Vec::new();
        inquiry.ask(|rules| weapon.regripped(rules, &attacker.combatant.body).is_some());
        let regripped = weapon
            .regripped(inquiry.rules, &attacker.combatant.body)
            .filter(|other| other.ready);
        if let Some(other) = regripped
            .iter()
            .first_where(|other| self.works(attacker, other))?
        {
            let remedy = Remedy::new(
                RemedyKind::Grip,
                format!("change to a {} grip", other.grip),
                None,
            );
            remedies.push(Remedy {
                attack: Some(other.index),
                grip: Some(other.grip),
                ..remedy
            });
        }
        remedies.extend(self.by_another_attack(aid)?);
        let upright = attacker
            .combatant
            .with_status(attacker.combatant.status.stood_up(inquiry.rules));
        if attacker.combatant.status.lying.is_some()
            && weapon.ready
            && self.works(upright.placed(), &weapon)?
        {
            let ends = attacker
                .combatant
                .creature
                .conditions
                .iter()
                .copied()
                .filter(|it| it.is_lying(inquiry.rules))
                .collect();
            remedies.push(Remedy {
                ends,
                ..Remedy::new(RemedyKind::Stand, "stand up".to_owned(), None)
            });
        }
        if attacker
            .combatant
            .cannot_attack(inquiry.rules, weapon.ready)
            .is_none()
        {
            let by_moving = || {
                self.by_moving()?
                    .map_or_else(|| self.by_landing(), |remedy| Ok(Some(remedy)))
            };
            remedies.extend(inquiry.budget.attempt(MOST_WORK / 8, by_moving).flatten());
            remedies.extend(
                inquiry
                    .budget
                    .attempt(MOST_WORK / 8, || self.by_charging())
                    .flatten(),
            );
            remedies.extend(self.by_height()?.into_iter().chain(self.by_reach()?));
        }
        Ok(remedies)
    }

    /// The facing nearest the target's direction in which the attack is freest, if that is freer than now.
    pub(super) fn by_turning(&self) -> Option<Remedy> {
        let target = self.to.block.area;
        let free = FreeFlanks::of(self.weapon.hand);
        let facing = Facing::towards(self.attacker.block().area.bearing_of(target))?;
        let now = facing::bands_off(self.attacker, free, target);
        let turned = facing::bands_off(self.attacker.turned(Some(facing)), free, target);
        (turned < now)
            .then(|| Remedy::new(RemedyKind::Turn, format!("turn to face {facing}"), None))
    }

    fn works(&self, attacker: Placed<'_>, weapon: &Weapon) -> Budgeted<bool> {
        Attempt {
            attacker,
            weapon: Weapon {
                ready: true,
                ..*weapon
            },
            ..*self
        }
        .can_strike(self.wheel)
    }

    /// One that is in hand, or failing that, one that is stowed.
    fn by_another_attack(&self, aid: bool) -> Budgeted<Option<Remedy>> {
        let Self {
            attacker, weapon, ..
        } = *self;
        let mut others: Vec<&Weapon> = attacker
            .combatant
            .weapons
            .iter()
            .filter(|other| !(aid && other.ranged))
            .collect();
        others.sort_by_key(|other| !other.ready);
        Ok(others
            .into_iter()
            .first_where(|other| self.works(attacker, other))?
            .map(|other| {
                let name = &attacker.combatant.attack(other).name;
                let is_namesake = other.index != weapon.index
                    && same_name(name, &attacker.combatant.attack(&weapon).name);
                let verb = if other.ready { "use" } else { "draw" };
                let which = if is_namesake { "the other " } else { "" };
                let remedy = Remedy::new(RemedyKind::Attack, format!("{verb} {which}{name}"), None);
                Remedy {
                    attack: Some(other.index),
                    ..remedy
                }
            }))
    }

    fn by_moving(&self) -> Budgeted<Option<Remedy>> {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            wheel,
            ..
        } = *self;
        let Inquiry {
            terrain, budget, ..
        } = inquiry;
        let mover = attacker.combatant.meaning(&[weapon]);
        let aim = Aim {
            inquiry,
            attacker: attacker.combatant,
            to,
            wheel,
            weapons: vec![weapon],
        };
        let vantages = aim.vantages(
            &mut RouteGraph::new(inquiry, &mover, Gait::Walk)?,
            FARTHEST_MOVE,
        )?;
        let found = vantages
            .first_where(|&found| Ok(self.is_plain(found?.0)))?
            .transpose()?;
        let Some((position, cost)) = found else {
            return Ok(None);
        };
        let apart =
            |it: Position| Offset::between(it.block.flattened(), to.block.flattened()).longest;
        let at = position.at;
        let cost_ft = Length::squares(cost as i32);
        let verb = if cost == 1 { "step" } else { "move" };
        let floor = terrain.floor_under(position.block.area, budget);
        let feet_ft = attacker.combatant.altitude.map(|_| position.feet);
        let text = match apart(position) {
            _ if feet_ft.is_some()
                && position.feet != attacker.position.feet
                && (position.aloft || attacker.position.aloft) =>
            {
                if position.aloft {
                    format!("fly to {at}, {} up", position.feet)
                } else {
                    format!("land at {at}")
                }
            }
            _ if position.feet > attacker.position.feet && floor > Length::ZERO => {
                format!("strike from the floor {floor} high at {at}")
            }
            0 => format!("{verb} into its space, at {at}"),
            1 if apart(attacker.position) > 1 => format!("{verb} adjacent, to {at}"),
            squares if squares > apart(attacker.position) => format!("{verb} back to {at}"),
            _ => format!("{verb} to {at}"),
        };
        Ok(Some(Remedy {
            at: Some(at),
            squeezed_into: position.squeezed_into(),
            feet_ft,
            ..Remedy::new(
                RemedyKind::Move,
                format!("{text} ({cost_ft})"),
                Some(cost_ft),
            )
        }))
    }

    /// A squeeze counts only in the part that the creature takes unasked, so that a remedy's square alone will do.
    fn is_plain(&self, position: Position) -> bool {
        let inquiry = self.inquiry;
        let carrier = self.inquiry.carrier(self.attacker.combatant);
        let altitude = carrier.altitude.map(|_| position.feet);
        carrier
            .positions_at(inquiry.terrain, position.at, altitude, &inquiry.budget)
            .next()
            == Some(position)
    }

    fn by_charging(&self) -> Budgeted<Option<Remedy>> {
        let Some(target) = self.target else {
            return Ok(None);
        };
        let charge =
            self.inquiry
                .charge(self.attacker.combatant, target, &[self.weapon], self.wheel)?;
        Ok(charge
            .at
            .zip(charge.cost_ft)
            .filter(|_| charge.legal)
            .map(|(at, cost)| Remedy {
                at: Some(at),
                feet_ft: self
                    .attacker
                    .combatant
                    .altitude
                    .and(charge.path_ft.last().copied()),
                ..Remedy::new(
                    RemedyKind::Charge,
                    format!("charge to {at} ({cost})"),
                    Some(cost),
                )
            }))
    }

    /// For a shot with cover or into melee: the nearest place within one move that has the fewest of those, if fewer.
    pub(super) fn better_shot(&self) -> Option<Remedy> {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            ..
        } = *self;
        let target = self
            .target
            .filter(|_| weapon.ranged && self.called_cover.is_none())?;
        let aim = Aim {
            inquiry,
            attacker: attacker.combatant,
            to,
            wheel: None,
            weapons: vec![weapon],
        };
        let search = || {
            let engagement = inquiry.engagement(attacker.combatant, target)?;
            let hindrances = |position| aim.shot_hindrances(position, target, engagement.as_ref());
            let here = hindrances(attacker.position)?;
            let mut best = None;
            if here.count() == 0 {
                return Ok(None);
            }
            let mut graph = RouteGraph::new(inquiry, attacker.combatant, Gait::Walk)?;
            let speed = speed::now(inquiry.rules, inquiry.carrier(attacker.combatant));
            let vantages = aim.vantages(
                &mut graph,
                FARTHEST_MOVE.min(speed.count(Length::SQUARE) as u32),
            )?;
            let mut fewest = here.count();
            for vantage in vantages {
                let (position, cost) = vantage?;
                let there = hindrances(position)?;
                if there.count() < fewest && self.is_plain(position) {
                    best = Some((position, Length::squares(cost as i32), there));
                    fewest = there.count();
                }
                if fewest == 0 {
                    break;
                }
            }
            Ok(best.map(
                |(
                    place @ Position {
                        at, feet, aloft, ..
                    },
                    cost,
                    there,
                )| {
                    let rid = [
                        (here.cover && !there.cover, "cover"),
                        (here.into_melee && !there.into_melee, "melee penalty"),
                    ];
                    let rid: Vec<&str> = rid
                        .into_iter()
                        .filter_map(|(is_rid, what)| is_rid.then_some(what))
                        .collect();
                    let feet_ft = attacker.combatant.altitude.map(|_| feet);
                    let up = if aloft {
                        format!(", {feet} up")
                    } else {
                        String::new()
                    };
                    let text = format!(
                        "move to {at}{up} ({cost}) for a shot with no {}",
                        rid.join(" or ")
                    );
                    Remedy {
                        at: Some(at),
                        squeezed_into: place.squeezed_into(),
                        feet_ft,
                        ..Remedy::new(RemedyKind::Move, text, Some(cost))
                    }
                },
            ))
        };
        inquiry.budget.attempt(MOST_WORK / 8, search).flatten()
    }

    /// One that cannot fly keeps its elevation as it moves, so it may need to come down before any move will do.
    fn by_landing(&self) -> Budgeted<Option<Remedy>> {
        let Self {
            inquiry, attacker, ..
        } = *self;
        if attacker.combatant.elevation <= Length::ZERO
            || attacker.combatant.can_fly()
            || attacker.combatant.mount.is_some()
        {
            return Ok(None);
        }
        let creature = Creature {
            elevation: Length::ZERO,
            ..(*attacker.combatant.creature).clone()
        };
        let landed = attacker
            .combatant
            .remade(creature, inquiry.rules, inquiry.terrain);
        let then = Attempt {
            attacker: landed.placed(),
            ..*self
        }
        .by_moving()?;
        Ok(then
            .filter(|then| then.by_ft > Some(Length::ZERO))
            .map(|then| Remedy {
                kind: RemedyKind::Land,
                text: format!(
                    "come down {}, and {}",
                    attacker.combatant.elevation, then.text
                ),
                ..then
            }))
    }

    /// The least rise, or drop as far as the floor, in half feet.
    fn by_height(&self) -> Budgeted<Option<Remedy>> {
        let Self {
            inquiry,
            attacker,
            weapon,
            to,
            ..
        } = *self;
        let levels = inquiry.rules.levels(Melee {
            weapon: &weapon,
            from: &attacker.silhouette(),
            to: &to,
        });
        let tall = levels.map_or(Length::squares(to.block.cubes), |levels| {
            levels.level_height(to.size) * 4
        });
        let highest = (to.feet + tall - attacker.position.feet)
            .count_up(Length::HALF_FOOT)
            .max(0);
        let lowest = attacker.combatant.elevation.count(Length::HALF_FOOT).max(0);
        let raised = |rise: Length| {
            (
                attacker
                    .combatant
                    .at(attacker.position.lifted_to(attacker.position.feet + rise)),
                weapon,
            )
        };
        let steps = (1..=highest.max(lowest))
            .flat_map(|step| [step, -step])
            .filter(|step| (-lowest..=highest).contains(step));
        for rise in steps.map(|step| Length::HALF_FOOT * step) {
            let has_room = inquiry
                .carrier(attacker.combatant)
                .has_headroom(inquiry.terrain, attacker.position.feet + rise);
            // More height may clear a floor or a low wall.
            let matters = |&works: &bool| has_room && (works || inquiry.terrain.is_level());
            if let Some(works) = self.works_once_in_reach(raised(rise))?.filter(matters) {
                let text = format!(
                    "get {} {}",
                    rise.abs(),
                    if rise > Length::ZERO {
                        "higher"
                    } else {
                        "lower"
                    }
                );
                let feet_ft = Some(attacker.position.feet + rise);
                return Ok(works.then(|| Remedy {
                    feet_ft,
                    ..Remedy::new(RemedyKind::Height, text, Some(rise))
                }));
            }
        }
        Ok(None)
    }

    fn by_reach(&self) -> Budgeted<Option<Remedy>> {
        let Self {
            inquiry: &Inquiry { rules, .. },
            attacker,
            weapon,
            ..
        } = *self;
        let (unit, what) = rules.reach_step(&attacker.combatant.body);
        let mut longer = Combatant::clone(attacker.combatant);
        for by in (1..=Length::feet(30).count(unit)).map(|steps| unit * steps) {
            // Under the wheel mechanism, a foot of effects and a foot of weapon come to the same.
            longer.body.bonus = attacker.combatant.body.bonus + by;
            if let Some(works) =
                self.works_once_in_reach((longer.placed(), weapon.wielded_by(rules, &longer.body)))?
            {
                return Ok(works.then(|| {
                    Remedy::new(
                        RemedyKind::Reach,
                        format!("have {by} more {what}"),
                        Some(by),
                    )
                }));
            }
        }
        Ok(None)
    }

    /// If a melee attack is in reach, whether it gets past the walls. More height or reach would not change that.
    fn works_once_in_reach(
        &self,
        (attacker, weapon): (Placed<'_>, Weapon),
    ) -> Budgeted<Option<bool>> {
        let in_reach = !weapon.ranged
            && self
                .inquiry
                .in_reach(attacker, &weapon, &self.to, self.wheel)?
                .is_some();
        in_reach.then(|| self.works(attacker, &weapon)).transpose()
    }
}
