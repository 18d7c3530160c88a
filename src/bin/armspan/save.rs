//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome, allow_closed_pipe};
use crate::{files, text};

/// A file with such a name may be removed, so it is one that nobody would choose.
const DRAFT_PREFIX: &str = ".armspan-unfinished-save-";
const DRAFT_SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 12;
/// How long to wait for a virus scanner, a backup or an editor to close a file that is to be replaced.
const PATIENCE: Duration = Duration::from_secs(1);

/// Who may read a new file. One that takes the place of another has that one's permissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Usual,
    OwnerOnly,
}

impl Readers {
    /// For a file that is made from the one at `path`. On Windows a new file takes after its folder.
    pub fn like(path: &Path) -> Self {
        match fs::metadata(path) {
            #[cfg(unix)]
            Ok(file) if std::os::unix::fs::MetadataExt::mode(&file) & 0o004 == 0 => Self::OwnerOnly,
            _ => Self::Usual,
        }
    }

    /// Options that write to a file, and give a new one these readers.
    pub fn writing(self) -> OpenOptions {
        let mut options = OpenOptions::new();
        options.write(true);
        if self == Self::OwnerOnly {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options
    }
}

/// Makes `bytes` the content of `path`, all at once or not at all. A link is followed and permissions are kept.
pub fn atomically(path: &Path, bytes: &[u8], readers: Readers) -> Outcome {
    let written = if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A device or a pipe must not be swapped for a file.
        to_device(path, bytes).or_else(allow_closed_pipe)
    } else {
        to_file(path, bytes, readers)
    };
    written.map_err(|error| Failure::file("write", path, &error))
}

fn to_device(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut device = File::create(path)?;
    if device.is_terminal() {
        device.write_all(text::escaped(&String::from_utf8_lossy(bytes)).as_bytes())
    } else {
        device.write_all(bytes)
    }
}

fn to_file(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    Draft::write(path, bytes, readers)?.replace_if(|| Ok(true))?;
    Ok(())
}

/// The next content of a file, safe on the disk beside it. It is locked for as long as its writer lives.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

pub struct Replaced {
    /// The very file that the draft took the place of, where the system gives it back.
    pub old: Option<File>,
}

impl Draft {
    pub fn write(path: &Path, bytes: &[u8], mut readers: Readers) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            // Until the draft has the old file's permissions, nobody else may open it.
            readers = Readers::OwnerOnly;
        }
        let target = files::real_path(path);
        if target.is_symlink() {
            return Err(io::Error::other("its links go round in a circle"));
        }
        let mut file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(files::folder_of(&target), |draft| {
                readers.writing().create_new(true).open(draft)
            })?;
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        sync(file.as_file())?;
        Ok(Self { file, target })
    }

    /// Takes the file's place in one step, if `is_wanted` says so just before it.
    pub fn replace_if(
        self,
        mut is_wanted: impl FnMut() -> io::Result<bool>,
    ) -> io::Result<Option<Replaced>> {
        // On Windows the lock would keep every reader out of the saved file.
        let mut draft = self.file.into_temp_path();
        let start = Instant::now();
        while is_wanted()? {
            if exchange(&draft, &self.target) {
                let old = File::open(&draft).ok();
                return Ok(Some(Replaced { old }));
            }
            match fs::rename(&draft, &self.target) {
                Ok(()) => {
                    draft.disable_cleanup(true);
                    return Ok(Some(Replaced { old: None }));
                }
                Err(error) if is_in_use(&error) && start.elapsed() < PATIENCE => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// Swaps two files in one step, if both are there and the drive can. Says whether it did.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

/// Windows will not replace a file that a program has open.
fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
}

/// As thoroughly as the drive allows. A network share may refuse macOS's full sync, and some drives refuse any.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    const UNSUPPORTED: [Errno; 5] = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOTTY,
        Errno::NOSYS,
        Errno::INVAL,
    ];
    let Err(error) = file.sync_all() else {
        return Ok(());
    };
    if !Errno::from_io_error(&error).is_some_and(|it| UNSUPPORTED.contains(&it)) {
        return Err(error);
    }
    match rustix::fs::fsync(file) {
        Err(error) if !UNSUPPORTED.contains(&error) => Err(error.into()),
        _ => Ok(()),
    }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Removes the drafts in a folder whose writers were killed.
pub fn remove_abandoned_drafts(folder: &Path) {
    for path in files::entries(folder) {
        if is_draft(&path) && File::open(&path).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(path);
        }
    }
}

fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(DRAFT_PREFIX)
        && name.ends_with(DRAFT_SUFFIX)
        && name.len() == DRAFT_PREFIX.len() + RANDOM_LETTERS + DRAFT_SUFFIX.len()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let (_reader, writer) = io::pipe().unwrap();
        let file = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(file.sync_all().is_err());
        assert!(sync(&file).is_ok());
    }

    #[test]
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn a_file_that_arrives_after_the_last_look_is_given_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fight.toml");
        let editors = folder.path().join("next");
        fs::write(&path, "old").unwrap();
        fs::write(&editors, "the editor's").unwrap();
        let draft = Draft::write(&path, b"the page's", Readers::Usual).unwrap();
        let last_look = || fs::rename(&editors, &path).map(|()| true);
        let replaced = draft.replace_if(last_look).unwrap().unwrap();
        assert_eq!(
            io::read_to_string(replaced.old.unwrap()).unwrap(),
            "the editor's"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "the page's");
        assert_eq!(files::entries(folder.path()).len(), 1);
    }
}
