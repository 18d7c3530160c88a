//! What a roll must beat: which of the target's figures it starts from, and what becomes of its Dexterity.

use super::modifiers::{self, List};
use super::size::Purpose;
use super::{Situation, effects};
use crate::rules::{Combatant, Rule, RuleSet, Why};

/// The figure, if it is known, and the terms that are added to it.
pub(super) fn of(rules: &RuleSet, it: &Situation<'_>, why: &mut Why) -> (Option<i32>, Vec<i32>) {
    let mut list = List {
        rules,
        to: if it.maneuver.is_some() { "CMD" } else { "AC" },
        terms: Vec::new(),
        why,
    };
    modifiers::to_defense(it, &mut list);
    let figure = match (it.purpose, it.target) {
        (Purpose::Aid, _) => Some(*rules.odds.aid_ac),
        (_, None) => Some(*rules.odds.square_ac),
        (_, Some(target)) => own_figure(it, target, &mut list),
    };
    (figure, list.terms)
}

fn own_figure(it: &Situation<'_>, target: &Combatant, list: &mut List<'_>) -> Option<i32> {
    let ac = target.creature.ac_before_size;
    let touch_ac = target.creature.touch_ac_before_size;
    let flat_footed_ac = target.creature.flat_footed_ac_before_size;
    let dexterity = target.creature.dex_modifier;
    let maneuver_defense = it.maneuver.and_then(|maneuver| maneuver.defense_of(target));
    let name = target.name();
    let rules = list.rules;
    let touch = it.weapon.touch && it.maneuver.is_none();
    let odds = rules.cite(Rule::Odds);
    let conditions = rules.cite(Rule::Conditions);
    let figure = if it.maneuver.is_some() {
        maneuver_defense
    } else {
        touch_ac.filter(|_| touch).or(ac)
    };
    match (touch, touch_ac, figure) {
        (true, Some(_), _) => list
            .why
            .note(odds, "a touch attack is rolled against touch AC"),
        (true, None, Some(_)) => {
            list.why.warn(
                odds,
                format!(
                    "{name}'s touch AC is not given (touch_ac_before_size), so its full AC is used"
                ),
            );
        }
        _ => {}
    }
    let unseen = it
        .attacker
        .status
        .unseen
        .map(|condition| format!("the attacker is {condition}"));
    let Some(cause) = target
        .status
        .no_dexterity
        .map(|condition| format!("the target is {condition}"))
        .or(unseen)
    else {
        for (what, cite, change) in dexterity_changes(rules, target) {
            list.add(cite, change, what);
        }
        return figure;
    };
    if !rules.adds_numbers {
        list.add(conditions, 0, cause);
        return figure;
    }
    let by_ac = ac.zip(flat_footed_ac).map(|(full, less)| full - less);
    let by_modifier = dexterity.map(|it| it.max(0));
    let (bonus, key) = if it.maneuver.is_some() {
        (by_modifier.or(by_ac), "dex_modifier")
    } else {
        (by_ac.or(by_modifier), "flat_footed_ac_before_size")
    };
    let only_flat_footed = flat_footed_ac.filter(|_| figure.is_none() && it.maneuver.is_none());
    match bonus {
        _ if only_flat_footed.is_some() => list
            .why
            .note(conditions, format!("{cause}, so flat-footed AC is used")),
        Some(0) => list.why.note(
            conditions,
            format!("{cause}, with no Dexterity bonus to lose"),
        ),
        Some(bonus) => list.add(
            conditions,
            -bonus,
            format_args!("{cause}, and the Dexterity bonus is lost"),
        ),
        None if figure.is_none() => list.why.note(
            conditions,
            format!("{cause}, and the Dexterity bonus is lost"),
        ),
        None => list.why.warn(
            conditions,
            format!("{name} loses its Dexterity bonus, which is not given ({key})"),
        ),
    }
    let figure = figure.or(only_flat_footed);
    dexterity_penalty(target, figure.is_some(), list);
    figure
}

/// What conditions and changes of size add to the target's Dexterity modifier.
fn dexterity_changes(
    rules: &RuleSet,
    target: &Combatant,
) -> Vec<(String, crate::rules::Cite, i32)> {
    let by_condition = target
        .status
        .cells(rules, |row| &row.dexterity)
        .map(|(condition, cell)| {
            (
                format!("the target's Dexterity, while {condition}"),
                rules.cite_setting(cell),
                **cell,
            )
        });
    let by_size = effects::dexterity(target).map(|(name, change)| {
        let change = if rules.adds_numbers { change } else { 0 };
        (
            format!("the target's Dexterity, from {name}"),
            rules.cite(Rule::Effects),
            change,
        )
    });
    by_condition.chain(by_size).collect()
}

/// With the bonus lost, a change of Dexterity counts only as far as it makes the modifier a penalty.
fn dexterity_penalty(target: &Combatant, is_used: bool, list: &mut List<'_>) {
    let rules = list.rules;
    let printed = target.creature.dex_modifier;
    let becomes = target
        .status
        .cells(rules, |row| &row.dexterity_becomes)
        .next();
    let change: i32 = dexterity_changes(rules, target)
        .into_iter()
        .map(|(.., change)| change)
        .sum();
    let (cite, modifier) = match becomes {
        Some((_, cell)) => (rules.cite_setting(cell), Some(**cell)),
        None if change == 0 => return,
        None => (
            rules.cite(Rule::Conditions),
            printed.map(|printed| printed + change),
        ),
    };
    if is_used && printed.is_none() {
        list.why.warn(
            cite,
            format!(
                "{}'s own Dexterity is not given (dex_modifier), and is taken as no penalty",
                target.name()
            ),
        );
    }
    if let Some(modifier) = modifier {
        let penalty = modifier.min(0) - printed.unwrap_or(0).min(0);
        list.add_flat(
            cite,
            penalty,
            format_args!("the target's Dexterity modifier is {modifier:+}"),
        );
    }
}
