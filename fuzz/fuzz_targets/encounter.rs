//! The encounter file.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(encounter) = armspan::Encounter::from_toml(text) {
        armspan_fuzz::reloads(&encounter);
    }
});
