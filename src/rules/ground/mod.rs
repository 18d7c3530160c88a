//! Kinds of terrain. Each is a row of `[settings.ground]` in `rulesets/games/`, and no code names one.

use std::fmt;

use super::settings::{Reader, settings};
use super::{Combatant, Gait, RuleSet};

settings! {
    /// The columns of the table.
    struct GroundSettings {
        /// what this terrain multiplies a step's cost by
        multiplier: i32 = Kind::MULTIPLIER, Movement;
    }
}

/// One kind of terrain.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    name: String,
    pub row: GroundSettings,
}

/// A kind's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GroundId(u8);

impl Ground {
    pub(super) fn read_all(reader: &mut Reader<'_>) -> Vec<Self> {
        let mut kinds = Vec::new();
        for name in reader.stock.grounds.clone() {
            let row = GroundSettings::read(reader, &format!("{name}_"));
            kinds.push(Self { name, row });
        }
        kinds
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} terrain", self.name.replace('_', " "))
    }
}

impl RuleSet {
    #[inline]
    pub fn ground(&self, id: GroundId) -> &Ground {
        &self.grounds[usize::from(id.0)]
    }

    pub fn ground_named(&self, name: &str) -> Option<GroundId> {
        let place = self.grounds.iter().position(|it| it.name == name)?;
        Some(GroundId(place as u8))
    }
}

/// Whether what lies on the floor can hamper a mover. `aloft` says that it is off the floor.
#[inline]
pub(crate) fn hampers(mover: &Combatant, gait: Gait, aloft: bool) -> bool {
    let passes_over = aloft && (mover.can_fly() || gait == Gait::Jump);
    !mover.status.abilities.bodiless && !passes_over
}

/// Of the kinds under one footprint, only the dearest counts.
#[inline]
pub(crate) fn dearest(rules: &RuleSet, kinds: impl Iterator<Item = GroundId>) -> Option<GroundId> {
    kinds.max_by_key(|&id| *rules.ground(id).row.multiplier)
}
