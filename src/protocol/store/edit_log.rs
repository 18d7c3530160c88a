//! Whether a save from elsewhere dropped work of the page's.
//!
//! An editor does not say which text it began with. But one that began with an old text puts back a value that the page
//! has replaced, and one that began with the newest does not.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde_json::{Map, Value, json};

use crate::encounter::Encounter;
use crate::protocol::Changed;

/// What a difference calls a creature, attack or wall that is there, whatever it holds.
const PRESENT: Value = Value::Bool(true);

/// The values that the page has set and replaced in one encounter, as checksums. Its text can be added to at the end.
#[derive(Debug, Default)]
pub struct EditLog {
    checksums: BTreeSet<u32>,
}

impl EditLog {
    /// The log of one save.
    pub fn between(before: &Encounter, after: &Encounter) -> Self {
        let mut checksums = BTreeSet::new();
        for difference in differences(before, after) {
            checksums.insert(checksum("replaced", &difference.path, &difference.old));
            checksums.insert(checksum("set", &difference.path, &difference.new));
            for length in 1..difference.path.len() {
                checksums.insert(checksum("inside", &difference.path[..length], &PRESENT));
            }
        }
        Self { checksums }
    }

    /// Reads the texts of any number of logs, one after another.
    pub fn read(text: &str) -> Self {
        let words = text.split_whitespace();
        Self {
            checksums: words.flat_map(|it| u32::from_str_radix(it, 16)).collect(),
        }
    }

    fn has(&self, role: &str, path: &[String], value: &Value) -> bool {
        self.checksums.contains(&checksum(role, path, value))
    }

    /// A value that the page never replaced is the writer's own choice, and drops nothing.
    fn is_undone_by(&self, Difference { path, old, new }: &Difference) -> bool {
        let is_put_back = self.has("set", path, old) && self.has("replaced", path, new);
        let is_removed = new.is_null() && self.has("inside", path, old);
        is_put_back || is_removed
    }
}

impl fmt::Display for EditLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for checksum in &self.checksums {
            write!(f, " {checksum:08x}")?;
        }
        Ok(())
    }
}

/// Whether the text `next`, saved over `last`, lacks work that `last` has. With no log, all of `last` is such work.
pub fn drops_work(last: &str, next: &str, log: Option<&EditLog>) -> bool {
    let Ok(last) = Encounter::from_toml(last) else {
        return false;
    };
    let Ok(next) = Encounter::from_toml(next) else {
        return log.is_none_or(|log| !log.checksums.is_empty());
    };
    let differences = differences(&last, &next);
    match log {
        Some(log) => differences.iter().any(|it| log.is_undone_by(it)),
        None => !differences.is_empty(),
    }
}

/// Logs are stored, so this must give the same in every release.
fn checksum(role: &str, path: &[String], value: &Value) -> u32 {
    crc32fast::hash(json!([role, path, value]).to_string().as_bytes())
}

/// One value that two encounters do not share. A value that is not there is null.
struct Difference {
    path: Vec<String>,
    old: Value,
    new: Value,
}

fn differences(old: &Encounter, new: &Encounter) -> Vec<Difference> {
    let mut found = Vec::new();
    let old_parts = parts_apart(old, new);
    let new_parts = parts_apart(new, old);
    compare(&[], &old_parts, &new_parts, &mut found);
    found
}

/// The JSON of an encounter, less what it plainly shares with `other`, so that a move costs little on a large map.
fn parts_apart(encounter: &Encounter, other: &Encounter) -> Value {
    let changed = Changed::between(other, encounter);
    let mut parts = Value::Object(Map::new());
    if !changed.keys.is_empty() {
        let mut setup = encounter.to_setup();
        setup.creatures.clear();
        parts = json!(setup);
    }
    parts["creature"] = json!(changed.creatures);
    parts
}

