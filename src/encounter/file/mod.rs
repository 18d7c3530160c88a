//! The encounter file: reading it, writing it, and rewriting it without disturbing the user's layout.

mod faults;
mod meta;
mod read;
mod rewrite;
mod size_limits;
mod syntax;
mod tolerant;
mod version;
mod write;

use schemars::generate::SchemaSettings;
use serde_json::json;
use toml_parser::lexer::TokenKind;

use super::{Encounter, Setup};
use crate::error::Error;
use crate::rules::house_schema;
pub(crate) use read::{encounter_from_json, part_from_json};
pub(super) use size_limits::{check_written, room_for_segments};
pub(super) use version::Version;

pub(crate) const LAYOUT_LOST: &str = "An edit could not keep the layout of this file, so it was written afresh. Its comments are at the top, if they fit.";

impl Encounter {
    /// Reads the text of an encounter file.
    ///
    /// # Errors
    /// Lists every fault, each with its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        read::text(text)
    }

    /// The text of an encounter file. Lengths are written as numbers of feet.
    pub fn to_toml(&self) -> String {
        write::document(self)
    }

    /// The text for this encounter, made by changing as little as possible of `text`, which holds `old`.
    /// There is none if the layout of `text` cannot take the change.
    pub(crate) fn rewrite(&self, text: &str, old: &Self) -> Option<String> {
        // Reading the result back guards the user's file against any layout that rewriting did not foresee.
        rewrite::document(text, old, self)
            .filter(|text| Self::from_toml(text).is_ok_and(|read| read == *self))
    }

    /// A new text for this encounter, below the comments of `text` and a note that says why they are there.
    pub(crate) fn write_afresh(&self, text: &str) -> String {
        let note = format!("# {LAYOUT_LOST}");
        let body = self.to_toml();
        // The note goes last, since an editor looks for its `#:schema` line at the very top.
        let head: String = comments_in(text)
            .filter(|&line| line != note)
            .chain([&*note])
            .flat_map(|line| [line, "\n"])
            .collect();
        let whole = format!("{head}\n{body}");
        if size_limits::check(&whole).is_ok() {
            whole
        } else {
            format!("{note}\n\n{body}")
        }
    }

    /// The JSON Schema of the encounter file, for editors.
    pub fn schema() -> serde_json::Value {
        let mut generator = SchemaSettings::draft07().into_generator();
        let house = house_schema(&mut generator);
        let mut schema = generator.into_root_schema_for::<Setup>().to_value();
        schema["title"] = json!("Armspan encounter");
        schema["description"] = json!("Creatures on a map, under one rule set.");
        schema["properties"]["house"] = house.to_value();
        for unused in ["HouseEntry", "HouseValue"] {
            schema["definitions"]
                .as_object_mut()
                .and_then(|all| all.shift_remove(unused));
        }
        schema
    }
}

fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    let comments = toml_parser::Source::new(text)
        .lex()
        .filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| &text[token.span().start()..token.span().end()])
}
