//! Ranged attacks: how far they go, and shooting into melee.

use super::Situation;
use super::modifiers::List;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Setting, Source, Weapon};
use crate::units::{Length, Size};

settings! {
    struct RangedSettings {
        /// range increments that a thrown weapon goes
        thrown_increments: i32 = Kind::Number(1, 100), Ranged;
        /// range increments that a projectile goes
        projectile_increments: i32 = Kind::Number(1, 100), Ranged;
        /// feet from the nearest friend at which a target in melee can be shot freely
        melee_clearance: Length = Kind::REACH, Ranged;
        /// to a shot into melee
        melee_penalty: i32 = Kind::MODIFIER, Ranged;
        /// to a shot into melee, at a target two sizes larger than the friends in it
        melee_penalty_larger: i32 = Kind::MODIFIER, Ranged;
    }
}

/// Why a shot cannot be made, walls aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Prone,
    /// With the farthest that it goes.
    TooFar(Length),
}

/// How many range increments a distance takes. With no increment it is always in the first.
pub(super) fn increments(weapon: &Weapon, distance: Length) -> i32 {
    weapon
        .range_increment
        .map_or(1, |increment| distance.count_up(increment))
}

fn most_increments<'a>(rules: &'a RuleSet, weapon: &Weapon) -> &'a Setting<i32> {
    if weapon.thrown {
        &rules.ranged.thrown_increments
    } else {
        &rules.ranged.projectile_increments
    }
}

pub(crate) fn hindrance(
    rules: &RuleSet,
    shooter: &Combatant,
    weapon: &Weapon,
    distance: Length,
) -> Option<Hindrance> {
    let farthest = weapon
        .range_increment
        .map(|increment| increment * **most_increments(rules, weapon));
    if weapon.ranged && shooter.status.lying.is_some() && !weapon.while_prone {
        Some(Hindrance::Prone)
    } else {
        farthest
            .filter(|&farthest| distance > farthest)
            .map(Hindrance::TooFar)
    }
}

/// How far a ranged attack goes.
pub(crate) fn explain_range(rules: &RuleSet, weapon: &Weapon) -> Reason {
    let most = most_increments(rules, weapon);
    match weapon.range_increment {
        Some(increment) => rules.cite_setting(most).because(format!(
            "range {}: {} increments of {increment}",
            increment * **most,
            **most
        )),
        None => rules
            .cite(Rule::Ranged)
            .source(Source::Ruling)
            .because("a ranged attack with no range increment given goes any distance"),
    }
}

/// What being prone does to a shot.
pub(crate) fn explain_prone(
    rules: &RuleSet,
    shooter: &Combatant,
    weapon: &Weapon,
) -> Option<Reason> {
    (weapon.ranged && shooter.status.lying.is_some()).then(|| {
        rules.cite(Rule::Ranged).because(if weapon.while_prone {
            "it can be shot while prone, at no penalty"
        } else {
            "a prone creature can shoot only a crossbow or shuriken (while_prone)"
        })
    })
}

/// Whether a friend of the shooter is engaged with the target, given that one threatens the other.
pub(crate) fn is_engaged(friend: &Combatant, target: &Combatant) -> bool {
    friend.is_foe_of(target) && friend.status.at_mercy.is_none() && target.status.at_mercy.is_none()
}

/// Whether a part of the target that is this far from the nearest friend can be aimed at freely.
pub(crate) fn is_clear_of_melee(rules: &RuleSet, distance: Length) -> bool {
    distance >= *rules.ranged.melee_clearance
}

/// Beyond this many squares, no friend is too near, by a house rule or by the stock one.
pub(crate) fn melee_clearance_at_most(rules: &RuleSet) -> i32 {
    let squares = |rules: &RuleSet| rules.ranged.melee_clearance.count_up(Length::SQUARE);
    squares(rules).max(rules.without_house().map_or(0, squares))
}

/// The penalty on a shot at a target whose largest engaged friend is of this size, if there is one.
pub(crate) fn melee_penalty<'a>(
    rules: &'a RuleSet,
    shooter: &Combatant,
    target: Size,
    friend: Size,
) -> Option<&'a Setting<i32>> {
    match target.above(friend) {
        _ if shooter.status.abilities.no_melee_penalty => None,
        ..2 => Some(&rules.ranged.melee_penalty),
        2 => Some(&rules.ranged.melee_penalty_larger),
        _ => None,
    }
}

pub(super) fn into_melee(it: &Situation<'_>, list: &mut List<'_>) {
    let (Some(friend), rules) = (it.engaged_with, list.rules) else {
        return;
    };
    match melee_penalty(rules, it.attacker, it.to.size, friend) {
        Some(penalty) if it.to.size.above(friend) == 2 => {
            list.add_if(
                true,
                penalty,
                "shooting into melee, at a target two sizes larger than the friends in it",
            );
        }
        Some(penalty) => list.add_if(true, penalty, "shooting into melee"),
        None if it.attacker.status.abilities.no_melee_penalty => {
            list.why.note(
                rules.cite(Rule::Traits),
                "Precise Shot: no penalty for shooting into melee",
            );
        }
        None => list.why.note(
            rules.cite(Rule::Ranged),
            "the target is three sizes larger than the friends in its melee: no penalty",
        ),
    }
}
