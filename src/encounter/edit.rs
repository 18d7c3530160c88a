//! Changes to an encounter. Each gives a new one and shares what it left alone.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::drawing::draw;
use super::file::{check_written, room_for_segments};
use super::validate::Faults;
use super::{Creature, Door, Encounter, Floor, LowWall, Map, Names};
use super::{limits, mounts};
use crate::error::Error;
use crate::grid::{Point, Square};
use crate::rules::{HouseValue, Rules};
use crate::units::keyword::{same_word, shortened};
use crate::units::{Length, Size};

/// A change to an encounter. It is never refused for where it leaves a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// Puts a creature somewhere else. A rider and its mount go together, and a flier keeps its altitude.
    Move {
        /// The creature.
        name: String,
        /// Its new top-left square.
        to: Square,
        /// The part that it ends in, if it is squeezed there.
        #[serde(default)]
        squeezed_into: Option<Square>,
    },
    /// Adds a creature. If its name is taken, a number is put after it.
    Add {
        /// The new creature.
        creature: Box<Creature>,
    },
    /// Replaces a creature, keeping its place in the order.
    Update {
        /// Its name until now.
        name: String,
        /// What it becomes.
        creature: Box<Creature>,
    },
    /// Removes a creature. Its riders are left on foot.
    Remove {
        /// The creature.
        name: String,
    },
    /// Switches the rule set.
    Rules {
        /// The new rule set.
        rules: Rules,
    },
    /// Sets a house rule, or clears it. The value that the rule set in force has anyway clears it too.
    House {
        /// Its dotted key.
        key: String,
        /// Its value, or none for the stock one.
        #[serde(default)]
        value: Option<HouseValue>,
    },
    /// Changes the size of the map. Its picture stays as it lies.
    Resize {
        /// Width and height, in squares.
        size: [i32; 2],
    },
    /// Draws a wall, in place of whatever lay along it.
    Wall {
        /// Its polyline.
        points: Vec<Point>,
    },
    /// Draws a window, in place of whatever lay along it.
    Window {
        /// Its polyline.
        points: Vec<Point>,
    },
    /// Adds a door, in place of whatever lay along it, or opens or closes the one between these points.
    Door {
        /// The door as it should be.
        door: Door,
    },
    /// Marks difficult terrain.
    Difficult {
        /// The squares.
        squares: Vec<Square>,
    },
    /// Marks solid squares.
    Solid {
        /// The squares.
        squares: Vec<Square>,
    },
    /// Adds a floor.
    Floor {
        /// The floor.
        floor: Floor,
    },
    /// Erases the walls, low walls, windows and doors that a stroke touches, and the terrain and floors of some squares.
    Erase {
        /// The eraser's polyline.
        #[serde(default)]
        stroke: Vec<Point>,
        /// The squares to clear. A floor that holds one goes whole.
        #[serde(default)]
        squares: Vec<Square>,
    },
    /// Makes a creature another size, by an effect named `resized` beside its others, or by the form that it is in.
    Size {
        /// The creature.
        name: String,
        /// The size that it becomes.
        size: Size,
    },
    /// Names the encounter.
    Name {
        /// What it is to be called, or none.
        #[serde(default)]
        name: Option<String>,
    },
    /// Draws a low wall, in place of whatever lay along it.
    LowWall {
        /// The wall.
        wall: LowWall,
    },
    /// Sets the height of the roof, or takes the roof away.
    Ceiling {
        /// Above floor 0.
        #[serde(default)]
        height: Option<Length>,
    },
    /// Raises or lowers a creature, or its mount, no lower than the floor.
    Altitude {
        /// The creature.
        name: String,
        /// The height of its feet above floor 0.
        feet: Length,
    },
    /// Lines the map's picture up with the grid.
    Picture {
        /// Its width and height, in squares.
        size: Point,
        /// Where its top-left corner lies.
        offset: Point,
        /// Also ends the map where the picture ends, as far as that cuts off nothing that is on the map.
        #[serde(default)]
        fit_map: bool,
    },
    /// Erases part of a wall, low wall or window, a square's length at a time, and part of a floor. A door goes whole.
    RubOut {
        /// The eraser's polyline, or one point. It takes what it crosses, and what it runs along within 1 ft.
        #[serde(default)]
        stroke: Vec<Point>,
        /// The squares to clear of terrain and floors.
        #[serde(default)]
        squares: Vec<Square>,
    },
    /// Takes one creature out of a `count` and adds it where it stands, under a numbered name.
    Split {
        /// The entry that stands for several.
        name: String,
    },
    /// Changes some of a creature's keys, and leaves the others.
    Set {
        /// The creature.
        name: String,
        /// Keys of the file. Each takes the place of the whole of the old value, and null removes it.
        values: serde_json::Map<String, serde_json::Value>,
    },
}

