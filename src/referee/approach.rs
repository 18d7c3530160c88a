//! Every place from which one creature can hit another.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::movement::{Choice, Gait, Mover, Network, Provocation, Walk, squares_within};
use super::piece::{Piece, Stance, Strike};
use super::reach::Mark;
use super::words::{count, list};
use super::{Referee, bounded, words};
use crate::error::Error;
use crate::grid::{Square, work};
use crate::rules::{Grip, Reason, Rule, Source, Wheel, Why};
use crate::units::Length;

/// Only a ranged attack or a giant has more places than this, and the nearest are the ones of use.
const MOST_PLACES: usize = 2_000;

/// Where does one creature have to stand to hit another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ApproachQuestion {
    /// The creature that moves and attacks.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// One attack, ready or not. By default any ready melee attack, or if there is none, any ready ranged one.
    #[serde(default)]
    pub with: Option<String>,
    /// `wheel`: the wheel that it must reach. By default, any.
    #[serde(default)]
    pub wheel: Option<Wheel>,
    /// The most that the move may cost.
    #[serde(default)]
    pub within: Option<Length>,
}

impl ApproachQuestion {
    /// With any ready melee attack, at any distance.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self { attacker: attacker.into(), target: target.into(), with: None, wheel: None, within: None }
    }
}

/// The places from which the attack can be made.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApproachAnswer {
    /// The answer in a sentence or two.
    pub verdict: String,
    /// Best first: fewest provocations, then flanking, then cheapest.
    pub places: Vec<Place>,
    /// False if a search reached its limit of work, or the list stops at the nearest 2,000 places.
    pub proven: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One place from which the attack can be made, and the safest way there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// The attacker's top-left square there.
    pub at: Square,
    /// The part of its footprint that it is in, if it is squeezed there.
    pub squeezed_into: Option<Square>,
    /// The height of its feet there.
    pub feet_ft: Length,
    /// What the safest route costs.
    pub cost_ft: Length,
    /// What the cheapest route costs. If that is less, it provokes more.
    pub cheapest_ft: Length,
    /// The kind of move: a 5-ft step where that provokes fewer foes than a walk.
    #[serde(rename = "as")]
    pub gait: Gait,
    /// Who gets an attack of opportunity on the way.
    pub provokes: Vec<Provocation>,
    /// Whether it flanks the target there.
    pub flanking: bool,
    /// Whether the target could hit it there in melee, without moving.
    pub hit_back: bool,
    /// The attack to use.
    pub with: String,
    /// The grip to change to, if the present one will not do.
    pub grip: Option<Grip>,
}

#[derive(Display)]
enum Fact {
    #[display("each place is priced by the route that provokes the fewest foes, or as a 5-ft step where that is safer")]
    Safest,
    #[display("{} a change of grip, which has no stated cost", if *_0 == 1 { "1 place needs".to_owned() } else { format!("{_0} places need") })]
    Regrip(usize),
    #[display("a helpless creature cannot attack")]
    Helpless,
    #[display("no attack is ready; name one to use it")]
    NothingReady,
    #[display("no place that it can get to{_0} puts the target in reach and out of total cover")]
    Nowhere(String),
    #[display("a move keeps its elevation, which is {_0}; change that and ask again")]
    Level(Length),
    #[display("the search reached a limit, so there may be other places or safer routes")]
    Unproven,
}

/// An attack to be tried from many places.
pub(super) struct Aim<'a> {
    pub referee: &'a Referee,
    pub piece: &'a Piece,
    pub mark: Mark,
    pub wheel: Option<Wheel>,
    /// In order of preference.
    pub strikes: Vec<Strike>,
}

