//! The keys of a Universal VTT map, after the first.

#![no_main]

libfuzzer_sys::fuzz_target!(|keys: &[u8]| armspan_fuzz::import(
    [br#"{"resolution":"#, keys].concat()
));
