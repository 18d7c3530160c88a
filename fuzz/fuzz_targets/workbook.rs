//! The parts of a workbook, one to a line.

#![no_main]

const PARTS: [&str; 7] = [
    "xl/s.xml",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
    "[Content_Types].xml",
];

libfuzzer_sys::fuzz_target!(|parts: &[u8]| armspan_fuzz::import(armspan_fuzz::zipped(
    &PARTS, parts
)));
