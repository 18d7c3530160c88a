//! Markdown and `MediaWiki` tables that stand on their side, with a row for each figure: `| Speed | 20 ft. |`.

use std::ops::Range;

use super::columns::{self, Column};
use super::entry::{Entry, Field};
use super::heading;
use super::markup::{Print, SourceLines};
use super::notation::is_blank;
use super::size_line;
use crate::error::Error;
use crate::import::limits;
use crate::import::warnings::Warnings;

struct Row<'a> {
    span: Range<usize>,
    line: usize,
    /// Which run of rows it is in.
    table: usize,
    cells: Vec<&'a str>,
    /// What its first cell says that it holds.
    holds: Option<Column>,
}

impl Row<'_> {
    fn field(&self) -> Option<Field> {
        self.holds.map(|(field, _)| field)
    }
}

/// The creatures of such tables, each with its line, and the other text with tabs for the bars of its tables.
pub(super) fn take(
    print: &Print,
    warnings: &mut Warnings,
) -> Result<(Vec<(usize, Entry)>, String), Error> {
    let Print { text, lines } = print;
    limits::check_count(
        text.matches('|').count(),
        limits::WIKI_CELLS,
        "cells of wiki tables",
    )?;
    let text = &in_rows(text);
    let rows = rows(text);
    let mut rest = text.to_owned();
    for row in &rows {
        rest.replace_range(row.span.clone(), &text[row.span.clone()].replace('|', "\t"));
    }
    let mut entries = Vec::new();
    let mut floor = 0;
    for rows in by_creature(&rows) {
        let has = |wanted: &[Field]| {
            rows.iter()
                .filter_map(Row::field)
                .any(|field| wanted.contains(&field))
        };
        // Without such figures it is only a box of facts beside a stat block.
        let has_figures = has(&[
            Field::Ac,
            Field::Speed,
            Field::Melee,
            Field::Attack,
            Field::Reach,
            Field::SpaceAndReach,
        ]);
        let Some(sizes) = rows
            .iter()
            .find(|row| row.field() == Some(Field::Size))
            .filter(|_| has_figures)
        else {
            continue;
        };
        let count = sizes.cells[1..]
            .iter()
            .take_while(|cell| size_line::size(cell).is_some())
            .count()
            .max(1);
        limits::check_count(count, limits::WIKI_COLUMNS, "creatures in one wiki table")?;
        let title = rows
            .iter()
            .find(|row| !row.cells.is_empty())
            .filter(|row| row.holds.is_none());
        let heading = heading::find(
            &rest,
            floor..title.map_or(rows[0].span.start, |row| row.span.end),
        );
        for column in 1..=count {
            let mut entry = entry(rows, column, count, lines);
            let own = title
                .and_then(|row| row.cells.get(column))
                .filter(|_| count > 1);
            entry.set(Field::Name, own.unwrap_or(&""), None);
            if entry.get(Field::Name).is_none()
                && heading.as_ref().is_none_or(|heading| heading.is_guessed)
            {
                warnings.at(heading::GUESSED, &entry.place, "");
            }
            entry.set(
                Field::Name,
                heading
                    .as_ref()
                    .map_or("", |it| heading::name(&rest[it.line.clone()])),
                None,
            );
            entry.set(Field::Name, "Creature", None);
            entries.push((rows[0].line, entry));
        }
        for row in rows {
            rest.replace_range(row.span.clone(), &" ".repeat(row.span.len()));
            floor = row.span.end;
        }
    }
    Ok((entries, rest))
}

/// The text with each row of a `{| … |}` table on the line where it starts, and a bar on each of its other lines.
fn in_rows(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    let mut in_table = false;
    let mut row = None;
    for line in text.split('\n') {
        let source = line.trim();
        in_table |= source.starts_with("{|");
        lines.push(if in_table { "|" } else { line }.to_owned());
        if ["{|", "|-", "|}"]
            .iter()
            .any(|mark| source.starts_with(mark))
        {
            row = None;
            in_table = in_table && !source.starts_with("|}");
        } else if let Some(cells) = source.strip_prefix(['|', '!']).filter(|_| in_table) {
            let first = *row.get_or_insert(lines.len() - 1);
            let caption = source.strip_prefix("|+");
            for cell in caption
                .unwrap_or(cells)
                .split("||")
                .flat_map(|cell| cell.split("!!"))
            {
                // A cell's style comes before a single bar.
                lines[first].extend([cell.rsplit('|').next().unwrap_or(cell), "|"]);
            }
            row = row.filter(|_| caption.is_none());
        }
    }
    lines.join("\n")
}

/// The rule under a header is a row of no cells.
fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut start = 0;
    let mut table = 0;
    for (index, line) in text.split('\n').enumerate() {
        let span = start..start + line.len();
        start = span.end + 1;
        if !line.contains('|') {
            table += 1;
            continue;
        }
        let line = line.trim();
        let cells: Vec<&str> = line.strip_prefix('|').unwrap_or(line).split('|').collect();
        let is_caption = cells.iter().all(|cell| heading::is_caption(cell));
        let holds = columns::column(cells[0]).filter(|_| !is_caption);
        let is_rule = cells.iter().all(|cell| is_blank(&cell.replace(':', "")));
        rows.push(Row {
            span,
            line: index,
            table,
            cells: if is_rule { Vec::new() } else { cells },
            holds,
        });
    }
    // With no row for the size, that of the type may have it: `Large giant`.
    for table in rows.chunk_by_mut(|one, next| one.table == next.table) {
        let has_size = table.iter().any(|row| row.field() == Some(Field::Size));
        let is_sized = |row: &&mut Row| {
            row.cells
                .get(1)
                .is_some_and(|cell| size_line::size(cell).is_some())
        };
        for row in table
            .iter_mut()
            .filter(|row| !has_size && row.field() == Some(Field::Type))
            .filter(is_sized)
        {
            row.holds = Some((Field::Size, ""));
        }
    }
    rows
}

/// A creature may have several tables, such as one for defense and one for offense. One with a size starts another.
fn by_creature<'a, 'b>(rows: &'a [Row<'b>]) -> impl Iterator<Item = &'a [Row<'b>]> {
    let mut starts = Vec::new();
    let mut at = 0;
    for table in rows.chunk_by(|one, next| one.table == next.table) {
        let holding = |field: Field| {
            (0..table.len()).filter(move |&index| table[index].field() == Some(field))
        };
        if holding(Field::Size).next().is_some() {
            let first = if holding(Field::Name).count() > 1 {
                Field::Name
            } else {
                Field::Size
            };
            starts.push(at);
            starts.extend(holding(first).skip(1).map(|index| at + index));
        }
        at += table.len();
    }
    starts.push(rows.len());
    (1..starts.len()).map(move |index| &rows[starts[index - 1]..starts[index]])
}

/// One of `count` creatures that stand side by side. The row of a lone one may hold several labels, each with its value.
fn entry(rows: &[Row], column: usize, count: usize, lines: &SourceLines) -> Entry {
    let mut entry = Entry::new(lines.place(rows[0].line));
    for row in rows {
        let later = row
            .cells
            .chunks_exact(2)
            .skip(1)
            .filter(|_| count == 1)
            .map(|it| (columns::column(it[0]), it[1]));
        for (holds, value) in row
            .cells
            .get(column)
            .map(|value| (row.holds, *value))
            .into_iter()
            .chain(later)
        {
            if let Some(holds @ (field, _)) = holds {
                entry.add(
                    field,
                    &columns::with_unit(value, holds),
                    Some(lines.place(row.line)),
                );
            }
        }
    }
    entry
}
