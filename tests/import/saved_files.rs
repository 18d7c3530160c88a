//! Small files in the forms that other programs save, from `files/`.
//!
//! `expected.json` has dotted paths into the encounter that each makes, where `#` is a list's length. Its values are
//! model-labelled.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

type Expected = BTreeMap<String, BTreeMap<String, Value>>;

fn encounter_from(file: &Path) -> Value {
    let folder = TempDir::new().unwrap();
    let output = folder.path().join("out.toml");
    let mut command = Command::new(env!("CARGO_BIN_EXE_armspan"));
    let done = command
        .arg("import")
        .arg(file)
        .arg("-o")
        .arg(&output)
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    toml::from_str(&fs::read_to_string(output).unwrap()).unwrap()
}

fn pick(encounter: &Value, path: &str) -> Value {
    if let Some(list) = path.strip_suffix(".#") {
        return pick(encounter, list).as_array().map(Vec::len).into();
    }
    let pointer = format!("/{}", path.replace('.', "/"));
    encounter.pointer(&pointer).cloned().unwrap_or_default()
}

#[test]
fn each_file_gives_its_values() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/files");
    let expected: Expected =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len() + 1, fs::read_dir(&folder).unwrap().count());
    for (file, values) in expected {
        let encounter = encounter_from(&folder.join(&file));
        for (path, value) in values {
            assert_eq!(pick(&encounter, &path), value, "{file}: {path}");
        }
    }
}