fn compare(path: &[String], old: &Value, new: &Value, found: &mut Vec<Difference>) {
    if old == new {
        return;
    }
    let (Some(old_members), Some(new_members)) = (members(old), members(new)) else {
        found.push(Difference {
            path: path.to_vec(),
            old: old.clone(),
            new: new.clone(),
        });
        return;
    };
    let is_list = old.is_array() || new.is_array();
    let keys: BTreeSet<&String> = old_members.keys().chain(new_members.keys()).collect();
    for key in keys {
        let mut path = path.to_vec();
        path.push(key.clone());
        let old = old_members.get(key).copied().unwrap_or(&Value::Null);
        let new = new_members.get(key).copied().unwrap_or(&Value::Null);
        if is_list && old.is_null() {
            compare(&path, old, &PRESENT, found);
        } else if is_list && new.is_null() {
            compare(&path, &PRESENT, new, found);
        } else {
            compare(&path, old, new, found);
        }
    }
}

/// The members of a table or list. An item goes by its name, or else by all that it is. A pair of numbers is one value.
fn members(value: &Value) -> Option<BTreeMap<String, &Value>> {
    let mut members = BTreeMap::new();
    match value {
        Value::Null => {}
        Value::Object(table) => {
            for (key, member) in table {
                members.insert(key.clone(), member);
            }
        }
        Value::Array(items) if !items.iter().any(Value::is_number) => {
            for item in items {
                members.insert(item.get("name").unwrap_or(item).to_string(), item);
            }
        }
        _ => return None,
    }
    Some(members)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str =
        "map.solid = [[9, 9]]\n[[creature]]\nname = 'Ogre'\nsize = 'large'\nat = [1, 1]\n";
    const IMP: &str = "[[creature]]\nname = 'Imp'\nsize = 'tiny'\nat = [5, 5]\n";

    /// The page saves each of `saves` after `FIRST`, and then an editor saves `next`.
    fn drops(saves: &[&str], next: &str) -> bool {
        let mut log = String::new();
        let mut last = FIRST;
        for save in saves {
            let before = Encounter::from_toml(last).unwrap();
            let after = Encounter::from_toml(save).unwrap();
            log += &EditLog::between(&before, &after).to_string();
            last = save;
        }
        drops_work(last, next, Some(&EditLog::read(&log)))
    }

    #[test]
    fn each_kind_of_edit_is_dropped_by_an_older_text_and_by_no_newer_one() {
        for edited in [
            FIRST.replace("[1, 1]", "[2, 1]"),
            FIRST.replace("[[9, 9]]", "[[9, 9], [8, 8]]"),
            FIRST.replace("[[9, 9]]", "[]"),
            FIRST.replace("Ogre", "Troll"),
            format!("rules = 'wheel'\n{FIRST}"),
            format!("map.walls = [[[0, 0], [0, 3]]]\n{FIRST}"),
            format!("{FIRST}conditions = ['prone']\n"),
            format!("{FIRST}{IMP}"),
        ] {
            let resized = |text: &str| text.replace("large", "huge");
            assert!(drops(&[&edited], FIRST), "{edited}");
            assert!(drops(&[&edited], &resized(FIRST)), "{edited}");
            assert!(!drops(&[&edited], &resized(&edited)), "{edited}");
            assert!(
                !drops(&[&edited], &format!("# Mine.\n{edited}")),
                "{edited}"
            );
        }
    }

    #[test]
    fn a_square_of_the_editors_own_drops_no_move() {
        let moved = FIRST.replace("[1, 1]", "[2, 1]");
        assert!(!drops(&[&moved], &FIRST.replace("[1, 1]", "[3, 1]")));
    }

    #[test]
    fn an_undo_is_work_too() {
        let moved = FIRST.replace("[1, 1]", "[2, 1]");
        assert!(drops(&[&moved, FIRST], &moved));
    }

    #[test]
    fn removing_a_creature_drops_only_what_the_page_did_to_it() {
        let moved = FIRST.replace("[1, 1]", "[2, 1]");
        let renamed = format!("name = 'Gate'\n{FIRST}");
        assert!(drops(&[&moved], "map.solid = [[9, 9]]"));
        assert!(!drops(&[&renamed], "name = 'Gate'"));
    }
}
