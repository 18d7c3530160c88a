//! The shapes of an area, and what stops or shields from each.

use crate::grid::Offset;
use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Source, distance};
use crate::units::Length;
use crate::units::keyword::keywords;

keywords! {
    /// The shape of an area.
    #[non_exhaustive]
    pub enum AreaShape: "a shape of area" {
        /// A sphere that does not turn corners.
        Burst = "burst",
        /// A sphere that does.
        Spread = "spread",
        /// A circle and all below it, whatever is in the way.
        Cylinder = "cylinder",
        /// A quarter of a burst.
        Cone = "cone",
        /// A level line, as far as the first barrier.
        Line = "line",
    }
}

settings! {
    struct AreaSettings {
        /// to a Reflex save, for cover from an area's origin
        reflex_cover_bonus: i32 = Kind::Number(0, 100), Areas;
    }
}

impl AreaShape {
    /// Whether it points somewhere, from a corner of its caster's space.
    pub(crate) fn is_aimed(self) -> bool {
        matches!(self, Self::Cone | Self::Line)
    }

    pub(crate) fn allows_cover(self) -> bool {
        !matches!(self, Self::Spread | Self::Cylinder)
    }
}

/// The text counts every second diagonal double, so the three rule sets agree.
#[inline]
pub(crate) fn is_within(size: Length, offset: Offset) -> bool {
    distance::alternating(offset) <= size
}

pub(crate) fn explain(rules: &RuleSet, shape: AreaShape, size: Length) -> [Reason; 2] {
    let cite = rules.cite(Rule::Areas);
    let ruling = rules.cite(Rule::Areas).source(Source::Ruling);
    let reach = cite.because(format!(
        "a square is in if its far corner is within {size}, counted from intersection to intersection"
    ));
    let own = match shape {
        AreaShape::Burst => {
            cite.because("a burst takes what it has a line of effect to, and turns no corner")
        }
        AreaShape::Spread => {
            cite.because("a spread turns corners, counting the way round, and allows no cover")
        }
        AreaShape::Cylinder => {
            cite.because("a cylinder comes down from its circle, and ignores obstructions")
        }
        AreaShape::Cone => ruling
            .because("a cone is the quarter of a burst that faces the nearest of eight directions"),
        AreaShape::Line => ruling.because(
            "a line is level, and takes the squares whose inside it crosses until a barrier",
        ),
    };
    [reach, own]
}

pub(crate) fn explain_cover(rules: &RuleSet, name: &str, obstacle: &str) -> Reason {
    let bonus = &rules.areas.reflex_cover_bonus;
    rules.cite_setting(bonus).because(format!(
        "{name} has cover from {obstacle}: {:+} on a Reflex save",
        **bonus
    ))
}

pub(crate) fn explain_swarm(rules: &RuleSet, name: &str) -> Reason {
    rules
        .cite(Rule::Swarm)
        .source(Source::Pathfinder)
        .because(format!("{name} is a swarm, and takes half as much again"))
}
