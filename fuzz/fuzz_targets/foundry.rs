//! The keys of a Foundry VTT scene, after the first.

#![no_main]

libfuzzer_sys::fuzz_target!(|keys: &[u8]| armspan_fuzz::import([br#"{"grid":"#, keys].concat()));
