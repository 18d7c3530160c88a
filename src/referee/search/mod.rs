//! Routes and places. A search asks the rules about each step, and knows no citation and no sentence.

mod arrivals;
mod best_first;
mod caution;
mod charge;
mod follow;
mod goals;
mod graph;
mod guide;
mod highest_hit;
mod lane;
mod mover;
mod pocket;
mod range;
mod route;
mod safest;
mod sky;
mod step;
mod straight;
mod vantage;
mod walk;
mod watchers;
mod work;

pub(super) use arrivals::Arrival;
pub(super) use charge::{Charger, Run};
pub(super) use graph::RouteGraph;
pub(super) use lane::{Blocker, Obstacle};
pub(super) use mover::Mover;
pub(super) use route::{DeadEnd, Found};
pub(super) use step::{Refusal, Refused};
pub(super) use vantage::Aim;
pub(super) use walk::{Swing, Walk};
