//! Movement: what a step costs, whom it provokes, and the best routes.

mod mover;
mod narrate;
mod network;
mod opportunity;
mod path;
mod pocket;
mod question;
mod range;
mod route;
mod safest;

pub(super) use mover::Mover;
pub(super) use network::Network;
pub(super) use path::Walk;
pub use question::{Gait, MoveAnswer, MoveQuestion, Provocation};
pub use range::{RangeAnswer, RangeQuestion, Reachable};
pub(super) use route::squares_within;
pub(super) use safest::Choice;
