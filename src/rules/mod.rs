//! The rule texts. This layer takes small inputs of its own, a body and a weapon, and knows no map.

mod body;
mod chart_reach;
pub(crate) mod crowding;
pub(crate) mod damage;
mod keys;
mod levels;
mod manual;
pub(crate) mod modifiers;
pub(crate) mod odds;
mod reach;
mod reason;
mod ruleset;
mod settings;
mod wheel_reach;

pub use body::Grip;
pub(crate) use body::{Body, Change, Frame, Weapon};
pub use damage::DamageReduction;
pub use keys::HouseValue;
pub(crate) use keys::{check_house_rule, describe_key, house_schema};
pub use levels::Wheel;
pub(crate) use levels::{Levels, Stand};
pub use odds::{Odds, Roll};
pub(crate) use reach::Span;
pub(crate) use reason::{Cite, Why};
pub use reason::{Reason, Rule, Source};
pub use ruleset::Rules;
pub(crate) use ruleset::{ChartRules, Mechanism, RuleSet, WheelRules};
pub(crate) use settings::Setting;
