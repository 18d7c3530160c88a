//! Getting about: what each kind of move costs, and what bars it.

pub(crate) mod action_points;
pub(crate) mod charge;
pub(crate) mod climb;
pub(crate) mod crowding;
pub(crate) mod dragging;
pub(crate) mod effort;
pub(crate) mod fly;
pub(crate) mod gait;
pub(crate) mod incorporeal;
pub(crate) mod jump;
pub(crate) mod medium;
pub(crate) mod mounts;
pub(crate) mod obstacle;
pub(crate) mod passing;
pub(crate) mod provoking;
pub(crate) mod sharing;
pub(crate) mod skill;
pub(crate) mod speed;
pub(crate) mod squeezing;
pub(crate) mod tumbling;
pub(crate) mod walk;
