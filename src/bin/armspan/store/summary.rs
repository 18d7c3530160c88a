//! What the list says of an encounter, kept among its versions so that a text is loaded for the list only once.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use armspan::Encounter;
use armspan::store::Summary;
use serde::{Deserialize, Serialize};

use super::home;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::save::Readers;

const FILE: &str = "summary.json";

#[derive(Serialize, Deserialize)]
struct Kept {
    /// Of the text that was summed up. It loads.
    checksum: u32,
    summary: Summary,
}

/// It fails if the file does not load.
pub fn of(file: &Path) -> Outcome<Summary> {
    let text = files::read_encounter(file)?;
    if let Some(kept) = read(file)
        && kept.checksum == crc32fast::hash(text.as_bytes())
    {
        return Ok(kept.summary);
    }
    let encounter = Encounter::from_toml(&text).map_err(|error| Failure::inside(file, &error))?;
    keep(file, &text, &encounter);
    Ok(Summary::of(&encounter))
}

fn read(file: &Path) -> Option<Kept> {
    let json = fs::read(home::versions_of(file).ok()?.join(FILE)).ok()?;
    serde_json::from_slice(&json).ok()
}

/// One that is not written, or only in part, is made again when it is wanted.
pub fn keep(file: &Path, text: &str, encounter: &Encounter) {
    let kept = Kept {
        checksum: crc32fast::hash(text.as_bytes()),
        summary: Summary::of(encounter),
    };
    if let Ok(folder) = home::versions_of(file)
        && file.exists()
    {
        let _ = write(&folder, &kept);
    }
}

fn write(folder: &Path, kept: &Kept) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut options = Readers::OwnerOnly.writing();
    let mut file = options
        .create(true)
        .truncate(true)
        .open(folder.join(FILE))?;
    file.write_all(&serde_json::to_vec(kept)?)
}
