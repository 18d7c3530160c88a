//! Attacks that a file lists part by part, and so says more of than a printed line does.

use super::attack_line::PrintedAttack;
use super::entry::{Field, Notes};
use super::notation::{integer, one_line, without_brackets};
use super::printed_attacks::{self, LONGEST_NAME};
use super::reach::leading_length;
use super::weapons::TypicalWeapon;
use super::{damage, readiness};
use crate::encounter::{Attack, limits};
use crate::rules::creature::Weight;
use crate::units::Length;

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
    /// Where the file says it.
    pub weight: Option<Weight>,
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

/// The entry's listed attacks, with `size_modifier` taken out of each bonus.
pub(super) fn read(size_modifier: i32, natural: Length, notes: &mut Notes) -> Vec<Attack> {
    let mut all = Vec::new();
    for listed in &notes.entry.attacks {
        if printed_attacks::is_special(&name(&listed.name)) {
            notes.warn(printed_attacks::SPECIAL, Field::Melee, &listed.name);
        } else {
            all.push(listed);
        }
    }
    let hands: Vec<Hand> = all.iter().copied().map(hand).collect();
    let drawn = first_drawn(&all, &hands, notes);
    let mut attacks = Vec::<Attack>::new();
    let mut distinct = Vec::new();

    for (index, (listed, hand)) in all.iter().zip(hands).enumerate() {
        let damage = damage::read(&listed.damage);

        let mut attack =
            printed_attacks::attack(&printed(listed), damage, Field::Melee, size_modifier, notes);
        // A net is listed as ranged, and is by now held to its reach.
        if attack.ranged {
            aim(&mut attack, listed);
        } else if !listed.ranged {
            extend(&mut attack, &listed.reach, natural);
        }
        let ready =
            hand != Hand::Stowed && (hand != Hand::Unsaid || listed.ranged || drawn == Some(index));
        if let Some(repeated) = distinct.iter().position(|known| *known == attack) {
            let known = &mut attacks[repeated];
            known.ready |= ready;
            known.weight = known.weight.or(listed.weight);
        } else if attacks.len() <= limits::PER_CREATURE {
            distinct.push(attack.clone());
            attack.ready = ready;
            attack.weight = listed.weight;
            printed_attacks::push(&mut attacks, attack);
        }
    }
    attacks
}

fn hand(listed: &ListedAttack) -> Hand {
    let name = name(&listed.name);
    if readiness::is_natural(&name) && TypicalWeapon::named(&name).is_none() {
        Hand::Natural
    } else {
        listed.hand
    }
}

/// Where the file puts no weapon in hand, the first for melee: were all ready, a dagger would fill a glaive's dead zone.
fn first_drawn(all: &[&ListedAttack], hands: &[Hand], notes: &mut Notes) -> Option<usize> {
    let mut unsaid: Vec<usize> = (0..all.len())
        .filter(|&at| !all[at].ranged && hands[at] == Hand::Unsaid)
        .collect();
    unsaid.sort_by_key(|&at| name(&all[at].name).contains("unarmed"));
    let first = unsaid
        .first()
        .copied()
        .filter(|_| !hands.contains(&Hand::Held))?;
    if unsaid.iter().any(|&at| all[at].name != all[first].name) {
        notes.warn(
            "no weapon is marked as in hand, so only the first is ready",
            Field::Melee,
            &all[first].name,
        );
    }
    Some(first)
}

/// `Crossbow, Light` is a `light crossbow`, and `Claw x2 (race)` a `claw`.
fn name(listed: &str) -> String {
    let name = without_brackets(&listed[..listed.floor_char_boundary(LONGEST_NAME)]).to_lowercase();
    let is_count = |word: &str| {
        word.strip_prefix('x')
            .is_some_and(|count| count.parse::<u8>().is_ok())
    };
    let mut words: Vec<&str> = name
        .split_whitespace()
        .filter(|word| !is_count(word))
        .collect();
    if let Some(noun) = words.iter().position(|word| word.ends_with(',')) {
        words[noun..].rotate_left(1);
    }
    one_line(&words.join(" ").replace(',', " "))
}

/// All of it that a printed line could say.
fn printed(listed: &ListedAttack) -> PrintedAttack<'_> {
    let mode = match (listed.ranged, listed.touch) {
        (true, true) => "ranged touch",
        (true, false) => "ranged",
        (false, true) => "touch",
        (false, false) => "",
    };
    let text = listed.name.as_str();
    let bonus = integer(&mut listed.bonus.trim()).ok();
    PrintedAttack {
        text,
        choice: 0,
        name: name(text),
        bonus,
        mode,
        damage: Some(&listed.damage),
        has_rest: false,
    }
}

fn aim(attack: &mut Attack, listed: &ListedAttack) {
    let increment = leading_length(&listed.increment).map(|(length, _)| length);
    attack.range_increment = increment
        .filter(|&length| length >= Length::feet(1))
        .or(attack.range_increment);
    attack.thrown |= listed.thrown;
}

fn extend(attack: &mut Attack, reach: &ListedReach, natural: Length) {
    let doubled = Some(natural * 2).filter(|&reach| reach > Length::ZERO);
    // Files call a whip a reach weapon, but it has a rule of its own.
    let is_whip = TypicalWeapon::named(&attack.name).is_some_and(TypicalWeapon::is_whip);
    (attack.reach, attack.reach_weapon) = match reach {
        ListedReach::Own {
            length,
            has_dead_zone,
        } => {
            let length = leading_length(length)
                .map(|(length, _)| length)
                .filter(|&length| length != natural);
            (length, *has_dead_zone && !is_whip)
        }
        ListedReach::Weapon if !is_whip => (doubled, true),
        ListedReach::Doubled if !is_whip => (doubled.or(Some(Length::SQUARE)), false),
        _ => (None, false),
    };
}
