//! Each fast routine beside its baseline. Both must give the right answer before either is timed.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../tests/laws/oracle/mod.rs"]
#[allow(
    dead_code,
    unused_imports,
    reason = "only threats and flanks are timed"
)]
mod oracle;

/// The baselines ask the engine's own wall index, which is private, so they compile their own copy of it.
#[path = "../../src"]
#[allow(
    unused,
    clippy::all,
    clippy::pedantic,
    reason = "it is checked as part of the library"
)]
mod private {
    pub mod error;
    pub mod grid;
    pub mod units;
}

mod approaches;
mod board;
mod light;
mod near;
mod routes;
mod wall_index;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use private::{error, grid, units};

/// Times `task` by the processor time that it takes, which other work on the machine disturbs less than the clock.
fn time<T>(criterion: &mut Criterion, name: &str, mut task: impl FnMut() -> T) {
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|times| {
            let start = common::time_used();
            (0..times).for_each(|_| drop(black_box(task())));
            common::time_used().saturating_sub(start)
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = board::melee, board::edit, board::scale, board::drag, board::areas, light::torchbearer, near::questions, near::edits, routes::across, routes::in_each_game, approaches::in_the_air, approaches::far, routes::unreachable, wall_index::beside_rstar
}
criterion_main!(benches);
