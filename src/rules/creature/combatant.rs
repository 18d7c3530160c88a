//! A creature in a fight: its effects applied, its reach worked out, and its place.

use std::sync::{Arc, LazyLock};

use super::conditions::Status;
use super::height::Frame;
use super::{Attack, Body, Condition, Creature, Placed, Position, Silhouette};
use crate::rules::ground::water::Stratum;
use crate::rules::roll::ranged;
use crate::rules::threat::weapons;
use crate::rules::{Facing, Reason, Rule, RuleSet, Source, Weapon};

use crate::error::Error;
use crate::grid::Area;
use crate::rules::movement::squeezing;
use crate::units::keyword::{same_name, unknown};
use crate::units::{Length, Size};

/// A creature as the rules take it.
#[derive(Clone, Debug)]
pub(crate) struct Combatant {
    /// Its place in the encounter.
    pub id: u32,
    /// Its mount's place, or its own. A mount and its riders are as one for space and cover.
    pub group: u32,
    pub side: Option<u32>,
    pub creature: Arc<Creature>,
    pub body: Body,
    pub status: Status,
    pub weapons: Vec<Weapon>,
    /// The same as they are on other creatures' turns, if that makes a difference.
    off_turn: Option<Vec<Weapon>>,
    /// No melee attack or threat of its goes further than this many squares, ready or not, with house rules or without.
    pub range: i32,
    pub speed: Length,
    pub fly_speed: Option<Length>,
    pub climb_speed: Option<Length>,
    pub swim_speed: Option<Length>,
    pub burrow_speed: Option<Length>,
    /// What it is in, where it stands.
    pub stratum: Stratum,
    /// The side of the whole footprint, in squares.
    pub width: i32,
    /// The narrowest gap that it can squeeze through, in squares.
    pub narrowest: i32,
    pub frame: Frame,
    pub position: Position,
    /// It has none unless facing is in play.
    pub facing: Option<Facing>,
    /// How far its feet are above the floor.
    pub elevation: Length,
    /// For one that can fly, the height above floor 0 that it keeps wherever the floor is no higher.
    pub altitude: Option<Length>,
    /// The size of its mount.
    pub mount: Option<Size>,
    /// How far its feet are above its mount's.
    pub saddle: Length,
    /// Whether anyone rides it.
    pub carries: bool,
    /// The place of the one that it holds in a grapple.
    pub holds: Option<u32>,
    /// Whether anyone holds it.
    pub is_held: bool,
}

static NATURAL_ATTACK: LazyLock<[Attack; 1]> = LazyLock::new(|| [Attack::new("natural reach")]);

fn attacks_of(creature: &Creature) -> &[Attack] {
    match creature.attacks_in_force() {
        [] => &*NATURAL_ATTACK,
        named => named,
    }
}

impl Combatant {
    /// It has no position until a map gives it one.
    pub fn new(id: u32, side: Option<u32>, creature: Arc<Creature>, rules: &RuleSet) -> Self {
        let body = creature.body();
        let status = Status::of(rules, &creature);
        let abilities = status.abilities;
        let width = body.width(rules);
        // Where only a touch gets through, an incorporeal creature's own attacks must say that they are touches.
        let only_touches = abilities.bodiless
            && (!*rules.weapons.incorporeal_touches_only || creature.attacks_in_force().is_empty());
        let is_a_forms = creature.form().is_some_and(|form| !form.attacks.is_empty());
        let mut weapons = Vec::new();
        for (index, attack) in attacks_of(&creature).iter().enumerate() {
            let mut weapon = attack.weapon(index, rules, &body);
            weapon.touch |= only_touches;
            weapon.of_form = is_a_forms;
            weapon.snap_reach = ranged::snap_reach(rules, status, &weapon);
            weapons.push(weapon.wielded_by(rules, &body));
        }
        let off_turn: Option<Vec<Weapon>> = (body.turn_bonus != Length::ZERO)
            .then(|| weapons.iter().map(|it| it.off_turn(rules, &body)).collect());
        let range = weapons
            .iter()
            .chain(off_turn.iter().flatten())
            .map(|it| it.farthest_squares(rules, &body))
            .max()
            .unwrap_or(0);
        Self {
            id,
            group: id,
            side,
            body,
            status,
            weapons,
            off_turn,
            range,
            speed: creature.land_speed(),
            fly_speed: creature.flying_speed(),
            climb_speed: creature.climbing_speed(),
            swim_speed: creature.swimming_speed(),
            burrow_speed: creature.burrowing_speed(),
            stratum: Stratum::Open,
            width,
            narrowest: squeezing::narrowest(rules, width, abilities),
            frame: Frame::new(rules, &body, abilities),
            position: Position::default(),
            facing: creature.facing.filter(|_| *rules.facing.facing),
            elevation: creature.elevation,
            altitude: None,
            mount: None,
            saddle: Length::ZERO,
            carries: false,
            holds: None,
            is_held: false,
            creature,
        }
    }

