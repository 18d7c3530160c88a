//! Answering a question about a move: finding the way, and ruling on it.

use super::question::{checked_elevation, checked_part, squares_within};
use super::{MoveAnswer, MoveQuestion, Provocation, verdict};
use crate::error::Error;
use crate::grid::{Budgeted, Square};
use crate::referee::Referee;
use crate::referee::scene::Inquiry;
use crate::referee::search::{DeadEnd, Found, Mover, Pass, Walk, Waypoint};
use crate::rules::movement::action_points::{self, Price};
use crate::rules::movement::{climb, dragging, gait, mounts, provoking, speed};
use crate::rules::{Combatant, Gait, Rule, Source, Why};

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
    /// If the name is unknown, the question has both a path and a place to go or neither, `squeezed_into` is no part
    /// of the footprint, or it is past the limit of work.
    pub fn movement(&self, question: &MoveQuestion) -> Result<MoveAnswer, Error> {
        let inquiry = &self.inquiry();
        match &question.strikes {
            Some(strikes) => inquiry.strike_in_passing(question, strikes),
            None => inquiry.rule_on_move(question, None),
        }
    }
}

impl Inquiry<'_> {
    /// The result of a task on the mover that a question names. A holder's captive is off the board for it.
    pub(super) fn with_mover<T>(
        &self,
        meant: &Combatant,
        gait: Gait,
        task: impl FnOnce(Mover<'_>) -> T,
    ) -> T {
        let holder = dragging::as_holder(self.rules, meant, gait);
        let (Some(holder), Some(held)) = (&holder, meant.holds) else {
            return task(Mover::new(self, meant, gait));
        };
        let captive = self.carrier(self.by_id(held));
        self.without(captive, || {
            task(Mover::new(self, holder, gait).dragging(Some(captive)))
        })
    }

    pub(super) fn rule_on_move(
        &self,
        question: &MoveQuestion,
        pass: Option<&Pass<'_>>,
    ) -> Result<MoveAnswer, Error> {
        let named = self.named(&question.name)?;
        let meant = named.moving_with(question.with.as_deref())?;
        let elevation = checked_elevation(question.last_height())?;
        let limit = squares_within(question.within)?;
        let end = question.end().unwrap_or(named.position.at);
        let part = checked_part(named, end, question.squeezed_into)?;
        let path = question.waypoints(self.carrier(named))?;
        self.with_mover(&meant, question.gait, |mover| {
            let mover = mover.ending_at(elevation).ending_in(part).striking(pass);
            match (&question.path, question.to) {
                (Some(_), None) => mover.daring().rule_on_path(named, path, question),
                (None, Some(to)) => Ok(mover
                    .within(limit)
                    .rule_on_route(named, to, limit, question)?),
                _ => Err(Error::new("give either a `path` or a place to go `to`")),
            }
        })
    }
}

impl<'a> Mover<'a> {
    /// `limit` is the most squares that a safest route may cost.
    fn rule_on_route(
        self,
        named: &Combatant,
        to: Square,
        limit: u32,
        question: &MoveQuestion,
    ) -> Budgeted<MoveAnswer> {
        let safest_within = question.safest.then_some(limit);
        let found = self.route(to, safest_within)?;
        if question.daring && matches!(found.dead_end, Some(DeadEnd::Blocked(_))) {
            let daring = self.daring();
            return daring.rule(named, daring.route(to, safest_within)?, question);
        }
        self.rule(named, found, question)
    }

    fn rule_on_path(
        &self,
        named: &Combatant,
        mut path: Vec<Waypoint>,
        question: &MoveQuestion,
    ) -> Result<MoveAnswer, Error> {
        if question.safest {
            return Err(Error::new(
                "`safest` looks for a route, so it needs a place to go `to` and no `path`",
            ));
        }
        let start = self.combatant.position.at;
        // Given no heights, a flier puts in its own steps straight up or down.
        if self.sky.is_open() && path.iter().all(|it| it.feet.is_none()) {
            path.insert(0, Waypoint::at(start));
            path.dedup_by_key(|it| it.at);
            path.remove(0);
        }
        let mut answer = self.rule(named, self.given(&path)?, question)?;
        if answer.fails_at.is_some() {
            answer.path = vec![start];
            answer.path.extend(path.iter().map(|it| it.at));
        }
        Ok(answer)
    }

