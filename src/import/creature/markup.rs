//! The markup that printed text arrives in: HTML, forum tags, Markdown, wiki links and a terminal's colours.

use winnow::ascii::Caseless;
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, terminated};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result};

use super::notation::{bracket, has_word};

/// No tag or link is looked for further than this.
const LONGEST: usize = 400;

#[rustfmt::skip]
const FORUM_TAGS: [&str; 24] = [
    "b", "i", "u", "s", "size", "color", "font", "url", "spoiler", "sblock", "quote", "code", "center", "left", "indent",
    "list", "hr", "h", "big", "bigger", "small", "smaller", "ooc", "sup",
];

/// If `rest` starts with markup, the text that it shows and what follows it. `before` is the plain text so far.
pub(super) fn shown<'a>(before: &str, rest: &'a str) -> Option<(&'a str, &'a str)> {
    if !rest.starts_with([
        '<', '>', '&', '-', '=', '_', '[', '!', '@', '\\', '\'', '•', '\x1b',
    ]) {
        return None;
    }
    let near = &rest[..rest.floor_char_boundary(LONGEST)];
    let near = near.split('\n').next().unwrap_or(near);
    let margin = before
        .bytes()
        .rev()
        .take(LONGEST)
        .find(|&byte| byte != b' ');
    let mut input = near;
    let shown = alt((
        alt((html, link, forum_tag)),
        ("\x1b[", take_while(0.., ('0'..='9', ';')), 'm').value(""),
        take_while(3.., ['-', '=', '_']).value(" "),
        margin_mark.verify(|_: &str| margin.is_none_or(|byte| byte == b'\n')),
        // Within a word it is no emphasis, and after a figure two apostrophes are inches.
        terminated(take_while(1..3, '_'), not(one_of(char::is_alphanumeric))).value(""),
        take_while(1..3, '_')
            .verify(|_: &str| !before.ends_with(char::is_alphanumeric))
            .value(""),
        alt((
            "'''",
            "''".verify(|_: &str| !before.ends_with(char::is_numeric)),
        ))
        .value(""),
        ('\\', peek(one_of(|c: char| c.is_ascii_punctuation()))).value(""),
    ))
    .parse_next(&mut input)
    .ok()?;
    Some((shown, &rest[near.len() - input.len()..]))
}

/// A tag or entity, as scraped tables have them.
fn html<'a>(input: &mut &'a str) -> Result<&'a str> {
    let inside = take_while(0.., |c| !matches!(c, '<' | '>'));
    let tag = (
        '<',
        opt('/'),
        one_of(|c: char| c.is_ascii_alphabetic()),
        inside,
        '>',
    )
        .value(" ");
    let superscript = (
        Caseless("<sup>"),
        take_while(1..6, char::is_alphabetic),
        Caseless("</sup>"),
    )
        .value("");
    let dash = alt(("&mdash", "&ndash", "&minus")).value("-");
    let entity = alt((
        dash,
        "&nbsp".value(" "),
        "&times".value("x"),
        "&amp".value("&"),
    ));
    alt((superscript, tag, terminated(entity, opt(';')))).parse_next(input)
}

fn in_square_brackets<'a>(input: &mut &'a str) -> Result<&'a str> {
    delimited('[', take_while(0.., |c| !matches!(c, '[' | ']')), ']').parse_next(input)
}

/// `[b]` or `[/size]`, or the `[!info]` of a callout. Other brackets are print's own, as in `[clumsy]`.
fn forum_tag<'a>(input: &mut &'a str) -> Result<&'a str> {
    let is_tag = |inside: &str| {
        let name = inside
            .trim_start_matches('/')
            .split('=')
            .next()
            .unwrap_or_default();
        !name.contains(' ') && has_word(name, &FORUM_TAGS)
    };
    let callout = (
        in_square_brackets.verify(|inside: &str| inside.starts_with('!')),
        opt(one_of(['+', '-'])),
    );
    alt((in_square_brackets.verify(is_tag).void(), callout.void()))
        .value(" ")
        .parse_next(input)
}

/// `[[items/Glaive|glaive]]`, `[glaive](address)` or Foundry's `@UUID[address]{glaive}`. A picture shows no text.
fn link<'a>(input: &mut &'a str) -> Result<&'a str> {
    let wiki = delimited('[', in_square_brackets, ']').map(|inside: &'a str| {
        match inside.rsplit_once('|') {
            Some((_, text)) => text,
            None => inside.rsplit(['/', '#']).next().unwrap_or(inside),
        }
    });
    let is_address =
        |text: &str| text.contains("://") || text.contains(".md") || !text.contains(' ');
    let markdown = terminated(in_square_brackets, bracket.verify(is_address));
    let address = (
        '@',
        take_while(1.., char::is_alphabetic),
        in_square_brackets,
    );
    let foundry = preceded(address, delimited('{', take_while(0.., |c| c != '}'), '}'));
    (opt('!'), alt((wiki, markdown, foundry)))
        .map(|(picture, text)| picture.map_or(text, |_| ""))
        .parse_next(input)
}

/// What starts a line of a quotation or a list.
fn margin_mark<'a>(input: &mut &'a str) -> Result<&'a str> {
    let item = ("- ", peek(one_of(|c: char| c == '*' || c.is_uppercase())));
    alt((one_of(['>', '•']).value(""), item.value(""))).parse_next(input)
}

/// How much of a note is its front matter: lines of `key: value` between two of `---`.
pub(super) fn front_matter(text: &str) -> usize {
    let is_data = |line: &str| {
        line.is_empty()
            || line.starts_with([' ', '\t', '-'])
            || line.split_once(':').is_some_and(|it| !it.0.contains(' '))
    };
    let inside = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    inside
        .filter(|(inside, _)| inside.lines().all(is_data))
        .map_or(0, |(_, rest)| text.len() - rest.len())
}
