//! From text to a TOML tree, or to its slips of syntax.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::faults::Source;
use super::size_limits;
use crate::error::{Error, Fault, FaultKind};
use crate::units::Length;

/// A longer file shows its first slip only, since the parser would hold on to millions of them.
const ALL_SLIPS_BYTES: usize = 500_000;

pub(super) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Error> {
    let (root, slips) = if text.len() <= ALL_SLIPS_BYTES {
        DeTable::parse_recoverable(text)
    } else {
        DeTable::parse(text).map_or_else(
            |slip| (Spanned::new(0..0, DeTable::new()), vec![slip]),
            |root| (root, Vec::new()),
        )
    };
    if !slips.is_empty() {
        // The parser tells of nesting that is past its limit as one more slip.
        size_limits::count(text)?;
    }
    let mut slips: Vec<_> = slips
        .iter()
        .map(|slip| (slip.span().unwrap_or_default(), slip.message()))
        .collect();
    slips.sort_by_key(|(span, _)| span.start);
    let source = Source::new(text);
    let mut line_end = 0;
    for (span, message) in slips {
        // One slip sets off others on its line.
        if span.start >= line_end {
            let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
            line_end = span.start + rest.find('\n').unwrap_or(rest.len()) + 1;
            let value_start = before.rfind(['=', '\n']).map_or(0, |mark| mark + 1);
            let value = text[value_start..]
                .split(['\n', ',', '}', '#'])
                .next()
                .unwrap_or_default();
            source.fault(
                span,
                Fault::of_kind(FaultKind::Syntax, explained(message, value)),
            );
        }
    }
    source
        .finish()
        .map(|()| Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

/// The parser's message, and the likely cure for the `value` that it stopped at.
fn explained(message: &str, value: &str) -> String {
    let cure = if value.contains('\u{a0}') {
        "; replace the no-break space with a plain one"
    } else if value.trim_start().starts_with(['“', '”', '„', '‘', '’']) {
        "; use straight quotes, not curly ones"
    } else if value.trim().parse::<f64>().is_err() && value.parse::<Length>().is_ok() {
        "; put a length in quotes, like \"5 ft 10 in\""
    } else {
        ""
    };
    format!("this is not valid TOML: {}{cure}", message.trim())
}
