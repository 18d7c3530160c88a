//! Sizing up a file before it is parsed, since its tree can take a hundred times the memory of its text.

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use crate::encounter::limits::{self, Bulk};
use crate::error::{Error, FaultKind};

const WHAT: &str = "the encounter file";

pub(super) fn check(text: &str) -> Result<(), Error> {
    if text.len() > limits::FILE_BYTES {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("{WHAT} is past the limit of {} MB", limits::FILE_BYTES / 1_000_000),
        ));
    }
    if text.len() < limits::FILE_TOKENS && at_most(text).check(WHAT).is_ok() {
        return Ok(());
    }
    let tokens: Vec<_> = Source::new(text).lex().take(limits::FILE_TOKENS + 1).collect();
    if tokens.len() > limits::FILE_TOKENS {
        return Err(limits::too_bulky(WHAT, limits::FILE_TOKENS, "words, marks and spaces"));
    }
    let mut bulk = Bulk::default();
    let mut count = |event: Event| match event.kind() {
        EventKind::Scalar => bulk.scalars += 1,
        EventKind::ArrayOpen
        | EventKind::InlineTableOpen
        | EventKind::StdTableOpen
        | EventKind::ArrayTableOpen
        | EventKind::KeySep => bulk.groups += 1,
        _ => {}
    };
    parse_document(&tokens, &mut RecursionGuard::new(&mut count, limits::NESTING), &mut ());
    bulk.check(WHAT)
}

/// An upper bound that spares ordinary files a second pass.
fn at_most(text: &str) -> Bulk {
    let count = |marks: &[u8; 3]| text.bytes().filter(|byte| marks.contains(byte)).count();
    Bulk { scalars: count(b"=,]"), groups: count(b"[{.") }
}
