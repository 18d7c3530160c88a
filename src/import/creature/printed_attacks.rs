//! A creature's attacks: their printed figures, and which of them are ready.

use super::attack_line::{self, PrintedAttack};
use super::damage::{self, PrintedDamage};
use super::entry::{Field, Notes};
use super::notation::{has_word, is_condition, words};
use super::readiness::InHand;
use super::weapons::singular_words;
use super::{areas, range};
use crate::encounter::{Attack, Creature, limits};

pub(super) const LONGEST_NAME: usize = 80;
pub(super) const SPECIAL: &str =
    "a special attack that is listed as a weapon, such as constrict, is no attack of its own";

/// Adds the attacks on all of an entry's lines, with `size_modifier` taken out of each bonus.
pub(super) fn read(creature: &mut Creature, size_modifier: i32, notes: &mut Notes) {
    for field in Field::ATTACKS {
        // A full attack repeats the single attacks, whose figures are the ones for an attack of opportunity.
        let singles = if field == Field::FullAttack {
            creature.attacks.len()
        } else {
            0
        };
        let line = attack_line::read(notes.entry.text(field));
        let is_list_of_names = !line.iter().any(PrintedAttack::has_figures);
        let in_hand = in_hand(&line, field);
        for printed in line {
            let areas = areas::of_attack(&printed);
            let is_only_an_area = !areas.is_empty() && printed.bonus.is_none();
            areas::add(&mut creature.areas, areas);
            if is_only_an_area {
                continue;
            }
            if let Some(what) = why_left_out(&printed, is_list_of_names) {
                notes.warn(what, field, printed.text);
                continue;
            }
            let damage = printed.damage.map(damage::read).unwrap_or_default();

            let mut attack = attack(&printed, damage, field, size_modifier, notes);
            if let Some(held) = &in_hand {
                attack.ready =
                    is_ranged(&printed, field) || !held.rules_out(printed.choice, &printed.name);
            }
            add(&mut creature.attacks, attack, singles);
        }
    }
    if creature.attacks.iter().any(|attack| !attack.ready) {
        notes.warnings.say(
            "of several choices of weapon the first is in hand, and the others are not `ready`",
        );
    }
}

fn in_hand(line: &[PrintedAttack], field: Field) -> Option<InHand> {
    let mut melee = Vec::new();
    for printed in line.iter().take(limits::PER_CREATURE) {
        if !is_ranged(printed, field) {
            melee.push((printed.choice, printed.name.as_str()));
        }
    }
    InHand::among(&melee)
}

/// The warning for a piece of a line that is no attack.
fn why_left_out(printed: &PrintedAttack, is_list_of_names: bool) -> Option<&'static str> {
    let first_word = words(&printed.name).next().unwrap_or_default();
    if is_condition(first_word) || has_word(first_word, &["with"]) {
        return Some("an attack's figures for a special case are left out");
    }
    if is_special(&printed.name) {
        return Some(SPECIAL);
    }
    let is_named = !first_word.is_empty() || printed.bonus.is_some();
    let is_bare_name = is_list_of_names && printed.name.split(' ').count() <= 3;
    let is_attack =
        is_named && printed.name.len() <= LONGEST_NAME && (printed.has_figures() || is_bare_name);
    (!is_attack).then_some("text among the attacks could not be read, and is left out")
}

/// Whether it only follows a grapple, a hit or a move. Character builders list such abilities as weapons.
pub(super) fn is_special(name: &str) -> bool {
    const ABILITIES: [&str; 9] = [
        "blood drain",
        "constrict",
        "engulf",
        "powerful charge",
        "rake",
        "rend",
        "swallow whole",
        "tail sweep",
        "trample",
    ];
    ABILITIES.contains(&singular_words(name).join(" ").as_str())
}

/// Adds an attack, unless it is known. One of the first `singles` only takes from it what it lacks.
fn add(attacks: &mut Vec<Attack>, attack: Attack, singles: usize) {
    let words = singular_words(&attack.name);
    for single in &mut attacks[..singles] {
        if single.ranged == attack.ranged && singular_words(&single.name) == words {
            single.damage = single.damage.take().or(attack.damage);
            single.ready |= attack.ready;
            single.grab |= attack.grab;
            single.trip |= attack.trip;
            return;
        }
    }
    if !attacks.contains(&attack) && attacks.len() <= limits::PER_CREATURE {
        push(attacks, attack);
    }
}

/// Adds an attack under a name that no other has.
pub(super) fn push(attacks: &mut Vec<Attack>, mut attack: Attack) {
    let is_taken = |name: &String| attacks.iter().any(|known| known.name == *name);
    if attack.ranged && is_taken(&attack.name) {
        attack.name.insert_str(0, "thrown ");
    }
    let numbered = (2..=attacks.len() + 2).map(|number| format!("{} {number}", attack.name));
    attack.name = [attack.name.clone()]
        .into_iter()
        .chain(numbered)
        .find(|it| !is_taken(it))
        .unwrap_or_default();
    attacks.push(attack);
}

fn is_ranged(printed: &PrintedAttack, field: Field) -> bool {
    has_word(printed.mode, &["ranged"])
        || (field == Field::Ranged && !has_word(printed.mode, &["melee"]))
}

pub(super) fn attack(
    printed: &PrintedAttack,
    damage: PrintedDamage,
    field: Field,
    size_modifier: i32,
    notes: &mut Notes,
) -> Attack {
    let hits_unrolled = has_word(&printed.name, &["swarm", "troop"]);
    let lacks_figures = printed.damage.is_none() || (printed.bonus.is_none() && !hits_unrolled);
    if lacks_figures || printed.has_rest || damage.has_rest {
        notes.warn("an attack is read only in part", field, printed.text);
    }
    if damage.has_rider {
        notes
            .warnings
            .say("what a hit does besides hit point damage, such as poison, is left to the table");
    }
    let mut attack = Attack::new(if printed.name.is_empty() {
        "attack".into()
    } else {
        printed.name.to_lowercase()
    });
    attack.ranged = is_ranged(printed, field);
    attack.bonus_before_size = printed.bonus.map(|bonus| bonus - size_modifier);
    attack.damage = damage.damage;
    attack.grab = damage.grabs;
    attack.trip = damage.trips;
    // `ghost touch` is a weapon's enchantment.
    let is_touch = singular_words(&printed.name)
        .last()
        .is_some_and(|last| last == "touch");
    attack.touch =
        has_word(printed.mode, &["touch"]) || (is_touch && !attack.name.ends_with("ghost touch"));
    if attack.ranged {
        range::read(&mut attack, printed, field, notes);
    }
    attack
}
