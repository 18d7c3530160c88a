//! Which of the states at one node are worth having. Of a flier's eighteen, two or three usually are.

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

impl Rival {
    pub const NO_ONE: Self = Self {
        carry: Carry::FRESH,
        rank: Rank {
            cost: u32::MAX,
            delay: u32::MAX,
        },
    };

    /// Its cost in half squares, with the half that a dear diagonal is owed.
    #[inline]
    pub fn halves(self) -> u64 {
        2 * u64::from(self.rank.cost) + u64::from(self.carry.odd)
    }
}

/// The best that a step could come to, known before its end is looked at.
#[derive(Clone, Copy)]
pub(super) struct Hope {
    /// The way that it goes on from.
    pub from: Rival,
    pub halves: u64,
    pub delay: u32,
    pub heading: Heading,
}

/// The half squares by which a way must be ahead to cost less, whatever diagonals are to come.
const CLEAR_LEAD: u64 = 2;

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
    /// The one stage that no step moves on from.
    last_stage: Stage,
    /// The half squares by which a way must be behind to be dropped unseen. Where its squares will be shown, one that is
    /// only as good may look straighter.
    margin: u64,
}

impl Rivalry {
    pub fn new(mover: &Mover<'_>, pace: Pace, is_shown: bool) -> Self {
        let mut rivalry = Self {
            turns: ByHeading::default(),
            handicaps: ByHeading::default(),
            is_parity_plain: mover.gait != Gait::Tumble && pace.clock().is_none(),
            first_stage: mover.pass.map_or(Stage::Started, |_| Stage::Ready),
            last_stage: mover.pass.map_or(Stage::Started, |_| Stage::Struck),
            margin: match is_shown {
                false => 0,
                true if mover.sky.is_open() => 1,
                true => CLEAR_LEAD,
            },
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

    /// That of a step in one of the [`DIRECTIONS`], or past those straight up or down, which costs `halves` and
    /// adds `delay` at least.
    #[inline]
    pub fn hope(&self, from: Rival, way: usize, halves: u32, delay: u32, heading: Heading) -> Hope {
        let turn = self.turns[from.carry.heading.index()]
            .get(way)
            .map_or(0, |turn| turn.cost);
        Hope {
            from,
            halves: from.halves() + u64::from(halves + 2 * turn),
            delay: from.rank.delay + delay,
            heading,
        }
    }

    /// Whether the cheapest way to a node leaves a step there no hope.
    #[inline]
    pub fn dashes(&self, lead: Rival, hope: Hope) -> bool {
        let own = hope.from;
        let handicap = self.handicaps[lead.carry.heading.index()][hope.heading.index()].cost;
        let margin = if lead.rank.delay <= hope.delay {
            self.margin
        } else {
            CLEAR_LEAD
        };
        lead.halves() + u64::from(2 * handicap) + margin <= hope.halves
            && self.is_parity_plain
            && lead.carry.has_skipped <= own.carry.has_skipped
            && lead.carry.stage == self.last_stage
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
