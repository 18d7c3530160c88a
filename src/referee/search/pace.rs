//! A mover's speeds, and what makes one way better than another.

use std::collections::BTreeMap;
use std::ops::Add;

use super::mover::{Mover, Node};
use super::walk::Walk;
use crate::rules::movement::medium::Medium;
use crate::rules::movement::speed::Travel;
use crate::rules::movement::{gait, speed, walk};
use crate::units::Length;

/// The ticks in one move, before common factors are taken out. Every usual speed in squares divides it.
const TICKS: u32 = 5040;

/// Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// In squares, or for a mover that hastens, in ticks.
    pub cost: u32,
    /// What parts two ways of one cost, so that both take as many moves.
    pub delay: u32,
}

impl Add for Rank {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            cost: self.cost.saturating_add(other.cost),
            delay: self.delay.saturating_add(other.delay),
        }
    }
}

/// The ticks that one square takes at each of a mover's speeds.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    a_move: u32,
    walking: u32,
    flying: u32,
    swimming: u32,
    burrowing: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// It has one speed.
    Even,
    /// It has another if it leaves the floor, so each step in the air is a delay.
    Grounded,
    /// Its speed changes on the way, and the delay is the time.
    Mixed(Clock),
    /// The same, but the cost is the time, and the delay is the squares.
    Hasty(Clock),
}

fn common_factor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

/// Where speeds are mixed, a step is at the fly speed if either end is in the air.
#[inline]
fn is_on_the_wing(from: &Node, to: &Node) -> bool {
    from.position.aloft || to.position.aloft
}

impl Clock {
    #[inline]
    fn of_a_square(self, from: &Node, to: &Node) -> u32 {
        match to.footing.medium {
            _ if is_on_the_wing(from, to) => self.flying,
            Medium::Swim(_) => self.swimming,
            Medium::Burrow => self.burrowing,
            Medium::Air | Medium::Flounder(_) => self.walking,
        }
    }
}

impl Pace {
    /// Of a step that costs so many squares.
    #[inline]
    pub fn rank(self, from: &Node, to: &Node, squares: u32) -> Rank {
        match self {
            Self::Even => self.timed(squares, 0),
            Self::Grounded => self.timed(squares, to.position.aloft.into()),
            Self::Mixed(clock) | Self::Hasty(clock) => {
                self.timed(squares, squares.saturating_mul(clock.of_a_square(from, to)))
            }
        }
    }

    /// The least that a step adds, given where it ends.
    #[inline]
    pub fn least_delay(self, ends_aloft: bool) -> u32 {
        (matches!(self, Self::Grounded) && ends_aloft).into()
    }

    /// Of a turn in flight that costs so many squares.
    pub fn rank_of_a_turn(self, squares: u32) -> Rank {
        let ticks = self.clock().map_or(0, |clock| squares * clock.flying);
        self.timed(squares, ticks)
    }

    #[inline]
    fn timed(self, squares: u32, ticks: u32) -> Rank {
        let (cost, delay) = match self {
            Self::Hasty(_) => (ticks, squares),
            _ => (squares, ticks),
        };
        Rank { cost, delay }
    }

    pub fn clock(self) -> Option<Clock> {
        match self {
            Self::Mixed(clock) | Self::Hasty(clock) => Some(clock),
            Self::Even | Self::Grounded => None,
        }
    }

    pub fn squares(self, rank: Rank) -> u32 {
        self.timed(rank.cost, rank.delay).cost
    }

    /// The least that one square adds to a cost.
    pub fn least_of_a_square(self) -> u32 {
        let Self::Hasty(clock) = self else {
            return 1;
        };
        let ashore = clock.walking.min(clock.flying);
        ashore.min(clock.swimming).min(clock.burrowing)
    }
}

