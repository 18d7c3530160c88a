//! Excel workbooks.

use std::fmt::Write as _;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{assert_says, names, read, refusal, warning};

pub fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name.as_str(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is a name and its cells, such as `A1=Name B1=Size`. One is hidden if its name says so.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    archive(&parts(sheets))
}

fn parts(sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut parts = Vec::new();
    let mut list = String::new();
    let mut links = String::new();
    for (index, (name, cells)) in sheets.iter().enumerate() {
        let mut data = String::new();
        for (at, value) in cells.split(' ').filter_map(|cell| cell.split_once('=')) {
            match value.parse::<f64>() {
                Ok(_) => write!(data, "<row><c r='{at}'><v>{value}</v></c></row>"),
                Err(_) => write!(
                    data,
                    "<row><c r='{at}' t='inlineStr'><is><t>{value}</t></is></c></row>"
                ),
            }
            .unwrap();
        }
        parts.push((
            format!("xl/s{index}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData></worksheet>"),
        ));
        let state = if name.starts_with("Hidden") {
            "hidden"
        } else {
            "visible"
        };
        write!(
            list,
            "<sheet name='{name}' state='{state}' r:id='r{index}'/>"
        )
        .unwrap();
        write!(
            links,
            "<Relationship Id='r{index}' Type='{KIND}/worksheet' Target='s{index}.xml'/>"
        )
        .unwrap();
    }
    let root =
        format!("<Relationship Id='r' Type='{KIND}/officeDocument' Target='xl/workbook.xml'/>");
    parts.extend([
        ("[Content_Types].xml".into(), "<Types/>".into()),
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{KIND}'><sheets>{list}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ]);
    parts
}

const MITE: &str = "A1=Title B3=Name C3=Size D3=Space E3=AC B5=Mite C5=Tiny D5=37288 E5=15";

#[test]
fn every_sheet_that_is_a_table_is_read() {
    let sheets = [
        ("Notes", "A1=Thanks"),
        ("Small", MITE),
        ("Big", "A1=size B1=name A2=huge B2=Whale"),
    ];
    let imported = read(workbook(&sheets));
    assert_eq!(names(&imported), ["Mite", "Whale"]);
    assert_eq!(
        (
            imported.creatures[0].space,
            imported.creatures[0].ac_before_size
        ),
        (None, Some(13))
    );
    assert_says(warning(&imported, "into a date"), "`Small` row 5");
    assert_says(warning(&imported, "passed over"), "`Notes`");
}

#[test]
fn a_cell_in_the_farthest_corner_costs_nothing() {
    assert_eq!(
        names(&read(workbook(&[("Far", &format!("{MITE} XFD1048576=x"))]))),
        ["Mite"]
    );
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut bytes = workbook(&[("Small", MITE)]);
    let entry = bytes
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert_says(
        &refusal(bytes),
        "once unpacked, is past the limit of 100 MB",
    );
}

#[test]
fn other_archives_are_named() {
    let holding = |name: &str| refusal(archive(&[(name.into(), "x".into())]));
    assert_says(&holding("word/document.xml"), "type DOCX");
    assert_says(&holding("map.dd2vtt"), "unpack it");
    assert_says(
        &refusal(&workbook(&[("Small", MITE)])[..300]),
        "cannot be read",
    );
    assert_says(
        &refusal(workbook(&[("Notes", "A1=Thanks")])),
        "no Name and Size columns",
    );
}

#[test]
fn a_hidden_sheet_is_reported_and_not_read() {
    let imported = read(workbook(&[
        ("Hidden draft", "A1=Name B1=Size A2=Whale B2=Huge"),
        ("Small", MITE),
    ]));
    assert_eq!(names(&imported), ["Mite"]);
    assert_says(warning(&imported, "hidden sheet"), "`Hidden draft`");
}

#[test]
fn sheets_that_share_one_part_are_refused() {
    let names: Vec<String> = (0..50).map(|index| format!("S{index}")).collect();
    let sheets: Vec<_> = names.iter().map(|name| (name.as_str(), MITE)).collect();
    let mut parts = parts(&sheets);
    let padding = " ".repeat(100_000);
    parts[0].1 = parts[0]
        .1
        .replace("<sheetData>", &format!("<sheetData>{padding}"));
    assert_eq!(read(archive(&parts)).creatures.len(), 50);

    let (_, links) = parts.last_mut().unwrap();
    for index in 1..50 {
        *links = links.replace(&format!("'s{index}.xml'"), "'s0.xml'");
    }
    assert_says(&refusal(archive(&parts)), "sheets share one part");
}

#[test]
fn too_many_sheets_are_refused() {
    assert_says(
        &refusal(workbook(&[("Same", ""); 201])),
        "limit of 200 sheets",
    );
}

#[test]
fn too_many_shared_strings_are_refused() {
    let mut parts = parts(&[("Small", MITE)]);
    let strings = format!("<sst>{}</sst>", "<si/>".repeat(8_000_000));
    parts.push(("xl/sharedStrings.xml".into(), strings));
    assert_says(&refusal(archive(&parts)), "limit of 8000000 XML tags");
}

#[test]
fn a_shared_string_counts_in_each_cell_that_shows_it() {
    let mut parts = parts(&[("Small", MITE)]);
    let row = format!(
        "<row>{}</row></sheetData>",
        "<c t='s'><v>0</v></c>".repeat(900)
    );
    parts[0].1 = parts[0].1.replace("</sheetData>", &row);
    let strings = format!("<sst><si><t>{}</t></si></sst>", "x".repeat(120_000));
    parts.push(("xl/sharedStrings.xml".into(), strings));
    assert_says(
        &refusal(archive(&parts)),
        "the text of the cells is past the limit of 100 MB",
    );
}

#[test]
fn styles_are_not_read() {
    let mut parts = parts(&[("Small", MITE)]);
    parts.push(("xl/styles.xml".into(), "<styleSheet><fonts>".into()));
    assert_eq!(names(&read(archive(&parts))), ["Mite"]);
}

#[test]
fn the_values_to_parse_have_a_lower_limit_than_other_text() {
    // Each row is passed over at its first cell, which is too long, so the test parses nothing.
    let table = |heading: &str| {
        let cell = |index| format!("<c t='s'><v>{index}</v></c>");
        let header = format!("<row>{}{}{}</row>", cell(0), cell(1), cell(2).repeat(900));
        let row = format!("<row>{}{}</row>", cell(3), cell(4).repeat(901));
        let texts = [
            "Name",
            "Size",
            heading,
            &"x".repeat(4_001),
            &"x".repeat(4_000),
        ];
        let strings = texts.map(|text| format!("<si><t>{text}</t></si>")).concat();
        let mut parts = parts(&[("Wide", ""), ("Small", MITE)]);
        parts[0].1 = format!(
            "<worksheet><sheetData>{header}{}</sheetData></worksheet>",
            row.repeat(9)
        );
        parts.push((
            "xl/sharedStrings.xml".into(),
            format!("<sst>{strings}</sst>"),
        ));
        archive(&parts)
    };
    assert_eq!(names(&read(table("Notes"))), ["Mite"]);
    assert_says(
        &refusal(table("Melee")),
        "the text of the values is past the limit of 32 MB",
    );
}
