//! The damage that is rolled: an attack's own, with what size, effects and conditions do to it.

use std::cmp::Ordering;

use super::{Situation, effects, ranged};
use crate::rules::settings::settings;
use crate::rules::{Cite, Effect, Rule, RuleSet, Why};
use crate::units::{Damage, Size};

settings! {
    struct DamageDiceSettings {
        /// a weapon's dice grow along one ladder, and not by the table of weapon sizes
        dice_ladder: bool = Kind::Switch, Effects;
    }
}

/// How many, and of how many faces.
type Dice = (u32, u32);

/// A weapon's dice when it is Small, Medium and Large. Where two rows share dice, the first is taken.
#[rustfmt::skip]
const WEAPON_DICE: [[Dice; 3]; 11] = [
    [(1, 1), (1, 2), (1, 3)], [(1, 2), (1, 3), (1, 4)], [(1, 3), (1, 4), (1, 6)], [(1, 4), (1, 6), (1, 8)],
    [(1, 6), (1, 8), (2, 6)], [(1, 8), (1, 10), (2, 8)], [(1, 10), (2, 6), (3, 6)], [(1, 10), (1, 12), (3, 6)],
    [(1, 6), (2, 4), (2, 6)], [(2, 6), (2, 8), (3, 8)], [(2, 8), (2, 10), (4, 8)],
];

#[rustfmt::skip]
const LADDER: [Dice; 14] = [
    (1, 1), (1, 2), (1, 3), (1, 4), (1, 6), (1, 8), (1, 10), (2, 6), (3, 6), (4, 6), (6, 6), (8, 6), (12, 6), (16, 6),
];

/// The dice of a weapon of `size` once it is `steps` larger. Beyond the table's sizes, its nearest step is repeated.
pub(crate) fn resized(mut dice: Dice, mut size: Size, steps: i32) -> Option<Dice> {
    for _ in 0..steps.abs() {
        let (from, to) = match (steps > 0, size.cmp(&Size::Medium)) {
            (true, Ordering::Less) => (0, 1),
            (true, _) => (1, 2),
            (false, Ordering::Greater) => (2, 1),
            (false, _) => (1, 0),
        };
        dice = WEAPON_DICE.iter().find(|row| row[from] == dice)?[to];
        size = size.grown(steps.signum());
    }
    Some(dice)
}

fn along_the_ladder(dice: Dice, steps: i32) -> Option<Dice> {
    let as_listed = match dice {
        _ if steps == 0 => return Some(dice),
        (2, 4) => (1, 8),
        (1, 12) => (2, 6),
        other => other,
    };
    let rung = LADDER.iter().position(|&it| it == as_listed)?;
    LADDER
        .get(rung.checked_add_signed(steps as isize)?)
        .copied()
}

/// One thing that alters damage.
struct Change {
    cite: Cite,
    name: String,
    steps: i32,
    bonus: i32,
}

/// What leaves a grown creature's hand returns to its own size, but a shrunken bow still shoots for less. A shot that
/// is not thrown takes a Strength penalty, and no bonus.
fn by_effect(rules: &RuleSet, it: &Situation<'_>, effect: &Effect) -> Change {
    let mut change = Change {
        cite: rules.cite(Rule::Effects),
        name: effect.name.clone(),
        steps: effect.weapon_steps,
        bonus: effect.damage,
    };
    if effect.grow != 0 && it.weapon.thrown {
        change.steps = 0;
    } else if effect.grow != 0 && it.weapon.ranged {
        change.steps = change.steps.min(0);
        change.bonus = change.bonus.min(0);
    }
    let ladder = &rules.damage_dice.dice_ladder;
    if change.steps != 0 && (**ladder || ladder.house) {
        change.cite = rules.cite_setting(ladder);
    }
    change
}

/// Strength, and what makes a weapon larger, do nothing for a spell's damage.
fn changes(rules: &RuleSet, it: &Situation<'_>, printed: &Damage) -> Vec<Change> {
    let is_a_weapons = printed.is_a_weapons();
    let mut changes = Vec::new();
    for effect in effects::counted(it.attacker) {
        if effect.grow == 0 || is_a_weapons {
            changes.push(by_effect(rules, it, effect));
        }
    }
    let status = it.attacker.status;
    let by_strength = status.cells(rules, |row| &row.strength);
    for (condition, cell) in by_strength.chain(status.cells(rules, |row| &row.damage)) {
        if is_a_weapons {
            changes.push(Change {
                cite: rules.cite_setting(cell),
                name: format!("being {condition}"),
                steps: 0,
                bonus: **cell,
            });
        }
    }
    if ranged::is_point_blank(rules, it) {
        let bonus = &rules.ranged.point_blank_bonus;
        changes.push(Change {
            cite: rules.cite_setting(bonus),
            name: "Point-Blank Shot".to_owned(),
            steps: 0,
            bonus: **bonus,
        });
    }
    changes.retain(|change| change.steps != 0 || change.bonus != 0);
    changes
}

pub(crate) fn of(rules: &RuleSet, it: &Situation<'_>, printed: &Damage, why: &mut Why) -> Damage {
    let mut damage = printed.clone();
    for Change {
        cite,
        name,
        steps,
        bonus,
    } in changes(rules, it, printed)
    {
        if !rules.adds_numbers {
            why.note(
                cite,
                format!("{name} changes damage; these rules add no number for it"),
            );
            continue;
        }
        let dice = damage.first_dice();
        let grown = match dice {
            Some(dice) if *rules.damage_dice.dice_ladder => along_the_ladder(dice, steps),
            Some(dice) => resized(dice, it.attacker.body.printed.size, steps),
            None => None,
        };
        if dice.is_some() && grown.is_none() {
            why.warn(cite, format!("the table of weapon sizes lacks the dice of {damage}, so {name} leaves them alone"));
        }
        let changed = damage.with_first(grown, bonus.into());
        why.note(cite, format!("{name}: {damage} becomes {changed}"));
        damage = changed;
    }
    damage
}
