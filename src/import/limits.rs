//! The limits of an imported file. Those of the encounter that it makes apply too.

use crate::error::{Error, FaultKind};

pub(super) const FILE_BYTES: usize = 1_000_000_000;
/// For a table, an archive, a pack of actors, and a map without its picture.
pub(super) const TEXT_BYTES: usize = 256_000_000;
/// Rows of a table, or stat blocks, whether or not they are picked.
pub(super) const ROWS: usize = 200_000;
/// Of a table in text or of a whole workbook, blank ones too.
pub(super) const CELLS: usize = 30_000_000;
/// Text that is parsed as print, which is far slower than passing over it: stat blocks, or the values of tables.
pub(super) const PRINTED_BYTES: usize = 32_000_000;
/// Of stat blocks. Each may be parsed as Markdown.
pub(super) const PRINTED_LINES: usize = 2_000_000;
/// Objects and lists in a map, or values in an actor. Each takes far more memory than text.
pub(super) const JSON_PARTS: usize = 2_000_000;
/// In all the actors that are picked from a pack.
pub(super) const ACTOR_VALUES: usize = 8_000_000;
/// For XML, and for all that is unpacked of a portfolio.
pub(super) const XML_BYTES: usize = PRINTED_BYTES;
/// For what is unpacked of a workbook, and for the text of its cells.
pub(super) const WORKBOOK_BYTES: usize = 100_000_000;
/// Elements, attributes and comments.
pub(super) const XML_PARTS: usize = 2_000_000;
pub(super) const XML_DEPTH: usize = 100;
/// Of one element.
pub(super) const XML_ATTRIBUTES: usize = 100;
pub(super) const XML_NAMESPACES: usize = 20;
pub(super) const ARCHIVE_PARTS: usize = 20_000;
/// In one file: itself, and those that it holds uncompressed.
pub(super) const ARCHIVES: usize = 20;
pub(super) const SHEETS: usize = 200;
/// Opening and closing ones. A cell with a value has four.
pub(super) const WORKBOOK_TAGS: usize = 8_000_000;
/// Listed for one creature, repeats included.
pub(super) const WEAPONS: usize = 1_000;
/// The values of all the creatures that are picked from one file, which are slower still to understand.
pub(super) const PICKED_BYTES: usize = 6_000_000;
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

/// For a limit that picking fewer creatures gets round.
pub(super) fn check_picked(count: usize, most: usize, what: &str) -> Result<(), Error> {
    check_count(count, most, what)
        .map_err(|error| Error::of_kind(FaultKind::TooManyCreatures, error.to_string()))
}

pub(super) fn check_bytes(bytes: usize, most: usize, what: &str) -> Result<(), Error> {
    if bytes > most {
        let message = format!("{what} is past the limit of {} MB", most / 1_000_000);
        return Err(Error::of_kind(FaultKind::Limit, message));
    }
    Ok(())
}
