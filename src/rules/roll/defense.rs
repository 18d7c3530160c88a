//! What a roll must beat: which of the target's figures it starts from, and what becomes of its Dexterity.

use super::size::Purpose;
use super::tally::Tally;
use super::{Situation, effects, modifiers, saves, unseen};
use crate::rules::{Cite, Combatant, Rule, RuleSet};

/// The figure, if it is known. What is added to it goes in `tally`. Nothing changes what aid another must hit.
pub(super) fn of(it: &Situation<'_>, tally: &mut Tally<'_>) -> Option<i32> {
    let rules = tally.rules;
    if it.purpose == Purpose::Aid {
        return Some(*rules.odds.aid_ac);
    }
    let Some(target) = it.target else {
        modifiers::to_defense(it, tally);
        return Some(*rules.odds.square_ac);
    };
    if let Some(maneuver) = it.maneuver.filter(|_| *rules.maneuvers.maneuver_saves) {
        saves::to_save(target, maneuver, tally);
        return maneuver.defense_of(rules, target);
    }
    modifiers::to_defense(it, tally);
    let figure = if let Some(maneuver) = it.maneuver {
        for (condition, cell) in target.status.cells(rules, |row| &row.maneuver_defense) {
            tally.add_if(true, cell, format_args!("the target is {condition}"));
        }
        strength_changes(target, tally);
        maneuver.defense_of(rules, target)
    } else {
        armor_class(it, target, tally)
    };
    if let Some((cite, cause)) = caught_off_guard(rules, it, target) {
        return without_dexterity(it, target, figure, cite, &cause, tally);
    }
    dexterity_changes(target, tally);
    for effect in effects::counted(target) {
        let what = format_args!("the target's {}", effect.name);
        tally.add_flat(rules.cite(Rule::Effects), effect.dodge, what);
    }
    figure
}

fn armor_class(it: &Situation<'_>, target: &Combatant, tally: &mut Tally<'_>) -> Option<i32> {
    let cite = tally.rules.cite(Rule::Odds);
    let full = target.creature.ac_before_size;
    if !it.weapon.touch {
        return full;
    }
    let touch = target.creature.touch_ac_before_size;
    if touch.is_some() {
        tally
            .why
            .note(cite, "a touch attack is rolled against touch AC");
    } else if full.is_some() {
        let name = target.name();
        tally.why.warn(
            cite,
            format!(
                "{name}'s touch AC is not given (touch_ac_before_size), so its full AC is used"
            ),
        );
    }
    touch.or(full)
}

/// Why the target has no Dexterity bonus against this attacker, if it has none.
pub(super) fn caught_off_guard(
    rules: &RuleSet,
    it: &Situation<'_>,
    target: &Combatant,
) -> Option<(Cite, String)> {
    if let Some(condition) = target.status.no_dexterity {
        return Some((condition.cite(rules), format!("the target is {condition}")));
    }
    unseen::unawares(rules, it)
}

/// Takes the Dexterity bonus off. With no other figure, the flat-footed AC is used as it is.
fn without_dexterity(
    it: &Situation<'_>,
    target: &Combatant,
    figure: Option<i32>,
    cite: Cite,
    cause: &str,
    tally: &mut Tally<'_>,
) -> Option<i32> {
    if !tally.rules.adds_numbers {
        tally.add(cite, 0, cause);
        return figure;
    }
    let creature = &target.creature;
    let dexterity = &tally.rules.words.dexterity;
    let flat_footed = creature.flat_footed_ac_before_size;
    let by_ac = creature
        .ac_before_size
        .zip(flat_footed)
        .map(|(full, less)| full - less);
    let by_modifier = creature.dex_modifier.map(|modifier| modifier.max(0));
    let (bonus, key) = match it.maneuver {
        Some(_) => (by_modifier.or(by_ac), "dex_modifier"),
        None => (by_ac.or(by_modifier), "flat_footed_ac_before_size"),
    };
    let only_flat_footed = flat_footed.filter(|_| figure.is_none() && it.maneuver.is_none());
    let lost = format!("{cause}, and the {dexterity} bonus is lost");
    match bonus {
        _ if only_flat_footed.is_some() => tally
            .why
            .note(cite, format!("{cause}, so flat-footed AC is used")),
        Some(0) => tally
            .why
            .note(cite, format!("{cause}, with no {dexterity} bonus to lose")),
        Some(bonus) => tally.add(cite, -bonus, lost),
        None if figure.is_none() => tally.why.note(cite, lost),
        None => {
            let name = target.name();
            tally.why.warn(
                cite,
                format!("{name} loses its {dexterity} bonus, which is not given ({key})"),
            );
        }
    }
    let figure = figure.or(only_flat_footed);
    dexterity_penalty(target, figure.is_some(), tally);
    figure
}

/// What conditions and changes of size add to the target's Dexterity modifier.
pub(super) fn dexterity_changes(target: &Combatant, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let dexterity = &rules.words.dexterity;
    for (condition, cell) in target.status.cells(rules, |row| &row.dexterity) {
        tally.add_if(
            true,
            cell,
            format_args!("the target's {dexterity}, while {condition}"),
        );
    }
    for effect in effects::of_size(target) {
        let what = format_args!("the target's {dexterity}, from {}", effect.name);
        tally.add_flat(rules.cite(Rule::Effects), effect.ac, what);
    }
}

/// The same for its Strength.
pub(super) fn strength_changes(target: &Combatant, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    for (condition, cell) in target.status.cells(rules, |row| &row.strength) {
        tally.add_if(
            true,
            cell,
            format_args!("the target's Strength, while {condition}"),
        );
    }
    for effect in effects::of_size(target) {
        let what = format_args!("the target's {}", effect.name);
        tally.add_flat(rules.cite(Rule::Effects), effect.attack, what);
    }
}

/// With the bonus lost, a change of Dexterity counts only as far as it makes the modifier a penalty.
fn dexterity_penalty(target: &Combatant, is_used: bool, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    let dexterity = &rules.words.dexterity;
    let printed = target.creature.dex_modifier;
    let by_conditions: i32 = target
        .status
        .cells(rules, |row| &row.dexterity)
        .map(|(_, cell)| **cell)
        .sum();
    let by_size: i32 = effects::of_size(target).map(|effect| effect.ac).sum();
    let change = by_conditions + by_size;
    let (cite, modifier) = match target
        .status
        .cells(rules, |row| &row.dexterity_becomes)
        .next()
    {
        Some((_, cell)) => (rules.cite_setting(cell), Some(**cell)),
        None if change == 0 => return,
        None => (
            rules.cite(Rule::Conditions),
            printed.map(|printed| printed + change),
        ),
    };
    if is_used && printed.is_none() {
        let name = target.name();
        tally.why.warn(
            cite,
            format!(
                "{name}'s own {dexterity} is not given (dex_modifier), and is taken as no penalty"
            ),
        );
    }
    if let Some(modifier) = modifier {
        let penalty = modifier.min(0) - printed.unwrap_or(0).min(0);
        tally.add_flat(
            cite,
            penalty,
            format_args!("the target's {dexterity} modifier is {modifier:+}"),
        );
    }
}
