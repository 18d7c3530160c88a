//! Other people's files: stat blocks, bestiary tables, other programs' characters, Universal VTT maps and Foundry VTT
//! scenes.
//!
//! `detect` tells which of them some bytes are. `creature` and `map` read them, and `merge` puts what they read on the
//! table. Printed values win over the chart, and whatever is guessed or left out gets a warning.

mod archive;
mod creature;
mod detect;
mod encounter;
mod imported;
mod limits;
mod map;
mod merge;
mod pack;
mod picks;
mod place;
mod refusals;
mod roster;
mod warnings;
mod xml;

pub(crate) use creature::TypicalWeapon;
pub use imported::{ImportOptions, Imported, Picture};
pub use merge::Merged;
pub use warnings::{ImportWarning, WarningKind};
