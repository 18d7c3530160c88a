//! Ranged attacks: how far they go, and shooting into melee.

use super::Situation;
use super::tally::Tally;
use crate::rules::creature::conditions::Status;
use crate::rules::settings::settings;
use crate::rules::{Cite, Combatant, Reason, Rule, RuleSet, Setting, Source, Weapon};
use crate::units::words::count;
use crate::units::{Length, Size};

settings! {
    struct RangedSettings {
        /// range increments that a thrown weapon goes
        thrown_increments: i32 = Kind::Number(1, 100), Ranged;
        /// range increments that a projectile goes
        projectile_increments: i32 = Kind::Number(1, 100), Ranged;
        /// to attack for each range increment after the first
        range_penalty: i32 = Kind::MODIFIER, Ranged;
        /// a prone creature can make any ranged attack but a bow's
        prone_shots: bool = Kind::Switch, Ranged;
        /// feet from the nearest friend at which a target in melee can be shot freely, or at which easing starts
        melee_clearance: Length = Kind::REACH, Ranged;
        /// to a shot into melee
        melee_penalty: i32 = Kind::MODIFIER, Ranged;
        /// to a shot into melee, at a target two sizes larger than the friends in it
        melee_penalty_larger: i32 = Kind::MODIFIER, Ranged;
        /// anyone's melee hinders a shot, and size and distance ease the penalty a point at a time
        melee_penalty_eases: bool = Kind::Switch, Ranged;
        /// feet within which Point-Blank Shot applies
        point_blank_range: Length = Kind::REACH, Traits;
        /// to the attack and the damage of such a shot
        point_blank_bonus: i32 = Kind::MODIFIER, Traits;
        /// to a shot at one who threatens the shooter
        threatened_shot_penalty: i32 = Kind::MODIFIER, Ranged;
    }
}

/// Why a shot cannot be made, walls aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Prone,
    /// With the farthest that it goes.
    TooFar(Length),
}

/// Those whom the target of a shot is fighting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engaged {
    pub largest: Size,
    /// From the target.
    pub nearest: Length,
}

/// How many range increments a distance takes. With no increment it is always in the first.
pub(super) fn increments(weapon: &Weapon, distance: Length) -> i32 {
    weapon
        .range_increment
        .map_or(1, |increment| distance.count_up(increment).max(1))
}

fn most_increments<'a>(rules: &'a RuleSet, weapon: &Weapon) -> &'a Setting<i32> {
    if weapon.thrown {
        &rules.ranged.thrown_increments
    } else {
        &rules.ranged.projectile_increments
    }
}

fn works_while_prone(rules: &RuleSet, weapon: &Weapon) -> bool {
    weapon.while_prone || (*rules.ranged.prone_shots && !weapon.bow)
}

/// How far a ranged attack threatens: by Snap Shot, and otherwise not at all.
pub(crate) fn snap_reach(rules: &RuleSet, shooter: Status, weapon: &Weapon) -> Length {
    if shooter.lying.is_some() && !works_while_prone(rules, weapon) {
        return Length::ZERO;
    }
    shooter.abilities.shot_threat
}

pub(super) fn is_point_blank(rules: &RuleSet, it: &Situation<'_>) -> bool {
    it.weapon.ranged
        && it.attacker.status.abilities.point_blank
        && it.distance <= *rules.ranged.point_blank_range
}

pub(crate) fn hindrance(
    rules: &RuleSet,
    shooter: &Combatant,
    weapon: &Weapon,
    distance: Length,
) -> Option<Hindrance> {
    if weapon.ranged && shooter.status.lying.is_some() && !works_while_prone(rules, weapon) {
        return Some(Hindrance::Prone);
    }
    let farthest = weapon.range_increment? * **most_increments(rules, weapon);
    (distance > farthest).then_some(Hindrance::TooFar(farthest))
}

/// How far a ranged attack goes.
pub(crate) fn explain_range(rules: &RuleSet, weapon: &Weapon) -> Reason {
    let Some(increment) = weapon.range_increment else {
        let cite = rules.cite(Rule::Ranged).source(Source::Ruling);
        return cite.because("a ranged attack with no range increment given goes any distance");
    };
    let most = most_increments(rules, weapon);
    let range = increment * **most;
    rules.cite_setting(most).because(format!(
        "range {range}: {} increments of {increment}",
        **most
    ))
}

/// What being prone does to a shot.
pub(crate) fn explain_prone(
    rules: &RuleSet,
    shooter: &Combatant,
    weapon: &Weapon,
) -> Option<Reason> {
    if !weapon.ranged || shooter.status.lying.is_none() {
        return None;
    }
    let switch = &rules.ranged.prone_shots;
    let fact = if works_while_prone(rules, weapon) {
        "it can be shot while prone"
    } else if **switch {
        "a prone creature cannot shoot a bow"
    } else {
        "a prone creature can shoot only a crossbow or shuriken (while_prone)"
    };
    Some(rules.cite_setting(switch).because(fact))
}

