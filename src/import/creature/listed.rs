//! Attacks that a file lists part by part, and so says more of than a printed line does.

use super::damage;
use super::entry::{Field, Notes};
use super::print::{integer, is_blank, one_line, without_brackets};
use super::reach::leading_length;
use super::weapons::{TypicalWeapon, singular_words};
use crate::encounter::{Attack, limits};
use crate::units::Length;

const LONGEST_NAME: usize = 80;
/// What makes an attack a part of the body, unless it also names a weapon.
const LIMBS: [&str; 14] = [
    "bite", "claw", "gore", "hoof", "pincer", "rake", "slam", "sting", "swarm", "tail", "talon", "tentacle", "tongue",
    "wing",
];

/// Its texts are as they would be printed, and empty where the file has none.
#[derive(Clone, Default)]
pub(super) struct ListedAttack {
    pub name: String,
    pub bonus: String,
    pub damage: String,
    pub increment: String,
    pub ranged: bool,
    pub thrown: bool,
    pub touch: bool,
    pub reach: ListedReach,
    pub hand: Hand,
}

#[derive(Clone, Default)]
pub(super) enum ListedReach {
    #[default]
    Natural,
    /// Twice natural reach, with a dead zone.
    Weapon,
    /// Twice natural reach, without one.
    Doubled,
    Own {
        length: String,
        has_dead_zone: bool,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Hand {
    #[default]
    Unsaid,
    Held,
    Stowed,
    /// It is no weapon, so it is always ready.
    Natural,
}

/// Adds the entry's listed attacks, with `size_modifier` taken out of each bonus. Returns whether any grabs.
pub(super) fn read(attacks: &mut Vec<Attack>, size_modifier: i32, natural: Length, notes: &mut Notes) -> bool {
    let all = &notes.entry.attacks;
    let hands: Vec<Hand> = all.iter().map(hand).collect();
    let drawn = first_drawn(all, &hands, notes);
    let (mut grabs, mut distinct) = (false, Vec::new());
    for (index, (listed, hand)) in all.iter().zip(hands).enumerate() {
        let mut attack = Attack::new(name(&listed.name));
        grabs |= read_figures(&mut attack, listed, size_modifier, notes);
        if listed.ranged {
            aim(&mut attack, listed);
        } else {
            extend(&mut attack, &listed.reach, natural);
        }
        let ready = hand != Hand::Stowed && (hand != Hand::Unsaid || listed.ranged || drawn == Some(index));
        if let Some(repeated) = distinct.iter().position(|known| *known == attack) {
            attacks[repeated].ready |= ready;
        } else if attacks.len() <= limits::PER_CREATURE {
            distinct.push(attack.clone());
            super::arms::push(attacks, Attack { ready, ..attack });
        }
    }
    grabs
}

fn hand(listed: &ListedAttack) -> Hand {
    let name = name(&listed.name);
    let is_limb = singular_words(&name).iter().any(|word| LIMBS.contains(&word.as_str()));
    if is_limb && TypicalWeapon::named(&name).is_none() { Hand::Natural } else { listed.hand }
}

/// Where the file puts no weapon in hand, the first for melee: were all ready, a dagger would fill a glaive's dead zone.
fn first_drawn(all: &[ListedAttack], hands: &[Hand], notes: &mut Notes) -> Option<usize> {
    let mut unsaid: Vec<usize> = (0..all.len()).filter(|&at| !all[at].ranged && hands[at] == Hand::Unsaid).collect();
    unsaid.sort_by_key(|&at| name(&all[at].name).contains("unarmed"));
    let first = unsaid.first().copied().filter(|_| !hands.contains(&Hand::Held))?;
    if unsaid.iter().any(|&at| all[at].name != all[first].name) {
        notes.warn("no weapon is marked as in hand, so only the first is ready", Field::Melee, &all[first].name);
    }
    Some(first)
}

/// `Crossbow, Light` is a `light crossbow`, and `Claw x2 (race)` a `claw`.
fn name(listed: &str) -> String {
    let name = without_brackets(&listed[..listed.floor_char_boundary(LONGEST_NAME)]).to_lowercase();
    let is_count = |word: &str| word.strip_prefix('x').is_some_and(|count| count.parse::<u8>().is_ok());
    let mut words: Vec<&str> = name.split_whitespace().filter(|word| !is_count(word)).collect();
    if let Some(noun) = words.iter().position(|word| word.ends_with(',')) {
        words[noun..].rotate_left(1);
    }
    Some(one_line(&words.join(" ").replace(',', " "))).filter(|name| !name.is_empty()).unwrap_or("attack".into())
}

/// Returns whether a hit grabs.
fn read_figures(attack: &mut Attack, listed: &ListedAttack, size_modifier: i32, notes: &mut Notes) -> bool {
    attack.bonus_before_size = integer(&mut listed.bonus.trim()).ok().map(|bonus| bonus - size_modifier);
    attack.touch = listed.touch || singular_words(&attack.name).last().is_some_and(|last| last == "touch");
    let damage = damage::read(&listed.damage);
    if damage.has_rest || (attack.bonus_before_size.is_none() && !is_blank(&listed.bonus)) {
        notes.warn("an attack is read only in part", Field::Melee, &listed.name);
    }
    if damage.has_rider {
        notes.warnings.say("what a hit does besides hit point damage, such as poison, is left to the table");
    }
    attack.damage = damage.damage;
    damage.grabs
}

fn aim(attack: &mut Attack, listed: &ListedAttack) {
    attack.ranged = true;
    if let Some(weapon) = TypicalWeapon::named(&attack.name).filter(|weapon| weapon.is_missile()) {
        weapon.mark_ranged(attack);
    }
    // A net is by now held to its reach.
    if attack.ranged {
        let increment = leading_length(&listed.increment).map(|(length, _)| length);
        attack.range_increment = increment.filter(|&length| length >= Length::feet(1)).or(attack.range_increment);
        attack.thrown |= listed.thrown;
    }
}

fn extend(attack: &mut Attack, reach: &ListedReach, natural: Length) {
    let doubled = Some(natural * 2).filter(|&reach| reach > Length::ZERO);
    // Files call a whip a reach weapon, but it has a rule of its own.
    let is_whip = TypicalWeapon::named(&attack.name).is_some_and(TypicalWeapon::is_whip);
    (attack.reach, attack.reach_weapon) = match reach {
        ListedReach::Own { length, has_dead_zone } => {
            let length = leading_length(length).map(|(length, _)| length).filter(|&length| length != natural);
            (length, *has_dead_zone && !is_whip)
        }
        ListedReach::Weapon if !is_whip => (doubled, true),
        ListedReach::Doubled if !is_whip => (doubled.or(Some(Length::SQUARE)), false),
        _ => (None, false),
    };
}
