//! The limits of an imported file. Those of the encounter that it makes apply too.

use crate::error::Error;

pub(super) const FILE_BYTES: usize = 1_000_000_000;
/// For a table, stat blocks, an unpacked workbook, and a map without its picture.
pub(super) const TEXT_BYTES: usize = 256_000_000;
/// Rows of a table, or stat blocks, whether or not they are picked.
pub(super) const ROWS: usize = 200_000;
pub(super) const COLUMNS: usize = 1_000;
/// For one printed value, such as a line of attacks.
pub(super) const VALUE_BYTES: usize = 4_000;
/// How far down a table its header may stand.
pub(super) const HEADER_ROWS: usize = 50;

pub(super) fn check_text(bytes: usize, what: &str) -> Result<(), Error> {
    if bytes > TEXT_BYTES {
        return Err(Error::new(format!("{what} is past the limit of {} MB", TEXT_BYTES / 1_000_000)));
    }
    Ok(())
}
