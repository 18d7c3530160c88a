//! Rows under a header that has a column of every kind.

#![no_main]

const HEADER: &[u8] =
    b"Name,Size,Space,Reach,Speed,AC,CMB,DR,Melee,Ranged,Space/Reach,Full Attack,Grapple,SQ\n";

libfuzzer_sys::fuzz_target!(|rows: &[u8]| armspan_fuzz::import([HEADER, rows].concat()));
