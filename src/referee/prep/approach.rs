//! Every place from which one creature can hit another.

use std::collections::{BTreeMap, HashSet};

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::grid::{Budgeted, BudgetedSearch, Square};
use crate::referee::movement::{Aim, Choice, DETOUR, Mover, RouteGraph, Walk, squares_within};
use crate::referee::scene::{Combatant, Inquiry};
use crate::referee::{ChargeAnswer, MOST_WORK, Provocation, Referee};
use crate::rules::board::{flanking, height, movement};
use crate::rules::{Gait, Grip, Reason, Rule, Source, Weapon, Wheel, Why};
use crate::units::Length;
use crate::units::words::{self, count, list};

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
    /// Best first: fewest provocations, then flanking or the clearest shot, then cheapest.
    pub places: Vec<Place>,
    /// The charge, if one is open.
    pub charge: Option<Box<ChargeAnswer>>,
    /// For a flier whose best place lets the target hit back: the best in the air that does not.
    pub beyond_reach: Option<Place>,
    /// For a target that flies and an attacker that does not: the highest that its feet can be, above floor 0, and still
    /// be hit in melee, to the nearest step of height.
    pub reached_up_to_ft: Option<Length>,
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
    /// Whether that is above the floor.
    pub aloft: bool,
    /// For a flier or its rider, the `elevation` of the move there: the height of the feet that fly.
    pub elevation_ft: Option<Length>,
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
    /// Whether a shot from there is hindered by cover.
    pub cover: bool,
    /// Whether a shot from there takes the penalty for shooting into melee.
    pub into_melee: bool,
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
        let mut weapons = attacker.chosen(question.with.as_deref())?;
        if weapons.iter().any(|weapon| !weapon.ranged) {
            weapons.retain(|weapon| !weapon.ranged);
        }
        let meant = weapons.clone();
        weapons.extend(meant.iter().filter_map(|weapon| weapon.regripped(self.rules(), &attacker.body)));
        let aim = Aim { inquiry, attacker, to: target.placed().silhouette(), wheel: question.wheel, weapons };
        let limit = squares_within(question.within)?;
        let (mut places, proven) = inquiry.places(&aim, target, limit)?;
        places.sort_by_key(|it| {
            let hindrances = u8::from(it.cover) + u8::from(it.into_melee);
            (it.provokes.len(), !it.flanking, hindrances, it.cost_ft, it.grip.is_some(), it.hit_back, it.at.y, it.at.x)
        });
        let beyond_reach = places.iter().find(|it| !it.hit_back && it.aloft).filter(|_| places[0].hit_back).cloned();
        // A flier has a place for each height, of which the best will do.
        let mut listed = HashSet::new();
        places.retain(|place| listed.insert(place.at));
        let reached_up_to_ft =
            inquiry.budget.attempt(MOST_WORK / 8, || inquiry.highest_hit(&aim, target, limit)).flatten();
        let within = question.within.map_or(String::new(), |within| format!(" within {within}"));
        let (name, aimed) = (attacker.name(), words::aimed(target.name(), question.wheel));
        let is_wanted = |it: &ChargeAnswer| {
            it.legal && question.wheel.is_none() && question.within.is_none_or(|most| it.cost_ft <= Some(most))
        };
        let charge = Some(inquiry.charge(attacker, target, &meant)?).filter(is_wanted).map(Box::new);
        let or_charge =
            charge.as_ref().and_then(|it| it.at).map_or(String::new(), |at| format!(" Or charge, to {at}."));
        let verdict = match places.first() {
            Some(best) => format!(
                "{name} can hit {aimed} from {}{within}. Best: {}.{or_charge}",
                count(places.len(), "place"),
                describe(best)
            ),
            None if attacker.elevation != Length::ZERO && !attacker.can_fly() => {
                format!("{name} cannot hit {aimed} from anywhere{within} at an elevation of {}.", attacker.elevation)
            }
            None => format!("{name} cannot hit {aimed} from anywhere{within}."),
        };
        let or_above = beyond_reach.as_ref().map_or(String::new(), |it| format!(" Or {}.", describe(it)));
        let stay_up = reached_up_to_ft.map_or(String::new(), |feet| {
            format!(" Where it is now, {} must stay higher than {feet} to be safe.", target.name())
        });
        let verdict = format!("{verdict}{or_above}{stay_up}");
        let reasons = inquiry.explain_approach(&aim, &places, within, proven);
        Ok(ApproachAnswer { verdict, places, charge, beyond_reach, reached_up_to_ft, proven, reasons })
    }
}

