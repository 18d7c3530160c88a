//! Creatures from print. A stat block or a row becomes an `Entry` of printed values, and that becomes a creature.

mod arms;
mod attacks;
mod body;
mod breath;
mod convert;
mod damage;
mod entry;
mod figures;
mod labels;
mod maneuvers;
mod print;
mod range;
mod reach;
mod size_line;
mod speed;
pub(super) mod statblock;
pub(super) mod table;
mod traits;
mod weapons;
pub(super) mod workbook;

pub(crate) use weapons::TypicalWeapon;
