//! The ruling on one attack.

mod distance;
mod question;
mod remedy;
mod roll;
mod verdict;

use derive_more::Display;

pub use question::{AttackAnswer, AttackQuestion, DamageDealt, Target, WheelReach};
pub use remedy::{Remedy, RemedyKind};

use super::piece::{Actor, Piece, Strike};
use super::reach::Mark;
use super::{Cover, Flank, Referee};
use crate::error::Error;
use crate::grid::{Block, Square};
use crate::rules::damage::Blow;
use crate::rules::modifiers::{self, Purpose};
use crate::rules::{Levels, Rule, Source, Stand, Wheel, Why};
use crate::units::{Length, Size};

/// One attack by one creature on one mark.
#[derive(Clone, Copy)]
pub(crate) struct Swing<'a> {
    referee: &'a Referee,
    actor: Actor<'a>,
    strike: Strike,
    /// `None` for a square.
    target: Option<&'a Piece>,
    mark: Mark,
    /// The one wheel that is aimed at.
    wheel: Option<Wheel>,
}

#[derive(Display)]
enum Fact {
    #[display("a helpless creature cannot attack")]
    Helpless,
    #[display("no attack is ready; name one to use it")]
    NothingReady,
    #[display("cover from {_0}, which also stops attacks of opportunity")]
    Cover(String),
    #[display("total cover: {_0} is in the way of every line")]
    TotalCover(String),
    #[display("{_0} is in the way, but creatures give no cover")]
    NoSoftCover(String),
    #[display("flanking with {_0}")]
    Flanking(String),
    #[display("{_0} is opposite, but flanking is not in play")]
    NoFlanking(String),
    #[display("a swarm cannot be flanked")]
    SwarmUnflanked,
}

impl Referee {
    /// Whether one creature can attack another, with the arithmetic.
    ///
    /// ```
    /// # use armspan::*;
    /// //  M . O O     Mara's glaive reaches 9 ft: 3 for her height and 6 for the weapon.
    /// //  . . O O     Two squares take 7.5 ft, and the ogre's head costs 4.
    /// let mara = Creature::new("Mara", Size::Medium, [0, 0]).attack(Attack::new("glaive").length(Length::feet(6)));
    /// let setup = Setup::new(Rules::Wheel).creature(mara).creature(Creature::new("Ogre", Size::Large, [2, 0]));
    /// let answer = Referee::new(setup.validate()?).attack(&AttackQuestion::new("Mara", "Ogre"))?;
    /// let wheels = answer.wheels.unwrap();
    /// assert!(wheels[&Wheel::Belly].reachable && !wheels[&Wheel::Head].reachable);
    /// assert_eq!(answer.roll, Roll::Advantage);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, a square is off the map, or the damage is dice and not a rolled total.
    pub fn attack(&self, question: &AttackQuestion) -> Result<AttackAnswer, Error> {
        if let Some(dice) = question.damage.as_ref().filter(|damage| damage.has_dice()) {
            return Err(Error::new(format!(
                "`{dice}` has dice; give the total that you rolled, like 13 or `13 + 4 fire`"
            )));
        }
        self.crediting_house_rules(|referee| Ok(referee.swing(question)?.rule(question)), |answer| &mut answer.reasons)
    }

    /// The attack that a question is about.
    pub(crate) fn swing(&self, question: &AttackQuestion) -> Result<Swing<'_>, Error> {
        let (actor, wheel) = (self.piece(&question.attacker)?.actor(), question.wheel);
        self.check_wheel(wheel)?;
        let (target, mark) = match &question.target {
            Target::Square(square) => (None, self.bare_square(*square)?),
            Target::Creature(name) => match (self.piece(name), name.parse()) {
                (Err(_), Ok(square)) => (None, self.bare_square(square)?),
                _ => self.pair(&question.attacker, name).map(|[_, target]| (Some(target), target.actor().mark()))?,
            },
        };
        let chosen = actor.chosen(question.with.as_deref())?;
        let chosen: Vec<Strike> =
            chosen.into_iter().filter(|strike| !(question.aid && strike.ranged) || question.with.is_some()).collect();
        let longest = || chosen.iter().rev().max_by_key(|strike| (!strike.ranged, strike.span.reach));
        let strike = chosen.iter().find(|strike| self.can_strike(actor, strike, &mark, wheel)).or_else(longest);
        let strike =
            strike.map_or(Strike { ready: false, ..actor.strikes[0] }, |&strike| Strike { ready: true, ..strike });
        Ok(Swing { referee: self, actor, strike, target, mark, wheel })
    }

    fn bare_square(&self, square: Square) -> Result<Mark, Error> {
        self.on_map(square)?;
        let stand = Stand { size: Size::Medium, feet: Length::ZERO, prone: false };
        let like = Mark { block: Block { cubes: 1, ..Block::default() }, stand, has_wheels: false, id: None };
        Ok(self.mark_on(square, &like, Length::ZERO))
    }

    pub(super) fn on_map(&self, square: Square) -> Result<(), Error> {
        let [width, height] = self.encounter.map.size;
        if self.terrain.extent.holds(square) {
            return Ok(());
        }
        Err(Error::new(format!("{square} is off the map, which runs from 0,0 to {},{}", width - 1, height - 1)))
    }
}

