//! The traits among a creature's feats, abilities, senses and subtypes.

use super::entry::{Entry, Field};
use super::notation::{has_word, without_brackets, without_source, words};
use crate::rules::Trait;

/// Where abilities are listed. Books differ on which goes where.
const LISTS: [Field; 5] = [
    Field::Defenses,
    Field::Senses,
    Field::Qualities,
    Field::SpecialAttacks,
    Field::Immune,
];

const ABILITIES: [(&str, Trait); 10] = [
    ("all around vision", Trait::Unflankable),
    ("can t be flanked", Trait::Unflankable),
    ("cannot be flanked", Trait::Unflankable),
    ("can t be tripped", Trait::Untrippable),
    ("cannot be tripped", Trait::Untrippable),
    ("compression", Trait::Compression),
    ("grab", Trait::Grab),
    ("improved grab", Trait::Grab),
    ("incorporeal", Trait::Incorporeal),
    ("incorporeal traits", Trait::Incorporeal),
];
const IMMUNITIES: [(&str, Trait); 2] = [
    ("flanking", Trait::Unflankable),
    ("trip", Trait::Untrippable),
];

/// The entry's traits with those that its other figures showed, each once and in a fixed order.
pub(super) fn read(entry: &Entry, shown: impl IntoIterator<Item = Trait>) -> Vec<Trait> {
    let mut found: Vec<Trait> = shown.into_iter().collect();
    let text = |field: Field| entry.get(field).unwrap_or_default();
    for field in LISTS {
        let immunities = IMMUNITIES
            .iter()
            .filter(|_| matches!(field, Field::Immune | Field::Defenses));
        let list = without_brackets(text(field));
        let is_listed = |name: &str| list.split([',', ';']).any(|item| is_ability(item, name));
        found.extend(
            ABILITIES
                .iter()
                .chain(immunities)
                .filter(|(name, _)| is_listed(name))
                .map(|&(_, it)| it),
        );
    }
    if [Field::Size, Field::Type, Field::Subtype]
        .into_iter()
        .any(|field| has_word(text(field), &["incorporeal"]))
    {
        found.push(Trait::Incorporeal);
    }
    let feats = spaced(&without_brackets(text(Field::Feats)));
    Trait::ALL
        .iter()
        .copied()
        .filter(|&it| found.contains(&it) || has_feat(&feats, it))
        .collect()
}

/// The words of a text in lower case, each between spaces and without a superscript.
fn spaced(text: &str) -> String {
    words(text).fold(" ".to_owned(), |all, word| {
        all + &without_source(word).to_lowercase() + " "
    })
}

/// A name of one word must be the whole item, since `incorporeal step` is another ability.
fn is_ability(item: &str, name: &str) -> bool {
    if name.contains(' ') {
        return spaced(item).contains(&format!(" {name} "));
    }
    let mut words = words(item).skip_while(|word| *word == "and");
    // The last item of a list runs on into whatever follows it, which starts with a capital.
    words.next().is_some_and(|first| {
        without_source(first).eq_ignore_ascii_case(name)
            && words
                .next()
                .is_none_or(|next| first == name && next.starts_with(char::is_uppercase))
    })
}

/// Feats are found by their words alone, since a paste may lose the commas at the ends of its lines.
fn has_feat(feats: &str, wanted: Trait) -> bool {
    let is_feat = ABILITIES.iter().all(|&(_, ability)| ability != wanted);
    let name = format!(" {} ", wanted.word().replace('_', " "));
    is_feat
        && feats
            .match_indices(&name)
            .any(|(at, _)| !feats[..at].ends_with(" improved"))
}
