//! A creature as it stands on the board: its effects applied and its reach worked out.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::Terrain;
use crate::encounter::{Attack, Creature, Effect};
use crate::error::Error;
use crate::grid::{Area, Block, Budget, Square};
use crate::rules::board::height::Frame;
use crate::rules::board::{distance, mounts, squeezing};
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::traits::Abilities;
use crate::rules::roll::{Party, effects};
use crate::rules::{Profile, RuleSet, Silhouette, Status, Weapon};
use crate::units::Length;
use crate::units::keyword::{same_name, unknown};

/// Where a creature is, or might be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    /// The top-left square of the whole footprint.
    pub at: Square,
    /// The cubes that it occupies: only part of the footprint if it is squeezed.
    pub block: Block,
    pub feet: Length,
    /// Whether the gap that it is in, or the ceiling, hinders it.
    pub squeezed: bool,
    /// Whether its feet are above the floor.
    pub aloft: bool,
}

impl Position {
    /// Whether it is in only part of its footprint.
    pub fn is_partial(&self) -> bool {
        self.block.area.width < self.block.cubes
    }

    pub fn squeezed_into(&self) -> Option<Square> {
        self.is_partial().then(|| self.block.area.corner())
    }

    /// The same squares, with its feet at another height.
    pub fn lifted_to(self, feet: Length) -> Self {
        Self {
            block: distance::cubes(self.block.area, feet, self.block.cubes),
            feet,
            ..self
        }
    }
}

/// A creature in the scene. Rules take it as its [`Profile`].
#[derive(Clone, Debug)]
pub(crate) struct Combatant {
    pub profile: Profile,
    pub creature: Arc<Creature>,
    /// The side of the whole footprint, in squares.
    pub width: i32,
    /// The narrowest gap that it can squeeze through, in squares.
    pub narrowest: i32,
    pub frame: Frame,
    pub position: Position,
    /// For one that can fly, the height above floor 0 that it keeps wherever the floor is no higher.
    pub altitude: Option<Length>,
    pub weapons: Vec<Weapon>,
    /// The same as they are on other creatures' turns, if that makes a difference.
    off_turn: Option<Vec<Weapon>>,
    /// Whether anyone rides it.
    pub carries: bool,
    /// No melee attack of its goes further than this many squares, ready or not, with house rules or without.
    pub range: i32,
}

impl Deref for Combatant {
    type Target = Profile;
    fn deref(&self) -> &Profile {
        &self.profile
    }
}

/// A combatant in a position: its own, or one that is being tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub combatant: &'a Combatant,
    pub position: Position,
}

impl Deref for Placed<'_> {
    type Target = Combatant;
    fn deref(&self) -> &Combatant {
        self.combatant
    }
}

impl Placed<'_> {
    pub fn block(&self) -> Block {
        self.position.block
    }

    #[inline]
    pub fn silhouette(&self) -> Silhouette {
        self.profile.silhouette(
            self.position.block,
            self.position.feet,
            self.position.squeezed,
        )
    }
}

static NATURAL_ATTACK: LazyLock<[Attack; 1]> = LazyLock::new(|| [Attack::new("natural reach")]);

fn attacks_of(creature: &Creature) -> &[Attack] {
    if creature.attacks.is_empty() {
        &*NATURAL_ATTACK
    } else {
        &creature.attacks
    }
}

fn status_of(creature: &Creature, rules: &RuleSet) -> Status {
    Status::new(
        rules,
        creature.conditions.iter().copied(),
        Abilities::new(rules, &creature.traits),
    )
}

impl Combatant {
    pub(super) fn new(
        id: u32,
        side: Option<u32>,
        creature: Arc<Creature>,
        rules: &RuleSet,
        terrain: &Terrain,
    ) -> Self {
        let Creature {
            at,
            squeezed_into,
            count,
            speed,
            climb_speed,
            elevation,
            ..
        } = *creature;
        let fly_speed = creature.flying_speed();
        let climb_speed = climb_speed.filter(|&it| it > Length::ZERO);
        let body = creature.body();
        let status = status_of(&creature, rules);
        let wield = |(index, attack): (usize, &Attack)| {
            Weapon {
                touch: attack.touch || status.abilities.bodiless,
                ..attack.weapon(index)
            }
            .wielded_by(rules, &body)
        };
        let weapons: Vec<Weapon> = attacks_of(&creature)
            .iter()
            .enumerate()
            .map(wield)
            .collect();
        let squares = |weapon: &Weapon| {
            let stock = rules
                .without_house()
                .map(|stock| stock.squares_at_most(weapon.wielded_by(stock, &body).reach));
            rules.squares_at_most(weapon.reach).max(stock.unwrap_or(0))
        };
        let off_turn = |&weapon: &Weapon| {
            Weapon {
                off_turn: true,
                ..weapon
            }
            .wielded_by(rules, &body)
        };
        let off_turn = (body.turn_bonus != Length::ZERO)
            .then(|| weapons.iter().map(off_turn).collect::<Vec<_>>());
        let width = body.width(rules);
        let saddle = Length::ZERO;
        let mut combatant = Self {
            profile: Profile {
                id,
                group: id,
                mount: None,
                saddle,
                side,
                body,
                status,
                count,
                speed,
                fly_speed,
                climb_speed,
                elevation,
            },
            creature,
            width,
            narrowest: squeezing::narrowest(rules, width, status.abilities),
            frame: Frame::new(rules, &body, status.abilities),
            position: Position::default(),
            altitude: None,
            range: weapons
                .iter()
                .chain(off_turn.iter().flatten())
                .filter(|weapon| !weapon.ranged)
                .map(squares)
                .max()
                .unwrap_or(0),
            weapons,
            off_turn,
            carries: false,
        };
        // The limits on an encounter keep the placing of its creatures short.
        let budget = Budget::new(i64::MAX);
        let ways = |altitude| combatant.positions_at(terrain, at, altitude, &budget);
        let asked = squeezed_into.and_then(|asked| {
            // A flier's elevation is above the part that it is in, where the whole of it might stand higher.
            let part = Area::footprint(asked, combatant.narrowest);
            let altitude = (combatant.can_fly() && Area::footprint(at, width).contains(part))
                .then(|| combatant.position_in(terrain, at, part, None, &budget).feet);
            ways(altitude)
                .chain(ways(None))
                .find(|it| it.block.area == part)
        });
        let position = asked.or_else(|| ways(None).next());
        combatant.position = position.unwrap_or_else(|| {
            combatant.position_in(terrain, at, Area::footprint(at, width), None, &budget)
        });
        combatant.altitude = combatant.can_fly().then_some(combatant.position.feet);
        combatant
    }

