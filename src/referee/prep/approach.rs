//! Every place from which one creature can hit another.

use std::collections::HashSet;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Place;
use crate::error::Error;
use crate::grid::{Budgeted, BudgetedSearch};
use crate::referee::movement::{Aim, RouteGraph, squares_within};
use crate::referee::scene::Inquiry;
use crate::referee::{ChargeAnswer, MOST_WORK, Referee, Verdict};
use crate::rules::creature::height;
use crate::rules::movement::walk;
use crate::rules::{Combatant, Gait, Reason, Rule, Source, Weapon, Wheel, Why};
use crate::units::Length;
use crate::units::words::{self, count};

/// How far one who has a melee attack too is sent for a shot, in squares, however fast it is.
const FARTHEST_SHOT: u32 = 12;

/// Where does one creature have to stand to hit another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ApproachQuestion {
    /// The creature that moves and attacks.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// One attack, ready or not. By default any that is ready; beside a melee attack, a ranged one adds only its best place nearby.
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
    /// With any ready attack, at any distance.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self {
            attacker: attacker.into(),
            target: target.into(),
            with: None,
            wheel: None,
            within: None,
        }
    }
}

/// The places from which the attack can be made.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApproachAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Best first: the soonest round, then fewest provocations, then flanking or the clearest shot, then cheapest.
    pub places: Vec<Place>,
    /// The charge, if one is open.
    pub charge: Option<Box<ChargeAnswer>>,
    /// If the safest way to every place takes more than one move: the best that one move gets to, by provoking more.
    pub this_round: Option<Place>,
    /// For a flier whose best place lets the target hit back: of those in the air that do not, the best that provokes least.
    pub beyond_reach: Option<Place>,
    /// For a target that flies and an attacker that does not: the highest that its feet can be, above floor 0, and still
    /// be hit in melee, to the nearest step of height.
    pub reached_up_to_ft: Option<Length>,
    /// False if a search reached its limit of work, or the list stops at the nearest 2,000 places.
    pub proven: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

