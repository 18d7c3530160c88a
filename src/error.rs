//! The one error type: everything that is wrong with an input, at once.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::units::keyword::keywords;

/// Bad input. It lists every fault that was found, not only the first.
///
/// A ruling of "no" is an answer and never an `Error`.
///
/// ```
/// let error = armspan::Encounter::from_toml("[[creature]]\nname = 'Ogre'\nsize = 'larg'").unwrap_err();
/// assert_eq!(error.faults().len(), 2);
/// assert_eq!(error.faults()[1].kind, armspan::FaultKind::Unknown);
/// assert!(error.to_string().contains("did you mean `large`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, thiserror::Error)]
pub struct Error {
    faults: Vec<Fault>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::of_kind(FaultKind::Invalid, message)
    }

    pub(crate) fn of_kind(kind: FaultKind, message: impl Into<String>) -> Self {
        Self::of(vec![Fault::of_kind(kind, message)])
    }

    pub(crate) fn of(faults: Vec<Fault>) -> Self {
        Self { faults }
    }

    /// An error that came through serde, which hands it on only as something to display. One of ours keeps its kind.
    pub(crate) fn relayed(error: impl fmt::Display) -> Self {
        let word = format!("{error:-}");
        let kind = FaultKind::ALL.iter().find(|kind| kind.word() == word);
        Self::of_kind(
            kind.copied().unwrap_or(FaultKind::Invalid),
            error.to_string(),
        )
    }

    /// The faults, in the order of the input.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The kind of the first fault.
    pub fn kind(&self) -> FaultKind {
        self.faults
            .first()
            .map_or(FaultKind::Invalid, |fault| fault.kind)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `relayed` asks for the kind with the `-` flag, which formatting has no other use for.
        if f.sign_minus() {
            return f.write_str(self.kind().word());
        }
        f.write_str(
            &self
                .faults
                .iter()
                .map(Fault::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

keywords! {
    /// What sort of fault it is. Act on this, since the wording of a message may change.
    #[non_exhaustive]
    pub enum FaultKind: "a kind of fault" {
        /// A value is missing, or is not what its place takes.
        Invalid = "invalid",
        /// The text is not well-formed TOML, JSON or the like.
        Syntax = "syntax",
        /// A name, key or word is not one of those that are known.
        Unknown = "unknown",
        /// The input is past a stated limit.
        Limit = "limit",
        /// An import holds more creatures than an encounter has room for. Picking some of them may work.
        TooManyCreatures = "too_many_creatures",
        /// The bytes are not text in the encoding that they were read in.
        Encoding = "encoding",
        /// The input may be sound, but is of a format or version that this release does not read.
        Unsupported = "unsupported",
        /// The question is past the limit of work. A narrower one may be answered.
        TooMuchWork = "too_much_work",
        /// Another client changed the encounter first.
        Conflict = "conflict",
    }
}

/// One thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// What sort of fault it is.
    pub kind: FaultKind,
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
        Self::of_kind(FaultKind::Invalid, message)
    }

    pub(crate) fn of_kind(kind: FaultKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: printable(&message.into()),
            key: None,
            line: None,
            excerpt: None,
        }
    }

    pub(crate) fn at(self, key: impl fmt::Display) -> Self {
        Self {
            key: Some(key.to_string()),
            ..self
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.key) {
            (Some(line), _) => write!(f, "line {line}: {}", self.message)?,
            (None, Some(key)) => write!(f, "{}: {}", printable(key), self.message)?,
            (None, None) => f.write_str(&self.message)?,
        }
        self.excerpt
            .iter()
            .try_for_each(|excerpt| write!(f, "\n    {excerpt}"))
    }
}

/// Messages quote the input, which must not be able to steer a terminal or flood it.
pub(crate) fn printable(text: &str) -> String {
    const MOST: usize = 600;
    let mut shown: String = text
        .chars()
        .take(MOST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(MOST).is_some() {
        shown.push('…');
    }
    shown
}
