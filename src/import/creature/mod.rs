//! Creatures from print. Each format yields an `Entry` of printed values, and that becomes a creature.

pub(super) mod actor;
mod arms;
mod attacks;
mod body;
mod breath;
mod columns;
pub(super) mod combat_manager;
mod convert;
mod damage;
mod entry;
mod figures;
mod hands;
mod heading;
pub(super) mod hero_lab;
mod labels;
mod listed;
mod maneuvers;
mod markup;
pub(super) mod obsidian;
mod print;
mod range;
mod reach;
mod size_line;
mod speed;
pub(super) mod statblock;
pub(super) mod table;
mod traits;
mod weapons;
mod wiki;
pub(super) mod workbook;

pub(crate) use weapons::TypicalWeapon;
