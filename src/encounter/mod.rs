//! What the user wrote: an unchecked [`Setup`], the validated [`Encounter`], and the file that holds either.

mod altitude;
mod area;
mod attack;
mod creature;
mod drawing;
mod edit;
mod effect;
mod file;
mod house;
pub(crate) mod limits;
mod map;
mod meta;
pub(crate) mod mounts;
mod names;
mod picture;
mod resize;
mod roster;
mod set;
mod setup;
mod valid;
mod validate;

pub use area::AreaAttack;
pub use attack::Attack;
pub use creature::Creature;
pub(crate) use drawing::Stroke;
pub use edit::Edit;
pub use effect::Effect;
pub(crate) use file::{LAYOUT_LOST, encounter_from_json, part_from_json};
pub(crate) use map::Barrier;
pub use map::{Door, Floor, LowWall, Map};
pub(crate) use meta::of_any_type;
pub(crate) use names::Names;
pub use setup::Setup;
pub use valid::Encounter;

/// For serde: a value that the file leaves out.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
