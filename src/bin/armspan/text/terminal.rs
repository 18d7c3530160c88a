//! Where text leaves the program. What came from a file or an argument must not colour, move or reorder what is shown.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::AnsiColor;

use crate::failure::{Failure, Outcome, allow_closed_pipe};

/// Marks of direction. They are at home in Arabic and Hebrew, and a name reads the same without them.
const MARKS: [char; 3] = ['\u{61c}', '\u{200e}', '\u{200f}'];

/// Controls, the separators of lines and paragraphs, and whatever sets the direction of text.
fn steers(mark: char) -> bool {
    mark.is_control()
        || matches!(mark, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || MARKS.contains(&mark)
}

/// One line, with each character that would steer a terminal spelt out, as `\u{202e}` or `\n`.
pub fn inert(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for mark in line.chars().filter(|mark| !MARKS.contains(mark)) {
        if steers(mark) {
            shown.extend(mark.escape_default());
        } else {
            shown.push(mark);
        }
    }
    shown
}

/// The same for an answer, but for its line breaks and styles. Those are ours, since no encounter holds a control.
pub(super) fn inert_answer(text: &str) -> String {
    let styled = |line: &str| {
        line.split("\x1b[")
            .map(inert)
            .collect::<Vec<_>>()
            .join("\x1b[")
    };
    text.split('\n').map(styled).collect::<Vec<_>>().join("\n")
}

/// JSON or TOML with the same data, and a `\u` escape for each such character that its writer left bare.
pub fn escaped(data: &str) -> String {
    let mut text = String::with_capacity(data.len());
    let mut done = 0;
    for (at, mark) in data
        .char_indices()
        .filter(|&(_, mark)| mark > '~' && steers(mark))
    {
        let _ = write!(text, "{}\\u{:04x}", &data[done..at], u32::from(mark));
        done = at + mark.len_utf8();
    }
    text + &data[done..]
}

fn send(mut output: impl Write, text: &str) -> io::Result<()> {
    output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
}

/// Styles are stripped unless the output is a terminal.
pub(super) fn print_answer(text: &str) -> Outcome {
    send(anstream::stdout(), &inert_answer(text)).or_else(unwritten)
}

pub fn print(lines: &[&str]) -> Outcome {
    send(
        io::stdout(),
        &lines
            .iter()
            .map(|line| inert(line) + "\n")
            .collect::<String>(),
    )
    .or_else(unwritten)
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    serde_json::to_string(value)
        .map_err(io::Error::from)
        .and_then(|json| send_json(&json))
        .or_else(unwritten)
}

pub fn send_json(json: &str) -> io::Result<()> {
    send(io::stdout(), &(escaped(json) + "\n"))
}

/// How a command ends when it cannot write to standard output.
pub fn unwritten(error: io::Error) -> Outcome {
    allow_closed_pipe(error)
        .map_err(|error| Failure::new(format!("cannot write the output: {error}")))
}

/// Writes a line to standard error.
pub fn complain(kind: &str, line: &impl ToString) {
    report(kind, &Failure::new(line.to_string()));
}

/// If standard error fails too, there is no one left to tell.
pub fn report(kind: &str, failure: &Failure) {
    let style = if kind == "error" {
        AnsiColor::Red
    } else {
        AnsiColor::Yellow
    }
    .on_default()
    .bold();
    let lines: Vec<String> = failure.lines.iter().map(|line| inert(line)).collect();
    let _ = writeln!(
        anstream::stderr(),
        "{style}{kind}:{style:#} {}",
        lines.join("\n")
    );
}