    /// `named` is the mover, or its rider.
    fn rule(
        &self,
        named: &Combatant,
        mut found: Found,
        question: &MoveQuestion,
    ) -> Budgeted<MoveAnswer> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let start = self.combatant.position;
        let end = question.end().unwrap_or(start.at);
        let objection = self.objection(&found, end, question);
        let mut why = Why::new();
        why.extend(objection.clone());
        if named.mount.is_some() {
            why.extend([mounts::explain_ride(rules, self.combatant)]);
        }
        let mut answer = MoveAnswer {
            legal: objection.is_none(),
            path: vec![start.at],
            path_ft: vec![start.feet],
            path_parts: vec![start.squeezed_into()],
            proven: found.proven,
            ..MoveAnswer::default()
        };
        if let Some(DeadEnd::Step { place, .. } | DeadEnd::Strays { place, .. }) = found.dead_end {
            answer.fails_at = Some(place);
        }
        if let Some(walk) = &mut found.walk {
            let trampled = self.trampled(walk);
            walk.provokes
                .retain(|swing| trampled.iter().all(|foe| foe.id != swing.foe));
            self.describe(walk, &mut answer, &mut why)?;
            self.describe_feats(walk, &mut answer, &mut why)?;
            if question.gait == Gait::Withdraw && walk.cost > 0 {
                why.extend(gait::explain_withdrawal(rules, self.speed_on(walk)));
            }
            if answer.legal {
                answer.edits = self.edits_after(walk, named);
            }
        }
        if !found.proven {
            let fact = "the search reached its limit of work, so this result is not proven best";
            why.note(rules.cite(Rule::Movement).source(Source::Ruling), fact);
        }
        if let Some(reason) = &objection {
            answer.verdict = verdict::refused(named, self.gait, end, reason, &answer);
        } else if let Some(walk) = &found.walk {
            answer.verdict = verdict::allowed(self, named, walk, &answer);
            answer.verdict.warn(&why);
        }
        answer.warnings.clone_from(&why.warnings);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    /// Fills in what a walk costs and risks, whether or not it is legal.
    fn describe(&self, walk: &Walk, answer: &mut MoveAnswer, why: &mut Why) -> Budgeted<()> {
        let rules = self.inquiry.rules;
        answer.cost_ft = Some(walk.length());
        answer.moves = speed::moves(self.speed_on(walk), walk.length());
        answer.squeezes = walk.steps.iter().any(|step| step.footing.squeezed);
        answer.squeezed_into = walk.end().squeezed_into();
        answer.path = walk.squares();
        answer.path_ft = walk.heights();
        answer.path_parts = walk.parts();
        for step in &walk.steps {
            answer.falling_dice += climb::falling_dice(rules, step);
        }
        let made = self
            .inquiry
            .ask(|rules| gait::as_made(rules, self.combatant, self.gait, walk.cost));
        if made == self.gait {
            self.narrate(walk, why)?;
            if self.gait == Gait::Tumble {
                answer.checks = self.tumble_checks(walk, why)?;
            } else {
                answer.provokes = self.provocations(walk);
            }
        } else {
            answer.provokes = self.provocations_as(made, walk, why)?;
        }
        answer.checks.extend(self.athletic_checks(walk, why));
        if let Some(price) = self.action_points(made, walk) {
            answer.action_points = Some(price.points);
            why.extend([price.explain(rules)]);
        }
        Ok(())
    }

    /// For a walk that is made as a move of this kind.
    pub(in crate::referee) fn action_points(&self, gait: Gait, walk: &Walk) -> Option<Price<'a>> {
        action_points::of_a_move(self.inquiry.rules, self.combatant, gait, self.travel(walk))
    }

    /// For a move that is not of the kind that was asked for, with the working.
    fn provocations_as(
        &self,
        gait: Gait,
        walk: &Walk,
        why: &mut Why,
    ) -> Budgeted<Vec<Provocation>> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let walker = Mover::new(inquiry, mover, gait);
        let walk = walker.price(walk.nodes.clone())?;
        walker.narrate(&walk, why)?;
        let mut swings = walker.provocations(&walk);
        if walk.cost > 0
            && inquiry.ask(|rules| provoking::by_ending_a_crawl(rules, mover, self.gait))
        {
            let end = mover.at(walk.end());
            let mut foes = inquiry.threateners(end)?;
            foes.retain(|foe| walk.provokes.iter().all(|swing| swing.foe != foe.id));
            for by in inquiry.opportunists(&foes, end, "where the crawl ends", why)? {
                swings.push(Provocation::new(by, end.position.at));
            }
        }
        Ok(swings)
    }

    pub(in crate::referee) fn provocations(&self, walk: &Walk) -> Vec<Provocation> {
        let mut provocations = Vec::new();
        for swing in &walk.provokes {
            let by = self.inquiry.by_id(swing.foe).name().to_owned();
            let at = walk.nodes[swing.leaving].position.at;
            provocations.push(Provocation {
                by,
                at,
                longer_reach: swing.outreached,
            });
        }
        provocations
    }
}
