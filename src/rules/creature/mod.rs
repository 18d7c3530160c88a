//! A creature: its stat block, and the [`Combatant`] that its effects, conditions and traits make of that.

mod area_attack;
mod attack;
pub(crate) mod body;
mod combatant;
pub(crate) mod conditions;
mod effect;
pub(crate) mod height;
pub(crate) mod idle_keys;
pub(crate) mod meta;
mod position;
mod senses;
mod silhouette;
mod stat_block;
pub(crate) mod traits;
mod weight;

pub use area_attack::AreaAttack;
pub use attack::Attack;
pub(crate) use body::Body;
pub(crate) use combatant::Combatant;
pub use conditions::Condition;
pub use effect::{Effect, Until};
pub(crate) use position::{Placed, Position};
pub use senses::{LightLevel, Senses};
pub(crate) use silhouette::Silhouette;
pub use stat_block::Creature;
pub(crate) use stat_block::nowhere;
pub use traits::Trait;
pub use weight::{Hand, Weight};
