//! Cover from walls and from creatures.

use derive_more::Display;

use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Source};
use crate::units::keyword::keywords;

keywords! {
    /// How well a target is shielded.
    #[non_exhaustive]
    pub enum Cover: "a degree of cover" {
        /// In the open.
        None = "none",
        /// More than half of the target shows.
        Partial = "partial",
        /// The usual.
        Cover = "cover",
        /// As behind an arrow slit.
        Improved = "improved",
        /// No attack.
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
    #[display("partial cover from {_0}: more than half of the target's squares are clear")]
    Partial(String),
    #[display("{_0} is in the way, but {_1}")]
    Waived(String, &'static str),
    #[display("the game master calls the cover {}", if *_0 == Cover::Cover { "ordinary" } else { _0.word() })]
    Called(Cover),
}

/// Whether a line through this creature's space is spoilt.
#[inline]
pub(crate) fn is_given_by(rules: &RuleSet, creature: &Combatant) -> bool {
    *rules.cover.soft_cover
        && !creature.is_slight()
        && creature.status.no_obstacle.is_none()
        && creature.mount.is_none()
}

/// What blocks each of the four lines from each of the attacker's corners.
pub(crate) type Fans<T> = [[Option<T>; 4]; 4];

/// The cover on the lines between two squares or spaces, and what gives it.
///
/// They go to the `top` of the target and to its `feet`. `creature_from` finds a creature on a line from one corner.
pub(crate) fn on_lines<T: Copy>(
    adjacent: bool,
    [top, feet]: [&Fans<T>; 2],
    is_floor: impl Fn(&T) -> bool,
    creature_from: impl Fn(usize) -> Option<T>,
) -> (Cover, Option<T>) {
    if top.as_flattened().iter().all(Option::is_some) {
        return (Cover::Total, top[0][0]);
    }
    let mut found = feet.as_flattened().iter().flatten().copied();
    if let Some(wall) = found.clone().find(|it| adjacent && !is_floor(it)) {
        return (Cover::Cover, Some(wall));
    }
    // The attacker picks a corner. A corner that only a creature spoils is the one worth naming.
    let mut creature = None;
    for corner in (0..4).filter(|&corner| feet[corner].iter().all(Option::is_none)) {
        creature = if adjacent {
            None
        } else {
            creature_from(corner)
        };
        if creature.is_none() {
            return (Cover::None, None);
        }
    }
    (Cover::Cover, creature.or(found.next()))
}

/// A friend whose square a creature is moving through gives it no cover.
pub(crate) fn is_given_in_passing(creature: &Combatant, mover: &Combatant) -> bool {
    !creature.is_ally_of(mover)
}

/// For a shot that has cover: the degree of it, when so many of the target's squares are clear from the best corner.
pub(crate) fn against_a_shot(clear: usize, squares: usize) -> Cover {
    if 2 * clear > squares {
        Cover::Partial
    } else {
        Cover::Cover
    }
}

/// Says what `obstacle` does.
pub(crate) fn explain(rules: &RuleSet, cover: Cover, obstacle: String) -> Reason {
    let cite = rules.cite(Rule::Cover);
    match cover {
        Cover::Total => cite.because(Fact::Total(obstacle)),
        Cover::Partial => cite.source(Source::Ruling).because(Fact::Partial(obstacle)),
        _ => cite.because(Fact::Cover(obstacle)),
    }
}

/// Why a creature that is in the way gives no cover.
pub(crate) fn explain_waived(rules: &RuleSet, (creature, name): (&Combatant, &str)) -> Reason {
    let ruling = rules.cite(Rule::Cover).source(Source::Ruling);
    let name = name.to_owned();
    match *rules.cover.soft_cover {
        false => rules
            .cite_setting(&rules.cover.soft_cover)
            .because(Fact::Waived(name, "creatures give no cover")),
        true if creature.is_slight() => ruling.because(Fact::Waived(
            name,
            "a swarm or a creature below Small gives no cover",
        )),
        true => ruling.because(Fact::Waived(name, "a helpless creature gives no cover")),
    }
}

pub(crate) fn explain_called(rules: &RuleSet, cover: Cover) -> Reason {
    rules.cite(Rule::Cover).because(Fact::Called(cover))
}

/// Why a low obstacle that is in the way gives no cover.
pub(crate) fn explain_low(rules: &RuleSet, obstacle: &str) -> Reason {
    let range = &rules.height.low_cover_range;
    let unless = format!(
        "it is low: it covers only a target within {} of it and no farther than the attacker",
        **range
    );
    rules
        .cite_setting(range)
        .because(format!("{obstacle} is in the way, but {unless}"))
}
