//! What goes into a roll, and what comes of it.

pub(crate) mod conditions;
pub(crate) mod damage;
pub(crate) mod modifiers;
pub(crate) mod odds;
pub(crate) mod size;
pub(crate) mod traits;
