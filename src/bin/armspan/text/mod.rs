//! Answers as text for a person in mid-game: the verdict first, then the working.

mod layout;
mod lists;
mod prep;

use std::fmt::Display;
use std::io::{BufWriter, Write};

use anstyle::AnsiColor;
use armspan::Response;
use layout::{BOLD, heading, reasons};

use crate::failure::{Failure, Outcome, allow_closed_pipe};

/// Styles are stripped unless the output is a terminal.
pub fn print(text: &str) -> Outcome {
    let mut output = anstream::stdout();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).or_else(unwritten)
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    let mut output = BufWriter::new(std::io::stdout().lock());
    let written = serde_json::to_writer(&mut output, value).map_err(std::io::Error::from);
    written.and_then(|()| writeln!(output)).and_then(|()| output.flush()).or_else(unwritten)
}

/// How a command ends when it cannot write to standard output.
pub fn unwritten(error: std::io::Error) -> Outcome {
    allow_closed_pipe(error).map_err(|error| Failure(format!("cannot write the output: {error}")))
}

/// Writes to standard error. If that fails too, there is no one left to tell.
pub fn complain(kind: &str, message: &impl Display) {
    let style = if kind == "error" { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}

/// `grid` is a threat answer's drawing.
pub fn answer(response: &Response, grid: Option<&str>) -> String {
    let (verdict, good, body, working) = match response {
        Response::Attack(it) => (&it.verdict, Some(it.can_attack), lists::remedies(it), &it.reasons),
        Response::Maneuver(it) => {
            (&it.verdict, (!it.possible).then_some(false), lists::squares("pushed to", &it.push), &it.reasons)
        }
        Response::Charge(it) => (&it.verdict, Some(it.legal), lists::path(&it.path, &it.path_ft), &it.reasons),
        Response::Threatened(it) => (&it.verdict, None, String::new(), &it.reasons),
        Response::Threat(it) => (&it.verdict, None, grid.map(layout::tinted).unwrap_or_default(), &it.reasons),
        Response::Move(it) => (&it.verdict, Some(it.legal), lists::path(&it.path, &it.path_ft), &it.reasons),
        Response::Area(it) => (&it.verdict, None, String::new(), &it.reasons),
        Response::Range(it) => (&it.verdict, None, lists::range(it), &it.reasons),
        Response::Fits(it) => (&it.verdict, Some(!it.places.is_empty()), String::new(), &it.reasons),
        Response::Approach(it) => (&it.verdict, Some(!it.places.is_empty()), prep::places(it), &it.reasons),
        Response::Matchups(it) => (&it.verdict, None, prep::matchups(it), &it.reasons),
        Response::Check(it) => (&it.verdict, Some(it.problems.is_empty()), lists::check(it), &it.reasons),
        Response::Size(it) => (&it.verdict, None, lists::sizes(it), &it.reasons),
        Response::Rules(it) => return lists::rules(it),
        other => return format!("{BOLD}{other:?}{BOLD:#}\n"),
    };
    let parts = [heading(verdict, good), body, reasons(working)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
