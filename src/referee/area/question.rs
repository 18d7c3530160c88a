//! What is asked about an area, and what comes back.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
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
    /// A cylinder's height. By default it has no limit.
    #[serde(default)]
    pub height: Option<Length>,
    /// The intersection that it starts from. By default a cone or a line starts at the best corner of its caster's space,
    /// and a burst runs from the whole of that space.
    #[serde(default)]
    pub at: Option<Square>,
    /// The height of that above floor 0. By default the floor there, or for a cone or a line, its caster's feet. A cylinder
    /// that comes down starts above everything.
    #[serde(default)]
    pub elevation: Option<Length>,
    /// For a cone or a line, an intersection that it points at.
    #[serde(default)]
    pub toward: Option<Toward>,
    /// The caster.
    #[serde(default)]
    pub from: Option<String>,
    /// Choose whatever of `at`, `elevation` and `toward` is not given, to catch the most foes of the caster and no ally.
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
            height: None,
            at: None,
            elevation: None,
            toward: None,
            from: None,
            best: false,
            within: None,
        }
    }

    /// Whether it runs from its caster's space.
    pub(super) fn is_aura(&self) -> bool {
        self.shape == AreaShape::Burst && self.at.is_none() && !self.best
    }
}

/// Where a cone or a line points. In JSON it is `[x, y]` for a level one, or `[x, y, feet]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Listed", into = "Listed")]
pub struct Toward {
    /// An intersection.
    pub at: Square,
    /// Its height above floor 0. With none, it is level with the origin.
    pub elevation: Option<Length>,
}

impl Toward {
    /// The same intersection at this height above floor 0.
    #[must_use]
    pub fn at_height(self, height: Length) -> Self {
        let elevation = Some(height);
        Self { elevation, ..self }
    }
}

impl From<Square> for Toward {
    fn from(at: Square) -> Self {
        Self {
            at,
            elevation: None,
        }
    }
}

impl FromStr for Toward {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim_matches([' ', '(', ')', '[', ']']);
        match bare.rsplit_once(',') {
            Some((at, height)) if at.contains(',') => {
                let level = Self::from(at.parse::<Square>()?);
                Ok(level.at_height(height.trim().parse()?))
            }
            _ => Ok(text.parse::<Square>()?.into()),
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`toward` is [x, y], or [x, y, feet]")]
#[schemars(inline)]
enum Listed {
    Level([i32; 2]),
    Sloped(i32, i32, Length),
}

impl From<Listed> for Toward {
    fn from(listed: Listed) -> Self {
        match listed {
            Listed::Level(at) => Square::from(at).into(),
            Listed::Sloped(x, y, height) => Self::from(Square::new(x, y)).at_height(height),
        }
    }
}

impl From<Toward> for Listed {
    fn from(Toward { at, elevation }: Toward) -> Self {
        match elevation {
            Some(height) => Self::Sloped(at.x, at.y, height),
            None => Self::Level(at.into()),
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
    /// The intersection that it starts from. There is none for a burst from a creature's space, or if `best` finds no aim
    /// that catches a foe and no ally.
    pub origin: Option<Square>,
    /// The height of that above floor 0.
    pub elevation_ft: Length,
    /// For a cone or a line, an intersection that it points at.
    pub toward: Option<Toward>,
    /// Its squares, row by row: those in the origin's layer, at a cylinder's foot, or under any part of what slopes.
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
    /// Whether it has only a creature for cover, in a game where that helps a Reflex save.
    pub soft_cover: bool,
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
