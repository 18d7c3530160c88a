//! A creature's own figures, as the user gives them.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::body::Printed;
use super::{AreaAttack, Attack, Body, Condition, Effect, Senses, Trait};
use crate::grid::Square;
use crate::rules::{DamageReduction, Facing};
use crate::units::{Length, Shape, Size, is_default};

/// A creature. One description runs under every rule set: each reads its own keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a creature")]
#[non_exhaustive]
pub struct Creature {
    /// Unique in the encounter, in any letter case.
    pub name: String,
    /// Creatures of one side are allies. A creature with none is everyone's foe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<String>,
    /// Its size before effects.
    pub size: Size,
    /// Tall if not given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<Shape>,
    /// The shape is a guess from the creature's type, and `wheel` answers say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape_estimated: bool,
    /// Its top-left square. A rider may leave it out, since it is wherever its mount is.
    #[serde(default = "nowhere")]
    #[schemars(transform = without_default)]
    pub at: Square,
    /// The name of its mount.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rides: Option<String>,
    /// When squeezed, the top-left square of the part of its footprint that it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub squeezed_into: Option<Square>,
    /// How far its feet are above the floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Length,
    /// The way that it faces, where facing is in play. One with none faces whatever it deals with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Facing>,
    /// Its printed space, if not its size's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub space: Option<Length>,
    /// `chart`, `pf1`: its printed natural reach, if not its size's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: Option<Length>,
    /// `wheel`: its height, or a long body's length.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "Length::deserialize_optional_height"
    )]
    pub height: Option<Length>,
    /// `wheel`: its base reach, if not half its height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base_reach: Option<Length>,
    /// How far one move takes it.
    #[serde(default = "usual_speed", skip_serializing_if = "is_usual_speed")]
    pub speed: Length,
    /// It can fly: at its `speed`, unless it has a `fly_speed`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    /// How far one move takes it in flight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fly_speed: Option<Length>,
    /// How far one move takes it up or down a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub climb_speed: Option<Length>,
    /// How far one move takes it in deep water.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swim_speed: Option<Length>,
    /// How far one move takes it under the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burrow_speed: Option<Length>,
    /// Its senses beyond plain sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub senses: Senses,
    /// The radius of the light that it carries, from its space.
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Length>,
    /// It is a swarm, and its size is that of its members.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swarm: bool,
    /// How many creatures this entry stands for, all in one square.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
    /// Its AC without any size modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac_before_size: Option<i32>,
    /// Its touch AC without any size modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touch_ac_before_size: Option<i32>,
    /// Its flat-footed AC without any size modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flat_footed_ac_before_size: Option<i32>,
    /// Its Dexterity modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dex_modifier: Option<i32>,
    /// Its maneuver bonus without any size modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maneuver_before_size: Option<i32>,
    /// Its maneuver defense (CMD) without any size modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maneuver_defense_before_size: Option<i32>,
    /// What it adds to its maneuver bonus, by maneuver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maneuver_bonus: BTreeMap<String, i32>,
    /// What it adds to its maneuver defense, by maneuver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maneuver_defense_bonus: BTreeMap<String, i32>,
    /// Its damage reduction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dr: Option<DamageReduction>,
    /// Its conditions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    /// The name of the creature that it holds in a grapple. Both are grappled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Option<String>,
    /// How many attacks of opportunity it has in a round, if not the game's usual number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reactions: Option<u32>,
    /// How many it has taken since its turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reactions_used: u32,
    /// Its feats and abilities that change where or whether it can act.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// Its attacks. With none it has one, at natural reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Vec<Attack>,
    /// The effects on it. At most one may be a form.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// The areas that it can fill, such as its breath.
    #[serde(default, skip_serializing_if = "is_default")]
    pub areas: Vec<AreaAttack>,
    /// Any data of the caller's, up to 16 kB as JSON. It is kept through files and edits, and never read.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "super::meta::deserialize"
    )]
    #[schemars(transform = super::meta::of_any_type)]
    pub meta: Option<serde_json::Value>,
}

/// Where a creature is until validation has put it on its mount, or refused it.
pub(crate) fn nowhere() -> Square {
    Square::new(i32::MIN, i32::MIN)
}

fn without_default(schema: &mut Schema) {
    schema.remove("default");
}

