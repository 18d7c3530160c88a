//! What is asked about an area, and what comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::Square;
use crate::referee::Verdict;
use crate::rules::{AreaShape, Reason};
use crate::units::Length;

/// Who is in an area? A grid intersection is named for the square that it is the top-left corner of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AreaQuestion {
    /// The shape.
    pub shape: AreaShape,
    /// Its radius or length.
    pub feet: Length,
    /// The intersection that it starts from. By default a cone or a line starts at the best corner of its caster's space.
    #[serde(default)]
    pub at: Option<Square>,
    /// The height of that above floor 0. By default the floor there, or for a cone or a line, its caster's feet.
    #[serde(default)]
    pub elevation: Option<Length>,
    /// For a cone or a line, an intersection that it points at.
    #[serde(default)]
    pub toward: Option<Square>,
    /// The caster.
    #[serde(default)]
    pub from: Option<String>,
    /// Choose whatever of `at` and `toward` is not given, to catch the most foes of the caster and no ally.
    #[serde(default)]
    pub best: bool,
    /// With `best`, how far from the caster the origin may be. By default, 100 ft.
    #[serde(default)]
    pub within: Option<Length>,
}

impl AreaQuestion {
    /// An area that is yet to be given an origin or a caster.
    pub fn new(shape: AreaShape, feet: Length) -> Self {
        Self {
            shape,
            feet,
            at: None,
            elevation: None,
            toward: None,
            from: None,
            best: false,
            within: None,
        }
    }
}

/// What an area takes in.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AreaAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The intersection that it starts from. There is none if `best` finds no aim that catches a foe and no ally.
    pub origin: Option<Square>,
    /// The height of that above floor 0.
    pub elevation_ft: Length,
    /// For a cone or a line, an intersection that it points at.
    pub toward: Option<Square>,
    /// Its squares in the origin's layer, row by row.
    pub squares: Vec<Square>,
    /// Those that it catches, in the encounter's order.
    pub creatures: Vec<Caught>,
    /// Those within its outline whom height or a barrier saves.
    pub escapes: Vec<Escape>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One creature in an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Caught {
    /// Its name.
    pub name: String,
    /// Whether it has hard cover from the origin.
    pub cover: bool,
    /// Whether it is the caster, or an ally of the caster.
    pub ally: bool,
}

/// One creature that an area just misses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Escape {
    /// Its name.
    pub name: String,
    /// Why, such as "it is too high".
    pub why: String,
}
