//! A pack of Foundry VTT actors, after the first key.

#![no_main]

libfuzzer_sys::fuzz_target!(|keys: &[u8]| armspan_fuzz::import(
    [br#"{"type":"npc","#, keys].concat()
));
