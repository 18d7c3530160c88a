//! Getting about: what each kind of move costs, and what bars it.

pub(crate) mod charge;
pub(crate) mod climbing;
pub(crate) mod crowding;
pub(crate) mod incorporeal;
pub(crate) mod mounts;
pub(crate) mod sharing;
pub(crate) mod squeezing;
pub(crate) mod tumbling;
pub(crate) mod walk;
