//! An answer in words.

use std::fmt;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::Why;
use crate::units::words::capitalized;

/// An answer in words. It reads as one text, and has the same sentences apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Verdict {
    /// The headline and the notes, as one text.
    verdict: String,
    /// The answer in one sentence.
    pub headline: String,
    /// What else there is to know, a sentence each.
    pub notes: Vec<String>,
}

impl Verdict {
    pub(crate) fn new(headline: impl Into<String>) -> Self {
        let headline = headline.into();
        Self {
            verdict: headline.clone(),
            headline,
            notes: Vec::new(),
        }
    }

    pub(crate) fn note(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        self.verdict = format!("{} {sentence}", self.verdict);
        self.notes.push(sentence);
    }

    /// Adds a note for each thing that the answer had to leave out.
    pub(crate) fn warn(&mut self, why: &Why) {
        for warning in &why.warnings {
            self.note(format!("{}.", capitalized(&warning.to_string())));
        }
    }
}

impl Deref for Verdict {
    type Target = str;
    fn deref(&self) -> &str {
        &self.verdict
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl PartialEq<&str> for Verdict {
    fn eq(&self, text: &&str) -> bool {
        self.verdict == *text
    }
}
