//! A maneuver that meets a saving throw. What bears on attacks and on AC bears on neither roll.

use super::maneuvers::Maneuver;
use super::tally::Tally;
use super::{Situation, effects, modifiers};
use crate::rules::{Combatant, Rule};

pub(super) fn to_maneuver(it: &Situation<'_>, maneuver: Maneuver<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    for (condition, cell) in it.attacker.status.cells(rules, |row| &row.save_attack) {
        tally.add_if(true, cell, format_args!("the attacker is {condition}"));
    }
    modifiers::attackers_ability(it, tally);
    let takes_penalties = maneuver.is_in(&rules.maneuvers.penalized_maneuvers);
    for effect in effects::counted(it.attacker) {
        let is_strength = effect.grow != 0;
        if is_strength || (takes_penalties && effect.attack < 0) {
            tally.add_flat(rules.cite(Rule::Effects), effect.attack, &effect.name);
        }
    }
}

pub(super) fn to_save(target: &Combatant, maneuver: Maneuver<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    for (condition, cell) in target.status.cells(rules, |row| &row.save) {
        tally.add_if(true, cell, format_args!("the target is {condition}"));
    }
    if maneuver.is_in(&rules.maneuvers.dexterity_maneuvers) {
        for (condition, cell) in target.status.cells(rules, |row| &row.dexterity_save) {
            tally.add_if(true, cell, format_args!("the target is {condition}"));
        }
        super::defense::dexterity_changes(target, tally);
    }
    if maneuver.is_in(&rules.maneuvers.strength_maneuvers) {
        super::defense::strength_changes(target, tally);
    }
}
