//! Which attacks grab or trip, where that is said among the abilities, and which are unarmed.

use super::entry::{Field, Notes};
use super::notation::{has_word, items, without_brackets};
use super::traits;
use super::weapons::singular_words;
use crate::encounter::{Attack, Creature};
use crate::rules::Trait;

pub(super) fn read(creature: &mut Creature, notes: &mut Notes) {
    let mut trips = false;
    for item in items(notes.entry.text(Field::SpecialAttacks)) {
        let ability = without_brackets(item);
        let is_grab =
            traits::is_ability(&ability, "grab") || traits::is_ability(&ability, "improved grab");
        let is_trip = traits::is_ability(&ability, "trip");
        trips |= is_trip;
        if !is_grab && !is_trip {
            continue;
        }
        let remark = singular_words(item.split_once('(').map_or("", |(_, remark)| remark));
        for attack in &mut creature.attacks {
            let is_named = singular_words(&attack.name)
                .last()
                .is_some_and(|noun| remark.contains(noun));
            attack.grab |= is_grab && is_named;
            attack.trip |= is_trip && is_named;
        }
    }
    let is_untrained = is_untrained(creature, notes);
    for attack in &mut creature.attacks {
        attack.grab &= !attack.ranged;
        attack.trip &= !attack.ranged;
        attack.unarmed = is_untrained && is_unarmed_strike(attack);
    }
    if trips && !creature.attacks.iter().any(|attack| attack.trip) {
        guess_trip(&mut creature.attacks, notes);
    }
    // The trait is for a creature that grabs with any of its attacks.
    if creature.attacks.iter().any(|attack| attack.grab) {
        creature.traits.retain(|&it| it != Trait::Grab);
    }
}

fn is_unarmed_strike(attack: &Attack) -> bool {
    !attack.ranged && has_word(&attack.name, &["unarmed"])
}

/// Only a list of feats that lacks Improved Unarmed Strike shows it, and a monk's may leave that out.
fn is_untrained(creature: &Creature, notes: &Notes) -> bool {
    let feats = traits::feats(notes.entry);
    let mut names = creature.attacks.iter().map(|attack| attack.name.as_str());
    let is_monk = has_word(notes.entry.text(Field::SpecialAttacks), &["flurry"])
        || names.any(|name| has_word(name, &["flurry"]));
    notes.entry.get(Field::Feats).is_some()
        && !feats.contains(" improved unarmed strike ")
        && !is_monk
}

/// 3.5 lists trip with no attack. It is the only one for melee, or else the bite.
fn guess_trip(attacks: &mut [Attack], notes: &mut Notes) {
    let mut melee: Vec<&mut Attack> = attacks
        .iter_mut()
        .filter(|it| !it.ranged && !is_unarmed_strike(it))
        .collect();
    if let [only] = &mut melee[..] {
        only.trip = true;
        return;
    }
    let what = match melee
        .into_iter()
        .find(|attack| has_word(&attack.name, &["bite", "bites"]))
    {
        Some(bite) => {
            bite.trip = true;
            "trip is printed for no attack, so it is taken as the bite's"
        }
        None => "trip is printed for no attack, and is left out",
    };
    notes.warn(what, Field::SpecialAttacks, "");
}
