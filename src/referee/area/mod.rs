//! Areas: who is in a burst, a spread, a cylinder, a cone or a line.

mod aim;
mod answer;
mod aura;
mod best;
mod cast;
mod check;
mod question;
mod spread;

use aim::Casting;
pub use question::{AreaAnswer, AreaQuestion, Caught, Escape, Toward};

use super::Referee;
use crate::error::Error;
use crate::rules::Why;
use crate::rules::areas::{self, Template};

impl Referee {
    /// Who is in an area.
    ///
    /// ```
    /// # use armspan::*;
    /// let setup = Setup::new(Rules::Pf1).creature(Creature::new("Giant", Size::Huge, [23, 20]));
    /// let mut fireball = AreaQuestion::new(AreaShape::Spread, Length::feet(20));
    /// fireball.at = Some(Square::new(20, 20));
    /// assert_eq!(Referee::new(setup.validate()?).area(&fireball)?.creatures[0].name, "Giant");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, the area lacks an origin or a direction, or it is off the map or past a limit.
    pub fn area(&self, question: &AreaQuestion) -> Result<AreaAnswer, Error> {
        let inquiry = &self.inquiry();
        let rules = inquiry.rules;
        check::check(question, inquiry.terrain.extent)?;
        let caster = match &question.from {
            Some(name) => Some(inquiry.named(name)?),
            None => None,
        };
        let template = Template::new(rules, question.shape, question.feet, question.height);
        let casting = Casting {
            inquiry,
            question,
            template,
            caster,
        };
        let mut why = Why::new();
        if let Some(caster) = caster.filter(|_| question.is_aura()) {
            check::check_aura(question, caster)?;
            why.extend([areas::explain_aura(rules, question.feet)]);
            return Ok(casting.answer_aura(caster, why)?);
        }
        why.extend(areas::explain(rules, template));
        if let Some(caster) = caster.filter(|_| question.best) {
            why.extend([areas::explain_best(rules)]);
            return match casting.best(caster)? {
                Some(cast) => Ok(casting.answer(&cast, why)?),
                None => Ok(casting.answer_no_aim(why)),
            };
        }
        match casting.as_asked()? {
            Some(cast) => Ok(casting.answer(&cast, why)?),
            None if question.at.is_some() => Err(Error::new(format!(
                "a {} cannot point `toward` its own origin",
                question.shape
            ))),
            None => Err(Error::new(
                "the caster is off the map, so give an origin `at`",
            )),
        }
    }
}
