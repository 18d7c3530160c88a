//! Answering a question about a move: finding the route if need be, and ruling on it.

use derive_more::Display;

use super::graph::RouteGraph;
use super::mover::{Mover, Refusal};
use super::path::Walk;
use super::run::{Caution, Refused};
use super::safest::DETOUR;
use super::{MoveAnswer, MoveQuestion, Provocation, SkillCheck};
use crate::encounter::{Edit, limits};
use crate::error::{Error, FaultKind};
use crate::grid::{Area, Budgeted, Square};
use crate::referee::{MOST_WORK, Referee, Verdict};
use crate::rules::movement::{climbing, mounts, walk};
use crate::rules::{Combatant, Gait, Position, Reason, Rule, Source, Why};
use crate::units::Length;
use crate::units::words::{count, list};

const LONGEST_PATH: usize = 20_000;
/// Labelling the map's regions is worth it beforehand only for a goal more than this many squares away.
const NEAR: i32 = 24;

#[derive(Display)]
enum Fact {
    #[display(
        "it stands where no body fits, so no route starts from there; put it on clear ground first"
    )]
    Stuck,
    #[display("its footprint at {_0} is not on the map")]
    OffMap(Square),
    #[display("it cannot stand at {at}, in {barrier}")]
    NoRoom { at: Square, barrier: String },
    #[display("{}walls close off {at}", if *doors { "closed doors and " } else { "" })]
    WalledOff { at: Square, doors: bool },
    #[display("every way to {at} is under {} wide, or too tight to turn in; that needs Escape Artist", count(*narrowest, "square"))]
    TooNarrow { at: Square, narrowest: i32 },
    #[display("it goes straight and stops at {at}, since {reason}")]
    Stops { at: Square, reason: Reason },
    #[display("something is in the way of its ending at {_0}")]
    NotAt(Length),
    #[display("the floor there is at {_0}")]
    Floor(Length),
    #[display("it ends at {_0}, since only a creature that flies by itself chooses its height")]
    NotFlown(Length),
    #[display("its whole footprint fits at {_0}, so it does not squeeze there")]
    Unsqueezed(Square),
    #[display("the part of it at {_0} would not be clear of the walls")]
    PartBlocked(Square),
    #[display(
        "a squeezed part moves with the creature, so this way leaves it in the part at {ends} and not at {asked}"
    )]
    OtherPart { ends: Square, asked: Square },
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
        Some(within) if within < Length::ZERO => Err(Error::new(format!(
            "`within` is {within}; it cannot be negative"
        ))),
        _ => Ok(within.map_or(u32::MAX, |within| within.count(Length::SQUARE) as u32)),
    }
}

/// A height above floor 0 that a question names.
pub(in crate::referee) fn checked_elevation(feet: Option<Length>) -> Result<Option<Length>, Error> {
    match feet.filter(|feet| feet.abs() > limits::DISTANCE) {
        Some(feet) => Err(Error::of_kind(
            FaultKind::Limit,
            format!(
                "`elevation` is {feet}, past the limit of {}",
                limits::DISTANCE
            ),
        )),
        None => Ok(feet),
    }
}

/// The part that a question names, if the footprint at `at` has such a part.
fn checked_part(
    mover: &Combatant,
    at: Square,
    part: Option<Square>,
) -> Result<Option<Square>, Error> {
    let spare = i64::from(mover.width - mover.narrowest);
    let is_within =
        |corner: i32, part: i32| (0..=spare).contains(&(i64::from(part) - i64::from(corner)));
    match part {
        Some(_) if spare == 0 => Err(Error::new(format!(
            "{} cannot squeeze into a part of its footprint",
            mover.name()
        ))),
        Some(part) if !is_within(at.x, part.x) || !is_within(at.y, part.y) => {
            Err(Error::new(format!(
                "{part} is no part of the footprint at {at}; a part begins at most {} right of and below that",
                count(spare, "square")
            )))
        }
        _ => Ok(part),
    }
}

