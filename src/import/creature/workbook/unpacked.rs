//! A workbook as `calamine` is given it. That crate has no limits of its own, so it reads a copy that is within ours.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::error::Error;
use crate::import::archive::{Archive, unreadable};
use crate::import::limits;

/// A longer list of links is a sheet's hyperlinks. The workbook's own is short, and each sheet keeps a copy of its link.
const LINKS_BYTES: usize = 1_000_000;

/// An archive of the parts that hold values, uncompressed. It cannot be read much more than once, as it would be if
/// many sheets named the same part.
pub(super) struct Unpacked {
    bytes: Cursor<Vec<u8>>,
    left_to_read: usize,
}

impl Unpacked {
    pub fn new(archive: &mut Archive) -> Result<Self, Error> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let mut tags = Tags::default();
        for (index, name) in archive.names() {
            let lowercase = name.to_ascii_lowercase();
            let extension = lowercase.rsplit('.').next();
            // Each style would get a copy of its font and format, and no value depends on them.
            if !matches!(extension, Some("xml" | "rels")) || lowercase.ends_with("styles.xml") {
                continue;
            }
            let part = archive.part_at(index, limits::WORKBOOK_BYTES)?;
            if extension == Some("rels") && part.len() > LINKS_BYTES {
                continue;
            }
            tags.count(&part)?;
            copy.start_file(name, stored).map_err(unreadable)?;
            copy.write_all(&part).map_err(unreadable)?;
        }
        let bytes = copy.finish().map_err(unreadable)?.into_inner();
        // The directory and the headers are read more than once.
        let left_to_read = 2 * bytes.len() + 100_000;
        Ok(Self {
            bytes: Cursor::new(bytes),
            left_to_read,
        })
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        if count > self.left_to_read {
            return Err(io::Error::other("several of its sheets share one part"));
        }
        self.left_to_read -= count;
        Ok(count)
    }
}

impl Seek for Unpacked {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// An upper bound on the tags of all parts. It goes by bytes, since a part that is never read need not be XML.
#[derive(Default)]
struct Tags {
    all: usize,
    sheets: usize,
}

impl Tags {
    fn count(&mut self, part: &[u8]) -> Result<(), Error> {
        for tag in part.split(|&byte| byte == b'<').skip(1) {
            let name = tag
                .split(u8::is_ascii_whitespace)
                .next()
                .unwrap_or_default();
            if name == b"sheet" || name.ends_with(b":sheet") {
                self.sheets += 1;
                limits::check_count(self.sheets, limits::SHEETS, "sheets")?;
            }
            self.all += 1;
            limits::check_count(self.all, limits::WORKBOOK_TAGS, "XML tags in a workbook")?;
        }
        Ok(())
    }
}
