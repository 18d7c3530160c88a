//! A Fantasy Statblocks note, from inside its front matter.

#![no_main]

libfuzzer_sys::fuzz_target!(|note: &[u8]| armspan_fuzz::import([b"---\n", note].concat()));
