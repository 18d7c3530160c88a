//! Making an edit. Each gives a new encounter, which shares what the edit left alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Edit;
use crate::encounter::file::{check_written, room_for_segments};
use crate::encounter::validate::Faults;
use crate::encounter::{Creature, Encounter, Link, Map, Names, Setup, limits, links, scenery};
use crate::error::Error;
use crate::grid::{Point, Square};
use crate::rules::{HouseValue, Rules};
use crate::units::keyword::{same_word, shortened};
use crate::units::{Length, Size};

impl Encounter {
    /// The encounter after `edit`.
    ///
    /// # Errors
    /// If the edit names an unknown creature, or its result is not valid.
    pub fn edited(&self, edit: Edit) -> Result<Self, Error> {
        if let Some(next) = self.with_strokes(&edit) {
            return Ok(next);
        }
        // These add no value to the file, and a move must not cost a pass over the whole encounter.
        let cannot_grow = matches!(
            edit,
            Edit::Move {
                squeezed_into: None,
                ..
            } | Edit::Remove { .. }
        );
        let mut next = self.clone();
        next.apply(edit)?;
        links::seat_riders(&mut next.creatures);
        if !cannot_grow {
            check_written(&next)?;
            next.room = 0;
        }
        Ok(next)
    }

    /// After an error the encounter is not valid, and must be dropped.
    #[deny(
        clippy::wildcard_enum_match_arm,
        reason = "a new edit must not compile until it does something"
    )]
    fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        match edit {
            Edit::Move {
                name,
                to,
                squeezed_into,
            } => self.move_creature(&name, to, squeezed_into),
            Edit::Altitude { name, feet } => self.set_altitude(&name, feet),
            Edit::Add { creature } => self.add_creature(*creature),
            Edit::Split { name } => self.split_one_off(&name),
            Edit::Update { name, creature } => self.replace_creature(&name, *creature),
            Edit::Set { name, values } => {
                let creature = self.creature(&name)?.with_values(values)?;
                self.replace_creature(&name, creature)
            }
            Edit::Face { name, facing } => {
                let turned = Creature {
                    facing,
                    ..self.creature(&name)?.clone()
                };
                self.replace_creature(&name, turned)
            }
            Edit::Size { name, size } => self.resize_creature(&name, size),
            Edit::Remove { name } => self.remove_creature(&name),
            Edit::Turn { name } => self.start_turn(&name),
            Edit::Spend { name } => self.spend_reaction(&name),
            Edit::Conditions { name, add, remove } => self.change_conditions(&name, &add, &remove),
            Edit::FlatFooted => {
                self.catch_all_flat_footed();
                Ok(())
            }
            Edit::Name { name } => self.set_name(name),
            Edit::Rules { rules } => self.set_rules(rules, (*self.house).clone()),
            Edit::Game { game } => {
                self.game = game;
                self.set_rules(self.rules, (*self.house).clone())
            }
            Edit::House { key, value } => self.set_house_rule(&key, value),
            Edit::Resize { size } => self.draw(|map| map.resize(size)),
            Edit::Wall { points } => self.draw(|map| map.draw_wall(points)),
            Edit::Window { points } => self.draw(|map| map.draw_window(points)),
            Edit::LowWall { wall } => self.draw(|map| map.draw_low_wall(wall)),
            Edit::Door { door } => self.draw(|map| map.draw_door(door)),
            Edit::Difficult { squares } => self.draw(|map| map.mark_difficult(squares)),
            Edit::Solid { squares } => self.draw(|map| map.mark_solid(squares)),
            Edit::Floor { floor } => self.draw(|map| map.floors.push(floor)),
            Edit::Ceiling { height } => self.draw(|map| map.ceiling = height),
            Edit::Erase { stroke, squares } => self.try_draw(|map| map.erase(&stroke, &squares)),
            Edit::RubOut { stroke, squares } => self.try_draw(|map| map.rub_out(&stroke, &squares)),
            Edit::Light { level } => self.draw(|map| map.light = level),
            Edit::PutLight { light, index } => {
                self.try_draw(|map| scenery::put(&mut map.lights, "light", index, light))
            }
            Edit::RemoveLight { index } => {
                self.try_draw(|map| scenery::remove(&mut map.lights, "light", index))
            }
            Edit::PutZone { zone, index } => {
                self.try_draw(|map| scenery::put(&mut map.zones, "zone", index, zone))
            }
            Edit::RemoveZone { index } => {
                self.try_draw(|map| scenery::remove(&mut map.zones, "zone", index))
            }
            Edit::RemovePicture => self.draw(Map::remove_picture),
            Edit::ClearMap => self.draw(|map| *map = Map::new(map.size[0], map.size[1])),
            Edit::Picture {
                size,
                offset,
                fit_map,
            } => self.line_up_picture(size, offset, fit_map),
        }
    }

    /// Draws a wall or swings a door with no pass over the encounter, but for one now and then to see how much room is left.
    fn with_strokes(&self, edit: &Edit) -> Option<Self> {
        let strokes = self.map.strokes_of(edit)?;
        let mut room = self.room;
        if room < strokes.len() {
            let room_on_map = limits::WALL_SEGMENTS - self.map.barriers().count();
            room = room_for_segments(self).min(room_on_map);
        }
        Some(Self {
            room: room.checked_sub(strokes.len())?,
            map: self.map.with(&strokes),
            ..self.clone()
        })
    }

    fn move_creature(
        &mut self,
        name: &str,
        to: Square,
        squeezed_into: Option<Square>,
    ) -> Result<(), Error> {
        let index = self.carrier_of(name)?;
        let before = &self.creatures[index];
        let mut moved = Creature {
            at: to,
            squeezed_into,
            ..Creature::clone(before)
        };
        check_creature(index, &moved)?;
        if before.flying_speed().is_some() && before.elevation >= Length::ZERO {
            self.lift(&mut moved, self.floor_under(before) + before.elevation);
            check_creature(index, &moved)?;
        }
        self.creatures.replace(index, moved);
        Ok(())
    }

    fn set_altitude(&mut self, name: &str, feet: Length) -> Result<(), Error> {
        let index = self.carrier_of(name)?;
        let mut lifted = Creature::clone(&self.creatures[index]);
        self.lift(&mut lifted, feet);
        check_creature(index, &lifted)?;
        self.creatures.replace(index, lifted);
        Ok(())
    }

    /// The index of the one that moves when this one does.
    pub(super) fn carrier_of(&self, name: &str) -> Result<usize, Error> {
        let index = self.index_of(name)?;
        match &self.creatures[index].rides {
            Some(mount) => self.index_of(mount),
            None => Ok(index),
        }
    }

    fn add_creature(&mut self, creature: Creature) -> Result<(), Error> {
        let mut names = Names::new(self.creatures().map(|known| known.name.as_str()));
        let name = names.take(&creature.name);
        self.creatures.push(Creature { name, ..creature }.into());
        self.check_creatures()
    }

    fn split_one_off(&mut self, name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        let group = Arc::make_mut(&mut self.creatures[index]);
        if group.count == 1 {
            let name = shortened(name);
            return Err(Error::new(format!(
                "`{name}` is one creature, and cannot be split"
            )));
        }
        group.count -= 1;
        let one = Creature {
            count: 1,
            ..group.clone()
        };
        self.add_creature(one)
    }

    fn replace_creature(&mut self, name: &str, creature: Creature) -> Result<(), Error> {
        let index = self.index_of(name)?;
        let before = Arc::clone(&self.creatures[index]);
        if creature.name != before.name {
            for link in Link::ALL {
                link.hand_over(&mut self.creatures, index, Some(&creature.name));
            }
        }
        self.creatures.replace(index, creature);
        self.check_creatures()?;
        self.keep_place(index, &before);
        Ok(())
    }

    fn resize_creature(&mut self, name: &str, size: Size) -> Result<(), Error> {
        let index = self.index_of(name)?;
        let before = Arc::clone(&self.creatures[index]);
        let resized = Arc::make_mut(&mut self.creatures[index]);
        resized.resize(size);
        check_creature(index, resized)?;
        self.keep_place(index, &before);
        Ok(())
    }

    fn remove_creature(&mut self, name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        for link in Link::ALL {
            link.hand_over(&mut self.creatures, index, None);
        }
        self.creatures.remove(index);
        Ok(())
    }

    fn check_creatures(&self) -> Result<(), Error> {
        let mut faults = Faults::default();
        faults.creatures(&self.creatures);
        faults.finish()
    }

    fn set_name(&mut self, name: Option<String>) -> Result<(), Error> {
        let mut faults = Faults::default();
        faults.title(name.as_deref());
        self.name = name;
        faults.finish()
    }

    fn set_house_rule(&mut self, key: &str, value: Option<HouseValue>) -> Result<(), Error> {
        let mut others = (*self.house).clone();
        others.retain(|known, _| !same_word(known, key));
        if let Some(value) = value {
            let mut house = others.clone();
            house.insert(key.to_owned(), value);
            self.set_rules(self.rules, house)?;
            // Kept, a stock value would change nothing here, and override another rule set.
            let mut entries = self.ruleset.entries.iter();
            let is_stock = entries.any(|entry| same_word(&entry.key, key) && !entry.setting.house);
            if !is_stock {
                return Ok(());
            }
        }
        self.set_rules(self.rules, others)
    }

    fn set_rules(
        &mut self,
        rules: Rules,
        house: BTreeMap<String, HouseValue>,
    ) -> Result<(), Error> {
        let setup = Setup {
            rules,
            game: self.game,
            house,
            ..Setup::default()
        };
        let checked = setup.validate()?;
        self.rules = rules;
        self.house = checked.house;
        self.ruleset = checked.ruleset;
        let mut faults = Faults::default();
        faults.zones_under(&self.map, &self.ruleset);
        faults.finish()
    }

    fn line_up_picture(&mut self, size: Point, offset: Point, fit_map: bool) -> Result<(), Error> {
        let mut map = self.map().clone();
        map.image_size = Some(size);
        map.image_offset = Some(offset);
        if fit_map {
            map.resize(self.size_round_picture(&map));
        }
        self.set_map(map)
    }

    fn draw(&mut self, change: impl FnOnce(&mut Map)) -> Result<(), Error> {
        let mut map = self.map().clone();
        change(&mut map);
        self.set_map(map)
    }

    fn try_draw(
        &mut self,
        change: impl FnOnce(&mut Map) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut map = self.map().clone();
        change(&mut map)?;
        self.set_map(map)
    }

    fn set_map(&mut self, map: Map) -> Result<(), Error> {
        let mut faults = Faults::default();
        faults.map(&map);
        faults.zones_under(&map, &self.ruleset);
        self.map = map.into();
        faults.finish()
    }
}

fn check_creature(index: usize, creature: &Creature) -> Result<(), Error> {
    let mut faults = Faults::default();
    faults.creature(index, creature);
    faults.finish()
}
