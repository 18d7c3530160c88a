//! The line that every stat block has: `CE Large humanoid (giant)`, or `Large Giant`.

use std::ops::Range;

use super::notation::{after, has_word, without_brackets, words};
use crate::units::Size;

const ALIGNMENTS: [&str; 11] = [
    "LG",
    "NG",
    "CG",
    "LN",
    "N",
    "CN",
    "LE",
    "NE",
    "CE",
    "TN",
    "alignment",
];
const TYPES: [&str; 18] = [
    "aberration",
    "animal",
    "beast",
    "construct",
    "deathless",
    "dragon",
    "elemental",
    "fey",
    "giant",
    "humanoid",
    "magical",
    "monstrosity",
    "monstrous",
    "ooze",
    "outsider",
    "plant",
    "undead",
    "vermin",
];

/// The size that a text names. A table may give its initial, where that can mean only one.
pub(super) fn size(text: &str) -> Option<Size> {
    let named = |word: &str| {
        Size::ALL
            .iter()
            .copied()
            .find(|size| size.word().eq_ignore_ascii_case(word))
    };
    let short = || {
        Size::ALL
            .iter()
            .copied()
            .find(|size| after(size.word(), text.trim_end_matches('.')).is_some())
    };
    words(text)
        .find_map(named)
        .or_else(|| words(text).next().and_then(|_| short()))
}

fn is_alignment(word: &str) -> bool {
    has_word(word, &ALIGNMENTS)
}

/// Whether a text is all or part of an alignment, such as `NG or`, `Lawful evil` or `N (see below)`.
pub(super) fn is_alignment_phrase(text: &str) -> bool {
    const SPELT: [&str; 7] = ["lawful", "chaotic", "neutral", "good", "evil", "true", "or"];
    words(&without_brackets(text)).all(|word| is_alignment(word) || has_word(word, &SPELT))
}

/// A size where a size line could have it.
pub(super) struct SizeLine {
    /// Where its alignment starts, or the size if it has none.
    pub start: usize,
    /// From the size to the end of the line or cell, or some way along it.
    pub text: Range<usize>,
    /// It has an alignment before it, or starts a line, a cell or a clause.
    pub stands_out: bool,
}

pub(super) fn find(text: &str) -> impl Iterator<Item = SizeLine> {
    const LONGEST: usize = 200;
    let mut previous = ' ';
    text.char_indices().filter_map(move |(at, mark)| {
        if std::mem::replace(&mut previous, mark).is_alphabetic() || !mark.is_ascii_alphabetic() {
            return None;
        }
        let rest = Size::ALL
            .iter()
            .find_map(|size| after(&text[at..], size.word()))?;
        let rest = after(rest, "-size").unwrap_or(rest);
        if rest.starts_with(char::is_alphabetic) {
            return None;
        }
        let before = text[..at].trim_end_matches(' ');
        let last_word = &before[before.trim_end_matches(char::is_alphabetic).len()..];
        let is_aligned = is_alignment(last_word);
        let has_type = TYPES
            .iter()
            .any(|kind| after(rest.trim_start_matches([' ', '/']), kind).is_some());
        let is_labelled = before.trim_end_matches('\t').ends_with(':');
        let line = &text[at..text.floor_char_boundary(at + LONGEST)];
        (is_aligned || has_type || is_labelled).then(|| SizeLine {
            start: if is_aligned {
                before.len() - last_word.len()
            } else {
                at
            },
            text: at..at + line.find(['\n', '\t']).unwrap_or(line.len()),
            stands_out: is_aligned
                || is_labelled
                || before.is_empty()
                || before.ends_with(['\n', '\t', ';']),
        })
    })
}
