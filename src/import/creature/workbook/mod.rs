//! Excel workbooks: every visible sheet that is a bestiary table.

mod unpacked;

use std::borrow::Cow;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use self::unpacked::Unpacked;
use super::convert::Converter;
use super::table::Sheet;
use crate::error::Error;
use crate::import::archive::{Archive, unreadable};
use crate::import::limits;
use crate::import::refusals::wrong_kind;
use crate::import::roster::Roster;
use crate::import::warnings::quoted;

pub(in crate::import) fn read(mut archive: Archive, roster: &mut Roster) -> Result<(), Error> {
    if !archive.has("[Content_Types].xml") {
        return Err(wrong_kind("a zip archive; unpack it first"));
    }
    let mut workbook = Xlsx::new(Unpacked::new(&mut archive)?).map_err(unreadable)?;
    let mut tally = Tally::default();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        if sheet.visible == SheetVisible::Visible {
            read_sheet(&mut workbook, &sheet.name, &mut tally, roster)?;
        } else {
            roster
                .warnings
                .at("a hidden sheet is not read", &quoted(&sheet.name), "");
        }
    }
    Ok(())
}

fn read_sheet(
    workbook: &mut Xlsx<Unpacked>,
    name: &str,
    tally: &mut Tally,
    roster: &mut Roster,
) -> Result<(), Error> {
    let title = quoted(name);
    let place = |row: u32| format!("{title} row {}", u64::from(row) + 1);
    let converter = Converter::new();
    let mut sheet = Sheet::new(&converter);
    // Cells are streamed, since a sheet laid out in memory is as large as its farthest cell makes it.
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut row = Vec::new();
    let mut row_number = 0;
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        if sheet.is_no_table() {
            break;
        }
        let text = text(cell.get_value());
        if text.is_empty() {
            continue;
        }
        let (number, column) = cell.get_position();
        if number != row_number {
            tally.add(&row)?;
            sheet.row(&row, place(row_number), roster)?;
            row.clear();
            row_number = number;
        }
        let column = (column as usize).min(limits::COLUMNS);
        row.resize(row.len().max(column + 1), Cow::Borrowed(""));
        row[column] = text;
    }
    tally.add(&row)?;
    sheet.row(&row, place(row_number), roster)?;
    sheet.finish(roster);
    if !sheet.has_header() {
        let what = "a sheet with no Name and Size columns is passed over";
        roster.warnings.at(what, &title, "");
    }
    Ok(())
}

/// What the sheets would hold as text. A few bytes of a workbook can stand for a long shared string, or a wide gap.
#[derive(Default)]
struct Tally {
    cells: usize,
    bytes: usize,
}

impl Tally {
    fn add(&mut self, row: &[Cow<str>]) -> Result<(), Error> {
        self.cells += row.len();
        for cell in row {
            self.bytes = self.bytes.saturating_add(cell.len());
        }
        limits::check_count(self.cells, limits::CELLS, "cells")?;
        limits::check_bytes(self.bytes, limits::WORKBOOK_BYTES, "the text of the cells")
    }
}

/// A date stays its serial number, which is how a mangled fraction is recognised.
fn text<'a>(cell: &DataRef<'a>) -> Cow<'a, str> {
    match cell {
        DataRef::SharedString(text) => Cow::Borrowed(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone().into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::DateTime(date) => date.as_f64().to_string().into(),
        DataRef::Bool(on) => on.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => Cow::Borrowed(""),
    }
}
