//! Kinds of terrain and zone. Each is a row of `[settings.zones]` in `rulesets/games/`, or of a house rule's.

pub(crate) mod water;

use std::fmt;

use super::settings::{Reader, ZONES, settings};
use super::{Combatant, Gait, RuleSet};
use crate::units::Length;
use crate::units::keyword::{Keyword, keywords, same_word};

keywords! {
    /// The colour that a kind of zone is drawn in.
    #[derive(Default)]
    pub(crate) enum Tint: "a tint" {
        #[default]
        Brown = "brown",
        Green = "green",
        Forest = "forest",
        Blue = "blue",
        Navy = "navy",
        Grey = "grey",
        Violet = "violet",
        Red = "red",
    }
}

settings! {
    /// The columns of the table. A cell that is 0, or left out, does nothing.
    struct GroundSettings {
        /// what this ground multiplies a step's cost by; any figure bars a charge across it
        multiplier: i32 = Kind::Number(0, 16), Movement;
        /// to the DC of a tumble out of this ground
        acrobatics: i32 = Kind::Number(-100, 100), Zones;
        /// the chance in a hundred that a hit misses one who is wholly inside this ground
        miss_chance: i32 = Kind::Flat(0, 100), Zones;
        /// feet that can be seen through this zone, as through fog
        visibility: Length = Kind::REACH, Zones;
        /// the steps by which this zone lowers the light
        darkens: i32 = Kind::Number(0, 4), Zones;
        /// the DC to swim in this zone, which makes it deep water
        swim_dc: i32 = Kind::Number(0, 100), Zones;
        /// no one on foot enters this ground unless forced
        impassable: bool = Kind::Switch, Zones;
        /// the colour that this zone is drawn in
        tint: Tint = Kind::Choice(Tint::WORDS), Zones;
    }
}

impl GroundSettings {
    pub fn is_underfoot(&self) -> bool {
        *self.multiplier > 0 || *self.acrobatics != 0
    }

    pub fn is_deep(&self) -> bool {
        *self.swim_dc > 0
    }

    pub fn is_fog(&self) -> bool {
        *self.visibility > Length::ZERO
    }

    /// A rule set with no flat numbers has the cell at 0, and the ground conceals all the same.
    pub fn screens(&self) -> bool {
        *self.miss_chance > 0 || (self.miss_chance.present && !self.miss_chance.house)
    }
}

/// One kind of terrain or zone.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub name: String,
    pub row: GroundSettings,
}

/// A kind's place in the table. Those that house rules add come last, so the others keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroundId(u8);

impl GroundId {
    /// That of a map's `difficult` squares.
    pub const DIFFICULT: Self = Self(0);
}

impl Ground {
    pub(super) fn read_all(reader: &mut Reader<'_>) -> Vec<Self> {
        let mut kinds = vec![Self {
            name: "difficult_terrain".to_owned(),
            row: GroundSettings::read(reader, "difficult_"),
        }];
        for name in reader.kinds_of_zone() {
            let row = GroundSettings::read(reader, &format!("{ZONES}.{name}."));
            kinds.push(Self { name, row });
        }
        kinds
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.replace('_', " "))
    }
}

impl RuleSet {
    /// The stock rules, when asked what they would have said of a kind that a house rule adds, take it as difficult.
    #[inline]
    pub fn ground(&self, id: GroundId) -> &Ground {
        self.grounds
            .get(usize::from(id.0))
            .unwrap_or(&self.grounds[0])
    }

    pub fn grounds(&self) -> impl Iterator<Item = (GroundId, &Ground)> {
        (0..).map(GroundId).zip(&self.grounds)
    }

    pub fn ground_named(&self, name: &str) -> Option<GroundId> {
        let (id, _) = self.grounds().find(|(_, it)| same_word(&it.name, name))?;
        Some(id)
    }
}

/// Whether what lies on the floor can hamper a mover. `aloft` says that it is off the floor.
#[inline]
pub(crate) fn hampers(mover: &Combatant, gait: Gait, aloft: bool) -> bool {
    let passes_over = aloft && (mover.can_fly() || gait == Gait::Jump);
    !mover.status.abilities.bodiless && !passes_over && !mover.digs()
}

/// Of the kinds under one footprint, only the dearest counts.
#[inline]
pub(crate) fn dearest(rules: &RuleSet, kinds: impl Iterator<Item = GroundId>) -> Option<GroundId> {
    let dearness = |row: &GroundSettings| (*row.multiplier, *row.acrobatics);
    kinds.max_by_key(|&id| dearness(&rules.ground(id).row))
}
