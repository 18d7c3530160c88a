//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

use crate::failure::{Failure, Outcome, allow_closed_pipe};

/// Makes `bytes` the content of `path`, all at once or not at all. A link is followed and permissions are kept.
pub fn atomically(path: &Path, bytes: &[u8]) -> Outcome {
    replace(path, bytes).map_err(|error| Failure::file("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be swapped for a file.
        return fs::write(path, bytes).or_else(allow_closed_pipe);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = if old.is_some() { fs::canonicalize(path) } else { path::absolute(path) }?;
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".armspan-").make_in(path.parent().unwrap_or(&path), create)?;
    draft.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
