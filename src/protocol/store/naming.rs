//! What a stored encounter is called.

use crate::encounter::Edit;
use crate::error::Error;
use crate::protocol::{Catalog, Change, Request, Table};

/// The edit that renames an encounter, which the client `by` can undo.
pub fn rename_request(name: String, by: Option<String>) -> Request {
    Request::Edit {
        edits: vec![Edit::Name { name: Some(name) }],
        change: by.map(Change::by).unwrap_or_default(),
    }
}

/// The text to store for a new encounter. `name` is for one that has none.
///
/// # Errors
/// If the text does not load, or the name is not allowed.
pub fn named_text(text: &str, name: Option<String>) -> Result<String, Error> {
    let mut table = Table::open(text)?;
    if let Some(name) = name
        && table.referee().encounter().name().is_none()
    {
        table.ask(rename_request(name, None))?;
    }
    Ok(table.text().to_owned())
}

/// The text to store for a copy of the encounter that goes by `name`.
///
/// # Errors
/// If the text does not load.
pub fn copy_text(text: &str, name: &str) -> Result<String, Error> {
    let mut table = Table::open(text)?;
    // A name that is as long as it may be stays as it is.
    let _ = table.ask(rename_request(format!("{name} (copy)"), None));
    Ok(table.text().to_owned())
}

/// The text that an empty store starts with.
///
/// # Errors
/// If the first example does not load.
pub fn first_text() -> Result<String, Error> {
    let example = Catalog::default().examples.swap_remove(0);
    named_text(&example.text, Some(example.title))
}
