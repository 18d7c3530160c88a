//! Why a command stopped, as the sentence that the user is shown.

use std::io;
use std::path::Path;

use derive_more::Display;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Debug, Display)]
pub struct Failure(pub String);

impl Failure {
    /// `doing` is a verb, such as "read".
    pub fn file(doing: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {doing} {}: {error}", path.display()))
    }

    /// The faults of a file, under its name.
    pub fn inside(path: &Path, error: &armspan::Error) -> Self {
        match error.faults().len() {
            1 => Self(format!("{}: {error}", path.display())),
            faults => Self(format!("{} has {faults} faults\n\n{error}", path.display())),
        }
    }
}

impl From<armspan::Error> for Failure {
    fn from(error: armspan::Error) -> Self {
        Self(error.to_string())
    }
}

/// A reader that closes its pipe, as `head` does, has had all that it wants, so that is no failure.
pub fn allow_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}
