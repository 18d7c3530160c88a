//! The text of a file, and the faults found in it so far.

use std::cell::RefCell;
use std::ops::Range;

use crate::encounter::limits;
use crate::error::{Error, Fault, FaultKind, printable};
use crate::units::keyword::same_word;

pub(super) struct Source<'a> {
    pub text: &'a str,
    faults: RefCell<Vec<(Range<usize>, Fault)>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            faults: RefCell::default(),
        }
    }

    /// A table that lacks a key is read again, so the same fault may come twice.
    pub fn fault(&self, span: Range<usize>, fault: Fault) {
        let placed = (span, fault);
        if !self.is_full() && !self.faults.borrow().contains(&placed) {
            self.faults.borrow_mut().push(placed);
        }
    }

    /// Passes over `fault` if its place has one already, from which it would follow. Two keys that one table lacks
    /// have the same place, and neither follows from the other.
    pub fn first_fault(&self, span: Range<usize>, fault: Fault) {
        fn parts(fault: &Fault) -> Option<(&str, &str)> {
            fault.key.as_ref()?.rsplit_once('.')
        }
        let is_sibling = |known: &Fault| {
            parts(known)
                .zip(parts(&fault))
                .is_some_and(|(a, b)| a.0 == b.0 && !same_word(a.1, b.1))
        };
        if self
            .faults
            .borrow()
            .iter()
            .all(|(place, known)| *place != span || is_sibling(known))
        {
            self.fault(span, fault);
        }
    }

    pub fn is_full(&self) -> bool {
        self.faults.borrow().len() >= limits::FAULTS
    }

    /// The faults so far, with their lines.
    pub fn finish(&self) -> Result<(), Error> {
        let full = self.is_full();
        let mut placed = self.faults.take();
        placed.sort_by_key(|(span, _)| span.start);
        let mut line = 1;
        let mut counted = 0;
        let locate = |(span, fault): (Range<usize>, Fault)| {
            let start = self.text.floor_char_boundary(span.start);
            line += self.text[counted..start].matches('\n').count();
            counted = start;
            Fault {
                line: Some(line),
                excerpt: self.excerpt(start),
                ..fault
            }
        };
        let mut faults: Vec<Fault> = placed.into_iter().map(locate).collect();
        if full {
            faults.push(Fault::of_kind(
                FaultKind::Limit,
                format!("stopped after {} faults", limits::FAULTS),
            ));
        }
        if faults.is_empty() {
            Ok(())
        } else {
            Err(Error::of(faults))
        }
    }

    fn excerpt(&self, at: usize) -> Option<String> {
        const AROUND: usize = 60;
        let before = &self.text[self.text.floor_char_boundary(at.saturating_sub(AROUND))..at];
        let after = &self.text[at..self.text.floor_char_boundary(at + AROUND)];
        let line = [before.rsplit('\n').next()?, after.split('\n').next()?].concat();
        Some(printable(line.trim_start_matches('\u{feff}').trim())).filter(|line| !line.is_empty())
    }
}
