//! The limits of an imported file. Those of the encounter that it makes apply too.

use crate::error::{Error, FaultKind};

pub(super) const FILE_BYTES: usize = 1_000_000_000;
/// For a table, XML, an unpacked workbook or portfolio, a pack of actors, and a map without its picture.
pub(super) const TEXT_BYTES: usize = 256_000_000;
/// Rows of a table, or stat blocks, whether or not they are picked.
pub(super) const ROWS: usize = 200_000;
/// Of a table in text, blank ones too.
pub(super) const CELLS: usize = 30_000_000;
pub(super) const STAT_BLOCK_BYTES: usize = 32_000_000;
/// Objects and lists in a map, or values in an actor. Each takes far more memory than text.
pub(super) const JSON_PARTS: usize = 2_000_000;
/// Elements and attributes.
pub(super) const XML_PARTS: usize = 4_000_000;
pub(super) const XML_DEPTH: usize = 100;
/// Listed for one creature, repeats included.
pub(super) const WEAPONS: usize = 1_000;
pub(super) const COLUMNS: usize = 1_000;
/// Of a table that has a row for each figure.
pub(super) const WIKI_COLUMNS: usize = 50;
pub(super) const WIKI_CELLS: usize = 1_000_000;
/// For one printed value, such as a line of attacks.
pub(super) const VALUE_BYTES: usize = 4_000;
/// How far down a table its header may stand.
pub(super) const HEADER_ROWS: usize = 50;

pub(super) fn check_count(count: usize, most: usize, what: &str) -> Result<(), Error> {
    if count > most {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("the file is past the limit of {most} {what}"),
        ));
    }
    Ok(())
}

pub(super) fn check_text(bytes: usize, what: &str) -> Result<(), Error> {
    if bytes > TEXT_BYTES {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("{what} is past the limit of {} MB", TEXT_BYTES / 1_000_000),
        ));
    }
    Ok(())
}
