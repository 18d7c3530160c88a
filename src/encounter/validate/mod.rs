//! The checks that turn a setup into an encounter. Each fault names its key.

mod scenery;

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;

use super::{Attack, Creature, Effect, Link, LowWall, Map, Names, limits, meta};
use crate::error::{Error, Fault, FaultKind};
use crate::grid::{Point, Square};
use crate::rules::creature::nowhere;
use crate::rules::{HouseValue, check_house_rule};
use crate::units::Length;
use crate::units::keyword::{fold_case, shortened};

#[derive(Default)]
pub(super) struct Faults(Vec<Fault>);

impl Faults {
    pub fn finish(self) -> Result<(), Error> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(Error::of(self.0))
        }
    }

    fn add(&mut self, kind: FaultKind, key: impl Display, message: String) {
        if self.0.len() < limits::FAULTS {
            self.0.push(Fault::of_kind(kind, message).at(key));
        }
    }

    fn invalid(&mut self, key: impl Display, message: String) {
        self.add(FaultKind::Invalid, key, message);
    }

    fn past_limit(&mut self, key: impl Display, message: String) {
        self.add(FaultKind::Limit, key, message);
    }

    fn range<T: Copy + PartialOrd + Display>(
        &mut self,
        owner: impl Display,
        key: &str,
        value: Option<T>,
        least: T,
        most: T,
    ) {
        match value {
            Some(value) if value < least => {
                self.invalid(
                    format!("{owner}.{key}"),
                    format!("`{key}` is {value}; it must be at least {least}"),
                );
            }
            Some(value) if value > most => {
                self.past_limit(
                    format!("{owner}.{key}"),
                    format!("`{key}` is {value}, past the limit of {most}"),
                );
            }
            _ => {}
        }
    }

    fn count(&mut self, key: impl Display, what: &str, count: usize, most: usize) -> bool {
        if count > most {
            self.past_limit(
                key,
                format!("there are {count} {what}, past the limit of {most}"),
            );
        }
        count <= most
    }

    fn name(&mut self, key: impl Display, name: &str) {
        if name.trim().is_empty() {
            self.invalid(key, "a name cannot be empty".into());
        } else if name.chars().any(char::is_control) {
            let name = shortened(name);
            self.invalid(
                key,
                format!("{name:?} holds a line break or other control character; a name is one plain line"),
            );
        } else {
            self.count(
                key,
                "characters in this name",
                name.chars().count(),
                limits::NAME_CHARACTERS,
            );
        }
    }

    pub fn title(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.name("name", name);
        }
    }

    fn square(&mut self, key: impl Display, square: Square) {
        if square.x < 0 || square.y < 0 {
            self.invalid(
                key,
                format!(
                    "[{}, {}] is not a square; squares count from [0, 0]",
                    square.x, square.y
                ),
            );
        } else if square.x.max(square.y) >= limits::MAP_SIDE {
            let side = limits::MAP_SIDE;
            self.past_limit(
                key,
                format!(
                    "[{}, {}] is past the limit of a {side} x {side} map",
                    square.x, square.y
                ),
            );
        }
    }

    fn line(&mut self, key: impl Display, points: &[Point]) {
        if points.len() < 2 {
            self.invalid(
                key,
                "a line needs two points or more: [[8, 0], [8, 5]]".into(),
            );
        }
    }

    fn size(&mut self, key: impl Display, [width, height]: [i32; 2]) {
        let side = limits::MAP_SIDE;
        if width.min(height) < 1 {
            self.invalid(
                key,
                format!("a size of {width} x {height} holds no square; it must be at least [1, 1]"),
            );
        } else if width.max(height) > side {
            self.past_limit(
                key,
                format!("a size of {width} x {height} is past the limit of a {side} x {side} map"),
            );
        }
    }

    /// Returns the rules that passed, in the form that a rule set takes.
    pub fn house(&mut self, house: &BTreeMap<String, HouseValue>) -> Vec<(String, HouseValue)> {
        let mut checked: Vec<(String, HouseValue)> = Vec::new();
        for (key, value) in house.iter().take(limits::HOUSE_RULES) {
            let place = format!("house.{}", shortened(key));
            match check_house_rule(key, value) {
                Ok((known, _)) if checked.iter().any(|(earlier, _)| *earlier == known) => {
                    self.invalid(place, format!("`{known}` is set twice"));
                }
                Ok(rule) => checked.push(rule),
                Err(error) => self.add(error.kind(), place, error.to_string()),
            }
        }
        self.kinds_of_zone(&mut checked);
        checked
    }

    pub fn map(&mut self, map: &Map) {
        self.size("map.size", map.size);
        if let Some(image) = &map.image {
            self.name("map.image", image);
            if image.contains(['/', '\\', ':']) || image.trim_matches('.').is_empty() {
                self.invalid(
                    "map.image",
                    format!("`{image}` must be the name of a file beside this one, with no folder"),
                );
            }
        }
        if map
            .image_size
            .is_some_and(|size| size.x.min(size.y) < Point::UNIT / 100)
        {
            self.invalid(
                "map.image_size",
                "the picture must cover some of the map, such as [24, 16]".into(),
            );
        }
        for (key, squares) in [("solid", &map.solid), ("difficult", &map.difficult)] {
            for (index, &square) in squares.iter().enumerate() {
                self.square(format_args!("map.{key}.{index}"), square);
            }
        }
        for (key, lines) in [("walls", &map.walls), ("windows", &map.windows)] {
            for (index, line) in lines.iter().enumerate() {
                self.line(format_args!("map.{key}.{index}"), line);
            }
        }
        let segments = map.barriers().count();
        self.count(
            "map.walls",
            "wall segments",
            segments,
            limits::WALL_SEGMENTS,
        );
        let marked = map.solid.len() + map.difficult.len();
        self.count(
            "map.solid",
            "solid and difficult squares",
            marked,
            limits::MARKED_SQUARES,
        );
        let low = map.low_walls.iter().flat_map(LowWall::segments).count();
        self.count(
            "map.low_walls",
            "segments of low wall",
            low,
            limits::LOW_WALL_SEGMENTS,
        );
        for (index, wall) in map.low_walls.iter().enumerate() {
            self.line(format_args!("map.low_walls.{index}.line"), &wall.line);
            self.range(
                format_args!("map.low_walls.{index}"),
                "height",
                Some(wall.height),
                Length::ZERO,
                limits::DISTANCE,
            );
        }
        self.range(
            "map",
            "ceiling",
            map.ceiling,
            limits::DISTANCE * -1,
            limits::DISTANCE,
        );
        self.lights(map);
        self.zones(map);
        self.count("map.floors", "floors", map.floors.len(), limits::FLOORS);
        for (index, floor) in map.floors.iter().enumerate() {
            self.square(format_args!("map.floors.{index}.at"), floor.at);
            self.size(format_args!("map.floors.{index}.size"), floor.size);
            let owner = format_args!("map.floors.{index}");
            self.range(
                owner,
                "height",
                Some(floor.height),
                limits::DISTANCE * -1,
                limits::DISTANCE,
            );
        }
    }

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

    fn figures(&mut self, owner: impl Display + Copy, creature: &Creature) {
        use limits::{MODIFIER, PER_CREATURE};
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
            self.range(owner, key, figure, -MODIFIER, MODIFIER);
        }
        for (key, bonuses) in [
            ("maneuver_bonus", &creature.maneuver_bonus),
            ("maneuver_defense_bonus", &creature.maneuver_defense_bonus),
        ] {
            let owner = format_args!("{owner}.{key}");
            self.count(owner, "maneuvers", bonuses.len(), PER_CREATURE);
            for (maneuver, &bonus) in bonuses.iter().take(PER_CREATURE) {
                self.name(owner, maneuver);
                self.range(
                    owner,
                    &shortened(maneuver),
                    Some(bonus),
                    -MODIFIER,
                    MODIFIER,
                );
            }
        }
    }

    fn meta(&mut self, key: impl Display, creature: &Creature) {
        if creature
            .meta
            .as_ref()
            .is_some_and(|it| meta::nests_past(it, limits::META_NESTING))
        {
            self.past_limit(key, limits::meta_too_deep());
        } else {
            self.count(
                key,
                "bytes of `meta`",
                creature.meta_bytes(),
                limits::META_BYTES,
            );
        }
    }

    fn attacks(&mut self, owner: impl Display + Copy, attacks: &[Attack]) {
        use limits::{DISTANCE, MODIFIER, PER_CREATURE, REACH};
        self.count(
            format_args!("{owner}.attacks"),
            "attacks",
            attacks.len(),
            PER_CREATURE,
        );
        for (index, attack) in attacks.iter().enumerate() {
            let owner = format_args!("{owner}.attacks.{index}");
            self.name(format_args!("{owner}.name"), &attack.name);
            self.range(owner, "reach", attack.reach, Length::ZERO, REACH);
            self.range(owner, "length", Some(attack.length), Length::ZERO, REACH);
            self.range(
                owner,
                "range_increment",
                attack.range_increment,
                Length::feet(1),
                DISTANCE,
            );
            self.range(
                owner,
                "bonus_before_size",
                attack.bonus_before_size,
                -MODIFIER,
                MODIFIER,
            );
        }
    }

    /// What only a form may carry.
    fn form(&mut self, owner: impl Display + Copy, effect: &Effect) {
        let speeds = [
            ("speed", effect.speed),
            ("fly_speed", effect.fly_speed),
            ("climb_speed", effect.climb_speed),
            ("swim_speed", effect.swim_speed),
            ("burrow_speed", effect.burrow_speed),
        ];
        for (key, speed) in speeds {
            self.range(owner, key, speed, Length::ZERO, limits::DISTANCE);
        }
        self.attacks(owner, &effect.attacks);
        let replaces =
            !effect.attacks.is_empty() || speeds.iter().any(|(_, speed)| speed.is_some());
        if replaces && !effect.is_form() {
            self.invalid(
                owner,
                format!(
                    "only a form has attacks or speeds; give `{}` a `size` or a `shape`",
                    effect.name
                ),
            );
        }
    }

    pub fn creature(&mut self, index: usize, creature: &Creature) {
        use limits::{DISTANCE, MODIFIER, PER_CREATURE, REACH};
        let owner = format_args!("creature.{index}");
        self.name(format_args!("{owner}.name"), &creature.name);
        creature
            .side
            .iter()
            .for_each(|side| self.name(format_args!("{owner}.side"), side));
        match (creature.at == nowhere(), &creature.rides) {
            (true, None) => {
                self.invalid(
                    format_args!("{owner}.at"),
                    "a creature needs `at`, such as at = [4, 7]".into(),
                );
            }
            (true, Some(_)) => {}
            (false, _) => self.square(format_args!("{owner}.at"), creature.at),
        }
        creature
            .squeezed_into
            .iter()
            .for_each(|&part| self.square(format_args!("{owner}.squeezed_into"), part));
        self.range(
            owner,
            "elevation",
            Some(creature.elevation),
            DISTANCE * -1,
            DISTANCE,
        );
        self.range(owner, "reactions", creature.reactions, 0, limits::REACTIONS);
        self.range(owner, "space", creature.space, Length::ZERO, REACH);
        self.range(owner, "reach", creature.reach, Length::ZERO, REACH);
        self.range(
            owner,
            "height",
            creature.height,
            Length::ZERO,
            limits::HEIGHT,
        );
        self.range(
            owner,
            "base_reach",
            creature.base_reach,
            Length::ZERO,
            REACH,
        );
        for (key, speed) in [
            ("speed", Some(creature.speed)),
            ("fly_speed", creature.fly_speed),
            ("climb_speed", creature.climb_speed),
            ("swim_speed", creature.swim_speed),
            ("burrow_speed", creature.burrow_speed),
        ] {
            self.range(owner, key, speed, Length::ZERO, DISTANCE);
        }
        self.range(
            owner,
            "count",
            Some(creature.count as usize),
            1,
            limits::CREATURES,
        );
        self.figures(owner, creature);
        self.senses(owner, creature);
        self.meta(format_args!("{owner}.meta"), creature);

        self.count(
            format_args!("{owner}.effects"),
            "effects",
            creature.effects.len(),
            PER_CREATURE,
        );
        self.count(
            format_args!("{owner}.conditions"),
            "conditions",
            creature.conditions.len(),
            PER_CREATURE,
        );
        self.count(
            format_args!("{owner}.traits"),
            "traits",
            creature.traits.len(),
            PER_CREATURE,
        );
        self.count(
            format_args!("{owner}.areas"),
            "areas",
            creature.areas.len(),
            PER_CREATURE,
        );
        for (index, area) in creature.areas.iter().enumerate() {
            self.name(format_args!("{owner}.areas.{index}.name"), &area.name);
            self.range(
                format_args!("{owner}.areas.{index}"),
                "feet",
                Some(area.feet),
                Length::SQUARE,
                REACH,
            );
        }
        self.attacks(owner, &creature.attacks);
        let mut form = None;
        let mut bonus = Length::ZERO;
        for (index, effect) in creature.effects.iter().enumerate() {
            let owner = format_args!("{owner}.effects.{index}");
            self.name(format_args!("{owner}.name"), &effect.name);
            self.range(owner, "grow", Some(effect.grow), -8, 8);
            self.range(owner, "weapon_steps", Some(effect.weapon_steps), -8, 8);
            for (key, number) in [
                ("attack", effect.attack),
                ("ac", effect.ac),
                ("dodge", effect.dodge),
                ("damage", effect.damage),
            ] {
                self.range(owner, key, Some(number), -MODIFIER, MODIFIER);
            }
            self.form(owner, effect);
            bonus = bonus + effect.reach.abs();
            if let Some(first) = (effect.is_form() && !effect.off)
                .then(|| form.replace(&effect.name))
                .flatten()
            {
                self.invalid(
                    owner,
                    format!("`{}` is a second form; end `{first}` first", effect.name),
                );
            }
        }
        if bonus > REACH {
            self.past_limit(
                format_args!("{owner}.effects"),
                format!("effects change reach by {bonus}, past the limit of {REACH}"),
            );
        }
    }
}
