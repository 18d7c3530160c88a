//! Answering a question about a move: finding the route if need be, and ruling on it.

use derive_more::Display;

use super::mover::{Mover, Spot};
use super::network::{Caution, Network, Refused};
use super::path::Walk;
use super::{Gait, MoveAnswer, MoveQuestion};
use crate::error::Error;
use crate::grid::{Area, Square, work};
use crate::referee::words::{count, list};
use crate::referee::{MOST_WORK, Referee};
use crate::rules::{Reason, Rule, Why};
use crate::units::Length;

const LONGEST_PATH: usize = 20_000;

#[derive(Display)]
enum Fact {
    #[display("it stands where no body fits, so no route starts from there; put it on clear ground first")]
    Stuck,
    #[display("a helpless creature moves only when forced")]
    Helpless,
    #[display("its footprint at {_0} is not on the map")]
    OffMap(Square),
    #[display("it cannot stand at {at}, in {barrier}")]
    NoRoom { at: Square, barrier: String },
    #[display("{}walls close off {at}", if *doors { "closed doors and " } else { "" })]
    WalledOff { at: Square, doors: bool },
    #[display("every way to {at} is under {} wide, or too tight to turn in; that needs Escape Artist", count(*narrowest, "square"))]
    TooNarrow { at: Square, narrowest: i32 },
    #[display("a 5-ft step is one square, and not onto difficult terrain or into a squeeze")]
    NotAStep,
    #[display("it costs {cost}, more than the {within} allowed")]
    TooFar { cost: Length, within: Length },
    #[display("the search reached its limit of work, so this result is not proven best")]
    Unproven,
}

/// The route that a question comes to, before the ruling on it.
struct Found {
    walk: Option<Walk>,
    /// The first failing place in the path, and why it fails or why there is no route.
    failure: Option<(Option<usize>, Reason)>,
    proven: bool,
}

/// The most squares that `within` pays for.
pub(in crate::referee) fn squares_within(within: Option<Length>) -> Result<u32, Error> {
    match within {
        Some(within) if within < Length::ZERO => {
            Err(Error::new(format!("`within` is {within}; it cannot be negative")))
        }
        _ => Ok(within.map_or(u32::MAX, |within| within.count(Length::SQUARE) as u32)),
    }
}

impl Referee {
    /// The ruling on a move, along a given path or by the best route to a place.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A > > > > > *     The straight way passes the orc, which gets a swing.
    /// //  . . . O . . .     The safest way goes round below it.
    /// let setup = Setup::new(Rules::Chart)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]))
    ///     .creature(Creature::new("Orc", Size::Medium, [3, 1]));
    /// let referee = Referee::new(setup.validate()?);
    /// let mut question = MoveQuestion::to("A", [6, 0]);
    /// assert_eq!(referee.movement(&question)?.provokes[0].by, "Orc");
    /// question.safest = true;
    /// assert!(referee.movement(&question)?.provokes.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, the question has both a path and a place to go or neither, or it is past the limit of
    /// work.
    pub fn movement(&self, question: &MoveQuestion) -> Result<MoveAnswer, Error> {
        self.crediting_house_rules(|referee| referee.rule_on_move(question), |answer| &mut answer.reasons)
    }

    fn rule_on_move(&self, question: &MoveQuestion) -> Result<MoveAnswer, Error> {
        let mover = Mover::new(self, self.piece(&question.name)?, question.gait);
        let limit = squares_within(question.within)?;
        let start = mover.piece.stance.at;
        let (found, asked) = match (&question.path, question.to) {
            (Some(path), None) if path.len() > LONGEST_PATH => {
                return Err(Error::new(format!("the path is past the limit of {LONGEST_PATH} positions")));
            }
            (Some(_), None) if question.safest => {
                return Err(Error::new("`safest` looks for a route, so it needs a place to go `to` and no `path`"));
            }
            // A path copied from an answer begins with the start.
            (Some(path), None) => {
                let path = path.strip_prefix(&[start]).unwrap_or(path);
                (mover.along(path), Some(path))
            }
            (None, Some(to)) => (mover.route(to, question.safest, limit), None),
            _ => return Err(Error::new("give either a `path` or a place to go `to`")),
        };
        let mut answer = mover.rule(found, question);
        if let Some(asked) = asked {
            answer.path = [&[start], asked].concat();
        }
        Ok(answer)
    }
}

