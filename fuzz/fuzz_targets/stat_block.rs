//! Pasted text. Its seeds are stat blocks.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| armspan_fuzz::import(bytes.to_vec()));
