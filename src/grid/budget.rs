//! A limit on the work done for one question, counted in steps so that it is the same on every machine.
//!
//! The limits on an encounter multiply: ten thousand giants among a hundred thousand walls are within each of them. So
//! a routine whose work grows with such a product takes a [`Budget`], and gives [`Spent`] in place of its result once
//! that runs out.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, FaultKind};

/// The budget ran out before there was a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

pub(crate) type Budgeted<T> = Result<T, Spent>;

impl From<Spent> for Error {
    fn from(_: Spent) -> Self {
        Self::of_kind(
            FaultKind::TooMuchWork,
            "this question is past the limit of work; try a shorter distance, or fewer creatures or walls",
        )
    }
}

const STEPS_PER_BYTE: usize = 1;

/// A switch by which another thread ends a question, as if its budget were spent. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// It stays set.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it, or a clone, has been set.
    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A step is about one test of a line against a wall.
#[derive(Debug)]
pub(crate) struct Budget {
    left: Cell<i64>,
    stop: Option<Stop>,
}

impl Budget {
    pub fn new(steps: i64) -> Self {
        Self {
            left: Cell::new(steps),
            stop: None,
        }
    }

    /// One of which nothing more can be spent once `stop` is set.
    pub fn until(self, stop: Option<Stop>) -> Self {
        Self { stop, ..self }
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Budgeted<()> {
        self.charge(steps);
        let is_stopped = self.stop.as_ref().is_some_and(Stop::is_set);
        if self.left.get() >= 0 && !is_stopped {
            Ok(())
        } else {
            Err(Spent)
        }
    }

    /// Pays for memory that a routine holds on to.
    #[inline]
    pub fn keep(&self, bytes: usize) -> Budgeted<()> {
        self.spend(STEPS_PER_BYTE * bytes)
    }

    /// For a routine that one limit keeps short, and which so runs to its end. Any debt fails the next `spend`.
    #[inline]
    pub fn charge(&self, steps: usize) {
        self.left.set(self.left.get() - steps as i64);
    }

    /// The result of a task that may be given up. It gets `steps`, and no more than half of what is left.
    pub fn attempt<T>(&self, steps: i64, task: impl FnOnce() -> Budgeted<T>) -> Option<T> {
        let before = self.left.get();
        let allowance = steps.min(before / 2);
        self.left.set(allowance);
        let result = task();
        self.left
            .set(before - allowance + self.left.get().max(allowance.min(0)));
        result.ok()
    }
}

/// Searches of an iterator by a test that spends a budget.
pub(crate) trait BudgetedSearch: Iterator + Sized {
    #[inline]
    fn first_where(
        self,
        mut test: impl FnMut(&Self::Item) -> Budgeted<bool>,
    ) -> Budgeted<Option<Self::Item>> {
        for item in self {
            if test(&item)? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    #[inline]
    fn any_where(self, test: impl FnMut(&Self::Item) -> Budgeted<bool>) -> Budgeted<bool> {
        Ok(self.first_where(test)?.is_some())
    }

    fn all_where(
        self,
        mut test: impl FnMut(&Self::Item) -> Budgeted<bool>,
    ) -> Budgeted<Vec<Self::Item>> {
        self.filter_map(|item| test(&item).map(|passes| passes.then_some(item)).transpose())
            .collect()
    }
}

impl<I: Iterator> BudgetedSearch for I {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_may_be_spent_whole_and_no_further() {
        let budget = Budget::new(10);
        assert_eq!(
            [4, 6, 1].map(|steps| budget.spend(steps)),
            [Ok(()), Ok(()), Err(Spent)]
        );
    }

    #[test]
    fn a_debt_fails_the_next_spending_and_any_attempt() {
        let budget = Budget::new(10);
        budget.charge(11);
        assert_eq!(
            (budget.attempt(5, || budget.spend(1)), budget.spend(0)),
            (None, Err(Spent))
        );
    }

    #[test]
    fn a_stop_ends_an_attempt_and_all_that_follows() {
        let stop = Stop::default();
        let budget = Budget::new(100).until(Some(stop.clone()));
        let task = || {
            assert_eq!(budget.spend(1), Ok(()));
            stop.set();
            budget.spend(1)
        };
        assert_eq!(budget.attempt(10, task), None);
        assert_eq!(budget.spend(0), Err(Spent));
    }

    #[test]
    fn an_attempt_that_fails_leaves_half_for_the_rest() {
        let budget = Budget::new(10);
        assert_eq!(budget.attempt(100, || budget.spend(50)), None);
        assert_eq!(
            [5, 1].map(|steps| budget.spend(steps)),
            [Ok(()), Err(Spent)]
        );
    }

    #[test]
    fn an_attempt_that_succeeds_costs_what_it_spent() {
        let budget = Budget::new(10);
        assert_eq!(budget.attempt(4, || budget.spend(3)), Some(()));
        assert_eq!(
            [7, 1].map(|steps| budget.spend(steps)),
            [Ok(()), Err(Spent)]
        );
    }
}
