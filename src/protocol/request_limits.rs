//! Holding a request to its limits. Its tree can take a hundred times the memory of its text and `serde_json` has no
//! limit on that, so its values are counted, and not kept, first.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Table;
use crate::encounter::limits::{self, Tally};
use crate::error::Error;

const WHAT: &str = "the request";

pub(super) fn check(request: &[u8]) -> Result<(), Error> {
    limits::check_bytes(WHAT, request.len(), Table::REQUEST_BYTES)?;
    let mut tally = Tally::default();
    // A slip of syntax ends the count, and is met again at the same place when the request is read.
    let counter = Counter {
        tally: &mut tally,
        depth: 0,
    };
    drop(counter.deserialize(&mut serde_json::Deserializer::from_slice(request)));
    tally.check(WHAT)
}

struct Counter<'a> {
    tally: &'a mut Tally,
    depth: u32,
}

impl Counter<'_> {
    /// Counts a list or a table, and each value that `next` finds in it.
    fn group<E>(self, mut next: impl FnMut(Counter<'_>) -> Result<Option<()>, E>) -> Result<(), E> {
        let depth = self.depth + 1;
        self.tally.groups += 1;
        self.tally.depth = self.tally.depth.max(depth);
        loop {
            let inner = Counter {
                tally: self.tally,
                depth,
            };
            if next(inner)?.is_none() {
                break;
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Counter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ty)?)),+) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            self.tally.scalars += 1;
            Ok(())
        })+
    };
}

impl<'de> Visitor<'de> for Counter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.group(|counter| items.next_element_seed(counter))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.group(|counter| {
            entries
                .next_key::<IgnoredAny>()?
                .map(|_| entries.next_value_seed(counter))
                .transpose()
        })
    }
}
