//! The one list of what gives levels of advantage and disadvantage, size aside.

use super::tally::Tally;
use super::throw::MOST_LEVELS;
use super::{Situation, ranged};
use crate::rules::settings::settings;
use crate::rules::{Combatant, Cover, RuleSet, Weight, Why};
use crate::units::words::count;

settings! {
    struct AdvantageSettings {
        /// the most levels of advantage or disadvantage that count, once they have cancelled
        most_levels: i32 = Kind::Number(1, MOST_LEVELS), Advantage;
        /// levels to the attack that ends a charge
        charge_advantage: i32 = Kind::LEVELS, Charge;
        /// levels for each band round from where it can act freely
        facing_advantage: i32 = Kind::LEVELS, Facing;
        /// levels to a light weapon or brawling, in a foe's square
        close_light_advantage: i32 = Kind::LEVELS, CloseCombat;
        /// levels to a two-handed weapon, in a foe's square
        close_two_handed_advantage: i32 = Kind::LEVELS, CloseCombat;
        /// levels to the defense of one in a foe's square
        close_defense_advantage: i32 = Kind::LEVELS, CloseCombat;
        /// levels to an attack on a wheel next to a covered one
        beside_cover_advantage: i32 = Kind::LEVELS, Cover;
        /// levels to an attack past cover that hides no wheel, and to any shot past cover
        cover_advantage: i32 = Kind::LEVELS, Cover;
        /// levels to a shot within half a range increment
        near_shot_advantage: i32 = Kind::LEVELS, Ranged;
        /// levels to a shot for each range increment after the first
        range_advantage: i32 = Kind::LEVELS, Ranged;
    }
}

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let levels = &rules.advantage;
    let stance = it.attacker_stance;
    tally.level_if(it.charge.is_some(), &levels.charge_advantage, "charging");
    let off_facing = format_args!(
        "the target is {} round from where this attack is free",
        count(stance.off_facing, "band")
    );
    tally.levels_times(stance.off_facing, &levels.facing_advantage, off_facing);
    if stance.in_close_combat {
        let weight = it.weapon.weight;
        tally.level_if(
            weight == Weight::Light,
            &levels.close_light_advantage,
            "a light weapon or brawling, in Close Combat",
        );
        tally.level_if(
            weight == Weight::TwoHanded,
            &levels.close_two_handed_advantage,
            "a two-handed weapon, in Close Combat",
        );
    }
    let is_at_arms_length = !it.weapon.ranged && !it.from.block.overlaps(it.to.block);
    for (condition, cell) in it.attacker.status.cells(rules, |row| &row.melee_advantage) {
        tally.level_if(
            is_at_arms_length,
            cell,
            format_args!("the attacker is {condition}"),
        );
    }
    cover(it, tally);
    if it.weapon.ranged {
        shot(it, tally);
    }
}

fn cover(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let levels = &tally.rules.advantage;
    let has_cover = it.cover != Cover::None && !super::modifiers::ignores_cover(it);
    tally.level_if(
        has_cover && it.hidden.is_empty(),
        &levels.cover_advantage,
        "cover",
    );
    if let Some(wheel) = it.wheel {
        let what = format_args!("the {wheel} is next to a covered wheel");
        tally.level_if(
            wheel.is_beside_any(&it.hidden),
            &levels.beside_cover_advantage,
            what,
        );
    }
}

fn shot(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let distance = it.distance;
    let increments = ranged::increments(it.weapon, distance);
    let is_near = it
        .weapon
        .range_increment
        .is_some_and(|increment| distance * 2 <= increment);
    let near = format_args!("{distance} is within half a range increment");
    tally.level_if(is_near, &rules.advantage.near_shot_advantage, near);
    let far = format_args!("{distance} is {}", count(increments, "range increment"));
    tally.levels_times(increments - 1, &rules.advantage.range_advantage, far);
    let Some(target) = it.target else { return };
    for (condition, cell) in target.status.cells(rules, |row| &row.shots_advantage) {
        tally.level_if(true, cell, format_args!("the target is {condition}"));
    }
}

pub(super) fn to_defense(it: &Situation<'_>, target: &Combatant, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let stance = it.target_stance;
    // Turning to face the blow costs one level, so no more is ever lost.
    tally.level_if(
        stance.off_facing > 0,
        &rules.advantage.facing_advantage,
        "the attack comes from behind",
    );
    tally.level_if(
        stance.in_close_combat,
        &rules.advantage.close_defense_advantage,
        "the target is in Close Combat",
    );
    for (condition, cell) in target.status.cells(rules, |row| &row.defense_advantage) {
        tally.level_if(true, cell, format_args!("the target is {condition}"));
    }
}

/// The levels that count, of those that are left once they have cancelled.
pub(super) fn capped(rules: &RuleSet, levels: i32, why: &mut Why) -> i32 {
    let most = &rules.advantage.most_levels;
    let counted = levels.clamp(-**most, **most);
    if counted != levels || (most.house && levels.abs() > 1) {
        let fact = format!(
            "of {}, at most {} count",
            count(levels.abs(), "level"),
            **most
        );
        why.note(rules.cite_setting(most), fact);
    }
    counted
}