    /// The same one, if it can fly, with its feet at another height.
    pub(in crate::referee) fn lifted_to(&self, feet: Length) -> Self {
        let position = self
            .altitude
            .map_or(self.position, |_| self.position.lifted_to(feet));
        let altitude = self.altitude.map(|_| feet);
        Self {
            position,
            altitude,
            ..self.clone()
        }
    }

    /// The same one as another creature would make it.
    pub(in crate::referee) fn remade(
        &self,
        creature: impl Into<Arc<Creature>>,
        rules: &RuleSet,
        terrain: &Terrain,
    ) -> Self {
        Self::new(self.id, self.side, creature.into(), rules, terrain)
    }

    /// A rider fills its mount's space.
    pub(super) fn seated_on(&self, mount: &Self, rules: &RuleSet) -> Self {
        let Self {
            width,
            narrowest,
            frame,
            position,
            altitude,
            ..
        } = *mount;
        Self {
            profile: mounts::seated(rules, self, mount),
            width,
            narrowest,
            frame,
            position,
            altitude,
            ..self.clone()
        }
    }

    /// The same one with only these attacks ready: those that a move is made for.
    pub fn meaning(&self, meant: &[Weapon]) -> Self {
        let ready = |weapon: &Weapon| Weapon {
            ready: meant.iter().any(|it| it.index == weapon.index),
            ..*weapon
        };
        Self {
            weapons: self.weapons.iter().map(ready).collect(),
            ..self.clone()
        }
    }

    /// As it moves to make the attack of this name, or any that is ready.
    pub fn moving_with(&self, name: Option<&str>) -> Result<Self, Error> {
        Ok(self.meaning(&self.chosen(name)?))
    }

    /// As one side of an attack roll, or of this maneuver.
    pub fn party(&self, maneuver: Option<Maneuver<'_>>) -> Party<'_> {
        let effects = effects::counted(
            self.creature.effects_in_force().map(Effect::on_rolls),
            self.body.in_form,
        );
        Party {
            name: self.name(),
            profile: self.profile,
            figures: self.creature.figures(maneuver),
            effects,
        }
    }

    /// The same one with another status.
    pub fn with_status(&self, status: Status) -> Self {
        Self {
            profile: Profile {
                status,
                ..self.profile
            },
            ..self.clone()
        }
    }

    /// The squares that it bears on, if house rules change its space or what its conditions do.
    pub(super) fn house_area(&self, rules: &RuleSet, terrain: &Terrain) -> Option<Area> {
        let shape = |rules: &RuleSet| {
            let width = self.body.width(rules);
            let status = status_of(&self.creature, rules);
            let has_height = !terrain.is_level() || terrain.ceiling.is_some();
            let frame = has_height.then(|| Frame::new(rules, &self.body, status.abilities));
            (
                width,
                squeezing::narrowest(rules, width, status.abilities),
                status,
                frame,
            )
        };
        let stock = rules
            .without_house()
            .filter(|_| rules.house_changes(shape))?;
        Some(
            Area::footprint(self.position.at, self.width.max(self.body.width(stock)))
                .widened(self.range),
        )
    }

    /// How it could be at `at`: in its footprint, or if a wall touches that, in each narrowest part that is clear, row
    /// by row. There is no way at all if the ceiling is too low.
    #[inline]
    pub(in crate::referee) fn positions_at<'a>(
        &'a self,
        terrain: &'a Terrain,
        at: Square,
        altitude: Option<Length>,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Position> + use<'a> {
        let whole = Area::footprint(at, self.width);
        let narrowest = self.narrowest;
        let bodiless = self.status.abilities.bodiless;
        let clear = move |part: Area| {
            let fits = if bodiless {
                terrain.extent.contains(part)
            } else {
                terrain.passage.fits(part)
            };
            let position = fits.then(|| self.position_in(terrain, at, part, altitude, budget))?;
            (bodiless || terrain.is_level() || !self.is_in_a_low_wall(terrain, position, budget))
                .then_some(position)
        };
        let in_whole = clear(whole);
        let squeezes =
            in_whole.is_none() && narrowest < self.width && terrain.extent.contains(whole);
        let corners = Area::footprint(
            at,
            if squeezes {
                self.width - narrowest + 1
            } else {
                0
            },
        );
        budget.charge(corners.count());
        let parts = corners
            .squares()
            .filter_map(move |corner| clear(Area::footprint(corner, narrowest)));
        in_whole
            .into_iter()
            .chain(parts)
            .filter(move |it| self.has_headroom(terrain, it.feet))
    }