    /// A creature with no side is a foe to all but its own mount or rider.
    #[inline]
    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.group != other.group && (self.side.is_none() || self.side != other.side)
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.id != other.id && !self.is_foe_of(other)
    }

    /// Whether a body is its own mount's or rider's, and so goes wherever it goes.
    pub fn takes_along(&self, body: &Silhouette) -> bool {
        body.group == Some(self.group)
    }

    pub fn is_holding(&self, other: &Self) -> bool {
        self.holds == Some(other.id)
    }

    pub fn become_held(&mut self, rules: &RuleSet) {
        self.is_held = true;
        self.status = self.status.with(rules, Condition::Grappled);
    }

    pub fn is_swarm(&self) -> bool {
        self.body.printed.swarm
    }

    /// A swarm or a creature below Small: it may enter any space, and gives no cover.
    pub fn is_slight(&self) -> bool {
        self.is_swarm() || self.body.size < Size::Small
    }

    /// One that is sunk in the floor is left at the depth that it was given.
    pub fn can_fly(&self) -> bool {
        self.fly_speed.is_some() && self.elevation >= Length::ZERO
    }

    /// Whether it is below the floor with a burrow speed, and so burrowed wherever there is no deep water.
    #[inline]
    pub fn digs(&self) -> bool {
        self.burrow_speed.is_some() && self.elevation < Length::ZERO
    }

    #[inline]
    pub fn is_burrowed(&self) -> bool {
        self.stratum == Stratum::Burrowed
    }

    /// Through them, or under them.
    #[inline]
    pub fn passes_walls(&self) -> bool {
        self.status.abilities.bodiless || self.digs()
    }

    pub fn is_in_flight(&self) -> bool {
        self.can_fly() && self.elevation > Length::ZERO
    }

    /// Why it can make no attack at all. `armed` says that an attack is ready, or was named.
    pub fn cannot_attack(&self, rules: &RuleSet, armed: bool) -> Option<Reason> {
        if let Some(condition) = self.status.no_attack {
            return Some(condition.explain(rules, "cannot attack"));
        }
        let cite = rules.cite(Rule::Opportunity).source(Source::Ruling);
        (!armed).then(|| cite.because("no attack is ready; name one to use it"))
    }

    /// The same one, if it can fly, with its feet at another height.
    pub fn lifted_to(&self, feet: Length) -> Self {
        let mut lifted = self.clone();
        if self.altitude.is_some() {
            lifted.position = self.position.lifted_to(feet);
            lifted.altitude = Some(feet);
        }
        lifted
    }

    pub fn with_status(&self, status: Status) -> Self {
        Self {
            status,
            ..self.clone()
        }
    }

    /// Where it stands.
    #[inline]
    pub fn silhouette(&self) -> Silhouette {
        self.placed().silhouette()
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

    /// Where it stands.
    pub fn placed(&self) -> Placed<'_> {
        self.at(self.position)
    }

    pub fn at(&self, position: Position) -> Placed<'_> {
        Placed {
            combatant: self,
            position,
            facing: self.facing,
        }
    }

    /// The squares that it occupies where it stands.
    #[inline]
    pub fn area(&self) -> Area {
        self.position.block.area
    }

    /// The squares that it might reach, and its own.
    #[inline]
    pub fn zone(&self) -> Area {
        self.area().widened(self.range)
    }

    /// The smallest part that it could squeeze into, where it stands.
    pub fn narrowest_part(&self) -> Area {
        Area::footprint(self.position.clear_part().corner(), self.narrowest)
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    pub fn attack(&self, weapon: &Weapon) -> &Attack {
        &attacks_of(&self.creature)[weapon.index]
    }

    /// If not, it has one attack at its natural reach.
    pub fn has_named_attacks(&self) -> bool {
        !self.creature.attacks_in_force().is_empty()
    }

    pub fn melee(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.weapons.iter().filter(|weapon| !weapon.ranged)
    }

    /// The attacks with which it threatens now.
    pub fn threatening(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.off_turn()
            .iter()
            .filter(|weapon| weapon.ready && weapons::threatens(self, weapon))
    }

    /// Its attacks as they are on other creatures' turns, in the same order.
    #[inline]
    pub fn off_turn(&self) -> &[Weapon] {
        self.off_turn.as_ref().unwrap_or(&self.weapons)
    }

    /// The attacks of this name, ready or not, or with no name all that are ready.
    pub fn chosen(&self, name: Option<&str>) -> Result<Vec<Weapon>, Error> {
        let mut found = self.weapons.clone();
        let Some(name) = name else {
            found.retain(|weapon| weapon.ready);
            return Ok(found);
        };
        found.retain(|weapon| same_name(&self.attack(weapon).name, name));
        if found.is_empty() {
            let names = self
                .weapons
                .iter()
                .map(|weapon| self.attack(weapon).name.as_str());
            return Err(unknown(name, &format!("an attack of {}", self.name()), names).into());
        }
        Ok(found)
    }
}
