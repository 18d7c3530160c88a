//! What effects add to rolls. The numbers of an effect that changes size stand for Strength and Dexterity.

use super::Situation;
use super::tally::Tally;
use crate::rules::{Combatant, Effect, Rule};

/// Changes of size do not stack, so only the greatest growth and the greatest shrinking count, or in a form none.
/// A bare resizing takes the place of no other.
pub(super) fn of_size(combatant: &Combatant) -> impl Iterator<Item = &Effect> {
    let all = combatant
        .creature
        .effects_in_force()
        .filter(|it| !combatant.body.in_form && !it.is_resizing());
    let growth = all
        .clone()
        .filter(|it| it.grow > 0)
        .min_by_key(|it| -it.grow);
    let shrinking = all.filter(|it| it.grow < 0).min_by_key(|it| it.grow);
    growth.into_iter().chain(shrinking)
}

/// Those, and every other.
pub(super) fn counted(combatant: &Combatant) -> impl Iterator<Item = &Effect> {
    let others = combatant
        .creature
        .effects_in_force()
        .filter(|it| it.grow == 0);
    of_size(combatant).chain(others)
}

pub(super) fn to_attack(it: &Situation<'_>, tally: &mut Tally<'_>) {
    let rules = tally.rules;
    for effect in counted(it.attacker) {
        let is_dexterity = effect.grow != 0 && it.is_by_dexterity(rules);
        let number = if is_dexterity {
            effect.ac
        } else {
            effect.attack
        };
        tally.add_flat(rules.cite(Rule::Effects), number, &effect.name);
    }
}

/// Maneuver defense takes the penalties to AC. A bonus to AC may be of a kind that it does not take.
pub(super) fn to_defense(it: &Situation<'_>, target: &Combatant, tally: &mut Tally<'_>) {
    let cite = tally.rules.cite(Rule::Effects);
    for effect in counted(target).filter(|effect| effect.grow == 0) {
        let what = format!("the target's {}", effect.name);
        if it.maneuver.is_some() && effect.ac > 0 {
            tally.why.note(
                cite,
                format!("{what} adds to AC, and is left out of {}", tally.to),
            );
        } else {
            tally.add_flat(cite, effect.ac, what);
        }
    }
}