impl Aim<'_> {
    pub fn strike_from(&self, stance: Stance) -> Option<&Strike> {
        self.strikes
            .iter()
            .find(|strike| self.referee.can_strike(self.piece.at(stance), strike, &self.mark, self.wheel))
    }

    /// The stances within `limit` squares where the mover may stop and strike, and their costs, cheapest first.
    pub fn stances(&self, network: &mut Network<'_>, limit: u32) -> impl Iterator<Item = (Stance, u32)> + use<'_> {
        let range =
            |strike: &Strike| if strike.ranged { 1 << 20 } else { self.referee.rules().squares_at_most(strike.span) };
        let near = self.mark.block.area.widened(self.strikes.iter().map(range).max().unwrap_or(0));
        let mut reached = network.flood(limit, None);
        reached.retain(|(stance, _)| stance.block.area.overlaps(near));
        reached.sort_by_key(|&(stance, cost)| (cost, stance.at.y, stance.at.x));
        reached.into_iter().take_while(|_| !work::is_spent()).filter(|&(stance, cost)| {
            self.strike_from(stance).is_some()
                && (cost == 0 || self.referee.cannot_rest(self.piece.at(stance)).is_none())
        })
    }
}

impl Referee {
    /// Every place from which one creature can hit another, best first.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A . . .
    /// //  . . O B     Only 1,1 is opposite B.
    /// let setup = Setup::new(Rules::Chart)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]).side("party"))
    ///     .creature(Creature::new("Orc", Size::Medium, [2, 1]))
    ///     .creature(Creature::new("B", Size::Medium, [3, 1]).side("party"));
    /// let answer = Referee::new(setup.validate()?).approach(&ApproachQuestion::new("A", "Orc"))?;
    /// assert_eq!((answer.places[0].at, answer.places[0].flanking), (Square::new(1, 1), true));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, a wheel is named where there are none, or the question is past the limit of work.
    pub fn approach(&self, question: &ApproachQuestion) -> Result<ApproachAnswer, Error> {
        let [piece, target] = self.pair(&question.attacker, &question.target)?;
        self.check_wheel(question.wheel)?;
        let mut strikes = piece.chosen(question.with.as_deref())?;
        if strikes.iter().any(|strike| !strike.ranged) {
            strikes.retain(|strike| !strike.ranged);
        }
        strikes.extend(strikes.clone().iter().filter_map(|strike| piece.regripped(self.rules(), strike)));
        let aim = Aim { referee: self, piece, mark: target.actor().mark(), wheel: question.wheel, strikes };
        let (mut places, proven) = bounded(|| Ok(self.places(&aim, target, squares_within(question.within)?)))?;
        places.sort_by_key(|it| {
            (it.provokes.len(), !it.flanking, it.cost_ft, it.grip.is_some(), it.hit_back, it.at.y, it.at.x)
        });
        let within = question.within.map_or(String::new(), |within| format!(" within {within}"));
        let (name, aimed) = (piece.name(), words::aimed(target.name(), question.wheel));
        let verdict = match places.first() {
            Some(best) => format!(
                "{name} can hit {aimed} from {}{within}. Best: {}.",
                count(places.len(), "place"),
                describe(best)
            ),
            None if piece.creature.elevation != target.creature.elevation => {
                format!(
                    "{name} cannot hit {aimed} from anywhere{within} at an elevation of {}.",
                    piece.creature.elevation
                )
            }
            None => format!("{name} cannot hit {aimed} from anywhere{within}."),
        };
        let reasons = self.explain_approach(&aim, &places, within, proven);
        Ok(ApproachAnswer { verdict, places, proven, reasons })
    }

