//! The characters of a Combat Manager party, each with its monster.

#![no_main]

libfuzzer_sys::fuzz_target!(|inside: &[u8]| {
    armspan_fuzz::import([b"<ArrayOfCharacter>", inside, b"</ArrayOfCharacter>"].concat());
});
