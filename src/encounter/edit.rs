//! Changes to an encounter. Each gives a new one and shares what it left alone.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::check_written;
use super::mounts;
use super::validate::Faults;
use super::{Creature, Door, Encounter, Floor, LowWall, Map, Names};
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Point, Segment, Square};
use crate::rules::{HouseValue, Rules};
use crate::units::keyword::same_word;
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
    /// Sets a house rule, or clears it.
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
    /// Draws a wall.
    Wall {
        /// Its polyline.
        points: Vec<Point>,
    },
    /// Draws a window.
    Window {
        /// Its polyline.
        points: Vec<Point>,
    },
    /// Adds a door, cutting away any wall that lies exactly along it, or opens or closes the one between these points.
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
    /// Draws a low wall.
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
}

impl Encounter {
    /// The encounter after `edit`.
    ///
    /// # Errors
    /// If the edit names an unknown creature, or its result is not valid.
    pub fn edited(&self, edit: Edit) -> Result<Self, Error> {
        let mut next = self.clone();
        let mut faults = Faults::default();
        // These add no value to the file, and a move must not cost a pass over the whole encounter.
        let may_grow = !matches!(edit, Edit::Move { squeezed_into: None, .. } | Edit::Remove { .. });
        match edit {
            Edit::Move { name, to, squeezed_into } => {
                let index = self.carrier_of(&name)?;
                let (before, creature) = (&self.creatures[index], Arc::make_mut(&mut next.creatures[index]));
                (creature.at, creature.squeezed_into) = (to, squeezed_into);
                faults.creature(index, creature);
                if before.flying_speed().is_some() && before.elevation >= Length::ZERO && faults.is_empty() {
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
            Edit::Add { mut creature } => {
                creature.name = Names::new(self.creatures().map(|known| known.name.as_str())).take(&creature.name);
                next.creatures.push(creature.into());
                faults.creatures(&next.creatures);
            }
            Edit::Update { name, creature } => {
                let index = self.index_of(&name)?;
                if creature.name != self.creatures[index].name {
                    mounts::hand_over(&mut next.creatures, index, Some(&creature.name));
                }
                next.creatures[index] = creature.into();
                faults.creatures(&next.creatures);
            }
            Edit::Size { name, size } => {
                let index = self.index_of(&name)?;
                let creature = Arc::make_mut(&mut next.creatures[index]);
                creature.resize(size);
                faults.creature(index, creature);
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
                let others = self.house.iter().filter(|(known, _)| !same_word(known, &key));
                next.set_rules(self.rules, others.chain(value.iter().map(|value| (&key, value))))?;
            }
            Edit::Picture { size, offset, fit_map } => {
                let map = Arc::make_mut(&mut next.map);
                (map.image_size, map.image_offset) = (Some(size), Some(offset));
                if fit_map {
                    let size = next.size_round_picture();
                    Arc::make_mut(&mut next.map).resize(size);
                }
                faults.map(&next.map);
            }
            drawing => {
                draw(Arc::make_mut(&mut next.map), drawing)?;
                faults.map(&next.map);
            }
        }
        faults.finish()?;
        mounts::seat(&mut next.creatures);
        if may_grow {
            check_written(&next)?;
        }
        Ok(next)
    }

    /// The place of the one that moves when this one does.
    fn carrier_of(&self, name: &str) -> Result<usize, Error> {
        let named = self.index_of(name)?;
        self.creatures[named].rides.as_ref().map_or(Ok(named), |mount| self.index_of(mount))
    }

    fn set_rules<'a>(
        &mut self,
        rules: Rules,
        house: impl Iterator<Item = (&'a String, &'a HouseValue)>,
    ) -> Result<(), Error> {
        let house = house.map(|(key, value)| (key.clone(), value.clone())).collect();
        let checked = super::Setup { rules, house, ..Default::default() }.validate()?;
        (self.rules, self.house, self.ruleset) = (rules, checked.house, checked.ruleset);
        Ok(())
    }
}

fn draw(map: &mut Map, edit: Edit) -> Result<(), Error> {
    const LONGEST_STROKE: usize = 2_000;
    let mark = |marked: &mut Vec<Square>, squares: Vec<Square>| {
        let mut known: std::collections::HashSet<Square> = marked.iter().copied().collect();
        marked.extend(squares.into_iter().filter(|&square| known.insert(square)));
    };
    match edit {
        Edit::Resize { size } => map.resize(size),
        Edit::Wall { points } => map.walls.push(points),
        Edit::Window { points } => {
            for gap in Map::segments(std::slice::from_ref(&points)).take(LONGEST_STROKE) {
                cut(&mut map.walls, |wall| without(wall, gap));
            }
            map.windows.push(points);
        }
        Edit::Door { door } => {
            let ends = |door: &Door| (door.from.min(door.to), door.from.max(door.to));
            if let Some(known) = map.doors.iter_mut().find(|known| ends(known) == ends(&door)) {
                known.open = door.open;
            } else {
                cut(&mut map.walls, |wall| without(wall, door.segment()));
                map.doors.push(door);
            }
        }
        Edit::Difficult { squares } => mark(&mut map.difficult, squares),
        Edit::Solid { squares } => mark(&mut map.solid, squares),
        Edit::LowWall { wall } => map.low_walls.push(wall),
        Edit::Ceiling { height } => map.ceiling = height,
        Edit::Floor { floor } => map.floors.push(floor),
        Edit::Erase { stroke, squares } => {
            if stroke.len().max(squares.len()) > LONGEST_STROKE {
                return Err(Error::of_kind(
                    FaultKind::Limit,
                    format!("the stroke is past the limit of {LONGEST_STROKE} points"),
                ));
            }
            let stroke = [stroke];
            let touched = |wall: Segment| Map::segments(&stroke).any(|stroke| stroke.touches(wall));
            cut(&mut map.walls, |wall| touched(wall).then(Vec::new));
            cut(&mut map.windows, |wall| touched(wall).then(Vec::new));
            for LowWall { line, height } in std::mem::take(&mut map.low_walls) {
                let mut left = vec![line];
                cut(&mut left, |wall| touched(wall).then(Vec::new));
                map.low_walls.extend(left.into_iter().map(|line| LowWall { line, height }));
            }
            map.doors.retain(|door| !touched(door.segment()));
            map.solid.retain(|square| !squares.contains(square));
            map.difficult.retain(|square| !squares.contains(square));
            map.floors.retain(|floor| !squares.iter().any(|&square| Area::holds(floor.area(), square)));
        }
        _ => {}
    }
    Ok(())
}

/// Replaces each segment for which `remains` has an answer with those pieces, splitting polylines where needed.
fn cut(lines: &mut Vec<Vec<Point>>, remains: impl Fn(Segment) -> Option<Vec<Segment>>) {
    for line in std::mem::take(lines) {
        let first = lines.len();
        for wall in Map::segments(&[line]) {
            for piece in remains(wall).unwrap_or_else(|| vec![wall]) {
                match lines[first..].last_mut() {
                    Some(line) if line.last() == Some(&piece.from) => line.push(piece.to),
                    _ => lines.push(vec![piece.from, piece.to]),
                }
            }
        }
    }
}

/// What is left of `wall` outside `gap`, if the two lie along each other.
fn without(wall: Segment, gap: Segment) -> Option<Vec<Segment>> {
    let along = |point: Point| wall.to.minus(wall.from).dot(point.minus(wall.from));
    let (near, far) = if along(gap.from) <= along(gap.to) { (gap.from, gap.to) } else { (gap.to, gap.from) };
    let overlaps = wall.side(near) == 0 && wall.side(far) == 0 && along(far) > 0 && along(near) < along(wall.to);
    let pieces = [Segment { from: wall.from, to: near }, Segment { from: far, to: wall.to }];
    overlaps.then(|| pieces.into_iter().filter(|piece| along(piece.from) < along(piece.to)).collect())
}
