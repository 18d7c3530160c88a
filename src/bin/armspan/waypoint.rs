//! One position of a path, as it is typed and printed: `X,Y`, then any `,FEET` and `@X,Y`.

use std::fmt;
use std::str::FromStr;

use armspan::{Error, Length, MoveQuestion, Square};

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub at: Square,
    /// The height of the feet, where it changes.
    pub feet: Option<Length>,
    /// The top-left square of the part that a squeezed creature is in.
    pub part: Option<Square>,
}

impl FromStr for Waypoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (place, part) = match text.split_once('@') {
            Some((place, part)) => (place, Some(part.parse()?)),
            None => (text, None),
        };
        let (at, feet) = match place.match_indices(',').nth(1) {
            Some((comma, _)) => (&place[..comma], Some(place[comma + 1..].parse()?)),
            None => (place, None),
        };
        let at = at.parse()?;
        Ok(Self { at, feet, part })
    }
}

impl fmt::Display for Waypoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.at)?;
        if let Some(feet) = self.feet {
            write!(f, ",{}", feet.as_feet())?;
        }
        if let Some(part) = self.part {
            write!(f, "@{part}")?;
        }
        Ok(())
    }
}

pub fn set_path(question: &mut MoveQuestion, path: &[Waypoint]) {
    question.path = Some(path.iter().map(|it| it.at).collect());
    question.path_ft = path.iter().map(|it| it.feet).collect();
    question.path_parts = path.iter().map(|it| it.part).collect();
}
