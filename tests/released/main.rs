//! A client of the released Rust API. Compiling it is the test: an error in `frozen/api.rs` is a break, and is mended
//! in the library.

#[rustfmt::skip]
#[allow(dead_code, deprecated, clippy::all, clippy::pedantic)]
#[path = "frozen/api.rs"]
mod api;
