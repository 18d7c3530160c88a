//! Answers about an encounter: the rules, applied to creatures on a map.

mod approach;
mod attack;
mod board;
mod check;
mod cover;
mod danger;
mod findings;
mod fits;
mod flanking;
mod house;
mod lookup;
mod maneuver;
mod matchups;
mod movement;
mod occupied;
mod piece;
mod reach;
mod terrain;
#[cfg(test)]
mod tests;
mod threat;
pub(crate) mod words;

use std::sync::Arc;

pub use approach::{ApproachAnswer, ApproachQuestion, Place};
pub use attack::{AttackAnswer, AttackQuestion, DamageDealt, Remedy, RemedyKind, Target, WheelReach};
pub use board::Token;
pub use check::CheckAnswer;
pub use cover::Cover;
pub use danger::{Danger, DangerAnswer, DangerQuestion};
pub use findings::Finding;
pub use fits::{Fit, FitsAnswer, FitsQuestion};
pub use flanking::Flank;
pub use lookup::{RuleEntry, RuleKey, RulesAnswer, RulesQuestion, SizeAnswer, SizeQuestion, SizeRow};
pub use maneuver::{ManeuverAnswer, ManeuverQuestion, ManeuverRoll};
pub use matchups::{Matchup, MatchupsAnswer, MatchupsQuestion};
pub use movement::{Gait, MoveAnswer, MoveQuestion, Provocation, RangeAnswer, RangeQuestion, Reachable};
pub(crate) use piece::{Piece, Strike};
pub use threat::{ThreatAnswer, ThreatQuestion};

use crate::encounter::Encounter;
use crate::error::Error;
use crate::grid::{Area, Buckets, work};
use crate::rules::RuleSet;
use terrain::Terrain;

/// The steps of [`work`] that one question may take: some seconds.
const MOST_WORK: i64 = 1_000_000_000;

/// The answer, or a refusal if it would take too long.
pub(crate) fn bounded<T>(answer: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    work::within(MOST_WORK, answer).unwrap_or_else(|| {
        Err(Error::new("this question is past the limit of work; try a shorter distance, or fewer creatures or walls"))
    })
}

/// Answers questions about one encounter. Building it indexes the map, so keep it for as long as the encounter stands.
///
/// ```
/// use armspan::{AttackQuestion, Creature, Referee, Rules, Setup, Size};
///
/// let encounter = Setup::new(Rules::Chart)
///     .creature(Creature::new("Pip", Size::Small, [3, 5]))
///     .creature(Creature::new("Ogre", Size::Large, [5, 5]))
///     .validate()?;
/// let referee = Referee::new(encounter);
/// assert!(referee.attack(&AttackQuestion::new("Ogre", "Pip"))?.can_attack);
/// assert!(!referee.attack(&AttackQuestion::new("Pip", "Ogre"))?.can_attack);
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    encounter: Encounter,
    pub(crate) terrain: Arc<Terrain>,
    pieces: Vec<Piece>,
    /// The pieces, filed by where they stand.
    standing: Buckets,
}

impl Referee {
    /// A referee for `encounter`.
    pub fn new(encounter: Encounter) -> Self {
        let terrain = Arc::new(Terrain::new(&encounter.map));
        Self::on(terrain, encounter)
    }

    /// A referee for a later state of the encounter. If an [`Edit`](crate::Edit) left the map alone, its index is
    /// shared and not built again.
    #[must_use]
    pub fn after(&self, encounter: Encounter) -> Self {
        if Arc::ptr_eq(&self.encounter.map, &encounter.map) {
            Self::on(Arc::clone(&self.terrain), encounter)
        } else {
            Self::new(encounter)
        }
    }

    fn on(terrain: Arc<Terrain>, encounter: Encounter) -> Self {
        let pieces = Piece::all(&encounter, &terrain);
        let standing = Buckets::of_areas(pieces.iter().map(|piece| (piece.id, piece.stance.block.area)));
        Self { encounter, terrain, pieces, standing }
    }

    /// The encounter that the answers are about.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.encounter.ruleset
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn piece(&self, name: &str) -> Result<&Piece, Error> {
        Ok(&self.pieces[self.encounter.index_of(name)?])
    }

    /// Two different creatures.
    pub(crate) fn pair(&self, first: &str, second: &str) -> Result<[&Piece; 2], Error> {
        let pair = [self.piece(first)?, self.piece(second)?];
        if pair[0].id == pair[1].id {
            return Err(Error::new(format!("{} is named twice; name two different creatures", pair[0].name())));
        }
        Ok(pair)
    }

    /// The pieces with a square in `area`. One may come more than once.
    fn touching(&self, area: Area) -> impl Iterator<Item = &Piece> {
        let near = self.standing.near(area).flatten().map(|&id| &self.pieces[id as usize]);
        near.filter(move |piece| piece.stance.block.area.overlaps(area))
    }

    /// The pieces with a square in `area` that pass `keep`, each once, in the encounter's order.
    pub(crate) fn gather(&self, area: Area, keep: impl Fn(&Piece) -> bool) -> Vec<&Piece> {
        let mut found: Vec<&Piece> = self.touching(area).filter(|piece| keep(piece)).collect();
        work::spend(4 * found.len());
        found.sort_unstable_by_key(|piece| piece.id);
        found.dedup_by_key(|piece| piece.id);
        found
    }
}
