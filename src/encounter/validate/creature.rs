//! The checks on creatures.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{ANY_DISTANCE, Faults, any_elevation};
use crate::encounter::limits::{self, MODIFIER, PER_CREATURE, REACH};
use crate::encounter::{Attack, Creature, Effect, Link, Names, meta};
use crate::rules::creature::nowhere;
use crate::units::Length;
use crate::units::keyword::{fold_case, shortened};

const ANY_MODIFIER: RangeInclusive<i32> = -MODIFIER..=MODIFIER;
const ANY_REACH: RangeInclusive<Length> = Length::ZERO..=REACH;
const ANY_STEPS: RangeInclusive<i32> = -8..=8;

impl Faults {
    pub fn creatures(&mut self, creatures: &[impl Borrow<Creature>]) {
        if !self.count("creature", "creatures", creatures.len(), limits::CREATURES) {
            return;
        }
        let mut names = HashSet::with_capacity(creatures.len());
        let mut taken = None;
        for (index, creature) in creatures.iter().map(Borrow::borrow).enumerate() {
            self.creature(index, creature);
            // A version 1 file may name two creatures apart by nothing but how an accent is encoded.
            if !creature.name.is_empty()
                && !names.insert(fold_case(&creature.name))
                && self.0.len() < limits::FAULTS
            {
                let taken = taken.get_or_insert_with(|| {
                    Names::new(creatures.iter().map(|it| it.borrow().name.as_str()))
                });
                let name = shortened(&creature.name);
                let free = taken.take(&name);
                self.invalid(
                    format_args!("creature.{index}.name"),
                    format!("`{name}` is taken; try `{free}`"),
                );
            }
        }
        for link in Link::ALL {
            let room = limits::FAULTS.saturating_sub(self.0.len());
            self.0.extend(link.faults(creatures).take(room));
        }
    }

    pub fn creature(&mut self, index: usize, creature: &Creature) {
        let owner = format_args!("creature.{index}");
        self.name(format_args!("{owner}.name"), &creature.name);
        if let Some(side) = &creature.side {
            self.name(format_args!("{owner}.side"), side);
        }
        self.position(owner, creature);
        self.range(
            owner,
            "reactions",
            creature.reactions,
            0..=limits::REACTIONS,
        );
        self.body(owner, creature);
        self.range(
            owner,
            "count",
            creature.count as usize,
            1..=limits::CREATURES,
        );
        self.figures(owner, creature);
        self.senses(owner, creature);
        self.meta(format_args!("{owner}.meta"), creature);
        for (key, count) in [
            ("effects", creature.effects.len()),
            ("conditions", creature.conditions.len()),
            ("traits", creature.traits.len()),
            ("areas", creature.areas.len()),
        ] {
            self.count(format_args!("{owner}.{key}"), key, count, PER_CREATURE);
        }
        for (index, area) in creature.areas.iter().enumerate() {
            let owner = format_args!("{owner}.areas.{index}");
            self.name(format_args!("{owner}.name"), &area.name);
            self.range(owner, "feet", area.feet, Length::SQUARE..=REACH);
        }
        self.attacks(owner, &creature.attacks);
        self.effects(owner, &creature.effects);
    }

    fn position(&mut self, owner: impl Display + Copy, creature: &Creature) {
        let at = format_args!("{owner}.at");
        if creature.at != nowhere() {
            self.square(at, creature.at);
        } else if creature.rides.is_none() {
            self.invalid(at, "a creature needs `at`, such as at = [4, 7]".into());
        }
        if let Some(part) = creature.squeezed_into {
            self.square(format_args!("{owner}.squeezed_into"), part);
        }
        self.range(owner, "elevation", creature.elevation, any_elevation());
    }

    fn body(&mut self, owner: impl Display + Copy, creature: &Creature) {
        self.range(owner, "space", creature.space, ANY_REACH);
        self.range(owner, "reach", creature.reach, ANY_REACH);
        self.range(
            owner,
            "height",
            creature.height,
            Length::ZERO..=limits::HEIGHT,
        );
        self.range(owner, "base_reach", creature.base_reach, ANY_REACH);
        self.range(owner, "speed", creature.speed, ANY_DISTANCE);
        self.range(owner, "fly_speed", creature.fly_speed, ANY_DISTANCE);
        self.range(owner, "climb_speed", creature.climb_speed, ANY_DISTANCE);
        self.range(owner, "swim_speed", creature.swim_speed, ANY_DISTANCE);
        self.range(owner, "burrow_speed", creature.burrow_speed, ANY_DISTANCE);
    }

