//! What every fuzz target holds the library to.

use std::sync::LazyLock;

use armspan::{Encounter, FaultKind, ImportOptions, Imported};

/// A file is refused, or it makes an encounter that loads.
pub fn import(bytes: Vec<u8>) {
    static EMPTY: LazyLock<Encounter> = LazyLock::new(Encounter::default);
    let mut options = ImportOptions::default();
    options.windows = bytes.len().is_multiple_of(2);
    let Ok(imported) = Imported::read(bytes, &options) else { return };
    match EMPTY.merge(vec![imported], "map") {
        Ok(merged) => reloads(&merged.encounter),
        Err(error) => assert_eq!(error.kind(), FaultKind::TooManyCreatures, "{error}"),
    }
}

/// An encounter survives being saved and loaded.
pub fn reloads(encounter: &Encounter) {
    assert_eq!(Encounter::from_toml(&encounter.to_toml()).as_ref(), Ok(encounter));
}
