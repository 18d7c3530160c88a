//! Holding a file to its limits. Its tree can take a hundred times the memory of its text and the `toml` crate has no
//! limit on that, so the events of its parser are counted first.

use std::sync::Arc;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use crate::encounter::limits::{self, Tally};
use crate::encounter::{Creature, Encounter, Map};
use crate::error::Error;

const WHAT: &str = "the encounter file";

pub(super) fn check(text: &str) -> Result<(), Error> {
    limits::check_bytes(WHAT, text.len(), limits::FILE_BYTES)?;
    // An upper bound spares ordinary files the count. Their nesting is left to the parser.
    let at_most = Tally {
        scalars: marks(text.as_bytes(), b"=,]"),
        groups: marks(text.as_bytes(), b"[{."),
        depth: 0,
    };
    if text.len() < limits::FILE_TOKENS && at_most.check(WHAT).is_ok() {
        Ok(())
    } else {
        count(text)
    }
}

/// Checks every limit but that on bytes.
pub(super) fn count(text: &str) -> Result<(), Error> {
    let tokens: Vec<_> = Source::new(text)
        .lex()
        .take(limits::FILE_TOKENS + 1)
        .collect();
    if tokens.len() > limits::FILE_TOKENS {
        return Err(limits::too_many(
            WHAT,
            limits::FILE_TOKENS,
            "words, marks and spaces",
        ));
    }
    let mut tally = Tally::default();
    let mut open = 0_u32;
    let mut dots = 0;
    let mut count = |event: Event| {
        match event.kind() {
            EventKind::Scalar => tally.scalars += 1,
            EventKind::ArrayOpen | EventKind::InlineTableOpen => {
                tally.groups += 1;
                open += 1;
            }
            EventKind::ArrayClose | EventKind::InlineTableClose => open = open.saturating_sub(1),
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => tally.groups += 1,
            EventKind::KeySep => {
                tally.groups += 1;
                dots += 1;
            }
            EventKind::KeyValSep | EventKind::Newline => dots = 0,
            _ => {}
        }
        tally.depth = tally.depth.max(open).max(dots + 1);
    };
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut count, limits::NESTING),
        &mut (),
    );
    tally.check(WHAT)
}

fn marks<const N: usize>(text: &[u8], marks: &[u8; N]) -> usize {
    text.iter().filter(|byte| marks.contains(byte)).count()
}

/// Refuses an encounter that is within each of its own limits, but whose file would be too large to read back.
pub(in crate::encounter) fn check_written(encounter: &Encounter) -> Result<(), Error> {
    if is_small(encounter) || fits_as_json(encounter, 0) {
        Ok(())
    } else {
        check(&encounter.to_toml())
    }
}

/// How many segments of wall could surely be added to its file.
pub(in crate::encounter) fn room_for_segments(encounter: &Encounter) -> usize {
    const ROOM: usize = 20_000;
    if is_small(encounter) || fits_as_json(encounter, ROOM) {
        ROOM
    } else {
        0
    }
}

/// With no more than this, an encounter takes less than half of any limit on a file.
fn is_small(Encounter { map, creatures, .. }: &Encounter) -> bool {
    let tables: usize = creatures
        .iter()
        .map(|creature| 1 + creature.attacks.len() + creature.effects.len() + creature.areas.len())
        .sum();
    // Every field is named, so that a new one cannot be left out of the count unnoticed.
    let Map {
        solid,
        difficult,
        walls,
        windows,
        doors,
        floors,
        low_walls,
        lights,
        zones,
        light: _,
        size: _,
        image: _,
        image_size: _,
        image_offset: _,
        ceiling: _,
    } = &**map;
    let low_lines = low_walls.iter().map(|wall| &wall.line);
    let points: usize = walls
        .iter()
        .chain(windows)
        .chain(low_lines)
        .map(Vec::len)
        .sum();
    let pairs =
        points + solid.len() + difficult.len() + 3 * (doors.len() + floors.len() + lights.len());
    tables + zones.len() <= 2_000 && pairs <= 100_000 && meta_bytes(creatures) <= 100_000
}

fn meta_bytes(creatures: &[Arc<Creature>]) -> usize {
    creatures.iter().map(|creature| creature.meta_bytes()).sum()
}

/// JSON has the same values and is far quicker to write, so its punctuation gives an upper bound.
fn fits_as_json(encounter: &Encounter, more_segments: usize) -> bool {
    /// For the version, the headings and the dots of house rules.
    const SPARE: usize = 5_000;
    const SEGMENT: &[u8] = b"[[1000.000001,1000.000001],[1000.000001,1000.000001]],";
    let mut json = serde_json::to_vec(encounter).unwrap_or_default();
    json.extend(SEGMENT.repeat(more_segments));
    let scalars = marks(&json, b",");
    let groups = marks(&json, b"[{") + SPARE;
    // With the value, key and spaces beside it, each of these marks becomes four tokens at most, and a dot adds two.
    let tokens = 4 * (scalars + groups + marks(&json, b":")) + 2 * marks(&json, b".");
    // A `meta` may be written more fully: the six bytes of `1e300,` become 300 digits.
    let meta = meta_bytes(&encounter.creatures);
    let tally = Tally {
        scalars,
        groups,
        depth: 0,
    };
    tally.check(WHAT).is_ok()
        && tokens + meta <= limits::FILE_TOKENS
        && json.len() + tokens + 51 * meta <= limits::FILE_BYTES
}
