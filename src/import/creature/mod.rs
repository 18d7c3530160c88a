//! Creatures from print. Each format yields an `Entry` of printed values, and that becomes a creature.

pub(super) mod actor;
mod areas;
mod attack_line;
mod attack_reach;
mod body;

mod columns;
pub(super) mod combat_manager;
mod convert;
mod damage;
mod entry;
mod figures;
mod heading;
pub(super) mod hero_lab;
mod labels;
mod listed_attacks;
mod maneuvers;
mod markup;
mod notation;
pub(super) mod obsidian;
mod on_hit;
pub(super) mod other_games;
mod printed_attacks;
mod range;
mod reach;
mod readiness;
mod senses;
mod size_line;
mod speed;
pub(super) mod statblock;
pub(super) mod table;
mod traits;
mod value_end;
mod weapons;
mod wiki;
pub(super) mod workbook;

pub(crate) use weapons::TypicalWeapon;
