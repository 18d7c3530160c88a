//! The rule texts, as small functions on plain facts. This layer knows no map.

pub(crate) mod board;
mod body;
mod manual;
mod profile;
mod reach;
mod reason;
pub(crate) mod roll;
mod ruleset;
mod settings;

pub use board::areas::AreaShape;
pub use board::cover::{Cover, CoverDegree};
pub use board::movement::Gait;
pub(crate) use body::{Body, BodyEffect, Printed, growth_for};
pub(crate) use profile::{Profile, Silhouette};
pub(crate) use reach::{Envelope, Levels, Melee, Reach, Weapon};
pub use reach::{Grip, Wheel, WheelReach};
pub(crate) use reason::{Cite, Why};
pub use reason::{Reason, Rule, Source};
pub use roll::conditions::Condition;
pub(crate) use roll::conditions::Status;
pub use roll::damage::DamageReduction;
pub use roll::odds::{ManeuverOdds, Odds, Roll};
pub use roll::traits::Trait;
pub(crate) use ruleset::RuleSet;
pub use ruleset::Rules;
pub use settings::HouseValue;
pub(crate) use settings::{Entry, Setting, check_house_rule, house_schema, key_rule};
