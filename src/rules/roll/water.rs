//! What deep water does to an attack.

use super::Situation;
use super::tally::Tally;
use crate::rules::ground::water::{self, Stratum};
use crate::rules::{Combatant, Weapon};
use crate::units::Length;
use crate::units::damage_type::Nature;

/// Whether water drags on a melee attack: it slashes or bludgeons, and cannot pierce.
pub(crate) fn drags(attacker: &Combatant, weapon: &Weapon, stratum: Stratum) -> bool {
    if weapon.ranged || !stratum.is_in_water() {
        return false;
    }
    let Some(damage) = &attacker.attack(weapon).damage else {
        return false;
    };
    let physical = damage.natures().find(|nature| nature.is_physical());
    matches!(physical, Some(Nature::Physical { swung: true, .. }))
}

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let numbers = &rules.water;
    let strata = it.sight.forth.strata;
    let is_dragged = it.maneuver.is_none() && drags(it.attacker, it.weapon, strata[0]);
    let flounders = strata[0].is_in_water() && it.attacker.swim_speed.is_none();
    tally.add_if(
        is_dragged,
        &numbers.water_swing_penalty,
        "a swing in deep water",
    );
    tally.add_if(
        flounders && it.is_grappling(),
        &numbers.water_grapple_penalty,
        "grappling in deep water with no swim speed",
    );
    let under_water = water::passed_through(strata, it.distance, it.from.feet.abs());
    if it.weapon.ranged && under_water > Length::ZERO {
        let each = &numbers.water_shot_penalty;
        let penalty = **each * under_water.count_up(Length::SQUARE);
        let what = format_args!("a shot through {under_water} of water");
        tally.add(rules.cite_setting(each), penalty, what);
    }
}
