//! Reach under either mechanism, and which grid offsets a reach covers.

use derive_more::Display;

use super::{Body, Mechanism, Rule, RuleSet, Source, Weapon, Why};
use crate::grid::Offset;
use crate::units::Length;

/// What a melee attack covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub reach: Length,
    /// Nothing within this reach can be struck.
    pub dead_zone: Option<Length>,
}

#[derive(Display)]
#[display("a swarm has reach 0: it attacks only what is in its space")]
struct SwarmReach;

impl RuleSet {
    /// Under the wheel mechanism this is before any level penalty, and not yet a reach on the grid.
    pub fn span(&self, body: &Body, weapon: &Weapon, why: &mut Why) -> Span {
        if body.frame.swarm {
            why.note(self.cite(Rule::Swarm).source(Source::Pathfinder), SwarmReach);
            return Span::default();
        }
        match &self.mechanism {
            Mechanism::Chart(chart) => chart.span(self, body, weapon, why),
            Mechanism::Wheel(wheel) => Span { reach: wheel.reach(self, body, weapon, why), dead_zone: None },
        }
    }

    /// The most squares that `span` can cover in a straight line.
    pub fn squares_at_most(&self, span: Span) -> i32 {
        match self.wheel() {
            Some(wheel) => wheel.squares_reached(span.reach).unwrap_or(0),
            None => span.reach.count(Length::SQUARE),
        }
    }

    pub fn distance(&self, offset: Offset) -> Length {
        Length::squares(offset.squares(*self.diagonals))
    }

    /// Whether `offset` is the second diagonal of a reach of exactly 10 ft: too far by distance alone.
    pub fn is_second_diagonal(&self, reach: Length, offset: Offset) -> bool {
        reach == Length::feet(10) && offset.longest == 2 && self.distance(offset) > reach
    }

    #[inline]
    pub fn covers(&self, reach: Length, offset: Offset) -> bool {
        self.distance(offset) <= reach || (*self.second_diagonal && self.is_second_diagonal(reach, offset))
    }

    #[inline]
    pub fn in_dead_zone(&self, span: Span, offset: Offset) -> bool {
        span.dead_zone.is_some_and(|dead_zone| {
            let own_square =
                offset == Offset::NONE && self.chart().is_some_and(|chart| *chart.own_square_beats_dead_zone);
            !own_square && self.covers(dead_zone, offset)
        })
    }
}