impl Mover<'_> {
    fn along(&self, path: &[Square]) -> Found {
        let (walk, failure) = self.follow(path);
        let failure = failure.map(|(place, refusal)| {
            (Some(place), self.explain(refusal, walk.spots[place - 1].stance, path[place - 1]))
        });
        Found { walk: Some(walk), failure, proven: true }
    }

    fn route(&self, to: Square, safest: bool, limit: u32) -> Found {
        let (referee, piece, terrain) = (self.referee, self.piece, &self.referee.terrain);
        let (movement, whole) = (referee.rules().cite(Rule::Movement), Area::footprint(to, piece.width));
        let none = |reason: Reason, proven| Found { walk: None, failure: Some((None, reason)), proven };
        if !terrain.extent.holds(to) || !terrain.extent.contains(whole) {
            return none(movement.because(Fact::OffMap(to)), true);
        }
        if self.gait == Gait::Step && piece.stance.at.steps_to(to) == 1 {
            return self.along(&[to]);
        }
        let mut network = Network::new(referee, piece, self.gait);
        let mut spots: Vec<u32> = network.spots_at(to).map(|spot| spot as u32).collect();
        let stance = |network: &Network<'_>, spot: u32| network.spots[spot as usize].stance;
        if network.start.is_none() {
            return none(movement.because(Fact::Stuck), true);
        } else if spots.is_empty() {
            return none(movement.because(Fact::NoRoom { at: to, barrier: terrain.name_barrier(whole, whole) }), true);
        }
        let corner = piece.stance.block.area.corner();
        spots.retain(|&spot| terrain.passage.connects(corner, stance(&network, spot).block.area.corner()));
        if spots.is_empty() {
            let doors = referee.encounter().map().doors.iter().any(|door| !door.open);
            return none(movement.because(Fact::WalledOff { at: to, doors }), true);
        }
        // A route to a place where the move cannot end is still worth showing.
        let restful = |&spot: &u32| {
            network.start == Some(spot) || referee.cannot_rest(piece.at(stance(&network, spot))).is_none()
        };
        if spots.iter().any(restful) {
            spots.retain(restful);
        }
        if let Some(pocket) = network.pocket(&spots) {
            return none(self.no_route(to, pocket.way_in), !network.cut_short);
        }
        let goals = network.goals(vec![spots]);
        if safest
            && let (mut choices, proven) = network.safest(&goals, limit)
            && let Some(choice) = choices.remove(0)
        {
            return Found { walk: Some(choice.safest), failure: None, proven };
        }
        let mut outcome = network.run(&goals, &[true], Caution::None, u32::MAX);
        let proven = !network.cut_short;
        match outcome.trails.remove(0) {
            Some(trail) => Found { walk: Some(self.as_followed(network.walk(&trail))), failure: None, proven },
            None => none(self.no_route(to, outcome.nearest_refusal), proven),
        }
    }

    /// A cheapest route as its squares would be priced: of the parts that it could squeeze into, the least provoking.
    fn as_followed(&self, walk: Walk) -> Walk {
        let path: Vec<Square> = walk.spots[1..].iter().map(|spot| spot.stance.at).collect();
        let squeezes = walk.spots.iter().any(|spot| spot.stance.is_squeezed());
        squeezes.then(|| work::attempt(MOST_WORK / 8, || self.follow(&path).0)).flatten().unwrap_or(walk)
    }

    /// Why there is no route: a step that was refused, unless the walls are too close for it in any case.
    fn no_route(&self, to: Square, refused: Option<Refused>) -> Reason {
        let narrowest = self.piece.narrowest();
        let to_blame =
            |it: &Refused| narrowest == 1 || it.to.steps_to(to) <= self.piece.width || self.fits_through_alone(to);
        match refused.filter(to_blame) {
            Some(Refused { why, from, to, .. }) => self.explain(why, from, to),
            None => self.referee.rules().cite(Rule::Squeezing).because(Fact::TooNarrow { at: to, narrowest }),
        }
    }

    /// Whether walls alone would let the mover get to `to`, if its squeezed part could shift freely.
    fn fits_through_alone(&self, to: Square) -> bool {
        let terrain = &self.referee.terrain;
        let goal = Area::footprint(to, self.piece.width);
        terrain.passage.leads(self.piece.narrowest_body(), |body| goal.contains(body))
    }

    /// What makes a move illegal when each of its steps is allowed.
    fn objection(&self, walk: &Walk, within: Option<Length>) -> Option<Reason> {
        let (rules, cost) = (self.referee.rules(), Length::squares(walk.cost as i32));
        if walk.cost == 0 {
            None
        } else if self.gait == Gait::Step && walk.cost > 1 {
            Some(rules.cite(Rule::Opportunity).because(Fact::NotAStep))
        } else {
            let too_far = within.filter(|&within| cost > within).map(|within| Fact::TooFar { cost, within });
            self.referee
                .cannot_rest(self.piece.at(walk.end()))
                .or(too_far.map(|fact| rules.cite(Rule::Movement).because(fact)))
        }
    }

    pub fn is_pinned(&self) -> bool {
        self.piece.helpless && self.gait != Gait::Forced
    }

    fn rule(&self, Found { walk, failure, proven }: Found, question: &MoveQuestion) -> MoveAnswer {
        let (rules, name, mut why) = (self.referee.rules(), self.piece.name(), Why::new());
        let fails_at = failure.as_ref().and_then(|(place, _)| *place);
        let pinned = self.is_pinned().then(|| rules.cite(Rule::Conditions).because(Fact::Helpless));
        let objection =
            pinned.or(failure.map(|(_, reason)| reason)).or_else(|| self.objection(walk.as_ref()?, question.within));
        if let Some(reason) = &objection {
            why.push(reason.clone());
        }
        if let Some(walk) = &walk {
            self.narrate(walk, &mut why);
        }
        if !proven {
            why.note(rules.cite(Rule::Movement).source(crate::rules::Source::Ruling), Fact::Unproven);
        }
        let cost_ft = walk.as_ref().map(|walk| Length::squares(walk.cost as i32));
        let speed = Some(self.piece.creature.speed).filter(|&speed| speed > Length::ZERO);
        let moves = cost_ft.zip(speed).map(|(cost, speed)| cost.count_up(speed));
        let provokes = walk.as_ref().map(|walk| self.provocations(walk)).unwrap_or_default();
        let spots = walk.as_ref().map_or(&[][..], |walk| &walk.spots);
        let squeezes = spots.iter().skip(1).any(|spot| spot.stance.is_squeezed());
        let end = question
            .to
            .or(question.path.as_ref().and_then(|path| path.last().copied()))
            .unwrap_or(self.piece.stance.at);
        let verdict = if let Some(reason) = &objection {
            let step = fails_at.map_or(String::new(), |place| format!("step {place} fails, since "));
            format!("{name} cannot move to {end}: {step}{reason}.")
        } else {
            let pace = match (self.gait, moves) {
                (Gait::Step, _) => ", as a 5-ft step".to_owned(),
                (Gait::Forced, _) | (_, None | Some(0)) => String::new(),
                (_, Some(moves)) => format!(", {}", count(moves, "move")),
            };
            let foes = if provokes.is_empty() { "no one".to_owned() } else { list(provokes.iter().map(|it| &it.by)) };
            let squeezing = if squeezes { ", squeezing" } else { "" };
            format!("{name} can move to {end} for {}{pace}{squeezing}. Provokes {foes}.", cost_ft.unwrap_or_default())
        };
        let path = spots.iter().map(|spot: &Spot| spot.stance.at).collect::<Vec<_>>();
        MoveAnswer {
            verdict: verdict + if proven { "" } else { " Not proven best." },
            legal: objection.is_none(),
            cost_ft,
            moves,
            squeezes,
            squeezed_into: walk.as_ref().and_then(|walk| walk.end().squeezed_into()),
            path: if path.is_empty() { vec![self.piece.stance.at] } else { path },
            fails_at,
            provokes,
            proven,
            reasons: why.reasons(),
        }
    }
}