#[derive(Display)]
enum Fact {
    #[display(
        "each place is priced by the route that provokes the fewest foes, or as a 5-ft step where that is safer"
    )]
    Safest,
    #[display("{} a change of grip, which has no stated cost", if *_0 == 1 { "1 place needs".to_owned() } else { format!("{_0} places need") })]
    Regrip(usize),
    #[display(
        "shots are looked for only nearby, and beside melee places only the best is listed; name the ranged attack for them all"
    )]
    Shots,
    #[display("no place that it can get to{_0} puts the target in reach and out of total cover")]
    Nowhere(String),
    #[display("a move keeps its elevation, which is {_0}; change that and ask again")]
    Level(Length),
    #[display("the search reached a limit, so there may be other places or safer routes")]
    Unproven,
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
        let [attacker, target] = inquiry.pair(&question.attacker, &question.target)?;
        inquiry.check_wheel(question.wheel)?;
        let chosen = attacker.chosen(question.with.as_deref())?;
        let shoots_only = chosen.iter().all(|weapon| weapon.ranged);
        let (meant, shots): (Vec<Weapon>, Vec<Weapon>) =
            chosen.iter().partition(|it| it.ranged == shoots_only);
        let regripped = meant
            .iter()
            .filter_map(|weapon| weapon.regripped(self.rules(), &attacker.body));
        let aim_with = |weapons| Aim {
            inquiry,
            attacker,
            to: target.silhouette(),
            wheel: question.wheel,
            weapons,
        };
        let aim = aim_with(meant.iter().copied().chain(regripped).collect());
        let shots = aim_with(shots);
        let mover = &attacker.meaning(&chosen);
        let limit = squares_within(question.within)?;
        let has_both = !shots.weapons.is_empty();
        let (mut places, mut proven) = inquiry.places(mover, &aim, target, limit)?;
        if has_both {
            proven &= inquiry.add_shots(&mut places, mover, &shots, target, limit)?;
        }
        let this_round = inquiry
            .budget
            .attempt(MOST_WORK / 4, || {
                inquiry.this_round(&places, mover, &aim, target)
            })
            .flatten();
        let is_beyond = |it: &&Place| places[0].hit_back && !it.hit_back && it.aloft;
        let beyond_reach = places
            .iter()
            .filter(is_beyond)
            .min_by_key(|it| it.provokes.len())
            .cloned();
        let here = places
            .iter()
            .find(|it| it.is_here())
            .filter(|_| !places[0].is_here())
            .cloned();
        // A flier has a place for each height, of which the best will do.
        let mut listed = HashSet::new();
        places.retain(|place| listed.insert(place.at));
        let reached_up_to_ft = inquiry
            .budget
            .attempt(MOST_WORK / 8, || inquiry.highest_hit(&aim, target, limit))
            .flatten();
        let within = question
            .within
            .map_or(String::new(), |within| format!(" within {within}"));
        let name = attacker.name();
        let aimed = words::aimed(target.name(), question.wheel);
        let is_wanted = |it: &ChargeAnswer| {
            it.legal
                && question.wheel.is_none()
                && question.within.is_none_or(|most| it.cost_ft <= Some(most))
        };
        let charge = Some(inquiry.charge(attacker, target, &meant)?)
            .filter(is_wanted)
            .map(Box::new);
        let or_charge = charge
            .as_ref()
            .and_then(|it| it.at)
            .map_or(String::new(), |at| format!(" Or charge, to {at}."));
        let verdict = match places.first() {
            Some(best) => format!(
                "{name} can hit {aimed} from {}{within}. Best: {}.{or_charge}",
                count(places.len(), "place"),
                best.describe(has_both)
            ),
            None if attacker.elevation != Length::ZERO && !attacker.can_fly() => {
                format!(
                    "{name} cannot hit {aimed} from anywhere{within} at an elevation of {}.",
                    attacker.elevation
                )
            }
            None => format!("{name} cannot hit {aimed} from anywhere{within}."),
        };
        let others = [
            (&here, ""),
            (&this_round, "to attack this round, "),
            (&beyond_reach, ""),
        ];
        let or = |(place, why): (&Option<Place>, &str)| {
            Some(format!(" Or {why}{}.", place.as_ref()?.describe(has_both)))
        };
        let others = others.into_iter().filter_map(or).collect::<String>();
        let from = if has_both { " in melee" } else { "" };
        let stay_up = reached_up_to_ft.map_or(String::new(), |feet| {
            format!(
                " Where it is now, {} must stay higher than {feet} to be safe{from}.",
                target.name()
            )
        });
        let verdict = format!("{verdict}{others}{stay_up}");
        let reasons = inquiry.explain_approach(&aim, &places, within, has_both, proven);
        Ok(ApproachAnswer {
            verdict: Verdict::new(verdict),
            places,
            charge,
            this_round,
            beyond_reach,
            reached_up_to_ft,
            proven,
            reasons,
        })
    }
}

