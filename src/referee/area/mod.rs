//! Areas: who is in a burst, a spread, a cylinder, a cone or a line.

mod aim;
mod cast;
mod question;
mod spread;

use aim::Aim;
use cast::{Cast, Fate};
pub use question::{AreaAnswer, AreaQuestion, Caught, Escape};

use super::Referee;
use super::movement::checked_elevation;
use super::scene::Inquiry;
use crate::encounter::limits::{DISTANCE, MAP_SIDE, REACH};
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Budgeted};
use crate::referee::Verdict;
use crate::rules::{Rule, Source, Why, areas};
use crate::units::Length;
use crate::units::words::list;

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
        inquiry.check_area(question)?;
        let aim = Aim {
            inquiry,
            question,
            caster: question
                .from
                .as_deref()
                .map(|name| inquiry.named(name))
                .transpose()?,
        };
        let mut why = Why::new();
        why.extend(areas::explain(inquiry.rules, question.shape, question.feet));
        if question.best {
            let cite = inquiry.rules.cite(Rule::Areas).source(Source::Ruling);
            why.note(
                cite,
                "of the aims that its caster has a line of effect to, the best catches the most foes and no ally",
            );
        }
        match aim.choose()? {
            Some(cast) => Ok(aim.answer(&cast, why)?),
            None if question.best => {
                let verdict = format!(
                    "No {} of {} catches a foe and no ally.",
                    question.shape, question.feet
                );
                Ok(AreaAnswer {
                    verdict: Verdict::new(verdict),
                    reasons: inquiry.reasons(why),
                    ..AreaAnswer::default()
                })
            }
            None => Err(Error::new(
                "the caster is off the map, so give an origin `at`",
            )),
        }
    }
}

impl Inquiry<'_> {
    fn check_area(&self, question: &AreaQuestion) -> Result<(), Error> {
        let &AreaQuestion {
            shape,
            feet,
            at,
            toward,
            best,
            within,
            ..
        } = question;
        let Area { width, height, .. } = self.terrain.extent;
        let has_caster = question.from.is_some();
        checked_elevation(question.elevation)?;
        for (key, length, most) in [("feet", Some(feet), REACH), ("within", within, DISTANCE)] {
            if let Some(length) = length.filter(|&length| length > most) {
                return Err(Error::of_kind(
                    FaultKind::Limit,
                    format!("`{key}` is {length}, past the limit of {most}"),
                ));
            }
        }
        let is_far = |side: i32| !(-MAP_SIDE..=2 * MAP_SIDE).contains(&side);
        Err(Error::new(match (at, toward) {
            _ if feet < Length::SQUARE => {
                format!(
                    "an area of {feet} takes in no square; the least is {}",
                    Length::SQUARE
                )
            }
            _ if within.is_some_and(|it| it < Length::ZERO) => {
                "`within` cannot be negative".to_owned()
            }
            _ if within.is_some() && !best => {
                "`within` limits the search for the `best` aim, so it needs that".to_owned()
            }
            _ if best && !has_caster => {
                "the `best` aim depends on who its foes are; name a caster with `from`".to_owned()
            }
            (Some(at), _) if !(0..=width).contains(&at.x) || !(0..=height).contains(&at.y) => {
                format!(
                    "the origin {at} is off the map, whose intersections run from 0,0 to {width},{height}"
                )
            }
            (_, Some(toward)) if is_far(toward.x) || is_far(toward.y) => {
                format!("{toward} is too far off the map to point at")
            }
            (_, Some(_)) if !shape.is_aimed() => {
                format!("a {shape} has no direction, so it takes no `toward`")
            }
            (_, None) if shape.is_aimed() && !best => {
                format!("a {shape} needs a direction: give an intersection to point `toward`")
            }
            (Some(at), Some(toward)) if at == toward => {
                format!("a {shape} cannot point `toward` its own origin")
            }
            (None, _) if !(best || (has_caster && shape.is_aimed())) => {
                format!(
                    "a {shape} needs an origin `at`, or a caster `from`{}",
                    if shape.is_aimed() { "" } else { " and `best`" }
                )
            }
            _ => return Ok(()),
        }))
    }
}

impl Aim<'_> {
    fn answer(&self, cast: &Cast<'_>, mut why: Why) -> Budgeted<AreaAnswer> {
        let rules = self.inquiry.rules;
        let outline = &cast.outline;
        let mut creatures = Vec::new();
        let mut escapes = Vec::new();
        let cite = rules.cite(Rule::Areas);
        if !cast.is_in_sight {
            why.warn(
                cite,
                "its caster has no line of effect to that origin".to_owned(),
            );
        }
        for creature in self.creatures_in(outline.bounds()) {
            let name = creature.name().to_owned();
            let (cite, reason) =
                match cast.fate(creature)? {
                    Fate::Caught => {
                        let cover = cast.cover(creature)?;
                        why.extend(cover.map(|obstacle| {
                            areas::explain_cover(rules, &name, &obstacle.to_string())
                        }));
                        why.extend(
                            creature
                                .is_swarm()
                                .then(|| areas::explain_swarm(rules, &name)),
                        );
                        creatures.push(Caught {
                            name,
                            cover: cover.is_some(),
                            ally: self.is_ally(creature),
                        });
                        continue;
                    }
                    _ if !creature
                        .area()
                        .squares()
                        .any(|square| outline.holds(square)) =>
                    {
                        continue;
                    }
                    Fate::OutOfItsHeight => {
                        let way = if creature.position.feet >= outline.height {
                            "high"
                        } else {
                            "low"
                        };
                        (
                            cite.source(Source::Ruling),
                            format!("it is too {way}, at {}", creature.position.feet),
                        )
                    }
                    Fate::Behind(Some(obstacle)) => (cite, format!("{obstacle} is in the way")),
                    Fate::Behind(None) => (cite, "there is no line of effect to it".to_owned()),
                };
            why.note(cite, format!("{name} escapes: {reason}"));
            escapes.push(Escape { name, why: reason });
        }
        let told = |it: &Caught| match (it.ally, it.cover) {
            (false, false) => it.name.clone(),
            (true, false) => format!("{} (an ally)", it.name),
            (false, true) => format!("{} (with cover)", it.name),
            (true, true) => format!("{} (an ally, with cover)", it.name),
        };
        let caught = if creatures.is_empty() {
            "no one".to_owned()
        } else {
            list(creatures.iter().map(told))
        };
        let up = if outline.height == Length::ZERO {
            String::new()
        } else {
            format!(", at {},", outline.height)
        };
        let toward = outline
            .toward
            .map_or(String::new(), |toward| format!(" toward {toward}"));
        let shape = outline.shape;
        let size = outline.size;
        let at = outline.at;
        let mut verdict = Verdict::new(format!(
            "A {shape} of {size} from {at}{up}{toward} catches {caught}."
        ));
        verdict.warn(&why);
        Ok(AreaAnswer {
            verdict,
            origin: Some(at),
            elevation_ft: outline.height,
            toward: outline.toward,
            squares: cast.squares()?,
            creatures,
            escapes,
            reasons: self.inquiry.reasons(why),
        })
    }
}
