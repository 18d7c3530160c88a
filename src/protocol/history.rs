//! The states that an encounter has been in, each with the text of its file.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::encounter::Encounter;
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
    /// The latest text that was read or made, and the encounter that it holds.
    written: Option<Arc<(String, Encounter)>>,
    /// Whether that text, or one that it was made from, could not keep the layout of the user's file.
    pub layout_lost: bool,
}

impl State {
    pub fn new(encounter: Encounter) -> Self {
        Self { encounter, document: 0, written: None, layout_lost: false }
    }

    pub fn read(text: &str) -> Result<Self, Error> {
        let encounter = Encounter::from_toml(text)?;
        Ok(Self { written: Some(Arc::new((text.to_owned(), encounter.clone()))), ..Self::new(encounter) })
    }

    pub fn of(self, document: u32) -> Self {
        Self { document, ..self }
    }

    /// A later state of the same file.
    pub fn followed_by(&self, encounter: Encounter) -> Self {
        Self { encounter, document: self.document, written: self.written.clone(), layout_lost: self.layout_lost }
    }

    pub fn text(&mut self) -> &str {
        let fresh = match self.written.take() {
            Some(written) if written.1 == self.encounter => written,
            Some(written) => {
                let kept = self.encounter.rewrite(&written.0, &written.1);
                self.layout_lost |= kept.is_none();
                Arc::new((kept.unwrap_or_else(|| self.encounter.write_afresh(&written.0)), self.encounter.clone()))
            }
            None => Arc::new((self.encounter.to_toml(), self.encounter.clone())),
        };
        &self.written.insert(fresh).0
    }

    /// Roughly the bytes that this state holds and `next` does not share.
    fn weight_beside(&self, next: &Self) -> usize {
        const CREATURE: usize = 400;
        let (own, other) = (&self.encounter, &next.encounter);
        let map = &own.map;
        let points: usize = map.walls.iter().chain(&map.windows).map(|line| line.len() + 2).sum();
        let map_bytes =
            16 * points + 40 * (map.doors.len() + map.floors.len()) + 8 * (map.solid.len() + map.difficult.len());
        let shared = own.creatures.iter().zip(&other.creatures).filter(|(a, b)| Arc::ptr_eq(a, b)).count();
        self.written.as_ref().map_or(0, |written| written.0.len())
            + if Arc::ptr_eq(map, &other.map) { 0 } else { map_bytes }
            + 16 * shared
            + CREATURE * (own.creatures.len() - shared)
    }
}

/// A state that undo or redo leads to, and whose change lies between.
#[derive(Clone, Debug)]
struct Step {
    state: State,
    by: Option<String>,
    weight: usize,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub now: State,
    past: VecDeque<Step>,
    future: VecDeque<Step>,
}

impl History {
    pub fn new(now: State) -> Self {
        Self { now, past: VecDeque::new(), future: VecDeque::new() }
    }

    pub fn push(&mut self, next: State, by: Option<String>) {
        let weight = self.now.weight_beside(&next);
        self.past.push_back(Step { state: std::mem::replace(&mut self.now, next), by, weight });
        self.future.clear();
        let mut held: usize = self.past.iter().map(|step| step.weight).sum();
        while self.past.len() > MOST_STEPS || (held > MOST_BYTES && self.past.len() > 1) {
            held -= self.past.pop_front().map_or(0, |oldest| oldest.weight);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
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
    from: &mut VecDeque<Step>,
    to: &mut VecDeque<Step>,
    by: Option<&str>,
    verb: &str,
) -> Result<(), Error> {
    if from.back().is_some_and(|step| by.is_some() && step.by.as_deref() != by) {
        return Err(Error::of_kind(
            FaultKind::Conflict,
            format!("the change to {verb} was made elsewhere, so it is left as it is"),
        ));
    }
    let mut step = from.pop_back().ok_or_else(|| Error::new(format!("there is nothing to {verb}")))?;
    std::mem::swap(now, &mut step.state);
    to.push_back(step);
    Ok(())
}
