//! How far into rock an incorporeal creature can go.

use crate::rules::RuleSet;
use crate::rules::settings::settings;

settings! {
    struct RockSettings {
        /// an incorporeal creature passes through rock of any thickness
        passes_any_rock: bool = Kind::Switch, Incorporeal;
    }
}

/// The rock that a footprint is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rock {
    #[default]
    None,
    /// No thicker than the creature's space.
    Thin,
    Thick,
}

impl Rock {
    /// For rock that is this many squares thick, by the shorter way through, round a creature of this width.
    pub fn of(thickness: i32, width: i32) -> Self {
        if thickness > width {
            Self::Thick
        } else {
            Self::Thin
        }
    }
}

/// One that must stay next to the surface can enter thick rock, and go no deeper.
pub(crate) fn may_step(rules: &RuleSet, from: Rock, to: Rock) -> bool {
    from == Rock::None || to != Rock::Thick || *rules.rock.passes_any_rock
}
