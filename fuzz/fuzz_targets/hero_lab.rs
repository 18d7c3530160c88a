//! What is inside the root of a Hero Lab export, or of an old portfolio if its length is odd.

#![no_main]

libfuzzer_sys::fuzz_target!(|inside: &[u8]| {
    let exported = inside.len().is_multiple_of(2);
    let root: &[u8] = if exported {
        br#"<document><program name="Hero Lab"/>"#
    } else {
        br#"<document signature="Hero Lab Portfolio">"#
    };
    armspan_fuzz::import([root, inside, b"</document>"].concat());
});