impl Encounter {
    /// The encounter after `edit`.
    ///
    /// # Errors
    /// If the edit names an unknown creature, or its result is not valid.
    pub fn edited(&self, edit: Edit) -> Result<Self, Error> {
        if let Some(next) = self.with_strokes(&edit) {
            return Ok(next);
        }
        let mut next = self.clone();
        let mut faults = Faults::default();
        // These add no value to the file, and a move must not cost a pass over the whole encounter.
        let may_grow = !matches!(
            edit,
            Edit::Move {
                squeezed_into: None,
                ..
            } | Edit::Remove { .. }
        );
        match edit {
            Edit::Move {
                name,
                to,
                squeezed_into,
            } => {
                let index = self.carrier_of(&name)?;
                let before = &self.creatures[index];
                let creature = Arc::make_mut(&mut next.creatures[index]);
                creature.at = to;
                creature.squeezed_into = squeezed_into;
                faults.creature(index, creature);
                if before.flying_speed().is_some()
                    && before.elevation >= Length::ZERO
                    && faults.is_empty()
                {
                    self.lift(creature, self.floor_under(before) + before.elevation);
                    faults.creature(index, creature);
                }
            }
            Edit::Altitude { name, feet } => {
                let index = self.carrier_of(&name)?;
                let creature = Arc::make_mut(&mut next.creatures[index]);
                self.lift(creature, feet);
                faults.creature(index, creature);
            }
            Edit::Add { creature } => {
                next.add(*creature);
                faults.creatures(&next.creatures);
            }
            Edit::Split { name } => {
                let group = Arc::make_mut(&mut next.creatures[self.index_of(&name)?]);
                if group.count == 1 {
                    return Err(Error::new(format!(
                        "`{}` is one creature, and cannot be split",
                        shortened(&name)
                    )));
                }
                group.count -= 1;
                let one = Creature {
                    count: 1,
                    ..group.clone()
                };
                next.add(one);
                faults.creatures(&next.creatures);
            }
            Edit::Update { name, creature } => {
                let index = self.index_of(&name)?;
                if creature.name != self.creatures[index].name {
                    mounts::hand_over(&mut next.creatures, index, Some(&creature.name));
                }
                next.creatures[index] = creature.into();
                faults.creatures(&next.creatures);
                if faults.is_empty() {
                    next.keep_place(index, &self.creatures[index]);
                }
            }
            Edit::Set { name, values } => {
                let creature = self.creature(&name)?.with_values(values)?.into();
                return self.edited(Edit::Update { name, creature });
            }
            Edit::Size { name, size } => {
                let index = self.index_of(&name)?;
                let creature = Arc::make_mut(&mut next.creatures[index]);
                creature.resize(size);
                faults.creature(index, creature);
                if faults.is_empty() {
                    next.keep_place(index, &self.creatures[index]);
                }
            }
            Edit::Remove { name } => {
                let index = self.index_of(&name)?;
                mounts::hand_over(&mut next.creatures, index, None);
                next.creatures.remove(index);
            }
            Edit::Name { name } => {
                faults.title(name.as_deref());
                next.name = name;
            }
            Edit::Rules { rules } => next.set_rules(rules, self.house.iter())?,
            Edit::House { key, value } => {
                let others = || {
                    self.house
                        .iter()
                        .filter(|(known, _)| !same_word(known, &key))
                };
                next.set_rules(
                    self.rules,
                    others().chain(value.iter().map(|value| (&key, value))),
                )?;
                // Kept, it would change nothing here, and override another rule set.
                if next
                    .ruleset
                    .entries
                    .iter()
                    .any(|entry| same_word(&entry.key, &key) && !entry.setting.house)
                {
                    next.set_rules(self.rules, others())?;
                }
            }
            drawing => {
                next.map = self.redrawn(drawing)?.into();
                faults.map(&next.map);
            }
        }
        faults.finish()?;
        mounts::seat(&mut next.creatures);
        if may_grow {
            check_written(&next)?;
            next.room = 0;
        }
        Ok(next)
    }

    /// A copy of the map, with an edit to it.
    fn redrawn(&self, edit: Edit) -> Result<Map, Error> {
        let mut map = self.map().clone();
        if let Edit::Picture {
            size,
            offset,
            fit_map,
        } = edit
        {
            map.image_size = Some(size);
            map.image_offset = Some(offset);
            if fit_map {
                map.resize(self.size_round_picture(&map));
            }
        } else {
            draw(&mut map, edit)?;
        }
        Ok(map)
    }

    /// Draws a wall or swings a door with no pass over the encounter, but for one now and then to see how much room is left.
    fn with_strokes(&self, edit: &Edit) -> Option<Self> {
        let strokes = self.map.strokes_of(edit)?;
        let look =
            || room_for_segments(self).min(limits::WALL_SEGMENTS - self.map.barriers().count());
        let room = self
            .room
            .checked_sub(strokes.len())
            .or_else(|| look().checked_sub(strokes.len()))?;
        Some(Self {
            map: self.map.with(&strokes),
            room,
            ..self.clone()
        })
    }

    fn add(&mut self, creature: Creature) {
        let name =
            Names::new(self.creatures().map(|known| known.name.as_str())).take(&creature.name);
        self.creatures.push(Creature { name, ..creature }.into());
    }

    /// The place of the one that moves when this one does.
    fn carrier_of(&self, name: &str) -> Result<usize, Error> {
        let named = self.index_of(name)?;
        self.creatures[named]
            .rides
            .as_ref()
            .map_or(Ok(named), |mount| self.index_of(mount))
    }

    fn set_rules<'a>(
        &mut self,
        rules: Rules,
        house: impl Iterator<Item = (&'a String, &'a HouseValue)>,
    ) -> Result<(), Error> {
        let house = house
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let checked = super::Setup {
            rules,
            house,
            ..Default::default()
        }
        .validate()?;
        self.rules = rules;
        self.house = checked.house;
        self.ruleset = checked.ruleset;
        Ok(())
    }
}
