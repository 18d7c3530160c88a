//! The one list of what circumstances add to a roll and to what it must beat. Attacks, maneuvers and charges read it.

use std::fmt::Display;

use super::size::Purpose;
use super::{Situation, effects, ranged};
use crate::rules::movement::mounts;
use crate::rules::settings::settings;
use crate::rules::{Cite, Condition, Cover, Rule, RuleSet, Setting, Source, Why};
use crate::units::words::count;
use crate::units::{Length, Metric};

settings! {
    struct ModifierSettings {
        /// to attack when flanking
        flanking_bonus: i32 = Kind::MODIFIER, Flanking;
        /// to attack when flanking, if both have Outflank
        outflank_bonus: i32 = Kind::MODIFIER, Traits;
        /// higher ground is in play
        higher_ground: bool = Kind::Switch, HigherGround;
        /// feet above the target's feet that are higher ground
        higher_ground_height: Length = Kind::Length(Metric::Exact, 1, 300), HigherGround;
        /// to a melee attack from higher ground
        higher_ground_bonus: i32 = Kind::MODIFIER, HigherGround;
        /// to the attack that ends a charge
        charge_bonus: i32 = Kind::MODIFIER, Charge;
        /// to attack for each range increment after the first
        range_penalty: i32 = Kind::MODIFIER, Ranged;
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

pub(super) fn to_attack(it: &Situation<'_>, list: &mut List<'_>) {
    let numbers = &list.rules.modifiers;
    let flanking = if it.flanks_as_team {
        &numbers.outflank_bonus
    } else {
        &numbers.flanking_bonus
    };
    list.add_if(it.flanking, flanking, "flanking");
    list.add_if(it.charging, &numbers.charge_bonus, "charging");
    higher_ground(it, list);
    conditions_to_attack(it, list);
    list.add_if(
        it.from.squeezed,
        &numbers.squeezing_penalty,
        "the attacker is squeezed",
    );
    let increments = ranged::increments(it.weapon, it.distance);
    if increments > 1 {
        let what = format_args!(
            "{} is {}",
            it.distance,
            count(increments, "range increment")
        );
        list.add(
            list.rules.cite_setting(&numbers.range_penalty),
            *numbers.range_penalty * (increments - 1),
            what,
        );
    }
    ranged::into_melee(it, list);
    effects::to_attack(it, list);
}

fn higher_ground(it: &Situation<'_>, list: &mut List<'_>) {
    let ModifierSettings {
        higher_ground,
        higher_ground_height,
        higher_ground_bonus,
        ..
    } = &list.rules.modifiers;
    let Some(target) = it.target.filter(|_| !it.weapon.ranged) else {
        return;
    };
    let above = it.from.feet - it.attacker.saddle - it.to.feet;
    let is_high = |rules: &RuleSet| above >= *rules.modifiers.higher_ground_height;
    let (cite, what) = if mounts::gives_higher_ground(it.attacker, target, above) {
        (
            list.rules.cite(Rule::Mounts),
            "higher ground, mounted against a smaller foe on foot".to_owned(),
        )
    } else if is_high(list.rules) {
        let cite = list.rules.cite(Rule::HigherGround).source(Source::Ruling);
        (
            cite.house_if(list.rules.house_changes(is_high)),
            format!("higher ground, by {above}"),
        )
    } else {
        if list.rules.house_changes(is_high) {
            list.why.note(
                list.rules.cite_setting(higher_ground_height),
                format!("{above} is not higher ground"),
            );
        }
        return;
    };
    list.add(
        cite.by(higher_ground).by(higher_ground_bonus),
        if **higher_ground {
            **higher_ground_bonus
        } else {
            0
        },
        what,
    );
}

fn conditions_to_attack(it: &Situation<'_>, list: &mut List<'_>) {
    let rules = list.rules;
    let status = it.attacker.status;
    let ranged = it.weapon.ranged;
    let grapples = it.maneuver.is_some_and(|maneuver| maneuver.is("grapple"));
    for (condition, cell) in status.cells(rules, |row| {
        if ranged {
            &row.attack_ranged
        } else {
            &row.attack
        }
    }) {
        list.add_if(
            !(grapples && condition.is(Condition::Grappled)),
            cell,
            format_args!("the attacker is {condition}"),
        );
    }
    for (condition, cell) in status.cells(rules, |row| &row.dexterity) {
        list.add_if(
            it.is_by_dexterity(),
            cell,
            format_args!("the attacker's Dexterity, while {condition}"),
        );
    }
    let Some(target) = it.target else { return };
    for (condition, cell) in status.cells(rules, |row| &row.attack_sighted) {
        list.add_if(
            target.status.sightless.is_none(),
            cell,
            format_args!("the attacker is {condition}"),
        );
    }
    for (condition, cell) in target.status.cells(rules, |row| &row.maneuvers_against) {
        list.add_if(
            it.maneuver.is_some(),
            cell,
            format_args!("the target is {condition}"),
        );
    }
}

/// Aid another is rolled against a fixed AC, which nothing changes. Dexterity is in [`super::defense`].
pub(super) fn to_defense(it: &Situation<'_>, list: &mut List<'_>) {
    if it.purpose == Purpose::Aid {
        return;
    }
    let numbers = &list.rules.modifiers;
    let ranged = it.weapon.ranged;
    cover(it, list);
    let Some(target) = it.target else { return };
    for (condition, cell) in target.status.cells(list.rules, |row| {
        if ranged {
            &row.ac_ranged
        } else {
            &row.ac_melee
        }
    }) {
        list.add_if(true, cell, format_args!("the target is {condition}"));
    }
    list.add_if(
        it.to.squeezed,
        &numbers.squeezing_penalty,
        "the target is squeezed",
    );
    effects::to_defense(it, target, list);
}

fn cover(it: &Situation<'_>, list: &mut List<'_>) {
    let numbers = &list.rules.modifiers;
    let abilities = it.attacker.status.abilities;
    let (bonus, what) = match it.cover {
        Cover::Partial => (&numbers.partial_cover_bonus, "partial cover"),
        Cover::Cover => (&numbers.cover_bonus, "cover"),
        Cover::Improved => (&numbers.improved_cover_bonus, "improved cover"),
        Cover::None | Cover::Total => return,
    };
    if it.weapon.ranged && abilities.ignores_cover {
        list.why.note(
            list.rules.cite(Rule::Traits),
            format!("Improved Precise Shot ignores {what}"),
        );
    } else if !it.weapon.ranged && it.weapon.touch && abilities.bodiless {
        list.why.note(
            list.rules.cite(Rule::Incorporeal),
            format!("an incorporeal touch ignores {what}"),
        );
    } else {
        list.add_if(true, bonus, what);
    }
}

/// The chance in a hundred that a hit misses all the same. Only the greatest counts.
pub(super) fn miss_chance(rules: &RuleSet, it: &Situation<'_>, why: &mut Why) -> i32 {
    let Some(target) = it.target.filter(|_| it.purpose != Purpose::Aid) else {
        return 0;
    };
    let is_ignored = it.weapon.ranged
        && it.attacker.status.abilities.ignores_cover
        && target.status.unseen.is_none();
    let own = it
        .attacker
        .status
        .cells(rules, |row| &row.own_miss_chance)
        .map(|cell| ("attacker", cell, false));
    let theirs = target
        .status
        .cells(rules, |row| &row.miss_chance)
        .map(|cell| ("target", cell, is_ignored));
    let worst = own
        .chain(theirs)
        .max_by_key(|&(_, (_, chance), is_ignored)| (!is_ignored, **chance));
    let Some((who, (condition, chance), is_ignored)) = worst else {
        return 0;
    };
    if is_ignored {
        why.note(
            rules.cite(Rule::Traits),
            "Improved Precise Shot ignores concealment",
        );
        return 0;
    }
    let fact = match **chance {
        0 => format!("the {who} is {condition}; these rules add no miss chance for it"),
        chance => format!("the {who} is {condition}: {chance}% of hits miss"),
    };
    why.note(rules.cite_setting(chance), fact);
    **chance
}

/// The modifiers to one number. Each is noted as it is added.
pub(super) struct List<'a> {
    pub rules: &'a RuleSet,
    /// What the number is called.
    pub to: &'static str,
    pub terms: Vec<i32>,
    pub why: &'a mut Why,
}

impl List<'_> {
    pub fn add_if(&mut self, applies: bool, modifier: &Setting<i32>, what: impl Display) {
        if applies {
            self.add(self.rules.cite_setting(modifier), **modifier, what);
        }
    }

    /// For a number that is no setting, and so counts only under rules that add numbers.
    pub fn add_flat(&mut self, cite: Cite, number: i32, what: impl Display) {
        if number != 0 {
            self.add(cite, if self.rules.adds_numbers { number } else { 0 }, what);
        }
    }

    pub fn add(&mut self, cite: Cite, number: i32, what: impl Display) {
        let fact = match number {
            0 if cite.source != Source::House => {
                format!("{what}; these rules add no number for it")
            }
            number => format!("{what}: {number:+} to {}", self.to),
        };
        self.why.note(cite, fact);
        self.terms.push(number);
    }
}
