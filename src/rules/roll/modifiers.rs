//! The one list of what circumstances add to a roll and to what it must beat. Attacks, maneuvers and charges read it.

use super::size::Purpose;
use super::tally::Tally;
use super::{Situation, effects, ranged, unseen, water};
use crate::rules::creature::conditions::ConditionSettings;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Condition, Cover, Grip, Rule, RuleSet, Setting, Source};
use crate::units::{Length, Metric};

settings! {
    struct ModifierSettings {
        /// to attack when flanking
        flanking_bonus: i32 = Kind::MODIFIER, Flanking;
        /// to attack when flanking, if both have Outflank
        outflank_bonus: i32 = Kind::MODIFIER, Traits;
        /// to the AC of one who is flanked, against every attack
        flanked_penalty: i32 = Kind::MODIFIER, Flanking;
        /// to attack with a reach weapon in a short grip
        short_grip_penalty: i32 = Kind::MODIFIER, ReachWeapon;
        /// higher ground is in play
        higher_ground: bool = Kind::Switch, HigherGround;
        /// feet above the target's feet that are higher ground
        higher_ground_height: Length = Kind::Length(Metric::Exact, 1, 300), HigherGround;
        /// that height is for each square of the target's space
        higher_ground_by_space: bool = Kind::Switch, HigherGround;
        /// higher ground helps shots too
        higher_ground_shots: bool = Kind::Switch, HigherGround;
        /// a rider has higher ground on a foe that is smaller than its mount only if that foe is on foot
        higher_ground_on_foot: bool = Kind::Switch, Mounts;
        /// to an attack from higher ground
        higher_ground_bonus: i32 = Kind::MODIFIER, HigherGround;
        /// to the attack that ends a charge
        charge_bonus: i32 = Kind::MODIFIER, Charge;
        /// to a rider's melee attack, once its mount has gone farther than its speed
        rider_penalty: i32 = Kind::MODIFIER, Mounts;
        /// to AC behind soft cover
        soft_cover_bonus: i32 = Kind::MODIFIER, Cover;
        /// to AC behind partial cover
        partial_cover_bonus: i32 = Kind::MODIFIER, Cover;
        /// to AC behind cover
        cover_bonus: i32 = Kind::MODIFIER, Cover;
        /// to AC behind improved cover
        improved_cover_bonus: i32 = Kind::MODIFIER, Cover;
        /// to attack and AC while squeezed
        squeezing_penalty: i32 = Kind::MODIFIER, Squeezing;
    }
}

type Column = fn(&ConditionSettings) -> &Setting<i32>;

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let numbers = &tally.rules.modifiers;
    let is_gripped_short =
        !it.weapon.ranged && it.weapon.reach_weapon && it.weapon.grip == Grip::Short;
    let outruns_speed = it
        .charge
        .is_some_and(|charge| charge.distance > charge.speed);
    let is_jolted = outruns_speed && it.attacker.mount.is_some();
    tally.add_if(
        it.flanking && !it.flanks_as_team,
        &numbers.flanking_bonus,
        "flanking",
    );
    tally.add_if(it.flanks_as_team, &numbers.outflank_bonus, "flanking");
    tally.add_if(it.charge.is_some(), &numbers.charge_bonus, "charging");
    tally.add_if(
        is_jolted,
        &numbers.rider_penalty,
        "the mount has gone farther than its speed",
    );
    tally.add_if(
        is_gripped_short,
        &numbers.short_grip_penalty,
        "a short grip",
    );
    higher_ground(it, tally);
    attackers_conditions(it, tally);
    targets_conditions(it, tally);
    tally.add_if(
        it.from.squeezed,
        &numbers.squeezing_penalty,
        "the attacker is squeezed",
    );
    ranged::to_attack(it, tally);
    water::to_attack(it, tally);
    effects::to_attack(it, tally);
}

fn higher_ground(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let numbers = &rules.modifiers;
    let Some(target) = it.target else { return };
    let above = it.from.feet - it.attacker.saddle - it.to.feet;
    let helps = |rules: &RuleSet| !it.weapon.ranged || *rules.modifiers.higher_ground_shots;
    let is_mounted_above =
        |rules: &RuleSet| helps(rules) && rides_above(rules, it.attacker, target, above);
    let is_high = |rules: &RuleSet| helps(rules) && above >= higher_ground_over(rules, target);
    let is_house = rules.house_changes(|rules| is_mounted_above(rules) || is_high(rules));
    let (cite, what) = if is_mounted_above(rules) {
        let on_foot = if *numbers.higher_ground_on_foot {
            " on foot"
        } else {
            ""
        };
        (
            rules.cite(Rule::Mounts),
            format!("higher ground, mounted against a smaller foe{on_foot}"),
        )
    } else if is_high(rules) {
        let source = numbers
            .higher_ground_by_space
            .source
            .unwrap_or(Source::Ruling);
        (
            rules.cite(Rule::HigherGround).source(source),
            format!("higher ground, by {above}"),
        )
    } else {
        if is_house {
            let cite = rules.cite(Rule::HigherGround).source(Source::House);
            tally
                .why
                .note(cite, format!("{above} is not higher ground"));
        }
        return;
    };
    let cite = cite
        .house_if(is_house)
        .by(&numbers.higher_ground)
        .by(&numbers.higher_ground_bonus);
    let bonus = if *numbers.higher_ground {
        *numbers.higher_ground_bonus
    } else {
        0
    };
    tally.add(cite, bonus, what);
}

