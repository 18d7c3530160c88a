//! Which attacks can be used, and which of them threaten.

use super::facing::{self, FreeFlanks};
use crate::rules::creature::conditions::Cause;
use crate::rules::ground::water;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Placed, Reason, RuleSet, Silhouette, Weapon, Weight};
use crate::units::Length;

settings! {
    struct WeaponSettings {
        /// an oversize weapon cannot be used in a foe's square
        oversize_needs_room: bool = Kind::Switch, CloseCombat;
        /// an incorporeal creature hits one with a body only by attacks that are marked as touches
        incorporeal_touches_only: bool = Kind::Switch, Incorporeal;
    }
}

/// Why an attack cannot be used on a target, wherever its reach goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    TwoHands(Cause),
    NoRoom,
    NoBody,
    UnderWater,
}

#[inline]
pub(crate) fn unusable(
    rules: &RuleSet,
    wielder: &Combatant,
    weapon: &Weapon,
    target: &Silhouette,
    in_close_combat: impl FnOnce() -> bool,
) -> Option<Unusable> {
    let settings = &rules.weapons;
    let passes_through = wielder.status.abilities.bodiless && !weapon.touch && !target.bodiless;
    if let Some(condition) = wielder
        .status
        .no_two_hands
        .filter(|_| weapon.weight.takes_two_hands())
    {
        Some(Unusable::TwoHands(condition))
    } else if passes_through && *settings.incorporeal_touches_only {
        Some(Unusable::NoBody)
    } else if weapon.weight == Weight::Oversize
        && *settings.oversize_needs_room
        && in_close_combat()
    {
        Some(Unusable::NoRoom)
    } else {
        None
    }
}

impl Unusable {
    pub fn explain(self, rules: &RuleSet) -> Reason {
        let settings = &rules.weapons;
        match self {
            Self::TwoHands(condition) => {
                condition.explain(rules, "uses nothing that takes two hands")
            }
            Self::UnderWater => water::explain_throw(rules),
            Self::NoRoom => rules
                .cite_setting(&settings.oversize_needs_room)
                .because("an oversize weapon has no room in Close Combat"),
            Self::NoBody => rules
                .cite_setting(&settings.incorporeal_touches_only)
                .because("an incorporeal creature can only touch one that has a body"),
        }
    }
}

/// Whether an attack threatens anything, once it is ready.
#[inline]
pub(crate) fn threatens(wielder: &Combatant, weapon: &Weapon) -> bool {
    let is_at_hand = !weapon.ranged || weapon.snap_reach > Length::ZERO;
    weapon.threatens && is_at_hand && !wielder.is_swarm() && wielder.status.no_threat.is_none()
}

/// Whether one that does is brought to bear on a target, reach and cover aside.
#[inline]
pub(crate) fn bears_on(wielder: Placed<'_>, weapon: &Weapon, target: &Silhouette) -> bool {
    let is_confined = wielder.combatant.status.own_square_only.is_some();
    if is_confined && !wielder.block().area.overlaps(target.block.area) {
        return false;
    }
    facing::bands_off(wielder, FreeFlanks::of(weapon.hand), target.block.area) == 0
}
