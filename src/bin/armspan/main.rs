//! The command line: the only code that touches files, sockets or the clock.

mod args;
mod ask;
mod draw;
mod failure;
mod files;
mod import;
mod map_picture;
mod overrides;
mod pipe;
mod play;
mod save;
mod serve;
mod store;
mod text;
mod waypoint;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use args::{Arguments, Command, SchemaOf};
use armspan::{Encounter, Table};
use clap::{CommandFactory, Parser};
use failure::Outcome;

fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_encounter = |it: &std::ffi::OsStr| {
        it.eq_ignore_ascii_case("toml") || it.eq_ignore_ascii_case("armspan")
    };
    // An encounter that is dropped on the program, or named with no command, opens on the page.
    if words
        .get(1)
        .and_then(|word| Path::new(word).extension())
        .is_some_and(is_encounter)
    {
        words.insert(1, "serve".into());
    }
    run(arguments(&words)).unwrap_or_else(|failure| {
        text::report("error", &failure);
        ExitCode::from(2)
    })
}

/// The parser's complaints quote the words, so the one that is shown is about their inert form.
fn arguments(words: &[OsString]) -> Arguments {
    Arguments::try_parse_from(words).unwrap_or_else(|error| {
        let inert = words
            .iter()
            .map(|word| text::inert(&word.to_string_lossy()));
        Arguments::try_parse_from(inert)
            .err()
            .unwrap_or(error)
            .exit()
    })
}

fn run(Arguments { command, common }: Arguments) -> Outcome<ExitCode> {
    match command.unwrap_or_else(|| Command::Serve(serve::Serve::default())) {
        Command::Serve(options) => serve::run(options, &common)?,
        Command::Ask(question) => return ask::run(question, &common),
        Command::Draw(draw) => draw::run(draw, &common)?,
        Command::Import(import) => import::run(&import, &common)?,
        Command::Pipe { file } => pipe::run(file.as_deref(), &common)?,
        Command::Schema { of } => {
            text::send_json(&format!("{:#}", schema(of))).or_else(text::unwritten)?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "armspan", &mut script);
            std::io::stdout()
                .write_all(&script)
                .or_else(text::unwritten)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn schema(of: SchemaOf) -> serde_json::Value {
    match of {
        SchemaOf::Encounter => Encounter::schema(),
        SchemaOf::Request => Table::schema()["request"].take(),
        SchemaOf::Response => Table::schema()["response"].take(),
        SchemaOf::Store => armspan::store::schema(),
    }
}
