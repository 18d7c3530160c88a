//! Which of a flier's states at one node are worth having. Of its eighteen, two or three usually are.

use super::carry::Carry;
use super::mover::Mover;
use super::pace::{Pace, Rank};
use super::pass::Stage;
use crate::grid::DIRECTIONS;
use crate::rules::Gait;
use crate::rules::movement::fly::Heading;

/// One way to have come to a node.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub carry: Carry,
    pub rank: Rank,
}

type ByHeading<T> = [T; Heading::COUNT];

pub(super) struct Rivalry {
    /// From each heading to each of the [`DIRECTIONS`].
    turns: ByHeading<[Rank; DIRECTIONS.len()]>,
    /// The most that the next turn could cost more from one heading than from another.
    handicaps: ByHeading<ByHeading<Rank>>,
    /// Whether a dear diagonal adds one square, whichever step it falls on.
    is_parity_plain: bool,
    /// Before this stage of a pass, a dearer way may strike sooner.
    first_stage: Stage,
}

impl Rivalry {
    pub fn new(mover: &Mover<'_>, pace: Pace) -> Self {
        let mut rivalry = Self {
            turns: ByHeading::default(),
            handicaps: ByHeading::default(),
            is_parity_plain: mover.gait != Gait::Tumble && pace.clock().is_none(),
            first_stage: mover.pass.map_or(Stage::Started, |_| Stage::Ready),
        };
        if !mover.pays_to_turn {
            return rivalry;
        }
        let costs = |from: Heading| {
            DIRECTIONS.map(|way| from.turn_to(Heading::of(way)).cost(mover.inquiry.rules))
        };
        let all = Heading::all().map(costs);
        for (one, own) in all.iter().enumerate() {
            rivalry.turns[one] = own.map(|squares| pace.rank_of_a_turn(squares));
            for (other, theirs) in all.iter().enumerate() {
                let more = own.iter().zip(theirs).map(|(a, b)| a.saturating_sub(*b));
                rivalry.handicaps[one][other] = pace.rank_of_a_turn(more.max().unwrap_or(0));
            }
        }
        rivalry
    }

    /// The rank at which `one` is as good as `other` would be at that rank, headings aside.
    #[inline]
    fn evened(&self, one: Rival, other: Carry) -> Option<Rank> {
        let carry = one.carry;
        let is_alike = carry.has_skipped == other.has_skipped
            && carry.stage == other.stage
            && carry.stage >= self.first_stage
            && (carry.odd == other.odd || self.is_parity_plain);
        let dear_diagonal = Rank {
            cost: (carry.odd && !other.odd).into(),
            delay: 0,
        };
        is_alike.then(|| one.rank + dear_diagonal)
    }

    /// Whether `one` does as well as `other`, whatever comes next.
    #[inline]
    pub fn outdoes(&self, one: Rival, other: Rival) -> bool {
        let handicap = self.handicaps[one.carry.heading.index()][other.carry.heading.index()];
        self.evened(one, other.carry)
            .is_some_and(|rank| rank + handicap <= other.rank)
    }

    /// A bit for each of the [`DIRECTIONS`] in which `one` does better than `other`, or as well if it `wins_ties`.
    #[inline]
    pub fn ways_won(&self, one: Rival, other: Rival, wins_ties: bool) -> u8 {
        let Some(rank) = self.evened(one, other.carry) else {
            return 0;
        };
        let own = &self.turns[one.carry.heading.index()];
        let theirs = &self.turns[other.carry.heading.index()];
        let mut ways = 0;
        for way in 0..DIRECTIONS.len() {
            let order = (rank + own[way]).cmp(&(other.rank + theirs[way]));
            ways |= u8::from(order.is_lt() || (order.is_eq() && wins_ties)) << way;
        }
        ways
    }
}
