//! The protocol as JSON lines on standard input and output.

use std::io::{self, BufRead, Read};
use std::path::Path;

use armspan::Table;

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::{files, text};

/// PowerShell and .NET start their UTF-8 with it.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn run(file: Option<&Path>, common: &Common) -> Outcome {
    let mut table = files::table(file, common.overrides)?;
    let mut input = io::stdin().lock();
    let unreadable = |error: io::Error| Failure::new(format!("cannot read the input: {error}"));
    loop {
        // One byte past the limit is enough for the table to refuse the line, and the rest is never held.
        let mut line = Vec::new();
        let mut limited = (&mut input).take(Table::REQUEST_BYTES as u64 + 1);
        if limited.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(());
        }
        let is_cut = line.len() > Table::REQUEST_BYTES && !line.ends_with(b"\n");
        if !is_cut && line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        if (is_cut || !line.trim_ascii().is_empty())
            && let Err(error) = text::send_json(&table.ask_json(&line))
        {
            return text::unwritten(error);
        }
        if is_cut {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
    }
}
