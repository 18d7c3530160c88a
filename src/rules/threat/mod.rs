//! Who threatens whom, and what comes of it: cover, flanks and attacks of opportunity.

pub(crate) mod cover;
pub(crate) mod facing;
pub(crate) mod flanking;
pub(crate) mod opportunity;
pub(crate) mod weapons;