impl Referee {
    /// The edits that make a creature's move, if it is legal.
    pub(crate) fn edits_for(
        &self,
        name: &str,
        ruling: &MoveAnswer,
    ) -> Result<Option<Vec<Edit>>, Error> {
        let inquiry = self.inquiry();
        let flies = inquiry.carrier(inquiry.named(name)?).altitude.is_some();
        let end = ruling
            .path
            .last()
            .zip(ruling.path_ft.last())
            .filter(|_| ruling.legal);
        Ok(end.map(|(&to, &feet)| {
            let across = Edit::Move {
                name: name.to_owned(),
                to,
                squeezed_into: ruling.squeezed_into,
            };
            [across]
                .into_iter()
                .chain(flies.then(|| Edit::Altitude {
                    name: name.to_owned(),
                    feet,
                }))
                .collect()
        }))
    }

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
    /// If the name is unknown, the question has both a path and a place to go or neither, `squeezed_into` is no part
    /// of the footprint, or it is past the limit of work.
    pub fn movement(&self, question: &MoveQuestion) -> Result<MoveAnswer, Error> {
        let inquiry = &self.inquiry();
        let named = inquiry.named(&question.name)?;
        let meant = named.moving_with(question.with.as_deref())?;
        let mover = Mover::new(inquiry, &meant, question.gait);
        let mover = mover
            .ending_at(checked_elevation(question.elevation)?)
            .daring_if(question.path.is_some());
        let limit = squares_within(question.within)?;
        let start = mover.combatant.position.at;
        let part = checked_part(
            mover.combatant,
            question.end().unwrap_or(start),
            question.squeezed_into,
        )?;
        let mover = mover.ending_in(part);
        let (found, asked) = match (&question.path, question.to) {
            (Some(path), None) if path.len() > LONGEST_PATH => {
                return Err(Error::of_kind(
                    FaultKind::Limit,
                    format!("the path is past the limit of {LONGEST_PATH} positions"),
                ));
            }
            (Some(_), None) if question.safest => {
                return Err(Error::new(
                    "`safest` looks for a route, so it needs a place to go `to` and no `path`",
                ));
            }
            // A path copied from an answer begins with the start.
            (Some(path), None) => {
                let mut path = [&[start], path.strip_prefix(&[start]).unwrap_or(path)].concat();
                if mover.sky.is_open() {
                    path.dedup();
                }
                (mover.given(&path[1..])?, Some(path))
            }
            (None, Some(to)) => (mover.route(to, question.safest, limit)?, None),
            _ => return Err(Error::new("give either a `path` or a place to go `to`")),
        };
        let mut answer = mover.rule(named, found, question)?;
        if let Some(asked) = asked.filter(|_| answer.fails_at.is_some()) {
            answer.path = asked;
        }
        Ok(answer)
    }
}