impl<'a> Swing<'a> {
    pub fn levels(&self) -> Option<Levels<'a>> {
        self.referee.levels(self.actor, &self.strike, &self.mark)
    }

    fn rule(&self, question: &AttackQuestion) -> AttackAnswer {
        let Self { referee, actor, strike, target, mark, wheel } = *self;
        let (rules, mut why) = (referee.rules(), Why::new());
        let can_attack = strike.ready && referee.can_strike(actor, &strike, &mark, wheel);
        if actor.helpless {
            why.note(rules.cite(Rule::Conditions), Fact::Helpless);
        } else if !strike.ready {
            why.note(rules.cite(Rule::Conditions), Fact::NothingReady);
        }
        actor.body.explain(rules, &mut why);
        if let Some(target) = target {
            target.body.explain_of(target.name(), rules, &mut why);
        }
        let wheels = self.measure(&mut why);
        let cover = self.cover(&mut why);
        let purpose = match target {
            None => Purpose::Square,
            Some(_) if question.aid => Purpose::Aid,
            Some(_) if question.object => Purpose::Object,
            Some(_) => Purpose::Creature,
        };
        let flank = self.flank(&mut why, can_attack && matches!(purpose, Purpose::Creature | Purpose::Aid));
        let sizes = (actor.body.size, target.map_or(actor.body.size, |target| target.body.size));
        let (size, size_ac) = modifiers::attack(rules, sizes.0, sizes.1, purpose, &mut why);
        let behemoth = modifiers::behemoth(rules, sizes.0, sizes.1, &mut why);
        let reduction = target.and_then(|target| target.creature.dr.as_ref()).filter(|_| !question.ignore_dr);
        let blow = Blow::new(rules, sizes.0, sizes.1, reduction);
        let mut answer = AttackAnswer {
            verdict: String::new(),
            can_attack,
            with: actor.attack(&strike).name.clone(),
            distance_ft: rules.distance(referee.offset(actor.block(), mark.block)),
            reach_ft: (!strike.ranged).then_some(strike.span.reach),
            size_attack: size.modifier,
            size_ac,
            flanking: flank.is_some(),
            flank,
            cover,
            roll: size.roll,
            behemoth,
            wheels,
            damage: None,
            odds: None,
            remedies: if can_attack { Vec::new() } else { self.remedies() },
            reasons: Vec::new(),
        };
        if can_attack {
            answer.odds = self.odds(&answer, purpose, &blow, &mut why);
        }
        match &question.damage {
            Some(total) => answer.damage = Some(DamageDealt { dealt: blow.dealt(total, &mut why) }),
            None if can_attack && !question.aid => blow.explain(&mut why),
            None => {}
        }
        answer.verdict = self.verdict(&answer, blow.scale().filter(|_| !question.aid));
        answer.reasons = why.reasons();
        answer
    }

    /// Cover over the squares that the attack reaches, or over all of them if it reaches none.
    fn cover(&self, why: &mut Why) -> Cover {
        let Self { referee, actor, strike, mark, .. } = *self;
        let rules = referee.rules();
        let sweep =
            referee.sweep(actor, &strike, &mark, self.wheel).filter(|sweep| !strike.ranged && sweep.covers(mark.block));
        let reached = |square| sweep.is_none_or(|sweep| sweep.covers_square(mark.block, square));
        let cite = rules.cite(Rule::Cover);
        let name = |screen: Option<_>| {
            screen.map_or_else(|| "a wall".to_owned(), |screen: super::cover::Screen<'_>| screen.to_string())
        };
        let (cover, screen) = referee.cover(actor, &mark, *rules.soft_cover, reached);
        match cover {
            Cover::Total => why.note(cite, Fact::TotalCover(name(screen))),
            Cover::Cover => why.note(cite, Fact::Cover(name(screen))),
            Cover::None if *rules.soft_cover => {}
            Cover::None => {
                if let (Cover::Cover, screen) = referee.cover(actor, &mark, true, reached) {
                    why.note(cite.by(&rules.soft_cover), Fact::NoSoftCover(name(screen)));
                }
            }
        }
        cover
    }

    fn flank(&self, why: &mut Why, applies: bool) -> Option<Flank> {
        let Self { referee, actor, strike, .. } = *self;
        let (rules, target) = (referee.rules(), self.target.filter(|_| applies && !strike.ranged)?);
        if target.is_swarm() && *rules.flanking {
            why.note(rules.cite(Rule::Swarm).source(Source::Pathfinder), Fact::SwarmUnflanked);
        }
        let flank = referee.flank(actor, &strike, target, &referee.flanking_allies(&actor, target))?;
        let (cite, ally) = (rules.cite(Rule::Flanking).by(&rules.flanking), flank.ally.clone());
        why.note(cite, if *rules.flanking { Fact::Flanking(ally) } else { Fact::NoFlanking(ally) });
        rules.flanking.then_some(flank)
    }
}
