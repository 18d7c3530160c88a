//! Runs a law on seeded random cases, and fails if the cases miss what the law is about.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// How often each kind of case came up.
#[derive(Default)]
pub struct Seen(RefCell<BTreeMap<&'static str, Tally>>);

#[derive(Debug)]
struct Tally {
    held: u32,
    asked: u32,
    percent: u32,
}

impl Seen {
    /// The law fails unless this holds in at least one case.
    pub fn sometimes(&self, what: &'static str, holds: bool) {
        self.often(what, 0, holds);
    }

    /// The law fails unless this holds in at least `percent` of the times that it is asked, and at least once.
    pub fn often(&self, what: &'static str, percent: u32, holds: bool) {
        let mut tallies = self.0.borrow_mut();
        let tally = tallies.entry(what).or_insert(Tally {
            held: 0,
            asked: 0,
            percent,
        });
        tally.held += u32::from(holds);
        tally.asked += 1;
    }
}

fn number_in(variable: &str, usual: u32) -> u32 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect("a whole number"))
}

/// `LAWS_DEPTH=50` runs fifty times the cases, and `LAWS_SEED=1` other ones.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, law: impl Fn(S::Value, &Seen)) {
    let config = Config {
        cases: cases * number_in("LAWS_DEPTH", 1),
        max_local_rejects: u32::MAX,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(number_in("LAWS_SEED", 20).into()),
        max_shrink_iters: Config::default().max_shrink_iters.min(600),
        ..Config::default()
    };
    let seen = Seen::default();
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        law(case, &seen);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let seen = seen.0.into_inner();
    let rare: Vec<_> = seen
        .iter()
        .filter(|(_, it)| it.held == 0 || 100 * it.held < it.percent * it.asked)
        .collect();
    assert!(
        !seen.is_empty() && rare.is_empty(),
        "some kinds of case are too rare: {rare:?}"
    );
}
