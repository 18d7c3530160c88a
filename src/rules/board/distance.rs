//! Distance on the grid, and the cubes that a creature fills.

use derive_more::Display;

use crate::grid::{Area, Block, Diagonals, Offset};
use crate::rules::settings::settings;
use crate::rules::{Reason, RuleSet};
use crate::units::Length;

settings! {
    struct DistanceSettings {
        /// whether diagonals cost 5, 10, 5… or 5 each
        diagonals: Diagonals = Kind::Choice(&["alternating", "equal"]), Distance;
        /// a 10-ft reach covers the second diagonal
        second_diagonal: bool = Kind::Switch, SecondDiagonal;
    }
}

#[derive(Display)]
#[display("a reach of 10 ft {} the second diagonal", if *_0 { "also covers" } else { "stops short of" })]
struct SecondDiagonal(bool);

/// A creature fills a cube as wide as its footprint, from the layer that its feet are in.
#[inline]
pub(crate) fn cubes(area: Area, feet: Length, width: i32) -> Block {
    Block { area, base: feet.count(Length::SQUARE), cubes: width }
}

#[inline]
pub(crate) fn of(rules: &RuleSet, offset: Offset) -> Length {
    Length::squares(offset.squares(*rules.distance.diagonals))
}

/// Whatever the rule set's own diagonals.
#[inline]
pub(crate) fn alternating(offset: Offset) -> Length {
    Length::squares(offset.squares(Diagonals::Alternating))
}

/// Whether `offset` is the second diagonal of a reach of exactly two squares: too far by distance alone.
pub(crate) fn is_second_diagonal(rules: &RuleSet, reach: Length, offset: Offset) -> bool {
    reach == Length::squares(2) && offset.longest == 2 && of(rules, offset) > reach
}

pub(crate) fn explain_second_diagonal(rules: &RuleSet) -> Reason {
    let switch = &rules.distance.second_diagonal;
    rules.cite_setting(switch).because(SecondDiagonal(**switch))
}

#[inline]
pub(crate) fn is_within(rules: &RuleSet, reach: Length, offset: Offset) -> bool {
    of(rules, offset) <= reach || (*rules.distance.second_diagonal && is_second_diagonal(rules, reach, offset))
}

/// The fewest squares of reach that cover `offset`.
pub(crate) fn squares_to_cover(rules: &RuleSet, offset: Offset) -> i32 {
    let by_distance = offset.squares(*rules.distance.diagonals);
    let covers = |&squares: &i32| is_within(rules, Length::squares(squares), offset);
    (offset.longest..by_distance).find(covers).unwrap_or(by_distance)
}