impl Mover<'_> {
    /// Whether its speed may change on the way.
    pub fn has_mixed_speeds(&self) -> bool {
        let mover = self.combatant;
        self.inquiry.terrain.zones.has_deep_water() && (mover.swim_speed.is_some() || mover.digs())
    }

    /// Whether the costs of its searches are in time, and not in squares.
    pub fn counts_time(&self) -> bool {
        self.hastens && self.has_mixed_speeds()
    }

    /// How many moves' worth a move of its kind may go.
    pub(in crate::referee) fn most_moves(&self) -> Option<i32> {
        if self.pass.is_some() {
            return Some(1);
        }
        self.inquiry
            .ask(|rules| Some(gait::limit(rules, self.combatant, self.gait)?.times))
    }

    /// Whether it is at its fly speed even on the floor.
    fn is_flown(&self) -> bool {
        let mover = self.combatant;
        let needs_its_speed = speed::flies_faster(mover) && self.most_moves().is_some();
        mover.can_fly() && (self.skims || mover.is_in_flight() || needs_its_speed)
    }

    fn speed_through(&self, medium: Medium, is_on_the_wing: bool) -> Length {
        let mover = self.combatant;
        let is_flown = is_on_the_wing && mover.can_fly();
        let own = match medium {
            _ if is_flown => mover.fly_speed,
            Medium::Swim(_) => mover.swim_speed,
            Medium::Burrow => mover.burrow_speed,
            Medium::Air | Medium::Flounder(_) => mover.fly_speed.filter(|_| self.is_flown()),
        };
        self.slowed(own)
    }

    /// What it has of one of its speeds, or with none, of its speed on land.
    fn slowed(&self, own: Option<Length>) -> Length {
        let mover = self.combatant;
        speed::slowed(
            self.inquiry.rules,
            mover,
            self.gait,
            own.unwrap_or(mover.speed),
        )
    }

    /// On foot, on the wing, swimming and burrowing.
    fn mixed_speeds(&self) -> [Length; 4] {
        let mover = self.combatant;
        [
            self.speed_through(Medium::Air, false),
            self.speed_through(Medium::Air, true),
            self.slowed(mover.swim_speed),
            self.slowed(mover.burrow_speed.filter(|_| mover.digs())),
        ]
    }

    pub(super) fn pace(&self) -> Pace {
        if !self.has_mixed_speeds() {
            let may_take_off = self.sky.is_open() && !self.is_flown();
            return if may_take_off {
                Pace::Grounded
            } else {
                Pace::Even
            };
        }
        let squares = |speed: Length| (speed.count(Length::SQUARE) as u32).clamp(1, TICKS);
        let ticks = self.mixed_speeds().map(|speed| TICKS / squares(speed));
        let factor = ticks.into_iter().fold(TICKS, common_factor);
        let [walking, flying, swimming, burrowing] = ticks.map(|ticks| ticks / factor);
        let clock = Clock {
            a_move: TICKS / factor,
            walking,
            flying,
            swimming,
            burrowing,
        };
        if self.hastens {
            Pace::Hasty(clock)
        } else {
            Pace::Mixed(clock)
        }
    }

    /// The best that it could have on any way.
    pub fn top_speed(&self) -> Length {
        if self.has_mixed_speeds() {
            return self.mixed_speeds().into_iter().max().unwrap_or_default();
        }
        self.one_speed(false).max(self.one_speed(true))
    }

    /// No way that takes so many moves has a greater cost than this.
    pub fn cost_of_moves(&self, moves: i32) -> u32 {
        match self.pace() {
            Pace::Hasty(clock) => clock.a_move * moves as u32,
            _ => (self.top_speed() * moves).count(Length::SQUARE) as u32,
        }
    }

    /// `limit`, or less if a move of its kind cannot go so far.
    pub(super) fn within_its_kind(&self, limit: u32) -> u32 {
        self.most_moves()
            .map_or(limit, |moves| limit.min(self.cost_of_moves(moves)))
    }

    /// For one whose speeds are not mixed.
    pub fn one_speed(&self, takes_off: bool) -> Length {
        let is_flown = takes_off || self.is_flown();
        self.inquiry
            .ask(|rules| speed::of_a_move(rules, self.combatant, self.gait, is_flown))
    }

    pub fn travel(&self, walk: &Walk) -> Travel {
        Travel {
            steps: walk.steps.len(),
            cost: walk.length(),
            speed: self.speed_on(walk),
        }
    }

    /// The speed that it has on this walk.
    pub fn speed_on(&self, walk: &Walk) -> Length {
        if self.has_mixed_speeds() && walk.cost > 0 {
            speed::over(&self.legs(walk))
        } else {
            self.one_speed(walk.leaves_the_ground())
        }
    }

    /// The same for a way of which only the rank is known.
    pub(super) fn speed_for(&self, pace: Pace, rank: Rank) -> Length {
        let Some(clock) = pace.clock() else {
            return self.one_speed(rank.delay > 0);
        };
        let own = pace.timed(rank.cost, rank.delay);
        let length = i128::from(Length::squares(own.cost as i32).nanometres());
        let speed = length * i128::from(clock.a_move) / i128::from(own.delay.max(1));
        Length::from_nanometres(speed).unwrap_or_default()
    }

    /// What a walk costs at each of the speeds that it is made at.
    pub fn legs(&self, walk: &Walk) -> BTreeMap<Length, Length> {
        let mut legs = BTreeMap::new();
        let mut odd = false;
        for (step, ends) in walk.steps.iter().zip(walk.nodes.windows(2)) {
            let cost = walk::cost(self.inquiry.rules, step, odd);
            odd = cost.odd;
            let speed = self.speed_through(step.footing.medium, is_on_the_wing(&ends[0], &ends[1]));
            let leg: &mut Length = legs.entry(speed).or_default();
            *leg = *leg + Length::squares(cost.squares as i32);
        }
        legs
    }
}
