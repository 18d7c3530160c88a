//! The markup of forums, wikis, Foundry's journals and terminals, which is neither HTML nor Markdown.

use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result};

use crate::import::creature::notation::has_word;

/// No tag or link is looked for further than this.
const LONGEST: usize = 400;

#[rustfmt::skip]
const TAGS: [&str; 24] = [
    "b", "i", "u", "s", "size", "color", "font", "url", "spoiler", "sblock", "quote", "code", "center", "left", "indent",
    "list", "hr", "h", "big", "bigger", "small", "smaller", "ooc", "sup",
];

pub(super) fn text(mut source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    while let Some(start) = source.find(['[', '@', '-', '=', '_', '\'', '\x1b']) {
        text += &source[..start];
        source = &source[start..];
        // After a figure, two apostrophes are inches.
        let is_inches = source.starts_with('\'')
            && !source.starts_with("'''")
            && text.ends_with(char::is_numeric);
        match markup.with_taken().parse_next(&mut &*source) {
            Ok((shown, taken)) if !is_inches => {
                text += shown;
                source = &source[taken.len()..];
            }
            _ => {
                text += &source[..1];
                source = &source[1..];
            }
        }
    }
    text + source
}

/// The text that one piece of markup shows.
fn markup<'a>(input: &mut &'a str) -> Result<&'a str> {
    let rule = take_while(3.., ['-', '=', '_']);
    let callout = (
        in_square_brackets.verify(|inside: &str| inside.starts_with('!')),
        opt(one_of(['+', '-'])),
    );
    let colour = ("\x1b[", take_while(0..LONGEST, ('0'..='9', ';')), 'm');
    alt((
        rule.value(" "),
        in_square_brackets.verify(is_tag).value(" "),
        callout.value(""),
        colour.value(""),
        alt(("'''", "''")).value(""),
        foundry_link,
    ))
    .parse_next(input)
}

fn in_square_brackets<'a>(input: &mut &'a str) -> Result<&'a str> {
    delimited('[', take_till(0..LONGEST, ['[', ']', '\n']), ']').parse_next(input)
}

/// As in `[b]` or `[/size]`. Other brackets are print's own, as in `[clumsy]`.
fn is_tag(inside: &str) -> bool {
    let name = inside
        .trim_start_matches('/')
        .split('=')
        .next()
        .unwrap_or_default();
    name.chars().all(char::is_alphabetic) && has_word(name, &TAGS)
}

/// `@UUID[address]{glaive}`.
fn foundry_link<'a>(input: &mut &'a str) -> Result<&'a str> {
    let address = (
        '@',
        take_while(1..LONGEST, char::is_alphabetic),
        in_square_brackets,
    );
    let name = delimited('{', take_till(0..LONGEST, ['}', '\n']), '}');
    preceded(address, name).parse_next(input)
}