/// Whether `other` makes a melee of the target, as a shooter sees it, given which of the two threatens which.
pub(crate) fn is_engaged(
    rules: &RuleSet,
    is_a_friend: bool,
    threatens: bool,
    is_threatened: bool,
) -> bool {
    if is_a_friend {
        threatens || is_threatened
    } else {
        threatens && *rules.ranged.melee_penalty_eases
    }
}

/// Whether two could be in a melee with each other.
pub(crate) fn could_be_engaged(other: &Combatant, target: &Combatant) -> bool {
    other.is_foe_of(target) && other.status.at_mercy.is_none() && target.status.at_mercy.is_none()
}

/// Whether a part of the target that is this far from the nearest friend can be aimed at freely.
pub(crate) fn is_clear_of_melee(rules: &RuleSet, distance: Option<Length>) -> bool {
    !*rules.ranged.melee_penalty_eases
        && distance.is_none_or(|far| far >= *rules.ranged.melee_clearance)
}

/// Beyond this many squares, no friend is too near, by a house rule or by the stock one.
pub(crate) fn melee_clearance_at_most(rules: &RuleSet) -> i32 {
    let squares = |rules: &RuleSet| rules.ranged.melee_clearance.count_up(Length::SQUARE);
    squares(rules).max(rules.without_house().map_or(0, squares))
}

/// What a melee costs a shot.
pub(crate) struct MeleePenalty {
    cite: Cite,
    number: i32,
    what: String,
}

/// The penalty on a shot at a target of this size in this melee, if there is one.
pub(crate) fn melee_penalty(
    rules: &RuleSet,
    shooter: &Combatant,
    target: Size,
    engaged: Engaged,
) -> Option<MeleePenalty> {
    let settings = &rules.ranged;
    let sizes = target.above(engaged.largest).max(0);
    if shooter.status.abilities.no_melee_penalty {
        None
    } else if *settings.melee_penalty_eases {
        eased_penalty(rules, sizes, engaged.nearest)
    } else {
        let (setting, what) = match sizes {
            ..2 => (&settings.melee_penalty, "shooting into melee"),
            2 => (
                &settings.melee_penalty_larger,
                "shooting into melee, at a target two sizes larger than the friends in it",
            ),
            _ => return None,
        };
        let cite = rules
            .cite_setting(setting)
            .by(&settings.melee_penalty_eases);
        Some(MeleePenalty {
            cite,
            number: **setting,
            what: what.to_owned(),
        })
    }
}

/// A point for each size that the target is larger, two for a gap of the clearance, and one for each square beyond.
fn eased_penalty(rules: &RuleSet, sizes: i32, nearest: Length) -> Option<MeleePenalty> {
    let settings = &rules.ranged;
    let beyond = nearest - *settings.melee_clearance;
    let by_distance = if beyond < Length::ZERO {
        0
    } else {
        2 + beyond.count(Length::SQUARE)
    };
    let number = *settings.melee_penalty + sizes + by_distance;
    let mut what = vec!["shooting into melee".to_owned()];
    if sizes > 0 {
        what.push(format!(
            "eased by {sizes} for a target {} larger than any in it",
            count(sizes, "size")
        ));
    }
    if by_distance > 0 {
        what.push(format!(
            "eased by {by_distance} with the nearest {nearest} from the target"
        ));
    }
    let cite = rules
        .cite_setting(&settings.melee_penalty_eases)
        .by(&settings.melee_penalty)
        .by(&settings.melee_clearance);
    (number < 0).then(|| MeleePenalty {
        cite,
        number,
        what: what.join(", "),
    })
}

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let each = &rules.ranged.range_penalty;
    let increments = increments(it.weapon, it.distance);
    if increments > 1 && each.present {
        let what = format_args!(
            "{} is {}",
            it.distance,
            count(increments, "range increment")
        );
        tally.add(rules.cite_setting(each), **each * (increments - 1), what);
    }
    point_blank(it, tally);
    if let Some(engaged) = it.engaged {
        into_melee(it, engaged, tally);
    }
    tally.add_if(
        it.under_threat,
        &rules.ranged.threatened_shot_penalty,
        "the target threatens the shooter",
    );
}

fn point_blank(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let applies = is_point_blank(rules, it);
    if rules.house_changes(|rules| is_point_blank(rules, it)) {
        let range = &rules.ranged.point_blank_range;
        tally.why.note(
            rules.cite_setting(range),
            format!("Point-Blank Shot goes {}", **range),
        );
    }
    tally.add_if(applies, &rules.ranged.point_blank_bonus, "Point-Blank Shot");
}

fn into_melee(it: &Situation<'_>, engaged: Engaged, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let eases = &rules.ranged.melee_penalty_eases;
    match melee_penalty(rules, it.attacker, it.to.size, engaged) {
        Some(penalty) => tally.add(penalty.cite, penalty.number, penalty.what),
        None if it.attacker.status.abilities.no_melee_penalty => {
            tally.why.note(
                rules.cite(Rule::Traits),
                "Precise Shot: no penalty for shooting into melee",
            );
        }
        None if **eases => tally.why.note(
            rules.cite_setting(eases),
            "size and distance ease away the penalty for shooting into melee",
        ),
        None => tally.why.note(
            rules.cite_setting(eases),
            "the target is three sizes larger than the friends in its melee: no penalty",
        ),
    }
}
