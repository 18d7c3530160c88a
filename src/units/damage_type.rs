//! The words that name types of damage, in lower case.

/// What damage reduction and scaling for size apply to. Damage with no type is physical too.
pub(crate) const PHYSICAL: &[&str] = &["bludgeoning", "piercing", "slashing", "physical", "untyped"];

/// The other types that stat blocks print. An encounter may name any type of its own.
pub(crate) const ENERGY: &[&str] = &[
    "acid",
    "cold",
    "electricity",
    "electrical",
    "fire",
    "sonic",
    "force",
    "negative",
    "positive",
    "energy",
    "holy",
    "unholy",
];
