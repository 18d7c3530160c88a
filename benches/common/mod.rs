//! What the benchmarks need.

use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The text of the encounter that `scripts/make-scene` prints for these arguments.
pub fn make_scene(arguments: [u32; 3]) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/make-scene");
    let output = Command::new("python3")
        .arg(script)
        .args(arguments.map(|it| it.to_string()))
        .output();
    let output = output.expect("the benchmarks need python3");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The processor time that this thread has had, on Linux. Elsewhere, the time on the clock.
pub fn time_used() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    // Yielding brings the kernel's count up to date.
    std::thread::yield_now();
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    counts
        .split(' ')
        .next()
        .and_then(|it| it.parse().ok())
        .map_or_else(|| START.elapsed(), Duration::from_nanos)
}
