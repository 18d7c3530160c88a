//! Taking turns with other servers.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::failure::{Failure, Outcome};
use crate::files;

const PATIENCE: Duration = Duration::from_secs(10);

/// While this lives, no other server reads or writes the file. The system lets go of it if the program is killed.
pub struct Lock(#[expect(dead_code, reason = "it is held to be dropped")] Option<File>);

impl Lock {
    /// A save replaces the file, so the lock is on its folder. Where none can be had, a save still looks before it writes.
    pub fn of(file: &Path) -> Outcome<Self> {
        let handle = if cfg!(windows) {
            File::create(std::env::temp_dir().join("armspan.lock"))
        } else {
            File::open(files::real_path(file).with_file_name("."))
        };
        let (Ok(handle), start) = (handle, Instant::now()) else {
            return Ok(Self(None));
        };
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
