//! The changes that can be made to an encounter.

mod apply;
mod turn;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Creature, Door, Floor, Light, LowWall, Zone};
use crate::grid::{Point, Square};
use crate::rules::creature::LightLevel;
use crate::rules::{Condition, Facing, Game, HouseValue, Rules};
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
    /// Removes a creature. Its riders are left on foot, and any hold on it ends.
    Remove {
        /// The creature.
        name: String,
    },
    /// Turns a creature.
    Face {
        /// The creature.
        name: String,
        /// The way that it is to face, or none for whatever it deals with.
        #[serde(default)]
        facing: Option<Facing>,
    },
    /// Starts a creature's turn, which a mount and its riders share: what lasts until then ends, and attacks of
    /// opportunity come back.
    Turn {
        /// The creature.
        name: String,
    },
    /// Uses up one of a creature's attacks of opportunity. It is refused if none is left.
    Spend {
        /// The creature.
        name: String,
    },
    /// Removes some of a creature's conditions, and then adds some. Removing `grappled` ends its holds.
    Conditions {
        /// The creature.
        name: String,
        /// Those to add.
        #[serde(default)]
        add: Vec<Condition>,
        /// Those to remove.
        #[serde(default)]
        remove: Vec<Condition>,
    },
    /// Makes everyone flat-footed, as at the start of a fight.
    FlatFooted,
    /// Switches the rule set.
    Rules {
        /// The new rule set.
        rules: Rules,
    },
    /// Switches the game that the rule set is played in.
    Game {
        /// The new game.
        game: Game,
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
    /// Makes a creature another size, by an effect named `resized`, or by the form that it is in. Any effect that would
    /// take it past that size, or the other way, is switched off.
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
    /// Sets the light that falls everywhere.
    Light {
        /// The new level.
        level: LightLevel,
    },
    /// Places a light, or moves or changes one.
    PutLight {
        /// The light as it should be.
        light: Light,
        /// The one that it replaces, counted from 0 in the map's `lights`.
        #[serde(default)]
        index: Option<usize>,
    },
    /// Takes a light away.
    RemoveLight {
        /// Its place in the map's `lights`, from 0.
        index: usize,
    },
    /// Places a zone, or moves or changes one.
    PutZone {
        /// The zone as it should be.
        zone: Zone,
        /// The one that it replaces, counted from 0 in the map's `zones`.
        #[serde(default)]
        index: Option<usize>,
    },
    /// Takes a zone away.
    RemoveZone {
        /// Its place in the map's `zones`, from 0.
        index: usize,
    },
    /// Takes the map's picture away.
    RemovePicture,
    /// Leaves of the map only its size.
    ClearMap,
}
