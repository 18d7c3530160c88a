//! The one error type: everything that is wrong with an input, at once.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// Bad input. It lists every fault that was found, not only the first.
///
/// A ruling of "no" is an answer and never an `Error`.
///
/// ```
/// let error = armspan::Encounter::from_toml("[[creature]]\nname = 'Ogre'\nsize = 'larg'").unwrap_err();
/// assert_eq!(error.faults().len(), 2);
/// assert!(error.to_string().contains("did you mean `large`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, thiserror::Error)]
#[error("{}", faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Error {
    faults: Vec<Fault>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { faults: vec![Fault::new(message)] }
    }

    pub(crate) fn of(faults: Vec<Fault>) -> Self {
        Self { faults }
    }

    /// The faults, in the order of the input.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

/// One thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong, and what would be right.
    pub message: String,
    /// The key that holds the bad value, such as `creature.2.size`. Lists count from 0.
    pub key: Option<String>,
    /// The line of the file, from 1.
    pub line: Option<usize>,
    /// The text of that line around the bad value.
    pub excerpt: Option<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: printable(&message.into()), key: None, line: None, excerpt: None }
    }

    pub(crate) fn at(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..Self::new(message) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.key) {
            (Some(line), _) => write!(f, "line {line}: {}", self.message)?,
            (None, Some(key)) => write!(f, "{}: {}", printable(key), self.message)?,
            (None, None) => f.write_str(&self.message)?,
        }
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "\n    {excerpt}"))
    }
}

/// Messages quote the input, which must not be able to steer a terminal or flood it.
pub(crate) fn printable(text: &str) -> String {
    const MOST: usize = 600;
    let mut shown: String = text.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(MOST).is_some() {
        shown.push('…');
    }
    shown
}
