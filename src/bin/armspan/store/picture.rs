//! The picture that the page has been given, held so that it can be stored again if its file goes.

use std::path::PathBuf;

use armspan::Imported;
use axum::body::Bytes;

use crate::failure::Outcome;
use crate::files;
use crate::save::{self, Readers};

#[derive(Clone)]
pub struct HeldPicture {
    pub path: PathBuf,
    pub media_type: &'static str,
    pub bytes: Bytes,
}

impl HeldPicture {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Outcome<Self> {
        Ok(Self {
            media_type: files::picture_type(&path)?,
            path,
            bytes: bytes.into(),
        })
    }

    pub fn read(path: PathBuf) -> Outcome<Self> {
        files::picture_type(&path)?;
        let bytes = files::read(&path, Imported::FILE_BYTES, "1 GB")?;
        Self::new(path, bytes)
    }

    pub fn is_stored(&self) -> bool {
        self.path.exists()
    }

    /// It never writes over a file.
    pub fn store(&self, readers: Readers) -> Outcome {
        if self.is_stored() {
            return Ok(());
        }
        save::atomically(&self.path, &self.bytes, readers)
    }
}
