//! The states that an encounter has been in, each with the text of its file.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Change;
use super::text_diff::TextDiff;
use crate::encounter::{Encounter, Map};
use crate::error::{Error, FaultKind};

const MOST_STEPS: usize = 1_000;
/// The oldest steps are dropped once the history holds about this much.
const MOST_BYTES: usize = 100_000_000;

/// One state. Its text is made only when asked for, since a move must not cost a rewrite of the file.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub encounter: Encounter,
    /// Which file this is a state of.
    pub document: u32,
    /// The latest text that was read or made.
    written: Option<Written>,
    /// Whether that text, or one that it was made from, could not keep the layout of the user's file.
    pub layout_lost: bool,
}

/// The text of a file, and the encounter that it holds.
#[derive(Clone, Debug)]
struct Written<Text = Arc<str>> {
    text: Text,
    holds: Arc<Encounter>,
}

impl State {
    pub fn new(encounter: Encounter) -> Self {
        Self {
            encounter,
            document: 0,
            written: None,
            layout_lost: false,
        }
    }

    pub fn read(text: &str) -> Result<Self, Error> {
        let encounter = Encounter::from_toml(text)?;
        let written = Some(Written {
            text: text.into(),
            holds: Arc::new(encounter.clone()),
        });
        Ok(Self {
            written,
            ..Self::new(encounter)
        })
    }

    pub fn of(self, document: u32) -> Self {
        Self { document, ..self }
    }

    /// A later state of the same file.
    pub fn followed_by(&self, encounter: Encounter) -> Self {
        Self {
            encounter,
            document: self.document,
            written: self.written.clone(),
            layout_lost: self.layout_lost,
        }
    }

    pub fn text(&mut self) -> &str {
        let fresh = |text: String| Written {
            text: text.into(),
            holds: Arc::new(self.encounter.clone()),
        };
        let written = match self.written.take() {
            Some(written) if *written.holds == self.encounter => written,
            Some(Written { text, holds }) => {
                let kept = self.encounter.rewrite(&text, &holds);
                self.layout_lost |= kept.is_none();
                fresh(kept.unwrap_or_else(|| self.encounter.write_afresh(&text)))
            }
            None => fresh(self.encounter.to_toml()),
        };
        &self.written.insert(written).text
    }

    fn latest_text(&self) -> &str {
        self.written.as_ref().map_or("", |written| &written.text)
    }

    /// Roughly the bytes, text aside, that this state holds and `next` does not share.
    fn weight_beside(&self, next: &Self) -> usize {
        const CREATURE: usize = 400;
        /// For each byte of its JSON.
        const META: usize = 16;
        let own = &self.encounter;
        let other = &next.encounter;
        let map_bytes = |map: &Map| {
            let lines = map
                .walls
                .iter()
                .chain(&map.windows)
                .chain(map.low_walls.iter().map(|it| &it.line));
            let points: usize = lines.map(|line| line.len() + 2).sum();
            16 * points
                + 40 * (map.doors.len() + map.floors.len() + map.lights.len())
                + 100 * map.zones.len()
                + 8 * (map.solid.len() + map.difficult.len())
        };
        let creature_bytes = || {
            let apart = own.creatures.apart_from(&other.creatures);
            16 * own.creatures.len()
                + apart
                    .iter()
                    .map(|it| CREATURE + META * it.meta_bytes())
                    .sum::<usize>()
        };
        own.map
            .held_beside(&other.map)
            .map(map_bytes)
            .sum::<usize>()
            + if own.creatures.is(&other.creatures) {
                0
            } else {
                creature_bytes()
            }
    }
}

/// A state that undo or redo leads to, and whose change lies between.
#[derive(Clone, Debug)]
struct Step {
    state: State,
    by: Option<String>,
    weight: usize,
}

/// Steps that lead away from the present, the nearest last. Each but the nearest keeps only what differs in its text
/// from the next one's, so that a large file has as long a history as a small one.
#[derive(Clone, Debug, Default)]
struct Steps(VecDeque<(Step, Option<Written<TextDiff>>)>);

impl Steps {
    fn push(&mut self, step: Step) {
        if let Some((before, packed)) = self.0.back_mut() {
            let pack = |Written { text, holds }: Written| Written {
                text: TextDiff::of(&text, step.state.latest_text()),
                holds,
            };
            *packed = before.state.written.take().map(pack);
        }
        self.0.push_back((step, None));
    }

    fn pop(&mut self) -> Option<Step> {
        let (step, _) = self.0.pop_back()?;
        if let Some((before, packed)) = self.0.back_mut() {
            let unpack = |it: Written<TextDiff>| Written {
                text: it.text.onto(step.state.latest_text()).into(),
                holds: it.holds,
            };
            before.state.written = packed.take().map(unpack);
        }
        Some(step)
    }

    /// The nearest step alone.
    fn nearest(&self) -> Self {
        Self(self.0.back().cloned().into_iter().collect())
    }

    fn forget_the_oldest(&mut self) {
        let weight = |(step, packed): &(Step, Option<Written<TextDiff>>)| {
            step.weight + packed.as_ref().map_or(0, |packed| packed.text.bytes())
        };
        let mut held: usize = self.0.iter().map(weight).sum();
        while self.0.len() > MOST_STEPS || (held > MOST_BYTES && self.0.len() > 1) {
            held -= self.0.pop_front().as_ref().map_or(0, weight);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub now: State,
    past: Steps,
    future: Steps,
}

impl History {
    pub fn new(now: State) -> Self {
        Self {
            now,
            past: Steps::default(),
            future: Steps::default(),
        }
    }

    /// The present, and one step each way.
    pub fn shortened(&self) -> Self {
        Self {
            now: self.now.clone(),
            past: self.past.nearest(),
            future: self.future.nearest(),
        }
    }

    pub fn push(&mut self, next: State, change: &Change) {
        let weight = self.now.weight_beside(&next);
        let by = change.by.clone();
        let state = std::mem::replace(&mut self.now, next);
        let follows_undo = self.can_redo();
        match self.past.0.back_mut() {
            Some((last, _)) if change.continues && last.by == by && !follows_undo => {
                last.weight += weight;
            }
            _ => self.past.push(Step { state, by, weight }),
        }
        self.past.forget_the_oldest();
        self.future = Steps::default();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.0.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.0.is_empty()
    }

    pub fn undo(&mut self, by: Option<&str>) -> Result<(), Error> {
        travel(&mut self.now, &mut self.past, &mut self.future, by, "undo")
    }

    pub fn redo(&mut self, by: Option<&str>) -> Result<(), Error> {
        travel(&mut self.now, &mut self.future, &mut self.past, by, "redo")
    }
}

fn travel(
    now: &mut State,
    from: &mut Steps,
    to: &mut Steps,
    by: Option<&str>,
    verb: &str,
) -> Result<(), Error> {
    if from
        .0
        .back()
        .is_some_and(|(step, _)| by.is_some() && step.by.as_deref() != by)
    {
        return Err(Error::of_kind(
            FaultKind::Conflict,
            format!("the change to {verb} was made elsewhere, so it is left as it is"),
        ));
    }
    let mut step = from
        .pop()
        .ok_or_else(|| Error::new(format!("there is nothing to {verb}")))?;
    std::mem::swap(now, &mut step.state);
    to.push(step);
    Ok(())
}
