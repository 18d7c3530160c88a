//! A version 1 file always loads, and a later one is refused for what it is.

use std::collections::BTreeSet;

use armspan::Encounter;
use serde_json::{Value, json};

use crate::assert_refused;

const VERSION_1: &str = include_str!("version-1.toml");
const LATER_KEYS: &str = include_str!("later-keys.toml");

/// The dotted path of every key that `schema` allows. The items of a list share its path.
fn allowed(root: &Value, schema: &Value, path: &str, paths: &mut BTreeSet<String>) {
    let target = schema["$ref"]
        .as_str()
        .map(|name| root.pointer(&name[1..]).unwrap());
    let choices = ["allOf", "anyOf", "oneOf"]
        .into_iter()
        .filter_map(|key| schema[key].as_array())
        .flatten();
    for inner in choices.chain(target).chain(schema.get("items")) {
        allowed(root, inner, path, paths);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        paths.insert(format!("{path}.{key}"));
        allowed(root, inner, &format!("{path}.{key}"), paths);
    }
}

pub fn schema_keys() -> BTreeSet<String> {
    let schema = Encounter::schema();
    let mut paths = BTreeSet::new();
    allowed(&schema, &schema, "", &mut paths);
    paths
}

fn used(value: &Value, path: &str) -> BTreeSet<String> {
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|item| used(item, path));
    let keys = value
        .as_object()
        .into_iter()
        .flatten()
        .flat_map(|(key, inner)| {
            let path = format!("{path}.{key}");
            used(inner, &path).into_iter().chain([path])
        });
    items.chain(keys).collect()
}

#[test]
fn the_fixtures_use_every_key_of_the_schema_but_later_house_rules() {
    let used: BTreeSet<String> = [VERSION_1, LATER_KEYS]
        .into_iter()
        .flat_map(|text| used(&toml::from_str(text).unwrap(), ""))
        .collect();
    let unused: Vec<String> = schema_keys()
        .into_iter()
        .filter(|key| !used.contains(key) && !key.starts_with(".house."))
        .collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_later_keys_load_whole() {
    let written = Encounter::from_toml(LATER_KEYS).unwrap().to_toml();
    assert_eq!(
        toml::from_str::<Value>(&written).unwrap(),
        toml::from_str::<Value>(LATER_KEYS).unwrap()
    );
}

#[test]
fn the_fixture_loads_whole() {
    let mut expected: Value = toml::from_str(VERSION_1).unwrap();
    for (typed, feet) in [
        ("/house/highest_step", json!(4)),
        ("/house/default_height", json!(5.75)),
        ("/map/floors/0/height", json!(3)),
        ("/creature/0/reach", json!(10)),
        ("/creature/0/height", json!(10.5)),
    ] {
        *expected.pointer_mut(typed).unwrap() = feet;
    }
    let written = Encounter::from_toml(VERSION_1).unwrap().to_toml();
    assert_eq!(toml::from_str::<Value>(&written).unwrap(), expected);
}

#[test]
fn a_file_with_no_version_is_version_1() {
    assert_eq!(
        Encounter::from_toml("").unwrap(),
        Encounter::from_toml("version = 1").unwrap()
    );
    assert!(Encounter::default().to_toml().starts_with("version = 1\n"));
}

#[test]
fn a_newer_file_is_refused_for_its_version_and_nothing_else() {
    assert_refused(
        "weather = 'rain'\nVersion = 2\n[[creature]]\nmount = 'pony'",
        &["version 2", "version 1", "newer Armspan"],
    );
}

#[test]
fn a_version_that_never_was_is_refused() {
    assert_refused("version = 0", &["write version = 1"]);
    assert_refused("version = 'one'", &["whole number"]);
}
