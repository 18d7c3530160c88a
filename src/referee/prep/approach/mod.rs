//! Every place from which one creature can hit another.

mod question;
mod wording;

use std::collections::HashSet;

pub use question::{ApproachAnswer, ApproachQuestion};

use super::Place;
use super::place::Places;
use crate::error::Error;
use crate::grid::Budgeted;
use crate::referee::movement::squares_within;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Aim, Mover};
use crate::referee::{ChargeAnswer, MOST_WORK, Referee, Verdict};
use crate::rules::{Combatant, Gait, Weapon};
use crate::units::Length;

/// How far one who has a melee attack too is sent for a shot, in squares, however fast it is.
const FARTHEST_SHOT: u32 = 12;

/// One creature looking for a place from which to hit another.
struct Approach<'a> {
    inquiry: &'a Inquiry<'a>,
    question: &'a ApproachQuestion,
    target: &'a Combatant,
    /// The attacker, with only the attacks ready that the move is made for.
    mover: Combatant,
    /// Its melee attacks in either grip, or if it has none, its shots.
    aim: Aim<'a>,
    /// Its shots, if it has melee attacks too.
    shots: Option<Aim<'a>>,
    /// The most squares that the move may cost.
    limit: u32,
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
        let inquiry = &self.inquiry();
        Approach::new(inquiry, question)?.answer()
    }
}

impl<'a> Approach<'a> {
    fn new(inquiry: &'a Inquiry<'a>, question: &'a ApproachQuestion) -> Result<Self, Error> {
        let [attacker, target] = inquiry.pair(&question.attacker, &question.target)?;
        inquiry.check_wheel(question.wheel)?;
        let chosen = attacker.chosen(question.with.as_deref())?;
        let shoots_only = chosen.iter().all(|weapon| weapon.ranged);
        let (mut meant, shots): (Vec<Weapon>, Vec<Weapon>) = chosen
            .iter()
            .partition(|weapon| weapon.ranged == shoots_only);
        for weapon in meant.clone() {
            meant.extend(weapon.regripped(inquiry.rules, &attacker.body));
        }
        let aim_with = |weapons| Aim {
            inquiry,
            attacker,
            to: target.silhouette(),
            wheel: question.wheel,
            weapons,
        };
        Ok(Self {
            inquiry,
            question,
            target,
            mover: attacker.meaning(&chosen),
            aim: aim_with(meant),
            shots: (!shots.is_empty()).then(|| aim_with(shots)),
            limit: squares_within(question.within)?,
        })
    }

    fn answer(&self) -> Result<ApproachAnswer, Error> {
        let budget = &self.inquiry.budget;
        let mut places = self.places(&self.aim, self.limit)?;
        self.add_shots(&mut places)?;
        let Places { mut ranked, proven } = places;
        let this_round = budget.attempt(MOST_WORK / 4, || self.this_round(&ranked));
        let beyond_reach = beyond_reach(&ranked).cloned();
        let staying = ranked
            .iter()
            .position(Place::is_here)
            .filter(|&rank| rank > 0);
        let staying = staying.map(|rank| ranked[rank].clone());
        // A flier has a place for each height, of which the best will do.
        let mut listed = HashSet::new();
        ranked.retain(|place| listed.insert(place.at));
        // So will the best of the footprints that squeeze into one part.
        let mut parts = HashSet::new();
        ranked.retain(|place| place.squeezed_into.is_none_or(|part| parts.insert(part)));
        let highest_hit = budget.attempt(MOST_WORK / 8, || {
            self.aim.highest_hit(self.target, self.limit)
        });
        let mut answer = ApproachAnswer {
            verdict: Verdict::default(),
            places: ranked,
            charge: self.charge()?.map(Box::new),
            pass: Box::new(self.inquiry.best_pass(
                &self.aim,
                self.target,
                self.question.with.as_ref(),
                self.limit,
            )?),
            this_round: this_round.flatten(),
            beyond_reach,
            reached_up_to_ft: highest_hit.flatten(),
            proven,
            reasons: Vec::new(),
        };
        answer.verdict = self.verdict(&answer, staying.as_ref());
        answer.reasons = self.reasons(&answer);
        Ok(answer)
    }

    fn places(&self, aim: &Aim<'_>, limit: u32) -> Budgeted<Places> {
        self.inquiry.places(&self.mover, aim, self.target, limit)
    }

    /// Adds to the melee places the best shot within a move, and any from where it stands. With no melee place it adds
    /// each of those shots, or failing that the further ones.
    fn add_shots(&self, places: &mut Places) -> Budgeted<()> {
        let Some(aim) = &self.shots else {
            return Ok(());
        };
        let has_melee = !places.ranked.is_empty();
        let near = self.limit.min(self.one_move()).min(FARTHEST_SHOT);
        let mut shots = self.places(aim, near)?;
        if !has_melee && shots.ranked.is_empty() {
            shots = self.places(aim, self.limit)?;
        }
        for (rank, shot) in shots.ranked.into_iter().enumerate() {
            if !has_melee || rank == 0 || shot.is_here() {
                places.ranked.push(shot);
            }
        }
        places.ranked.sort_by_key(Place::rank);
        places.proven &= shots.proven;
        Ok(())
    }

    /// The most squares that one move may cover.
    fn one_move(&self) -> u32 {
        Mover::new(self.inquiry, &self.mover, Gait::Walk).cost_of_moves(1)
    }

    /// Where the safest way to none of `places` leaves time to attack, the best that a bolder route gets to in time.
    fn this_round(&self, places: &[Place]) -> Budgeted<Option<Place>> {
        let most = self.one_move();
        let is_too_far = |place: &Place| place.cheapest_ft > Length::squares(most as i32);
        if places.iter().any(Place::is_this_round) || places.iter().all(is_too_far) {
            return Ok(None);
        }
        let near = self.places(&self.aim, most.min(self.limit))?;
        Ok(near.ranked.into_iter().find(Place::is_this_round))
    }

    /// One that is open, with the grip that it has, and within the distance asked for.
    fn charge(&self) -> Budgeted<Option<ChargeAnswer>> {
        let attacker = self.aim.attacker;
        let mut weapons = self.aim.weapons.clone();
        weapons.retain(|weapon| weapon.grip == attacker.attack(weapon).grip);
        let charge = self
            .inquiry
            .charge(attacker, self.target, &weapons, self.aim.wheel)?;
        let is_near = self
            .question
            .within
            .is_none_or(|most| charge.cost_ft <= Some(most));
        Ok((charge.legal && is_near).then_some(charge))
    }
}

/// If the best place lets the target hit back: of those in the air that do not, the best that provokes least.
fn beyond_reach(ranked: &[Place]) -> Option<&Place> {
    if !ranked.first()?.hit_back {
        return None;
    }
    let beyond = ranked.iter().filter(|place| place.aloft && !place.hit_back);
    beyond.min_by_key(|place| place.provokes.len())
}
