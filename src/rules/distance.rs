//! Distance on the grid, and the cubes that a creature fills.

use derive_more::Display;

use crate::grid::{Area, Block, Diagonals, Offset};
use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Silhouette, Why};
use crate::units::Length;
use crate::units::keyword::Keyword;
use crate::units::words::count;

settings! {
    struct DistanceSettings {
        /// whether diagonals cost 5, 10, 5… or 5 each
        diagonals: Diagonals = Kind::Choice(Diagonals::WORDS), Distance;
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
    Block {
        area,
        base: feet.count(Length::SQUARE),
        cubes: width,
    }
}

#[inline]
pub(crate) fn of(rules: &RuleSet, offset: Offset) -> Length {
    Length::squares(offset.squares(*rules.distance.diagonals))
}

/// Whether a house rule on diagonals has a part in this offset, and whether it is the shorter for their being equal.
pub(crate) fn diagonals_in(rules: &RuleSet, offset: Offset) -> (bool, bool) {
    let diagonals = &rules.distance.diagonals;
    let matter = offset.middle > 1;
    (
        diagonals.house && matter,
        **diagonals == Diagonals::Equal && matter,
    )
}

/// A reason about the distance between two blocks, with its source.
pub(crate) fn because(
    rules: &RuleSet,
    from: Block,
    to: Block,
    fact: impl std::fmt::Display,
) -> Reason {
    let offset = rules.offset(from, to);
    let in_plan = Offset::between(from.flattened(), to.flattened());
    let (house, equal) = diagonals_in(rules, offset);
    rules
        .cite(Rule::Distance)
        .ruling_if(equal || offset != in_plan)
        .house_if(house)
        .because(fact.to_string())
}

/// The distance between two shapes, with its arithmetic.
pub(crate) fn explain(
    rules: &RuleSet,
    from: &Silhouette,
    to: &Silhouette,
    why: &mut Why,
) -> Length {
    let offset = rules.offset(from.block, to.block);
    let distance = of(rules, offset);
    let steps = count(offset.longest, "step");
    let diagonals = match (offset.middle, *rules.distance.diagonals) {
        (0, _) => String::new(),
        (slanted, Diagonals::Equal) => format!(", {slanted} of them diagonal at 5 ft each"),
        (slanted, _) => format!(", {slanted} of them diagonal at 5 and 10 ft in turn"),
    };
    let fact = format!(
        "{distance} for {steps} between the nearest squares{diagonals}, whatever lies between"
    );
    why.extend([because(rules, from.block, to.block, fact)]);
    if from.feet != to.feet {
        let counted = rules.how_height_counts();
        why.note(
            rules.cite(Rule::Height),
            format!(
                "they stand at {} and {}; height {counted}",
                from.feet, to.feet
            ),
        );
    }
    distance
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
    of(rules, offset) <= reach
        || (*rules.distance.second_diagonal && is_second_diagonal(rules, reach, offset))
}

/// The fewest squares of reach that cover `offset`.
pub(crate) fn squares_to_cover(rules: &RuleSet, offset: Offset) -> i32 {
    let by_distance = offset.squares(*rules.distance.diagonals);
    let covers = |&squares: &i32| is_within(rules, Length::squares(squares), offset);
    (offset.longest..by_distance)
        .find(covers)
        .unwrap_or(by_distance)
}
