//! The small notations of print: words, brackets, numbers and lengths.

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, not, opt, repeat};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result};

use crate::units::{Length, Unit};

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a cell or value says that there is nothing.
pub(super) fn is_blank(text: &str) -> bool {
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '-' | '+' | ';' | ',' | '.'));
    ["", "null", "none", "n/a", "na", "nan", "#n/a"]
        .iter()
        .any(|blank| text.eq_ignore_ascii_case(blank))
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

pub(super) fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| {
        wanted
            .iter()
            .any(|wanted| word.eq_ignore_ascii_case(wanted))
    })
}

/// Whether a text says when something holds, as `vs. sleepers` does.
pub(super) fn is_condition(text: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 14] =
        ["vs", "versus", "against", "when", "while", "if", "unless", "within", "during", "after", "in", "on", "as", "without"];
    has_word(text, &WORDS)
}

/// What follows `start`, if the text starts with it in any letter case.
pub(super) fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|(_, rest)| rest)
}

/// A superscript arrives stuck to the name, as in `naginataUC` and `Combat ReflexesB`.
pub(super) fn without_source(name: &str) -> &str {
    Some(name.trim_end_matches(char::is_uppercase))
        .filter(|head| head.ends_with(char::is_lowercase))
        .unwrap_or(name)
}

/// What follows the first `wanted` that is no part of a longer word, in any letter case.
pub(super) fn after_word<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let starts = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| !text[..at].ends_with(char::is_alphabetic));
    starts
        .filter_map(|at| after(&text[at..], wanted))
        .find(|rest| !rest.starts_with(char::is_alphabetic))
}

/// A text with a space in place of each pair of brackets.
pub(super) fn without_brackets(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some(open) = text.find('(') {
        kept.extend([&text[..open], " "]);
        text = &text[open..];
        if bracket(&mut text).is_err() {
            break;
        }
    }
    kept + text
}

/// The items of a list, which commas and semicolons part where they stand outside brackets.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let parts = move |mark: char| {
        depth = (depth + usize::from(mark == '(')).saturating_sub(usize::from(mark == ')'));
        depth == 0 && matches!(mark, ',' | ';')
    };
    list.split(parts).map(str::trim)
}

/// A whole word, in any letter case.
pub(super) fn word<'a>(
    word: &'static str,
) -> impl Parser<&'a str, &'a str, winnow::error::ContextError> {
    (Caseless(word), not(one_of(char::is_alphabetic))).take()
}

/// The inside of a pair of brackets. One that is never closed runs to the end.
pub(super) fn bracket<'a>(input: &mut &'a str) -> Result<&'a str> {
    '('.parse_next(input)?;
    let mut depth = 1;
    let close = input.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let (inside, rest) = close.map_or(input.split_at(input.len()), |close| {
        (&input[..close], &input[close + 1..])
    });
    *input = rest;
    Ok(inside)
}

/// `+7`, `- 1` or `12`.
pub(super) fn integer(input: &mut &str) -> Result<i32> {
    (opt(one_of(['+', '-'])), space0, digit1.parse_to::<u16>())
        .map(|(sign, _, number)| i32::from(number) * if sign == Some('-') { -1 } else { 1 })
        .parse_next(input)
}

/// `2d6+7`, `1d4 - 1` or `d6`. The modifier is no part of other dice, as in `1d8+1d6`.
pub(super) fn dice<'a>(input: &mut &'a str) -> Result<&'a str> {
    let d = || (one_of(['d', 'D']), digit1);
    let modifier = (space0, one_of(['+', '-']), space0, digit1, not(d()));
    (opt(digit1), d(), opt(modifier)).take().parse_next(input)
}

/// A length at the start of the input, such as `2-1/2 ft.`, `1,5 m` or `10`.
pub(super) fn length(input: &mut &str) -> Result<Length> {
    let vulgar = || one_of(['½', '¼', '¾']);
    let more = alt((
        (one_of(['.', ',', '/', '-']), digit1).void(),
        (alt((" - ", " ")), digit1, '/', digit1).void(),
        (opt(one_of([' ', '-'])), vulgar()).void(),
    ));
    let number = (
        alt(((opt('.'), digit1).void(), vulgar().void())),
        repeat::<_, _, (), _, _>(0..4, more),
    );
    let is_unit = |word: &str| Unit::named(&word.to_ascii_lowercase()).is_some();
    // In `30 in armor`, `in` is no unit.
    let named = (
        take_while(1.., char::is_alphabetic).verify(is_unit),
        opt('.'),
    );
    let prose = (Caseless("in "), one_of(char::is_alphabetic));
    let unit = (
        opt(one_of([' ', '-'])),
        not(prose),
        alt((named.void(), one_of(['\'', '"']).void())),
    );
    let strange = (
        space0,
        take_while(1.., char::is_alphabetic).verify(is_strange_unit),
    );
    (number, alt((unit.void(), not(strange))))
        .take()
        .verify_map(|text: &str| text.parse().ok())
        .parse_next(input)
}

/// A unit that is not converted, and must not pass for feet.
fn is_strange_unit(word: &str) -> bool {
    const STARTS: [&str; 15] = [
        "yd", "yard", "km", "mile", "metr", "meter", "mètr", "mt", "hex", "tile", "cell", "sq",
        "case", "casilla", "feld",
    ];
    STARTS.iter().any(|start| after(word, start).is_some())
}