impl Inquiry<'_> {
    fn places(&self, aim: &Aim<'_>, target: &Combatant, limit: u32) -> Budgeted<(Vec<Place>, bool)> {
        let (attacker, allies) = (aim.attacker, self.allies_threatening(aim.attacker, target.placed())?);
        let (mover, shoots) = (&attacker.meaning(&aim.weapons), aim.weapons.iter().any(|weapon| weapon.ranged));
        let engagement = if shoots { self.engagement(attacker, target)? } else { None };
        let (mut graph, stepper) = (RouteGraph::new(self, mover, Gait::Walk)?, Mover::new(self, mover, Gait::Step));
        let place = |walk: &Walk, cheapest: u32, gait: Gait| {
            let (position, feet) = (walk.end(), |squares: u32| Length::squares(squares as i32));
            let Some(weapon) = aim.weapon_from(position)? else { return Ok(None) };
            // Its own rider or mount has come with it.
            let stayed =
                |(ally, _): &&(&Combatant, Length)| ally.group != attacker.group || position == attacker.position;
            let allies: Vec<_> = allies.iter().filter(stayed).copied().collect();
            let (there, attack) = (attacker.at(position), attacker.attack(weapon));
            let shot = weapon.ranged.then(|| aim.shot_hindrances(position, target, engagement.as_ref())).transpose()?;
            Ok(Some(Place {
                at: position.at,
                squeezed_into: position.squeezed_into(),
                feet_ft: there.silhouette().feet,
                aloft: position.aloft,
                elevation_ft: self.carrier(attacker).altitude.map(|_| position.feet),
                cost_ft: feet(walk.cost),
                cheapest_ft: feet(cheapest),
                gait,
                provokes: stepper.provocations(walk),
                flanking: self.flank(there, weapon, target.placed(), &allies)?.is_some()
                    && self.ask(flanking::is_in_play),
                cover: shot.is_some_and(|it| it.cover),
                into_melee: shot.is_some_and(|it| it.into_melee),
                hit_back: self.can_reach(target.placed(), &there.silhouette())?,
                with: attack.name.clone(),
                grip: Some(weapon.grip).filter(|&grip| grip != attack.grip),
            }))
        };
        if graph.start.is_none() {
            let stay = stepper.price(vec![stepper.node(attacker.position)])?;
            return Ok((place(&stay, 0, Gait::Walk)?.into_iter().collect(), true));
        }
        let limit = if graph.mover.is_held() { 0 } else { limit };
        let (found, are_all) = aim.stands(&mut graph, limit, MOST_PLACES)?;
        let mut goals: BTreeMap<(Square, Option<Length>), Vec<u32>> = BTreeMap::new();
        for node in found {
            let position = graph.nodes[node as usize].position;
            goals.entry((position.at, graph.mover.sky.is_open().then_some(position.feet))).or_default().push(node);
        }
        let goals = graph.goals(goals.into_values().collect(), DETOUR)?;
        let (choices, proven) = graph.safest(&goals, limit)?;
        let mut places = Vec::new();
        for Choice { cheapest, safest } in choices.into_iter().flatten() {
            places.extend(match stepper.five_foot_step(safest.end().at, Some(safest.end().feet))? {
                Some(step) if limit > 0 && step.provokes.len() < safest.provokes.len() => {
                    place(&step, cheapest, Gait::Step)?
                }
                _ => place(&safest, cheapest, Gait::Walk)?,
            });
        }
        Ok((places, proven && are_all))
    }

    /// How high a flier could be where it is, and still be hit in melee by one that cannot fly.
    fn highest_hit(&self, aim: &Aim<'_>, target: &Combatant, limit: u32) -> Budgeted<Option<Length>> {
        let (attacker, step) = (aim.attacker, self.rules.height_step());
        if !target.can_fly() || attacker.can_fly() || aim.weapons.iter().any(|weapon| weapon.ranged) {
            return Ok(None);
        }
        let mut graph = RouteGraph::new(self, attacker, Gait::Walk)?;
        let (near, mover) = (target.area().widened(attacker.range), graph.mover.combatant);
        let mut places = graph.reachable_over(near, if graph.mover.is_held() { 0 } else { limit })?;
        places.retain(|&it| it == mover.position || self.cannot_rest(mover.at(it)).is_none());
        let (floor, highest) = (target.position.feet - target.elevation, places.iter().map(|it| it.feet).max());
        let top = highest.unwrap_or(floor)
            + attacker.saddle
            + height::out_of_reach_above(self.rules, attacker.width, attacker.range);
        let heights = (0..=(top - floor).count(step)).rev().map(|steps| floor + step * steps);
        heights.filter(|&feet| self.carrier(target).has_headroom(self.terrain, feet)).first_where(|&feet| {
            let to = target.at(target.position.lifted_to(feet)).silhouette();
            let aim = Aim { to, weapons: aim.weapons.clone(), ..*aim };
            places.iter().any_where(|&&position| Ok(aim.weapon_from(position)?.is_some()))
        })
    }

    fn explain_approach(&self, aim: &Aim<'_>, places: &[Place], within: String, proven: bool) -> Vec<Reason> {
        let (rules, attacker, mut why) = (self.rules, aim.attacker, Why::new());
        let used = |weapon: &&Weapon| places.first().is_none_or(|best| best.with == attacker.attack(weapon).name);
        let weapon = aim.weapons.iter().find(used);
        if let Some(reason) = attacker.cannot_attack(rules, weapon.is_some()) {
            why.extend([reason]);
        } else {
            if let Some(weapon) = weapon.filter(|weapon| !weapon.ranged) {
                rules.reach(&attacker.body, weapon, &mut why);
            }
            match places {
                [] => why.note(rules.cite(Rule::Movement), Fact::Nowhere(within)),
                _ => why.note(rules.cite_setting(&rules.opportunity.opportunity_attacks), Fact::Safest),
            }
        }
        why.extend(movement::forbids(rules, self.carrier(attacker), Gait::Walk));
        if places.is_empty() && attacker.elevation != Length::ZERO && !attacker.can_fly() {
            why.note(rules.cite(Rule::Height), Fact::Level(attacker.elevation));
        }
        match places.iter().filter(|place| place.grip.is_some()).count() {
            0 => {}
            regripped => why.note(rules.cite(Rule::ReachWeapon), Fact::Regrip(regripped)),
        }
        if !proven {
            why.note(rules.cite(Rule::Movement).source(Source::Ruling), Fact::Unproven);
        }
        self.reasons(why)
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
        place.cover.then(|| "with cover in the way".to_owned()),
        place.into_melee.then(|| "with the penalty for shooting into melee".to_owned()),
        (!place.provokes.is_empty()).then(|| format!("provoking {}", list(place.provokes.iter().map(|it| &it.by)))),
        (!place.hit_back).then(|| "out of the target's reach".to_owned()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
