//! A limit on the work done for one question, counted in steps so that it is the same on every machine.
//!
//! The limits on an encounter multiply: ten thousand giants among a hundred thousand walls are within each of them. So
//! every loop that grows with the input calls [`spend`], and stops short once that fails. What is worked out from then
//! on is wrong, which [`within`] tells its caller by giving nothing.
//!
//! The count is kept for the thread, since it has to reach the innermost loops of a referee that threads share.

use std::cell::Cell;

thread_local! {
    static LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// A step is about one test of a line against a wall. Code that keeps memory spends at least four for each byte.
/// Returns whether there was that much left.
#[inline]
pub(crate) fn spend(steps: usize) -> bool {
    let left = LEFT.get() - steps as i64;
    LEFT.set(left);
    left >= 0
}

pub(crate) fn is_spent() -> bool {
    LEFT.get() < 0
}

/// The result of `task`, if it takes no more than `steps`. They also count against any limit already in force.
pub(crate) fn within<T>(steps: i64, task: impl FnOnce() -> T) -> Option<T> {
    /// Gives back what was held in reserve, even after a panic.
    struct Reserve(i64);
    impl Drop for Reserve {
        fn drop(&mut self) {
            LEFT.set(LEFT.get().max(if self.0 > 0 { 0 } else { -1 }) + self.0);
        }
    }
    let reserve = Reserve((LEFT.get() - steps).max(0));
    LEFT.set(LEFT.get() - reserve.0);
    Some(task()).filter(|_| !is_spent())
}

/// The same, for a task that may be given up: it gets no more than half of what is left.
pub(crate) fn attempt<T>(steps: i64, task: impl FnOnce() -> T) -> Option<T> {
    within(steps.min(LEFT.get().max(0) / 2), task)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_may_spend_its_whole_allowance_and_no_more() {
        assert_eq!(within(10, || spend(4) && spend(6)), Some(true));
        assert_eq!(within(10, || spend(4) && spend(7)), None);
        assert!(spend(1_000_000));
    }

    #[test]
    fn an_inner_task_cannot_outspend_the_outer_one() {
        assert_eq!(within(10, || within(100, || spend(11))), None);
        assert_eq!(within(10, || (within(6, || spend(6)), spend(5))), None);
    }

    #[test]
    fn an_attempt_that_fails_leaves_half_for_the_rest() {
        assert_eq!(within(10, || (attempt(100, || spend(50)), spend(5))), Some((None, true)));
    }
}
