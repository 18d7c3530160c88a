//! Printed space and reach: `10 ft.`, `2-1/2 ft./0 ft.`, `20 ft. (60 ft. with arm, 40 ft. with tentacle)`.

use super::notation::{self, after, has_word, is_condition, words};
use crate::units::Length;

/// What lengthens reach for a while, and is no attack.
const EFFECTS: [&str; 7] = [
    "lunge", "lunging", "enlarge", "enlarged", "rage", "raging", "charging",
];

#[derive(Default)]
pub(super) struct PrintedReach {
    pub natural: Option<Length>,
    /// Each attack that has a reach of its own.
    pub exceptions: Vec<(String, Length)>,
    /// Whether it says more than that.
    pub has_remark: bool,
}

/// A length at the start of a text, and what follows it.
pub(super) fn leading_length(text: &str) -> Option<(Length, &str)> {
    let mut rest = text.trim_start();
    notation::length(&mut rest)
        .ok()
        .map(|length| (length, rest))
}

/// Each length that has a unit, unlike a DC or the dice, with what follows it.
pub(super) fn distances(mut text: &str) -> Vec<(Length, &str)> {
    let mut found = Vec::new();
    while let Some(digit) = text.find(|c: char| c.is_ascii_digit()) {
        let figure = &text[digit..];
        match leading_length(figure) {
            Some((length, rest))
                if !figure[..figure.len() - rest.len()].ends_with(char::is_numeric) =>
            {
                found.push((length, rest));
                text = rest;
            }
            _ => text = figure.trim_start_matches(char::is_alphanumeric),
        }
    }
    found
}

/// Parts `Space/Reach`, in which a slash is also a fraction's.
pub(super) fn part(both: &str) -> Option<(&str, &str)> {
    let mut parts = both
        .match_indices('/')
        .map(|(at, _)| (&both[..at], &both[at + 1..]));
    parts.find(|(space, reach)| {
        leading_length(space).is_some()
            && leading_length(reach).is_some_and(|(_, rest)| !rest.starts_with('/'))
    })
}

/// Whether a spreadsheet has turned this into a date: `2/1/2002`, `2-Jan`, or the serial number of a day.
pub(super) fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let is_numbered = |mark: char| {
        let parts: Vec<_> = day
            .split(mark)
            .map(|part| part.parse::<u16>().is_ok_and(|part| part > 0))
            .collect();
        parts == [true; 3]
    };
    let names_month = words(text)
        .next()
        .is_some_and(|word| MONTHS.iter().any(|month| after(word, month).is_some()));
    let is_serial = text
        .parse::<f64>()
        .is_ok_and(|serial| (30_000.0..80_000.0).contains(&serial));
    is_serial
        || ['/', '-', '.'].into_iter().any(is_numbered)
        || (names_month && text.contains(char::is_numeric))
}

pub(super) fn read(text: &str) -> PrintedReach {
    let has_words = |text: &str| words(text).next().is_some();
    let mut printed = PrintedReach::default();
    let mut unclaimed = "";
    for (index, (length, following)) in clauses(text.trim()).into_iter().enumerate() {
        let link = following.trim_start_matches([' ', '.']);
        let linked = ["with ", "w/", "for ", "using "]
            .into_iter()
            .find_map(|word| after(link, word));
        if index == 0 && linked.is_none() {
            printed.natural = Some(length);
            unclaimed = following;
            continue;
        }
        // Without `with`, the attack is named before its reach, `(bite 10 ft.)`, or else after it.
        let names = if linked.is_none() && has_words(unclaimed) {
            std::mem::replace(&mut unclaimed, following)
        } else {
            printed.has_remark |= has_words(unclaimed);
            let clause = linked.unwrap_or(link);
            let (names, rest) = clause.split_once(')').unwrap_or((clause, ""));
            unclaimed = rest;
            names
        };
        let is_passing =
            is_condition(names) || has_word(names, &EFFECTS) || after(names, "long arm").is_some();
        if has_words(names)
            && !is_passing
            && (linked.is_some() || !has_word(names, &["tall", "long"]))
        {
            printed
                .exceptions
                .extend(attack_names(names).map(|name| (name, length)));
        } else {
            printed.has_remark = true;
        }
    }
    printed.has_remark |= has_words(unclaimed);
    printed
}

/// Each length, with the text between it and the next. The `+1` of a weapon is no length.
fn clauses(text: &str) -> Vec<(Length, &str)> {
    let mut found: Vec<(usize, Length, usize)> = Vec::new();
    for (at, _) in text.char_indices() {
        let is_free = found.last().is_none_or(|&(_, _, end)| at >= end);
        let may_start =
            at == 0 || (!found.is_empty() && text[..at].ends_with([' ', '(', ';', ',', '/']));
        let mut rest = &text[at..];
        if is_free
            && may_start
            && let Ok(length) = notation::length(&mut rest)
        {
            found.push((at, length, text.len() - rest.len()));
        }
    }
    let next_start = |index: usize| found.get(index + 1).map_or(text.len(), |next| next.0);
    found
        .iter()
        .enumerate()
        .map(|(index, &(_, length, end))| (length, &text[end..next_start(index)]))
        .collect()
}

/// `bite and gore`, `tail or longspear`, `its claws, wings`.
fn attack_names(list: &str) -> impl Iterator<Item = String> {
    let list = format!(" {} ", list.to_lowercase())
        .replace(" and ", ",")
        .replace(" or ", ",");
    let name = |item: &str| {
        let words = words(item)
            .filter(|word| !["a", "an", "the", "its", "only", "attack", "attacks"].contains(word));
        Some(words.collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
    };
    list.split([',', ';', '/', '&'])
        .filter_map(name)
        .collect::<Vec<_>>()
        .into_iter()
}