    fn places(&self, aim: &Aim<'_>, target: &Piece, limit: u32) -> (Vec<Place>, bool) {
        let (piece, allies) = (aim.piece, self.flanking_allies(aim.piece, target));
        let (mut network, stepper) = (Network::new(self, piece, Gait::Walk), Mover::new(self, piece, Gait::Step));
        let place = |walk: &Walk, cheapest: u32, gait: Gait| {
            let (stance, feet) = (walk.end(), |squares: u32| Length::squares(squares as i32));
            let (actor, strike) = (piece.at(stance), aim.strike_from(stance)?);
            Some(Place {
                at: stance.at,
                squeezed_into: stance.squeezed_into(),
                feet_ft: stance.feet,
                cost_ft: feet(walk.cost),
                cheapest_ft: feet(cheapest),
                gait,
                provokes: stepper.provocations(walk),
                flanking: *self.rules().flanking && self.flank(actor, strike, target, &allies).is_some(),
                hit_back: self.can_reach(target.actor(), &actor.mark()),
                with: piece.attack(strike).name.clone(),
                grip: Some(strike.weapon.grip).filter(|&grip| grip != piece.attack(strike).grip),
            })
        };
        if network.start.is_none() {
            return (
                place(&stepper.price(vec![stepper.spot(piece.stance)]), 0, Gait::Walk).into_iter().collect(),
                true,
            );
        }
        let found: Vec<_> = aim.stances(&mut network, limit).take(MOST_PLACES + 1).collect();
        let mut goals: BTreeMap<Square, Vec<u32>> = BTreeMap::new();
        for &(stance, _) in found.iter().take(MOST_PLACES) {
            goals.entry(stance.at).or_default().extend(network.spot_of(stance));
        }
        let (choices, proven) = network.safest(&network.goals(goals.into_values().collect()), limit);
        let best = |Choice { cheapest, safest }| match stepper.five_foot_step(Walk::end(&safest).at) {
            Some(step) if limit > 0 && step.provokes.len() < safest.provokes.len() => {
                place(&step, cheapest, Gait::Step)
            }
            _ => place(&safest, cheapest, Gait::Walk),
        };
        (choices.into_iter().flatten().filter_map(best).collect(), proven && found.len() <= MOST_PLACES)
    }

    fn explain_approach(&self, aim: &Aim<'_>, places: &[Place], within: String, proven: bool) -> Vec<Reason> {
        let (rules, piece, mut why) = (self.rules(), aim.piece, Why::new());
        let used = |strike: &&Strike| places.first().is_none_or(|best| best.with == piece.attack(strike).name);
        match aim.strikes.iter().find(used) {
            _ if piece.helpless => why.note(rules.cite(Rule::Conditions), Fact::Helpless),
            None => why.note(rules.cite(Rule::Conditions), Fact::NothingReady),
            Some(strike) => {
                if !strike.ranged {
                    rules.span(&piece.body, &strike.weapon, &mut why);
                }
                match places {
                    [] => why.note(rules.cite(Rule::Movement), Fact::Nowhere(within)),
                    _ => why.note(rules.cite(Rule::Opportunity).by(&rules.opportunity_attacks), Fact::Safest),
                }
            }
        }
        let elevation = piece.creature.elevation;
        if places.is_empty() && (elevation != Length::ZERO || piece.creature.flies) {
            why.note(rules.cite(Rule::Height), Fact::Level(elevation));
        }
        match places.iter().filter(|place| place.grip.is_some()).count() {
            0 => {}
            regripped => why.note(rules.cite(Rule::ReachWeapon), Fact::Regrip(regripped)),
        }
        if !proven {
            why.note(rules.cite(Rule::Movement).source(Source::Ruling), Fact::Unproven);
        }
        why.reasons()
    }
}

fn describe(place: &Place) -> String {
    let notes = [
        Some(match place.gait {
            _ if place.cost_ft == Length::ZERO => format!("stay at {}", place.at),
            Gait::Step => format!("a 5-ft step to {}", place.at),
            _ => format!("move {} to {}", place.cost_ft, place.at),
        }),
        (place.feet_ft > Length::ZERO).then(|| format!("{} up", place.feet_ft)),
        place.grip.map(|grip| format!("with a {grip} grip")),
        place.flanking.then(|| "flanking".to_owned()),
        (!place.provokes.is_empty()).then(|| format!("provoking {}", list(place.provokes.iter().map(|it| &it.by)))),
        (!place.hit_back).then(|| "out of the target's reach".to_owned()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
