//! From the text of a file, or the same keys in JSON, to an encounter, with every fault at once.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use toml::Spanned;
use toml::de::DeValue;

use super::faults::Source;
use super::tolerant::Value;
use super::{Version, meta, size_limits, syntax, write};
use crate::encounter::{Encounter, Setup};
use crate::error::{Error, Fault};
use crate::units::keyword::same_word;

type Tree<'a> = Spanned<DeValue<'a>>;

pub(super) fn text(text: &str) -> Result<Encounter, Error> {
    size_limits::check(text)?;
    encounter(&Source::new(text), &syntax::parse(text)?)
}

/// Reads an encounter that came as JSON, just as a file is read.
pub(crate) fn encounter_from_json(json: Json) -> Result<Encounter, Error> {
    as_toml(json, encounter)
}

/// Reads a part of an encounter, such as a creature, that came as JSON under `key`.
pub(crate) fn part_from_json<T: DeserializeOwned>(json: Json, key: &str) -> Result<T, Error> {
    as_toml(json, |source, tree| {
        let part = Value::root(source, tree).child(key, tree).read();
        source.finish().and(part.map_err(Error::relayed))
    })
}

/// The faults of `read` lose their lines, since the caller never saw this text.
fn as_toml<T>(
    mut json: Json,
    read: impl FnOnce(&Source<'_>, &Tree<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    meta::pack(&mut json);
    let text = write::value(&json).to_string();
    drop(json);
    let tree = DeValue::parse(&text).map_err(|slip| Error::new(slip.message()))?;
    let unplaced = |fault: &Fault| Fault {
        line: None,
        excerpt: None,
        ..fault.clone()
    };
    read(&Source::new(&text), &tree)
        .map_err(|error| Error::of(error.faults().iter().map(unplaced).collect()))
}

fn encounter(source: &Source<'_>, tree: &Tree<'_>) -> Result<Encounter, Error> {
    let root = Value::root(source, tree);
    // The keys of another version mean nothing to this one, so its version is the only fault worth telling.
    if let Some(version) = child(tree, "version") {
        drop(root.child("version", version).read::<Version>());
        source.finish()?;
    }
    let checked = Encounter::new(root.read::<Setup>().unwrap_or_default());
    for fault in checked.as_ref().err().map_or(&[][..], Error::faults) {
        source.first_fault(
            nearest(tree, fault.key.as_deref().unwrap_or_default()).span(),
            fault.clone(),
        );
    }
    source.finish().and(checked)
}

/// The value that `key` leads to, or as near to it as the file goes.
fn nearest<'a>(tree: &'a Tree<'a>, key: &str) -> &'a Tree<'a> {
    // A house rule's key may be one quoted word with dots in it, so the longest start of `key` is tried first.
    let mut ends = std::iter::once(key.len()).chain(key.rmatch_indices('.').map(|(end, _)| end));
    let found = ends.find_map(|end| Some((child(tree, &key[..end])?, key.get(end + 1..))));
    found.map_or(tree, |(child, rest)| {
        rest.map_or(child, |rest| nearest(child, rest))
    })
}

/// The value of a key, or the item at an index.
fn child<'a>(tree: &'a Tree<'a>, word: &str) -> Option<&'a Tree<'a>> {
    match tree.get_ref() {
        DeValue::Table(table) => table
            .iter()
            .find(|(key, _)| same_word(key.get_ref(), word))
            .map(|(_, value)| value),
        DeValue::Array(items) => items.get(word.parse::<usize>().ok()?),
        _ => None,
    }
}
