//! The parts of a zipped Hero Lab portfolio, one to a line.

#![no_main]

libfuzzer_sys::fuzz_target!(|parts: &[u8]| {
    armspan_fuzz::import(armspan_fuzz::zipped(
        &["index.xml", "x/1.xml", "t/2.txt"],
        parts,
    ));
});
