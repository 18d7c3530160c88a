//! Requests to a table, one to a line.

#![no_main]

libfuzzer_sys::fuzz_target!(|requests: &[u8]| {
    let mut table = armspan::Table::open(include_str!("../seeds/encounter/yard.toml")).unwrap();
    for request in requests.split(|&byte| byte == b'\n') {
        table.ask_json(request);
    }
    armspan_fuzz::reloads(table.referee().encounter());
});
