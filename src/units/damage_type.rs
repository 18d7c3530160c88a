//! The words that name types of damage, in lower case.

/// What damage reduction and scaling for size apply to. Damage with no type is physical too.
pub(crate) const PHYSICAL: &[&str] =
    &["bludgeoning", "piercing", "slashing", "physical", "untyped"];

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

/// Words for what a weapon is made of, or how it hurts. They make damage physical, unless it has a type of energy.
const QUALITIES: &[&str] = &[
    "magic",
    "magical",
    "silver",
    "iron",
    "adamantine",
    "mithral",
    "nonlethal",
    "lethal",
    "precision",
    "weapon",
];

const EDGED: &[&str] = &["slashing", "slash", "piercing", "pierce"];
const BLUNT: &[&str] = &["bludgeoning", "bludgeon", "blunt"];

/// What the rules need to know of a type of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Physical {
        /// It is only slashing or piercing.
        edged: bool,
        /// It slashes or bludgeons, and does not pierce.
        swung: bool,
        magic: bool,
    },
    Energy {
        force: bool,
    },
    Unknown,
}

impl Nature {
    pub fn of(kind: Option<&str>) -> Self {
        let kind = kind.unwrap_or("untyped").replace("cold iron", "iron");
        let has = |words: &[&str]| kind.split(' ').any(|word| words.contains(&word));
        if has(PHYSICAL) || has(EDGED) || has(BLUNT) || (has(QUALITIES) && !has(ENERGY)) {
            Self::Physical {
                edged: has(EDGED) && !has(BLUNT),
                swung: (has(EDGED) || has(BLUNT)) && !has(&["piercing", "pierce"]),
                magic: has(&["magic", "magical"]),
            }
        } else if has(ENERGY) {
            Self::Energy {
                force: has(&["force"]),
            }
        } else {
            Self::Unknown
        }
    }

    pub fn is_physical(self) -> bool {
        matches!(self, Self::Physical { .. })
    }
}
