//! Excel workbooks: every visible sheet that is a bestiary table.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::convert::Converter;
use super::table::Sheet;
use crate::error::{Error, FaultKind};
use crate::import::kind::wrong_kind;
use crate::import::limits;
use crate::import::roster::Roster;
use crate::import::warnings::quoted;

const SHEETS: usize = 200;

fn damaged(error: impl Display) -> Error {
    Error::of_kind(
        FaultKind::Syntax,
        format!("this starts like an xlsx workbook or a portfolio, but cannot be read: {error}"),
    )
}

pub(in crate::import) fn read(bytes: &[u8], roster: &mut Roster) -> Result<(), Error> {
    check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<_> = worksheets
        .map(|sheet| (sheet.name.clone(), sheet.visible))
        .collect();
    limits::check_count(sheets.len(), SHEETS, "sheets")?;
    let converter = Converter::new();
    for (name, visible) in &sheets {
        if *visible != SheetVisible::Visible {
            roster
                .warnings
                .at("a hidden sheet is not read", &quoted(name), "");
            continue;
        }
        let place = |row: u32| format!("{} row {}", quoted(name), u64::from(row) + 1);
        let mut sheet = Sheet::new(&converter);
        // Cells are streamed, since a sheet laid out in memory is as large as its farthest cell makes it.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let mut row = Vec::new();
        let mut number = 0;
        while let Some(cell) = cells
            .next_cell()
            .map_err(damaged)?
            .filter(|_| !sheet.is_no_table())
        {
            let (at, column) = cell.get_position();
            if at != number {
                sheet.row(&std::mem::take(&mut row), place(number), roster)?;
                number = at;
            }
            let column = (column as usize).min(limits::COLUMNS);
            let text = text(cell.get_value());
            if !text.is_empty() {
                row.resize(row.len().max(column + 1), Cow::Borrowed(""));
                row[column] = text;
            }
        }
        sheet.row(&row, place(number), roster)?;
        sheet.finish(roster);
        if !sheet.has_header() {
            roster.warnings.at(
                "a sheet with no Name and Size columns is passed over",
                &quoted(name),
                "",
            );
        }
    }
    Ok(())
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

/// Refuses other kinds of zip file, and one that unpacks past the limit, whatever sizes it declares.
fn check_archive(bytes: &[u8]) -> Result<(), Error> {
    const UNPACKED: &str = "the workbook, once unpacked,";
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(wrong_kind("a zip archive; unpack it first"));
    }
    let declared = archive.decompressed_size().unwrap_or(0);
    limits::check_text(usize::try_from(declared).unwrap_or(usize::MAX), UNPACKED)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let mut part = archive
            .by_index(index)
            .map_err(damaged)?
            .take((limits::TEXT_BYTES - unpacked) as u64 + 1);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
        limits::check_text(unpacked, UNPACKED)?;
    }
    Ok(())
}