fn usual_speed() -> Length {
    Length::feet(30)
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn is_usual_speed(speed: &Length) -> bool {
    *speed == usual_speed()
}

fn one() -> u32 {
    1
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn is_one(count: &u32) -> bool {
    *count == 1
}

impl Creature {
    /// A creature with nothing but what is required. Set the other fields as needed.
    pub fn new(name: impl Into<String>, size: Size, at: impl Into<Square>) -> Self {
        Self {
            name: name.into(),
            side: None,
            size,
            shape: None,
            shape_estimated: false,
            at: at.into(),
            rides: None,
            squeezed_into: None,
            elevation: Length::ZERO,
            facing: None,
            space: None,
            reach: None,
            height: None,
            base_reach: None,
            speed: usual_speed(),
            flies: false,
            fly_speed: None,
            climb_speed: None,
            swim_speed: None,
            burrow_speed: None,
            senses: Senses::default(),
            light: None,
            swarm: false,
            count: one(),
            ac_before_size: None,
            touch_ac_before_size: None,
            flat_footed_ac_before_size: None,
            dex_modifier: None,
            maneuver_before_size: None,
            maneuver_defense_before_size: None,
            maneuver_bonus: BTreeMap::new(),
            maneuver_defense_bonus: BTreeMap::new(),
            dr: None,
            conditions: Vec::new(),
            holds: None,
            reactions: None,
            reactions_used: 0,
            traits: Vec::new(),
            attacks: Vec::new(),
            effects: Vec::new(),
            areas: Vec::new(),
            meta: None,
        }
    }

    /// Puts it on a side.
    #[must_use]
    pub fn side(self, side: impl Into<String>) -> Self {
        Self {
            side: Some(side.into()),
            ..self
        }
    }

    /// Adds an attack.
    #[must_use]
    pub fn attack(mut self, attack: Attack) -> Self {
        self.attacks.push(attack);
        self
    }

    /// Adds an effect.
    #[must_use]
    pub fn effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// The effect that is its form, if it has one.
    pub(crate) fn form(&self) -> Option<&Effect> {
        self.effects_in_force().find(|effect| effect.is_form())
    }

    /// Its form's, if that has any, or else its own.
    pub(crate) fn attacks_in_force(&self) -> &[Attack] {
        match self.form() {
            Some(form) if !form.attacks.is_empty() => &form.attacks,
            _ => &self.attacks,
        }
    }

    /// The same, to change.
    pub(crate) fn attacks_in_force_mut(&mut self) -> &mut [Attack] {
        let form = self
            .effects
            .iter_mut()
            .find(|it| it.is_form() && !it.off && !it.attacks.is_empty());
        form.map_or(&mut self.attacks, |form| &mut form.attacks)
    }

    pub(crate) fn land_speed(&self) -> Length {
        self.form()
            .and_then(|form| form.speed)
            .unwrap_or(self.speed)
    }

    /// Its speed in flight, if it flies.
    pub(crate) fn flying_speed(&self) -> Option<Length> {
        let is_some = |&speed: &Length| speed > Length::ZERO;
        match self.form().and_then(|form| form.fly_speed) {
            Some(of_form) => Some(of_form).filter(is_some),
            None => self
                .fly_speed
                .filter(is_some)
                .or(self.flies.then(|| self.land_speed())),
        }
    }

    pub(crate) fn climbing_speed(&self) -> Option<Length> {
        self.speed_in_force(self.climb_speed, |form| form.climb_speed)
    }

    pub(crate) fn swimming_speed(&self) -> Option<Length> {
        self.speed_in_force(self.swim_speed, |form| form.swim_speed)
    }

    pub(crate) fn burrowing_speed(&self) -> Option<Length> {
        self.speed_in_force(self.burrow_speed, |form| form.burrow_speed)
    }

    /// A form's takes the place of its own, and 0 is none.
    fn speed_in_force(
        &self,
        own: Option<Length>,
        of_form: fn(&Effect) -> Option<Length>,
    ) -> Option<Length> {
        let speed = self.form().and_then(of_form).or(own);
        speed.filter(|&speed| speed > Length::ZERO)
    }

    pub(crate) fn effects_in_force(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.effects.iter().filter(|effect| !effect.off)
    }

    pub(crate) fn body(&self) -> Body {
        let Self {
            size,
            shape,
            shape_estimated,
            space,
            reach,
            height,
            base_reach,
            swarm,
            ..
        } = *self;
        let printed = Printed {
            size,
            shape,
            shape_estimated,
            space,
            reach,
            height,
            base_reach,
            swarm,
        };
        Body::new(printed, self.effects_in_force())
    }

    /// Makes it `size` by an effect, and leaves its own figures alone. Any other that goes past that size, or the other
    /// way, is switched off.
    pub(crate) fn resize(&mut self, size: Size) {
        let mut forms = self.effects.iter_mut().filter(|effect| effect.is_form());
        if let Some(form) = forms.find(|form| !form.off) {
            form.size = Some(size);
            return;
        }
        self.effects.retain(|effect| !effect.is_resizing());
        if self.body().size == size {
            return;
        }
        let steps = size.above(self.size);
        let on_the_way = steps.min(0)..=steps.max(0);
        for effect in &mut self.effects {
            effect.off |= !on_the_way.contains(&effect.grow);
        }
        if self.body().size != size {
            self.effects.push(Effect::resizing(steps));
        }
    }
}
