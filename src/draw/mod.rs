//! Pictures of answers. Nothing here rules on anything: it asks the referee and draws what it is told.

mod card;
mod figure;
mod lettering;
mod map;
mod side;
mod svg;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::referee::{AreaQuestion, Referee};
use crate::rules::Reason;

/// Which picture? With nothing set, the bare map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DrawQuestion {
    /// The map, with the squares that these creatures threaten.
    pub threat: Vec<String>,
    /// The target that those threats are measured against.
    pub against: Option<String>,
    /// A side view of an attacker and its target, in place of the map.
    pub side: Option<[String; 2]>,
    /// This creature's reach card, in place of the map.
    pub card: Option<String>,
    /// The one attack to show in a threat or a side view.
    pub with: Option<String>,
    /// The map's picture as a `data:image/` URL, to lay under the grid.
    pub image: Option<String>,
    /// The map, with this area and a mark on each creature that it catches.
    pub area: Option<AreaQuestion>,
}

/// A picture.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DrawAnswer {
    /// What it shows, in a sentence or two.
    pub verdict: String,
    /// An SVG document with no scripts or links.
    pub svg: String,
    /// The working behind it.
    pub reasons: Vec<Reason>,
    /// Why the map's own picture is not in it.
    pub warnings: Vec<String>,
}

impl Referee {
    /// The map with threat overlays, a side view, or a reach card, as SVG.
    ///
    /// ```
    /// # use armspan::*;
    /// let referee = Referee::new(Setup::new(Rules::Chart).creature(Creature::new("Ogre", Size::Large, [4, 4])).validate()?);
    /// let mut question = DrawQuestion::default();
    /// question.card = Some("Ogre".into());
    /// assert!(referee.draw(&question)?.svg.contains("reach 10 ft"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, more than one kind of picture is asked for, or a side view names one creature twice.
    pub fn draw(&self, question: &DrawQuestion) -> Result<DrawAnswer, Error> {
        match (&question.threat[..], &question.side, &question.card) {
            (_, None, None) => map::draw(self, question),
            ([], Some([attacker, target]), None) if question.area.is_none() => {
                side::draw(self, attacker, target, question.with.as_deref())
            }
            ([], None, Some(name)) if question.area.is_none() => card::draw(self, name),
            _ => Err(Error::new(
                "ask for one picture at a time: the map with `threat` or `area`, `side`, or `card`",
            )),
        }
    }
}
