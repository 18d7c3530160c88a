//! Small pieces of English that several answers share.

use std::fmt::Display;

use unicode_segmentation::UnicodeSegmentation;

/// `a`, `a and b`, or `a, b and c`. A long list ends with how many more there are.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 6;
    let mut items = items.into_iter();
    let mut words: Vec<String> = items
        .by_ref()
        .take(MOST)
        .map(|item| item.to_string())
        .collect();
    match items.count() {
        0 => {}
        more => words.push(format!("{more} more")),
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// `1 square` or `3 squares`.
pub(crate) fn count(number: impl TryInto<i64>, noun: &str) -> String {
    match number.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// `Ogre`, or `Ogre's head`.
pub(crate) fn aimed(target: &str, wheel: Option<impl Display>) -> String {
    wheel.map_or_else(|| target.to_owned(), |wheel| format!("{target}'s {wheel}"))
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Whether it is one of the unseen characters that set the direction of text.
pub(crate) fn sets_direction(mark: char) -> bool {
    matches!(mark, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One or two characters for a token: `Og` for Ogre, `G2` for Goblin (2). An accented letter or an emoji stays whole.
pub(crate) fn initials(name: &str) -> String {
    let name = name.replace(sets_direction, "");
    let bare = name.replace(
        |mark: char| mark.is_ascii_punctuation() || "“”‘’«»–—".contains(mark),
        "",
    );
    let name = if bare.trim().is_empty() { name } else { bare };
    let mut words = name.split_whitespace();
    let mut first = words.next().unwrap_or_default().graphemes(true);
    let head = first.next().unwrap_or_default();
    let last = words.next_back();
    let tail: String = last.map_or_else(
        || first.take(1).collect(),
        |last| {
            last.graphemes(true)
                .take(if last.parse::<u8>().is_ok() { 2 } else { 1 })
                .collect()
        },
    );
    head.to_uppercase() + &tail
}
