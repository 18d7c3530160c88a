//! Cover from walls and from creatures.

use derive_more::Display;

use crate::rules::settings::settings;
use crate::rules::{Profile, Reason, Rule, RuleSet};
use crate::units::keyword::keywords;

keywords! {
    /// How well a target is shielded.
    #[non_exhaustive]
    pub enum Cover: "a kind of cover" {
        /// In the open.
        None = "none",
        /// A bonus to AC, and no attack of opportunity.
        Cover = "cover",
        /// No attack, no threat and no flank.
        Total = "total",
    }
}

settings! {
    struct CoverSettings {
        /// creatures give cover
        soft_cover: bool = Kind::Switch, Cover;
    }
}

#[derive(Display)]
enum Fact {
    #[display("cover from {_0}, which also stops attacks of opportunity")]
    Cover(String),
    #[display("total cover: {_0} is in the way of every line")]
    Total(String),
    #[display("{_0} is in the way, but creatures give no cover")]
    NoSoftCover(String),
}

/// Whether a line through this creature's space is spoilt.
#[inline]
pub(crate) fn is_given_by(rules: &RuleSet, creature: &Profile) -> bool {
    *rules.cover.soft_cover && !creature.is_slight() && creature.status.no_obstacle.is_none()
}

/// The cover between two squares, and what gives it.
///
/// `walls` holds what blocks each of the four lines from each of the attacker's corners, and `creature_from` finds a
/// creature on a line from one corner.
pub(crate) fn between_squares<T: Copy>(
    adjacent: bool,
    walls: &[[Option<T>; 4]; 4],
    creature_from: impl Fn(usize) -> Option<T>,
) -> (Cover, Option<T>) {
    let first_wall = walls.as_flattened().iter().flatten().next().copied();
    if walls.as_flattened().iter().all(Option::is_some) {
        return (Cover::Total, first_wall);
    }
    if adjacent {
        return (if first_wall.is_some() { Cover::Cover } else { Cover::None }, first_wall);
    }
    // The attacker picks a corner. A corner that only a creature spoils is the one worth naming.
    let mut creature = None;
    for corner in (0..4).filter(|&corner| walls[corner].iter().all(Option::is_none)) {
        creature = creature_from(corner);
        if creature.is_none() {
            return (Cover::None, None);
        }
    }
    (Cover::Cover, creature.or(first_wall))
}

/// Says what `obstacle` does. With no cover, it is a creature that a house rule took out of the way.
pub(crate) fn explain(rules: &RuleSet, cover: Cover, obstacle: String) -> Reason {
    match cover {
        Cover::Total => rules.cite(Rule::Cover).because(Fact::Total(obstacle)),
        Cover::Cover => rules.cite(Rule::Cover).because(Fact::Cover(obstacle)),
        Cover::None => rules.cite_setting(&rules.cover.soft_cover).because(Fact::NoSoftCover(obstacle)),
    }
}
