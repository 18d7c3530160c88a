//! The rulings on moves, in words. `search` finds the way, and the rules decide.

mod checks;
mod edits;
mod feats;
mod narrate;
mod objection;
mod question;
mod range;
mod refusal;
mod ruling;
mod verdict;

pub use question::{MoveAnswer, MoveQuestion, Provocation, SkillCheck};
pub(super) use question::{checked_elevation, squares_within};
pub use range::{RangeAnswer, RangeQuestion, Reachable};
pub(super) use verdict::{note_provoked, outreaching, provoked_names};
