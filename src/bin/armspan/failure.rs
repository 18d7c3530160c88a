//! Why a command stopped, as the sentence that the user is shown.

use std::io;
use std::path::Path;

use derive_more::Display;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Its lines are kept apart, so that a line break in a file's name cannot pass for one of ours.
#[derive(Clone, Debug, Display)]
#[display("{}", lines.join("\n"))]
pub struct Failure {
    pub lines: Vec<String>,
}

impl Failure {
    pub fn new(line: impl Into<String>) -> Self {
        Self {
            lines: vec![line.into()],
        }
    }

    /// `doing` is a verb, such as "read".
    pub fn file(doing: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot {doing} {}: {error}", path.display()))
    }

    /// What the library says is wrong. It keeps the line breaks of an input out of its messages.
    pub fn of_faults(faults: &str) -> Self {
        Self {
            lines: faults.split('\n').map(str::to_owned).collect(),
        }
    }

    /// The faults of a file, under its name.
    pub fn inside(path: &Path, error: &armspan::Error) -> Self {
        match error.faults().len() {
            1 => Self::of_faults(&error.to_string()).after(&format!("{}: ", path.display())),
            faults => Self::of_faults(&format!(" has {faults} faults\n\n{error}"))
                .after(&path.display().to_string()),
        }
    }

    /// The same, with these words at the start of its first line.
    pub fn after(mut self, words: &str) -> Self {
        self.lines[0].insert_str(0, words);
        self
    }
}

impl From<armspan::Error> for Failure {
    fn from(error: armspan::Error) -> Self {
        Self::of_faults(&error.to_string())
    }
}

/// A reader that closes its pipe, as `head` does, has had all that it wants, so that is no failure.
pub fn allow_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Ok(())
    } else {
        Err(error)
    }
}