    fn figures(&mut self, owner: impl Display + Copy, creature: &Creature) {
        for (key, figure) in [
            ("ac_before_size", creature.ac_before_size),
            ("touch_ac_before_size", creature.touch_ac_before_size),
            (
                "flat_footed_ac_before_size",
                creature.flat_footed_ac_before_size,
            ),
            ("dex_modifier", creature.dex_modifier),
            ("maneuver_before_size", creature.maneuver_before_size),
            (
                "maneuver_defense_before_size",
                creature.maneuver_defense_before_size,
            ),
        ] {
            self.range(owner, key, figure, ANY_MODIFIER);
        }
        for (key, bonuses) in [
            ("maneuver_bonus", &creature.maneuver_bonus),
            ("maneuver_defense_bonus", &creature.maneuver_defense_bonus),
        ] {
            let owner = format_args!("{owner}.{key}");
            self.count(owner, "maneuvers", bonuses.len(), PER_CREATURE);
            for (maneuver, &bonus) in bonuses.iter().take(PER_CREATURE) {
                self.name(owner, maneuver);
                self.range(owner, &shortened(maneuver), bonus, ANY_MODIFIER);
            }
        }
    }

    fn meta(&mut self, key: impl Display, creature: &Creature) {
        if let Some(meta) = &creature.meta
            && meta::nests_past(meta, limits::META_NESTING)
        {
            self.past_limit(key, limits::meta_too_deep());
        } else {
            let bytes = creature.meta_bytes();
            self.count(key, "bytes of `meta`", bytes, limits::META_BYTES);
        }
    }

    fn attacks(&mut self, owner: impl Display + Copy, attacks: &[Attack]) {
        let owner = format_args!("{owner}.attacks");
        self.count(owner, "attacks", attacks.len(), PER_CREATURE);
        for (index, attack) in attacks.iter().enumerate() {
            let owner = format_args!("{owner}.{index}");
            let increments = Length::feet(1)..=limits::DISTANCE;
            let bonus = attack.bonus_before_size;
            self.name(format_args!("{owner}.name"), &attack.name);
            self.range(owner, "reach", attack.reach, ANY_REACH);
            self.range(owner, "length", attack.length, ANY_REACH);
            self.range(owner, "range_increment", attack.range_increment, increments);
            self.range(owner, "bonus_before_size", bonus, ANY_MODIFIER);
        }
    }

    fn effects(&mut self, owner: impl Display + Copy, effects: &[Effect]) {
        let owner = format_args!("{owner}.effects");
        let mut form = None;
        let mut bonus = Length::ZERO;
        for (index, effect) in effects.iter().enumerate() {
            let owner = format_args!("{owner}.{index}");
            let name = &effect.name;
            self.name(format_args!("{owner}.name"), name);
            self.range(owner, "grow", effect.grow, ANY_STEPS);
            self.range(owner, "weapon_steps", effect.weapon_steps, ANY_STEPS);
            self.range(owner, "attack", effect.attack, ANY_MODIFIER);
            self.range(owner, "ac", effect.ac, ANY_MODIFIER);
            self.range(owner, "dodge", effect.dodge, ANY_MODIFIER);
            self.range(owner, "damage", effect.damage, ANY_MODIFIER);
            self.form(owner, effect);
            bonus = bonus + effect.reach.abs();
            if effect.is_form()
                && !effect.off
                && let Some(first) = form.replace(name)
            {
                let message = format!("`{name}` is a second form; end `{first}` first");
                self.invalid(owner, message);
            }
        }
        if bonus > REACH {
            let message = format!("effects change reach by {bonus}, past the limit of {REACH}");
            self.past_limit(owner, message);
        }
    }

    /// What only a form may carry.
    fn form(&mut self, owner: impl Display + Copy, effect: &Effect) {
        let mut replaces = !effect.attacks.is_empty();
        for (key, speed) in [
            ("speed", effect.speed),
            ("fly_speed", effect.fly_speed),
            ("climb_speed", effect.climb_speed),
            ("swim_speed", effect.swim_speed),
            ("burrow_speed", effect.burrow_speed),
        ] {
            self.range(owner, key, speed, ANY_DISTANCE);
            replaces |= speed.is_some();
        }
        self.attacks(owner, &effect.attacks);
        if replaces && !effect.is_form() {
            let name = &effect.name;
            let message =
                format!("only a form has attacks or speeds; give `{name}` a `size` or a `shape`");
            self.invalid(owner, message);
        }
    }
}
