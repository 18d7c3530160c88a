//! From text to a TOML tree, or to its slips of syntax.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::source::Source;
use crate::encounter::limits;
use crate::error::{Error, Fault};

/// A longer file shows its first slip only, since the parser would hold on to millions of them.
const ALL_SLIPS_BYTES: usize = 500_000;

pub(super) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Error> {
    let (root, slips) = if text.len() <= ALL_SLIPS_BYTES {
        DeTable::parse_recoverable(text)
    } else {
        DeTable::parse(text)
            .map_or_else(|slip| (Spanned::new(0..0, DeTable::new()), vec![slip]), |root| (root, Vec::new()))
    };
    let mut slips: Vec<_> = slips.iter().map(|slip| (slip.span().unwrap_or_default(), slip.message())).collect();
    slips.sort_by_key(|(span, _)| span.start);
    let (source, mut line_end) = (Source::new(text), 0);
    for (span, message) in slips {
        // One slip sets off others on its line.
        if span.start >= line_end {
            let rest = text.get(span.start..).unwrap_or_default();
            let line = rest.split('\n').next().unwrap_or_default();
            line_end = span.start + line.len() + 1;
            source.fault(span, Fault::new(explained(message, line)));
        }
    }
    source.finish().map(|()| Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

/// The parser's message, and the likely cure given the `rest` of the line.
fn explained(message: &str, rest: &str) -> String {
    if message.contains("recurs") {
        return limits::too_deep("this").to_string();
    }
    let hint = match rest.trim_start_matches(|c: char| c.is_ascii_digit()).chars().next() {
        Some('“' | '”' | '‘' | '’') if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
            "; use straight quotes, not curly ones"
        }
        Some('\'' | '’') if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            "; put a length in quotes, like \"5 ft 10 in\""
        }
        _ if rest.split('#').next().is_some_and(|code| code.contains('\u{a0}')) => {
            "; replace the no-break space with a plain one"
        }
        _ => "",
    };
    format!("this is not valid TOML: {}{hint}", message.trim())
}