/// How far above the target's feet higher ground starts.
fn higher_ground_over(rules: &RuleSet, target: &Combatant) -> Length {
    let squares = if *rules.modifiers.higher_ground_by_space {
        target.width
    } else {
        1
    };
    *rules.modifiers.higher_ground_height * squares
}

/// `above` is how far the mount's feet are above the target's.
fn rides_above(rules: &RuleSet, rider: &Combatant, target: &Combatant, above: Length) -> bool {
    let is_on_foot = target.mount.is_none() && !target.is_in_flight();
    let is_smaller = rider.mount.is_some_and(|mount| target.body.size < mount);
    let is_level = above + target.saddle >= Length::ZERO;
    is_smaller && is_level && (is_on_foot || !*rules.modifiers.higher_ground_on_foot)
}

fn attackers_conditions(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let status = it.attacker.status;
    let column: Column = if it.weapon.ranged {
        |row| &row.attack_ranged
    } else {
        |row| &row.attack
    };
    for (condition, cell) in status.cells(rules, column) {
        let is_exempt = it.is_grappling() && condition.is(Condition::Grappled);
        tally.add_if(
            !is_exempt,
            cell,
            format_args!("the attacker is {condition}"),
        );
    }
    attackers_ability(it, tally);
    unseen::to_attack(it, tally);
}

/// What conditions do to the ability that the roll goes by.
pub(super) fn attackers_ability(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let (ability, column): (&str, Column) = if it.is_by_dexterity(rules) {
        (&rules.words.dexterity, |row| &row.dexterity)
    } else {
        ("Strength", |row| &row.strength)
    };
    let status = it.attacker.status;
    let is_weakened = status.cells(rules, |row| &row.strength).next().is_some()
        || status.cells(rules, |row| &row.dexterity).next().is_some();
    if is_weakened && rules.house_changes(|rules| it.is_by_dexterity(rules)) {
        let cite = rules.cite_setting(&rules.maneuvers.deft_below_small);
        tally
            .why
            .note(cite, format!("the maneuver goes by {ability}"));
    }
    for (condition, cell) in status.cells(rules, column) {
        tally.add_if(
            true,
            cell,
            format_args!("the attacker's {ability}, while {condition}"),
        );
    }
}

fn targets_conditions(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let Some(target) = it.target.filter(|_| it.purpose != Purpose::Aid) else {
        return;
    };
    let column: Column = if it.weapon.ranged {
        |row| &row.shots_against
    } else {
        |row| &row.melee_against
    };
    for (condition, cell) in target.status.cells(tally.rules, column) {
        tally.add_if(true, cell, format_args!("the target is {condition}"));
    }
    for (condition, cell) in target
        .status
        .cells(tally.rules, |row| &row.maneuvers_against)
    {
        tally.add_if(
            it.maneuver.is_some(),
            cell,
            format_args!("the target is {condition}"),
        );
    }
}

/// Dexterity is in [`super::defense`].
pub(super) fn to_defense(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let numbers = &tally.rules.modifiers;
    cover(it, tally);
    let Some(target) = it.target else { return };
    tally.add_if(
        it.flanked,
        &numbers.flanked_penalty,
        "the target is flanked",
    );
    let column: Column = if it.weapon.ranged {
        |row| &row.ac_ranged
    } else {
        |row| &row.ac_melee
    };
    for (condition, cell) in target.status.cells(tally.rules, column) {
        tally.add_if(true, cell, format_args!("the target is {condition}"));
    }
    tally.add_if(
        target.status.has(Condition::Charging),
        &tally.rules.charge.charge_ac,
        "the target has charged",
    );
    tally.add_if(
        it.to.squeezed,
        &numbers.squeezing_penalty,
        "the target is squeezed",
    );
    unseen::to_defense(it, tally);
    effects::to_defense(it, target, tally);
}

/// By Improved Precise Shot, or by an incorporeal touch.
pub(super) fn ignores_cover(it: &Situation<'_>) -> bool {
    let abilities = it.attacker.status.abilities;
    if it.weapon.ranged {
        abilities.ignores_cover
    } else {
        it.weapon.touch && abilities.bodiless
    }
}

fn cover(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let numbers = &rules.modifiers;
    let (bonus, what) = match it.cover {
        Cover::Soft => (&numbers.soft_cover_bonus, "soft cover"),
        Cover::Partial => (&numbers.partial_cover_bonus, "partial cover"),
        Cover::Cover => (&numbers.cover_bonus, "cover"),
        Cover::Improved => (&numbers.improved_cover_bonus, "improved cover"),
        Cover::None | Cover::Total => return,
    };
    if !ignores_cover(it) {
        tally.add_if(true, bonus, what);
    } else if it.weapon.ranged {
        tally.why.note(
            rules.cite(Rule::Traits),
            format!("Improved Precise Shot ignores {what}"),
        );
    } else {
        let cite = rules.cite(Rule::Incorporeal).source(Source::Pathfinder);
        tally
            .why
            .note(cite, format!("an incorporeal touch ignores {what}"));
    }
}