impl Mover<'_> {
    fn given(&self, path: &[Square]) -> Budgeted<Found> {
        let (walk, failure) = self.along(path, &self.leaping_heights(path))?;
        Ok(Found {
            walk: Some(walk),
            failure: failure.map(|(place, reason)| (Some(place), reason)),
            proven: true,
        })
    }

    /// A forced move or a jump does not steer.
    fn pushed(&self, to: Square) -> Budgeted<Found> {
        let (walk, stop) = self.straight(to)?;
        let failure = stop.map(|reason| {
            (
                None,
                reason.cite().because(Fact::Stops {
                    at: walk.end().at,
                    reason,
                }),
            )
        });
        Ok(Found {
            walk: Some(walk),
            failure,
            proven: true,
        })
    }

    fn route(&self, to: Square, safest: bool, limit: u32) -> Budgeted<Found> {
        let inquiry = self.inquiry;
        let combatant = self.combatant;
        let terrain = self.inquiry.terrain;
        let movement = inquiry.rules.cite(Rule::Movement);
        let whole = Area::footprint(to, combatant.width);
        let none = |reason: Reason, proven| {
            Ok(Found {
                walk: None,
                failure: Some((None, reason)),
                proven,
            })
        };
        if !terrain.extent.holds(to) || !terrain.extent.contains(whole) {
            return none(
                movement.source(Source::Ruling).because(Fact::OffMap(to)),
                true,
            );
        }
        if self.gait == Gait::Step && combatant.position.at.steps_to(to) == 1 {
            return self.given(&[to]);
        } else if matches!(self.gait, Gait::Forced | Gait::Jump) {
            return self.pushed(to);
        }
        let mut graph =
            RouteGraph::of(Mover::new(inquiry, combatant, self.gait).ending_at(self.sky.rest))?;
        let ends = self
            .nodes(to, self.sky.rest)
            .filter_map(|node| graph.node_of(node.position).transpose());
        let mut nodes = ends.collect::<Budgeted<Vec<u32>>>()?;
        let position = |graph: &RouteGraph<'_>, node: u32| graph.nodes[node as usize].position;
        if graph.start.is_none() {
            return none(movement.because(Fact::Stuck), true);
        } else if nodes.is_empty() && self.lack_of_room(to, self.sky.rest) == Refusal::Headroom {
            return none(self.explain_headroom(to), true);
        } else if nodes.is_empty() {
            return none(
                movement.because(Fact::NoRoom {
                    at: to,
                    barrier: terrain.name_barrier(whole, whole, &inquiry.budget),
                }),
                true,
            );
        }
        if let Some(reason) = self.missing_part(to, self.sky.rest) {
            return none(reason, true);
        }
        nodes.retain(|&node| self.is_in_part(position(&graph, node)));
        let corner = combatant.area().corner();
        let is_joined = |graph: &RouteGraph<'_>, node: u32| {
            combatant.status.abilities.bodiless
                || terrain
                    .passage
                    .connects(corner, position(graph, node).block.area.corner())
        };
        let walled_off = || {
            let doors = inquiry.encounter.map().doors.iter().any(|door| !door.open);
            none(movement.because(Fact::WalledOff { at: to, doors }), true)
        };
        let is_restful = |graph: &RouteGraph<'_>, node: u32| {
            graph.start == Some(node)
                || inquiry
                    .cannot_rest(combatant.at(position(graph, node)))
                    .is_none()
        };
        if corner.steps_to(to) > NEAR
            || nodes.iter().any(|&node| !is_restful(&graph, node)) && nodes.len() > 1
        {
            nodes.retain(|&node| is_joined(&graph, node));
        }
        if nodes.is_empty() {
            return walled_off();
        }
        // A route to a place where the move cannot end is still worth showing.
        if nodes.iter().any(|&node| is_restful(&graph, node)) {
            nodes.retain(|&node| is_restful(&graph, node));
        }
        let goals = graph.goals(vec![nodes], if safest { DETOUR } else { 0 })?;
        if safest
            && let (mut choices, proven) = graph.safest(&goals, limit)?
            && let Some(choice) = choices.remove(0)
        {
            return Ok(Found {
                walk: Some(choice.safest),
                failure: None,
                proven,
            });
        }
        let mut outcome = graph.run(&goals, &[true], Caution::None, u32::MAX)?;
        let proven = !graph.cut_short;
        match outcome.trails.remove(0) {
            Some(trail) => Ok(Found {
                walk: Some(self.as_followed(graph.walk(&trail)?)),
                failure: None,
                proven,
            }),
            None if !goals.nodes[0].iter().any(|&node| is_joined(&graph, node)) => walled_off(),
            None => none(
                self.no_route(to, graph.way_in(&goals)?.or(outcome.nearest_refusal))?,
                proven,
            ),
        }
    }

    /// A cheapest route as its squares would be priced: of the parts that it could squeeze into, the least provoking.
    fn as_followed(&self, walk: Walk) -> Walk {
        let squeezes =
            !self.sky.is_open() && walk.nodes.iter().any(|node| node.position.is_partial());
        squeezes
            .then(|| {
                self.inquiry.budget.attempt(MOST_WORK / 8, || {
                    Ok(self.follow(&walk.squares()[1..], &[])?.0)
                })
            })
            .flatten()
            .unwrap_or(walk)
    }

    /// Why there is no route: a step that was refused, unless the walls are too close for it in any case.
    fn no_route(&self, to: Square, refused: Option<Refused>) -> Budgeted<Reason> {
        let narrowest = self.combatant.narrowest;
        Ok(match refused {
            Some(it)
                if narrowest == 1
                    || self.combatant.status.abilities.bodiless
                    || it.to.steps_to(to) <= self.combatant.width
                    || self.fits_through_alone(to)? =>
            {
                self.explain(it.why, it.from, it.to)
            }
            _ => self
                .inquiry
                .rules
                .cite(Rule::Squeezing)
                .because(Fact::TooNarrow { at: to, narrowest }),
        })
    }

    /// Whether walls alone would let the mover get to `to`, if its squeezed part could shift freely.
    fn fits_through_alone(&self, to: Square) -> Budgeted<bool> {
        let goal = Area::footprint(to, self.combatant.width);
        self.inquiry.terrain.passage.leads(
            self.combatant.narrowest_part(),
            |part| goal.contains(part),
            &self.inquiry.budget,
        )
    }

    /// What makes a move illegal when each of its steps is allowed.
    fn objection(&self, walk: &Walk, question: &MoveQuestion) -> Option<Reason> {
        let rules = self.inquiry.rules;
        let cost = Length::squares(walk.cost as i32);
        let too_far = question
            .within
            .filter(|&within| cost > within)
            .map(|within| Fact::TooFar { cost, within });
        self.wrong_height(walk.end(), question.elevation)
            .or_else(|| self.wrong_part(walk.end()))
            .or_else(|| {
                (walk.cost > 0).then_some(())?;
                walk::too_long(
                    rules,
                    self.combatant,
                    self.gait,
                    walk.nodes.len() - 1,
                    walk.cost,
                )
                .or_else(|| self.crooked_leap(walk))
                .or_else(|| self.inquiry.cannot_rest(self.combatant.at(walk.end())))
                .or(too_far.map(|fact| rules.cite(Rule::Movement).because(fact)))
            })
    }

    /// Why there is no being at `at` in the part that was asked for.
    fn missing_part(&self, at: Square, altitude: Option<Length>) -> Option<Reason> {
        let asked = self.part?;
        let parts = self
            .nodes(at, altitude)
            .map(|node| node.position.squeezed_into());
        let fact = match parts.collect::<Vec<_>>() {
            parts if parts.contains(&self.part) => return None,
            parts if parts == [None] => Fact::Unsqueezed(at),
            _ => Fact::PartBlocked(asked),
        };
        Some(self.inquiry.rules.cite(Rule::Squeezing).because(fact))
    }

    /// Why the move does not end in the part that it should.
    fn wrong_part(&self, end: Position) -> Option<Reason> {
        let asked = self.part.filter(|_| !self.is_in_part(end))?;
        let other = Fact::OtherPart {
            ends: end.block.area.corner(),
            asked,
        };
        self.missing_part(end.at, self.sky.rest).or(Some(
            self.inquiry.rules.cite(Rule::Squeezing).because(other),
        ))
    }

    /// Why the move does not end at the height that it should.
    fn wrong_height(&self, end: Position, asked: Option<Length>) -> Option<Reason> {
        let cite = self.inquiry.rules.cite(Rule::Height);
        if self.gait != Gait::Jump && !self.sky.is_rest(end) {
            let there = self.whole_at(end.at, self.sky.rest);
            return Some(match self.lack_of_room(end.at, self.sky.rest) {
                Refusal::Headroom => self.explain_headroom(end.at),
                _ => self
                    .inquiry
                    .cannot_rest(self.combatant.at(there))
                    .unwrap_or(cite.because(Fact::NotAt(there.feet))),
            });
        }
        let asked = asked.filter(|&asked| asked != end.feet)?;
        Some(cite.because(if asked < end.feet && !end.aloft {
            Fact::Floor(end.feet)
        } else {
            Fact::NotFlown(end.feet)
        }))
    }

    /// A willing ally at `to` that the mover could ride.
    fn mount_at(&self, to: Square) -> Option<&Combatant> {
        let inquiry = self.inquiry;
        let rider = self.combatant;
        let would_carry = |it: &Combatant| {
            it.mount.is_none()
                && it.is_ally_of(rider)
                && mounts::objection(inquiry.rules, rider, it).is_none()
        };
        (inquiry.terrain.extent.holds(to) && !rider.carries).then_some(())?;
        inquiry
            .gather(Area::footprint(to, rider.width), would_carry)
            .first()
            .copied()
    }

    /// Who gets a swing, with the working. What is no 5-ft step after all provokes as a walk.
    fn swings(&self, walk: &Walk, why: &mut Why) -> Budgeted<Vec<Provocation>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        if self.gait != Gait::Step || !(self.is_held() || walk.cost > 1) {
            self.narrate(walk, why)?;
            return Ok(if self.gait == Gait::Tumble {
                Vec::new()
            } else {
                self.provocations(walk)
            });
        }
        let walker = Mover::new(inquiry, mover, Gait::Walk);
        let mut swings = walker.swings(&walker.price(walk.nodes.clone())?, why)?;
        if walk::crawls(mover, self.gait) && walk.cost > 0 {
            let end = mover.at(walk.end());
            let mut foes = inquiry.threateners(end)?;
            foes.retain(|foe| swings.iter().all(|it| it.by != foe.name()));
            let late = inquiry.opportunists(&foes, end, "where the crawl ends", why)?;
            swings.extend(late.into_iter().map(|by| Provocation {
                by,
                at: end.position.at,
            }));
        }
        Ok(swings)
    }

    fn rule(
        &self,
        named: &Combatant,
        Found {
            walk,
            failure,
            proven,
        }: Found,
        question: &MoveQuestion,
    ) -> Budgeted<MoveAnswer> {
        let rules = self.inquiry.rules;
        let mover = self.combatant;
        let mut why = Why::new();
        let fails_at = failure.as_ref().and_then(|(place, _)| *place);
        let forbidden = self
            .is_held()
            .then(|| walk::forbids(rules, mover, self.gait))
            .flatten();
        let objection = forbidden
            .or(failure.map(|(_, reason)| reason))
            .or_else(|| self.objection(walk.as_ref()?, question));
        why.extend(objection.clone());
        if named.mount.is_some() {
            why.note(
                rules.cite(Rule::Mounts),
                format!("it rides {}, and moves with it at its speed", mover.name()),
            );
        }
        let provokes = walk
            .as_ref()
            .map(|walk| self.swings(walk, &mut why))
            .transpose()?
            .unwrap_or_default();
        let checks = walk.as_ref().map(|walk| {
            let tumbles = if self.gait == Gait::Tumble {
                self.checks(walk, &mut why)
            } else {
                Vec::new()
            };
            [tumbles, self.athletic_checks(walk, &mut why)].concat()
        });
        if !proven {
            why.note(
                rules.cite(Rule::Movement).source(Source::Ruling),
                Fact::Unproven,
            );
        }
        let cost_ft = walk.as_ref().map(|walk| Length::squares(walk.cost as i32));
        let nodes = walk.as_ref().map_or(&[][..], |walk| &walk.nodes);
        let end = question.end().unwrap_or(mover.position.at);
        let mut answer = MoveAnswer {
            verdict: Verdict::default(),
            legal: objection.is_none(),
            cost_ft,
            moves: walk
                .as_ref()
                .zip(cost_ft)
                .and_then(|(walk, cost)| walk::moves(&self.paced(walk), cost)),
            squeezes: nodes.iter().skip(1).any(|node| node.position.squeezed),
            squeezed_into: walk.as_ref().and_then(|walk| walk.end().squeezed_into()),
            path: walk.as_ref().map_or(vec![mover.position.at], Walk::squares),
            path_ft: walk
                .as_ref()
                .map_or(vec![mover.position.feet], Walk::heights),
            falling_dice: walk
                .iter()
                .flat_map(|it| &it.efforts)
                .map(|it| climbing::falling_dice(rules, it))
                .sum(),
            fails_at,
            provokes,
            checks: checks.unwrap_or_default(),
            mount: self
                .mount_at(end)
                .filter(|_| self.gait != Gait::Forced)
                .map(|mount| mount.name().to_owned()),
            proven,
            warnings: why.warnings.clone(),
            reasons: Vec::new(),
        };
        let name = named.name();
        let unproven = if proven { "" } else { " Not proven best." };
        answer.verdict = Verdict::new(if let Some(reason) = objection {
            let step =
                fails_at.map_or(String::new(), |place| format!("step {place} fails, since "));
            let mount = answer
                .mount
                .as_ref()
                .map_or(String::new(), |mount| format!(" It could ride {mount}."));
            format!("{name} cannot move to {end}: {step}{reason}.{mount}{unproven}")
        } else {
            let up = match walk.map(|it| it.end()) {
                Some(end) if end.feet < Length::ZERO => format!(", {} down,", end.feet.abs()),
                Some(end) if end.aloft => format!(", {} up,", end.feet),
                _ => String::new(),
            };
            format!(
                "{name} can move to {end}{up} for {}{unproven}{}",
                self.outcome(&answer),
                why.warnings_in_words()
            )
        });
        Ok(MoveAnswer {
            reasons: self.inquiry.reasons(why),
            ..answer
        })
    }

    /// The cost of a legal move, and what it risks.
    fn outcome(&self, answer: &MoveAnswer) -> String {
        let pace = match (self.gait, answer.moves) {
            (Gait::Step, _) => ", as a 5-ft step".to_owned(),
            (Gait::Forced, _) | (_, None | Some(0)) => String::new(),
            (_, Some(moves)) => format!(", {}", count(moves, "move")),
        };
        let (tumbles, feats): (Vec<_>, Vec<_>) =
            answer.checks.iter().partition(|it| it.by.is_some());
        let dc = |check: &SkillCheck| check.dc.map_or(String::new(), |dc| format!(" DC {dc}"));
        let against = |it: &&SkillCheck| {
            format!(
                "{} against {}",
                dc(it),
                it.by.as_deref().unwrap_or_default()
            )
            .trim()
            .to_owned()
        };
        let foes = match (&tumbles[..], &answer.provokes[..]) {
            ([], []) => "Provokes no one".to_owned(),
            ([], swings) => format!("Provokes {}", list(swings.iter().map(|it| &it.by))),
            (checks, _) => format!("Acrobatics {}", list(checks.iter().map(against))),
        };
        let mut risks: Vec<String> = feats
            .into_iter()
            .map(|it| format!("{}{}", it.skill, dc(it)))
            .collect();
        risks.dedup();
        risks.extend(
            (answer.falling_dice > 0).then(|| format!("It falls, for {}d6", answer.falling_dice)),
        );
        let risk = [risks, vec![foes]].concat().join(". ");
        let squeezing = if answer.squeezes { ", squeezing" } else { "" };
        format!(
            "{}{pace}{squeezing}. {risk}.",
            answer.cost_ft.unwrap_or_default()
        )
    }
}
