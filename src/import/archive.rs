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
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        check_directory(bytes)?;
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut archive = Self {
            zip,
            indexes: HashMap::new(),
            unpacked: 0,
        };
        for (index, name) in archive.names() {
            archive.indexes.insert(key(&name), index);
        }
        Ok(archive)
    }

    /// Each part's index and name.
    pub fn names(&self) -> Vec<(usize, String)> {
        let mut names = Vec::new();
        for index in 0..self.zip.len() {
            if let Some(Ok(name)) = self.zip.name_for_index(index) {
                names.push((index, name.to_string()));
            }
        }
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.indexes.contains_key(&key(name))
    }

    pub fn part(&mut self, name: &str, most: usize) -> Result<Vec<u8>, Error> {
        match self.indexes.get(&key(name)) {
            Some(&index) => self.part_at(index, most),
            None => Err(cannot_unpack("the archive does not hold it")),
        }
    }

    /// `most` is the limit on the bytes of all the parts that are unpacked.
    pub fn part_at(&mut self, index: usize, most: usize) -> Result<Vec<u8>, Error> {
        let part = self.zip.by_index(index).map_err(cannot_unpack)?;
        // A long stream may unpack to nothing, and takes its time all the same.
        let declared = part.size().max(part.compressed_size());
        let declared = usize::try_from(declared).unwrap_or(usize::MAX);
        check_unpacked(self.unpacked.saturating_add(declared), most)?;
        let room = most - self.unpacked;
        let mut bytes = Vec::new();
        let outcome = part.take(room as u64 + 1).read_to_end(&mut bytes);
        self.unpacked += bytes.len().max(declared);
        check_unpacked(self.unpacked, most)?;
        outcome.map_err(cannot_unpack)?;
        Ok(bytes)
    }
}

/// The `zip` crate holds every entry in memory, and tries each directory that it finds, so their marks are counted first.
fn check_directory(bytes: &[u8]) -> Result<(), Error> {
    const ENTRY: &[u8] = b"PK\x01\x02";
    const DIRECTORY_END: &[u8] = b"PK\x05\x06";
    limits::check_bytes(bytes.len(), limits::TEXT_BYTES, "the archive")?;
    let count = |mark: &[u8]| bytes.windows(4).filter(|&it| it == mark).count();
    limits::check_count(count(ENTRY), limits::ARCHIVE_PARTS, "parts of an archive")?;
    limits::check_count(
        count(DIRECTORY_END),
        limits::ARCHIVES,
        "archives in one file",
    )
}

fn check_unpacked(bytes: usize, most: usize) -> Result<(), Error> {
    limits::check_bytes(bytes, most, "the archive, once unpacked,")
}

pub(super) fn unreadable(cause: impl Display) -> Error {
    let message =
        format!("this starts like an xlsx workbook or a portfolio, but cannot be read: {cause}");
    Error::of_kind(FaultKind::Syntax, message)
}

fn cannot_unpack(cause: impl Display) -> Error {
    Error::of_kind(FaultKind::Syntax, format!("it cannot be unpacked: {cause}"))
}

/// Names are compared by their ASCII letters and digits, since an archive need not say how the rest are encoded.
fn key(name: &str) -> String {
    let mut key = name.to_ascii_lowercase();
    key.retain(|letter| letter.is_ascii_alphanumeric());
    key
}
