//! The traits among a creature's feats, abilities, senses, type and subtypes.

use super::entry::{Entry, Field};
use super::notation::{has_word, items, without_brackets, without_source, words};
use crate::rules::Trait;

/// Where abilities are listed. Books differ on which goes where.
const LISTS: [Field; 5] = [
    Field::Defenses,
    Field::Senses,
    Field::Qualities,
    Field::SpecialAttacks,
    Field::Immune,
];

const ABILITIES: &[(&str, Trait)] = &[
    ("all around vision", Trait::Unflankable),
    ("can t be flanked", Trait::Unflankable),
    ("cannot be flanked", Trait::Unflankable),
    ("improved uncanny dodge", Trait::Unflankable),
    ("elemental traits", Trait::Unflankable),
    ("ooze traits", Trait::Unflankable),
    ("can t be tripped", Trait::Untrippable),
    ("cannot be tripped", Trait::Untrippable),
    ("compression", Trait::Compression),
    ("trample", Trait::Trample),
    ("grab", Trait::Grab),
    ("improved grab", Trait::Grab),
    ("incorporeal", Trait::Incorporeal),
    ("incorporeal traits", Trait::Incorporeal),
];
const IMMUNITIES: [(&str, Trait); 2] = [
    ("flanking", Trait::Unflankable),
    ("trip", Trait::Untrippable),
];
/// What a type or a subtype implies.
const KINDS: [(&str, Trait); 3] = [
    ("elemental", Trait::Unflankable),
    ("ooze", Trait::Unflankable),
    ("incorporeal", Trait::Incorporeal),
];

/// The entry's traits, each once and in a fixed order. `is_untrippable` is what its CMD says.
pub(super) fn read(entry: &Entry, is_untrippable: bool) -> Vec<Trait> {
    let mut found = Vec::new();
    if is_untrippable {
        found.push(Trait::Untrippable);
    }
    // Hero Lab lists it as a weapon.
    let mut weapons = entry
        .attacks
        .iter()
        .map(|attack| attack.name.as_str())
        .chain([entry.text(Field::Melee)]);
    if weapons.any(|names| has_word(names, &["trample"])) {
        found.push(Trait::Trample);
    }
    for field in LISTS {
        for item in items(&without_brackets(entry.text(field))) {
            add_abilities(item, field, &mut found);
        }
    }
    let kind = entry.kind();
    for (word, implied) in KINDS {
        if has_word(&kind, &[word]) {
            found.push(implied);
        }
    }
    let feats = feats(entry);
    let all = Trait::ALL.iter().copied();
    all.filter(|&it| found.contains(&it) || has_feat(&feats, it))
        .collect()
}

fn add_abilities(item: &str, field: Field, found: &mut Vec<Trait>) {
    for &(name, ability) in ABILITIES {
        if is_ability(item, name) {
            found.push(ability);
        }
    }
    let is_immunity = field == Field::Immune
        || has_word(item, &["immune", "immunity"])
        || is_ability(item, "not subject");
    for (name, immunity) in IMMUNITIES {
        // A list of immunities may run on among the defensive abilities.
        let is_bare = field == Field::Defenses && is_ability(item, name);
        if is_bare || (is_immunity && has_word(item, &[name])) {
            found.push(immunity);
        }
    }
}

/// The words of a text in lower case, each between spaces and without a superscript.
fn spaced(text: &str) -> String {
    let mut spaced = " ".to_owned();
    for word in words(text) {
        spaced += &without_source(word).to_lowercase();
        spaced.push(' ');
    }
    spaced
}

/// A name of one word must be the whole item, since `incorporeal step` is another ability. Dice may follow it.
pub(super) fn is_ability(item: &str, name: &str) -> bool {
    if name.contains(' ') {
        return spaced(item).contains(&format!(" {name} "));
    }
    let before_figures = item.split(char::is_numeric).next().unwrap_or_default();
    let mut words = words(before_figures).skip_while(|word| *word == "and");
    let Some(first) = words.next() else {
        return false;
    };
    // The last item of a list runs on into whatever follows it, which starts with a capital.
    let is_whole = words
        .next()
        .is_none_or(|next| first == name && next.starts_with(char::is_uppercase));
    is_whole && without_source(first).eq_ignore_ascii_case(name)
}

/// Feats are found by their words alone, since a paste may lose the commas at the ends of its lines.
pub(super) fn feats(entry: &Entry) -> String {
    const RESPELT: [(&str, &str); 3] = [
        (" fly by ", " flyby "),
        (" blindfight ", " blind fight "),
        (" pointblank ", " point blank "),
    ];
    let mut feats = spaced(&without_brackets(entry.text(Field::Feats)));
    for (printed, usual) in RESPELT {
        feats = feats.replace(printed, usual);
    }
    feats
}

/// A trait that is no ability is the feat of its name.
fn has_feat(feats: &str, wanted: Trait) -> bool {
    if ABILITIES.iter().any(|&(_, ability)| ability == wanted) {
        return false;
    }
    let name = format!(" {} ", wanted.word().replace('_', " "));
    feats
        .match_indices(&name)
        .any(|(at, _)| !feats[..at].ends_with(" improved"))
}
