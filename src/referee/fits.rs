//! Where a creature that grows has room.

use std::collections::HashSet;
use std::sync::Arc;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::movement::{Gait, Network};
use super::piece::{Piece, Stance};
use super::words::list;
use super::{Referee, bounded};
use crate::encounter::Creature;
use crate::error::Error;
use crate::grid::{Area, Square, work};
use crate::rules::{Reason, Rule, Source};
use crate::units::{Length, Size};

/// Where does a creature fit once it has grown?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FitsQuestion {
    /// The creature.
    pub name: String,
    /// The size that it is about to become. By default, the size that its effects have already made it.
    #[serde(default)]
    pub size: Option<Size>,
}

impl FitsQuestion {
    /// At the size that its effects have made it.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), size: None }
    }
}

/// The places where a grown creature fits.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FitsAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// The side of its new footprint, in squares.
    pub width: i32,
    /// Every place that covers its old space; failing that, the nearest with room and those where it can squeeze.
    pub places: Vec<Fit>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One place where a grown creature fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fit {
    /// Its new top-left square.
    pub at: Square,
    /// How far it must move first, at its old size.
    pub shift_ft: Length,
    /// The part that it is in, if it fits only by squeezing.
    pub squeezed_into: Option<Square>,
}

#[derive(Display)]
enum Fact {
    #[display("as a {} creature it takes {width} x {width} squares", size.title())]
    Footprint { size: Size, width: i32 },
    #[display("its new space must cover its old one, clear of walls and of others; else it moves up to 30 ft first")]
    Covering,
}

impl Referee {
    /// The places where a creature that grows has room.
    ///
    /// # Errors
    /// If the name is unknown, or the question is past the limit of work.
    pub fn fits(&self, question: &FitsQuestion) -> Result<FitsAnswer, Error> {
        let piece = self.piece(&question.name)?;
        let (old, new) = match question.size {
            None => (self.resized(piece, piece.creature.size), piece.clone()),
            Some(size) => (piece.clone(), self.resized(piece, size)),
        };
        let (places, size, width) = (bounded(|| Ok(self.room(&old, &new)))?, new.body.size, new.width);
        let reasons = vec![
            self.rules().cite(Rule::Space).by(&self.rules().space[size]).because(Fact::Footprint { size, width }),
            self.rules().cite(Rule::SizeChange).source(Source::Ruling).because(Fact::Covering),
        ];
        let verdict = format!("{} as {}: {}.", piece.name(), size.title(), describe(&places));
        Ok(FitsAnswer { verdict, width, places, reasons })
    }

    pub(super) fn describe_room(&self, grown: &Piece) -> String {
        describe(&self.room(&self.resized(grown, grown.creature.size), grown))
    }

    /// The piece with its effects replaced by a growth to `size`.
    fn resized(&self, piece: &Piece, size: Size) -> Piece {
        let growth = crate::encounter::Effect::default().grow(size.above(piece.creature.size));
        let creature = Creature { effects: vec![growth], ..Creature::clone(&piece.creature) };
        Piece::new(piece.id, Arc::new(creature), piece.side, self.rules(), &self.terrain)
    }

    fn room(&self, old: &Piece, new: &Piece) -> Vec<Fit> {
        const FARTHEST_SHIFT: u32 = 6;
        let mut starts = Network::new(self, old, Gait::Forced).flood(FARTHEST_SHIFT, None);
        starts.sort_by_key(|&(_, cost)| cost);
        if starts.is_empty() {
            starts.push((old.stance, 0));
        }
        let (mut tried, mut places) = (HashSet::new(), Vec::new());
        for equally_far in starts.chunk_by(|a, b| a.1 == b.1) {
            let mut roomy = Vec::new();
            for &(stance, cost) in equally_far {
                for at in covering(stance.block.area, new.width)
                    .squares()
                    .take_while(|_| work::spend(4))
                    .filter(|&at| tried.insert(at))
                {
                    let Some(place) = self.rest_at(new, at, stance.block.area) else { continue };
                    let fit = Fit { at, shift_ft: Length::squares(cost as i32), squeezed_into: place.squeezed_into() };
                    match fit.squeezed_into {
                        None => roomy.push(fit),
                        Some(_) => places.extend((cost == 0).then_some(fit)),
                    }
                }
            }
            match equally_far[0].1 {
                _ if roomy.is_empty() => {}
                0 => return roomy,
                _ => return [roomy, places].concat(),
            }
        }
        places
    }

    /// A stance at `at` that shares squares with `old`, and so is on the same side of every wall.
    fn rest_at(&self, piece: &Piece, at: Square, old: Area) -> Option<Stance> {
        let bodies = piece.bodies_at(&self.terrain, at).filter(|body| body.overlaps(old));
        let mut stances = bodies.map(|body| piece.stance_in(&self.terrain, at, body));
        stances.find(|&stance| self.cannot_rest(piece.at(stance)).is_none())
    }
}

/// The top-left squares of the footprints of this width that cover `old`, or lie inside it if they are smaller.
fn covering(old: Area, width: i32) -> Area {
    let spare = width - old.width;
    Area::footprint(old.corner().shifted((-spare.max(0), -spare.max(0))), spare.abs() + 1)
}

fn describe(places: &[Fit]) -> String {
    let (squeezed, roomy): (Vec<&Fit>, Vec<&Fit>) = places.iter().partition(|place| place.squeezed_into.is_some());
    let squares = |places: &[&Fit]| list(places.iter().map(|place| format!("[{}, {}]", place.at.x, place.at.y)));
    let roomy = roomy.first().map(|first| match first.shift_ft {
        Length::ZERO => format!("it fits at {}", squares(&roomy)),
        shift => format!("after moving {shift} it fits at {}", squares(&roomy)),
    });
    let squeezed = (!squeezed.is_empty()).then(|| format!("it can squeeze in at {}", squares(&squeezed)));
    let both: Vec<String> = roomy.into_iter().chain(squeezed).collect();
    if both.is_empty() { "it fits nowhere within 30 ft".to_owned() } else { both.join("; ") }
}
