//! The shapes of an area, and what stops or shields from each.

mod outline;

pub(crate) use outline::{Figure, Outline, Template};

use crate::grid::{Block, Offset};
use crate::rules::settings::settings;
use crate::rules::{Clause, Cover, Reason, Rule, RuleSet, Source, distance};
use crate::units::Length;
use crate::units::keyword::keywords;

keywords! {
    /// The shape of an area.
    #[non_exhaustive]
    pub enum AreaShape: "a shape of area" {
        /// A sphere that does not turn corners, or with a caster and no origin, an aura.
        Burst = "burst",
        /// A sphere that does.
        Spread = "spread",
        /// A circle and what is below it, or in some games what is above it.
        Cylinder = "cylinder",
        /// The part of a burst that faces one way.
        Cone = "cone",
        /// A line, as far as the first barrier.
        Line = "line",
    }
}

settings! {
    struct AreaSettings {
        /// to a Reflex save, for cover from an area's origin
        reflex_cover_bonus: i32 = Kind::Number(0, 100), Areas;
        /// to a Reflex save, for a creature between an area's origin and the one who saves
        reflex_soft_cover_bonus: i32 = Kind::Number(0, 100), Areas;
        /// a cylinder rises from its origin, and needs a line of effect from there
        cylinders_rise: bool = Kind::Switch, Areas;
    }
}

impl AreaShape {
    /// Whether it points somewhere, from a corner of its caster's space.
    pub(crate) fn is_aimed(self) -> bool {
        matches!(self, Self::Cone | Self::Line)
    }

    /// What the game calls it, when it starts at an intersection.
    pub(crate) fn name(self, rules: &RuleSet) -> &'static str {
        match self {
            Self::Burst => &rules.words.burst,
            _ => self.word(),
        }
    }
}

/// Of the floors that meet at an origin, the nearest to its caster's feet, and of equals or with no caster, the lowest.
pub(crate) fn floor_to_start_on(floors: &[Length], feet: Option<Length>) -> Option<Length> {
    let rank = |&floor: &Length| (feet.map(|feet| (floor - feet).abs()), floor);
    floors.iter().copied().min_by_key(rank)
}

/// An aura is measured as a distance between creatures is, but height counts under every rule set.
pub(crate) fn is_in_aura(rules: &RuleSet, size: Length, space: Block, other: Block) -> bool {
    distance::of(rules, Offset::between(space, other)) <= size
}

/// Whether a creature in the way does anything for a Reflex save.
pub(crate) fn creatures_shield(rules: &RuleSet) -> bool {
    *rules.areas.reflex_soft_cover_bonus > 0
}

pub(crate) fn explain(rules: &RuleSet, template: Template) -> [Reason; 2] {
    let cite = rules.cite(Rule::Areas);
    let ruling = cite.source(Source::Ruling);
    let cylinder = rules.cite_setting(&rules.areas.cylinders_rise);
    let size = template.size;
    let name = template.shape.name(rules);
    let reach = cite.because(format!(
        "a square is in if its far corner is within {size}, counted from intersection to intersection"
    ));
    let own = match template.shape {
        AreaShape::Burst => cite.because(format!(
            "a {name} takes what it has a line of effect to, and turns no corner"
        )),
        AreaShape::Spread => cite
            .source(Source::Pathfinder)
            .because("a spread turns corners, counting the way round, and allows no cover"),
        AreaShape::Cylinder if template.falls() => {
            cylinder.because("a cylinder comes down from its circle, and ignores obstructions")
        }
        AreaShape::Cylinder => cylinder
            .because("a cylinder rises from its origin, and takes what it has a line of effect to"),
        AreaShape::Cone => ruling
            .because("a cone takes the cubes within 45 degrees of the nearest of 26 directions"),
        AreaShape::Line => {
            ruling.because("a line takes the cubes whose inside it crosses, until a barrier")
        }
    };
    [reach, own]
}

pub(crate) fn explain_short_cone(rules: &RuleSet) -> Reason {
    rules.cite(Rule::Areas).source(Source::Pathfinder).because(
        "but a straight cone of 15 ft has rows of 1, 3 and 3 squares from its caster's edge",
    )
}

pub(crate) fn explain_aura(rules: &RuleSet, size: Length) -> Reason {
    rules.cite_clause(Rule::Areas, Clause::BurstFromSpace).because(format!(
        "a burst from a creature takes what is within {size} of its space, and in its line of effect"
    ))
}

pub(crate) fn explain_best(rules: &RuleSet) -> Reason {
    rules.cite(Rule::Areas).source(Source::Ruling).because(
        "of the aims that its caster has a line of effect to, the best catches the most foes and no ally",
    )
}

/// `cover` is soft or ordinary.
pub(crate) fn explain_cover(rules: &RuleSet, name: &str, cover: Cover, obstacle: &str) -> Reason {
    let (degree, bonus) = match cover {
        Cover::Soft => ("soft cover", &rules.areas.reflex_soft_cover_bonus),
        _ => ("cover", &rules.areas.reflex_cover_bonus),
    };
    rules.cite_setting(bonus).because(format!(
        "{name} has {degree} from {obstacle}: {:+} on a Reflex save",
        **bonus
    ))
}

pub(crate) fn explain_swarm(rules: &RuleSet, name: &str) -> Reason {
    rules
        .cite(Rule::Swarm)
        .source(Source::Pathfinder)
        .because(format!("{name} is a swarm, and takes half as much again"))
}