    /// It can stand astride one that it could cross without climbing.
    pub(in crate::referee) fn is_in_a_low_wall(
        &self,
        terrain: &Terrain,
        position: Position,
        budget: &Budget,
    ) -> bool {
        let part = position.block.area;
        terrain
            .low_wall_met(&self.frame, part, part, budget)
            .is_some_and(|it| it.label.top - position.feet > self.frame.vaults)
    }

    /// Whether it fits under the ceiling with its feet at this height, if only by squeezing.
    #[inline]
    pub(in crate::referee) fn has_headroom(&self, terrain: &Terrain, feet: Length) -> bool {
        terrain
            .ceiling
            .is_none_or(|roof| roof - feet >= self.frame.least_headroom)
    }

    /// The smallest part that it could squeeze into, where it stands.
    pub fn narrowest_part(&self) -> Area {
        Area::footprint(self.area().corner(), self.narrowest)
    }

    /// Its feet are at `altitude` or on the floor, whichever is higher. With none they are at its elevation.
    #[inline]
    pub(in crate::referee) fn position_in(
        &self,
        terrain: &Terrain,
        at: Square,
        part: Area,
        altitude: Option<Length>,
        budget: &Budget,
    ) -> Position {
        let floor = terrain.floor_for(&self.frame, part, budget);
        let feet = altitude.map_or(floor + self.elevation, |altitude| altitude.max(floor));
        let squeezed = (part.width < self.width && !self.has_room_round(part, terrain, budget))
            || terrain
                .ceiling
                .is_some_and(|roof| roof - feet < self.frame.headroom);
        Position {
            at,
            block: distance::cubes(part, feet, self.width),
            feet,
            squeezed,
            aloft: feet > floor,
        }
    }

    /// Whether `part` lies in a gap that is wide enough not to hinder it.
    fn has_room_round(&self, part: Area, terrain: &Terrain, budget: &Budget) -> bool {
        let wide = squeezing::unhindered(self.width, self.status.abilities).max(part.width);
        let spare = if wide < self.width {
            wide - part.width + 1
        } else {
            0
        };
        let corners = Area::footprint(part.corner().shifted((1 - spare, 1 - spare)), spare);
        budget.charge(corners.count());
        corners
            .squares()
            .any(|corner| terrain.passage.fits(Area::footprint(corner, wide)))
    }

    /// Where it stands.
    pub fn placed(&self) -> Placed<'_> {
        self.at(self.position)
    }

    pub fn at(&self, position: Position) -> Placed<'_> {
        Placed {
            combatant: self,
            position,
        }
    }

    /// The squares that it occupies where it stands.
    #[inline]
    pub fn area(&self) -> Area {
        self.position.block.area
    }

    /// The squares that it might reach, and its own.
    #[inline]
    pub(in crate::referee) fn zone(&self) -> Area {
        self.area().widened(self.range)
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    pub fn attack(&self, weapon: &Weapon) -> &Attack {
        &attacks_of(&self.creature)[weapon.index]
    }

    pub fn melee(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.weapons.iter().filter(|weapon| !weapon.ranged)
    }

    /// The attacks with which it threatens now.
    pub fn threatening(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.off_turn()
            .iter()
            .filter(|weapon| weapon.ready && weapon.threatens_for(self))
    }

    /// Its attacks as they are on other creatures' turns, in the same order.
    #[inline]
    pub fn off_turn(&self) -> &[Weapon] {
        self.off_turn.as_ref().unwrap_or(&self.weapons)
    }

    /// The attacks of this name, ready or not, or with no name all that are ready.
    pub fn chosen(&self, name: Option<&str>) -> Result<Vec<Weapon>, Error> {
        let is_chosen =
            |it: &&Weapon| name.map_or(it.ready, |name| same_name(&self.attack(it).name, name));
        let found: Vec<Weapon> = self.weapons.iter().filter(is_chosen).copied().collect();
        let names = attacks_of(&self.creature)
            .iter()
            .map(|attack| attack.name.as_str());
        match name.filter(|_| found.is_empty()) {
            Some(name) => {
                Err(unknown(name, &format!("an attack of {}", self.name()), names).into())
            }
            None => Ok(found),
        }
    }
}
