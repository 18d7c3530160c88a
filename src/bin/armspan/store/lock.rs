//! Taking turns with other servers.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::home;
use crate::failure::{Failure, Outcome};
use crate::files;

const PATIENCE: Duration = Duration::from_secs(10);

/// While this lives, no other server reads or writes the file. The system lets go of it if the program is killed.
pub struct Lock(#[expect(dead_code, reason = "it is held to be dropped")] Option<File>);

impl Lock {
    /// A save replaces the file, so the lock is on its folder. Where none can be had, a save still looks before it writes.
    pub fn of(file: &Path) -> Outcome<Self> {
        let real = files::real_path(file);
        let Ok(handle) = handle_for(files::folder_of(&real)) else {
            return Ok(Self(None));
        };
        let start = Instant::now();
        while let Err(TryLockError::WouldBlock) = handle.try_lock() {
            if start.elapsed() > PATIENCE {
                return Err(Failure::new(format!(
                    "another Armspan is busy with {}",
                    file.display()
                )));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(Self(Some(handle)))
    }
}

/// Windows cannot lock a folder, nor move one with an open file in it, so there an empty file elsewhere stands for it.
fn handle_for(folder: &Path) -> io::Result<File> {
    if !cfg!(windows) {
        return File::open(folder);
    }
    let name = format!("armspan-{}.lock", home::id(folder));
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(std::env::temp_dir().join(name))
}