impl Inquiry<'_> {
    /// Adds to the melee places the best shot within a move, and any from where it stands. With no melee place it adds
    /// each of those shots, or failing that the further ones. Returns whether they are proven.
    fn add_shots(
        &self,
        places: &mut Vec<Place>,
        mover: &Combatant,
        aim: &Aim<'_>,
        target: &Combatant,
        limit: u32,
    ) -> Budgeted<bool> {
        let near = limit.min(self.one_move(mover)).min(FARTHEST_SHOT);
        let (mut shots, mut proven) = self.places(mover, aim, target, near)?;
        if places.is_empty() && shots.is_empty() {
            (shots, proven) = self.places(mover, aim, target, limit)?;
        }
        let all = places.is_empty();
        places.extend(
            (0..)
                .zip(shots)
                .filter(|(rank, shot)| all || *rank == 0 || shot.is_here())
                .map(|it| it.1),
        );
        places.sort_by_key(Place::rank);
        Ok(proven)
    }

    /// The most squares that one move may cover.
    fn one_move(&self, mover: &Combatant) -> u32 {
        let carrier = self.carrier(mover);
        let speeds = [false, carrier.can_fly()].map(|aloft| walk::speed(&carrier.aloft_if(aloft)));
        speeds[0].max(speeds[1]).count(Length::SQUARE) as u32
    }

    /// Where none of `places` is safest to get to in one move, the best that a bolder route does get to.
    fn this_round(
        &self,
        places: &[Place],
        mover: &Combatant,
        aim: &Aim<'_>,
        target: &Combatant,
    ) -> Budgeted<Option<Place>> {
        let most = self.one_move(mover);
        if places.iter().any(|it| it.wait() == 0)
            || places
                .iter()
                .all(|it| it.cheapest_ft > Length::squares(most as i32))
        {
            return Ok(None);
        }
        Ok(self
            .places(mover, aim, target, most)?
            .0
            .into_iter()
            .find(|it| it.wait() == 0))
    }

    /// How high a flier could be where it is, and still be hit in melee by one that cannot fly.
    fn highest_hit(
        &self,
        aim: &Aim<'_>,
        target: &Combatant,
        limit: u32,
    ) -> Budgeted<Option<Length>> {
        let attacker = aim.attacker;
        let step = self.rules.height_step();
        if !target.can_fly() || attacker.can_fly() || aim.weapons.iter().any(|weapon| weapon.ranged)
        {
            return Ok(None);
        }
        let mut graph = RouteGraph::new(self, attacker, Gait::Walk)?;
        let near = target.area().widened(attacker.range);
        let mover = graph.mover.combatant;
        let mut places =
            graph.reachable_over(near, if graph.mover.is_held() { 0 } else { limit })?;
        places.retain(|&it| it == mover.position || self.cannot_rest(mover.at(it)).is_none());
        let floor = target.position.feet - target.elevation;
        let highest = places.iter().map(|it| it.feet).max();
        let top = highest.unwrap_or(floor)
            + attacker.saddle
            + height::out_of_reach_above(self.rules, attacker.width, attacker.range);
        let heights = (0..=(top - floor).count(step))
            .rev()
            .map(|steps| floor + step * steps);
        heights
            .filter(|&feet| self.carrier(target).has_headroom(self.terrain, feet))
            .first_where(|&feet| {
                let to = target.at(target.position.lifted_to(feet)).silhouette();
                let aim = Aim {
                    to,
                    weapons: aim.weapons.clone(),
                    ..*aim
                };
                places
                    .iter()
                    .any_where(|&&position| Ok(aim.weapon_from(position)?.is_some()))
            })
    }

    fn explain_approach(
        &self,
        aim: &Aim<'_>,
        places: &[Place],
        within: String,
        has_both: bool,
        proven: bool,
    ) -> Vec<Reason> {
        let rules = self.rules;
        let attacker = aim.attacker;
        let mut why = Why::new();
        let used = |weapon: &&Weapon| {
            places
                .first()
                .is_none_or(|best| best.with == attacker.attack(weapon).name)
        };
        let weapon = aim.weapons.iter().find(used);
        if let Some(reason) = attacker.cannot_attack(rules, !aim.weapons.is_empty()) {
            why.extend([reason]);
        } else {
            if let Some(weapon) = weapon.filter(|weapon| !weapon.ranged) {
                rules.reach(&attacker.body, weapon, &mut why);
            }
            match places {
                [] => why.note(rules.cite(Rule::Movement), Fact::Nowhere(within)),
                _ => why.note(
                    rules.cite_setting(&rules.opportunity.opportunity_attacks),
                    Fact::Safest,
                ),
            }
        }
        why.extend(walk::forbids(rules, self.carrier(attacker), Gait::Walk));
        if places.is_empty() && attacker.elevation != Length::ZERO && !attacker.can_fly() {
            why.note(rules.cite(Rule::Height), Fact::Level(attacker.elevation));
        }
        match places.iter().filter(|place| place.grip.is_some()).count() {
            0 => {}
            regripped => why.note(rules.cite(Rule::ReachWeapon), Fact::Regrip(regripped)),
        }
        if has_both && !places.is_empty() {
            why.note(
                rules.cite(Rule::Movement).source(Source::Ruling),
                Fact::Shots,
            );
        }
        if !proven {
            why.note(
                rules.cite(Rule::Movement).source(Source::Ruling),
                Fact::Unproven,
            );
        }
        self.reasons(why)
    }
}
