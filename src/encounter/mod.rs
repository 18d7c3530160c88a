//! What the user wrote: an unchecked [`Setup`], the validated [`Encounter`], and the file that holds either.

mod altitude;
mod drawing;
mod edit;
mod file;
mod house;
pub(crate) mod limits;
mod links;
mod map;
mod names;
mod picture;
mod resize;
mod roster;
mod scenery;
mod set;
mod setup;
mod space;
mod valid;
mod validate;

use crate::rules::creature::meta;
pub(crate) use crate::rules::{AreaAttack, Attack, Creature, Effect};
use crate::units::is_default;
pub(crate) use drawing::Stroke;
pub use edit::Edit;
pub(crate) use file::{LAYOUT_LOST, encounter_from_json, part_from_json};
pub(crate) use links::Link;
pub(crate) use map::Barrier;
pub use map::{Door, Floor, LowWall, Map};
pub(crate) use meta::of_any_type;
pub(crate) use names::Names;
pub use scenery::{Light, Zone};
pub use setup::Setup;
pub use valid::Encounter;
