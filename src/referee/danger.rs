//! The squares that all of a creature's foes threaten, together.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::count;
use super::{MOST_WORK, Piece, Referee};
use crate::error::Error;
use crate::grid::{Square, work};
use crate::rules::{Reason, Source};

/// Squares measured, over all foes.
const MOST_SQUARES: usize = 400_000;

/// Where would a creature be threatened, by any of its foes?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DangerQuestion {
    /// The creature.
    pub name: String,
}

impl DangerQuestion {
    /// For the creature of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// The squares that a creature's foes threaten against it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DangerAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// Row by row.
    pub squares: Vec<Danger>,
    /// False if the limit of work left out the farthest foes.
    pub complete: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One threatened square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Danger {
    /// The square.
    pub at: Square,
    /// How many foes threaten it.
    pub foes: u32,
}

#[derive(Display)]
enum Fact {
    #[display("each foe's ready melee attacks are measured against {_0} as it would stand on each square")]
    Measured(String),
    #[display("the limit of work left out the farthest foes")]
    CutShort,
}

impl Referee {
    /// The squares that a creature's foes threaten against it, and how many foes threaten each.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn danger(&self, question: &DangerQuestion) -> Result<DangerAnswer, Error> {
        let piece = self.piece(&question.name)?;
        let mut foes: Vec<_> = self.pieces.iter().filter(|foe| foe.is_foe_of(piece)).collect();
        foes.sort_by_key(|foe| foe.stance.at.steps_to(piece.stance.at));
        let (mut counts, mut measured) = (BTreeMap::<(i32, i32), u32>::new(), 0);
        let add = |foe: &&Piece| {
            let strikes: Vec<_> = foe.threatening().copied().collect();
            let zone = (measured < MOST_SQUARES).then(|| self.zone(foe.actor(), &strikes, Some(piece)));
            let Some(zone) = zone.filter(|_| !work::is_spent()) else { return false };
            measured += foe.stance.block.area.widened(foe.range).count();
            for square in zone.squares {
                *counts.entry((square.y, square.x)).or_default() += 1;
            }
            true
        };
        let (cite, complete) = (self.threat_cite(), work::attempt(MOST_WORK, || foes.iter().all(add)) == Some(true));
        let mut reasons = vec![cite.because(Fact::Measured(piece.name().to_owned()))];
        reasons.extend((!complete).then(|| cite.source(Source::Ruling).because(Fact::CutShort)));
        reasons.extend(self.house_reasons());
        Ok(DangerAnswer {
            verdict: format!("Foes threaten {} against {}.", count(counts.len(), "square"), piece.name()),
            squares: counts.into_iter().map(|((y, x), foes)| Danger { at: Square::new(x, y), foes }).collect(),
            complete,
            reasons,
        })
    }
}
