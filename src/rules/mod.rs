//! The rule texts, as small functions on plain facts. This layer knows no map and no search.

pub(crate) mod areas;
pub(crate) mod creature;
pub(crate) mod distance;
pub(crate) mod ground;
pub(crate) mod manual;
pub(crate) mod movement;
mod reach;
mod reason;
pub(crate) mod roll;
mod ruleset;
mod settings;
pub(crate) mod sight;
pub(crate) mod threat;
pub(crate) mod turn;

pub use areas::AreaShape;
pub use creature::{AreaAttack, Attack, Condition, Creature, Effect, Hand, Trait, Until, Weight};
pub(crate) use creature::{Body, Combatant, Placed, Position, Silhouette};
pub use movement::gait::Gait;
pub(crate) use reach::{Envelope, Levels, Melee, Reach, Weapon};
pub use reach::{Grip, Wheel, WheelReach};
pub(crate) use reason::{Cite, Clause, Why};
pub use reason::{Reason, Rule, Source};
pub use roll::odds::{ManeuverOdds, Odds};
pub use roll::reduction::DamageReduction;
pub use roll::throw::Roll;
pub(crate) use ruleset::RuleSet;
pub use ruleset::{Game, Rules};
pub(crate) use settings::{
    Entry, Setting, cell_of_a_zone, check_house_rule, house_schema, key_rule,
};
pub use settings::{HouseValue, Words};
pub use threat::cover::Cover;
pub use threat::facing::Facing;
