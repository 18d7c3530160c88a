//! Sizing up a request before it is parsed, since its tree can take a hundred times the memory of its text.

use super::Table;
use crate::encounter::limits::{self, Bulk};
use crate::error::{Error, FaultKind};

const WHAT: &str = "the request";

pub(super) fn check(request: &[u8]) -> Result<(), Error> {
    if request.len() > Table::REQUEST_BYTES {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("{WHAT} is past the limit of {} MB", Table::REQUEST_BYTES / 1_000_000),
        ));
    }
    let (mut values, mut groups, mut depth, mut quoted) = (1, 0, 0_u32, false);
    let mut bytes = request.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => quoted = !quoted,
            b'\\' => drop(bytes.next()),
            _ if quoted => {}
            b',' => values += 1,
            b'[' | b'{' if depth == limits::NESTING => return Err(limits::too_deep(WHAT)),
            b'[' | b'{' => (values, groups, depth) = (values + 1, groups + 1, depth + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Bulk { scalars: values - groups, groups }.check(WHAT)
}
