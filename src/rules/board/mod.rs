//! The rules of position, which hold under every rule set.

pub(crate) mod areas;
pub(crate) mod charge;
pub(crate) mod climbing;
pub(crate) mod cover;
pub(crate) mod crowding;
pub(crate) mod distance;
pub(crate) mod flanking;
pub(crate) mod height;
pub(crate) mod incorporeal;
pub(crate) mod mounts;
pub(crate) mod movement;
pub(crate) mod opportunity;
pub(crate) mod sharing;
pub(crate) mod squeezing;
pub(crate) mod tumbling;
