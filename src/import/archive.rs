//! The parts of a zip archive, unpacked one at a time within the limit.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::limits;
use crate::error::{Error, FaultKind};

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    indexes: HashMap<String, usize>,
    /// A part counts each time that it is unpacked.
    unpacked: usize,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
        let indexes = (0..zip.len())
            .filter_map(|index| Some((key(&zip.name_for_index(index)?.ok()?), index)))
            .collect();
        Some(Self {
            zip,
            indexes,
            unpacked: 0,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.indexes.contains_key(&key(name))
    }

    pub fn part(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        const UNPACKED: &str = "the archive, once unpacked,";
        let damaged = |cause: &dyn Display| {
            Error::of_kind(FaultKind::Syntax, format!("it cannot be unpacked: {cause}"))
        };
        let index = *self
            .indexes
            .get(&key(name))
            .ok_or_else(|| damaged(&"the archive does not hold it"))?;
        let part = self.zip.by_index(index).map_err(|error| damaged(&error))?;
        limits::check_text(usize::try_from(part.size()).unwrap_or(usize::MAX), UNPACKED)?;
        let mut bytes = Vec::new();
        let room = limits::TEXT_BYTES.saturating_sub(self.unpacked) as u64;
        let outcome = part.take(room + 1).read_to_end(&mut bytes);
        self.unpacked += bytes.len();
        limits::check_text(self.unpacked, UNPACKED)?;
        outcome.map(|_| bytes).map_err(|error| damaged(&error))
    }
}

/// Names are compared by their ASCII letters and digits, since an archive need not say how the rest are encoded.
fn key(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}
