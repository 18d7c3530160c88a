//! Exact quantities and the words for them. Floats appear only where a number enters or leaves.

pub(crate) mod damage_type;
mod dice;
pub(crate) mod keyword;
mod length;
mod notation;
mod ratio;
mod size;
pub(crate) mod words;

pub use dice::Damage;
pub(crate) use dice::{Dice, Spread};
pub use length::Length;
pub(crate) use length::{serialize_number, text_schema};
pub(crate) use notation::{Metric, Unit};
pub use ratio::Ratio;
pub use size::{Shape, Size};

/// For serde: a value that the file leaves out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
