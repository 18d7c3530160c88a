//! Movement: what a step costs, whom it provokes, and the best routes.

mod goals;
mod graph;
mod leap;
mod mover;
mod narrate;
mod opportunity;
mod path;
mod pocket;
mod question;
mod range;
mod route;
mod run;
mod safest;
mod sky;
mod tumble;
mod vantage;

pub(super) use graph::RouteGraph;
pub(super) use mover::Mover;
pub(super) use path::Walk;
pub use question::{MoveAnswer, MoveQuestion, Provocation, SkillCheck};
pub use range::{RangeAnswer, RangeQuestion, Reachable};
pub(super) use route::{checked_elevation, squares_within};
pub(super) use safest::{Choice, DETOUR};
pub(super) use vantage::Aim;
