//! Bestiary tables: finding the header, and reading each row under it.

use super::columns::{Column, LONGEST_HEADING, column, with_unit};
use super::convert::Converter;
use super::entry::{Entry, Field};
use super::labels::{self, Role};
use super::markup::plain;
use super::notation::is_blank;
use crate::error::Error;
use crate::import::limits;
use crate::import::roster::{LEFT_OUT, Roster};

const DELIMITERS: [u8; 4] = *b",;\t|";

fn has_column(row: &[impl AsRef<str>], field: Field) -> bool {
    row.iter()
        .any(|heading| column(heading.as_ref()).is_some_and(|(found, _)| found == field))
}

fn is_header(row: &[impl AsRef<str>]) -> bool {
    has_column(row, Field::Name) && has_column(row, Field::Size)
}

/// Takes the rows of one table in turn.
pub(super) struct Sheet<'a> {
    converter: &'a Converter,
    /// Empty until the header is found.
    columns: Vec<Option<Column>>,
    /// Those that are not blank.
    rows: usize,
    /// Those under the header.
    entries: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(converter: &'a Converter) -> Self {
        Self {
            converter,
            columns: Vec::new(),
            rows: 0,
            entries: 0,
        }
    }

    pub fn has_header(&self) -> bool {
        !self.columns.is_empty()
    }

    /// Whether the header should have come by now.
    pub fn is_no_table(&self) -> bool {
        !self.has_header() && self.rows >= limits::HEADER_ROWS
    }

    pub fn row(
        &mut self,
        cells: &[impl AsRef<str>],
        place: String,
        roster: &mut Roster,
    ) -> Result<(), Error> {
        let is_filled = |cell: &str| cell.len() > 100 || !is_blank(cell.trim_matches([':', ' ']));
        if !cells.iter().any(|cell| is_filled(cell.as_ref())) {
            return Ok(());
        }
        self.rows += 1;
        limits::check_count(self.rows, limits::ROWS, "rows")?;
        roster.count_printed(self.bytes_to_parse(cells))?;
        if is_header(cells) {
            return self.header(cells, roster);
        }
        if !self.has_header() {
            return Ok(());
        }
        if cells
            .iter()
            .skip(self.columns.len())
            .any(|cell| is_filled(cell.as_ref()))
        {
            let what = "more cells than the header has, so values may be in the wrong columns";
            roster.warnings.at(what, &place, "");
        }
        self.entries += 1;
        let mut entry = Entry::new(place);
        let mut spilt = Vec::new();
        for (cell, (field, unit)) in cells
            .iter()
            .zip(&self.columns)
            .filter_map(|(cell, &it)| Some((cell.as_ref(), it?)))
        {
            if cell.len() > limits::VALUE_BYTES
                || cell.lines().skip(1).any(|line| self.reads_like_a_row(line))
            {
                let cause = "a cell is too long or holds whole rows; is a quote left open?";
                roster.warnings.at(LEFT_OUT, &entry.place, cause);
                return Ok(());
            }
            let text = plain(cell);
            // A cell scraped from a web page may run on into the next lines of its stat block.
            let labels = if cell.contains("<b>") {
                labels::find(&text)
            } else {
                Vec::new()
            };
            let own = text[..labels.first().map_or(text.len(), |label| label.start)].trim();
            entry.add(field, &with_unit(own, (field, unit)), None);
            spilt.extend(
                labels
                    .into_iter()
                    .map(|label| (label.role, text[label.value].to_owned())),
            );
        }
        for (role, text) in spilt {
            if let Role::Holds(field) = role {
                entry.set(field, &text, None);
            }
        }
        self.converter.add(&entry, roster)
    }

    pub fn finish(&self, roster: &mut Roster) {
        if self.has_header() && self.entries == 0 {
            roster.warnings.say("a table has a header and no rows");
        }
    }

    /// Those of the columns in use, and of each cell that could be a heading.
    fn bytes_to_parse(&self, cells: &[impl AsRef<str>]) -> usize {
        let mut bytes = 0;
        for (index, cell) in cells.iter().enumerate() {
            let length = cell.as_ref().len();
            let is_used = matches!(self.columns.get(index), Some(Some(_)));
            if length <= LONGEST_HEADING || (is_used && length <= limits::VALUE_BYTES) {
                bytes += length;
            }
        }
        bytes
    }

    fn reads_like_a_row(&self, line: &str) -> bool {
        let count = |delimiter: u8| line.bytes().filter(|&byte| byte == delimiter).count();
        DELIMITERS
            .into_iter()
            .any(|delimiter| count(delimiter) + 1 >= self.columns.len().max(3))
    }

    fn header(&mut self, cells: &[impl AsRef<str>], roster: &mut Roster) -> Result<(), Error> {
        const LISTED: usize = 12;
        limits::check_count(cells.len(), limits::COLUMNS, "columns")?;
        let is_first = !self.has_header();
        self.columns = cells
            .iter()
            .map(|heading| column(heading.as_ref()))
            .collect();
        let unread = cells
            .iter()
            .zip(&self.columns)
            .filter(|(_, column)| column.is_none());
        let mut unread: Vec<&str> = unread
            .map(|(cell, _)| cell.as_ref().trim())
            .filter(|it| !it.is_empty())
            .collect();
        if unread.len() > LISTED {
            unread.splice(LISTED.., ["…"]);
        }
        if is_first && !unread.is_empty() {
            roster
                .warnings
                .say(&format!("columns that are not used: {}", unread.join(", ")));
        }
        Ok(())
    }
}

/// Each record, with the offset at which its text starts. Text in memory cannot fail to be read.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(|record| {
        let after_last = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        (
            text.len() - text[after_last..].trim_start_matches('\n').len(),
            record,
        )
    })
}

/// The first rows of the text, read with each delimiter in turn.
fn heads(text: &str) -> impl Iterator<Item = (u8, Vec<String>)> {
    let head = &text[..text.floor_char_boundary(1 << 20)];
    DELIMITERS.into_iter().flat_map(move |delimiter| {
        let rows = records(head, delimiter).take(limits::HEADER_ROWS);
        rows.map(move |(_, record)| (delimiter, record.iter().map(str::to_owned).collect()))
    })
}

/// Returns whether the text is a table. Its delimiter is the one under which it has a header.
pub(in crate::import) fn read_text(text: &str, roster: &mut Roster) -> Result<bool, Error> {
    let Some((delimiter, _)) = heads(text).find(|(_, row)| is_header(row)) else {
        return Ok(false);
    };
    limits::check_count(
        text.bytes()
            .filter(|byte| b"\n,;\t|".contains(byte))
            .count(),
        limits::CELLS,
        "cells",
    )?;
    // A wiki link has a bar of its own.
    let text = if delimiter == b'|' {
        &plain(text)
    } else {
        text
    };
    let converter = Converter::new();
    let mut sheet = Sheet::new(&converter);
    let mut line = 1;
    let mut counted = 0;
    for (start, record) in records(text, delimiter) {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let cells: Vec<&str> = record.iter().take(limits::COLUMNS + 1).collect();
        sheet.row(&cells, format!("line {line}"), roster)?;
    }
    sheet.finish(roster);
    Ok(true)
}

/// The column that keeps some row of the text from being a header.
pub(in crate::import) fn missing_column(text: &str) -> Option<&'static str> {
    heads(text)
        .filter(|(_, row)| row.len() > 1)
        .find_map(|(_, row)| {
            let lacks_name = has_column(&row, Field::Size).then_some("Name");
            lacks_name.or_else(|| has_column(&row, Field::Name).then_some("Size"))
        })
}
