//! What effects add to rolls. The numbers of an effect that changes size stand for Strength and Dexterity.

use super::Situation;
use super::modifiers::List;
use crate::rules::{Combatant, Effect, Rule, RuleSet, Why};
use crate::units::{Damage, Size};

/// Changes of size do not stack, so of those only the greatest growth and the greatest shrinking count, or in a form none.
fn counted(combatant: &Combatant) -> Vec<&Effect> {
    let all = combatant.creature.effects_in_force();
    let mut counted = Vec::new();
    if !combatant.body.in_form {
        counted.extend(
            all.clone()
                .filter(|it| it.grow > 0)
                .min_by_key(|it| -it.grow),
        );
        counted.extend(
            all.clone()
                .filter(|it| it.grow < 0)
                .min_by_key(|it| it.grow),
        );
    }
    counted.extend(all.filter(|it| it.grow == 0));
    counted
}

pub(super) fn to_attack(it: &Situation<'_>, list: &mut List<'_>) {
    for effect in counted(it.attacker) {
        let number = if effect.grow != 0 && it.is_by_dexterity() {
            effect.ac
        } else {
            effect.attack
        };
        list.add_flat(list.rules.cite(Rule::Effects), number, &effect.name);
    }
}

/// Maneuver defense takes the penalties to AC, and Strength. A bonus to AC may be of a kind that it does not take.
pub(super) fn to_defense(it: &Situation<'_>, target: &Combatant, list: &mut List<'_>) {
    for effect in counted(target) {
        let cite = list.rules.cite(Rule::Effects);
        let what = format!("the target's {}", effect.name);
        match (it.maneuver, effect.grow) {
            (Some(_), 0) if effect.ac > 0 => list
                .why
                .note(cite, format!("{what} adds to AC, and is left out of CMD")),
            (_, 0) => list.add_flat(cite, effect.ac, what),
            (Some(_), _) => list.add_flat(cite, effect.attack, what),
            (None, _) => {}
        }
    }
}

/// What each change of size adds to the Dexterity modifier.
pub(super) fn dexterity<'a>(party: &'a Combatant) -> impl Iterator<Item = (&'a str, i32)> {
    counted(party)
        .into_iter()
        .filter(|effect| effect.grow != 0 && effect.ac != 0)
        .map(|effect| (&*effect.name, effect.ac))
}

type Dice = (u32, u32);

/// A weapon's dice when it is Small, Medium and Large. Where two rows share dice, the first is taken.
#[rustfmt::skip]
const WEAPON_DICE: [[Dice; 3]; 11] = [
    [(1, 1), (1, 2), (1, 3)], [(1, 2), (1, 3), (1, 4)], [(1, 3), (1, 4), (1, 6)], [(1, 4), (1, 6), (1, 8)],
    [(1, 6), (1, 8), (2, 6)], [(1, 8), (1, 10), (2, 8)], [(1, 10), (2, 6), (3, 6)], [(1, 10), (1, 12), (3, 6)],
    [(1, 6), (2, 4), (2, 6)], [(2, 6), (2, 8), (3, 8)], [(2, 8), (2, 10), (4, 8)],
];

/// The dice of a weapon of `size` once it is `steps` larger. Beyond the table's sizes, its nearest step is repeated.
pub(crate) fn resized(dice: Dice, size: Size, steps: i32) -> Option<Dice> {
    (0..steps.abs()).try_fold(dice, |dice, done| {
        let now = size.grown(done * steps.signum());
        let (from, to) = match (steps > 0, now.cmp(&Size::Medium)) {
            (true, std::cmp::Ordering::Less) => (0, 1),
            (true, _) => (1, 2),
            (false, std::cmp::Ordering::Greater) => (2, 1),
            (false, _) => (1, 0),
        };
        WEAPON_DICE
            .iter()
            .find(|row| row[from] == dice)
            .map(|row| row[to])
    })
}

/// An attack's damage with the attacker's effects.
///
/// What leaves a grown creature's hand returns to its own size, but a shrunken bow still shoots for less. A shot that
/// is not thrown takes a Strength penalty, and no bonus.
pub(crate) fn damage(
    rules: &RuleSet,
    it: &Situation<'_>,
    printed: &Damage,
    why: &mut Why,
) -> Damage {
    let cite = rules.cite(Rule::Effects);
    let weapon = it.weapon;
    let mut damage = printed.clone();
    let is_shot = weapon.ranged && !weapon.thrown;
    for &Effect {
        ref name,
        grow,
        damage: bonus,
        weapon_steps: steps,
        ..
    } in counted(it.attacker)
    {
        let keeps_size = grow != 0 && weapon.ranged && (weapon.thrown || steps > 0);
        let steps = if keeps_size { 0 } else { steps };
        let bonus = if grow != 0 && is_shot {
            bonus.min(0)
        } else {
            bonus
        };
        if (steps, bonus) == (0, 0) || (grow != 0 && !damage.is_a_weapons()) {
            continue;
        }
        if !rules.adds_numbers {
            why.note(
                cite,
                format!("{name} changes damage; these rules add no number for it"),
            );
            continue;
        }
        let dice = damage
            .first_dice()
            .map(|dice| resized(dice, it.attacker.body.printed.size, steps));
        if dice == Some(None) {
            why.warn(
                cite,
                format!("the table of weapon sizes lacks the dice of {damage}, so {name} leaves them alone"),
            );
        }
        let changed = damage.with_first(dice.flatten(), bonus.into());
        why.note(cite, format!("{name}: {damage} becomes {changed}"));
        damage = changed;
    }
    damage
}
