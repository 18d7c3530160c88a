//! Headings, columns and colour. Colour only repeats what the words and marks say.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use armspan::{Reason, Source};

use super::terminal::inert_answer;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
/// The column of working, which leaves room for the rule and its source in a terminal 110 wide.
const WORKING: usize = 72;
pub const PAGE: usize = 108;

pub fn heading(verdict: &str, good: Option<bool>) -> String {
    let style = BOLD.fg_color(good.map(|good| {
        if good {
            AnsiColor::Green
        } else {
            AnsiColor::Red
        }
        .into()
    }));
    format!("{style}{verdict}{style:#}\n")
}

/// Each reason, with its rule and source at the right.
pub fn reasons<'a>(reasons: impl IntoIterator<Item = &'a Reason>) -> String {
    let mut rows = Vec::new();
    for reason in reasons {
        let source = match reason.source {
            Source::House => AnsiColor::Magenta.on_default(),
            Source::Ruling => AnsiColor::Yellow.on_default(),
            _ => DIM,
        };
        let mut cite = vec![
            format!("{DIM}{}{DIM:#}", reason.rule),
            format!("{source}{}{source:#}", reason.source),
        ];
        for line in textwrap::wrap(
            &reason.to_string(),
            textwrap::Options::new(WORKING).subsequent_indent("  "),
        ) {
            rows.push([vec![line.into_owned()], std::mem::take(&mut cite)].concat());
        }
    }
    columns(&rows)
}

/// The first row of a table.
pub fn titles(names: &[&str]) -> Vec<String> {
    names
        .iter()
        .map(|name| format!("{DIM}{name}{DIM:#}"))
        .collect()
}

fn display_width(cell: &str) -> usize {
    textwrap::core::display_width(&inert_answer(cell))
}

/// Indented rows, with each column as wide as its widest cell.
pub fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| display_width(cell))
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            let _ = write!(line, "  {cell}{:1$}", "", width - display_width(cell));
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

/// Running text, indented and wrapped.
pub fn paragraph(text: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(PAGE)
            .initial_indent("  ")
            .subsequent_indent("    "),
    ) + "\n"
}

/// Colours the marks of a threat grid, but not its key, where the same letters spell names.
pub fn tinted(drawing: &str) -> String {
    let (grid, key) = drawing.split_at(drawing.find("\n\n").unwrap_or(0));
    let mut text = String::new();
    for mark in grid.chars() {
        let style = match mark {
            '*' => AnsiColor::Red.on_default().bold(),
            'o' => AnsiColor::Yellow.on_default(),
            '@' | 'A'..='Z' => BOLD,
            '.' => DIM,
            _ => Style::new(),
        };
        let _ = write!(text, "{style}{mark}{style:#}");
    }
    text + key
}
