//! The command line, run as a user runs it.

mod cases;
mod clients;
mod docs;
mod draw;
mod interleaving;
mod legible;
mod list;
mod losses;
mod pipe;
mod saving;
mod serve;
mod server;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn armspan() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_armspan"));
    command.current_dir(root());
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The files of one kind in a folder of the project, in order.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = entries
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect();
    files.sort();
    assert!(!files.is_empty(), "no .{extension} files in {folder}");
    files
}
