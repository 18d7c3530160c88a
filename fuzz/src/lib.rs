//! What every fuzz target holds the library to.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use armspan::{Encounter, FaultKind, ImportOptions, Imported};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A file is refused, or it makes an encounter that loads.
pub fn import(bytes: Vec<u8>) {
    static EMPTY: LazyLock<Encounter> = LazyLock::new(Encounter::default);
    let mut options = ImportOptions::default();
    options.windows = bytes.len().is_multiple_of(2);
    let Ok(imported) = Imported::read(bytes, &options) else {
        return;
    };
    match EMPTY.merge(vec![imported], "map") {
        Ok(merged) => reloads(&merged.encounter),
        Err(error) => assert_eq!(error.kind(), FaultKind::TooManyCreatures, "{error}"),
    }
}

/// An encounter survives being saved and loaded.
pub fn reloads(encounter: &Encounter) {
    assert_eq!(
        Encounter::from_toml(&encounter.to_toml()).as_ref(),
        Ok(encounter)
    );
}

/// An archive with a line of `parts` under each name. It is zipped here, since a mutated archive fails its checksums.
pub fn zipped(names: &[&str], parts: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in names.iter().zip(parts.split(|&byte| byte == b'\n')) {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
