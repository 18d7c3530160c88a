//! The squares that all of a creature's foes threaten, together.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::grid::{Budgeted, BudgetedSearch, Patch, Square};
use crate::referee::movement::checked_elevation;
use crate::referee::scene::Inquiry;
use crate::referee::{MOST_WORK, Referee, Verdict};
use crate::rules::{Combatant, Reason, Source};
use crate::units::Length;
use crate::units::words::count;

/// Squares measured, over all foes.
const MOST_SQUARES: usize = 400_000;
/// The steps of work in standing a body in one place.
const WORK_OF_A_PLACE: usize = 20;

/// Where would a creature be threatened, by any of its foes?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DangerQuestion {
    /// The creature.
    pub name: String,
    /// For a flier, the height above floor 0 at which it would be. By default, its altitude.
    #[serde(default)]
    pub elevation: Option<Length>,
}

impl DangerQuestion {
    /// For the creature of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            elevation: None,
        }
    }
}

/// The squares that a creature's foes threaten against it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DangerAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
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
    #[display(
        "each foe's ready melee attacks are measured against {_0} as it would stand on each square"
    )]
    Measured(String),
    #[display("the limit of work left out the farthest foes")]
    CutShort,
}

impl Referee {
    /// The squares that a creature's foes threaten against it or its mount, and how many foes threaten each.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn danger(&self, question: &DangerQuestion) -> Result<DangerAnswer, Error> {
        let inquiry = self.inquiry();
        let named = inquiry.named(&question.name)?;
        let feet = checked_elevation(question.elevation)?;
        let lifted = |it: &Combatant| feet.map_or_else(|| it.clone(), |feet| it.lifted_to(feet));
        // A rider's move provokes those who threaten its mount.
        let combatant = &lifted(named);
        let mount = named.mount.map(|_| lifted(inquiry.carrier(named)));
        let carrier = mount.as_ref().unwrap_or(combatant);
        let mut foes: Vec<_> = self
            .combatants()
            .iter()
            .filter(|foe| foe.is_foe_of(combatant))
            .collect();
        foes.sort_by_key(|foe| foe.position.at.steps_to(combatant.position.at));
        let mut counts = BTreeMap::<(i32, i32), u32>::new();
        let mut measured = 0;
        let is_left_out = |foe: &&Combatant| {
            if measured >= MOST_SQUARES {
                return Ok(true);
            }
            measured += foe.area().widened(foe.range).count();
            let mut squares = Vec::new();
            for body in mount.iter().chain([combatant]) {
                squares.extend(inquiry.danger_from(foe, body, carrier)?);
            }
            squares.sort_unstable();
            squares.dedup();
            for square in squares {
                *counts.entry((square.y, square.x)).or_default() += 1;
            }
            Ok(false)
        };
        let complete = inquiry
            .budget
            .attempt(MOST_WORK, || foes.into_iter().any_where(is_left_out))
            == Some(false);
        let cite = self.rules().cite_threat();
        let mut reasons = vec![cite.because(Fact::Measured(combatant.name().to_owned()))];
        reasons.extend((!complete).then(|| cite.source(Source::Ruling).because(Fact::CutShort)));
        reasons.extend(self.rules().house_reasons(|_| true));
        Ok(DangerAnswer {
            verdict: Verdict::new(format!(
                "Foes threaten {} against {}.",
                count(counts.len(), "square"),
                combatant.name()
            )),
            squares: counts
                .into_iter()
                .map(|((y, x), foes)| Danger {
                    at: Square::new(x, y),
                    foes,
                })
                .collect(),
            complete,
            reasons,
        })
    }
}

impl Inquiry<'_> {
    /// The squares that one foe threatens against `body`, which goes where `carrier` does. One may come more than once.
    fn danger_from(
        &self,
        foe: &Combatant,
        body: &Combatant,
        carrier: &Combatant,
    ) -> Budgeted<Vec<Square>> {
        let weapons: Vec<_> = foe.threatening().copied().collect();
        let mut squares = self.zone(foe.placed(), &weapons, Some(body))?.squares;
        // A big body may stand at the level of another of its squares, or be faced on one square and reached on another.
        let is_uneven = self
            .terrain
            .is_uneven(foe.zone().widened(carrier.width), &self.budget);
        if carrier.width == 1 || !(is_uneven || foe.facing.is_some()) {
            return Ok(squares);
        }
        let corners = foe
            .zone()
            .corners_of_those_over(carrier.width)
            .common(self.terrain.extent);
        let shown = Patch::new(corners.widened(carrier.width), squares.iter().copied());
        for at in corners.squares() {
            self.budget.spend(WORK_OF_A_PLACE)?;
            for position in carrier.positions_at(self.terrain, at, carrier.altitude, &self.budget) {
                let block = position.block;
                if !shown.any_in(block.area) && !block.overlaps(foe.position.block) {
                    let there = body.at(position).silhouette();
                    squares.extend(self.squares_threatened(foe.placed(), &there)?);
                }
            }
        }
        Ok(squares)
    }
}
