//! How far apart two creatures or squares are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::referee::{Referee, Target, Verdict};
use crate::rules::{Combatant, Reason, Why, distance};
use crate::units::Length;

/// How far is it from one creature or square to another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DistanceQuestion {
    /// One end.
    pub from: Target,
    /// The other.
    pub to: Target,
}

impl DistanceQuestion {
    /// Between two names or squares.
    pub fn new(from: impl Into<Target>, to: impl Into<Target>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
        }
    }
}

/// A distance, as an attack measures it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DistanceAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Between the nearest squares, through any wall.
    pub distance_ft: Length,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// The distance between the nearest squares of two creatures. A bare square is at the height of its floor.
    ///
    /// ```
    /// # use armspan::*;
    /// let referee = Referee::new(Setup::new(Rules::Pf1).creature(Creature::new("Ogre", Size::Large, [0, 0])).validate()?);
    /// let answer = referee.distance(&DistanceQuestion::new("Ogre", Square::new(3, 3)))?;
    /// assert_eq!(answer.distance_ft, Length::feet(15));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or a square is off the map.
    pub fn distance(&self, question: &DistanceQuestion) -> Result<DistanceAnswer, Error> {
        let inquiry = self.inquiry();
        let mut why = Why::new();
        let [(first, from), (second, to)] = [
            inquiry.located(&question.from)?,
            inquiry.located(&question.to)?,
        ];
        let distance_ft = distance::explain(self.rules(), &from, &to, &mut why);
        let [from, to] = [(first, from), (second, to)].map(|(who, it)| {
            who.map(Combatant::name)
                .map_or_else(|| it.block.area.corner().to_string(), str::to_owned)
        });
        let verdict = format!("It is {distance_ft} from {from} to {to}.");
        Ok(DistanceAnswer {
            verdict: Verdict::new(verdict),
            distance_ft,
            reasons: inquiry.reasons(why),
        })
    }
}
